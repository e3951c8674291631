import fs from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { decodePath, encodePath, listAncestors } from "@glassbox/runner-protocol";
import { appliesToCommands, createWatcher, subscribeToChanges } from "@glassbox/system";
import { isExcludedDirectory } from "../checkpoints/exclusions.ts";
import { hasOwnPidNamespace, listSandboxPids } from "./proc-filesystem.ts";
import { BARE_REPOSITORY_ENTRIES, isBareRepository, type Repositories } from "./repository-search.ts";
import type { WriteHistory } from "./write-history.ts";

const POLL_INTERVAL_MS = 50;
/** Covers the time from `activate` until the command's process exists. */
const MIN_ACTIVE_MS = 1000;
/** A repository that the sandbox's writes still explain after this long is left to the next command. */
const MAX_PENDING_MS = 3000;

interface UnprotectedPaths extends Repositories {
  ignoreFiles: string[];
  /** Relative to the root, unlike the other paths. */
  hardLinkedFiles: string[];
}

export interface UnprotectedPathMonitor {
  /** Must be called before a process starts. The monitor then runs until no process is left. */
  activate(): void;
  waitForUnprotectedPaths(): Promise<UnprotectedPaths>;
}

/**
 * Yields each batch of unprotected paths while `isActive()` is true. A repository is included only if the sandbox wrote
 * too little to have created it, so that a process can finish cloning or unpacking its own.
 */
async function* monitorUnprotectedPaths(
  root: string,
  tempDirectory: string,
  listExcludedDirectories: () => string[],
  writeHistory: WriteHistory,
  isActive: () => boolean,
): AsyncGenerator<UnprotectedPaths, undefined> {
  using cleanup = new DisposableStack();
  /** Decoded, and relative to `root`. */
  const changedPaths = new Set<string>();
  cleanup.use(subscribeToChanges((path) => changedPaths.add(decodePath(path))));
  /** The scanner watches a new directory only from its next scan. */
  const watcher = cleanup.adopt(createWatcher(root, tempDirectory), ({ close }) => close());
  writeHistory.takeSample();
  /** The time at which each git directory was found. */
  const pendingGitDirs = new Map<string, number>();

  async function inspectPaths(paths: Set<string>, { hardLinkedFiles, ignoreFiles }: UnprotectedPaths): Promise<void> {
    const excludedDirectories = new Set(listExcludedDirectories());
    for (const path of paths) {
      if (listAncestors(path).some((ancestor) => excludedDirectories.has(ancestor))) continue;
      const absolutePath = join(root, path);
      const parent = dirname(absolutePath);
      const isInBareRepository =
        BARE_REPOSITORY_ENTRIES.includes(basename(path)) && isBareRepository(await fs.readdir(parent).catch(() => []));
      if (isInBareRepository || basename(path) === ".git") {
        pendingGitDirs.getOrInsert(isInBareRepository ? parent : absolutePath, Date.now());
        continue;
      }
      const stats = await fs.lstat(absolutePath).catch(() => undefined);
      if (stats?.isFile() && stats.nlink > 1) hardLinkedFiles.push(path);
      if (stats && appliesToCommands({ path })) ignoreFiles.push(absolutePath);
      if (!stats?.isDirectory() || (await isExcludedDirectory(root, path).catch(() => true))) continue;
      watcher.watch(encodePath(path));
      for (const name of await fs.readdir(absolutePath).catch(() => [])) paths.add(join(path, name));
    }
  }

  while (isActive()) {
    await sleep(POLL_INTERVAL_MS, undefined, { ref: false });
    writeHistory.takeSample();
    const paths = new Set(changedPaths);
    changedPaths.clear();
    const unprotectedPaths: UnprotectedPaths = {
      worktreeRoots: [],
      bareRepositories: [],
      ignoreFiles: [],
      hardLinkedFiles: [],
    };
    // Without a process, nothing can write before the next command's checkpoint.
    if (paths.size && listSandboxPids().length) await inspectPaths(paths, unprotectedPaths);
    for (const [gitDir, foundAt] of pendingGitDirs) {
      const isUserRepository = await writeHistory.isCreatedOutside(gitDir);
      if (isUserRepository || Date.now() - foundAt > MAX_PENDING_MS) pendingGitDirs.delete(gitDir);
      if (!isUserRepository) continue;
      if (basename(gitDir) === ".git") unprotectedPaths.worktreeRoots.push(dirname(gitDir));
      else unprotectedPaths.bareRepositories.push(gitDir);
    }
    if (Object.values(unprotectedPaths).some((list) => list.length)) yield unprotectedPaths;
  }
}

export function createUnprotectedPathMonitor(
  root: string,
  tempDirectory: string,
  listExcludedDirectories: () => string[],
  writeHistory: WriteHistory,
): UnprotectedPathMonitor {
  let activation = Promise.withResolvers<void>();
  let activeUntil = 0;
  const isActive = (): boolean => Date.now() < activeUntil || listSandboxPids().length > 0;

  async function* generateUnprotectedPaths(): AsyncGenerator<UnprotectedPaths, never> {
    while (true) {
      await activation.promise;
      activation = Promise.withResolvers();
      yield* monitorUnprotectedPaths(root, tempDirectory, listExcludedDirectories, writeHistory, isActive);
    }
  }

  const generator = generateUnprotectedPaths();
  return {
    activate() {
      activeUntil = Date.now() + MIN_ACTIVE_MS;
      if (hasOwnPidNamespace()) activation.resolve();
    },
    waitForUnprotectedPaths: async () => (await generator.next()).value,
  };
}
