// Finds repositories in the directories that checkpoints exclude, which the scanner does not watch.
import { execFile } from "node:child_process";
import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { tryOrDefault } from "@glassbox/system";

/** Timestamps are coarse, so a directory that changed this recently could change again and keep its ctime. */
const RECENT_CHANGE_MS = 50;
/** A search that takes longer is repeated only after `SLOW_SEARCH_PAUSE_FACTOR` times its duration. */
const SLOW_SEARCH_MS = 50;
const SLOW_SEARCH_PAUSE_FACTOR = 10;
/** These are too large to search before every command. A turn's first search covers all of them. */
const PACKAGE_DIRECTORY = /\/(node_modules|\.pnpm-store|site-packages)(\/|$)/;
export const BARE_REPOSITORY_ENTRIES = ["HEAD", "objects", "refs"];

/** Paths are absolute. */
export interface Repositories {
  /** The directories that have a .git. */
  worktreeRoots: string[];
  bareRepositories: string[];
}

interface Listing {
  /** Undefined if the listing must not be reused. */
  ctimeMs: number | undefined;
  kind: keyof Repositories | undefined;
  subdirectories: string[];
}

export const isBareRepository = (names: string[]): boolean =>
  BARE_REPOSITORY_ENTRIES.every((name) => names.includes(name));

/** Omits each bare repository that another repository tracks. That is a test fixture, which git must be able to replace. */
export async function omitTrackedRepositories(bareRepositories: string[]): Promise<string[]> {
  const selections = await Array.fromAsync(bareRepositories, (path) => {
    const args = ["-c", "safe.directory=*", "-c", "core.fsmonitor=false", "rev-parse", `:0:./${basename(path)}/HEAD`];
    return promisify(execFile)("git", args, { cwd: dirname(path) }).then(
      () => [],
      () => [path],
    );
  });
  return selections.flat();
}

function readListing(directory: string, previous: Listing | undefined): Listing {
  const { ctimeMs } = lstatSync(directory);
  if (previous?.ctimeMs === ctimeMs) return previous;
  const entries = readdirSync(directory, { withFileTypes: true });
  const names = entries.map(({ name }) => name);
  const isBare = isBareRepository(names);
  return {
    ctimeMs: Date.now() - ctimeMs < RECENT_CHANGE_MS ? undefined : ctimeMs,
    kind: names.includes(".git") ? "worktreeRoots" : isBare ? "bareRepositories" : undefined,
    subdirectories: entries
      .filter((entry) => !isBare && entry.isDirectory() && entry.name !== ".git")
      .map(({ name }) => join(directory, name)),
  };
}

/** The callback searches absolute `directories`, and lists again only those that have changed. */
export function createRepositorySearch(): (directories: string[], isNewTurn: boolean) => Repositories {
  const listings = new Map<string, Listing>();
  const kindsByRepository = new Map<string, keyof Repositories>();
  let nextSearchAt = 0;

  /** Returns false if `directory` is as it was. A directory that is gone or unreadable has nothing to protect. */
  function updateListing(directory: string): boolean {
    const previous = listings.get(directory);
    const listing = tryOrDefault(() => readListing(directory, previous));
    if (listing) listings.set(directory, listing);
    else listings.delete(directory);
    if (listing?.kind) kindsByRepository.set(directory, listing.kind);
    else kindsByRepository.delete(directory);
    return listing !== previous;
  }

  /** Within a turn, the search enters a package directory only where an entry was added or removed. */
  function searchDirectories(directories: string[], isNewTurn: boolean): void {
    const queue = [...directories];
    for (const directory of queue) {
      const entersAll = updateListing(directory) || isNewTurn || !PACKAGE_DIRECTORY.test(directory);
      for (const subdirectory of listings.get(directory)?.subdirectories ?? [])
        if (entersAll || basename(subdirectory).startsWith("@")) queue.push(subdirectory);
    }
    if (!isNewTurn) return;
    for (const directory of new Set(listings.keys()).difference(new Set(queue))) listings.delete(directory);
  }

  return (directories, isNewTurn) => {
    const startedAt = performance.now();
    if (isNewTurn || startedAt >= nextSearchAt) {
      searchDirectories(directories, isNewTurn);
      const durationMs = performance.now() - startedAt;
      nextSearchAt = !isNewTurn && durationMs > SLOW_SEARCH_MS ? startedAt + durationMs * SLOW_SEARCH_PAUSE_FACTOR : 0;
    }
    const repositories: Repositories = { worktreeRoots: [], bareRepositories: [] };
    for (const directory of [...kindsByRepository.keys()]) updateListing(directory);
    for (const [directory, kind] of kindsByRepository) repositories[kind].push(directory);
    return repositories;
  };
}
