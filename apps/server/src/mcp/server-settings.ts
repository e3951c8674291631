// The owner's actions on servers: editing `config.json`, and signing in to remote servers.
import { AppError, type CommandOf, MCP_CALLBACK_PATH } from "@glassbox/protocol";
import { LRUCache } from "lru-cache";
import { type Config, readConfig } from "../settings/config.ts";
import { updateConfig } from "../settings/config-update.ts";
import type { PendingSignIn } from "./authorization.ts";
import type { McpConnection } from "./connection.ts";
import type { McpRegistry } from "./registry.ts";
import { createSecretMasker, mapStrings } from "./secrets.ts";

const SIGN_IN_TIMEOUT_MS = 15 * 60_000;
const MAX_PENDING_SIGN_IN_COUNT = 20;

export interface McpSettings {
  saveServer(command: CommandOf<"mcp.save">): Promise<void>;
  removeServer(command: CommandOf<"mcp.remove">): Promise<void>;
  startSignIn(command: CommandOf<"mcp.signIn">): Promise<{ url: string }>;
  finishSignIn(command: CommandOf<"mcp.finishSignIn">): Promise<{ name: string }>;
  signOut(command: CommandOf<"mcp.signOut">): Promise<void>;
}

export function createMcpSettings(home: string, registry: McpRegistry): McpSettings {
  const signInsByState = new LRUCache<string, PendingSignIn & { connection: McpConnection }>({
    max: MAX_PENDING_SIGN_IN_COUNT,
    ttl: SIGN_IN_TIMEOUT_MS,
  });

  const readServers = async (): Promise<Map<string, Config["mcpServers"][string]>> =>
    new Map(Object.entries((await readConfig(home)).mcpServers));

  async function removeEntry(name: string): Promise<void> {
    const config = (await readServers()).get(name);
    if (config) await registry.clearCredentials(name, config);
    updateConfig(home, ["mcpServers", name], undefined);
  }

  async function getConnection({ name, workspaceId }: { name: string; workspaceId?: string }): Promise<McpConnection> {
    const connection = (await registry.getConnections(workspaceId)).get(name);
    if (!connection) throw new AppError("mcp_server_not_ready", { server: name });
    return connection;
  }

  return {
    async saveServer({ name, previousName, config }) {
      const servers = await readServers();
      if (name !== previousName && servers.has(name)) throw new AppError("mcp_name_in_use", { name });
      const previous = previousName === undefined ? undefined : servers.get(previousName);
      const entry = previous ? mapStrings(config, createSecretMasker(previous).unmask) : config;
      if (name === previousName && previous) {
        // Setting one key at a time keeps the keys that only other programs read.
        const values = new Map(Object.entries(entry));
        for (const key of new Set([...values.keys(), ...Object.keys(previous)]))
          updateConfig(home, ["mcpServers", name, key], values.get(key));
      } else {
        updateConfig(home, ["mcpServers", name], entry);
        if (previousName !== undefined && name !== previousName) await removeEntry(previousName);
      }
    },

    async removeServer({ name }) {
      await removeEntry(name);
      await registry.listServers();
    },

    async startSignIn(command) {
      const connection = await getConnection(command);
      // The server's challenge names the scopes and the authorization server.
      await connection.settled;
      const signIn = await connection.getAuthorization()?.startSignIn(new URL(MCP_CALLBACK_PATH, command.origin).href);
      if (!signIn) throw new AppError("mcp_server_not_ready", { server: command.name });
      signInsByState.set(signIn.state, { ...signIn, connection });
      return { url: signIn.url };
    },

    async finishSignIn({ callbackUrl }) {
      const parameters = URL.parse(callbackUrl.trim())?.searchParams ?? new URLSearchParams();
      const signIn = signInsByState.get(parameters.get("state") ?? "");
      if (!signIn) throw new AppError("mcp_sign_in_not_pending");
      signInsByState.delete(signIn.state);
      await signIn.finish(parameters);
      // A running turn keeps using a connection that only lacked a scope.
      if (signIn.connection.getStatus().state !== "ready") registry.resetConnection(signIn.connection);
      return { name: signIn.connection.definition.name };
    },

    async signOut(command) {
      const connection = await getConnection(command);
      await connection.definition.credentials?.clear();
      registry.resetConnection(connection);
    },
  };
}
