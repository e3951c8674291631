// Decides whether a turn is complete once the model has given its final response.

import { isTaskOpen, type Problem, type TurnResult } from "@glassbox/protocol";
import { formatTaskList } from "../context/notes.ts";
import { runStopHooks } from "../hooks/run-hooks.ts";
import { isAllowed } from "../permissions/evaluate.ts";
import { executeAutomaticCall, formatPendingFiles } from "../tool-calls/pipeline.ts";
import { formatCheckResult } from "../tools/check.ts";
import type { TurnContext } from "../turn.ts";
import { needsAutomaticCheck } from "./automatic-steps.ts";
import { installMissingDependencies } from "./dependency-install.ts";
import { formatProblems } from "./problems.ts";
import { checkFinalResponse, requestContinuation } from "./unfinished-response.ts";

const MAX_FAILURE_REMINDERS = 2;

function buildFailureReminder({ getState }: TurnContext, problems: Problem[]): string | undefined {
  const { verification } = getState();
  const { reminderCounts, hasChangedSinceReminder } = verification.turn;
  if (reminderCounts.failures >= MAX_FAILURE_REMINDERS || !hasChangedSinceReminder) return undefined;
  const failedChecks = verification.getNewFailures();
  if (!problems.length && !failedChecks.length) return undefined;
  return [
    "Glassbox checked your changes, and found these problems:",
    ...formatProblems(problems),
    ...failedChecks.map(formatCheckResult),
    "Fix those that you caused. If one existed before or is intended, change nothing for it, and tell the user",
  ].join("\n");
}

function buildPlanReminder({ getState }: TurnContext): string | undefined {
  const { plan, verification } = getState();
  const hasFailedTask = plan.tasks.some(({ status }) => status === "failed");
  if (!plan.isApproved || verification.turn.reminderCounts.plan || hasFailedTask || !plan.tasks.some(isTaskOpen))
    return undefined;
  return `The approved plan has open tasks:\n${formatTaskList(plan.tasks)}\nDo them, or mark them done if they are, or say why you stop`;
}

/** Formats and checks the turn's changes. Returns the turn's result, or undefined after logging a reminder for the model. */
async function runCompletionChecks(turn: TurnContext): Promise<TurnResult | undefined> {
  if (!isAllowed({ kind: "verify" }, turn.permissions.getPolicy())) return { outcome: "done" };
  const { unformattedPaths, uncheckedPaths } = turn.getState().verification.turn;
  if (unformattedPaths.size || uncheckedPaths.size) await installMissingDependencies(turn);
  await formatPendingFiles(turn);
  if (await needsAutomaticCheck(turn)) await executeAutomaticCall(turn, "check", {});
  const problems = await turn.diagnostics.getOpenProblems(turn.getState().verification.getUnattributedPaths());
  const failureReminder = buildFailureReminder(turn, problems);
  const text = failureReminder ?? buildPlanReminder(turn);
  turn.signal.throwIfAborted();
  if (text) {
    await turn.log.append({ type: "reminder.given", about: failureReminder ? "failures" : "plan", text });
    return undefined;
  }
  // A slow type check can finish after the last step, whose count is then outdated.
  const isCountOutdated = problems.length !== turn.diagnostics.getReportedCount();
  return { outcome: "done", openErrorCount: isCountOutdated ? problems.length : undefined };
}

/** Returns the turn's result, or undefined if it needs another request. Call it when no tool call is pending. */
export async function checkCompletion(turn: TurnContext): Promise<TurnResult | undefined> {
  const { completion, lastResponse } = turn.getState();
  const { script } = turn.models;
  if (completion === "userCommand") return { outcome: "done" };
  if (completion === "response" && lastResponse) {
    if (!script && (await requestContinuation(turn.log, lastResponse))) return undefined;
    const isFinal = !script?.hasNextResponse();
    const incompleteResult = isFinal ? checkFinalResponse(lastResponse) : undefined;
    if (incompleteResult) return incompleteResult;
    const result = await runCompletionChecks(turn);
    if (isFinal && result) return script ? result : runStopHooks(turn, result);
  }
  return script && !script.hasNextResponse() ? { outcome: "done" } : undefined;
}
