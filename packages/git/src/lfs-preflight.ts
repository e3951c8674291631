// Git deletes a file before it runs the filter for the new version. If that version's LFS object cannot be downloaded,
// as in the sandbox, git stops halfway and the file is gone. So such a command is refused before it starts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { AppError } from "@glassbox/protocol";
import { type GitConfig, getConfigValue, listConfigEntries } from "./config.ts";
import type { RepositoryPaths } from "./discovery.ts";
import { parseFlags, skipGlobalOptions } from "./flags.ts";
import { hasLfsAttributes, readLfsSettings } from "./lfs.ts";
import { queryGit } from "./query.ts";

const VALUE_FLAGS = ["-m", "-b", "-B", "-c", "-C", "--create", "--message"];
const ADDED_POINTER = /^[ +]version https:\/\/git-lfs\.\S+\n(?:-.*\n)*\+oid sha256:([\da-f]{64})$/gm;
/** With one of these, git-lfs is meant to leave some objects undownloaded. */
const PARTIAL_DOWNLOAD_KEYS = /^lfs\.(fetch(include|exclude)|skipdownloaderrors)$/;

/** For each subcommand, the diff-tree arguments whose added lines it writes to the worktree. */
const DIFF_ARGUMENTS: Record<string, (commit: string) => string[]> = {
  switch: (commit) => ["HEAD", commit],
  checkout: (commit) => ["HEAD", commit],
  reset: (commit) => ["HEAD", commit],
  merge: (commit) => ["--merge-base", "HEAD", commit],
  rebase: (commit) => ["--merge-base", "HEAD", commit],
  "cherry-pick": (commit) => [`${commit}^`, commit],
  revert: (commit) => [commit, `${commit}^`],
};

/** Like git, takes a name that is no local ref for the remote branch of that name. */
async function resolveCommit(operand: string, gitDir: string): Promise<string> {
  const name = operand === "-" ? "@{-1}" : operand;
  const output =
    (await queryGit(["rev-parse", "--verify", "-q", "--end-of-options", `${name}^{commit}`], gitDir)) ||
    (await queryGit(["for-each-ref", "--count=1", "--format=%(objectname)", `refs/remotes/*/${name}`], gitDir));
  return output.trim();
}

/** Throws if the git command `args` would check out an LFS object that has not been downloaded. */
export async function assertLfsObjectsPresent(
  args: string[],
  repository: RepositoryPaths,
  config: GitConfig,
): Promise<void> {
  const { gitDir, commonDir } = repository;
  const [subcommand = "", ...rest] = skipGlobalOptions(args);
  const buildDiffArguments = Object.hasOwn(DIFF_ARGUMENTS, subcommand) ? DIFF_ARGUMENTS[subcommand] : undefined;
  const entries = listConfigEntries(config);
  const downloadsOnCheckout = getConfigValue(entries, "filter.lfs.process")?.includes("--skip") === false;
  if (!buildDiffArguments || !downloadsOnCheckout || getConfigValue(entries, "lfs.storage")) return;
  const { operands, flags, paths } = parseFlags(rest, VALUE_FLAGS);
  const [operand] = operands;
  if (!operand || paths?.length || (subcommand === "reset" && !flags.includes("--hard"))) return;

  const commit = await resolveCommit(operand, gitDir);
  if (!commit || !(await hasLfsAttributes(commit, repository, config))) return;
  const diffFlags = ["-r", "-p", "-U1", "--no-ext-diff", "--no-textconv", "-G^oid sha256:"];
  const diff = await queryGit(["diff-tree", ...diffFlags, ...buildDiffArguments(commit), "--"], gitDir);
  const isMissing = ([, id = ""]: RegExpExecArray): boolean =>
    !existsSync(join(commonDir, "lfs/objects", id.slice(0, 2), id.slice(2, 4), id));
  if (!diff.matchAll(ADDED_POINTER).some(isMissing)) return;
  const settings = [...entries, ...(await readLfsSettings(repository, config))];
  if (!settings.some(([key]) => PARTIAL_DOWNLOAD_KEYS.test(key))) throw new AppError("git_objects_not_downloaded");
}
