// Connects Kysely to `node:sqlite`.
import type { SQLInputValue, StatementSync } from "node:sqlite";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from "kysely";
import type { Connection } from "./connection.ts";

/**
 * Takes the write lock when a transaction begins. A deferred transaction that reads and then writes fails at once,
 * without waiting for `busy_timeout`, if another process wrote in between.
 */
class ImmediateTransactionDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

const adaptStatement = (statement: StatementSync): SqliteStatement => ({
  // `run` executes one step only, and `pragma incremental_vacuum` frees one page for each step.
  reader: statement.sourceSQL.startsWith("pragma") || statement.columns().length > 0,
  all: (parameters) => statement.all(...(parameters as SQLInputValue[])),
  run: (parameters) => statement.run(...(parameters as SQLInputValue[])),
  iterate: (parameters) => statement.iterate(...(parameters as SQLInputValue[])),
});

/** Returns a dialect that owns the connection, and closes it when the Kysely instance is destroyed. */
export function createDialect({ database, prepare }: Connection): Dialect {
  const adaptedStatements = new WeakMap<StatementSync, SqliteStatement>();
  const adapter: SqliteDatabase = {
    prepare: (sql) => adaptedStatements.getOrInsertComputed(prepare(sql), adaptStatement),
    close: () => database.close(),
    get inTransaction(): boolean {
      return database.isTransaction;
    },
  };
  return Object.assign(new SqliteDialect({ database: adapter }), {
    createDriver: (): Driver => new ImmediateTransactionDriver({ database: adapter }),
  });
}
