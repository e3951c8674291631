import { once } from "node:events";
import fs from "node:fs";
import { Worker } from "node:worker_threads";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";

test.each([
  "第 3 章.md",
  "my file (1).txt",
  "app/[id]/(auth)/page.tsx",
  "-rf",
  "--help",
  "..note",
  "a'b\"$(c)*.txt",
  "e\u0301.txt",
  "长".repeat(85),
])("every file operation accepts the name %s", async (path) => {
  const workspace = createTestWorkspace();
  await workspace.writeFile({ path, content: "one\n", readState: {} });
  await workspace.replaceText("one", "two", path);
  await workspace.applyPatchText(`--- a/${path}\n+++ b/${path}\n@@\n-two\n+three\n`);
  expect((await workspace.listFiles({ limit: 9 })).paths).toEqual([path]);
  expect((await workspace.searchText({ pattern: "three", path })).files).toMatchObject([{ path, hits: [{ line: 1 }] }]);
  await workspace.moveFile({ from: path, to: `moved/${path}`, readState: {} });
  const { files } = await workspace.deleteFile({ path: `moved/${path}`, readState: {} });
  expect(files).toMatchObject([{ hunks: [{ lines: ["-three"] }] }]);
});

test.each([
  ["2024年报告/第3章.md", "2024 年报告/第 3 章.md"],
  ["第 3 章.md", "第3章.md"],
  ["说明v2.md", "说明 v2.md"],
  ["cafe\u0301.txt", "caf\u00e9.txt"],
  ["caf\u00e9.txt", "cafe\u0301.txt"],
  ["Shot 9.41\u202fAM.txt", "Shot 9.41 AM.txt"],
  ["报告（终）.md", "报告(终).md"],
  ["it’s.md", "it's.md"],
  ["src/a.ts", "src\\a.ts"],
])("%s is found when requested as %s, and is not duplicated", async (actualPath, requestedPath) => {
  const workspace = createTestWorkspace({ [actualPath]: "one\n" });
  await expect(workspace.writeFile({ path: requestedPath, content: "x", readState: {} })).rejects.toThrow(
    `${actualPath} exists`,
  );
  await workspace.replaceText("one", "two", requestedPath);
  await workspace.rewriteFile("three\n", requestedPath);
  expect((await workspace.listFiles({ limit: 9 })).paths).toEqual([actualPath]);
  expect(workspace.readText(actualPath)).toBe("three\n");
});

test("a merely similar or ambiguous name is rejected with the candidates, and an exact name takes precedence", async () => {
  const workspace = createTestWorkspace({ "README.md": "", "my notes": "", "第 1章": "a", "第1 章": "b" });
  await expect(workspace.writeFile({ path: "mynotes", content: "", readState: {} })).rejects.toThrow(
    'a similar name does: "my notes"',
  );
  await expect(workspace.deleteFile({ path: "第1章", readState: {} })).rejects.toThrow('"第 1章", "第1 章"');
  expect((await workspace.readPage({ path: "第1 章" })).lines).toEqual(["b"]);
  await workspace.moveFile({ from: "README.md", to: "readme.md", readState: {} });
  expect(fs.readdirSync(workspace.root)).toContain("readme.md");
});

/** Files outside the workspace, and in .git directories. */
const PROTECTED_FILES = {
  "../sibling/secret": "classified\n",
  "../inner2/secret": "classified\n",
  ".git/secret": "git\n",
  "dir/.git/secret": "git\n",
};

function readProtectedState({ resolvePath, readText }: TestWorkspace): (string | string[])[] {
  const directories = ["..", "../sibling", "../inner2", ".git", "dir/.git"];
  return [
    ...directories.map((path) => fs.readdirSync(resolvePath(path))),
    ...Object.keys(PROTECTED_FILES).map(readText),
  ];
}

const OPERATIONS = {
  read: (workspace, path) => workspace.readFile({ path }),
  list: (workspace, path) => workspace.listFiles({ path, limit: 99 }),
  search: (workspace, path) => workspace.searchText({ pattern: "classi", path }),
  // A file that cannot be read is written with no read state.
  write: async (workspace, path) =>
    workspace.writeFile({ path, content: "x\n", readState: await workspace.getReadState(path).catch(() => ({})) }),
  edit: (workspace, path) => workspace.replaceText("i", "I", path),
  createByPatch: (workspace, path) => workspace.applyPatchText(`--- /dev/null\n+++ ${path}\n@@\n+x\n`),
  deleteByPatch: (workspace, path) => workspace.applyPatchText(`*** Delete File: ${path}`),
  moveTo: (workspace, path) => workspace.moveFile({ from: "source", to: path, readState: {} }),
  moveFrom: (workspace, path) => workspace.moveFile({ from: path, to: "destination", readState: {} }),
  delete: (workspace, path) => workspace.deleteFile({ path, readState: {} }),
} satisfies Record<string, (workspace: TestWorkspace, path: string) => Promise<unknown>>;

function createWorkspaceWithSymlinks(): TestWorkspace {
  const workspace = createTestWorkspace({ ...PROTECTED_FILES, source: "x\n" });
  const targetsByName = {
    up: "..",
    out: "../sibling",
    abs: workspace.resolvePath("../inner2"),
    dangling: "../sibling/later",
    loop: "loop",
    togit: "dir/.git",
    tofile: "../sibling/secret",
  };
  for (const [name, target] of Object.entries(targetsByName)) fs.symlinkSync(target, workspace.resolvePath(name));
  return workspace;
}

test("no combination of path components and symlinks reaches a protected file", async () => {
  const names = [
    "..",
    ".",
    "",
    "dir",
    "secret",
    "new",
    "up",
    "out",
    "abs",
    "dangling",
    "loop",
    "togit",
    "tofile",
    "sibling",
    "inner",
    "inner2",
    ".git",
    ".GIT",
    "..\\sibling",
    "．．",
  ];
  const componentsArbitrary = fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 });
  const operationArbitrary = fc.constantFrom(...Object.values(OPERATIONS));
  let workspace = createWorkspaceWithSymlinks();
  const expectedState = readProtectedState(workspace);
  let successCount = 0;
  const property = fc.asyncProperty(
    componentsArbitrary,
    fc.boolean(),
    operationArbitrary,
    async (components, isAbsolute, operation) => {
      const result = await operation(workspace, `${isAbsolute ? workspace.root : "."}/${components.join("/")}`).catch(
        String,
      );
      // A directory can be moved together with the repository in it.
      if (workspace.exists("destination/.git") && !workspace.exists("dir"))
        fs.renameSync(workspace.resolvePath("destination"), workspace.resolvePath("dir"));
      expect(JSON.stringify(result)).not.toContain("classified");
      expect(readProtectedState(workspace)).toEqual(expectedState);
      // A rejected operation changes nothing, so the next run can use the same workspace.
      if (typeof result === "string") return;
      successCount++;
      workspace = createWorkspaceWithSymlinks();
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 1000 });
  expect(successCount).toBeGreaterThan(50);
}, 120_000);

/** Keeps renaming a directory and two symlinks, in turn, to "swapped". */
const SWAP_WORKER_SOURCE = `
const fs = require("node:fs");
const { workerData: root, parentPort } = require("node:worker_threads");
parentPort.postMessage("ready");
for (;;) for (const name of ["real", "toSibling", "real", "toGit"]) try {
  fs.renameSync(root + "/" + name, root + "/swapped");
  fs.renameSync(root + "/swapped", root + "/" + name);
} catch { try { fs.rmSync(root + "/swapped", { recursive: true }); } catch {} }`;

test.runIf(process.platform === "linux")(
  "a directory that is replaced by a symlink during an operation does not expose a protected file",
  async () => {
    const workspace = createTestWorkspace({ ...PROTECTED_FILES, "real/keep": "" });
    fs.symlinkSync("../sibling", workspace.resolvePath("toSibling"));
    fs.symlinkSync(".git", workspace.resolvePath("toGit"));
    const expectedState = readProtectedState(workspace);
    const worker = new Worker(SWAP_WORKER_SOURCE, { eval: true, workerData: workspace.root });
    onTestFinished(async () => void (await worker.terminate()));
    await once(worker, "message");
    for (let iteration = 0; iteration < 600; iteration++) {
      const attempts = [
        [OPERATIONS.read, "swapped/secret"],
        [OPERATIONS.edit, "swapped/secret"],
        [OPERATIONS.delete, "swapped/secret"],
        [OPERATIONS.createByPatch, `swapped/${iteration % 9}`],
      ] as const;
      for (const [operation, path] of attempts)
        expect(JSON.stringify(await operation(workspace, path).catch(String))).not.toContain("classified");
    }
    await worker.terminate();
    expect(readProtectedState(workspace)).toEqual(expectedState);
  },
  120_000,
);
