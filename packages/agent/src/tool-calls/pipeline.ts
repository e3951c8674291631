// Every tool call goes through these stages, whether it comes from the model, a user or Glassbox, or is resumed:
//   parse → format pending files → prepare → evaluate permission → request approval → tool.started
//   → checkpoint and execute → append diagnostics → tool.finished
import { randomBytes } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { AppError, type EventOfType, type HookResult, type ToolCall } from "@glassbox/protocol";
import { addHookReason, createHookRequest } from "../hooks/hook-approval.ts";
import { findEqualRequest, findLastRequest, PermissionDeniedError, requestApproval } from "../permissions/approval.ts";
import { evaluatePermission, isAllowed, type PermissionPolicy } from "../permissions/evaluate.ts";
import { FORMAT_TOOL_NAME } from "../state/verification.ts";
import { HOOK_TOOL_NAME } from "../tools/hook.ts";
import {
  createErrorResult,
  type PermissionGrant,
  type PreparedCall,
  type Tool,
  type ToolContext,
  type ToolInput,
  type ToolResult,
} from "../tools/tool.ts";
import type { TurnContext } from "../turn.ts";
import { getAbortOutcome } from "../turn-result.ts";
import { findPathsToFormat } from "../verification/automatic-steps.ts";
import type { DiagnosticsTracker } from "../verification/diagnostics.ts";
import { buildClaim, type CheckpointedResult, executeWithCheckpoint } from "./checkpoint.ts";
import { findTool, parseToolCall } from "./parse.ts";

type ToolFinishedEvent = EventOfType<"tool.finished">;
/** What the hooks before a call have decided. They can only restrict it. */
type HookDecision = Pick<HookResult, "denial" | "approvalReason">;
type DiagnosticsReport = ReturnType<DiagnosticsTracker["reportStep"]>;

interface AuthorizedCall {
  prepared: PreparedCall;
  grant: PermissionGrant;
}

interface CallListeners {
  /** Called after every approval and the first checkpoint, just before the tool runs. */
  onExecute(): void;
  onFilesWritten(paths: string[]): void;
}

function createToolContext(turn: TurnContext, callId: string): ToolContext {
  const { log, signal } = turn;
  return {
    callId,
    signal,
    emitOutput: (text) => log.stream({ type: "output.delta", callId, text }),
    askUser: (request, requestSignal) =>
      requestApproval(turn, callId, request, AbortSignal.any([signal, requestSignal])),
    async requestHostAccess(host, connectionSignal) {
      await requestApproval(turn, callId, { kind: "host", ...host }, AbortSignal.any([signal, connectionSignal]));
    },
  };
}

function getCallPolicy({ permissions, getState }: TurnContext, callId: string): PermissionPolicy {
  const policy = permissions.getPolicy();
  // Modes restrict the model, not a command that a user typed.
  return getState().history.isUserCommand(callId) ? { ...policy, mode: "auto" } : policy;
}

/**
 * Files, git hooks and the mode can change while an approval is pending. So the call is prepared and evaluated again
 * after each approval, and proceeds only once it needs nothing beyond what was approved.
 */
async function authorizeCall(
  turn: TurnContext,
  call: ToolCall,
  { tool, input }: { tool: Tool; input: ToolInput },
  hookReason?: string,
): Promise<AuthorizedCall> {
  const callId = call.id;
  // A request from before a restart must be answered, even if the current mode would not ask.
  const resumedRequest = findLastRequest(turn.log, callId);
  if (resumedRequest) await requestApproval(turn, callId, resumedRequest.ask, turn.signal);
  for (;;) {
    const prepared = await tool.prepare(input, createToolContext(turn, callId));
    const decision = evaluatePermission(prepared.permission, getCallPolicy(turn, callId));
    if (decision.action === "deny") throw new PermissionDeniedError("denied_in_plan_mode");
    const isReadOnly = decision.action === "allow" ? decision.isReadOnly : undefined;
    if (decision.action === "allow" && hookReason === undefined) return { prepared, grant: { isReadOnly } };
    const baseRequest = decision.action === "ask" ? decision.request : createHookRequest(call, prepared.permission);
    const request = addHookReason((await prepared.completeRequest?.(baseRequest)) ?? baseRequest, hookReason);
    const wasApproved = findEqualRequest(turn.log, callId, request) !== undefined;
    const replies = await requestApproval(turn, callId, request, turn.signal);
    if (wasApproved) return { prepared, grant: { replies, isReadOnly } };
  }
}

async function prepareCall(
  turn: TurnContext,
  call: ToolCall,
  { denial, approvalReason }: HookDecision,
): Promise<AuthorizedCall & { tool: Tool; input: ToolInput }> {
  turn.signal.throwIfAborted();
  if (denial !== undefined) throw new PermissionDeniedError("hook_denied_call", { reason: denial });
  const { tool, input } = parseToolCall(turn, call);
  if (tool.formatsBefore?.(input)) await formatPendingFiles(turn);
  return { tool, input, ...(await authorizeCall(turn, call, { tool, input }, approvalReason)) };
}

export function toFailedResult(
  { signal, reportError }: TurnContext,
  call: Pick<ToolCall, "name">,
  error: unknown,
): ToolResult {
  reportError(error, `tool ${call.name}`);
  if (!signal.aborted) return createErrorResult(error, error instanceof PermissionDeniedError ? "denied" : "failed");
  const outcome = getAbortOutcome(signal);
  return createErrorResult(new AppError("tool_call_aborted", { outcome }), outcome);
}

/** `tool.started` follows every approval, so a turn with a pending approval and no started call is safe to resume. */
async function runCall(
  turn: TurnContext,
  call: ToolCall,
  hookDecision: HookDecision,
  { onExecute, onFilesWritten }: CallListeners,
): Promise<CheckpointedResult> {
  async function recordStart(): Promise<number> {
    turn.signal.throwIfAborted();
    return (await turn.log.stage({ type: "tool.started", callId: call.id, name: call.name })).seq;
  }
  const { tool, input, prepared, grant } = await prepareCall(turn, call, hookDecision).catch(async (error: unknown) => {
    await recordStart();
    throw error;
  });
  const seq = await recordStart();
  // The commit overlaps the checkpoint. Its failure is handled below, unless the checkpoint fails too.
  const committed = tool.isLocalRead ? undefined : turn.log.flush();
  committed?.catch(() => {});
  const checkpoint = prepared.isWriteProtected?.(grant) ? "none" : tool.checkpoint;
  return executeWithCheckpoint(turn, { tool, checkpoint, writes: tool.declareWrites?.(input) }, seq, async () => {
    try {
      await committed;
      turn.signal.throwIfAborted();
      onExecute();
      const result = await prepared.execute(grant);
      if (tool.checkpoint === "tool") onFilesWritten(buildClaim(result).paths ?? []);
      return result;
    } catch (error) {
      return toFailedResult(turn, call, error);
    }
  });
}

async function reportDiagnostics(
  turn: TurnContext,
  call: ToolCall,
  changedPaths: string[],
  startedAt: number,
): DiagnosticsReport {
  if (turn.signal.aborted || !isAllowed({ kind: "verify" }, turn.permissions.getPolicy())) return undefined;
  // The model does not get the text of a hook's step, so the next step reports its errors.
  if (call.name === HOOK_TOOL_NAME) return undefined;
  const calls = turn.getState().lastResponse?.calls ?? [];
  const index = calls.findIndex(({ id }) => id === call.id);
  const nextCall = index < 0 ? undefined : calls[index + 1];
  return turn.diagnostics.reportStep({
    checkpoint: findTool(turn, call)?.checkpoint ?? "command",
    changedPaths,
    startedAt,
    isFollowedByFileChange: nextCall !== undefined && findTool(turn, nextCall)?.checkpoint === "tool",
  });
}

/** Executes `call` and logs its result. A failure of the call becomes its result, so this rejects only if the log fails. */
export async function executeToolCall(
  turn: TurnContext,
  call: ToolCall,
  hookDecision: HookDecision = {},
): Promise<ToolFinishedEvent> {
  let earlyReport: DiagnosticsReport | undefined;
  let startedAt = performance.now();
  const listeners: CallListeners = {
    onExecute() {
      startedAt = performance.now();
    },
    // A file tool's diagnostics overlap its checkpoint, whose request reaches the runner first.
    onFilesWritten(paths) {
      earlyReport = setImmediate().then(() => reportDiagnostics(turn, call, paths, startedAt));
    },
  };
  const result: CheckpointedResult = await runCall(turn, call, hookDecision, listeners).catch((error: unknown) =>
    toFailedResult(turn, call, error),
  );
  const report = await (earlyReport ?? reportDiagnostics(turn, call, result.changed?.paths ?? [], startedAt));
  const { outcome = "done", ...fields } = result;
  const text = (report?.text ? `${result.text}\n${report.text}` : result.text).toWellFormed();
  const diagnosis = report && { diagnosis: report.diagnostics };
  const body = { callId: call.id, name: call.name, outcome, ...fields, text, ...diagnosis };
  return (await turn.log.stage({ type: "tool.finished", ...body })) as ToolFinishedEvent;
}

/** Adds a call by Glassbox itself to the log and executes it, so that it is shown, approved and undone like any other. */
export async function executeAutomaticCall(turn: TurnContext, name: string, input: ToolInput): Promise<void> {
  turn.signal.throwIfAborted();
  const call = { id: `own_${randomBytes(8).toString("hex")}`, name, arguments: JSON.stringify(input) };
  await turn.log.append({ type: "call.added", call });
  await executeToolCall(turn, call);
}

/**
 * Formats the files that the turn has written. This waits until they are checked, committed or final, because a linter
 * that ran after each edit would remove an import before the edit that uses it.
 */
export async function formatPendingFiles(turn: TurnContext): Promise<void> {
  const paths = await findPathsToFormat(turn);
  if (paths.length) await executeAutomaticCall(turn, FORMAT_TOOL_NAME, { paths });
}
