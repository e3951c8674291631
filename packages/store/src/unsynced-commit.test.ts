import { fdatasync, fstatSync, statSync } from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import { type Kysely, sql } from "kysely";
import { beforeEach, expect, test, vi } from "vitest";
import type { Connection } from "./connection.ts";
import { openDatabase } from "./database.ts";
import { createGroupCommitter } from "./transactions.ts";
import { createUnsyncedCommitter } from "./unsynced-commit.ts";

vi.mock("node:fs", async (importOriginal) => ({ ...(await importOriginal()), fdatasync: vi.fn() }));
beforeEach(() => void vi.mocked(fdatasync).mockReset());

const readSyncLevel = async (db: Kysely<unknown>) => (await sql`pragma synchronous`.execute(db)).rows;
const insertRow = ({ run }: Connection) => run("insert into migrations values (null)");

test("commits are synced again after each unsynced one, even if it fails", async () => {
  using directory = createTempDirectory();
  await using db = await openDatabase<unknown>(directory.resolvePath("test.db"), { migrations: [] });
  for (const _ of ["prepared statements", "cached statements"]) {
    const commit = createUnsyncedCommitter(db).commit(({ getRow }) => {
      expect(getRow("pragma synchronous")).toEqual({ synchronous: 1 });
      throw new Error("The disk is full.");
    });
    await expect(commit).rejects.toThrow("The disk is full.");
    expect(await readSyncLevel(db)).toEqual([{ synchronous: 2 }]);
  }
});

test("the writes of a group resolve only after one shared sync of the WAL", async () => {
  using directory = createTempDirectory();
  await using db = await openDatabase<unknown>(directory.resolvePath("test.db"), { migrations: [] });
  const commitWrite = createGroupCommitter(db);
  const onCommitted = vi.fn();
  const commits = [commitWrite(insertRow).then(onCommitted), commitWrite(insertRow).then(onCommitted)];
  const [descriptor, finishSync] = await vi.waitUntil(() => vi.mocked(fdatasync).mock.calls[0]);
  expect(fstatSync(descriptor).ino).toBe(statSync(directory.resolvePath("test.db-wal")).ino);
  expect(onCommitted).not.toHaveBeenCalled();
  finishSync(null);
  await Promise.all(commits);
  expect(fdatasync).toHaveBeenCalledOnce();
});

test("after a failed sync, no later commit is reported as synced", async () => {
  using directory = createTempDirectory();
  await using db = await openDatabase<unknown>(directory.resolvePath("test.db"), { migrations: [] });
  vi.mocked(fdatasync)
    .mockImplementationOnce((_, callback) => callback(new Error("EIO")))
    .mockImplementation((_, callback) => callback(null));
  const committer = createUnsyncedCommitter(db);
  for (const _ of ["failed sync", "successful sync"]) {
    await committer.commit(insertRow);
    await expect(committer.sync()).rejects.toThrow("EIO");
  }
});
