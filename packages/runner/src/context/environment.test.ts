import { execFileSync, execSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTestWorkspace, takeCheckpoint } from "../workspace.fixture.ts";

const COMMIT_COMMAND = "git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Edit";
const MANIFEST = JSON.stringify({ dependencies: { zod: "4" } });

test("the branch and uncommitted files are listed without running a program from the repository's config", async () => {
  const { root, describeEnvironment } = createTestWorkspace({ "a.txt": "a\n", ".gitattributes": "* filter=probe\n" });
  const runGit = (...args: string[]): Buffer => execFileSync("git", args, { cwd: root });
  runGit("init", "-qb", "topic/one");
  runGit("add", ".");
  runGit(
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
    "commit",
    "-qm",
    "Add",
  );
  for (const key of ["filter.probe.clean", "core.fsmonitor"]) runGit("config", key, "touch executed; cat");
  runGit("config", "filter.probe.required", "true");
  runGit("config", "color.ui", "always");
  writeFileSync(join(root, "a.txt"), "b\n");
  writeFileSync(join(root, "说明.md"), "");
  // The status is omitted when it times out, as it can on a loaded machine.
  await expect
    .poll(async () => (await describeEnvironment({})).git, { timeout: 20_000 })
    .toEqual({ branch: "topic/one", changes: [" M a.txt", "?? 说明.md"], changeCount: 2 });
  expect(existsSync(join(root, "executed"))).toBe(false);
});

test("the uncommitted files equal those of a full status after each change", async () => {
  const workspace = createTestWorkspace({
    "a.txt": "a\n",
    "src/b c.txt": "b\n",
    "src/[d].txt": "d\n",
    "src/d.txt": "",
  });
  const runScript = (script: string): string => execSync(script, { cwd: workspace.root, encoding: "utf8" });
  runScript(`git init -q && git add . && ${COMMIT_COMMAND}`);
  await takeCheckpoint(workspace, []);
  const scripts = [
    "true",
    "echo more >> 'src/b c.txt'",
    "echo more >> 'src/[d].txt'",
    "mkdir new && touch new/e.txt",
    "touch new/f.txt && rm a.txt",
    "echo b > 'src/b c.txt'",
    "git add -A",
    COMMIT_COMMAND,
    "git reset -q --soft HEAD~",
    "touch src/g.log",
    "echo '*.log' > .gitignore",
    "rm .gitignore && mv src lib",
  ];
  for (const [index, script] of scripts.entries()) {
    runScript(script);
    if (index % 2) await takeCheckpoint(workspace);
    const expected = runScript("git --no-optional-locks status --short --no-renames").split("\n").slice(0, -1);
    await expect
      .poll(async () => (await workspace.describeEnvironment({})).git?.changes, { timeout: 20_000, message: script })
      .toEqual(expected);
  }
});

test("the uncommitted files follow an ignore file above the workspace", async () => {
  const workspace = createTestWorkspace({ "a.txt": "a\n" });
  const { parentDirectory } = workspace;
  const readChanges = async (): Promise<unknown> => (await workspace.describeEnvironment({})).git?.changes;
  execSync(`git init -q && git add . && ${COMMIT_COMMAND}`, { cwd: parentDirectory.root });
  parentDirectory.writeFiles({ ".gitignore": "*.log", "inner/b.log": "" });
  await takeCheckpoint(workspace, []);
  await expect.poll(readChanges, { timeout: 20_000 }).toEqual([]);
  parentDirectory.writeFiles({ ".gitignore": "" });
  await expect.poll(readChanges, { timeout: 20_000 }).toEqual(["?? b.log"]);
});

test("a submodule is listed once its HEAD moves, although no file has changed", async () => {
  const workspace = createTestWorkspace({ "library/a.txt": "a\n" });
  const runScript = (script: string): unknown => execSync(script, { cwd: workspace.root, stdio: "pipe" });
  const readChanges = async (): Promise<unknown> => (await workspace.describeEnvironment({})).git;
  runScript(`for directory in library .; do (cd $directory && git init -q && git add . && ${COMMIT_COMMAND}); done`);
  await takeCheckpoint(workspace, []);
  await expect.poll(readChanges, { timeout: 20_000 }).toMatchObject({ changeCount: 0 });
  runScript(`cd library && ${COMMIT_COMMAND} --allow-empty`);
  await expect.poll(readChanges, { timeout: 20_000 }).toMatchObject({ changes: [" M library"] });
});

test("a project is reported if it declares dependencies and has none installed", async () => {
  const { describeEnvironment } = createTestWorkspace({
    "package.json": "{}",
    "api/requirements.txt": "httpx\n",
    "installed/package.json": MANIFEST,
    "installed/node_modules/zod/package.json": "{}",
    "web/package.json": MANIFEST,
  });
  expect((await describeEnvironment({})).uninstalledDirectories.sort()).toEqual(["api", "web"]);
});

test("concurrent calls report the current branch after each switch", async () => {
  const { root, describeEnvironment } = createTestWorkspace({ "a.txt": "a\n" });
  for (const [script, branch] of [
    [`git init -qb one && git add . && ${COMMIT_COMMAND}`, "one"],
    ["git switch -qc two", "two"],
    ["git branch -m six", "six"],
    ["git switch -q --detach", ""],
  ] as const) {
    execSync(script, { cwd: root });
    const results = await Promise.all([describeEnvironment({}), describeEnvironment({})]);
    expect(results.map(({ git }) => git?.branch)).toEqual([branch, branch]);
  }
});
