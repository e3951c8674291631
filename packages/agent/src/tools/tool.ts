import {
  type ErrorInfo,
  type HookResult,
  type PermissionRequest,
  type QuestionsRequest,
  type StepDetails,
  type StepOutcome,
  toErrorInfo,
} from "@glassbox/protocol";
import type { DeclaredWrites } from "@glassbox/runner-protocol";
import type { z } from "zod";
import type { Permission } from "../permissions/evaluate.ts";

export type ToolInput = Record<string, unknown>;

/**
 * Resolves with the user's replies, or with undefined if they send a message instead. Rejects if the turn is unattended,
 * or when `signal` withdraws the request.
 */
export type AskUser = (request: QuestionsRequest, signal: AbortSignal) => Promise<string[] | undefined>;

/** What is specific to one call. A tool's factory takes everything else that the tool uses. */
export interface ToolContext {
  callId: string;
  signal: AbortSignal;
  /** Streams `text` to the step's live output. */
  emitOutput(text: string): void;
  /** Resolves once a user allows a connection to `host`, and rejects otherwise. `signal` withdraws the request. */
  requestHostAccess(host: { name: string; local: boolean }, signal: AbortSignal): Promise<void>;
  /** Undefined outside a chat. */
  askUser?: AskUser;
}

/** What a call knows about its own changes to the workspace. */
export interface ChangeClaim {
  /** Files that the call writes. A path that did not change is ignored. */
  paths?: string[];
  moves?: [from: string, to: string][];
  /** The process that the call was asked to leave running. */
  processId?: string;
  /** A process that a foreground command left running, as `server &` does. */
  jobId?: string;
  /** When the command's process started. */
  startedAt?: number;
  /** If the call moved a branch and changed files, as a merge does, undo resets the branch. A commit stays. */
  isCheckout?: boolean;
}

export interface ToolResult {
  /** Sent to the model. */
  text: string;
  /** Rendered by the page. */
  details?: StepDetails;
  /** Default: `done`. A tool that has only an error to report throws it instead. */
  outcome?: StepOutcome;
  error?: ErrorInfo;
  /** What a hook asks for. */
  hook?: HookResult;
  /** Not needed if `details` lists the changes. It is not stored in the log. */
  claim?: ChangeClaim;
}

/** The terms on which a call was allowed. */
export interface PermissionGrant {
  /** Commands must run in the read-only sandbox. */
  isReadOnly?: boolean;
  /** The user's answers to the call's questions. Undefined if they sent a message instead. */
  replies?: string[];
}

export interface PreparedCall {
  permission: Permission;
  /** Adds details that are expensive to compute, such as a diff. Called only if approval is needed. */
  completeRequest?(request: PermissionRequest): Promise<PermissionRequest>;
  /** Whether the call runs in a sandbox that can change no file, and so needs no checkpoint. */
  isWriteProtected?(grant: PermissionGrant): boolean;
  execute(grant: PermissionGrant): Promise<ToolResult>;
}

export interface Tool<Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** Define it once for the module, because its JSON Schema is cached by identity. */
  inputSchema: Schema;
  /** The JSON Schema for the model. Default: derived from `inputSchema`. */
  parameters?: Record<string, unknown>;
  /** The input keeps the model's null values and the digits of its large numbers. By default, null means omitted. */
  keepsRawArguments?: boolean;
  /** Tools that can be called along with this one. `getLoaded` returns those that requests describe, as a stable array. */
  deferredTools?: { find(name: string): Tool | undefined; getLoaded(): readonly Tool[] };
  /** An `exclusive` call runs alone. Any other runs concurrently with its neighbors of the same kind. */
  concurrency: "parallel" | "isolated" | "exclusive";
  /** Which changes are attributed to the call: none, the files that its result lists (`tool`), or all (`command`). */
  checkpoint: "none" | "tool" | "command";
  /** The call only reads the checkout, so it can run before `tool.started` is committed. */
  isLocalRead?: boolean;
  /** Returns the paths that the arguments name for writing. Checkpoints know them even if the server crashes. */
  declareWrites?(input: z.output<Schema>): DeclaredWrites;
  /** Whether the files that the turn has written must be formatted before this call. */
  formatsBefore?(input: z.output<Schema>): boolean;
  /** The tool may write files, but without changing what the code does, so earlier checks stay valid. */
  preservesCode?: boolean;
  /** The files that the tool writes come from the repository, so the model is not asked to fix their failures. */
  writesFromRepository?: boolean;
  /** Must have no side effects: it runs before permission is given, and again after each approval. */
  prepare(input: z.output<Schema>, context: ToolContext): PreparedCall | Promise<PreparedCall>;
}

export function defineTool<Schema extends z.ZodObject>(tool: Tool<Schema>): Tool {
  return tool;
}

/** Defines a tool that changes no file and needs no approval. */
export function defineReadTool<Schema extends z.ZodObject>({
  execute,
  ...tool
}: Pick<Tool<Schema>, "name" | "description" | "inputSchema" | "isLocalRead"> & {
  execute(input: z.output<Schema>, context: ToolContext): Promise<ToolResult>;
}): Tool {
  return defineTool({
    ...tool,
    concurrency: "parallel",
    checkpoint: "none",
    prepare: (input, context) => ({ permission: { kind: "read" }, execute: () => execute(input, context) }),
  });
}

/** Prepares a call that has nothing to do but return `result`. */
export function prepareFixedResult(result: ToolResult): PreparedCall {
  return { permission: { kind: "read" }, execute: async () => result };
}

/** The text of a failed or denied call starts with `Error:`. */
export function createErrorResult(cause: unknown, outcome: StepOutcome = "failed"): ToolResult {
  const error = toErrorInfo(cause);
  return { outcome, text: `Error: ${error.message}`, error };
}
