import { z } from "zod";
import type { ErrorInfo } from "../errors/info.ts";
import { defineCommand } from "./definition.ts";
import { CHECKOUT_FIELDS, Id } from "./fields.ts";

const StringRecord = z.record(z.string(), z.string());
export const HttpUrl = z.url({ protocol: /^https?$/ });

const StdioServerConfig = z.object({
  command: z.string().min(1),
  args: z.array(z.string()).default([]),
  env: StringRecord.optional(),
  cwd: z.string().optional(),
  disabled: z.boolean().optional(),
});
export type StdioServerConfig = z.infer<typeof StdioServerConfig>;

const HttpServerConfig = z.object({
  url: HttpUrl,
  headers: StringRecord.optional(),
  type: z.string().optional(),
  /** Without `clientId` or a supported `clientMetadataUrl`, Glassbox registers itself with the authorization server. */
  oauth: z
    .object({ clientId: z.string(), clientSecret: z.string(), clientMetadataUrl: z.string(), scopes: z.string() })
    .partial()
    .optional()
    .catch(undefined),
  disabled: z.boolean().optional(),
});
export type HttpServerConfig = z.infer<typeof HttpServerConfig>;

/** Unknown fields are ignored, so that an entry can be pasted from another program's settings. */
export const McpServerConfig = z.union([StdioServerConfig, HttpServerConfig]);
export type McpServerConfig = z.infer<typeof McpServerConfig>;

export interface McpServerStatus {
  name: string;
  source: "config" | "workspace";
  /**
   * Only a server of a workspace's `.mcp.json` can be `unapproved`, `declined` or `standby`. The last is approved, but
   * can run only in a chat's pod, and none is running it.
   */
  state: "starting" | "ready" | "failed" | "disabled" | "unapproved" | "declined" | "standby";
  error?: ErrorInfo;
  /** A valid entry of `config.json`, with its secrets masked. */
  config?: McpServerConfig;
  /** Set for a server of `.mcp.json`. `fingerprint` identifies the JSON text `entry`. */
  approval?: { fingerprint: string; entry: string; isRemote: boolean; hasChanged: boolean };
  signIn?: "required" | "done";
  /** Each has the name that the server gives it, not the one that the model sees. */
  tools: { name: string; readOnly: boolean }[];
}

/** `name` is what follows the `@`: the server's name, a colon and a URI or URI template. */
export interface McpResourceSummary {
  name: string;
  title: string;
}

const ServerName = z.string().min(1).max(200);
/** With `workspaceId`, the name can also be that of a server in the workspace's `.mcp.json`. */
const SERVER_FIELDS = { name: ServerName, workspaceId: Id.optional() };

export const MCP_COMMANDS = {
  /**
   * Lists the servers of `config.json`, whose path is `file`, and those of the workspace. `retry` restarts the servers
   * that have failed. `wait` waits some seconds for those that are starting.
   */
  "mcp.list": defineCommand({
    workspaceId: Id.optional(),
    retry: z.boolean().optional(),
    wait: z.boolean().optional(),
  }).returns<{ file: string; servers: McpServerStatus[] }>(),
  /** Adds a server to `config.json`, or replaces `previousName`. A mask from `mcp.list` stands for the saved secret. */
  "mcp.save": defineCommand({
    name: ServerName,
    previousName: ServerName.optional(),
    config: McpServerConfig,
  }).returns<null>(),
  "mcp.remove": defineCommand({ name: ServerName }).returns<null>(),
  /** Approves or declines a server of `.mcp.json`. Fails unless `fingerprint`, from `mcp.list`, is still current. */
  "mcp.decide": defineCommand({
    name: ServerName,
    workspaceId: Id,
    fingerprint: Id,
    approved: z.boolean(),
  }).returns<null>(),
  /** Returns the authorization server's page, which then redirects to `MCP_CALLBACK_PATH` at `origin`. */
  "mcp.signIn": defineCommand({ ...SERVER_FIELDS, origin: HttpUrl }).returns<{ url: string }>(),
  /** `callbackUrl` is the address to which the authorization server redirected. Returns the server's name. */
  "mcp.finishSignIn": defineCommand({ callbackUrl: z.string().max(20_000) }).returns<{ name: string }>(),
  "mcp.signOut": defineCommand(SERVER_FIELDS).returns<null>(),
  /** Replaces the extra servers of one chat, which need not exist yet. They are not stored. */
  "mcp.attach": defineCommand({
    sessionChatId: Id,
    servers: z.record(ServerName, McpServerConfig),
  }).returns<null>(),
  "mcp.resources": defineCommand(CHECKOUT_FIELDS).returns<McpResourceSummary[]>(),
};
