import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createIgnoredPathspecFinder } from "./ignored-paths.ts";

const COMMIT_DATE = "2020-01-01T00:00:00Z";

function runGit(directory: string, ...args: string[]): void {
  const env = { ...process.env, GIT_AUTHOR_DATE: COMMIT_DATE, GIT_COMMITTER_DATE: COMMIT_DATE };
  const identityFlags = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  execFileSync("git", [...identityFlags, ...args], { cwd: directory, env, stdio: "pipe" });
}

function commitFile(directory: string, name: string): void {
  writeFileSync(join(directory, name), name);
  runGit(directory, "add", name);
  runGit(directory, "commit", "-m", name);
}

function createDirectory(): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "ignored-paths-")));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return directory;
}

test("a hidden file in a fetched commit is found, even if the commit is older than the previous search", async () => {
  const directory = createDirectory();
  const origin = join(directory, "origin");
  const worktreeRoot = join(directory, "clone");
  runGit(directory, "init", origin);
  commitFile(origin, "a.csv");
  runGit(directory, "clone", origin, worktreeRoot);
  const repository = { worktreeRoot, gitDir: join(worktreeRoot, ".git"), commonDir: join(worktreeRoot, ".git") };
  const ignoreFiles = [{ path: join(worktreeRoot, ".glassboxignore"), text: "*.csv" }];
  const findPathspecs = createIgnoredPathspecFinder();
  expect(await findPathspecs(repository, ignoreFiles)).toEqual(["top,literal)a.csv"]);

  commitFile(origin, "b.csv");
  runGit(worktreeRoot, "fetch");

  expect(await findPathspecs(repository, ignoreFiles)).toEqual(["top,literal)a.csv", "top,literal)b.csv"]);
});

test.each([
  { text: "customers/", hasPathspec: false },
  { text: "/data/customers/", hasPathspec: true },
])("a deleted hidden file is found, and git log gets no slow wildcard pathspec: %j", async ({ text, hasPathspec }) => {
  const worktreeRoot = createDirectory();
  const gitDir = join(worktreeRoot, ".git");
  runGit(worktreeRoot, "init");
  mkdirSync(join(worktreeRoot, "data/customers"), { recursive: true });
  for (const name of ["data/customers/a.csv", "data/b.csv"]) commitFile(worktreeRoot, name);
  runGit(worktreeRoot, "rm", "-r", "data");
  runGit(worktreeRoot, "commit", "-m", "Delete");
  const tracePath = join(gitDir, "trace");
  vi.stubEnv("GIT_TRACE", tracePath);
  onTestFinished(() => void vi.unstubAllEnvs());
  const ignoreFiles = [{ path: join(worktreeRoot, ".glassboxignore"), text }];

  const pathspecs = await createIgnoredPathspecFinder()({ worktreeRoot, gitDir, commonDir: gitDir }, ignoreFiles);

  expect(pathspecs).toEqual(["top,literal)data/customers"]);
  expect(
    readFileSync(tracePath, "utf8")
      .match(/git log .*/)?.[0]
      .includes("customers"),
  ).toBe(hasPathspec);
});

test("after a failed search every match counts as committed, until a second attempt has succeeded", async () => {
  const worktreeRoot = createDirectory();
  const gitDir = join(worktreeRoot, ".git");
  runGit(worktreeRoot, "init");
  commitFile(worktreeRoot, "a.txt");
  const ignoreFiles = [{ path: join(worktreeRoot, ".glassboxignore"), text: "/a.csv" }];
  const findPathspecs = createIgnoredPathspecFinder();
  const searchRepository = () => findPathspecs({ worktreeRoot, gitDir, commonDir: gitDir }, ignoreFiles);
  // Git rejects this variable. The second attempt reads it only after its first query.
  vi.stubEnv("GIT_CONFIG_COUNT", "invalid");
  onTestFinished(() => void vi.unstubAllEnvs());

  expect(await searchRepository()).toContain("top,glob)a.csv");
  vi.unstubAllEnvs();

  await expect.poll(searchRepository, { timeout: 10_000 }).toEqual([]);
});
