// Synchronous access to a database, for the statements of every step. Most of them take less time to run than Kysely
// takes to build them and pass them through its asynchronous layers.
import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import type { Compilable, Kysely } from "kysely";
import { LRUCache } from "lru-cache";

/** Copying the WAL to the database takes two syncs, so it may grow to 32 MiB before a commit does that. */
export const MAX_WAL_PAGES = 8000;

const MAX_CACHED_STATEMENTS = 100;
/** About a fifth of the commits after which SQLite would checkpoint the WAL by itself. */
const CHECKPOINT_COMMIT_COUNT = 30;
const CHECKPOINT_IDLE_MS = 100;

export interface Connection {
  readonly database: DatabaseSync;
  /** Returns a cached statement. Preparing one costs more than running most of them. */
  prepare(sql: string): StatementSync;
  run(sql: string, ...parameters: SQLInputValue[]): void;
  runQuery(query: Compilable): void;
  getRow<Row>(sql: string, ...parameters: SQLInputValue[]): Row | undefined;
}

export type Write = (connection: Connection) => void;

/**
 * SQLite checkpoints a full WAL inside a commit, which delays that commit by several milliseconds. Calling the result
 * after each commit has the checkpoint run earlier, while the database is idle.
 */
function createIdleCheckpointer(database: DatabaseSync): () => void {
  let commitCount = 0;
  const timer = setTimeout(() => {
    if (commitCount < CHECKPOINT_COMMIT_COUNT) return;
    commitCount = 0;
    try {
      // A higher limit means that a bulk write has postponed the checkpoint.
      if (database.prepare("pragma wal_autocheckpoint").get()?.wal_autocheckpoint === MAX_WAL_PAGES)
        database.exec("pragma wal_checkpoint(passive)");
    } catch {
      // The data stays in the WAL. If the disk is full, a commit reports it.
    }
  }, CHECKPOINT_IDLE_MS).unref();
  return () => {
    if (++commitCount >= CHECKPOINT_COMMIT_COUNT) timer.refresh();
  };
}

export function createConnection(database: DatabaseSync): Connection {
  const statements = new LRUCache<string, StatementSync>({ max: MAX_CACHED_STATEMENTS });
  const recordCommit = createIdleCheckpointer(database);

  function prepareStatement(sql: string): StatementSync {
    if (sql === "commit") recordCommit();
    const cached = statements.get(sql);
    if (cached) return cached;
    const statement = database.prepare(sql);
    // A statement retains its last parameters, which for a multi-row insert can be megabytes.
    if (!sql.includes("), (")) statements.set(sql, statement);
    return statement;
  }

  return {
    database,
    prepare: prepareStatement,
    run: (sql, ...parameters) => void prepareStatement(sql).run(...parameters),
    runQuery(query) {
      const { sql, parameters } = query.compile();
      prepareStatement(sql).run(...(parameters as SQLInputValue[]));
    },
    getRow: <Row>(sql: string, ...parameters: SQLInputValue[]) =>
      prepareStatement(sql).get(...parameters) as Row | undefined,
  };
}

/** Runs `write` in a transaction that holds the write lock from its start. */
export function runTransaction(connection: Connection, write: Write): void {
  connection.run("begin immediate");
  try {
    write(connection);
    connection.run("commit");
  } finally {
    // After some errors, such as a full disk, SQLite has already rolled back.
    if (connection.database.isTransaction) connection.run("rollback");
  }
}

const connections = new WeakMap<object, Connection>();

export const registerConnection = (db: object, connection: Connection): void => void connections.set(db, connection);

/** Runs `task` on the connection of `db`, which must come from `openDatabase`, outside any other transaction. */
export async function withConnection<Schema, Result>(
  db: Kysely<Schema>,
  task: (connection: Connection) => Result,
): Promise<Result> {
  const connection = connections.get(db);
  if (!connection) throw new Error("The parameter db is not a result of openDatabase.");
  // Only Kysely's transactions are asynchronous, and they hold its lock.
  return connection.database.isTransaction ? db.connection().execute(async () => task(connection)) : task(connection);
}
