// The displayable state of a chat. `reduceView` computes it from events.

import type { ErrorInfo } from "../errors/info.ts";
import type { ApprovalDecision, PermissionRequest } from "../events/approvals.ts";
import type { CheckResult, StepDiagnostics } from "../events/checks.ts";
import type { ContextItem, EventOfType, McpContent, Mode } from "../events/events.ts";
import type { GitActivity } from "../events/git.ts";
import type { ChangedPaths } from "../events/restores.ts";
import type { StepDetails, StepOutcome, ToolCall } from "../events/steps.ts";
import type { Task } from "../events/tasks.ts";
import type { RedoStack } from "../log/restore-history.ts";
import type { TurnResult } from "../log/turn-end.ts";
import type { Actor } from "../users.ts";
import type { ModelRequest } from "./requests.ts";

export interface StepResult {
  outcome: StepOutcome;
  /** The text that the model received. */
  text: string;
  error?: ErrorInfo;
  details?: StepDetails;
  durationMs?: number;
  changed?: ChangedPaths;
  /** The step's file changes invalidate earlier checks. */
  changesCode?: boolean;
  diagnosis?: StepDiagnostics;
  /** A hook's warning for the user. */
  hookMessage?: string;
}

/** A tool call in the timeline. */
export interface Step extends Pick<ToolCall, "textFormat" | "normalizations"> {
  kind: "step";
  key: string;
  /** The `seq` of the `reply.started` event of the response that contains the call. */
  requestSeq: number;
  name: string;
  state: "streaming" | "waiting" | "running" | "done" | "failed";
  /** JSON text, which is incomplete while `state` is `streaming`. */
  arguments: string;
  callId?: string;
  /** The tail of a running command's output. */
  output?: string;
  startedAt?: number;
  /** The `seq` of its `tool.started` event. */
  seq?: number;
  pendingApproval?: { seq: number; ask: PermissionRequest };
  /** The approval requests that have been answered. */
  approvals?: {
    seq: number;
    ask: PermissionRequest;
    verdict: ApprovalDecision;
    note?: string;
    replies?: string[];
    actor: Actor;
  }[];
  /** Glassbox added the call; the model did not request it. */
  isAutomatic?: boolean;
  /** The user who ran the command directly. */
  userName?: string;
  /** The view of the sub-agent that the step started. */
  nested?: ChatView;
  /** The plan that the step set. */
  tasks?: Task[];
  /** The step set `tasks` in plan mode. */
  isProposal?: boolean;
  result?: StepResult;
}

/** What a turn did, computed from its events and not from the model's text. */
export interface TurnReport {
  tasks: Task[];
  /** `paths` may be truncated. `isLowerBound`: the log does not say how many more than `count` files changed. */
  files: { paths: string[]; count: number; isLowerBound: boolean; uncertainCount?: number };
  /** The last result of each check. `isStale`: code changed afterwards, so `outcome` must not be presented as current. */
  checks: (Pick<CheckResult, "kind" | "folder" | "outcome"> & { isStale: boolean })[];
  browseResult?: { url: string; errorCount: number; succeeded: boolean; isStale: boolean };
  git?: GitActivity;
  /** The syntax and type errors that the turn introduced and did not fix. */
  errorCount: number;
  requestCount: number;
  tokens: number;
  /** Absent unless the price of every request is known. */
  cost?: number;
  isCostEstimated?: boolean;
}

export interface TurnEndItem extends Pick<TurnResult, "outcome" | "reason" | "error" | "ceiling"> {
  kind: "turnEnd";
  key: string;
  durationMs: number;
  isReplay: boolean;
  turnId?: string | null;
  hasFileChanges?: boolean;
  report?: TurnReport;
  /** A rewind removed the rest of the turn. */
  isRewound?: boolean;
  /** Who ended the turn. */
  actor?: Actor;
}

/** Each `key` is unique, and starts with the `seq` of the event that created the item. */
export type TimelineItem =
  | {
      kind: "message";
      key: string;
      text: string;
      actor: Actor;
      imageIds?: string[];
      mcpContent?: McpContent[];
      mode: Mode;
    }
  | { kind: "userFiles"; key: string; event: EventOfType<"files.given"> }
  | { kind: "text" | "reasoning"; key: string; text: string; streaming: boolean }
  | Step
  | { kind: "mode"; key: string; mode: Mode; actor: Actor }
  | { kind: "model"; key: string; name: string; actor: Actor }
  | { kind: "retry"; key: string; reason: string; error?: ErrorInfo; retryAt: number }
  | { kind: "git"; key: string; event: EventOfType<"git.finished"> }
  | { kind: "restore"; key: string; event: EventOfType<"files.restored"> }
  | { kind: "merge"; key: string; event: EventOfType<"files.merged"> }
  | { kind: "compaction"; key: string; event: EventOfType<"history.compacted"> }
  | { kind: "loopWarning"; key: string }
  | { kind: "context"; key: string; contextItem: ContextItem }
  | { kind: "plan"; key: string; tasks: Task[]; actor: Actor }
  | ({ kind: "reminder"; key: string } & Pick<EventOfType<"reminder.given">, "about" | "text">)
  | TurnEndItem;

/** The response that is streaming. Its items stay contiguous from `index`, even if a message arrives meanwhile. */
interface ActiveResponse {
  seq: number;
  at: number;
  index: number;
  itemCount: number;
}

export interface ChatView {
  /** The `seq` of the last stored event that was applied. */
  seq: number;
  title: string;
  workspaceId: string | null;
  isReplay: boolean;
  mode: Mode;
  /** The model that a user selected for the chat. Null defers to the settings. */
  modelId: string | null;
  /** Null between turns. `lastActiveAt` is the time of its last event, not counting those that close it after a crash. */
  turn: { id: string | null; seq: number; startedAt: number; lastActiveAt: number; hasFileChanges?: boolean } | null;
  items: TimelineItem[];
  requests: ModelRequest[];
  activeResponse: ActiveResponse | null;
  /** The `seq` of the last `reply.started`. No request has contained a later message. */
  lastRequestSeq: number;
  /** The `seq` of the last event that may have changed files. */
  lastFileChangeSeq: number;
  /** The latest pull request. A rewind does not remove it, because it still exists on the forge. */
  pullRequest?: EventOfType<"pullRequest.opened">;
  lastRestore?: EventOfType<"files.restored">;
  redoStack: RedoStack;
  /** The items before each rewind, from which a redo restores the timeline. */
  branches: { seq: number; items: TimelineItem[] }[];
}

export const EMPTY_VIEW: ChatView = {
  seq: 0,
  title: "",
  workspaceId: null,
  isReplay: false,
  mode: "auto",
  modelId: null,
  turn: null,
  items: [],
  requests: [],
  activeResponse: null,
  lastRequestSeq: 0,
  lastFileChangeSeq: 0,
  redoStack: [],
  branches: [],
};
