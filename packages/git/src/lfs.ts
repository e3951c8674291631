// Git LFS keeps file content on its own server. That needs the owner's credentials, so git-lfs runs outside the sandbox
// as part of an approved push or fetch.
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { AppError } from "@glassbox/protocol";
import { type ConfigEntry, formatConfigEntry, type GitConfig, listConfigEntries, parseConfigList } from "./config.ts";
import type { RepositoryPaths } from "./discovery.ts";
import { queryGit } from "./query.ts";

/** With these keys, a repository's config would make git-lfs run a program or write to another directory. */
const UNSAFE_KEYS = /^lfs\.(customtransfer\.|extension\.|storage$|(.*\.)?standalonetransferagent$)/;
/** Has no character that would need escaping in a config file. */
const SETTING_KEY = /^(lfs|remote)\.[\w.:/@-]+$/;
const SERVER_KEYS = /^(lfs\.(push)?url|remote\..*\.lfs(push)?url|remote\.lfs(push)?default)$/;

const isLfsConfigured = (config: GitConfig): boolean =>
  listConfigEntries(config).some(([key]) => key.startsWith("filter.lfs."));

/** Whether the repository may have objects to upload. The directory appears when git-lfs first handles a file. */
export const hasLfsObjects = ({ commonDir }: RepositoryPaths, config: GitConfig): boolean =>
  isLfsConfigured(config) && existsSync(join(commonDir, "lfs"));

export async function hasLfsAttributes(
  commit: string,
  { gitDir }: RepositoryPaths,
  config: GitConfig,
): Promise<boolean> {
  if (!isLfsConfigured(config)) return false;
  const args = ["grep", "--no-textconv", "-l", "-e", "filter=lfs", commit, "--", ":(top,glob)**/.gitattributes"];
  return (await queryGit(args, gitDir)) !== "";
}

/** Throws if the repository's config makes git-lfs unsafe to run outside the sandbox. */
export function assertLfsConfigSafe(config: GitConfig): void {
  const [key] = config.repository.find(([name]) => UNSAFE_KEYS.test(name)) ?? [];
  if (key) throw new AppError("git_lfs_config_unsafe", { key });
}

/** Reads .lfsconfig from the first source that has it, in the order that git-lfs uses. Commands can write this file. */
export async function readLfsSettings(
  { gitDir, worktreeRoot }: RepositoryPaths,
  config: GitConfig,
): Promise<ConfigEntry[]> {
  if (!isLfsConfigured(config)) return [];
  const sources = [`--file=${join(worktreeRoot, ".lfsconfig")}`, "--blob=:.lfsconfig", "--blob=HEAD:.lfsconfig"];
  const outputs = await Promise.all(
    sources.map((source) => queryGit(["config", source, "--no-includes", "--list", "--show-scope", "-z"], gitDir)),
  );
  return parseConfigList(outputs.find(Boolean) ?? "")
    .map(({ entry }) => entry)
    .filter(([key]) => SETTING_KEY.test(key));
}

/** Whether `key` sends LFS transfers elsewhere than the remote. */
export const isLfsServerKey = (key: string): boolean => SERVER_KEYS.test(key);

/**
 * Writes `settings` to the .lfsconfig of `directory`. With that as its GIT_WORK_TREE, git-lfs contacts the servers that
 * were approved, even if a hook or a background process changes the real file.
 */
export const writeLfsSettings = (directory: string, settings: ConfigEntry[]): Promise<void> =>
  writeFile(
    join(directory, ".lfsconfig"),
    settings
      .filter(([key]) => SETTING_KEY.test(key))
      .map(formatConfigEntry)
      .join(""),
  );
