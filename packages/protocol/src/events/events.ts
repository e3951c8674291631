import { z } from "zod";
import { AttemptRef } from "../attempts.ts";
import { CheckoutOrigin } from "../checkouts.ts";
import { ErrorInfo } from "../errors/info.ts";
import { PullRequest } from "../forges.ts";
import { UsageLimit } from "../settings.ts";
import { Actor } from "../users.ts";
import { ApprovalDecision, PermissionRequest } from "./approvals.ts";
import { StepDiagnostics } from "./checks.ts";
import { GitActivity } from "./git.ts";
import { HookResult } from "./hooks.ts";
import { MergeResult } from "./merges.ts";
import { ChangedPaths, RestoreResult } from "./restores.ts";
import { StepDetails, StepOutcome, TokenUsage, ToolCall } from "./steps.ts";
import { Tasks } from "./tasks.ts";

export const Mode = z.enum(["auto", "ask", "plan"]);
export type Mode = z.infer<typeof Mode>;

/** Stored in `run.started`, so that a turn can be resumed from the log alone. */
export const TurnOptions = z.object({
  mode: Mode.optional(),
  /** No user is available to approve, so every call that needs approval is denied. */
  unattended: z.boolean().optional(),
  maxSteps: z.int().positive().optional(),
  tokenBudget: z.int().positive().optional(),
  contextWindow: z.int().positive().optional(),
  isolated: z.boolean().optional().describe("Start the chat in its own checkout"),
  baseBranch: z.string().min(1).max(300).optional().describe("Start an isolated chat from this branch"),
});
export type TurnOptions = z.infer<typeof TurnOptions>;

export const TurnOutcome = z.enum(["done", "stopped", "failed", "limit", "interrupted", "diverged"]);
export type TurnOutcome = z.infer<typeof TurnOutcome>;

const spendingFields = {
  /** Input plus output, as reported by the provider or else estimated. */
  tokens: z.number().optional(),
  /** In dollars. A self-hosted model has none. */
  cost: z.number().optional(),
  /** The price or the token counts behind `cost` are estimates. */
  isCostEstimated: z.boolean().optional(),
};
const usageFields = { usage: TokenUsage.optional(), ...spendingFields };

/** Project context for the model. `name` is the path of a rules file or a mentioned file, or the name of an invoked skill. */
export const ContextItem = z.object({
  kind: z.enum(["map", "rules", "skills", "skill", "environment", "file"]),
  name: z.string(),
  text: z.string(),
  /** The version of a `file`, which then counts as read. */
  version: z.string().optional(),
});
export type ContextItem = z.infer<typeof ContextItem>;

/** The text of an MCP resource or prompt. `name` is how the message refers to it, without the `@` or `/`. */
const McpContent = z.object({ kind: z.enum(["resource", "prompt"]), name: z.string(), text: z.string() });
export type McpContent = z.infer<typeof McpContent>;

const FlatEventBody = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("chat.created"),
    workspaceId: z.string(),
    title: z.string(),
    /** The chat that this one was forked or delegated from, and the `seq` in its log. */
    parent: z.object({ chatId: z.string(), seq: z.number() }).optional(),
    /** The chat replays the model responses of an exported chat. */
    recording: z.boolean().optional(),
    private: z.boolean().optional(),
    /** Present if the chat is isolated. */
    checkout: CheckoutOrigin.optional(),
    attempt: AttemptRef.optional(),
  }),
  /** A private chat is visible only to its author. */
  z.object({ type: z.literal("privacy.changed"), private: z.boolean() }),
  z.object({ type: z.literal("chat.renamed"), title: z.string() }),
  z.object({
    type: z.literal("message.sent"),
    text: z.string(),
    imageIds: z.array(z.string()).optional(),
    mcpContent: z.array(McpContent).optional(),
  }),
  /** A user changed `paths` in the page. For a rename, they are the old and the new path. */
  z.object({
    type: z.literal("files.given"),
    how: z.enum(["edited", "uploaded", "created", "renamed", "deleted", "restored"]),
    paths: z.array(z.string()),
  }),
  /** `sandbox` describes the workspace's sandbox to the model, if it differs from the system prompt's description. */
  z.object({ type: z.literal("run.started"), options: TurnOptions, sandbox: z.string().optional() }),
  z.object({ type: z.literal("mode.changed"), mode: Mode }),
  z.object({
    type: z.literal("run.finished"),
    outcome: TurnOutcome,
    reason: z.string().optional(),
    error: ErrorInfo.optional(),
    ceiling: UsageLimit.optional(),
    /** The turn's net changes, as the Changes tab lists them when the turn ends. */
    changed: ChangedPaths.optional(),
    /** The turn's unfixed syntax and type errors, if their number differs from the last step's `diagnosis.open`. */
    openErrorCount: z.int().optional(),
    /** Check and browser results up to this `seq` are outdated by changes that no step made. */
    outdatedThrough: z.int().optional(),
    /** Present if the workspace has a repository, and the turn changed a file or ran git. */
    git: GitActivity.optional(),
  }),
  /** The owner extended a usage limit for this chat by its configured amount. */
  z.object({ type: z.literal("ceiling.raised"), ceiling: UsageLimit }),
  /** A null `modelId` defers to the settings. */
  z.object({ type: z.literal("model.changed"), modelId: z.string().nullable(), name: z.string() }),
  /** An auxiliary model request, which is not part of the agent loop. */
  z.object({
    type: z.literal("aside.finished"),
    purpose: z.enum(["title", "summary", "commitMessage", "pullRequest"]),
    model: z.string(),
    ms: z.number(),
    text: z.string(),
    failure: z.string().optional(),
    error: ErrorInfo.optional(),
    ...usageFields,
  }),
  /** A model request starts. It contains every message sent before this event, and none sent after it. */
  z.object({
    type: z.literal("reply.started"),
    model: z.string(),
    window: z.object({ tokens: z.number(), source: z.enum(["provider", "settings", "catalog", "assumed"]) }).optional(),
    /** Estimated tokens of the system prompt and the tool definitions. */
    preamble: z.object({ prompt: z.number(), tools: z.number() }).optional(),
  }),
  z.object({
    type: z.literal("reply.finished"),
    text: z.string(),
    reasoning: z.string(),
    calls: z.array(ToolCall),
    /** The response was truncated by the model's output limit or by an abort. */
    partial: z.boolean().optional(),
    /** `text` has unquoted call markup that was not run, because it is incomplete or may be an example. */
    hasUnparsedCall: z.boolean().optional(),
    ...usageFields,
    firstTokenMs: z.number().optional(),
    /** Provider metadata. It is sent back with this response, and only to `provider`. */
    echo: z
      .object({ provider: z.string(), reasoningField: z.string().optional(), details: z.unknown().optional() })
      .optional(),
  }),
  /** The response failed after the provider had begun to generate it, so it counts against the usage limits. */
  z.object({ type: z.literal("usage.recorded"), ...usageFields }),
  /** The streamed content is discarded, and the request is retried after `retryInMs`. */
  z.object({
    type: z.literal("reply.failed"),
    reason: z.string(),
    error: ErrorInfo.optional(),
    retryInMs: z.number(),
    /** The retry omits these images. If it succeeds, so does the rest of the turn. */
    imageIds: z.array(z.string()).optional(),
    /**
     * The error is about images, so if the retry succeeds, `imageIds` are never sent to this model again. Version 0.1.0
     * has no `imageIds`, and omits all earlier images.
     */
    withoutImages: z.boolean().optional(),
    /** The provider rejected its own metadata. Later requests omit all reasoning and signatures before this event. */
    withoutEchoes: z.boolean().optional(),
  }),
  /** A step has at most one pending request, which expires when the step finishes. */
  z.object({ type: z.literal("approval.requested"), callId: z.string(), ask: PermissionRequest }),
  /** `question` is the `seq` of the `approval.requested` event. */
  z.object({
    type: z.literal("approval.answered"),
    callId: z.string(),
    question: z.int(),
    verdict: ApprovalDecision,
    note: z.string().optional(),
    /** One answer for each question of an `ask_user` call; empty for an unanswered question. */
    replies: z.array(z.string()).optional(),
  }),
  /** A call that Glassbox adds automatically, or a command of the user in `actor`. It runs as an ordinary step. */
  z.object({ type: z.literal("call.added"), call: ToolCall }),
  /** Set by the step `callId`. Without `callId`, a user approved the plan or, if `tasks` is empty, discarded it. */
  z.object({ type: z.literal("plan.updated"), tasks: Tasks, callId: z.string().optional() }),
  /** The model gave a final answer, and `text` instructs it to continue. */
  z.object({
    type: z.literal("reminder.given"),
    about: z.enum(["failures", "plan", "steps", "reasoning", "markup", "hook"]),
    text: z.string(),
  }),
  z.object({ type: z.literal("tool.started"), callId: z.string(), name: z.string() }),
  z.object({
    type: z.literal("tool.finished"),
    callId: z.string(),
    name: z.string(),
    outcome: StepOutcome,
    /** The exact text that the model receives. */
    text: z.string(),
    error: ErrorInfo.optional(),
    details: StepDetails.optional(),
    /** The paths that differ between the checkpoints before and after the step. */
    changed: ChangedPaths.optional(),
    /** The changes invalidate earlier checks. Older logs lack it, so read it with `didChangeCode`. */
    changesCode: z.boolean().optional(),
    /** The changed files have content from the repository, which the model did not write. */
    isFromRepository: z.boolean().optional(),
    diagnosis: StepDiagnostics.optional(),
    /** Present if the step ran a hook. */
    hook: HookResult.optional(),
  }),
  /** A user committed or pushed from the page. */
  GitActivity.extend({ type: z.literal("git.finished") }),
  /** A user merged an isolated chat, updated it from its workspace, or undid either. */
  MergeResult.extend({ type: z.literal("files.merged") }),
  RestoreResult.extend({ type: z.literal("files.restored") }),
  /** A user opened a pull request for the chat's branch, or linked the one that was open. */
  PullRequest.extend({ type: z.literal("pullRequest.opened") }),
  /** A user typed /compact. `focus` is the text after it, which says what the summary should keep. */
  z.object({ type: z.literal("compaction.requested"), focus: z.string() }),
  /** Shortens the history in later requests. It applies to messages and responses up to the `seq` in `through`. */
  z.object({
    type: z.literal("history.compacted"),
    through: z.int(),
    /** Replaces those messages. If absent, they are retained without their tool output. */
    summary: z.string().optional(),
    /** Each later tool result is truncated to this many tokens. */
    longest: z.int().optional(),
    /** The next request repeats these skills, which the model had read in the removed part. */
    skills: z.array(z.object({ id: z.string(), note: z.string() })).optional(),
    /** Estimated tokens of the request, before and after compaction. */
    before: z.number(),
    after: z.number(),
  }),
  /** The model is warned that it is repeating the same steps. */
  z.object({ type: z.literal("circle.noticed") }),
  /** Project context for all later requests. An item with empty `text` removes the earlier item. */
  z.object({ type: z.literal("knowledge.given"), topics: z.array(ContextItem) }),
]);

export const EventBody = z.discriminatedUnion("type", [
  ...FlatEventBody.options,
  /** An event of the sub-agent that the step `callId` started. Its spending fields repeat those of `event`. */
  z.object({
    type: z.literal("nested"),
    callId: z.string(),
    event: FlatEventBody,
    ...spendingFields,
  }),
]);
export type EventBody = z.infer<typeof EventBody>;

const EventEnvelope = z.object({
  chatId: z.string(),
  /** Consecutive within a chat, starting at 1. */
  seq: z.int().positive(),
  at: z.number(),
  actor: Actor,
  turnId: z.string().nullable(),
});
export type EventEnvelope = z.infer<typeof EventEnvelope>;

export const StoredEvent = z.intersection(EventEnvelope, EventBody);
export type StoredEvent = EventEnvelope & EventBody;
export type EventOfType<Type extends EventBody["type"]> = Extract<StoredEvent, { type: Type }>;

/** A chunk of a stream. Deltas are sent but never stored: the event that ends the stream has the full content. */
export type DeltaBody =
  | { type: "text.delta"; text: string }
  | { type: "reasoning.delta"; text: string }
  | { type: "arguments.delta"; index: number; name: string; text: string }
  | { type: "output.delta"; callId: string; text: string };

/** The turn ended, but its `run.finished` event could not be stored. */
export type LogFailure = { type: "log.failed"; reason: string; error?: ErrorInfo };

export type ChatEvent = StoredEvent | ((DeltaBody | LogFailure) & { chatId: string });

/** An exported chat, which `glassbox export` writes and `glassbox replay` reads. */
export const Recording = z.object({
  format: z.literal("glassbox-chat"),
  version: z.literal(1),
  title: z.string(),
  /** The original workspace path. A replay rewrites absolute paths under it to its own workspace. */
  workspace: z.string(),
  events: z.array(StoredEvent),
});
export type Recording = z.infer<typeof Recording>;
