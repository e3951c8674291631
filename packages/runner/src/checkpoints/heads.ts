// Reads the HEAD of each repository in the checkout. Git runs only when a file that records HEAD has changed.
import { execFile } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodePath, type Head, type Heads } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";

const MAX_REPOSITORY_COUNT = 50;
const GIT_TIMEOUT_MS = 10_000;
/** A switch, commit or reset changes at least one of these, or the branch's own file, in either ref storage format. */
const HEAD_FILES = ["HEAD", "logs/HEAD", "reftable/tables.list", "MERGE_HEAD"];

interface CachedHead {
  gitDirectory: string;
  signature: string;
  /** Undefined before the first commit. */
  head: Head | undefined;
}

/** Takes encoded directories that contain a `.git`. The root is always included, because a repository can enclose it. */
export type HeadReader = (directories: Iterable<string>) => Promise<Heads>;

export function findDotGit(directory: string): string | undefined {
  const path = join(directory, ".git");
  if (existsSync(path)) return path;
  return directory === dirname(directory) ? undefined : findDotGit(dirname(directory));
}

/** Changes whenever HEAD moves, or one of `otherFiles` in `gitDirectory` changes. */
export function computeHeadSignature(gitDirectory: string, otherFiles: string | string[] = []): string {
  const files = HEAD_FILES.concat(otherFiles);
  const stats = files.map((file) => tryOrDefault(() => statSync(join(gitDirectory, file), { throwIfNoEntry: false })));
  return stats.map((stat) => stat && `${stat.ino} ${stat.size} ${stat.ctimeMs}`).join();
}

async function queryHead(cwd: string, dotGit: string): Promise<CachedHead> {
  const args = [
    "-c",
    "safe.directory=*",
    "rev-parse",
    "--absolute-git-dir",
    "HEAD",
    "--symbolic-full-name",
    "HEAD",
    "--",
  ];
  const { promise, resolve } = Promise.withResolvers<[hasFailed: boolean, stdout: string]>();
  execFile("git", args, { cwd, timeout: GIT_TIMEOUT_MS }, (error, stdout) => resolve([error !== null, stdout]));
  const [hasFailed, stdout] = await promise;
  const [directory, commit = "", ref] = stdout.split("\n");
  const gitDirectory = directory || dotGit;
  const isMerging = existsSync(join(gitDirectory, "MERGE_HEAD")) || undefined;
  // Git fails if HEAD has no commit, and then there is no branch to return to.
  const head = hasFailed ? undefined : { commit, ref: ref === "HEAD" ? undefined : ref, isMerging };
  return { gitDirectory, head, signature: computeHeadSignature(gitDirectory, head?.ref) };
}

export function createHeadReader(root: string): HeadReader {
  const cache = new Map<string, CachedHead>();

  async function readHead(directory: string): Promise<Head | undefined> {
    const cached = cache.get(directory);
    if (cached && cached.signature === computeHeadSignature(cached.gitDirectory, cached.head?.ref)) return cached.head;
    cache.delete(directory);
    const cwd = join(root, decodePath(directory));
    const dotGit = findDotGit(cwd);
    if (!dotGit || (directory && dirname(dotGit) !== cwd)) return undefined;
    const current = await queryHead(cwd, dotGit);
    cache.set(directory, current);
    return current.head;
  }

  return async (directories) => {
    const selected = [...new Set(["", ...directories])].slice(0, MAX_REPOSITORY_COUNT);
    const heads = await Promise.all(selected.map(readHead));
    return selected.flatMap((directory, index): Heads => (heads[index] ? [[directory, heads[index]]] : []));
  };
}
