import { execSync, spawnSync } from "node:child_process";
import { createTempDirectory, createTestDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { startStaging } from "../files/staging.ts";

const ORIGINAL = { "a.txt": "a", "dir/b.txt": "b" };

/** Replaces `a.txt`, deletes `dir` and creates `new/c.txt`. It kills its process before rename number `argv[3]`. */
const SCRIPT = `
import fs from "node:fs";
import { toDirectoryEntry, toFileEntry } from "@glassbox/runner-protocol";
import { startStaging } from "../files/staging.ts";
import { createTransactionOperations } from "./transaction.ts";
const [, root, cacheDirectory, renameIndex] = process.argv;
startStaging(root, cacheDirectory);
const operations = createTransactionOperations(root);
const readFile = (path) => toFileEntry(fs.statSync(root + "/" + path));
const directory = toDirectoryEntry(fs.statSync(root + "/dir"), false);
await operations.beginTransaction({ changes: [
  { path: "a.txt", before: readFile("a.txt"), after: readFile("a.txt") },
  { path: "dir", before: directory, after: null },
  { path: "dir/b.txt", before: readFile("dir/b.txt"), after: null },
  { path: "new", before: null, after: directory },
  { path: "new/c.txt", before: null, after: readFile("a.txt") },
] });
await operations.stageChunks({ chunks: ["a.txt", "new/c.txt"].map((path) => ({ path, data: btoa("merged") })) });
const { renameSync } = fs;
let count = 0;
fs.renameSync = (...args) => count++ == renameIndex ? process.kill(process.pid, "SIGKILL") : renameSync(...args);
await operations.commitTransaction({});
`;

test.each([
  { renameIndex: 2, laterEdit: {} },
  { renameIndex: 3, laterEdit: {} },
  { renameIndex: 3, laterEdit: { "a.txt": "edited after the crash" } },
])("the next runner rolls back a transaction that was killed: %j", ({ renameIndex, laterEdit }) => {
  using directory = createTempDirectory();
  const workspace = createTestDirectory(directory.resolvePath("project"));
  workspace.writeFiles(ORIGINAL);
  const args = ["--input-type=module", "--eval", SCRIPT, workspace.root, directory.root, String(renameIndex)];
  const { signal, stderr } = spawnSync(process.execPath, args, { cwd: import.meta.dirname, encoding: "utf8" });
  expect([signal, workspace.exists("dir")], stderr).toEqual(["SIGKILL", false]);
  workspace.writeFiles(laterEdit as Record<string, string>);

  using _staging = startStaging(workspace.root, directory.root);
  expect(execSync("find . | sort", { cwd: workspace.root, encoding: "utf8" })).toBe(".\n./a.txt\n./dir\n./dir/b.txt\n");
  for (const [path, text] of Object.entries({ ...ORIGINAL, ...laterEdit })) expect(workspace.readText(path)).toBe(text);
});
