// The host paths that concern one workspace's sandbox, including the directories that it has for itself.
import { mkdirSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join, relative } from "node:path";
import type { SandboxGrant } from "@glassbox/protocol";
import type { Secret } from "@glassbox/runner-protocol";
import { isProcessAlive, isWithin, resolveRealPath } from "@glassbox/system";
import type { SandboxBackend } from "./backends/backend.ts";
import { getGrantValues } from "./grants.ts";
import { findHostPnpmStore } from "./policies/pnpm-store.ts";
import { mapToCopy, type SourceTree } from "./source-tree.ts";

/** The paths that are the same for every sandbox. */
export interface HostPaths {
  /** The PATH of commands. The backend's own programs are found on this process's PATH. */
  searchPath: string;
  /** The directory with the runner's bundle. */
  programDirectory: string;
  /** Glassbox's own files, which commands must not read. The first is its home directory. */
  hiddenPaths: string[];
  /** Glassbox's own code, which commands must not change even if it is in the workspace. */
  readOnlyPaths: string[];
}

export interface SandboxOptions {
  /** The real path of the workspace. */
  root: string;
  /** Present for an isolated checkout. */
  source?: SourceTree;
  /** For an isolated checkout, the download caches that it shares with the workspace's other isolated checkouts. */
  sharedCacheDirectory?: string;
  /** For an isolated checkout, where the host records the language servers to install on a remote machine. */
  serverRecordDirectory?: string;
  /** Lists the roots of the other workspaces, which are hidden. */
  listOtherRoots(): string[];
  listGrants(): SandboxGrant[];
  /** Lists the secrets that users have typed in the workspace's chats, which every runner must mask. */
  listTypedSecrets?(): Promise<Secret[]>;
}

export interface SandboxPaths extends HostPaths, SandboxOptions {
  /** The HOME of commands, which holds their package caches. */
  homeDirectory: string;
  pnpmStore: string;
  gitConfigDirectory: string;
  gitRecoveryDirectory: string;
  tempDirectory: string;
  /** The user's home and Glassbox's home. No repository or suggested grant may contain one of them. */
  forbiddenRoots: string[];
  /** Returns the path of `tempDirectory` inside the sandbox. */
  getTempMountPath(backend: SandboxBackend): string;
  /** Returns the path of `pnpmStore` inside the sandbox. */
  getPnpmStoreMountPath(backend: SandboxBackend): string;
  isWritableByCommands(path: string): boolean;
  removeTempDirectory(): Promise<void>;
}

const TEMP_PREFIX = "tmp-";
/** Short, because the path of a Unix socket is limited to about 100 bytes. */
export const TEMP_MOUNT_PATH = "/run/tmp";

/** Ignores failure: a command may have made a file undeletable, and the next start tries again. */
const removeDirectory = (path: string): Promise<void> => rm(path, { recursive: true, force: true }).catch(() => {});

/** Creates the sandbox's directories in `stateDirectory`, and removes the temporary directories of dead processes. */
export function createSandboxPaths(options: HostPaths & SandboxOptions, stateDirectory: string): SandboxPaths {
  const { root, source, searchPath, listGrants, hiddenPaths } = options;
  const directories = {
    homeDirectory: join(stateDirectory, "home"),
    pnpmStore: join(stateDirectory, "pnpm-store"),
    gitConfigDirectory: join(stateDirectory, "settings"),
    gitRecoveryDirectory: join(stateDirectory, "git-recovery"),
    tempDirectory: join(stateDirectory, TEMP_PREFIX + process.pid),
  };
  for (const directory of Object.values(directories)) mkdirSync(directory, { recursive: true });
  if (options.sharedCacheDirectory) mkdirSync(options.sharedCacheDirectory, { recursive: true });
  for (const name of readdirSync(stateDirectory))
    if (name.startsWith(TEMP_PREFIX) && !isProcessAlive(Number(name.slice(TEMP_PREFIX.length))))
      void removeDirectory(join(stateDirectory, name));

  // The host cannot read a node_modules that is an overlay, but its lower directory names the same store.
  const isOverlay = source?.listOverlays().some(({ path }) => path === join(root, "node_modules"));
  const installRoot = source && isOverlay ? join(source.path, relative(source.copyPath, root)) : root;

  return {
    ...options,
    ...directories,
    searchPath: searchPath
      .split(delimiter)
      .map((path) => mapToCopy(source, path))
      .join(delimiter),
    forbiddenRoots: [resolveRealPath(homedir()), ...hiddenPaths.slice(0, 1)],
    getTempMountPath: ({ canRemapPaths }) => (canRemapPaths ? TEMP_MOUNT_PATH : directories.tempDirectory),
    getPnpmStoreMountPath: ({ canRemapPaths }) =>
      canRemapPaths ? findHostPnpmStore(installRoot) : directories.pnpmStore,
    isWritableByCommands: (path) =>
      [
        root,
        stateDirectory,
        options.sharedCacheDirectory ?? stateDirectory,
        ...getGrantValues(listGrants(), "writable-folder"),
      ].some((directory) => isWithin(directory, path)),
    removeTempDirectory: () => removeDirectory(directories.tempDirectory),
  };
}
