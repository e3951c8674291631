// The owner's `config.json`. It is read for each turn, so a change needs no restart.
import { join } from "node:path";
import { HttpUrl, McpServerConfig, ProjectSettings } from "@glassbox/protocol";
import { z } from "zod";
import { resolveWorkspaceDirectory } from "../checkouts/directories.ts";
import { parseJsonc } from "./jsonc.ts";
import { createSettingsFileError, decodeSettings, readSettingsBytes } from "./settings-file.ts";

const Config = ProjectSettings.extend({
  $schema: z.string().optional(),
  /** An invalid entry becomes null, so that it does not invalidate the file. */
  mcpServers: z.record(z.string(), McpServerConfig.nullable().catch(null)).default({}),
  embeddings: z
    .union([
      z.strictObject({ baseUrl: HttpUrl, model: z.string().min(1), apiKey: z.string().optional() }),
      z.strictObject({ directory: z.string().min(1) }),
    ])
    .optional(),
  searxng: HttpUrl.optional(),
});
export type Config = z.infer<typeof Config>;

/** Returns the JSON Schema of `config.json`. VS Code reads the two extra keywords. */
export const buildConfigSchema = (): object => ({
  title: "Glassbox config.json",
  allowComments: true,
  allowTrailingCommas: true,
  ...z.toJSONSchema(Config, { io: "input", target: "draft-7" }),
});

export const getConfigPath = (home: string): string => join(home, "config.json");

/**
 * Returns the configuration, with the real path of each template's directory. A missing or empty file gives the
 * defaults.
 */
export async function readConfig(home: string): Promise<Config> {
  const path = getConfigPath(home);
  try {
    const config = Config.loose().parse(parseJsonc(decodeSettings(readSettingsBytes(path))) ?? {});
    for (const template of Object.values(config.templates))
      template.folder &&= await resolveWorkspaceDirectory(template.folder, home, {
        baseDirectory: home,
        purpose: "template",
      });
    return config;
  } catch (cause) {
    throw createSettingsFileError(path, cause);
  }
}

/** Unknown keys are not errors, because the file can be shared with another program. */
export const findUnknownKeys = (config: Config): string[] =>
  Object.keys(config).filter((key) => !(key in Config.shape));
