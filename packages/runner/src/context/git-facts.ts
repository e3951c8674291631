// Reads a checkout's branch and uncommitted files. After one full status, git examines only the paths that can differ.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { RpcResult } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import pLimit from "p-limit";
import { computeHeadSignature, findDotGit } from "../checkpoints/heads.ts";
import { type ChangeSource, createChangedPathTracker, selectOutermostPaths } from "../files/changed-paths.ts";

const MAX_LISTED_CHANGES = 20;
/** Git compares each entry of its index with each pathspec. */
const MAX_PATHSPEC_COUNT = 200;
const QUERY_TIMEOUT_MS = 15_000;
/** The request waits this long for the status. One that takes longer serves the next request. */
const STATUS_WAIT_MS = 1000;
/** Besides HEAD, these files of the git directory affect the status of any path. */
const STATUS_FILES = ["index", "config", "info/exclude"];

/** Returns undefined outside a repository. */
export type GitFactsReader = () => Promise<RpcResult<"describeEnvironment">["git"]>;

/** Returns git's output, or undefined if git is missing, fails or times out. */
function queryGit(root: string, args: string[], config: string[] = []): Promise<string | undefined> {
  // Each key of `config` is set to the empty string.
  const overrides = config.flatMap((key, index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, ""],
  ]);
  const env = {
    ...process.env,
    ...Object.fromEntries(overrides),
    GIT_CONFIG_COUNT: String(config.length),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_NO_LAZY_FETCH: "1",
  };
  return promisify(execFile)("git", args, { cwd: root, env, timeout: QUERY_TIMEOUT_MS }).then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}

/** This runs without approval in every mode, so it disables the programs that a repository's config can name. */
async function listChanges(root: string, paths: string[]): Promise<string[] | undefined> {
  if (!paths.length) return [];
  const keys = (await queryGit(root, ["config", "--list", "--name-only", "-z"]))?.split("\0");
  if (!keys) return undefined;
  const disabledKeys = [
    "core.fsmonitor",
    "color.status",
    "status.branch",
    ...keys.filter((key) => key.startsWith("filter.")),
  ];
  // The files of an isolated checkout have other inodes and ctimes than its index, so git would read all of them.
  const config = [
    "core.quotePath=false",
    "core.checkStat=minimal",
    "core.trustctime=false",
    "status.relativePaths=true",
  ];
  const args = [
    ...config.flatMap((setting) => ["-c", setting]),
    "status",
    "--short",
    "--no-renames",
    "--ignore-submodules=dirty",
    "--",
    ...paths,
  ];
  return (await queryGit(root, args, disabledKeys))?.split("\n").slice(0, -1);
}

/** Returns the path in a line of `git status --short`, or "." if it has an escape that JSON lacks. */
function parseStatusPath(line: string): string {
  const path = line.slice(3);
  return (path.startsWith('"') ? tryOrDefault(() => String(JSON.parse(path)), ".") : path).replace(/\/$/, "");
}

/** In a linked worktree or a submodule, `.git` is a file that names the git directory. */
const resolveGitDirectory = (dotGit: string): string =>
  tryOrDefault(() => resolve(dirname(dotGit), readFileSync(dotGit, "utf8").slice("gitdir:".length).trim()), dotGit);

export function createGitFactsReader(
  root: string,
  scanner: ChangeSource,
  listWorktreeRoots: () => string[],
): GitFactsReader {
  const tracker = createChangedPathTracker(root, scanner, listWorktreeRoots);
  const mutex = pLimit(1);
  let previous: { signature: string; changes: string[] } | undefined;
  let cachedBranch: { signature: string; output: Promise<string | undefined> } | undefined;
  /** The calls that arrive during an update share the next one. */
  let queuedUpdate: Promise<string[] | undefined> | undefined;

  async function readBranch(dotGit: string): Promise<string | undefined> {
    const signature = computeHeadSignature(resolveGitDirectory(dotGit));
    if (cachedBranch?.signature !== signature)
      cachedBranch = { signature, output: queryGit(root, ["branch", "--show-current"]) };
    const output = await cachedBranch.output;
    if (output === undefined) cachedBranch = undefined;
    return output;
  }

  async function updateChanges(dotGit: string): Promise<string[] | undefined> {
    queuedUpdate = undefined;
    const changedPaths = await tracker.takePaths();
    const signature = computeHeadSignature(resolveGitDirectory(dotGit), STATUS_FILES);
    // A submodule's HEAD can move without an event from the watcher.
    const nestedRepositories = listWorktreeRoots().flatMap((directory) => relative(root, directory) || []);
    const scope =
      previous?.signature === signature &&
      changedPaths?.union(new Set([...previous.changes.map(parseStatusPath), ...nestedRepositories]));
    // With a pathspec inside a new directory, git would list each of that directory's files.
    const paths = scope ? selectOutermostPaths(scope) : ["."];
    const changes = await listChanges(root, paths.length <= MAX_PATHSPEC_COUNT ? paths : ["."]);
    previous = changes && { signature, changes };
    return changes;
  }

  return async () => {
    const dotGit = findDotGit(root);
    if (!dotGit) return undefined;
    queuedUpdate ??= mutex(updateChanges, dotGit);
    const [branch, changes] = await Promise.all([
      readBranch(dotGit),
      Promise.race([queuedUpdate, sleep(STATUS_WAIT_MS, undefined, { ref: false })]),
    ]);
    if (branch === undefined) return undefined;
    return {
      branch: branch.trim(),
      changes: changes?.slice(0, MAX_LISTED_CHANGES) ?? [],
      changeCount: changes?.length,
    };
  };
}
