// A push or a fetch runs outside the sandbox, because it needs the owner's credentials. Every config key with which the
// repository could run a program is therefore overridden, by a flag or a variable that takes precedence over any file.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { AppError } from "@glassbox/protocol";
import type { RemoteOperation } from "@glassbox/runner-protocol";
import { resolveRealPath } from "@glassbox/system";
import {
  type ConfigEntry,
  expandHomeDirectory,
  type GitConfig,
  getConfigValue,
  listConfigEntries,
  readGitConfig,
} from "./config.ts";
import type { RepositoryPaths } from "./discovery.ts";
import { GIT_TIMEOUT_MS, type GitProcessSpec } from "./git-sandbox.ts";
import { isLfsServerKey, readLfsSettings } from "./lfs.ts";
import { queryGit } from "./query.ts";

export interface RemoteOperationPlan {
  remote: string;
  repository: RepositoryPaths;
  config: GitConfig;
  lfsSettings: ConfigEntry[];
  /** The remote's URLs, without credentials. */
  urls: string[];
  /** The absolute path of a remote that is a local directory. */
  localDirectory: string | undefined;
  /** Returns a command that is safe to run outside the sandbox, provided that `args` only transfer objects. */
  buildCommand(args: string[], title: string): GitProcessSpec;
  /** The remote's URLs and the repository's relevant config, for the approval request. */
  description: string[];
}

const CONFIG_OVERRIDES = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  "core.alternateRefsCommand": "true",
  "credential.helper": "",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "push.gpgSign": "false",
  "fetch.bundleURI": "",
  "transfer.bundleURI": "false",
};

/** The config keys that affect where credentials are sent, or what is pushed with them. */
const DISCLOSED_KEYS = /^(http\.|remote\..*\.(proxy|mirror|push)$)/;

/** Reads the token from the environment, because other users can read a command line. Forges ignore the username. */
const TOKEN_HELPER = String.raw`!f() { [ "$1" != get ] || printf 'username=oauth2\npassword=%s\n' "$GLASSBOX_GIT_TOKEN"; }; f`;

const stripCredentials = (url: string): string => url.replace(/(:\/\/)[^/@]+@/, "$1");

/** Returns the remote that git would choose. It is passed explicitly, so that git uses the remote that was approved. */
async function resolveRemote(operation: RemoteOperation, gitDir: string, config: GitConfig): Promise<string> {
  if (operation.remote) return operation.remote;
  const branch = (await queryGit(["symbolic-ref", "--short", "-q", "HEAD"], gitDir)).trim();
  const pushKeys = operation.action === "push" ? [`branch.${branch}.pushremote`, "remote.pushdefault"] : [];
  const entries = listConfigEntries(config);
  return [...pushKeys, `branch.${branch}.remote`].map((key) => getConfigValue(entries, key)).find(Boolean) ?? "origin";
}

async function listRemoteUrls(remote: string, isPush: boolean, gitDir: string): Promise<string[]> {
  const flags = isPush ? ["--push", "--all"] : [];
  const output = (await queryGit(["remote", "get-url", ...flags, "--", remote], gitDir)).trim();
  if (!output) throw new AppError("git_remote_not_found", { remote });
  return output.split("\n");
}

/** Returns the local directory that `url` names, or undefined for a network URL. */
function toLocalDirectory(url: string, worktreeRoot: string): string | undefined {
  if (url.startsWith("file://")) return fileURLToPath(url.replace(/^file:\/\/[^/]*/, "file://"));
  return /^[^/]*:/.test(url) ? undefined : resolve(worktreeRoot, expandHomeDirectory(url));
}

/** Git runs the hooks of a local remote, so commands must not be able to write or create it. */
function isTrustedDirectory(directory: string, isWritableByCommands: (path: string) => boolean): boolean {
  // Git also tries the path with .git appended.
  const candidates = [directory, `${directory}.git`].filter(existsSync);
  if (isWritableByCommands(directory) || !candidates.length) return false;
  return !candidates.some((path) => isWritableByCommands(resolveRealPath(path)));
}

async function assertNoSymlinks({ gitDir, commonDir }: RepositoryPaths): Promise<void> {
  const query = [commonDir, gitDir, "-name", "hooks", "-prune", "-o", "-type", "l", "-print", "-quit"];
  const { stdout } = await promisify(execFile)("find", query);
  if (stdout) throw new AppError("git_directory_has_symlink", { path: stdout.trim() });
}

function buildEnvironment(
  paths: RepositoryPaths,
  { user, repository }: GitConfig,
  credential: RemoteOperation["credential"],
): Record<string, string> {
  const overrides = [
    ...Object.entries(CONFIG_OVERRIDES),
    ...repository
      .filter(([key]) => /^hook\..+\.command$/.test(key))
      .map(([key]) => [key.replace(/command$/, "enabled"), "false"]),
    // git-lfs runs git commands that could apply a filter.
    ...repository.filter(([key]) => /^filter\..+\.(clean|smudge|process)$/.test(key)).map(([key]) => [key, ""]),
    // The empty credential.helper clears the whole list, so the user's helpers are added again. With a token they
    // are not, because they would store it.
    ...(credential
      ? [[`credential.${credential.url}.helper`, TOKEN_HELPER]]
      : user.filter(([key]) => /^credential\.(.*\.)?helper$/.test(key))),
  ];
  const { GIT_SSH_COMMAND, GIT_SSH, GIT_ASKPASS, SSH_ASKPASS } = process.env;
  return {
    GIT_DIR: paths.gitDir,
    GIT_COMMON_DIR: paths.commonDir,
    GIT_WORK_TREE: paths.worktreeRoot,
    GIT_ALLOW_PROTOCOL: "https:http:ssh:file",
    GIT_NO_LAZY_FETCH: "1",
    GIT_SSH_COMMAND: GIT_SSH_COMMAND ?? getConfigValue(user, "core.sshcommand") ?? JSON.stringify(GIT_SSH ?? "ssh"),
    GIT_ASKPASS: GIT_ASKPASS ?? getConfigValue(user, "core.askpass") ?? SSH_ASKPASS ?? "",
    ...(credential && { GLASSBOX_GIT_TOKEN: credential.token }),
    GIT_CONFIG_COUNT: String(overrides.length),
    ...Object.fromEntries(
      overrides.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  };
}

/** Resolves the remote of `operation`. Throws if it is unsafe to contact from outside the sandbox. */
export async function planRemoteOperation(
  operation: RemoteOperation,
  repository: RepositoryPaths,
  isWritableByCommands: (path: string) => boolean,
): Promise<RemoteOperationPlan> {
  const { gitDir, worktreeRoot } = repository;
  const isPush = operation.action === "push";
  const config = await readGitConfig(repository);
  const remote = await resolveRemote(operation, gitDir, config);
  const urls = await listRemoteUrls(remote, isPush, gitDir);
  for (const directory of urls.flatMap((url) => toLocalDirectory(url, worktreeRoot) ?? []))
    if (!isTrustedDirectory(directory, isWritableByCommands))
      throw new AppError("git_remote_directory_unsafe", { remote, directory });
  await assertNoSymlinks(repository);

  const env = buildEnvironment(repository, config, operation.credential);
  const lfsSettings = await readLfsSettings(repository, config);
  const disclosedSettings = [
    ...config.repository.filter(([key]) => DISCLOSED_KEYS.test(key)),
    ...[...config.repository, ...lfsSettings].filter(([key]) => isLfsServerKey(key)),
  ].map(([key, value]) => `${key} = ${key.endsWith("extraheader") ? "…" : stripCredentials(value)}`);
  return {
    remote,
    repository,
    config,
    lfsSettings,
    localDirectory: toLocalDirectory(urls[0] ?? "", worktreeRoot),
    urls: urls.map(stripCredentials),
    buildCommand: (args, title) => ({
      argv: ["git", "-C", worktreeRoot, ...args],
      env,
      title,
      timeoutMs: GIT_TIMEOUT_MS,
    }),
    description: [...urls.map((url) => `${remote}: ${stripCredentials(url)}`), ...new Set(disclosedSettings)],
  };
}
