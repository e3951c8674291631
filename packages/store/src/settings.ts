import type { ForgeAccount, Preferences, SandboxGrant, SavedModel, UsageTotals } from "@glassbox/protocol";
import { withConnection } from "./connection.ts";
import type { Database } from "./tables.ts";

export interface StoredModelSettings extends Preferences {
  models: SavedModel[];
  /** API keys by base URL, or by a model's id and base URL if that model has its own. */
  keys: Record<string, string>;
  /** When the usage limits were last saved. */
  ceilingsChangedAt?: number;
}

/** The usage on `day` at the time `at`, when the owner last raised the daily limit. */
export interface UsageBaseline extends UsageTotals {
  day: string;
  at: number;
}

/** The owner's decision on each server of a workspace's `.mcp.json`, by the server's name. */
export type McpDecisions = Record<string, { fingerprint: string; approved: boolean }>;

/** The value of each setting by its name. The names and fields are a stored format. */
interface Settings {
  /** Identifies this home, wherever it is moved. */
  homeId: string;
  models: StoredModelSettings;
  forges: ForgeAccount[];
  raised: UsageBaseline;
  /** The sandbox grants of the workspace whose id follows the colon. */
  [name: `doors:${string}`]: SandboxGrant[];
  /** The workspace's id follows the colon. */
  [name: `mcpDecisions:${string}`]: McpDecisions;
  /** The OAuth client and tokens of an MCP server, in the format of the MCP client. */
  [name: `mcpCredentials:${string}`]: object;
}

export interface SettingsRepository {
  get<Name extends keyof Settings>(name: Name): Promise<Settings[Name] | undefined>;
  set<Name extends keyof Settings>(name: Name, setting: Settings[Name]): Promise<void>;
}

export function createSettingsRepository(db: Database): SettingsRepository {
  return {
    async get(name) {
      const row = await withConnection(db, ({ getRow }) =>
        getRow<{ value: string }>("select value from settings where name = ?", name),
      );
      return row && JSON.parse(row.value);
    },

    async set(name, setting) {
      const value = JSON.stringify(setting);
      await db
        .insertInto("settings")
        .values({ name, value })
        .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
        .execute();
    },
  };
}
