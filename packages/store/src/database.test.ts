import { execFile } from "node:child_process";
import { statSync } from "node:fs";
import { promisify } from "node:util";
import { createTempDirectory } from "@glassbox/testing";
import { type Kysely, sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { copyDatabase } from "./backup.ts";
import { withConnection } from "./connection.ts";
import { isCorruptionError, type Migration, openDatabase } from "./database.ts";
import { createGroupCommitter, deleteSecurely } from "./transactions.ts";

interface Schema {
  notes: { name: string; value: string };
}

const createNotes: Migration = async (db) => {
  await sql`create table notes (name text primary key, value text)`.execute(db);
};

async function openNotes(path: string, migrations = [createNotes]): Promise<Kysely<Schema>> {
  const db = await openDatabase<Schema>(path, { migrations, incrementalVacuum: true });
  onTestFinished(() => db.destroy());
  return db;
}

async function insertNote(db: Kysely<Schema>, name: string, value = "1"): Promise<void> {
  await db.insertInto("notes").values({ name, value }).execute();
}

const listNotes = (db: Kysely<Schema>): Promise<Schema["notes"][]> =>
  db.selectFrom("notes").selectAll().orderBy("name").execute();

test("a failed migration is rolled back, and a database with a newer version is rejected", async () => {
  using directory = createTempDirectory();
  const path = directory.resolvePath("test.db");
  const addTable: Migration = async (db) => void (await sql`create table later (a text)`.execute(db));
  await openNotes(path);
  await expect(
    openNotes(path, [createNotes, addTable, () => Promise.reject(new Error("interrupted"))]),
  ).rejects.toThrow("interrupted");
  await openNotes(path, [createNotes, addTable]);
  await expect(openNotes(path)).rejects.toMatchObject({ code: "database_too_new", params: { path } });
});

test("commits are synchronous, in WAL mode, with foreign keys enforced", async () => {
  using directory = createTempDirectory();
  const db = await openNotes(directory.resolvePath("test.db"));
  const { rows } = await sql`select * from pragma_synchronous, pragma_journal_mode, pragma_foreign_keys`.execute(db);
  expect(rows).toEqual([{ synchronous: 2, journal_mode: "wal", foreign_keys: 1 }]);
});

test("writes after a lock timeout are still committed", async () => {
  using directory = createTempDirectory();
  const path = directory.resolvePath("test.db");
  const [db, lockHolder] = [await openNotes(path), await openNotes(path)];
  await sql`pragma busy_timeout = 10`.execute(db);
  await lockHolder.transaction().execute(async (transaction) => {
    await insertNote(transaction, "theirs");
    await expect(insertNote(db, "rejected")).rejects.toThrow(/locked/);
    await expect(db.transaction().execute((blocked) => blocked.deleteFrom("notes").execute())).rejects.toThrow(
      /locked/,
    );
  });
  await db.updateTable("notes").set({ value: "2" }).execute();
  await db.transaction().execute((transaction) => insertNote(transaction, "later"));
  expect(await listNotes(lockHolder)).toEqual([
    { name: "later", value: "1" },
    { name: "theirs", value: "2" },
  ]);
});

test("a transaction holds the write lock before its first write", async () => {
  using directory = createTempDirectory();
  const path = directory.resolvePath("test.db");
  const [db, competitor] = [await openNotes(path), await openNotes(path)];
  await sql`pragma busy_timeout = 10`.execute(competitor);
  await db.transaction().execute(() => expect(insertNote(competitor, "rejected")).rejects.toThrow(/locked/));
});

test("several processes can create and write one database at once", async () => {
  using directory = createTempDirectory();
  const path = directory.resolvePath("test.db");
  const program = `
    import { openDatabase } from ${JSON.stringify(import.meta.resolve("./database.ts"))};
    const createNotes = (db) => db.schema.createTable("notes").addColumn("name", "text").addColumn("value", "text").execute();
    const db = await openDatabase(process.argv[1], { migrations: [createNotes] });
    for (let count = 0; count < 10; count++) await db.insertInto("notes").values({ name: String(process.pid) }).execute();`;
  const runWriter = (): Promise<unknown> =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, path]);
  await Promise.all(Array.from({ length: 3 }, runWriter));
  expect(await listNotes(await openNotes(path))).toHaveLength(30);
});

test("a write that fails in a group commit does not fail the others", async () => {
  using directory = createTempDirectory();
  const db = await openNotes(directory.resolvePath("test.db"));
  const commitWrite = createGroupCommitter(db);
  const results = await Promise.allSettled(
    ["a", "a", "b"].map((name) =>
      commitWrite(({ runQuery }) => runQuery(db.insertInto("notes").values({ name, value: "1" }))),
    ),
  );
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await listNotes(db)).toMatchObject([{ name: "a" }, { name: "b" }]);
});

test("a synchronous write waits for an open transaction, and is not rolled back with it", async () => {
  using directory = createTempDirectory();
  const db = await openNotes(directory.resolvePath("test.db"));
  let write: Promise<void> | undefined;
  const transaction = db.transaction().execute(async (connection) => {
    write = withConnection(db, ({ runQuery }) => runQuery(db.insertInto("notes").values({ name: "kept", value: "1" })));
    await insertNote(connection, "reverted");
    throw new Error("The transaction failed.");
  });
  await expect(transaction).rejects.toThrow("The transaction failed.");
  await write;
  expect(await listNotes(db)).toMatchObject([{ name: "kept" }]);
});

test("deleteSecurely erases the content from the file and the WAL, and shrinks the file", async () => {
  using directory = createTempDirectory();
  const db = await openNotes(directory.resolvePath("test.db"));
  await insertNote(db, "large", "medlar ".repeat(200_000));
  await deleteSecurely(db, async (transaction) => void (await transaction.deleteFrom("notes").execute()));
  expect(directory.readText("test.db") + directory.readText("test.db-wal")).not.toContain("medlar");
  expect(directory.readBytes("test.db").length).toBeLessThan(100_000);
});

test("copyDatabase includes commits that are still in the WAL, and only the user can read the copy", async () => {
  using directory = createTempDirectory();
  const [path, copyPath] = [directory.resolvePath("test.db"), directory.resolvePath("copy.db")];
  await insertNote(await openNotes(path), "a");
  await copyDatabase(path, copyPath);
  expect(statSync(copyPath).mode & 0o777).toBe(0o600);
  expect(await listNotes(await openNotes(copyPath))).toMatchObject([{ name: "a" }]);
});

test("opening a corrupt file fails with its path, and isCorruptionError recognizes only corruption", async () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "corrupt.db": "not a database ".repeat(1000) });
  const path = directory.resolvePath("corrupt.db");
  const openError = await openNotes(path).catch((error: unknown) => error);
  expect(openError).toMatchObject({ code: "database_open_failed", params: { path } });
  const syntaxError = await sql`not sql`
    .execute(await openNotes(directory.resolvePath("test.db")))
    .catch((error: unknown) => error);
  // FTS5 reports the extended code SQLITE_CORRUPT_VTAB.
  const ftsError = Object.assign(new Error("fts5: corruption found"), { errcode: 267 });
  expect([openError, ftsError, syntaxError].map(isCorruptionError)).toEqual([true, true, false]);
});
