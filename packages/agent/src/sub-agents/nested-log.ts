import {
  getPendingToolCalls,
  type PermissionRequest,
  type StoredEvent,
  type ToolCall,
  unwrapNestedEvent,
} from "@glassbox/protocol";
import { formatCall } from "../permissions/approval.ts";
import type { TurnLog } from "../turn-log.ts";

/** Makes `request` say what runs, because the step that shows it has the arguments of the sub-agent's task. */
function addProgram(request: PermissionRequest, call: ToolCall | undefined): PermissionRequest {
  if (!call || (request.kind !== "command" && request.kind !== "outside" && request.kind !== "git")) return request;
  return { ...request, program: request.program ?? formatCall(call) };
}

/**
 * Returns a log whose events are stored in `parentLog`, each wrapped in a `nested` event of the call `callId`. An
 * approval request is stored as that call's own, so that every client can show and answer it.
 */
export function createNestedLog(parentLog: TurnLog, callId: string, turnSignal: AbortSignal): TurnLog {
  const events: StoredEvent[] = [];

  const storeEvent: TurnLog["append"] = async (event) => {
    if (event.type === "nested") throw new Error("A sub-agent cannot start another sub-agent.");
    if (event.type === "approval.requested") {
      const call = getPendingToolCalls(events).calls.find(({ id }) => id === event.callId);
      return { ...(await parentLog.append({ ...event, callId, ask: addProgram(event.ask, call) })), ...event };
    }
    const usage =
      "tokens" in event ? { tokens: event.tokens, cost: event.cost, isCostEstimated: event.isCostEstimated } : {};
    const wrapper = { type: "nested", callId, event, ...usage } as const;
    return unwrapNestedEvent({ ...(await parentLog.append(wrapper)), ...wrapper });
  };

  const appendEvent: TurnLog["append"] = async (event) => {
    const storedEvent = await storeEvent(event);
    events.push(storedEvent);
    return storedEvent;
  };

  return {
    ...parentLog,
    events,
    stream() {},
    saveRequestTrace: (seq, request) => parentLog.saveRequestTrace(seq, request, callId),
    append: appendEvent,
    stage: appendEvent,
    async next(seq, predicate, signal) {
      try {
        const event = await parentLog.next(seq, predicate, signal);
        if (event.type === "approval.answered" && !events.includes(event)) events.push(event);
        return event;
      } catch (error) {
        // A withdrawn request would stay pending until the whole sub-agent finishes.
        if (!turnSignal.aborted)
          await parentLog.append({ type: "approval.answered", callId, question: seq, verdict: "deny" });
        throw error;
      }
    },
  };
}
