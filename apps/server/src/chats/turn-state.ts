// Determines whether a chat has an unfinished turn, and which process runs it.
import { uptime } from "node:os";
import {
  type Actor,
  buildTurnEndEvents,
  type ErrorInfo,
  type EventOfType,
  type StoredEvent,
  type TurnResult,
} from "@glassbox/protocol";
import type { StoredChat } from "@glassbox/store";
import { isProcessAlive } from "@glassbox/system";
import type { ChatLog, PendingEvent } from "./log.ts";

export const SYSTEM_ACTOR: Actor = { kind: "system" };

export const toFailedResult = (error: ErrorInfo): TurnResult => ({ outcome: "failed", reason: error.message, error });

export function findLastTurnBoundary(
  events: readonly StoredEvent[],
): EventOfType<"run.started"> | EventOfType<"run.finished"> | undefined {
  return events.findLast((event) => event.type === "run.started" || event.type === "run.finished");
}

/** Whether another live process, such as a `glassbox run`, is running the chat's turn. */
export function isOwnedByOtherProcess({ runningPid, updatedAt }: StoredChat): boolean {
  if (runningPid === null || runningPid === process.pid) return false;
  // A process id that was saved before the last boot may belong to an unrelated process.
  const bootedAt = Date.now() - uptime() * 1000;
  return updatedAt > bootedAt && isProcessAlive(runningPid);
}

/** Returns the events that end the last turn, or none if it has ended. After a write failure, that is the reason. */
export function buildInterruptionEvents(
  { events, openStreams, writeFailure }: ChatLog,
  summary?: Partial<TurnResult>,
): PendingEvent[] {
  const boundary = findLastTurnBoundary(events);
  if (boundary?.type !== "run.started") return [];
  const result: TurnResult = writeFailure ? toFailedResult(writeFailure) : { outcome: "interrupted" };
  const bodies = buildTurnEndEvents(events, { ...result, ...summary }, openStreams);
  return bodies.map((body) => ({ body, actor: SYSTEM_ACTOR, turnId: boundary.turnId }));
}
