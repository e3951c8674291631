import type { McpServer } from "@agentclientprotocol/sdk";
import type { McpServerConfig } from "@glassbox/protocol";

const toRecord = (entries: { name: string; value: string }[]): Record<string, string> =>
  Object.fromEntries(entries.map(({ name, value }) => [name, value]));

export function toServerConfig(server: McpServer): McpServerConfig {
  if ("url" in server) return { type: server.type, url: server.url, headers: toRecord(server.headers) };
  return { command: server.command, args: server.args, env: toRecord(server.env) };
}
