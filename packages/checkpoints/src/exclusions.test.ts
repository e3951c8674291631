import { expect, test } from "vitest";
import { createTestCheckout } from "./checkout.fixture.ts";

const GITIGNORE = { ".gitignore": "build\nout\ndist\ntarget\n" };

test.each(["build", "node_modules/package"])("file tools' changes in %s are undone and redone", async (directory) => {
  await using checkout = createTestCheckout();
  const { workspace, runShell, runTool } = checkout;
  const toPath = (name: string): string => `${directory}/deep/${name}`;
  workspace.writeFiles({ ...GITIGNORE, [toPath("edited")]: "old\n", [toPath("deleted")]: "d", [toPath("moved")]: "m" });
  runShell(`chmod 775 ${directory}/deep`);
  const readAll = (): string => runShell(`cd ${directory}/deep; stat -c %a .; grep -r . | sort`);
  const before = readAll();
  await runTool((api) => api.editFile({ path: toPath("edited"), oldText: "old", newText: "new" }));
  await runTool((api) => api.writeFile({ path: toPath("new/created"), content: "c", readState: {} }));
  await runTool((api) => api.deleteFile({ path: toPath("deleted"), readState: {} }));
  await runTool((api) => api.moveFile({ from: toPath("moved"), to: toPath("renamed"), readState: {} }));
  const after = readAll();
  expect(await checkout.listChanges()).toHaveLength(4);
  const undo = await checkout.revert();
  expect([await checkout.listSkipped(undo), readAll()]).toEqual([{}, before]);
  await checkout.revert({ filter: ({ id }) => id === undo.id });
  expect(readAll()).toBe(after);
});

test("a file in an excluded directory that a script names is restored", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ ...GITIGNORE, "build/deploy.sh": "old", "node_modules/a/b": "old" });
  await checkout.runCommand(() => checkout.runShell("echo new > build/deploy.sh; rm node_modules/a/b"), {
    writes: { paths: ["build/deploy.sh", "node_modules/a/b"] },
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({});
  expect(checkout.runShell("cat build/deploy.sh node_modules/a/b")).toBe("oldold");
});

test("a file that a tool creates together with its excluded directory is undone", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles(GITIGNORE);
  await checkout.runTool((api) => api.writeFile({ path: "build/scripts/deploy.sh", content: "true", readState: {} }));
  await checkout.revert();
  expect(checkout.workspace.exists("build/scripts/deploy.sh")).toBe(false);
});

test("a user's later change of an excluded file is preserved, also after the runner restarts", async () => {
  await using checkout = createTestCheckout();
  const { workspace, runner } = checkout;
  workspace.writeFiles({ ...GITIGNORE, "build/edited": "old", "build/deleted": "old" });
  await checkout.runTool((api) => api.editFile({ path: "build/edited", oldText: "old", newText: "new" }));
  await checkout.runTool((api) => api.deleteFile({ path: "build/deleted", readState: {} }));
  const remainingBytes = { smallFiles: 0, largeFiles: 0 };
  await runner.scanFiles({
    sessionId: "other",
    knownEntries: [],
    full: false,
    refreshExclusions: false,
    remainingBytes,
  });
  workspace.writeFiles({ "build/edited": "user", "build/deleted": "user" });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({
    "build/edited": "changed",
    "build/deleted": "changed",
  });
});

test.each<[string[], string[]]>([
  [["rm -r out"], ["out"]],
  [["rm out/runs/results.csv"], ["out/runs/results.csv"]],
  [["rm -r out/*"], ["out/index-B2x9Qa7c.js.txt", "out/runs"]],
  [["rm -r out", "mkdir -p out/runs; touch out/index-B2x9Qa7c.js.txt"], ["out/runs/results.csv"]],
  [
    ["echo new > out/runs/results.csv; echo new > out/index-B2x9Qa7c.js.txt"],
    ["out/runs/results.csv", "out/index-B2x9Qa7c.js.txt"],
  ],
  [["cp out/runs/results.csv copy; rm out/runs/results.csv; mv copy out/runs/results.csv"], []],
  [["rm -r node_modules"], ["node_modules"]],
  [["rm -r node_modules/a"], ["node_modules/a"]],
  [["find node_modules -name b -delete"], ["node_modules/a/b"]],
  [["mkdir -p node_modules/.vite node_modules/c/d", "rm -r node_modules/.vite node_modules/c/d"], []],
  [["rm -r __pycache__; rm out/index-B2x9Qa7c.js; rm target/debug/old.o"], []],
  [["mkdir dist; touch dist/a out/b", "rm dist/a out/b"], []],
  [["mv out moved"], []],
])("after %j, undo names %j as not restorable", async (commands, expected) => {
  await using checkout = createTestCheckout();
  const names = [
    "out/runs/results.csv",
    "out/index-B2x9Qa7c.js",
    "out/index-B2x9Qa7c.js.txt",
    "node_modules/a/b",
    "__pycache__/a.pyc",
  ];
  const paths = [...names, "target/CACHEDIR.TAG", "target/debug/old.o"];
  checkout.workspace.writeFiles({ ...GITIGNORE, ...Object.fromEntries(paths.map((path) => [path, path])) });
  for (const command of commands) await checkout.runCommand(() => checkout.runShell(command));
  expect(await checkout.listSkipped(await checkout.revert())).toEqual(
    Object.fromEntries(expected.map((path) => [path, "excluded"])),
  );
});

test("undo names what a build deleted in its output directory, but not what it rebuilt", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ ".gitignore": "dist\n", "dist/index.html": "old", "dist/notes.md": "mine" });
  await checkout.runCommand(() => checkout.runShell("rm dist/*; echo rebuilt > dist/index.html"), {
    writes: { paths: [], isBuild: true },
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ "dist/notes.md": "excluded" });
});

test.each([
  ["rm out/299/deep/results.csv", ["out/299/deep/results.csv"]],
  ["echo new > out/299/deep/results.csv", ["out/299/deep/results.csv"]],
  ["mv out/299 moved; mv out/298 out/299", ["out/298", "out/299/deep/results.csv"]],
  ["touch out/299/deep/new", []],
])("after `%s` in an output directory with 600 directories, undo names %j", async (command, expected) => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ ...GITIGNORE, "out/299/deep/results.csv": "old" });
  checkout.runShell("seq -f out/%g/deep 300 | xargs mkdir -p");
  await checkout.runCommand(() => checkout.runShell(command));
  const skipped = await checkout.listSkipped(await checkout.revert());
  expect(Object.keys(skipped).filter((path) => skipped[path] === "excluded")).toEqual(expected);
});

test("undo says that an output directory is too large to check, unless the script names all that it writes", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ ...GITIGNORE, "out/results.csv": "old" });
  checkout.runShell("seq -f out/%g 10000 | xargs mkdir");
  await checkout.runCommand(() => checkout.runShell("touch a"), { writes: { paths: ["a"], isComplete: true } });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({});
  await checkout.runCommand(() => checkout.runShell("rm out/results.csv"));
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({
    out: "partial",
    "out/results.csv": "excluded",
  });
});
