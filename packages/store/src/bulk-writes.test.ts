import { statSync } from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { createBulkWriteTracker } from "./bulk-writes.ts";
import { MAX_WAL_PAGES } from "./connection.ts";
import { openDatabase } from "./database.ts";
import { createUnsyncedCommitter } from "./unsynced-commit.ts";

const ROW_BYTES = 9 << 20;
const ROW_COUNT = 5;

test("a bulk write stays in the WAL until a worker copies it, and the WAL then shrinks", async () => {
  using directory = createTempDirectory();
  const path = directory.resolvePath("bulk #1?.db");
  await using db = await openDatabase(path, { migrations: [] });
  await sql`create table blobs (data blob)`.execute(db);
  const committer = createUnsyncedCommitter(db);
  const tracker = createBulkWriteTracker(db, path, committer);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  try {
    for (let index = 0; index < ROW_COUNT; index++) {
      await committer.commit(({ run }) => run("insert into blobs values (zeroblob(?))", ROW_BYTES));
      await tracker.recordWrite(ROW_BYTES);
    }
    expect(statSync(path).size).toBeLessThan(ROW_BYTES);
    vi.runAllTimers();
  } finally {
    vi.useRealTimers();
  }
  await tracker.endBulkWrite();
  expect(statSync(path).size).toBeGreaterThan(ROW_COUNT * ROW_BYTES);
  await sql`insert into blobs values (null)`.execute(db);
  expect(statSync(`${path}-wal`).size).toBeLessThan(ROW_COUNT * ROW_BYTES);
  expect((await sql`pragma wal_autocheckpoint`.execute(db)).rows).toEqual([{ wal_autocheckpoint: MAX_WAL_PAGES }]);
});
