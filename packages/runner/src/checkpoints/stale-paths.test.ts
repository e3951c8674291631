import { lstatSync, renameSync, type Stats } from "node:fs";
import { getParentPath, getStatSignature, RECENT_CHANGE_MS, toDirectoryEntry } from "@glassbox/runner-protocol";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import type { KnownEntry } from "./entry-reporter.ts";
import { createStalePathFinder } from "./stale-paths.ts";

test("a directory that was listed earlier reveals a changed file, and is listed again after a rename", () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "src/a.txt": "a", "src/b.txt": "b" });
  const readStats = (path: string): Stats => lstatSync(directory.resolvePath(path));
  const knownEntries = new Map<string, Map<string, KnownEntry>>();
  for (const path of ["src", "src/a.txt", "src/b.txt"]) {
    const stats = readStats(path);
    const entry = stats.isFile()
      ? { kind: "file" as const, stamp: getStatSignature(stats) }
      : toDirectoryEntry(stats, false);
    knownEntries.getOrInsert(getParentPath(path), new Map()).set(path, entry);
  }
  const finder = createStalePathFinder(directory.root, knownEntries);
  const listStalePaths = (): string[] => [...finder.findBelow("").filter((path) => path !== undefined)].sort();
  const listedStats = readStats("src");
  using _clock = vi.spyOn(Date, "now").mockReturnValue(listedStats.ctimeMs + 2 * RECENT_CHANGE_MS);
  finder.listDirectory("src", listedStats);
  expect(listStalePaths()).toEqual([]);

  directory.writeFiles({ "src/a.txt": "longer" });
  expect(listStalePaths()).toEqual(["src/a.txt"]);

  // The clock is mocked, so the file system's may still be in the tick in which the directory was created.
  do {
    renameSync(directory.resolvePath("src/b.txt"), directory.resolvePath("src/c.txt"));
    renameSync(directory.resolvePath("src/c.txt"), directory.resolvePath("src/b.txt"));
  } while (readStats("src").ctimeMs === listedStats.ctimeMs);
  renameSync(directory.resolvePath("src/b.txt"), directory.resolvePath("src/c.txt"));
  expect(listStalePaths()).toEqual(["src/a.txt", "src/b.txt", "src/c.txt"]);
});
