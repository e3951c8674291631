import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { AppError } from "@glassbox/protocol";
import type { RepositoryInfo } from "@glassbox/runner-protocol";
import { isWithin, tryOrDefault } from "@glassbox/system";
import { expandHomeDirectory, type GitConfig, getConfigValue, listConfigEntries } from "./config.ts";
import type { RepositoryPaths } from "./discovery.ts";
import type { GitPolicy, GitSandbox } from "./git-sandbox.ts";

/** The config files of hook managers, which determine what their hooks run. */
const HOOK_CONFIG_FILE =
  /^(\.huskyrc|husky\.config\.|\.?lefthook|\.pre-commit-config\.|\.?simple-git-hooks\.|\.?lint-?staged)/;

const STOCK_LFS_HOOK = /^#!\/bin\/sh\ncommand -v git-lfs [^\n]*exit 2; }\ngit lfs pre-push "\$@"\n?$/;

const listEntries = (directory: string): string[] =>
  statSync(directory, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(directory).map((name) => join(directory, name))
    : [];

/** Uses ctime, which no program can set, and which a rename or a new hard link updates. */
const getChangeTime = (path: string): number =>
  Math.max(lstatSync(path).ctimeMs, statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0);

/** The repository's `core.hooksPath` takes precedence over the user's. */
const getHooksPath = (config: GitConfig): string | undefined =>
  getConfigValue(listConfigEntries(config), "core.hookspath");

function findHookDirectory(
  { worktreeRoot, commonDir }: Pick<RepositoryPaths, "worktreeRoot" | "commonDir">,
  config: GitConfig,
): string {
  const hooksPath = getHooksPath(config);
  return hooksPath ? resolve(worktreeRoot, expandHomeDirectory(hooksPath)) : join(commonDir, "hooks");
}

/** Git ignores any other file, such as a dangling symbolic link. */
function isExecutableHook(path: string): boolean {
  const stats = tryOrDefault(() => statSync(path));
  return Boolean(stats?.isFile() && stats.mode & 0o111) && !path.endsWith(".sample");
}

export const hasExecutableHooks = (repository: RepositoryPaths, config: GitConfig): boolean =>
  listEntries(findHookDirectory(repository, config)).some(isExecutableHook);

/** Ignores the hook that `git lfs install` writes, because the push does its work. */
export function findPrePushHook(repository: RepositoryPaths, config: GitConfig): string | undefined {
  const path = join(findHookDirectory(repository, config), "pre-push");
  if (!isExecutableHook(path)) return undefined;
  return statSync(path).size < 1000 && STOCK_LFS_HOOK.test(readFileSync(path, "utf8")) ? undefined : path;
}

/**
 * Returns the policy and the options with which git in the sandbox runs the same hooks as the user's git. Throws if a
 * hook stays hidden, because git would skip it without a message.
 */
export function prepareHooks(
  sandbox: Pick<GitSandbox, "findHiddenPath">,
  basePolicy: GitPolicy & { repository: RepositoryPaths },
  config: GitConfig,
): { policy: GitPolicy; gitOptions: string[] } {
  const { worktreeRoot, commonDir } = basePolicy.repository;
  const directory = findHookDirectory(basePolicy.repository, config);
  const hooksPath = getHooksPath(config);
  // A command may have written the repository's config, so only the user's can make a directory readable.
  const isUserSetting = hooksPath !== undefined && hooksPath === getConfigValue(config.user, "core.hookspath");
  let policy: GitPolicy = isUserSetting ? { ...basePolicy, hookDirectory: directory } : basePolicy;
  const outsidePaths = listEntries(directory)
    .filter(isExecutableHook)
    .flatMap((path) => [path, realpathSync(path)])
    .filter((path) => !isWithin(worktreeRoot, path) && !isWithin(commonDir, path));
  const findHiddenHook = (): string | undefined =>
    outsidePaths.length ? sandbox.findHiddenPath(outsidePaths, policy) : undefined;
  if (findHiddenHook()) policy = { ...policy, readsSourceTree: true };
  const hiddenPath = findHiddenHook();
  if (hiddenPath) throw new AppError("git_hook_hidden", { path: hiddenPath, directory: dirname(hiddenPath) });
  // The sandbox has another home directory, and lacks the user's config. On a remote machine, it has other paths too.
  const needsOption = isUserSetting || /^[~/]/.test(hooksPath ?? "");
  return { policy, gitOptions: needsOption ? ["-c", `core.hooksPath=${directory}`] : [] };
}

/** Lists the files and directories that determine what a repository's hooks run, relative to `root`. */
export function listHooks(
  root: string,
  { worktreeRoot, commonDir }: RepositoryPaths,
  config: GitConfig,
): RepositoryInfo["hooks"] {
  const hookDirectory = findHookDirectory({ worktreeRoot, commonDir }, config);
  // Husky's wrappers are in .husky/_, and run the project's scripts in the parent directory.
  const directories = basename(hookDirectory) === "_" ? [hookDirectory, dirname(hookDirectory)] : [hookDirectory];
  const scripts = directories.flatMap(listEntries).filter((path) => !path.endsWith(".sample"));
  const configFiles = listEntries(worktreeRoot).filter((path) => HOOK_CONFIG_FILE.test(basename(path)));
  const paths = new Set([
    ...(scripts.length ? [...scripts, ...configFiles] : []),
    // The ctime of a directory reveals a deleted hook.
    ...(scripts.length || !isWithin(commonDir, hookDirectory) ? directories.filter(existsSync) : []),
  ]);
  return [...paths].map((path) => ({ path: relative(root, path) || ".", changedAt: getChangeTime(path) }));
}
