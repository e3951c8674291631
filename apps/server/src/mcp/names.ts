import { hash } from "node:crypto";

const MAX_SERVER_NAME_LENGTH = 32;
const MAX_TOOL_NAME_LENGTH = 64;
const HASH_LENGTH = 4;

/** Returns a name that every provider accepts. A name that had to change ends in a hash, which keeps it unique. */
function sanitizeName(name: string, maxLength: number): string {
  const sanitized = name.replace(/[^\w-]+/g, "_").replace(/^(?![a-z])/i, "mcp");
  if (sanitized === name && name.length <= maxLength) return name;
  return `${sanitized.slice(0, maxLength - HASH_LENGTH - 1)}_${hash("sha256", name, "hex").slice(0, HASH_LENGTH)}`;
}

export const sanitizeServerName = (serverName: string): string => sanitizeName(serverName, MAX_SERVER_NAME_LENGTH);

/** Returns the name under which the model sees a server's tool. */
export const buildToolName = (serverName: string, toolName: string): string =>
  sanitizeName(`${sanitizeServerName(serverName)}__${toolName}`, MAX_TOOL_NAME_LENGTH);

/** Anthropic's API rejects any other name for a tool's parameter. */
export const sanitizePropertyName = (name: string): string =>
  /^[\w.-]{1,64}$/.test(name) ? name : sanitizeName(name, MAX_TOOL_NAME_LENGTH);

/** Returns the name of a prompt's slash command. It is not sent to a provider, so it can have any letters. */
export const buildPromptName = (serverName: string, promptName: string): string =>
  `${serverName}__${promptName}`.replace(/[^\p{L}\d_.-]+/gu, "_");
