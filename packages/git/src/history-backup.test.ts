import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createHistoryBackup, restoreHistoryFiles } from "./history-backup.ts";

const OBJECT_PATHS = [`objects/ab/${"c".repeat(38)}`, `objects/cd/${"e".repeat(62)}`];

test.each([
  ["overwritten in place", (path: string) => writeFileSync(path, randomBytes(3e6)), ["objects"]],
  ["deleted", (path: string) => rmSync(path), ["objects"]],
  ["only touched", (path: string) => utimesSync(path, 1, 1), []],
])("a large object that is %s has its content after a restore", async (_, changeFile, restoredNames) => {
  using gitDirectory = createTempDirectory();
  using recoveryDirectory = createTempDirectory();
  const content = randomBytes(3e6);
  gitDirectory.writeFiles(Object.fromEntries(OBJECT_PATHS.map((path) => [path, content])));
  const { root } = gitDirectory;
  const repository = { gitDir: root, commonDir: root, worktreeRoot: root };
  const { files } = await createHistoryBackup(repository, recoveryDirectory.root);
  const paths = OBJECT_PATHS.map((path) => gitDirectory.resolvePath(path));
  for (const path of paths) changeFile(path);
  expect(restoreHistoryFiles(root, files)).toEqual(restoredNames);
  expect(paths.map((path) => readFileSync(path).equals(content))).toEqual([true, true]);
});

test("past maxCopiedBytes, at most 100 of the largest objects are read-only, and the others are saved", async () => {
  using gitDirectory = createTempDirectory();
  const { root, resolvePath, writeFiles } = gitDirectory;
  const paths = Array.from({ length: 110 }, (_, index) => `objects/ab/${String(index).padStart(38, "0")}`).reverse();
  writeFiles(Object.fromEntries(paths.map((path, size) => [path, "x".repeat(size)])));
  const repository = { gitDir: root, commonDir: root, worktreeRoot: root };
  const totalBytes = (109 * 110) / 2;
  for (const [maxCopiedBytes, savedCount] of [
    [totalBytes, 110],
    [totalBytes - 1, 109],
    [0, 10],
  ]) {
    const { files, readOnlyPaths } = await createHistoryBackup(repository, "unused", maxCopiedBytes);
    expect(readOnlyPaths).toEqual(paths.slice(savedCount).map((path) => resolvePath(path)));
    expect(files.length).toBe(savedCount);
  }
});

test("a backup fails if an object cannot be copied", async () => {
  using gitDirectory = createTempDirectory();
  const { root } = gitDirectory;
  gitDirectory.writeFiles({ [`objects/ab/${"c".repeat(38)}`]: randomBytes(3e5), file: "" });
  const backup = createHistoryBackup({ gitDir: root, commonDir: root, worktreeRoot: root }, `${root}/file`);
  await expect(backup).rejects.toMatchObject({ code: "sandbox_git_backup_failed" });
});
