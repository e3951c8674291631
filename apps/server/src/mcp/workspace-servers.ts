// Reads the servers that a workspace's `.mcp.json` proposes.
import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AppError, McpServerConfig } from "@glassbox/protocol";
import { findSecrets } from "@glassbox/runner-protocol";
import { isWithin, lstatIfExists, resolveRealPath } from "@glassbox/system";
import { z } from "zod";
import { parseJsonc } from "../settings/jsonc.ts";
import { createSettingsFileError, decodeSettings } from "../settings/settings-file.ts";

export const MCP_FILE_NAME = ".mcp.json";
const MAX_FILE_BYTES = 256 * 1024;
const VARIABLE_PATTERN = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

const Entries = z.record(z.string(), z.unknown());
/** Claude Code also accepts a file that has the servers at its top level. VS Code names the key `servers`. */
const McpFile = Entries.transform((file) => Entries.parse(file.mcpServers ?? file.servers ?? file));

/** Returns the entries by name. Throws if the file exists and cannot be used. */
export function readWorkspaceEntries(root: string): Record<string, unknown> {
  const path = join(root, MCP_FILE_NAME);
  try {
    if (!lstatIfExists(path)) return {};
    const realPath = resolveRealPath(path);
    const error = new AppError("mcp_file_unusable", { maxBytes: MAX_FILE_BYTES });
    if (!isWithin(root, realPath)) throw error;
    using cleanup = new DisposableStack();
    // Without O_NONBLOCK, opening a FIFO would block the server.
    const flags = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;
    const descriptor = cleanup.adopt(openSync(realPath, flags), closeSync);
    const stats = fstatSync(descriptor);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw error;
    const { $schema: _, ...entries } = McpFile.parse(parseJsonc(decodeSettings(readFileSync(descriptor))) ?? {});
    return entries;
  } catch (cause) {
    throw createSettingsFileError(path, cause);
  }
}

/** Replaces `${NAME}` and `${NAME:-default}` in the entry's values, and validates the result. */
export function expandEntry(entry: unknown, root: string): McpServerConfig {
  const variables: NodeJS.ProcessEnv = { ...process.env, workspaceFolder: root, CLAUDE_PROJECT_DIR: root };
  const secretVariables: Record<string, string> = {};
  function expandVariable(_match: string, name: string, defaultValue?: string): string {
    const value = (Object.hasOwn(variables, name) && variables[name]) || (defaultValue ?? process.env[name]);
    if (typeof value !== "string") throw new AppError("mcp_variable_not_set", { name });
    if (findSecrets([[name, value]]).length) secretVariables[name] = value;
    return value;
  }
  const expanded: unknown = JSON.parse(JSON.stringify(entry), (_key, value: unknown) =>
    typeof value === "string" ? value.replace(VARIABLE_PATTERN, expandVariable) : value,
  );
  const { data: config } = McpServerConfig.safeParse(expanded);
  if (!config) throw new AppError("mcp_config_invalid");
  // The secrets in `env` are masked, so this also masks one that is expanded into an argument.
  return "command" in config ? { ...config, env: { ...secretVariables, ...config.env } } : config;
}
