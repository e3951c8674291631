// Compares the time of a change with what the sandbox was doing then.
import type { CommandActivity, TimeSpan } from "@glassbox/runner-protocol";
import { type Change, getInodeKey } from "./changes.ts";

/** File timestamps can lag the clock by a kernel tick, or by several on a busy virtual machine. */
export const TIMESTAMP_LAG_MS = 50;
/** The watcher can report a write this long after it was made. */
const EVENT_LAG_MS = 250;
/** Bounds `CommandTiming.slowdown`. */
const MAX_SLOWDOWN = 10;

/** When the commands of a step ran. */
export interface CommandTiming extends TimeSpan {
  /** Their total duration, including the time that they waited for a CPU. */
  elapsedMs: number;
  /** How many times longer they took than on an idle machine. */
  slowdown: number;
  /** Empty if unknown. */
  commands: CommandActivity[];
}

/** `fallback` is used if no command reported its activity. */
export function computeTiming(commands: CommandActivity[], fallback: TimeSpan): CommandTiming {
  const spans = commands.length ? commands : [fallback];
  const elapsedMs = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  const stalledMs = commands.reduce((sum, command) => sum + command.stalledMs, 0);
  const unstalledMs = Math.max(elapsedMs - stalledMs, elapsedMs / MAX_SLOWDOWN);
  return {
    start: Math.min(...spans.map(({ start }) => start)),
    end: Math.max(...spans.map(({ end }) => end)),
    elapsedMs,
    slowdown: unstalledMs > 0 ? elapsedMs / unstalledMs : 1,
    commands,
  };
}

const isCovered = (spans: TimeSpan[], from: number, to: number): boolean =>
  spans.some(({ start, end }) => start <= from && to <= end);

/** Whether `timestamp` is before, between or after the commands of the step. */
export const isBetweenCommands = ({ commands }: CommandTiming, timestamp: number): boolean =>
  commands.length > 0 && !commands.some(({ start, end }) => start - TIMESTAMP_LAG_MS <= timestamp && timestamp <= end);

/** Whether no process in the sandbox ran between the file timestamps `from` and `to`. */
export const wasIdle = ({ commands }: CommandTiming, from: number, to = from): boolean =>
  commands.some(({ idleSpans }) => isCovered(idleSpans, from, to + TIMESTAMP_LAG_MS));

/** Whether a user's terminal may have made any of the writes in `change`. `timestamp` is that of the last one. */
export function wasTerminalActive(timing: CommandTiming, change: Change, timestamp: number | undefined): boolean {
  const spans = timing.commands.flatMap(({ terminalSpans = [] }) => terminalSpans);
  // The time of a deletion is not known exactly.
  if (!change.after || timestamp === undefined) return spans.length > 0;
  const from = Math.min(timestamp, (change.firstEventAt ?? -Infinity) - EVENT_LAG_MS * timing.slowdown);
  return spans.some(({ start, end }) => start - TIMESTAMP_LAG_MS <= timestamp && from <= end);
}

/** Like `wasIdle`, for writes to disk. A write is counted only after it has set the file's timestamp. */
export const wasWriteFree = ({ commands, slowdown }: CommandTiming, from: number, to: number): boolean =>
  commands.some(({ writeFreeSpans }) => isCovered(writeFreeSpans, from, to + TIMESTAMP_LAG_MS * slowdown));

/** Returns the time from the first to the last write of a file that exists, if both are known. */
export function getWriteSpan({ before, after, firstEventAt, timestamp }: Change): TimeSpan | undefined {
  const isNewInode = getInodeKey(before) !== getInodeKey(after);
  // Only an event shows when an existing file was first changed, or removed to make way for a new one.
  const times = [...(isNewInode ? [after?.bornAt] : []), ...(before ? [firstEventAt] : []), timestamp];
  if (after?.kind !== "file" || !times.every((time) => time !== undefined)) return undefined;
  return { start: Math.min(...times), end: Math.max(...times) };
}
