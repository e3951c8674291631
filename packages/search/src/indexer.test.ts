import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import type { IndexCaller } from "./index-client.ts";
import { createIndexer, type Indexer } from "./indexer.ts";
import type { FileSnapshot, SearchRunner } from "./sources.ts";

interface TestIndexer {
  indexer: Indexer;
  paths: string[];
  indexedPaths: string[];
  runner: SearchRunner;
  snapshot: FileSnapshot;
}

function createTestIndexer(): TestIndexer {
  const paths = Array.from({ length: 2000 }, (_, index) => `file${index}.txt`);
  const snapshot: FileSnapshot = {
    getVersion: (path) => (path === "deleted.txt" ? null : { kind: "file", mode: 0o644, stamp: "stamp" }),
    listPaths: () => paths,
    countPaths: () => paths.length,
    getRevision: () => paths.length,
    listChangedPaths: (revision) => paths.slice(revision),
  };
  const indexedPaths: string[] = [];
  async function callIndex(name: string, files: { path: string }[]): Promise<unknown> {
    if (name === "updateFiles") indexedPaths.push(...files.map(({ path }) => path));
    return [];
  }
  const runner: SearchRunner = {
    listIndexableFiles: async ({ previousId }) => ({
      id: String(paths.length),
      addedPaths: paths.slice(Number(previousId ?? 0)),
      removedPaths: previousId ? [] : undefined,
    }),
    listFilesWithSecrets: async () => [],
    findCandidateFiles: async ({ terms }) => ({ paths: [`${terms[0]}.txt`, "deleted.txt"], fileCount: paths.length }),
    chunkFiles: () => setImmediate([]),
    readChunks: async () => [],
  };
  const indexer = createIndexer({
    callIndex: callIndex as IndexCaller,
    snapshots: { getSnapshot: async () => snapshot, sync: async () => snapshot },
    getRunner: async () => runner,
    isBusy: () => false,
  });
  return { indexer, paths, indexedPaths, runner, snapshot };
}

test("a search of a large workspace waits only for its candidates, and the other files are indexed once, later", async () => {
  const { indexer, paths, indexedPaths, runner } = createTestIndexer();
  const listIndexableFiles = vi.spyOn(runner, "listIndexableFiles");
  {
    using _suspension = indexer.suspendPauses();
    await indexer.updateForSearch(["file0"]);
    expect([indexedPaths, listIndexableFiles.mock.calls]).toEqual([["file0.txt"], []]);
    expect(indexer.countPendingFiles()).toBeGreaterThan(1000);
    await indexer.updateForSearch(["file1"]);
    expect([indexedPaths, indexer.countPendingFiles()]).toEqual([["file0.txt", "file1.txt"], 1998]);
  }
  await indexer.update();
  expect(indexedPaths.toSorted()).toEqual(paths.toSorted());
});

test("an update after a new file examines only that file", async () => {
  const { indexer, paths, indexedPaths, snapshot } = createTestIndexer();
  await indexer.update();
  const getVersion = vi.spyOn(snapshot, "getVersion");
  paths.push("new.txt");
  indexer.invalidateFileList();
  await indexer.update();
  expect([indexedPaths.slice(2000), getVersion.mock.calls]).toEqual([["new.txt"], [["new.txt"]]]);
});
