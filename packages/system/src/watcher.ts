// Collects the paths that change, so that a scan examines only those. Only Linux reports changes promptly and in
// order. On other systems, and whenever an event may have been lost, the result is marked incomplete.
import { type FSWatcher, mkdtempSync, utimesSync, watch } from "node:fs";
import { join } from "node:path";
import { getErrnoCode } from "./errno.ts";

/** The kernel drops events beyond 16,384 and Node does not report that, so half as many count as an overflow. */
const MAX_EVENT_COUNT = 8000;
const BARRIER_TIMEOUT_MS = 500;

/** Directories and paths have one character for each byte, and are relative to the root. */
export interface ChangeWatcher {
  /** Must be called before `directory` is listed, so that no change falls between the two. */
  watch(directory: string): void;
  unwatch(directory: string): void;
  /** Returns the time of each path's first event since the previous call. Unless `isComplete`, others may have changed too. */
  takeChanges(): Promise<{ eventTimes: Map<string, number>; isComplete: boolean }>;
  close(): void;
}

const changeListeners = new Set<(path: string) => void>();

/** Calls `listener` with the encoded path of each event of any watcher, in order. */
export function subscribeToChanges(listener: (path: string) => void): Disposable {
  changeListeners.add(listener);
  return { [Symbol.dispose]: () => void changeListeners.delete(listener) };
}

export function createWatcher(root: string, tempDirectory: string, onEvent?: () => void): ChangeWatcher {
  const watchers = new Map<string, FSWatcher>();
  const encodedRoot = Buffer.from(`${root}/`).toString("latin1");
  let pendingEventTimes = new Map<string, number>();
  let eventCount = 0;
  let isDisabled = process.platform !== "linux";
  let barrierDirectory: string | undefined;

  function closeWatcher(directory: string): void {
    watchers.get(directory)?.close();
    watchers.delete(directory);
  }

  function closeAllWatchers(): void {
    for (const directory of watchers.keys()) closeWatcher(directory);
  }

  /** All watches share one kernel queue, so once an event of our own has arrived, so has every earlier one. */
  async function drainEvents(): Promise<boolean> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const timer = setTimeout(resolve, BARRIER_TIMEOUT_MS, false);
    let barrier: FSWatcher | undefined;
    try {
      barrierDirectory ??= mkdtempSync(join(tempDirectory, ".barrier-"));
      barrier = watch(barrierDirectory, { persistent: false }, () => resolve(true));
      utimesSync(barrierDirectory, new Date(), new Date());
      return await promise;
    } catch {
      // A command may have deleted the directory. This scan is then a full one, and the next call recreates it.
      barrierDirectory = undefined;
      return false;
    } finally {
      clearTimeout(timer);
      barrier?.close();
    }
  }

  return {
    unwatch: closeWatcher,
    close: closeAllWatchers,

    watch(directory) {
      if (isDisabled) return;
      try {
        const watcher = watch(
          Buffer.from(encodedRoot + directory, "latin1"),
          { persistent: false, encoding: "latin1" },
          (_type, name) => {
            eventCount++;
            onEvent?.();
            if (!name) return;
            const path = directory ? `${directory}/${name}` : name;
            if (eventCount < MAX_EVENT_COUNT) pendingEventTimes.getOrInsert(path, Date.now());
            for (const listener of changeListeners) listener(path);
          },
        );
        watcher.on("error", () => {
          eventCount = MAX_EVENT_COUNT;
        });
        closeWatcher(directory);
        watchers.set(directory, watcher);
      } catch (error) {
        // At the system's limit, every watch is released for other programs. Any other error means that the directory
        // is gone or unreadable, which the scanner finds when it lists it.
        isDisabled = ["ENOSPC", "EMFILE"].includes(getErrnoCode(error) ?? "");
        if (isDisabled) closeAllWatchers();
      }
    },

    async takeChanges() {
      const isComplete = !isDisabled && (await drainEvents()) && eventCount < MAX_EVENT_COUNT;
      const eventTimes = pendingEventTimes;
      pendingEventTimes = new Map();
      eventCount = 0;
      return { eventTimes, isComplete };
    },
  };
}
