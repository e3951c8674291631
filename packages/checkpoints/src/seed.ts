// Stores the small files of a new copy of a workspace from the bytes that were copied, so that its first scan only compares
// stat signatures, and no file is read twice.
import type { Stats } from "node:fs";
import { open } from "node:fs/promises";
import {
  classifyDirectoryName,
  type Entry,
  getParentPath,
  hashChunk,
  MIN_CHUNK_BYTES,
  RECENT_CHANGE_MS,
  toDirectoryEntry,
  toFileEntry,
} from "@glassbox/runner-protocol";
import { connectSqlite } from "@glassbox/store";
import { createTimeSlicer } from "@glassbox/system";
import { openCheckpointDatabase } from "./database.ts";

/** A sync starts in the background after this much new content, so that `commit` has little left to wait for. */
const SYNC_INTERVAL_BYTES = 1 << 20;
/** Up to this much content is stored only by `commit`, during which the runner can already read the finished copy. */
const MAX_DEFERRED_BYTES = 32 << 20;

/** Disposal before `commit` leaves a database that must be discarded. */
export interface CheckpointSeed extends AsyncDisposable {
  /** `path` is encoded. `stats` are those of the copy, and `bytes` is a file's content. */
  addEntry(path: string, stats: Stats, bytes?: Buffer): void;
  /** Closes the database, and resolves once it is on disk. */
  commit(): Promise<void>;
}

/** False for a name that the scanner could ignore, or a directory that it could exclude. */
const isTrackedName = (name: string, isDirectory: boolean): boolean =>
  name !== ".git" &&
  !name.includes("glassbox-") &&
  !(isDirectory && Object.values(classifyDirectoryName(name)).includes(true));

/** Creates the checkpoint database `databasePath`, which takes up to `maxBytes` of content. */
export async function openCheckpointSeed(databasePath: string, maxBytes: number): Promise<CheckpointSeed> {
  await (await openCheckpointDatabase(databasePath, true)).close();
  await using cleanup = new AsyncDisposableStack();
  const file = cleanup.use(await open(databasePath, "r+"));
  // Building thousands of statements with Kysely takes longer than running them.
  const database = cleanup.use(connectSqlite(databasePath));
  // A small page cache makes SQLite write pages during the transaction, which the background syncs need.
  database.exec("pragma journal_mode = memory; pragma synchronous = off; pragma cache_size = -1000; begin");
  const insertChunk = database.prepare("insert or ignore into chunks (hash, size, used_at, data) values (?, ?, ?, ?)");
  const insertEntry = database.prepare("insert into entries (path, entry) values (?, ?)");
  const trackedDirectories = new Map([["", true]]);
  let remainingBytes = maxBytes;
  let unsyncedBytes = 0;
  const deferredEntries: Parameters<CheckpointSeed["addEntry"]>[] = [];
  let deferredBytes = 0;
  /** Set while a sync runs, and after one has failed. */
  let backgroundSync: Promise<void> | undefined;
  const resources = cleanup.move();

  /** `commit` must report a failure, because the kernel reports a write error to only one sync. */
  function startBackgroundSync(): void {
    unsyncedBytes = 0;
    backgroundSync = file.sync().then(() => {
      backgroundSync = undefined;
    });
    backgroundSync.catch(() => {});
  }

  const isTrackedPath = (path: string, isDirectory: boolean): boolean =>
    isTrackedName(path.slice(path.lastIndexOf("/") + 1), isDirectory) &&
    trackedDirectories.getOrInsertComputed(getParentPath(path), (parent) => isTrackedPath(parent, true));

  /** Returns undefined for a file that the scanner must read. */
  function storeContent(stats: Stats, bytes: Buffer): Entry | undefined {
    if (bytes.length > Math.min(MIN_CHUNK_BYTES, remainingBytes)) return undefined;
    remainingBytes -= bytes.length;
    const content = hashChunk(bytes);
    insertChunk.run(content, bytes.length, Date.now(), bytes);
    unsyncedBytes += bytes.length;
    if (unsyncedBytes >= SYNC_INTERVAL_BYTES && !backgroundSync) startBackgroundSync();
    return { ...toFileEntry(stats), content };
  }

  function storeEntry(path: string, stats: Stats, bytes?: Buffer): void {
    const entry = bytes ? storeContent(stats, bytes) : toDirectoryEntry(stats, false);
    if (entry) insertEntry.run(JSON.stringify(path), JSON.stringify(entry));
  }

  return {
    addEntry(path, stats, bytes) {
      // A copy has its original's mtime. If that is old, a later write changes the signature even within one ctime tick.
      if (!isTrackedPath(path, !bytes) || (bytes && Date.now() - stats.mtimeMs < RECENT_CHANGE_MS)) return;
      deferredBytes += bytes?.length ?? 0;
      if (deferredBytes <= MAX_DEFERRED_BYTES) deferredEntries.push([path, stats, bytes]);
      else storeEntry(path, stats, bytes);
    },

    async commit() {
      const yieldIfDue = createTimeSlicer();
      for (const entry of deferredEntries.splice(0)) {
        storeEntry(...entry);
        await yieldIfDue();
      }
      // A connection that syncs would need several syncs to change the journal mode.
      database.exec("commit; pragma journal_mode = wal");
      database.close();
      await backgroundSync;
      await file.sync();
      // Closing `file` later would release the locks of this process's next connection.
      await resources.disposeAsync();
    },

    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}
