// Samples when a user's terminals may have changed files, so that a concurrent step does not claim those changes. An
// idle shell, or a server that only reads and logs, is not active.
import { setTimeout as sleep } from "node:timers/promises";
import type { TimeSpan } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { supportsWriteCounter } from "../checkpoints/write-counter.ts";
import { readProcFile } from "../commands/proc-filesystem.ts";
import type { Terminal } from "./terminal.ts";

const MIN_INTERVAL_MS = 25;
/** The interval grows with the duration, which bounds the cost and the number of spans. */
const INTERVAL_FRACTION = 1 / 100;
/** A line that was entered this long before sampling began may have run since the step's first checkpoint. */
const RECENT_INPUT_MS = 500;

/** Changes when the process writes, or when a child of it exits: `rm` and `mv` write no bytes. */
function readProcessSignature(pid: number, writeField: RegExp): string {
  const stat = readProcFile(`/proc/${pid}/stat`);
  const childPageFaults = stat.slice(stat.lastIndexOf(")") + 2).split(" ")[8];
  return `${pid} ${childPageFaults} ${readProcFile(`/proc/${pid}/io`).match(writeField)?.[0]}`;
}

/** Samples until `signal` aborts, and returns the spans in which a terminal was active. */
export async function sampleTerminalActivity(
  root: string,
  listTerminals: () => Terminal[],
  signal: AbortSignal,
): Promise<TimeSpan[]> {
  const writeField = tryOrDefault(() => supportsWriteCounter(root)) ? /^write_bytes: \d+/m : /^wchar: \d+/m;
  const readSignature = (): string =>
    listTerminals()
      .flatMap((terminal) => [
        terminal.git.isBusy() ? performance.now() : terminal.getActiveAt(),
        ...terminal.listPids().map((pid) => tryOrDefault(() => readProcessSignature(pid, writeField), "")),
      ])
      .join();
  const startedAt = Date.now();
  const hasRecentInput = listTerminals().some((terminal) => terminal.getActiveAt() > startedAt - RECENT_INPUT_MS);
  const spans = hasRecentInput ? [{ start: startedAt - RECENT_INPUT_MS, end: startedAt }] : [];
  let previous = { timestamp: startedAt, signature: readSignature() };
  do {
    const intervalMs = Math.max(MIN_INTERVAL_MS, (Date.now() - startedAt) * INTERVAL_FRACTION);
    await sleep(intervalMs, undefined, { signal }).catch(() => {});
    const current = { timestamp: Date.now(), signature: readSignature() };
    if (current.signature !== previous.signature) spans.push({ start: previous.timestamp, end: Date.now() + 1 });
    previous = current;
  } while (!signal.aborted);
  return spans;
}
