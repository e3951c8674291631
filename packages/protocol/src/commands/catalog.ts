import { z } from "zod";
import type { ErrorCategory } from "../errors/definition.ts";
import type { ErrorInfo } from "../errors/info.ts";
import { ATTEMPTS_COMMANDS } from "./attempts.ts";
import { CHANGES_COMMANDS } from "./changes.ts";
import { CHAT_COMMANDS } from "./chat.ts";
import { CHECKOUTS_COMMANDS } from "./checkouts.ts";
import { EMBEDDINGS_COMMANDS } from "./embeddings.ts";
import { Id } from "./fields.ts";
import { FILES_COMMANDS } from "./files.ts";
import { FORGES_COMMANDS } from "./forges.ts";
import { GIT_COMMANDS } from "./git.ts";
import { GRANTS_COMMANDS } from "./grants.ts";
import { LANGUAGE_SERVERS_COMMANDS } from "./language-servers.ts";
import { MCP_COMMANDS } from "./mcp.ts";
import { ME_COMMANDS } from "./me.ts";
import { MERGE_COMMANDS } from "./merge.ts";
import { MODEL_COMMANDS } from "./model.ts";
import { PREVIEWS_COMMANDS } from "./previews.ts";
import { PROCESSES_COMMANDS } from "./processes.ts";
import { PULL_REQUEST_COMMANDS } from "./pull-request.ts";
import { SETTINGS_COMMANDS } from "./settings.ts";
import { SKILLS_COMMANDS } from "./skills.ts";
import { SUBSCRIPTION_COMMANDS } from "./subscription.ts";
import { TERMINALS_COMMANDS } from "./terminals.ts";
import { USAGE_COMMANDS } from "./usage.ts";
import { USERS_COMMANDS } from "./users.ts";
import { WORKSPACE_COMMANDS } from "./workspace.ts";

const COMMANDS = {
  ...ATTEMPTS_COMMANDS,
  ...CHANGES_COMMANDS,
  ...CHAT_COMMANDS,
  ...CHECKOUTS_COMMANDS,
  ...EMBEDDINGS_COMMANDS,
  ...FILES_COMMANDS,
  ...FORGES_COMMANDS,
  ...GIT_COMMANDS,
  ...GRANTS_COMMANDS,
  ...LANGUAGE_SERVERS_COMMANDS,
  ...MCP_COMMANDS,
  ...ME_COMMANDS,
  ...MERGE_COMMANDS,
  ...MODEL_COMMANDS,
  ...PREVIEWS_COMMANDS,
  ...PROCESSES_COMMANDS,
  ...PULL_REQUEST_COMMANDS,
  ...SETTINGS_COMMANDS,
  ...SKILLS_COMMANDS,
  ...SUBSCRIPTION_COMMANDS,
  ...TERMINALS_COMMANDS,
  ...USAGE_COMMANDS,
  ...USERS_COMMANDS,
  ...WORKSPACE_COMMANDS,
};

type Specs = typeof COMMANDS;

export type CommandType = keyof Specs;

type CommandWithShape<Type extends string, Shape> = Shape extends z.ZodRawShape
  ? z.output<z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape>>
  : never;

type CommandsByType = {
  [Type in CommandType]: CommandWithShape<Type, Specs[Type]["shape"]>;
};

export type CommandOf<Type extends CommandType> = CommandsByType[Type];
export type Command = CommandOf<CommandType>;
export type CommandResults = { [Type in CommandType]: Required<Specs[Type]>["result"] };

const schemas = Object.entries(COMMANDS).map(([type, { shape }]) => z.object({ type: z.literal(type), ...shape }));

/** A command as a client sends it. A command with side effects runs once for each `id`, so a client can resend it. */
export const CommandRequest = z.object({
  id: Id,
  // Object.entries() drops the relation between each type and its shape, which `Command` restores.
  command: z.discriminatedUnion("type", schemas as [(typeof schemas)[number]]) as z.ZodType as z.ZodType<Command>,
});
export type CommandRequest = z.infer<typeof CommandRequest>;

export interface CommandFailure extends ErrorInfo {
  ok: false;
  category: ErrorCategory;
}

export type CommandResponse<Result = unknown> = { ok: true; result: Result } | CommandFailure;
