import type { ChangedPaths, MergeReport, ProjectSettings, TurnOptions } from "@glassbox/protocol";
import type { DeclaredWrites, SandboxClient } from "@glassbox/runner-protocol";
import type { RequestPrefix } from "./context/request-prefix.ts";
import type { PermissionPolicy } from "./permissions/evaluate.ts";
import type { ProjectDefinitions } from "./project-definitions.ts";
import type { ModelProvider } from "./providers/provider.ts";
import type { ChatState } from "./state/chat-state.ts";
import type { UsageState } from "./state/usage.ts";
import type { ExternalTool } from "./tools/external.ts";
import type { ToolRegistry } from "./tools/registry.ts";
import type { CodeSearch } from "./tools/search-code.ts";
import type { ChangeClaim, Tool } from "./tools/tool.ts";
import type { TurnLog } from "./turn-log.ts";
import type { ErrorReporter } from "./turn-result.ts";
import type { DiagnosticsTracker } from "./verification/diagnostics.ts";

/** The checkout in which a turn or a sub-agent works. */
export interface CheckoutAccess {
  /** The absolute path of the checkout's directory. */
  root: string;
  workspace: SandboxClient;
  searchCode: CodeSearch;
  /** Whether a step that can write would have to wait for the first checkpoint of a large checkout. */
  isFirstCheckpointPending(): boolean;
  /**
   * Runs the step that started at `seq` between two checkpoints. `execute` returns a claim, from which the
   * step's own changes are told apart from those that others made meanwhile.
   */
  runWithCheckpoint<Result>(
    seq: number,
    source: "tool" | "command",
    execute: () => Promise<Result & ChangeClaim>,
    writes?: DeclaredWrites,
  ): Promise<{ result: Result; changed: ChangedPaths }>;
}

/** A copy of a turn's checkout. Disposal stops its processes and removes it. */
export interface SubAgentCheckout extends AsyncDisposable {
  access: CheckoutAccess;
  /**
   * Applies the copy's changes, conflicts included, to the turn's checkout. They are recorded at the log's position
   * from `getSeq`, and not at the step's start, because undo needs the order in which concurrent steps merged.
   */
  merge(getSeq: () => number): Promise<{ report: MergeReport; changed?: ChangedPaths }>;
  /** Moves the copy's files to a directory that disposal does not remove, and returns its path. */
  saveFiles(): Promise<string>;
}

/** What the server provides for one turn. */
export interface TurnInput extends CheckoutAccess {
  log: TurnLog;
  createSubAgentCheckout(): Promise<SubAgentCheckout>;
  /** Resolves once the limit on concurrent turns lets this one send a request. */
  acquireSlot(): Promise<void>;
  /** The commands that run without approval in ask mode. */
  getCommandRules(): string[];
  /** Counts the other chats that have a running turn in the same checkout. */
  countOtherTurns(): number;
  settings: ProjectSettings;
  getExternalTools(): Promise<ExternalTool[]>;
  options: TurnOptions;
  /** Aborted when a user stops the turn, or with the reason "interrupted" when Glassbox shuts down. */
  signal: AbortSignal;
  /** Logs an unexpected exception with its stack. */
  logError(error: unknown, operation: string): void;
}

export interface TurnPermissions {
  /** Reads the current mode, which a user can change during a turn. */
  getPolicy(): PermissionPolicy;
  /** No user is available, so anything that needs approval is denied. */
  readonly isUnattended: boolean;
}

interface TurnLimits extends Pick<TurnOptions, "maxSteps" | "tokenBudget" | "contextWindow"> {
  /** The usage that limits are checked against. A sub-agent's is its parent's. */
  getUsage(): UsageState;
  /** Set for a sub-agent: the request counts at which it is told to answer, and at which it is stopped. */
  subAgentRequests?: { reminder: number; max: number };
}

/** What the context of a project's agent takes from its definition and its parent. */
export interface SubAgentScope extends Pick<TurnContext, "permissions" | "getHooks"> {
  basePrompt: string;
  isPrivate: boolean;
  /** Returns the tool as the agent gets it, or undefined if it does not. */
  adaptTool(tool: Tool): Tool | undefined;
}

/** Everything that the loop uses for one turn. A sub-agent gets its own, derived from its parent's. */
export interface TurnContext {
  readonly log: TurnLog;
  /** Reduces the log up to its latest event. */
  readonly getState: () => ChatState;
  readonly models: ModelProvider;
  readonly tools: ToolRegistry;
  readonly permissions: TurnPermissions;
  readonly limits: Readonly<TurnLimits>;
  readonly diagnostics: DiagnosticsTracker;
  readonly workspace: SandboxClient;
  readonly root: string;
  readonly getHooks: ProjectDefinitions["getHooks"];
  /** Set for a sub-agent, with the call that started it. */
  readonly subAgent?: { callId: string; name: string };
  readonly settings: ProjectSettings;
  readonly runWithCheckpoint: TurnInput["runWithCheckpoint"];
  readonly acquireSlot: TurnInput["acquireSlot"];
  readonly loadProjectContext: () => Promise<void>;
  readonly getRequestPrefix: () => RequestPrefix;
  /** Resolves with a stored image as a data URL, or with undefined if the image is missing. */
  readonly loadImageUrl: (id: string) => Promise<string | undefined>;
  readonly reportError: ErrorReporter;
  readonly signal: AbortSignal;
}
