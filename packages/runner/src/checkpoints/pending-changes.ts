// Accumulates the paths that the next scan must examine, so that caches can read them without consuming them.
import { statfsSync } from "node:fs";
import { type createWatcher, tryOrDefault } from "@glassbox/system";

/** ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs. On a network file system, other machines' writes cause no event. */
const LOCAL_FILE_SYSTEM_TYPES = [0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0x01021994, 0x794c7630];

export const isOnLocalFileSystem = (path: string): boolean =>
  LOCAL_FILE_SYSTEM_TYPES.includes(tryOrDefault(() => statfsSync(path).type, 0));

/** Receives an encoded path that may have changed. The empty path means that any path may have. */
export type PathListener = (path: string) => void;

interface ChangeBatch {
  paths: Set<string>;
  /** The time of the first event, for those of `paths` that the watcher reported. */
  eventTimes: Map<string, number>;
  /** If false, other paths may have changed too. */
  isComplete: boolean;
}

export interface PendingChanges {
  /** Adds a path for which the watcher may have no event. */
  addPath(path: string): void;
  markIncomplete(): void;
  /** Returns undefined unless every change causes an event, and none has been lost. */
  peekPaths(): Promise<string[] | undefined>;
  /** `peekPaths` includes the result until `releaseBatch` is called. */
  takeBatch(): Promise<ChangeBatch>;
  releaseBatch(): void;
}

const createBatch = (): ChangeBatch => ({ paths: new Set(), eventTimes: new Map(), isComplete: true });

export function createPendingChanges(
  root: string,
  watcher: ReturnType<typeof createWatcher>,
  onChange: PathListener,
): PendingChanges {
  let batch = createBatch();
  let takenBatch = createBatch();

  function addPath(path: string): void {
    batch.paths.add(path);
    onChange(path);
  }

  function markIncomplete(): void {
    batch.isComplete = false;
    onChange("");
  }

  async function collectEvents(): Promise<void> {
    const { eventTimes, isComplete } = await watcher.takeChanges();
    if (!isComplete) markIncomplete();
    for (const [path, timestamp] of eventTimes) {
      batch.eventTimes.getOrInsert(path, timestamp);
      addPath(path);
    }
  }

  return {
    addPath,
    markIncomplete,
    async peekPaths() {
      if (!isOnLocalFileSystem(root)) return undefined;
      await collectEvents();
      return batch.isComplete && takenBatch.isComplete ? [...batch.paths.union(takenBatch.paths)] : undefined;
    },
    async takeBatch() {
      await collectEvents();
      [takenBatch, batch] = [batch, createBatch()];
      return takenBatch;
    },
    releaseBatch() {
      // A cache may have listed a new directory before the scan watched it, and a deletion in between has no event.
      for (const path of takenBatch.paths) onChange(path);
      takenBatch = createBatch();
    },
  };
}
