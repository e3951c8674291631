import { execFileSync } from "node:child_process";
import { globSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { createTempDirectory, type TestDirectory } from "../../packages/testing/src/index.ts";

const HASHED_NAME = "chunk.abcd1234.cjs";

/** V8 checks only the length of a cache's source, so a result of "old" for the source of "new" proves a cache hit. */
const formatChunk = (result: "old" | "new"): string => `exports.getResult = () => "${result}";`;

function runWithCache({ root }: TestDirectory, script: string, ...flags: string[]): string {
  const prefix = `const cache = require(${JSON.stringify(`${import.meta.dirname}/cache.ts`)});`;
  return execFileSync(process.execPath, [...flags, "-p", prefix + script], { cwd: root, encoding: "utf8" }).trim();
}

function createChangedChunks(): TestDirectory & Disposable {
  const directory = createTempDirectory();
  directory.writeFiles({ [HASHED_NAME]: formatChunk("old"), "entry.cjs": formatChunk("old") });
  runWithCache(directory, "cache.writeCodeCaches(process.cwd())");
  directory.writeFiles({ [HASHED_NAME]: formatChunk("new"), "entry.cjs": formatChunk("new") });
  return directory;
}

const loadChunk = (directory: TestDirectory, name: string, ...flags: string[]): string =>
  runWithCache(directory, `cache.enableCodeCache(process.cwd()); require("./${name}").getResult()`, ...flags);

test("the cache contains a chunk's inner functions, and applies only to a name with a content hash", () => {
  using directory = createChangedChunks();
  expect(loadChunk(directory, HASHED_NAME)).toBe("old");
  expect(loadChunk(directory, "entry.cjs")).toBe("new");
});

test("a deferred chunk runs once, when an export is first read", () => {
  using directory = createTempDirectory();
  const name = `deferred-${HASHED_NAME}`;
  directory.writeFiles({ [name]: "exports.runCount = ++globalThis.runCount;" });
  const script = `globalThis.runCount = 0; cache.enableCodeCache(process.cwd()); const chunk = require("./${name}");
    [runCount, chunk.runCount, chunk.runCount].join()`;
  expect(runWithCache(directory, script)).toBe("0,1,1");
});

test("a chunk is compiled from its source under other V8 flags, or if its cache is truncated", () => {
  using directory = createChangedChunks();
  expect(loadChunk(directory, HASHED_NAME, "--stack-size=900")).toBe("new");
  for (const path of globSync(directory.resolvePath("code-cache/*/*"))) truncateSync(path, 100);
  expect(loadChunk(directory, HASHED_NAME)).toBe("new");
});
