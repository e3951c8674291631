// Lists the names in excluded output directories, so that an undo can report what a command deleted or overwrote.
// In node_modules it finds only deletions.
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { type CheckoutState, getParentPath, hashChunk, listAncestors, toPathBuffer } from "@glassbox/runner-protocol";
import { type ChangeWatcher, tryOrDefault } from "@glassbox/system";
import { isPackageDirectory } from "./exclusions.ts";

/** These bound the watches and the memory for one output directory. */
const MAX_OUTPUT_DIRECTORIES = 10_000;
const MAX_OUTPUT_PATHS = 200_000;
/** node_modules is not watched, so each listed directory costs one `stat` before and after a command. */
const MAX_PACKAGE_DIRECTORIES = 200;
const MAX_REPORTED_PATHS = 10_000;
/** Timestamps are coarse, so a directory changed this recently could change again and keep its timestamp. */
const RECENT_CHANGE_MS = 50;
/** Bundlers replace these under a new name in every build. */
const HASHED_BUNDLE_PATTERN = /[.-](?=[\w-]*[\dA-Z])[\w-]{8,}\.([cm]?js|css)(\.map)?$/;
/** Tools keep caches and their own state in node_modules, such as .vite and .package-lock.json. */
const PACKAGE_CACHE_PATTERN = /node_modules\/\.[^/]+$/;
/** One call hashes this many bytes, and counts at least `MIN_HASH_BYTES` for a file. The rest are compared by `stat`. */
const HASH_BUDGET_BYTES = 4e6;
const MIN_HASH_BYTES = 8000;

interface FileState {
  /** The size and the modification time. */
  signature: string;
  /** A build that writes the same content again loses nothing. */
  hash?: string;
}

interface Listing {
  inode: number;
  /** Undefined if the directory must be read again. */
  ctimeMs: number | undefined;
  paths: Set<string>;
  subdirectories: string[];
  filePaths: string[];
}

/** By directory. */
type Listings = Map<string, Listing>;

interface Tree {
  listings: Listings;
  /** A limit has kept some directories from being listed. */
  isPartial: boolean;
}

type OutputChanges = NonNullable<CheckoutState["outputChanges"]>;

/** Takes encoded output directories, and returns what has changed in each since the previous call that included it. */
export type OutputLister = (directories: string[]) => Promise<OutputChanges>;

export function createOutputLister(root: string, watcher: ChangeWatcher): OutputLister {
  /** By output directory. */
  const trees = new Map<string, Tree>();
  const fileStates = new Map<string, FileState>();

  /** Updates the state of the files at `paths`, and returns those whose content has changed. */
  function findOverwrittenFiles(paths: Set<string>): string[] {
    let remainingBytes = HASH_BUDGET_BYTES;
    return [...paths].filter((path) => {
      const previous = fileStates.get(path);
      const stats = tryOrDefault(() => lstatSync(toPathBuffer(root, path)));
      if (!stats?.isFile()) {
        fileStates.delete(path);
        return false;
      }
      const state: FileState = { signature: `${stats.size} ${stats.mtimeMs}` };
      if (state.signature === previous?.signature) return false;
      if (stats.size <= remainingBytes) {
        remainingBytes -= Math.max(stats.size, MIN_HASH_BYTES);
        state.hash = tryOrDefault(() => hashChunk(readFileSync(toPathBuffer(root, path))));
      }
      fileStates.set(path, state);
      return previous && (!state.hash || state.hash !== previous.hash);
    });
  }

  function readListing(directory: string, previous: Listing | undefined, hasPackages: boolean): Listing | undefined {
    const stats = lstatSync(toPathBuffer(root, directory), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return undefined;
    if (previous?.ctimeMs === stats.ctimeMs && previous.inode === stats.ino) return previous;
    if (!hasPackages) watcher.watch(directory);
    const entries = readdirSync(toPathBuffer(root, directory), { encoding: "buffer", withFileTypes: true })
      .map((entry) => ({ path: `${directory}/${entry.name.toString("latin1")}`, isDirectory: entry.isDirectory() }))
      .filter(({ path }) => !HASHED_BUNDLE_PATTERN.test(path) && !path.endsWith("/.git"))
      .filter(({ path }) => !(hasPackages && PACKAGE_CACHE_PATTERN.test(path)));
    return {
      inode: stats.ino,
      ctimeMs: Date.now() - stats.ctimeMs < RECENT_CHANGE_MS ? undefined : stats.ctimeMs,
      paths: new Set(entries.map(({ path }) => path)),
      filePaths: entries.filter(({ isDirectory }) => !isDirectory && !hasPackages).map(({ path }) => path),
      subdirectories: entries.filter(({ isDirectory }) => isDirectory).map(({ path }) => path),
    };
  }

  /** With `eventPaths`, examines only those paths, and what is in a directory that has been replaced. */
  function readTree(top: string, previous: Tree | undefined, eventPaths: Set<string> | undefined): Tree {
    const hasPackages = isPackageDirectory(top);
    const maxDirectoryCount = hasPackages ? MAX_PACKAGE_DIRECTORIES : MAX_OUTPUT_DIRECTORIES;
    const listings: Listings = new Map();
    const queue = [{ directory: top, isWatched: false }];
    let pathCount = 0;
    for (const { directory, isWatched } of queue) {
      if (listings.size >= maxDirectoryCount || pathCount >= MAX_OUTPUT_PATHS)
        return { listings, isPartial: !hasPackages };
      const known = previous?.listings.get(directory);
      // A directory that cannot be read is assumed to be unchanged.
      const listing =
        known && isWatched && !eventPaths?.has(directory)
          ? known
          : tryOrDefault(() => readListing(directory, known, hasPackages), known);
      // This file is the standard declaration that a directory has only regenerable content. Cargo writes it.
      if (!listing || listing.paths.has(`${directory}/CACHEDIR.TAG`)) continue;
      const areChildrenWatched = !hasPackages && eventPaths !== undefined && listing.inode === known?.inode;
      if (previous && directory === top && areChildrenWatched && !eventPaths.has(top)) return previous;
      listings.set(directory, listing);
      pathCount += listing.paths.size;
      for (const child of listing.subdirectories) queue.push({ directory: child, isWatched: areChildrenWatched });
    }
    return { listings, isPartial: false };
  }

  /** Returns the paths that `listings` have and `otherListings` lack. */
  function subtractListings(listings: Listings, otherListings: Listings): string[] {
    return [...listings].flatMap(([directory, listing]) => {
      const other = otherListings.get(directory);
      return other === listing ? [] : [...listing.paths.difference(other?.paths ?? new Set())];
    });
  }

  return async (directories) => {
    const changes: OutputChanges = { created: [], deleted: [], overwritten: [], partialDirectories: [] };
    // A tree is current only as long as it receives every event.
    for (const top of new Set(trees.keys()).difference(new Set(directories))) trees.delete(top);
    if (!directories.length) return changes;
    const { eventTimes, isComplete } = await watcher.takeChanges();
    const candidates = new Set(eventTimes.keys().filter((path) => fileStates.has(path)));
    const eventPaths = isComplete
      ? new Set(eventTimes.keys().flatMap((path) => [path, ...listAncestors(path)]))
      : undefined;
    for (const top of directories) {
      const previous = trees.get(top);
      const current = readTree(top, previous, eventPaths);
      trees.set(top, current);
      if (previous?.isPartial) changes.partialDirectories.push(top);
      if (current === previous) continue;
      for (const [directory, listing] of current.listings)
        if (!isComplete || listing !== previous?.listings.get(directory))
          for (const path of listing.filePaths) candidates.add(path);
      if (!previous) continue;
      for (const directory of previous.listings.keys())
        if (!current.listings.has(directory)) watcher.unwatch(directory);
      // A directory can also leave the tree because of a limit, so each deletion is confirmed.
      const deleted = subtractListings(previous.listings, current.listings)
        .values()
        .filter((path) => !existsSync(toPathBuffer(root, path)))
        .take(MAX_REPORTED_PATHS + 1)
        .toArray();
      changes.deleted.push(...deleted.slice(0, MAX_REPORTED_PATHS));
      if (deleted.length > MAX_REPORTED_PATHS && !isPackageDirectory(top)) changes.partialDirectories.push(top);
      // A new package stands for its content.
      const created = subtractListings(current.listings, previous.listings).filter(
        (path) => !isPackageDirectory(top) || previous.listings.has(getParentPath(path)),
      );
      changes.created.push(...created.slice(0, MAX_REPORTED_PATHS));
    }
    changes.overwritten = findOverwrittenFiles(candidates).slice(0, MAX_REPORTED_PATHS);
    return changes;
  };
}
