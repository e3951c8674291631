// Compares the file system with what the scanner last reported, to find the changes that caused no event: those
// through `mmap`, through an unwatched hard link, or from another machine. Paths are encoded.
import type { Stats } from "node:fs";
import { basename } from "node:path";
import {
  getParentPath,
  getStatSignature,
  listAncestors,
  listChildPaths,
  RECENT_CHANGE_MS,
  readStats,
  toDirectoryEntry,
} from "@glassbox/runner-protocol";
import { isTempName } from "@glassbox/system";
import { isHiddenBySandbox } from "../paths/ignored.ts";
import type { KnownEntry } from "./entry-reporter.ts";
import { isOnLocalFileSystem } from "./pending-changes.ts";

type KnownEntries = Map<string, Map<string, KnownEntry>>;

export interface StalePathFinder {
  /** Lists `directory` like `listChildPaths`, so that `findBelow` need not while its `ctime` is that in `stats`. */
  listDirectory(directory: string, stats?: Stats): string[] | undefined;
  /** Yields the stale descendants of `directory`, and undefined after each other one, where the caller may pause. */
  findBelow(directory: string): Generator<string | undefined>;
  /** Yields those of the ancestors of `target`, `target` itself and its descendants that are stale, outermost first. */
  findAround(target: string): Generator<string>;
}

/** `knownEntries` is by parent directory, and then by full path. A caller may update it between two iterations. */
export function createStalePathFinder(root: string, knownEntries: KnownEntries): StalePathFinder {
  /** A network file system can cache a directory's timestamps. */
  const localDevice = isOnLocalFileSystem(root) ? readStats(root, "")?.dev : undefined;

  const getKnownEntry = (path: string): KnownEntry | undefined => knownEntries.get(getParentPath(path))?.get(path);

  const isTrackedDirectory = (path: string): boolean =>
    !path || (getKnownEntry(path)?.kind === "folder" && !isHiddenBySandbox(root, path, true));

  function listDirectory(directory: string, stats?: Stats): string[] | undefined {
    const isReliable = stats && stats.dev === localDevice && Date.now() - stats.ctimeMs >= RECENT_CHANGE_MS;
    const paths = listChildPaths(root, directory);
    const known = getKnownEntry(directory);
    if (known) known.listing = isReliable && paths ? { ctimeMs: stats.ctimeMs, childCount: paths.length } : undefined;
    return paths;
  }

  function isStale(path: string, stats = readStats(root, path)): boolean {
    const known = getKnownEntry(path);
    const stamp = stats && (stats.isDirectory() ? toDirectoryEntry(stats, false).stamp : getStatSignature(stats));
    return (stamp ?? undefined) !== known?.stamp && !isHiddenBySandbox(root, path, stats?.isDirectory() ?? false);
  }

  function listChildren(directory: string, ctimeMs: number | undefined): Set<string> {
    const paths = new Set(knownEntries.get(directory)?.keys());
    const listing = getKnownEntry(directory)?.listing;
    // Every creation, deletion and rename changes the `ctime` of its directory.
    if (listing && listing.ctimeMs === ctimeMs && listing.childCount === paths.size) return paths;
    for (const path of listChildPaths(root, directory) ?? []) if (!isTempName(basename(path))) paths.add(path);
    return paths;
  }

  function* findBelow(top: string): Generator<string | undefined> {
    const directories: [path: string, ctimeMs?: number][] = [[top]];
    for (const [directory, ctimeMs] of directories)
      for (const path of listChildren(directory, ctimeMs)) {
        const stats = readStats(root, path);
        yield isStale(path, stats) ? path : undefined;
        if (isTrackedDirectory(path)) directories.push([path, stats?.ctimeMs]);
      }
  }

  function* findAround(target: string): Generator<string> {
    for (const path of [target, ...listAncestors(target)].reverse()) {
      if (isStale(path)) yield path;
      if (!isTrackedDirectory(path)) return;
    }
    yield* findBelow(target).filter((path) => path !== undefined);
  }

  return { listDirectory, findBelow, findAround };
}
