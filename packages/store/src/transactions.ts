import { setImmediate } from "node:timers/promises";
import { type Kysely, sql } from "kysely";
import type { Write } from "./connection.ts";
import { createUnsyncedCommitter } from "./unsynced-commit.ts";

/** Runs `write` in a transaction, and erases what it deletes from the database file and the WAL too. */
export function deleteSecurely<Schema>(
  db: Kysely<Schema>,
  write: (transaction: Kysely<Schema>) => Promise<void>,
): Promise<void> {
  return db.connection().execute(async (connection) => {
    await sql`pragma secure_delete = on`.execute(connection);
    try {
      await connection.transaction().execute(write);
    } finally {
      await sql`pragma secure_delete = fast`.execute(connection);
    }
    await sql`pragma incremental_vacuum`.execute(connection);
    await sql`pragma wal_checkpoint(truncate)`.execute(connection);
  });
}

/** The committer puts the writes of one event loop iteration in one transaction, so that they share an fsync. */
export function createGroupCommitter<Schema>(db: Kysely<Schema>): (write: Write) => Promise<void> {
  const committer = createUnsyncedCommitter(db);
  let pendingGroup: { writes: Write[]; committed: Promise<void> } | undefined;

  function commitWrites(writes: Write[]): Promise<void> {
    return committer.commit((connection) => {
      for (const write of writes) write(connection);
    });
  }

  async function commitGroup(writes: Write[]): Promise<void> {
    await setImmediate();
    pendingGroup = undefined;
    await commitWrites(writes);
  }

  return async (write) => {
    const writes = pendingGroup?.writes ?? [];
    pendingGroup ??= { writes, committed: commitGroup(writes) };
    writes.push(write);
    try {
      await pendingGroup.committed;
    } catch (error) {
      if (writes.length === 1) throw error;
      // Another write of the group may have caused the rollback, so each is retried alone.
      await commitWrites([write]);
    }
    await committer.sync();
  };
}
