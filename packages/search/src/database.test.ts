import { DatabaseSync } from "node:sqlite";
import { createTempDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { type FileVersion, type IndexDatabase, type IndexedFile, openIndexDatabase } from "./database.ts";

async function openIndex(path: string): Promise<IndexDatabase> {
  const database = await openIndexDatabase(path);
  onTestFinished(database.close);
  return database;
}

const createFile = (path: string): IndexedFile & FileVersion => ({
  path,
  signature: "1",
  pathTerms: path,
  nameTerms: "",
  bodyTerms: "word",
  chunks: [[1, 1, ""]],
});

test("a file that is not a database is replaced with an empty index", async () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "index.db": "not a database ".repeat(1000) });
  expect(await (await openIndex(directory.resolvePath("index.db"))).listFiles()).toEqual([]);
});

test("an index of version 1, with libsql vectors, is emptied and erased so that it is rebuilt", async () => {
  using directory = createTempDirectory();
  const path = directory.resolvePath("index.db");
  {
    using released = new DatabaseSync(path);
    released.exec(`
      create table migrations (version integer primary key);
      create table files (id integer primary key, path text unique, stamp text, outline text, embedded_by text);
      create virtual table words using fts5(place, names, body, tokenize = ascii);
      create virtual table counts using fts5vocab(words, row);
      create table vectors (file integer references files on delete cascade, piece integer, vector blob);
      create index vectors_by_file on vectors (file);
      insert into migrations values (1);
      insert into files values (1, 'a.ts', '1', '[[1,1,""]]', 'model');
      insert into words (rowid, place, names, body) values (1, 'ts', '', '${"medlar ".repeat(5000)}');
      insert into vectors values (1, 0, x'AA558000FF7F0000C1C0403C000080BF000304');`);
  }
  const database = await openIndex(path);
  expect([await database.listFiles(), await database.findNearestChunks("model", [1, 0, 0.5, -1, 2], 5)]).toEqual([
    [],
    [],
  ]);
  await database.updateFiles([createFile("a.ts")], []);
  expect(await database.findMatches(["word"], 5)).toMatchObject([{ path: "a.ts" }]);
  await database.close();
  expect(directory.readText("index.db")).not.toContain("medlar");
});

test("findNearestChunks orders by cosine similarity, and uses only current vectors of the same model", async () => {
  using directory = createTempDirectory();
  const database = await openIndex(directory.resolvePath("index.db"));
  const vectors = {
    opposite: [-1, -1, 0],
    scaled: [0.001, 0.001, 0],
    near: [90, 50, 10],
    zero: [0, 0, 0],
    stale: [1, 1, 0],
  };
  const files = Object.keys(vectors).map(createFile);
  await database.updateFiles(files, []);
  await database.saveVectors(
    "model",
    files.map(({ path }) => ({ path, signature: path === "stale" ? "0" : "1" })),
    Object.entries(vectors).map(([path, values]) => ({ path, chunkIndex: 0, values })),
  );
  const matches = await database.findNearestChunks("model", [1, 1, 0], 10);
  expect(matches.map(({ path }) => path)).toEqual(["scaled", "near", "zero", "opposite"]);
  expect(await database.listUnembeddedFiles("model", 10)).toMatchObject([{ path: "stale" }]);
  expect(await database.findNearestChunks("other model", [1, 1, 0], 10)).toEqual([]);
  await expect(database.findNearestChunks("model", [1, 1], 10)).rejects.toMatchObject({
    code: "embedding_dimension_mismatch",
  });
});
