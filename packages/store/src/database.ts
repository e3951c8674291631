// Opens and migrates the SQLite databases of a home. Several processes may have one database open at once.
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue, type SQLOutputValue } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, isAppError, toErrorInfo } from "@glassbox/protocol";
import { Kysely, sql } from "kysely";
import { createConnection, MAX_WAL_PAGES, registerConnection } from "./connection.ts";
import { createDialect } from "./dialect.ts";

const BUSY_TIMEOUT_MS = 10_000;
const BUSY_RETRY_DELAY_MS = 10;
/** A larger WAL, which a bulk write leaves, is truncated when it is reused. */
const MAX_RETAINED_WAL_BYTES = 40 << 20;
const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

export type Migration = (db: Kysely<unknown>) => Promise<void>;

export interface DatabaseOptions {
  /** A database's version is the number of these that it has had. Append to the list; never edit a released one. */
  migrations: readonly Migration[];
  /** Lets `deleteSecurely` shrink the file. It has an effect only when the file is created. */
  incrementalVacuum?: boolean;
  /** For filling a new file that is discarded after a crash. Nothing is journaled or synced. */
  isBulkLoad?: boolean;
  /** Deterministic SQL functions, by name. */
  functions?: Record<string, (...args: SQLOutputValue[]) => SQLInputValue>;
}

/** Returns SQLite's primary result code, which is the low byte of the extended code in `errcode`. */
function getResultCode(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  return "errcode" in error ? Number(error.errcode) & 0xff : getResultCode(error.cause);
}

/** Whether `error`, or its cause, reports a corrupt database file. */
export function isCorruptionError(error: unknown): boolean {
  const code = getResultCode(error);
  return code === SQLITE_CORRUPT || code === SQLITE_NOTADB;
}

/** Retries on `SQLITE_BUSY`, because this pragma ignores `busy_timeout` when two processes create one database. */
async function enableWriteAheadLog(database: DatabaseSync): Promise<void> {
  const deadline = performance.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      return database.exec("pragma journal_mode = wal");
    } catch (error) {
      if (getResultCode(error) !== SQLITE_BUSY || performance.now() > deadline) throw error;
      await sleep(BUSY_RETRY_DELAY_MS);
    }
  }
}

/** Opens `path` as it is: no migration runs, and the journal mode stays. */
export function connectSqlite(path: string): DatabaseSync {
  return new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
}

async function configureConnection(database: DatabaseSync, options: DatabaseOptions): Promise<void> {
  // On an existing file this pragma would be a write transaction. A new file has nothing to sync yet.
  if (options.incrementalVacuum && database.prepare("pragma page_count").get()?.page_count === 0)
    database.exec("pragma synchronous = off; pragma auto_vacuum = incremental");
  if (options.isBulkLoad) database.exec("pragma journal_mode = memory; pragma synchronous = off");
  else {
    await enableWriteAheadLog(database);
    database.exec(`pragma synchronous = full; pragma wal_autocheckpoint = ${MAX_WAL_PAGES}`);
    database.exec(`pragma journal_size_limit = ${MAX_RETAINED_WAL_BYTES}`);
  }
  database.exec("pragma foreign_keys = on; pragma secure_delete = fast");
  for (const [name, implementation] of Object.entries(options.functions ?? {}))
    database.function(name, { deterministic: true }, implementation);
}

/**
 * Applies the missing migrations in one transaction. Kysely's migrator uses no lock and no transaction on SQLite, so
 * two simultaneous first starts, or a crash during one, would leave a partial schema.
 */
function applyMigrations(db: Kysely<unknown>, path: string, migrations: readonly Migration[]): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await sql`create table if not exists migrations (version integer primary key)`.execute(transaction);
    const version = (await sql`select version from migrations`.execute(transaction)).rows.length;
    if (version > migrations.length) throw new AppError("database_too_new", { path });
    for (const [index, migration] of migrations.entries().drop(version)) {
      await migration(transaction);
      await sql`insert into migrations values (${index + 1})`.execute(transaction);
    }
  });
}

/** Opens the database at `path`, creating it if necessary. A commit is on disk when it resolves. */
export async function openDatabase<Schema>(path: string, options: DatabaseOptions): Promise<Kysely<Schema>> {
  let database: DatabaseSync | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // The file holds keys and chats, and SQLite gives its WAL the same mode. An existing file is not opened here,
    // because closing any descriptor of a file releases all of this process's locks on it.
    if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
    database = connectSqlite(path);
    await configureConnection(database, options);
    const connection = createConnection(database);
    const db = new Kysely<Schema>({ dialect: createDialect(connection) });
    registerConnection(db, connection);
    await applyMigrations(db as Kysely<unknown>, path, options.migrations);
    return db;
  } catch (error) {
    database?.close();
    if (isAppError(error)) throw error;
    throw new AppError("database_open_failed", { path, reason: toErrorInfo(error) }, { cause: error });
  }
}
