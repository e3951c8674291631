import { execSync } from "node:child_process";
import { rgPath } from "@vscode/ripgrep";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { createTestWorkspace, type TestWorkspace, takeCheckpoint } from "../workspace.fixture.ts";

import { listMatchingFiles } from "./ripgrep.ts";

const listPaths = async (workspace: TestWorkspace): Promise<string[]> =>
  (await workspace.listFiles({ limit: 1000 })).paths;

test("the cached file list equals a new one after any changes, before, during or after a checkpoint", async () => {
  const workspace = createTestWorkspace({ ".gitignore": "*.log\nignored/\n", "Cargo.toml": "", "target/old": "" });
  await takeCheckpoint(workspace, []);
  const directory = fc.constantFrom("a", "a/b", "a/ignored", "c d", "a/[x]", "文档", "target", "node_modules");
  const file = fc.tuple(directory, fc.constantFrom("f", "g.log", "b")).map((names) => names.join("/"));
  const command = fc.oneof(
    file.map((path) => `mkdir -p "$(dirname '${path}')" && touch '${path}'`),
    file.map((path) => `mkdir -p "$(dirname '${path}')" && touch '${path}'`),
    fc.oneof(file, directory).map((path) => `rm -r '${path}'`),
    fc.tuple(directory, directory).map(([from, to]) => `mv '${from}' '${to}'`),
    fc.constantFrom("echo f > a/.gitignore", "mkdir -p .git/info; echo b >> .git/info/exclude", "rm -r .git"),
  );
  const timing = fc.constantFrom("before", "during", "after");
  for (const [script, listingTime] of await fc.sample(fc.tuple(command, timing), { seed: 1, numRuns: 60 })) {
    execSync(`(${script}) 2> /dev/null || true`, { cwd: workspace.root });
    const checkpoint = listingTime === "before" ? undefined : takeCheckpoint(workspace);
    if (listingTime === "after") await checkpoint;
    expect(await listPaths(workspace), script).toEqual(await listUncachedPaths(workspace.root));
    await checkpoint;
  }
});

test("files are listed and searched if the temporary directory is not writable", async () => {
  const workspace = createTestWorkspace({ "README.md": "" });
  await takeCheckpoint(workspace, []);
  await listPaths(workspace);
  workspace.writeFiles({ "wide.txt": Buffer.from("quince and loquat\n".repeat(9), "utf16le") });
  vi.stubEnv("TMPDIR", workspace.resolvePath("missing"));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await listPaths(workspace)).toEqual(["README.md", "wide.txt"]);
  expect((await workspace.searchText({ pattern: "quince" })).files).toMatchObject([{ path: "wide.txt" }]);
});

async function listUncachedPaths(root: string): Promise<string[]> {
  const options = { ripgrepPath: rgPath, directory: { absolute: root, path: "" } };
  return (await listMatchingFiles(options, ["--files"])).sort();
}

test("a large tree has only the entries of its open directories, and any file can be found", async () => {
  const names = Array.from({ length: 1001 }, (_, index) => `src/main/part${index % 2}/File${index}.java`);
  const workspace = createTestWorkspace(Object.fromEntries(["README.md", ...names].map((name) => [name, ""])));
  const listTree = (...openDirectories: string[]): Promise<unknown> =>
    workspace.listTreeFiles({ includeIgnored: false, openDirectories, emptyDirectories: ["empty/"] });
  expect(await listTree()).toEqual({ paths: ["README.md", "empty/", "src/"], total: 1003 });
  expect(await listTree("src/", "empty/")).toMatchObject({
    paths: ["README.md", "empty/", "src/", "src/main/part0/", "src/main/part1/"],
  });
  expect(await workspace.findFiles({ query: "file1000 java", scope: "model", limit: 5 })).toEqual([names[1000]]);
});
