// A commit that fills the WAL also copies it to the database, with two syncs. For a large write that would take most of
// its time, and block this thread. The WAL is durable by itself, so the copy can wait, and run on another thread.
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import type { Kysely } from "kysely";
import { MAX_WAL_PAGES, withConnection } from "./connection.ts";
import type { UnsyncedCommitter } from "./unsynced-commit.ts";

/** After this much new data the WAL is synced in the background, so that the final sync has little left to write. */
const SYNC_INTERVAL_BYTES = 8 << 20;
/** 1 GiB. */
const MAX_BULK_WAL_PAGES = 1 << 18;
/** The steps that follow a large write need the CPU and the disk first. */
const CHECKPOINT_DELAY_MS = 10_000;

/** With `mode=rw`, a database that was deleted meanwhile is not created again. */
const WORKER_SOURCE = `
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  const database = new DatabaseSync(process.getBuiltinModule("node:worker_threads").workerData + "?mode=rw");
  database.exec("pragma synchronous = full; pragma wal_checkpoint(passive)");
  database.close();`;

export interface BulkWriteTracker {
  /** Called after each commit, with about the number of bytes that it wrote. */
  recordWrite(byteCount: number): Promise<void>;
  /** Ends the postponement. Until this resolves, a checkpoint on this thread can fail because the worker's is running. */
  endBulkWrite(): Promise<void>;
}

/** `db` is the connection to `databasePath`, and `committer` makes its commits. */
export function createBulkWriteTracker<Schema>(
  db: Kysely<Schema>,
  databasePath: string,
  committer: UnsyncedCommitter,
): BulkWriteTracker {
  let unsyncedBytes = 0;
  /** Set while checkpoints are postponed. */
  let timer: NodeJS.Timeout | undefined;
  let workerExit: Promise<unknown> = Promise.resolve();

  const setWalLimit = (pageCount: number): Promise<void> =>
    withConnection(db, ({ database }) => database.exec(`pragma wal_autocheckpoint = ${pageCount}`));

  async function endBulkWrite(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    await workerExit;
    if (!timer) await setWalLimit(MAX_WAL_PAGES);
  }

  function startCheckpoint(): void {
    const workerData = pathToFileURL(databasePath).href;
    // After a failure the data stays in the WAL, and a later commit copies it.
    workerExit = workerExit
      .then(() => once(new Worker(WORKER_SOURCE, { eval: true, workerData }), "exit"))
      .catch(() => {});
    endBulkWrite().catch(() => {});
  }

  return {
    endBulkWrite,
    async recordWrite(byteCount) {
      unsyncedBytes += byteCount;
      if (unsyncedBytes < SYNC_INTERVAL_BYTES) return;
      unsyncedBytes = 0;
      // Every later sync reports a failure too.
      committer.sync().catch(() => {});
      clearTimeout(timer);
      timer = setTimeout(startCheckpoint, CHECKPOINT_DELAY_MS).unref();
      await setWalLimit(MAX_BULK_WAL_PAGES);
    },
  };
}
