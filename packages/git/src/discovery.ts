// Locates a workspace's repositories. Commands can write the pointer files that git follows, so a pointer that leads
// out of the workspace is accepted only if its target points back.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { isWithin } from "@glassbox/system";

export interface RepositoryPaths {
  worktreeRoot: string;
  gitDir: string;
  /** Contains the objects, config and hooks. Differs from `gitDir` only in a linked worktree. */
  commonDir: string;
}

const MAX_POINTER_FILE_BYTES = 1e6;

/** Returns the real path that the first group of `pattern` captures in the file at `path`, if that path exists. */
export function readPointerFile(path: string, pattern = /^(.+)/): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size >= MAX_POINTER_FILE_BYTES) return undefined;
  const pointer = readFileSync(path, "utf8").match(pattern)?.[1]?.trim();
  const target = pointer && resolve(dirname(path), pointer);
  return target && existsSync(target) ? realpathSync(target) : undefined;
}

/** Returns the repository whose .git is in `worktreeRoot`, unless it is invalid or untrusted. `root` is the workspace. */
export function resolveRepository(root: string, worktreeRoot: string): RepositoryPaths | undefined {
  const dotGit = join(worktreeRoot, ".git");
  if (!existsSync(dotGit)) return undefined;
  const gitDir = statSync(dotGit).isFile() ? readPointerFile(dotGit, /^gitdir:(.+)/) : realpathSync(dotGit);
  if (!gitDir || gitDir === worktreeRoot || !existsSync(join(gitDir, "HEAD"))) return undefined;

  // A directory inside another .git, such as .git/hooks, would become writable if it were mounted as a repository.
  const isInWorkspace = isWithin(root, gitDir) && !relative(root, dirname(gitDir)).split(sep).includes(".git");
  const isAboveWorkspace = !isWithin(root, worktreeRoot);
  const isLinkedWorktree = readPointerFile(join(gitDir, "gitdir")) === dotGit;
  const isSubmodule = (): boolean =>
    readPointerFile(join(gitDir, "config"), /^[ \t]*worktree[ \t]*=(.+)/m) === worktreeRoot;
  if (!(isInWorkspace || isAboveWorkspace || isLinkedWorktree || isSubmodule())) return undefined;

  // The gitDir of a linked worktree is <commonDir>/worktrees/<name>.
  const mainGitDir = dirname(dirname(gitDir));
  const hasCommonDir =
    readPointerFile(join(gitDir, "commondir")) === mainGitDir && isWithin(root, mainGitDir) === isWithin(root, gitDir);
  return { worktreeRoot, gitDir, commonDir: hasCommonDir ? mainGitDir : gitDir };
}

/**
 * Returns the repository that contains `directory`. Above the workspace, the search stops at a directory that contains
 * one of `forbiddenRoots`, so that a repository in the home directory is never used.
 */
export function findEnclosingRepository(
  root: string,
  directory: string,
  forbiddenRoots: string[],
): RepositoryPaths | undefined {
  for (let candidate = directory; candidate !== dirname(candidate); candidate = dirname(candidate)) {
    if (!isWithin(root, candidate) && forbiddenRoots.some((path) => isWithin(candidate, path))) break;
    if (existsSync(join(candidate, ".git"))) return resolveRepository(root, candidate);
  }
  return undefined;
}
