// Keeps started runners by key, and stops each one when it is idle.

import { setTimeout as sleep } from "node:timers/promises";
import type { AppError } from "@glassbox/protocol";
import type { RunnerClient } from "./client.ts";

export const MAIN_KEY = "main";
const MAIN_IDLE_TIMEOUT_MS = 15 * 60_000;
const IDLE_TIMEOUT_MS = 60_000;
const DRAIN_TIMEOUT_MS = 2000;
const DRAIN_POLL_INTERVAL_MS = 5;

export type RunnerTask<Result> = (runner: RunnerClient) => Promise<Result>;

export interface RunnerCache {
  /** Gives `task` the runner of `key`. Calls `launch` if there is none. */
  runTask<Result>(key: string, launch: () => Promise<RunnerClient>, task: RunnerTask<Result>): Promise<Result>;
  findRunner(key: string): Promise<RunnerClient | undefined>;
  listRunners(): Promise<RunnerClient[]>;
  /** Waits up to `DRAIN_TIMEOUT_MS` for the runner's tasks, and then stops it if it is idle. */
  drainRunner(key: string): Promise<void>;
  stopRunner(key: string, reason?: AppError): Promise<void>;
  /** Stops every runner. Later tasks start new ones. */
  stopAll(reason: AppError): Promise<void>;
}

interface CacheEntry {
  runner: Promise<RunnerClient>;
  taskCount: number;
  idleTimer: NodeJS.Timeout;
}

/** Resolves to undefined if the runner failed to start. That error goes to the tasks that were waiting for it. */
const getStartedRunner = async (entry: CacheEntry | undefined): Promise<RunnerClient | undefined> =>
  entry?.runner.catch(() => undefined);

export function createRunnerCache(): RunnerCache {
  const entries = new Map<string, CacheEntry>();
  const pendingStops = new Set<Promise<void>>();

  async function stopRunner(key: string, reason?: AppError): Promise<void> {
    const entry = entries.get(key);
    if (!entry) return;
    entries.delete(key);
    clearTimeout(entry.idleTimer);
    const stopped = getStartedRunner(entry).then((runner) => runner?.stop(reason));
    pendingStops.add(stopped);
    await stopped;
    pendingStops.delete(stopped);
  }

  async function stopIfIdle(key: string): Promise<void> {
    const entry = entries.get(key);
    const runner = await getStartedRunner(entry);
    // A runner that cannot list its processes is broken, and is stopped like an idle one.
    const processes = await runner?.invoke("listProcesses", {}).catch(() => []);
    const serverCount = await runner?.invoke("countLanguageServers", {}).catch(() => 0);
    if (!entry || entries.get(key) !== entry) return;
    if (entry.taskCount || (serverCount && key !== MAIN_KEY) || processes?.some(({ running }) => running))
      entry.idleTimer.refresh();
    else void stopRunner(key);
  }

  function createEntry(key: string, runner: Promise<RunnerClient>): CacheEntry {
    const idleTimer = setTimeout(stopIfIdle, key === MAIN_KEY ? MAIN_IDLE_TIMEOUT_MS : IDLE_TIMEOUT_MS, key).unref();
    const entry = { runner, taskCount: 0, idleTimer };
    const removeEntry = (): void => {
      if (entries.get(key) === entry) void stopRunner(key);
    };
    runner.then(({ exited }) => exited).then(removeEntry, removeEntry);
    return entry;
  }

  return {
    stopRunner,
    findRunner: (key) => getStartedRunner(entries.get(key)),
    listRunners: async () =>
      (await Promise.all(entries.values().map(getStartedRunner))).flatMap((runner) => runner ?? []),

    async runTask(key, launch, task) {
      const entry = entries.getOrInsertComputed(key, () => createEntry(key, launch()));
      entry.taskCount++;
      try {
        return await task(await entry.runner);
      } finally {
        entry.taskCount--;
        entry.idleTimer.refresh();
      }
    },

    async drainRunner(key) {
      const deadline = performance.now() + DRAIN_TIMEOUT_MS;
      while (entries.get(key)?.taskCount && performance.now() < deadline) await sleep(DRAIN_POLL_INTERVAL_MS);
      await stopIfIdle(key);
    },

    async stopAll(reason) {
      for (const key of [...entries.keys()]) void stopRunner(key, reason);
      await Promise.all(pendingStops);
    },
  };
}
