// Decides for each entry of `config.json` and `.mcp.json` whether its server may run, and if not, why.
import { hash } from "node:crypto";
import { AppError, type McpServerConfig, type McpServerStatus, toErrorInfo } from "@glassbox/protocol";
import type { McpDecisions } from "@glassbox/store";
import type { Config } from "../settings/config.ts";
import type { McpConnection } from "./connection.ts";
import { createSecretMasker, mapStrings } from "./secrets.ts";
import { expandEntry, MCP_FILE_NAME, readWorkspaceEntries } from "./workspace-servers.ts";

export interface ServerEntry {
  name: string;
  /** Default: `config`. */
  source?: McpServerStatus["source"];
  /** Set if the server should run. `directory` is a command's default working directory. */
  launch?: { config: McpServerConfig; directory: string };
  /** Set if the server runs in the pod of this isolated chat. */
  podChatId?: string;
  /** The status apart from that of the connection. */
  status: Partial<Pick<McpServerStatus, "state" | "error" | "config" | "approval">>;
}

export interface ActiveServer extends ServerEntry {
  connection?: McpConnection;
}

interface WorkspacePolicy {
  decisions: McpDecisions;
  config: Config;
}

const createFailedEntry = (name: string, error: unknown): ServerEntry => ({
  name,
  status: { state: "failed", error: toErrorInfo(error) },
});

/** Escapes the characters that would hide or reorder text for the approver. */
const formatEntry = (entry: unknown): string =>
  JSON.stringify(entry, null, 2).replace(
    /[\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

/** These servers come from the owner, and need no approval. */
export function listConfiguredServers({ mcpServers }: Pick<Config, "mcpServers">, directory: string): ServerEntry[] {
  return Object.entries(mcpServers).map(([name, config]): ServerEntry => {
    if (!config) return createFailedEntry(name, new AppError("mcp_config_invalid"));
    const status = { config: mapStrings(config, createSecretMasker(config).mask) };
    if (config.disabled) return { name, status: { ...status, state: "disabled" } };
    return { name, launch: { config, directory }, status };
  });
}

function resolveWorkspaceEntry(name: string, entry: unknown, root: string, policy: WorkspacePolicy): ServerEntry {
  if (Object.hasOwn(policy.config.mcpServers, name))
    return { name, status: { state: "disabled", error: toErrorInfo(new AppError("mcp_name_in_use", { name })) } };
  const config = expandEntry(entry, root);
  if (config.disabled) return { name, status: { state: "disabled" } };
  const fingerprint = hash("sha256", JSON.stringify(entry));
  const decision = Object.hasOwn(policy.decisions, name) ? policy.decisions[name] : undefined;
  const hasChanged = decision !== undefined && decision.fingerprint !== fingerprint;
  const status = { approval: { fingerprint, entry: formatEntry(entry), isRemote: "url" in config, hasChanged } };
  if (!decision || hasChanged) return { name, status: { ...status, state: "unapproved" } };
  if (!decision.approved) return { name, status: { ...status, state: "declined" } };
  return { name, launch: { config, directory: root }, status };
}

/** A file that cannot be read gives one failed entry, which has the file's name. */
export function listWorkspaceServers(root: string, policy: WorkspacePolicy): ServerEntry[] {
  try {
    return Object.entries(readWorkspaceEntries(root)).map(([name, entry]) => {
      try {
        return resolveWorkspaceEntry(name, entry, root, policy);
      } catch (error) {
        return createFailedEntry(name, error);
      }
    });
  } catch (error) {
    return [createFailedEntry(MCP_FILE_NAME, error)];
  }
}
