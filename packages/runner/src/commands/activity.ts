// Samples what the sandbox's processes do during a command. Linux does not say who changed a file, but a change at a
// time when none of them ran, or none wrote to disk, is someone else's.
import { readdirSync } from "node:fs";
import type { CommandActivity, TimeSpan } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { readWriteCounter } from "../checkpoints/write-counter.ts";
import { trackEditorSaves } from "./editor-saves.ts";
import { hasOwnPidNamespace, listPids, readProcFile } from "./proc-filesystem.ts";

/** A command that ends within the first interval is not sampled at all. */
const INTERVAL_MS = 20;
/** After this many samples, the interval is `LATE_INTERVAL_MS`. */
const EARLY_SAMPLE_COUNT = 150;
const LATE_INTERVAL_MS = 250;
/** Limits sampling to this share of a CPU if the sandbox has many threads. */
const MAX_CPU_SHARE = 0.05;
const MAX_SPAN_COUNT = 1000;

interface ThreadTimes {
  runMs: number;
  /** Time spent waiting for a CPU. */
  waitMs: number;
}

interface Sample {
  startedAt: number;
  endedAt: number;
  /** By thread id. Undefined if a thread could not be read. */
  threads: Map<string, ThreadTimes> | undefined;
  writeCounter: string | undefined;
}

export interface ActivitySampler extends Disposable {
  /** Returns the activity from the start until now. */
  getActivity(): CommandActivity;
}

function readThreadTimes(procPath: string): ThreadTimes {
  const [runNs = 0, waitNs = 0] = readProcFile(`/proc/${procPath}/schedstat`).split(" ").map(Number);
  return { runMs: runNs / 1e6, waitMs: waitNs / 1e6 };
}

function readThreads(): Map<string, ThreadTimes> {
  const threads = new Map<string, ThreadTimes>();
  for (const pid of listPids())
    if (Number(pid) !== process.pid)
      for (const id of readdirSync(`/proc/${pid}/task`)) threads.set(id, readThreadTimes(`${pid}/task/${id}`));
  return threads;
}

function takeSample(root: string): Sample {
  const startedAt = Date.now();
  const threads = tryOrDefault(readThreads);
  const writeCounter = readWriteCounter(root);
  // Rounded up, because file timestamps have fractions of a millisecond.
  return { startedAt, threads, writeCounter, endedAt: Date.now() + 1 };
}

/** Returns the total run time and the longest wait between two samples, or undefined if no thread ran. */
function compareThreads(previous: Sample["threads"], current: Sample["threads"]): ThreadTimes | undefined {
  const total = { runMs: 0, waitMs: 0 };
  if (!previous || !current) return total;
  for (const [id, { runMs, waitMs }] of current) {
    total.runMs += runMs - (previous.get(id)?.runMs ?? 0);
    total.waitMs = Math.max(total.waitMs, waitMs - (previous.get(id)?.waitMs ?? 0));
  }
  // A kernel without scheduler statistics reports only zeros.
  const hasStatistics = current.values().some(({ runMs }) => runMs > 0);
  return hasStatistics && !total.runMs && previous.size === current.size ? undefined : total;
}

/** Adds the time from `start` to `end` to `open`, or to a new span if there is none. Returns the span. */
function extendSpan(spans: TimeSpan[], open: TimeSpan | undefined, start: number, end: number): TimeSpan {
  const span = open ?? { start, end };
  span.end = end;
  if (!open && spans.length < MAX_SPAN_COUNT) spans.push(span);
  return span;
}

export function startActivitySampler(root: string): ActivitySampler {
  const commandStart = Date.now();
  const editorSaves = trackEditorSaves(root);
  const idleSpans: TimeSpan[] = [];
  const writeFreeSpans: TimeSpan[] = [];
  let idleSpan: TimeSpan | undefined;
  let writeFreeSpan: TimeSpan | undefined;
  let previous: Sample | undefined;
  let [sampleCount, runMs, waitMs] = [0, 0, 0];
  const readRunnerWaitMs = (): number => tryOrDefault(() => readThreadTimes("thread-self").waitMs, 0);
  let runnerWaitMs = readRunnerWaitMs();

  function addSample(): void {
    const sample = takeSample(root);
    const times = compareThreads(previous?.threads, sample.threads);
    const previousRunnerWaitMs = runnerWaitMs;
    runnerWaitMs = readRunnerWaitMs();
    runMs += times?.runMs ?? 0;
    // A process that starts and exits between two samples is not seen, but the runner waits for a CPU as it does.
    if (times) waitMs += Math.max(times.waitMs, runnerWaitMs - previousRunnerWaitMs);
    idleSpan = previous && !times ? extendSpan(idleSpans, idleSpan, previous.endedAt, sample.startedAt) : undefined;
    const isWriteFree = sample.writeCounter !== undefined && sample.writeCounter === previous?.writeCounter;
    // The span starts one sample late. By then the file watcher has received the events of every earlier write.
    writeFreeSpan = isWriteFree
      ? extendSpan(writeFreeSpans, writeFreeSpan, sample.endedAt, sample.startedAt)
      : undefined;
    previous = sample;
  }

  function scheduleSample(intervalMs: number): NodeJS.Timeout {
    return setTimeout(() => {
      const usage = process.threadCpuUsage();
      addSample();
      const { user, system } = process.threadCpuUsage(usage);
      const minIntervalMs = ++sampleCount < EARLY_SAMPLE_COUNT ? INTERVAL_MS : LATE_INTERVAL_MS;
      timer = scheduleSample(Math.max(minIntervalMs, (user + system) / 1000 / MAX_CPU_SHARE));
    }, intervalMs).unref();
  }

  let timer = hasOwnPidNamespace() ? scheduleSample(INTERVAL_MS) : undefined;
  return {
    [Symbol.dispose]() {
      clearTimeout(timer);
      editorSaves[Symbol.dispose]();
    },
    getActivity() {
      if (previous) addSample();
      const end = Date.now() + 1;
      // The threads of a parallel command also wait for each other, so the time that they ran is never discounted.
      const stalledMs = Math.max(0, Math.min(waitMs, end - commandStart - runMs));
      const editorSavedPaths = editorSaves.listSavedPaths();
      return { start: commandStart, end, stalledMs, idleSpans, writeFreeSpans, editorSavedPaths };
    },
  };
}
