// Registers a directory as a linked worktree of a repository, in the layout of gitrepository-layout(5). Unlike
// `git worktree add`, this accepts a directory that already has files, and runs no hook or filter on the host.
import { constants, existsSync } from "node:fs";
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { AppError, type CheckoutOrigin } from "@glassbox/protocol";
import { isWithin, lstatIfExists } from "@glassbox/system";
import { type RepositoryPaths, readPointerFile } from "./discovery.ts";
import { queryGit, runHostGit } from "./query.ts";

/** The entries of a git directory that describe its files: what is staged, and which paths are checked out. */
const INDEX_ENTRY = /^(index|sharedindex\..+|config\.worktree|info)$/;
const DISABLE_HOOKS = ["-c", "core.hooksPath=/dev/null"];
const MAX_POINTER_BYTES = 8192;
const BRANCH_PREFIX = /^refs\/(heads|remotes)\//;

export interface Worktree {
  commonDir: string;
  /** The name of the worktree's directory in `<commonDir>/worktrees`. */
  name: string;
  branch: string;
}

const getGitDir = ({ commonDir, name }: Worktree): string => join(commonDir, "worktrees", name);

const queryLine = async (args: string[], gitDir?: string): Promise<string | undefined> =>
  (await queryGit(args, gitDir)).trim() || undefined;

/** Returns the branch and the commit of HEAD. */
export async function readHead({ gitDir }: RepositoryPaths): Promise<Omit<CheckoutOrigin, "branch">> {
  const [ref, baseCommit] = await Promise.all([
    queryLine(["symbolic-ref", "--quiet", "HEAD"], gitDir),
    queryLine(["rev-parse", "--verify", "--quiet", "HEAD"], gitDir),
  ]);
  return { baseBranch: ref?.replace(BRANCH_PREFIX, ""), baseCommit };
}

/** Returns the commit of the local or remote-tracking branch `branch`. Throws if there is none. */
export async function resolveBranch(repository: RepositoryPaths | undefined, branch: string): Promise<string> {
  if (repository && !branch.includes("\0"))
    for (const ref of [`refs/heads/${branch}`, `refs/remotes/${branch}`]) {
      const commit = await queryLine(["show-ref", "--verify", "--hash", ref], repository.gitDir);
      if (commit) return commit;
    }
  throw new AppError("checkout_branch_not_found", { branch });
}

interface WorktreeState {
  directory: string;
  /** The worktree whose index is copied. */
  source: RepositoryPaths;
  /** Undefined in a repository that has no commit. */
  commit: string | undefined;
  /** Creates no branch. */
  isDetached: boolean;
}

/** Links the worktree and `directory`. It is locked, because git in a sandbox cannot see it and would prune it. */
async function linkWorktree(worktree: Worktree, directory: string): Promise<void> {
  const gitDir = getGitDir(worktree);
  await mkdir(gitDir, { recursive: true });
  const files = {
    locked: "An isolated chat of Glassbox uses this worktree.",
    commondir: "../..",
    gitdir: join(directory, ".git"),
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(gitDir, name), `${content}\n`);
  await writeFile(join(directory, ".git"), `gitdir: ${gitDir}\n`, { flag: "wx" });
}

/** Points HEAD at `branch`, which may have no commit yet, or else at `commit`. */
const writeHead = (gitDir: string, branch: string | undefined, commit?: string): Promise<void> =>
  writeFile(join(gitDir, "HEAD"), branch ? `ref: refs/heads/${branch}\n` : `${commit}\n`);

/** Fails if `branch` exists. */
const createBranch = (gitDir: string, branch: string, commit: string): Promise<string> =>
  runHostGit(
    [...DISABLE_HOOKS, "update-ref", "-m", "glassbox: isolated chat", `refs/heads/${branch}`, commit, ""],
    gitDir,
  );

async function copyIndex(source: RepositoryPaths, gitDir: string): Promise<void> {
  // Git compares the index's own timestamp with those of its entries.
  const copyOptions = { recursive: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE };
  for (const name of await readdir(source.gitDir))
    if (INDEX_ENTRY.test(name)) await cp(join(source.gitDir, name), join(gitDir, name), copyOptions);
}

/** Registers the worktree, with a new branch. */
export async function addWorktree(
  worktree: Worktree,
  { directory, source, commit, isDetached }: WorktreeState,
): Promise<void> {
  const gitDir = getGitDir(worktree);
  await linkWorktree(worktree, directory);
  await writeHead(gitDir, isDetached && commit ? undefined : worktree.branch, commit);
  await copyIndex(source, gitDir);
  if (commit && !isDetached) await createBranch(worktree.commonDir, worktree.branch, commit);
}

/** Whether the worktree is registered, but for a directory other than `directory`. */
export const isLinkedElsewhere = (worktree: Worktree, directory: string): boolean =>
  existsSync(getGitDir(worktree)) && readPointerFile(join(getGitDir(worktree), "gitdir")) !== join(directory, ".git");

/**
 * Links the worktree to `directory`. One that has been removed is registered again, and its branch, if deleted, is
 * created at `baseCommit`. Returns false if the repository is missing.
 */
export async function relinkWorktree(worktree: Worktree, directory: string, baseCommit?: string): Promise<boolean> {
  const { commonDir, branch } = worktree;
  if (!existsSync(commonDir)) return false;
  const gitDir = getGitDir(worktree);
  await rm(join(directory, ".git"), { force: true });
  await linkWorktree(worktree, directory);
  if (existsSync(join(gitDir, "HEAD"))) return true;
  await writeHead(gitDir, branch);
  // Both fail harmlessly: the first if the branch still exists, and the second if it has no commit.
  if (baseCommit) await createBranch(commonDir, branch, baseCommit).catch(() => {});
  await queryGit([...DISABLE_HOOKS, "read-tree", "HEAD"], gitDir);
  return true;
}

export interface RepositoryCopyState extends Pick<WorktreeState, "source" | "commit"> {
  /** Undefined for a detached HEAD. */
  branch: string | undefined;
}

/** Gives `gitDir`, which has the refs, objects and config of `source`, a HEAD and the index of `source`. */
export async function initializeRepositoryCopy(
  gitDir: string,
  { source, branch, commit }: RepositoryCopyState,
): Promise<void> {
  await writeHead(gitDir, branch ?? (commit ? undefined : "main"), commit);
  await copyIndex(source, gitDir);
  await embedGitDirectory(gitDir);
  // The source can be a worktree of a bare repository.
  await editConfig(gitDir, "core.bare", "false");
  if (branch && commit) await runHostGit([...DISABLE_HOOKS, "update-ref", `refs/heads/${branch}`, commit], gitDir);
}

/** Unregisters the worktree. Its branch is deleted too, unless it is checked out or has commits that no other ref has. */
export async function removeWorktree(worktree: Worktree): Promise<void> {
  const { commonDir, branch } = worktree;
  if (!existsSync(commonDir)) return;
  await rm(getGitDir(worktree), { recursive: true, force: true });
  const ref = `refs/heads/${branch}`;
  const containingRefs = await queryGit(["for-each-ref", "--format=%(refname)", `--contains=${ref}`], commonDir);
  const isRedundant = containingRefs.split("\n").some((name) => name && name !== ref);
  // This fails for a branch that another worktree has checked out, which must stay.
  if (isRedundant) await queryGit([...DISABLE_HOOKS, "branch", "--delete", "--force", branch], commonDir);
}

async function editConfig(gitDir: string, ...args: string[]): Promise<void> {
  const path = join(gitDir, "config");
  // Git would write to the target of a symbolic link.
  if (lstatIfExists(path)?.isFile()) await queryGit(["config", "--file", path, ...args]);
}

/** Makes `gitDir`, the copy of a git directory, serve as the `.git` of the directory that contains it. */
export const embedGitDirectory = (gitDir: string): Promise<void> => editConfig(gitDir, "--unset-all", "core.worktree");

/**
 * Repairs the links between the submodule or worktree in `directory` and its git directory, which git wrote while
 * `commonDir` was at `formerCommonDir`.
 */
export async function linkGitDirectory(directory: string, formerCommonDir: string, commonDir: string): Promise<void> {
  const path = join(directory, ".git");
  const stats = lstatIfExists(path);
  if (!stats?.isFile() || stats.size > MAX_POINTER_BYTES) return;
  const formerGitDir = resolve(directory, (await readFile(path, "utf8")).replace(/^gitdir:/, "").trim());
  if (!isWithin(formerCommonDir, formerGitDir)) return;
  const gitDir = join(commonDir, relative(formerCommonDir, formerGitDir));
  await writeFile(path, `gitdir: ${gitDir}\n`);
  const worktree = await queryLine(["config", "--file", join(gitDir, "config"), "core.worktree"]);
  // Only a git directory that already names `directory` is changed.
  if (worktree && resolve(formerGitDir, worktree) === directory) await editConfig(gitDir, "core.worktree", directory);
}

/** Whether the index has a file in the directory `path`. */
export async function hasTrackedFiles({ gitDir, worktreeRoot }: RepositoryPaths, path: string): Promise<boolean> {
  return (await queryGit(["ls-files", "--", `:(top,literal)${relative(worktreeRoot, path)}`], gitDir)) !== "";
}
