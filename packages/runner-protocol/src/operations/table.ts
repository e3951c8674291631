// The table that defines the runner's RPC. Every list of operation names, and every signature, derives from it.
import type { z } from "zod";
import { CHECKPOINT_GROUP } from "./checkpoints.ts";
import { COMMAND_GROUP, SAVED_OUTPUT_GROUP } from "./commands.ts";
import { CONTEXT_GROUP } from "./context.ts";
import { EDITOR_GROUP } from "./editor.ts";
import { FILE_GROUP } from "./files.ts";
import { GIT_INDEX_GROUP } from "./git-index.ts";
import { IGNORE_RULES_GROUP } from "./ignore-rules.ts";
import { LANGUAGE_SERVER_GROUP, LANGUAGE_SERVER_HOST_GROUP } from "./language-servers.ts";
import { MERGE_GROUP } from "./merge.ts";
import { PROJECT_GROUP } from "./projects.ts";
import { SEARCH_INDEX_GROUP } from "./search-index.ts";
import { SECRET_GROUP } from "./secrets.ts";
import { TERMINAL_GROUP } from "./terminals.ts";

const FILE_TABLE = { ...FILE_GROUP, ...EDITOR_GROUP, ...PROJECT_GROUP, ...LANGUAGE_SERVER_GROUP, ...CONTEXT_GROUP };
const FORWARDED_TABLE = {
  ...FILE_TABLE,
  ...SAVED_OUTPUT_GROUP,
  ...CHECKPOINT_GROUP,
  ...MERGE_GROUP,
  ...SEARCH_INDEX_GROUP,
};

export const RPC_OPERATIONS = {
  ...FORWARDED_TABLE,
  ...COMMAND_GROUP,
  ...GIT_INDEX_GROUP,
  ...IGNORE_RULES_GROUP,
  ...LANGUAGE_SERVER_HOST_GROUP,
  ...SECRET_GROUP,
  ...TERMINAL_GROUP,
};

export type RpcOperation = keyof typeof RPC_OPERATIONS;
export type RpcParams = { [Name in RpcOperation]: z.infer<(typeof RPC_OPERATIONS)[Name]["params"]> };
export type RpcResult<Name extends RpcOperation> = z.infer<(typeof RPC_OPERATIONS)[Name]["result"]>;

export interface RpcOptions {
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
  /** Validates and describes a file change without writing it. */
  dryRun?: boolean;
}

/** One method for each operation. An expected failure rejects with an `AppError`. */
export type RunnerApi = {
  [Name in keyof RpcParams]: (params: RpcParams[Name], options?: RpcOptions) => Promise<RpcResult<Name>>;
};

/** The operations on workspace files that a chat can call. The runner masks secrets in their results. */
export type FileOperations = Pick<RunnerApi, keyof typeof FILE_TABLE>;

export type LanguageServerOperations = Pick<RunnerApi, keyof typeof LANGUAGE_SERVER_GROUP>;

export type TerminalOperations = Pick<RunnerApi, keyof typeof TERMINAL_GROUP>;

/** The operations that the host passes to a checkout's main runner with no logic of its own. */
export const FORWARDED_OPERATIONS = Object.keys(FORWARDED_TABLE) as (keyof typeof FORWARDED_TABLE)[];
