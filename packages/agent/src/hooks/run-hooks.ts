// Runs the project's hooks as automatic steps. A step's id is derived from its cause, so a resumed turn finds the
// results that it already has. Only the model's calls have hooks, so a hook never starts another.

import { hash } from "node:crypto";
import { posix } from "node:path";
import {
  AppError,
  type EventOfType,
  type HookEvent,
  type HookResult,
  isAppError,
  isFailedResult,
  type ToolCall,
  type TurnResult,
  toErrorInfo,
} from "@glassbox/protocol";
import type { RpcParams } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { isAllowed } from "../permissions/evaluate.ts";
import { parseToolCall } from "../tool-calls/parse.ts";
import { executeToolCall } from "../tool-calls/pipeline.ts";
import { formatHookScript, HOOK_TOOL_NAME, type HookInput } from "../tools/hook.ts";
import { parseRenameCall } from "../tools/resolve-symbol.ts";
import type { TurnContext } from "../turn.ts";
import { createTurnResult } from "../turn-result.ts";
import { installMissingDependencies } from "../verification/dependency-install.ts";
import { createEditCalls, type HookCall, toHookCalls, toHookResponse } from "./hook-calls.ts";
import { selectStopHooks, selectToolHooks } from "./matching.ts";
import type { HookDefinition } from "./settings.ts";

type ToolFinishedEvent = EventOfType<"tool.finished">;

interface MatchedHook {
  hook: HookDefinition;
  hookCall: HookCall;
  /** The directory in which the call runs. */
  cwd: string;
}

/** How often the hooks at the end of one turn can make it continue. */
const MAX_CONTINUATION_COUNT = 8;
const TOOL_EVENTS: HookEvent[] = ["PreToolUse", "PostToolUse", "PostToolUseFailure"];
const PERMISSION_MODES = { auto: "auto", ask: "default", plan: "plan" };

/** Returns the results of the turn's hooks since the model's last response. */
function listHookSteps({ log: { events } }: TurnContext): ToolFinishedEvent[] {
  return events
    .slice(events.findLastIndex(({ type }) => type === "reply.finished" || type === "run.started") + 1)
    .filter((event): event is ToolFinishedEvent => event.type === "tool.finished" && event.name === HOOK_TOOL_NAME);
}

/** `fields` are the event's own fields of the hook's standard input. */
async function runHook(turn: TurnContext, hook: HookDefinition, fields: object, call?: ToolCall): Promise<HookResult> {
  const { root, log, subAgent } = turn;
  const { chatId, seq } = turn.getState().lastResponse ?? {};
  const command = formatHookScript(root, hook.command, hook.args);
  const input: HookInput = {
    event: hook.event,
    command,
    source: hook.path,
    timeout_s: hook.timeoutSeconds,
    async: hook.isAsync,
    call: call && { id: call.id, name: call.name },
    stdin: {
      session_id: chatId,
      // The log is outside the sandbox. Scripts that open the transcript find it empty.
      transcript_path: "/dev/null",
      cwd: root,
      permission_mode: PERMISSION_MODES[turn.permissions.getPolicy().mode],
      hook_event_name: hook.event,
      agent_id: subAgent?.callId,
      agent_type: subAgent?.name,
      ...fields,
    },
  };
  // Equal hooks in several files or groups get one id, and so run once.
  const id = `own_${hash("sha256", JSON.stringify([seq, hook.event, command, fields]), "hex").slice(0, 16)}`;
  let step = listHookSteps(turn).find(({ callId }) => callId === id);
  if (!step) {
    await installMissingDependencies(turn);
    if (turn.signal.aborted) return {};
    const hookCall = { id, name: HOOK_TOOL_NAME, arguments: JSON.stringify(input) };
    await log.append({ type: "call.added", call: hookCall });
    step = await executeToolCall(turn, hookCall);
  }
  if (step.hook || hook.isAsync) return step.hook ?? {};
  // The format lets a call proceed after its hook fails. A hook that could not start has checked nothing.
  const isBlocking = hook.blocksOnFailure || (hook.event === "PreToolUse" && step.details?.kind !== "command");
  if (!isBlocking) return {};
  return { denial: toErrorInfo(new AppError("hook_not_run", { reason: step.error ?? "" })), feedback: step.text };
}

/** The arguments of a rename do not name the files that it edits. Before the call, a dry run finds them. */
async function listRenamedPaths(
  turn: TurnContext,
  params: RpcParams["renameSymbol"],
  result?: ToolFinishedEvent,
): Promise<string[]> {
  if (result) return result.details?.kind === "changes" ? result.details.files.map(({ path }) => path) : [];
  const { workspace, settings, permissions, signal } = turn;
  const isReadOnly = !isAllowed({ kind: "warmTypeServer" }, permissions.getPolicy());
  const { files } = await workspace
    .renameSymbol({ ...params, servers: settings.languageServers }, { signal, isReadOnly, dryRun: true })
    .catch((cause: unknown) => {
      throw new AppError("hook_not_run", { reason: toErrorInfo(cause) }, { cause });
    });
  return files.map(({ path, from }) => from ?? path);
}

/** Returns none for a call that is invalid, or is not the model's. */
async function findToolHooks(
  turn: TurnContext,
  call: ToolCall,
  events: HookEvent[],
  result?: ToolFinishedEvent,
): Promise<MatchedHook[]> {
  if (!turn.getState().modelCalls.has(call.id)) return [];
  const hooks = (await turn.getHooks()).filter(({ event }) => events.includes(event));
  if (!hooks.length) return [];
  const input = tryOrDefault(() => parseToolCall(turn, call).input, undefined);
  if (!input) return [];
  const cwd = posix.resolve(turn.root, typeof input.cwd === "string" ? input.cwd : ".");
  const rename = parseRenameCall(call.name, input);
  const renamedPaths = rename ? await listRenamedPaths(turn, rename, result) : [];
  return [...toHookCalls(turn.root, call.name, input), ...createEditCalls(turn.root, renamedPaths)].flatMap(
    (hookCall) => selectToolHooks(hooks, turn.root, hookCall).map((hook) => ({ hook, hookCall, cwd })),
  );
}

export async function hasToolHooks(turn: TurnContext, call: ToolCall): Promise<boolean> {
  return (await findToolHooks(turn, call, TOOL_EVENTS)).length > 0;
}

/** Combines the decisions of the hooks before `call`. The first denial is final. */
async function runPreHooks(turn: TurnContext, call: ToolCall): Promise<HookResult> {
  const decision: HookResult = {};
  const matches = await findToolHooks(turn, call, ["PreToolUse"]).catch((error: unknown) => {
    if (isAppError(error, "hook_not_run")) return toErrorInfo(error);
    throw error;
  });
  if (!Array.isArray(matches)) return { denial: matches };
  for (const { hook, hookCall, cwd } of matches) {
    const result = await runHook(turn, hook, { cwd, ...hookCall, tool_use_id: call.id }, call);
    if (result.denial !== undefined) return result;
    decision.approvalReason ??= result.approvalReason;
    decision.updatedArguments = result.updatedArguments ?? decision.updatedArguments;
  }
  return decision;
}

async function runPostHooks(turn: TurnContext, call: ToolCall, result: ToolFinishedEvent): Promise<void> {
  if (result.outcome !== "done" && result.outcome !== "failed") return;
  const hasFailed = isFailedResult(result);
  const removedPaths = (result.details?.kind === "changes" ? result.details.files : [])
    .flatMap(({ kind, path, from }) => (kind === "deleted" ? path : (from ?? [])))
    .map((path) => posix.resolve(turn.root, path));
  for (const { hook, hookCall, cwd } of await findToolHooks(
    turn,
    call,
    [hasFailed ? "PostToolUseFailure" : "PostToolUse"],
    result,
  )) {
    // A hook after an edit expects the file to exist.
    if (removedPaths.some((path) => path === hookCall.tool_input.file_path)) continue;
    const outcome = hasFailed
      ? { error: result.text, is_interrupt: false }
      : { tool_response: toHookResponse(hookCall, result) };
    await runHook(turn, hook, { cwd, ...hookCall, tool_use_id: call.id, ...outcome }, call);
  }
}

/** Executes `call` between its hooks, and returns its own result. */
export async function executeWithHooks(turn: TurnContext, call: ToolCall): Promise<ToolFinishedEvent> {
  const decision = await runPreHooks(turn, call);
  const updatedCall = { ...call, arguments: decision.updatedArguments ?? call.arguments };
  const result = await executeToolCall(turn, updatedCall, decision);
  await runPostHooks(turn, updatedCall, result);
  return result;
}

/** Returns the turn's result if a hook of a tool call has asked to end it. */
export function findHookStop(turn: TurnContext): TurnResult | undefined {
  const reason = listHookSteps(turn).find(({ hook }) => hook?.callId && hook.stopReason !== undefined)?.hook
    ?.stopReason;
  return reason === undefined ? undefined : createTurnResult("stopped", new AppError("hook_stopped_turn", { reason }));
}

/** Runs the hooks for the end of a turn. Returns the turn's result, or undefined after logging their feedback for the model. */
export async function runStopHooks(turn: TurnContext, result: TurnResult): Promise<TurnResult | undefined> {
  const { verification, lastResponse } = turn.getState();
  const count = verification.turn.reminderCounts.hook;
  const fields = { stop_hook_active: count > 0, last_assistant_message: lastResponse?.text };
  const results: HookResult[] = [];
  for (const hook of selectStopHooks(await turn.getHooks(), turn.subAgent?.name))
    results.push(await runHook(turn, hook, fields));
  if (!results.length) return result;
  turn.signal.throwIfAborted();
  const feedback = [...new Set(results.flatMap((hookResult) => hookResult.feedback ?? []))];
  if (!feedback.length || results.some(({ stopReason }) => stopReason !== undefined)) return result;
  if (count >= MAX_CONTINUATION_COUNT)
    return createTurnResult("limit", new AppError("hook_continuation_limit", { count }));
  const text = `A hook of the project asks you to continue:\n${feedback.join("\n")}`;
  await turn.log.append({ type: "reminder.given", about: "hook", text });
  return undefined;
}
