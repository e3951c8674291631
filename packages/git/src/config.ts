import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { tryOrDefault } from "@glassbox/system";
import type { RepositoryPaths } from "./discovery.ts";
import { queryGit } from "./query.ts";

export type ConfigEntry = [key: string, value: string];

/** Git's configuration by origin. Each list is in order of increasing precedence. */
export interface GitConfig {
  /** The system's and the user's entries, which commands cannot write. */
  user: ConfigEntry[];
  /** The repository's and the worktree's entries, which are untrusted. */
  repository: ConfigEntry[];
}

/** The keys of the user's config that git inherits inside the sandbox. */
const INHERITED_KEYS =
  /^(user\.(name|email)|core\.(autocrlf|eol|safecrlf|ignorecase)|init\.defaultbranch|(pull|merge)\.(rebase|ff|conflictstyle)|filter\..+\.(clean|smudge|process|required))$/;
const SANDBOX_CONFIG = { "safe.directory": "*", "core.quotepath": "false", "http.proxyauthmethod": "basic" };

/** Git shows this file nowhere but in gitweb. */
const TEMPLATE_DESCRIPTION = "Unnamed repository, created in the Glassbox sandbox.\n";

/**
 * Git LFS stores a copy of every file that it cleans, even for `git diff`. Where .git is read-only, that copy goes to the
 * temporary directory instead. Git runs this with `sh`, and BusyBox's `test -w` is true on a read-only mount.
 */
const LFS_FILTER = `bash -c 'test -w "$0"' "$(git rev-parse --git-common-dir)" || set -- -c lfs.storage="$TMPDIR/lfs"; git "$@" lfs filter-process`;

/** Parses the output of `git config --list --show-scope -z`. */
export const parseConfigList = (output: string): { scope: string; entry: ConfigEntry }[] =>
  Array.from(output.matchAll(/(\w+)\0([^\n\0]+)(?:\n([^\0]*))?\0/g), ([, scope = "", key = "", value = "true"]) => ({
    scope,
    entry: [key, value],
  }));

/** Without `repository`, only the user's entries are read. */
export async function readGitConfig(repository?: RepositoryPaths): Promise<GitConfig> {
  const output = await queryGit(["config", "--list", "--show-scope", "-z"], repository?.gitDir);
  const config: GitConfig = { user: [], repository: [] };
  for (const { scope, entry } of parseConfigList(output))
    config[scope === "local" || scope === "worktree" ? "repository" : "user"].push(entry);
  return config;
}

/** Lists the entries of both origins, in order of increasing precedence. */
export const listConfigEntries = ({ user, repository }: GitConfig): ConfigEntry[] => [...user, ...repository];

export const getConfigValue = (entries: ConfigEntry[], key: string): string | undefined =>
  entries.findLast(([entryKey]) => entryKey === key)?.[1];

export const isConfigEnabled = (entries: ConfigEntry[], key: string): boolean =>
  /^(true|yes|on|[1-9]\d*)$/i.test(getConfigValue(entries, key) ?? "");

/** An unchanged file is not rewritten, because another chat's git may be reading it. */
export function writeIfChanged(path: string, content: Buffer, mode?: number): void {
  if (!existsSync(path) || !readFileSync(path).equals(content)) writeFileSync(path, content, { mode });
}

export const expandHomeDirectory = (path: string): string => path.replace(/^~(?=\/)/, homedir);

export function formatConfigEntry([key, value]: ConfigEntry): string {
  const [section, ...subsection] = key.split(".");
  const name = subsection.pop();
  return `[${section}${subsection.length ? ` "${subsection.join(".")}"` : ""}]\n\t${name} = ${JSON.stringify(value)}\n`;
}

/** Whether git inside a sandbox initialized `gitDir`, which it does from the sandbox's template. */
export function wasCreatedInSandbox(gitDir: string): boolean {
  const path = join(gitDir, "description");
  // The size check keeps a FIFO or a huge file from blocking the server.
  const hasExpectedSize = tryOrDefault(() => lstatSync(path).size === TEMPLATE_DESCRIPTION.length, false);
  return hasExpectedSize && tryOrDefault(() => readFileSync(path, "utf8")) === TEMPLATE_DESCRIPTION;
}

/** Reads the file that `key` names or, if it is unset, `defaultName` in the user's git directory. */
function readUserFile({ user }: GitConfig, key: string, defaultName: string): Buffer {
  const defaultPath = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", defaultName);
  const path = expandHomeDirectory(getConfigValue(user, key) ?? defaultPath);
  return existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
}

/** Writes the user's identity, filters, ignore patterns and attributes to `directory`, for git inside the sandbox. */
export function writeSandboxGitConfig(directory: string, userConfig: GitConfig): void {
  const config = {
    ...Object.fromEntries(userConfig.user.filter(([key]) => INHERITED_KEYS.test(key))),
    ...(getConfigValue(userConfig.user, "filter.lfs.process") === "git-lfs filter-process" && {
      "filter.lfs.process": LFS_FILTER,
    }),
    ...SANDBOX_CONFIG,
    "core.excludesfile": join(directory, "gitignore"),
    "core.attributesfile": join(directory, "gitattributes"),
    "init.templatedir": join(directory, "template"),
  };
  const files = {
    gitignore: readUserFile(userConfig, "core.excludesfile", "ignore"),
    gitattributes: readUserFile(userConfig, "core.attributesfile", "attributes"),
    gitconfig: Buffer.from(Object.entries(config).map(formatConfigEntry).join("")),
    "template/description": Buffer.from(TEMPLATE_DESCRIPTION),
    "template/info/exclude": Buffer.alloc(0),
  };
  for (const name of ["template/hooks", "template/info"]) mkdirSync(join(directory, name), { recursive: true });
  for (const [name, content] of Object.entries(files)) writeIfChanged(join(directory, name), content);
}
