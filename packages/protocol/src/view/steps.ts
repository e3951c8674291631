// Applies the events of a tool call to its step in the view.
import type { EventOfType, StoredEvent } from "../events/events.ts";
import type { SandboxViolation, StepDetails, StepOutcome } from "../events/steps.ts";
import { didChangeCode } from "../log/code-changes.ts";
import type { ChatView, Step } from "./chat-view.ts";

/** Replaces the step `callId`, if it exists, with a copy that has the fields from `getChanges`. */
export function updateStep(view: ChatView, callId: string, getChanges: (step: Step) => Partial<Step>): void {
  const index = view.items.findLastIndex((item) => item.kind === "step" && item.callId === callId);
  const step = view.items[index];
  if (step?.kind === "step") view.items[index] = { ...step, ...getChanges(step) };
}

/** Inserts the step before the pending steps of the last response, because it runs first. */
function insertAddedStep({ items, requests }: ChatView, { seq, call, actor }: EventOfType<"call.added">): void {
  const requestSeq = requests.findLast(({ purpose }) => !purpose)?.seq ?? seq;
  const pendingIndex = items.findIndex(
    (item) => item.kind === "step" && item.requestSeq === requestSeq && !item.result,
  );
  items.splice(pendingIndex < 0 ? items.length : pendingIndex, 0, {
    kind: "step",
    key: String(seq),
    requestSeq,
    name: call.name,
    callId: call.id,
    arguments: call.arguments,
    state: "waiting",
    ...(actor.kind === "person" ? { userName: actor.name } : { isAutomatic: true }),
  });
}

function finishStep(view: ChatView, event: EventOfType<"tool.finished">): void {
  const { outcome, text, error, details, changed, diagnosis, hook } = event;
  const updatedArguments = hook?.updatedArguments;
  if (hook?.callId && updatedArguments) updateStep(view, hook.callId, () => ({ arguments: updatedArguments }));
  // The changes of an interrupted step are determined later, so it is assumed to have some.
  if (changed || outcome === "interrupted") {
    view.lastFileChangeSeq = event.seq;
    view.turn &&= { ...view.turn, hasFileChanges: true };
  }
  updateStep(view, event.callId, ({ startedAt }) => ({
    state: outcome === "done" ? "done" : "failed",
    output: undefined,
    pendingApproval: undefined,
    result: {
      outcome,
      text,
      error,
      details,
      changed,
      changesCode: didChangeCode(event),
      diagnosis,
      hookMessage: hook?.message,
      durationMs: startedAt === undefined || outcome === "interrupted" ? undefined : event.at - startedAt,
    },
  }));
}

/** Ignores an event that does not concern a step. */
export function applyStepEvent(view: ChatView, event: StoredEvent): void {
  switch (event.type) {
    case "call.added":
      insertAddedStep(view, event);
      break;
    case "approval.requested":
      updateStep(view, event.callId, () => ({ state: "waiting", pendingApproval: { seq: event.seq, ask: event.ask } }));
      break;
    case "approval.answered": {
      const { verdict, note, replies, actor } = event;
      updateStep(view, event.callId, ({ pendingApproval, approvals = [], startedAt }) => ({
        state: startedAt === undefined ? "waiting" : "running",
        pendingApproval: undefined,
        approvals: pendingApproval ? [...approvals, { ...pendingApproval, verdict, note, replies, actor }] : approvals,
      }));
      break;
    }
    case "tool.started":
      updateStep(view, event.callId, () => ({
        state: "running",
        seq: event.seq,
        startedAt: event.at,
        pendingApproval: undefined,
      }));
      break;
    case "tool.finished":
      finishStep(view, event);
      break;
  }
}

export const getViolations = (details?: StepDetails): SandboxViolation[] | undefined =>
  details && "blocked" in details ? details.blocked : undefined;

/** Whether the step itself, or the command or a check that it ran, failed. A check that timed out has not failed. */
export function isFailedResult({ outcome, details }: { outcome: StepOutcome; details?: StepDetails }): boolean {
  if (details?.kind === "checks") return details.checks.some((check) => check.outcome === "failed");
  return outcome === "failed" || (details?.kind === "command" && Boolean(details.exitCode));
}
