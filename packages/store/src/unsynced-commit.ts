// SQLite syncs inside `commit`, which blocks this thread. Separating the two lets other work, and other syncs, overlap it.
import { closeSync, fdatasync, openSync } from "node:fs";
import { promisify } from "node:util";
import type { Kysely } from "kysely";
import { runTransaction, type Write, withConnection } from "./connection.ts";

const syncData = promisify(fdatasync);

export interface UnsyncedCommitter {
  /** Runs `write` in a transaction that survives a crash of this process, but that a power failure can roll back. */
  commit(write: Write): Promise<void>;
  /** Resolves once every completed `commit` is on disk. */
  sync(): Promise<void>;
}

/** `db` must be in WAL mode. */
export function createUnsyncedCommitter<Schema>(db: Kysely<Schema>): UnsyncedCommitter {
  let databasePath: string | null = null;
  let hasUnsyncedCommit = false;
  /** A failure is permanent: the kernel reports a write error only once, and every later commit builds on the lost one. */
  let allSyncs: Promise<unknown> = Promise.resolve();
  return {
    commit: (write) =>
      withConnection(db, (connection) => {
        databasePath ??= connection.database.location();
        connection.database.exec("pragma synchronous = normal");
        try {
          runTransaction(connection, write);
          hasUnsyncedCommit = true;
        } finally {
          connection.database.exec("pragma synchronous = full");
        }
      }),

    async sync() {
      if (hasUnsyncedCommit) {
        // SQLite takes no lock on a WAL, so closing this descriptor releases none.
        const descriptor = openSync(`${databasePath}-wal`, "r+");
        hasUnsyncedCommit = false;
        const dataSync = syncData(descriptor).finally(() => closeSync(descriptor));
        allSyncs = Promise.all([allSyncs, dataSync]).then(() => {});
      }
      await allSyncs;
    },
  };
}
