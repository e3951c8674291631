// Reports what has changed in the checkout since the previous scan, with file content. The host stores all of it; the
// scanner remembers only a stat signature for each path.
import type { Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import {
  type CheckoutState,
  classifyDirectoryName,
  decodePath,
  encodePath,
  getParentPath,
  getStatSignature,
  listAncestors,
  type RpcResult,
  readStats,
  type ScanParams,
  toDirectoryEntry,
} from "@glassbox/runner-protocol";
import { createWatcher, GLASSBOX_IGNORE_NAME, hasPreservedAttributes, isTempName } from "@glassbox/system";
import type { ScanObserver } from "../commands/unprotected-path-index.ts";
import { isHiddenBySandbox } from "../paths/ignored.ts";
import { createEntryReporter, type KnownEntry, type ReportedEntry } from "./entry-reporter.ts";
import { canContainResults, isExcludedDirectory, isPackageDirectory } from "./exclusions.ts";
import { createHeadReader } from "./heads.ts";
import { createOutputLister } from "./output-listing.ts";
import { createPendingChanges, type PathListener } from "./pending-changes.ts";
import { readPage, type Traversal, waitForResult } from "./scan-pages.ts";
import { createStalePathFinder } from "./stale-paths.ts";
import { readWriteCounter } from "./write-counter.ts";

/** Verification runs during steps, each of whose calls can wait this long for it. */
const MAX_VERIFICATION_SLICE_MS = 0.5;

export interface Scanner {
  /** Returns one page. While `more` is true, the next call continues the same traversal. */
  scan(params: ScanParams): Promise<RpcResult<"scanFiles">>;
  /** Examines every path without blocking other operations. The next scan reports the changes that the watcher missed. */
  verify(): Promise<void>;
  /**
   * Must be called before a file tool changes `paths`, which are decoded, so that their current versions are restorable
   * even if they are excluded, or the watcher has missed a change.
   */
  trackPaths(paths: string[]): void;
  /**
   * Returns the decoded paths at or below which something may differ from what the scans have reported, including the
   * excluded directories. Returns undefined if that can be anywhere.
   */
  listUnscannedPaths(): Promise<string[] | undefined>;
  /** Whether the scans have found fewer than `maxCount` paths. False until the first one has finished. */
  hasFewerPaths(maxCount: number): boolean;
  /** `listener` is called for each path that a scan reports or must examine. */
  addChangeListener(listener: PathListener): void;
  /** Makes the next scan examine every path. */
  invalidate(): void;
  /** Returns decoded paths. */
  listExcludedDirectories(): string[];
  close(): void;
}

const isGitPath = (path: string): boolean => `/${path}`.endsWith("/.git");

const canBeExcluded = (path: string): boolean =>
  Object.values(classifyDirectoryName(path.slice(path.lastIndexOf("/") + 1))).includes(true);

export function createScanner(root: string, tempDirectory: string, observer?: ScanObserver): Scanner {
  const watcher = createWatcher(root, tempDirectory);
  const outputWatcher = createWatcher(root, tempDirectory);
  const reporter = createEntryReporter(root, watcher);
  const { knownEntries, getKnownEntry, getParentKind, reportEntry, reportNonDirectory } = reporter;
  const excludedDirectories = new Set<string>();
  const repositoryDirectories = new Set<string>();
  /** Paths that are tracked although a directory above them is excluded. Nothing watches them, so every scan checks them. */
  const pinnedPaths = new Set<string>();
  /** The state in which newly pinned paths and the targets of file tools were found. The next scan reports it first. */
  const baselineEntries: ReportedEntry[] = [];
  /** The paths that file tools have written or created since the last scan. */
  const writtenPaths = new Set<string>();
  /** The directories that `verify` found to be wrongly excluded or wrongly tracked. */
  const misclassifiedDirectories = new Set<string>();
  const changeListeners: PathListener[] = [];
  const pendingChanges = createPendingChanges(root, watcher, notifyListeners);
  const stalePaths = createStalePathFinder(root, knownEntries);
  const readHeads = createHeadReader(root);
  const listOutputChanges = createOutputLister(root, outputWatcher);
  let firstEventTimes = new Map<string, number>();
  let sessionId: string | undefined;
  let traversal: Traversal | undefined;
  /** Whether the session's first scan has finished. Until then, some directories are neither known nor watched. */
  let isInitialized = false;

  const getStats = (path: string): Stats | null | undefined => readStats(root, path);

  // If the ignore rules are unreadable, tracking the directory loses nothing.
  const checkExclusion = (path: string): Promise<boolean> =>
    isExcludedDirectory(root, decodePath(path)).catch(() => false);

  function notifyListeners(path: string): void {
    for (const listener of changeListeners) listener(path);
  }

  function addRepository(directory: string): void {
    repositoryDirectories.add(directory);
    observer?.onRepository(directory);
  }

  /** A parent that does not exist yet may turn out to be excluded, so its children are pinned too. */
  function addPinnedPath(target: string): void {
    for (const path of [target, ...listAncestors(target)].reverse()) {
      const parentKind = getParentKind(path);
      if (parentKind === "folder") continue;
      pinnedPaths.add(path);
      const stats = parentKind === "left-out" && !getKnownEntry(path) && getStats(path);
      if (!stats) continue;
      const entries = stats.isDirectory()
        ? [reportEntry(path, toDirectoryEntry(stats, true))]
        : reportNonDirectory(path, stats);
      for (const entry of entries) baselineEntries.push({ ...entry, isBaseline: true });
    }
  }

  /** Queues the changes around `target` that no scan has reported, so that they are not taken for the file tool's. */
  function capturePriorState(target: string): void {
    for (const path of stalePaths.findAround(target)) {
      if (isGitPath(path) || [path, ...listAncestors(path)].some((written) => writtenPaths.has(written))) continue;
      pendingChanges.addPath(path);
      const stats = getStats(path);
      if (stats === undefined) continue;
      const knownKind = getKnownEntry(path)?.kind;
      // An unknown directory that could be excluded is treated as excluded, until the next verification decides.
      const isExcluded = knownKind === "left-out" || (knownKind !== "folder" && canBeExcluded(path));
      const entries = stats?.isDirectory()
        ? [reportEntry(path, toDirectoryEntry(stats, isExcluded))]
        : reportNonDirectory(path, stats ?? undefined);
      for (const entry of entries) baselineEntries.push({ ...entry, isPrior: true });
    }
  }

  async function verifyPaths(): Promise<void> {
    let deadline = 0;
    for (const path of stalePaths.findBelow("")) {
      if (path) pendingChanges.addPath(path);
      if (performance.now() < deadline) continue;
      await setImmediate();
      deadline = performance.now() + MAX_VERIFICATION_SLICE_MS;
    }
    const trackedDirectories = knownEntries.keys().filter((path) => getParentKind(path) === "folder");
    for (const path of new Set([...trackedDirectories.filter(canBeExcluded), ...excludedDirectories]))
      if ((await checkExclusion(path)) !== (getKnownEntry(path)?.kind === "left-out"))
        misclassifiedDirectories.add(path);
  }

  async function readState({ inspectCommands }: ScanParams): Promise<CheckoutState> {
    const heads = await readHeads(repositoryDirectories);
    if (!inspectCommands) return { heads };
    // A deleted directory stays in the list, so that its content is missed even if an empty one replaces it.
    const outputDirectories = excludedDirectories
      .values()
      .filter(
        (path) => (canContainResults(path) || isPackageDirectory(path)) && getKnownEntry(path)?.kind !== "folder",
      );
    const { created, deleted, overwritten, partialDirectories } = await listOutputChanges([...outputDirectories]);
    const isUnpinned = (path: string): boolean => !pinnedPaths.has(path);
    const outputChanges = {
      created: created.filter(isUnpinned),
      deleted: deleted.filter(isUnpinned),
      overwritten: overwritten.filter(isUnpinned),
      partialDirectories,
    };
    return { heads, writeCounter: readWriteCounter(root), outputChanges };
  }

  function* traverseChanges(params: ScanParams): Traversal {
    const { full, checkStats, refreshExclusions, trackedPaths = [], requiredPaths = [] } = params;
    writtenPaths.clear();
    for (const path of requiredPaths) yield* reporter.reportRequiredFile(path);
    for (const path of trackedPaths) addPinnedPath(path);
    yield* baselineEntries.splice(0);
    const verifiedPaths = new Set(params.verifiedPaths);
    for (const target of verifiedPaths)
      if (!verifiedPaths.has(getParentPath(target)))
        for (const path of stalePaths.findAround(target)) pendingChanges.addPath(path);
    if (refreshExclusions) {
      for (const path of misclassifiedDirectories) pendingChanges.addPath(path);
      misclassifiedDirectories.clear();
    }
    const { paths: changedPaths, eventTimes, isComplete } = yield* waitForResult(pendingChanges.takeBatch());
    firstEventTimes = isComplete ? eventTimes : new Map();
    const visitedPaths = new Set<string>();
    let hasChangedHardLink = false;

    /** With recursion, every entry would pass through two generators for each of its ancestors. */
    const queuedDirectories: [path: string, stats?: Stats][] = [];

    function* scanQueuedDirectories(): Traversal {
      for (const [directory, stats] of queuedDirectories) {
        watcher.watch(directory);
        const childPaths = stalePaths.listDirectory(directory, stats);
        // The content of a directory that cannot be listed is assumed to be unchanged.
        if (!childPaths) continue;
        const gitPath = directory ? `${directory}/.git` : ".git";
        if (childPaths.includes(gitPath)) addRepository(directory);
        const paths = childPaths.filter((path) => path !== gitPath);
        for (const path of new Set([...paths, ...reporter.getChildren(directory).keys()])) yield* scanPath(path);
        yield undefined;
      }
      queuedDirectories.length = 0;
    }

    function* shouldExclude(path: string, known: KnownEntry | undefined): Traversal<boolean> {
      // If the decision changed during a step, the step would appear to have created or deleted the directory's
      // content.
      if (!refreshExclusions && (known?.kind === "folder" || known?.kind === "left-out"))
        return known.kind === "left-out";
      return canBeExcluded(path) && (yield* waitForResult(checkExclusion(path)));
    }

    function* scanDirectory(path: string, stats: Stats, known: KnownEntry | undefined): Traversal {
      const isPinned = getParentKind(path) === "left-out";
      const isExcluded = isPinned || (yield* shouldExclude(path, known));
      const entry = toDirectoryEntry(stats, isExcluded);
      if (isExcluded && !isPinned) excludedDirectories.add(path);
      if (isExcluded && known?.kind === "folder") yield* reporter.reportDescendantsDeleted(path);
      if (known?.kind !== entry.kind || known.stamp !== entry.stamp) yield reportEntry(path, entry);
      if (!isExcluded) queuedDirectories.push([path, stats]);
    }

    /** Not a generator, which would cost an allocation for each unchanged file. */
    function scanPath(path: string): ReportedEntry[] | Traversal {
      if (visitedPaths.has(path) || isTempName(path.slice(path.lastIndexOf("/") + 1))) return [];
      visitedPaths.add(path);
      const known = getKnownEntry(path);
      const stats = getStats(path);
      if (isHiddenBySandbox(root, path, stats?.isDirectory() ?? false)) return [];
      // A path that cannot be examined is assumed to be unchanged while its parent is still a directory.
      if (stats === undefined && known && getStats(getParentPath(path))?.isDirectory()) return [];
      if (stats?.isDirectory()) return scanDirectory(path, stats, known);
      if (stats && path.endsWith("/HEAD")) observer?.onHeadFile(path);
      if (stats && path.endsWith(GLASSBOX_IGNORE_NAME)) observer?.onIgnoreFile(path);
      if (stats && stats.nlink > 1) observer?.onHardLink(path);
      if (stats && known?.stamp === getStatSignature(stats)) return [];
      if (stats && stats.nlink > 1) hasChangedHardLink = true;
      return reportNonDirectory(path, stats ?? undefined);
    }

    if (isComplete && !full) {
      if (checkStats) for (const path of reporter.findModifiedFiles()) changedPaths.add(path);
      // Sorting puts each directory before its descendants.
      for (const path of [...changedPaths].sort()) {
        if (isGitPath(path)) addRepository(getParentPath(path));
        else if (getParentKind(path) === "folder") yield* scanPath(path);
        if (queuedDirectories.length) yield* scanQueuedDirectories();
      }
    }
    // The watcher reports only one name of a file with several hard links, so a full scan must find the others.
    if (!isComplete || full || hasChangedHardLink) {
      visitedPaths.clear();
      queuedDirectories.push([""]);
      yield* scanQueuedDirectories();
    }
    for (const path of [...pinnedPaths].sort()) {
      const parentKind = getParentKind(path);
      if (parentKind === "folder") pinnedPaths.delete(path);
      if (parentKind !== "left-out") continue;
      visitedPaths.delete(path);
      yield* scanPath(path);
    }
  }

  function completeEntry(reportedEntry: ReportedEntry): void {
    const { path, entry, more } = reportedEntry;
    notifyListeners(path);
    const isComplete = entry && entry.kind !== "link" && !more;
    reportedEntry.hasAttributes = (isComplete && hasPreservedAttributes(`${root}/${decodePath(path)}`)) || undefined;
    reportedEntry.firstEventAt = firstEventTimes.get(path);
  }

  const listExcludedDirectories = (): string[] =>
    [...excludedDirectories].filter((path) => getKnownEntry(path)?.kind === "left-out").map(decodePath);

  return {
    listExcludedDirectories,
    addChangeListener: (listener) => void changeListeners.push(listener),
    invalidate: pendingChanges.markIncomplete,
    hasFewerPaths: (maxCount) =>
      isInitialized &&
      knownEntries.size < maxCount &&
      knownEntries.values().reduce((sum, { size }) => sum + size, 0) < maxCount,
    // The first scan of a session examines every path itself.
    verify: async () => (sessionId ? verifyPaths() : undefined),
    async listUnscannedPaths() {
      const paths = await pendingChanges.peekPaths();
      return paths && isInitialized ? [...paths.map(decodePath), ...listExcludedDirectories()] : undefined;
    },
    close() {
      watcher.close();
      outputWatcher.close();
    },
    trackPaths(paths) {
      for (const path of paths.map(encodePath)) {
        if (sessionId) capturePriorState(path);
        addPinnedPath(path);
        pendingChanges.addPath(path);
        writtenPaths.add(path);
        for (const ancestor of listAncestors(path)) if (!getKnownEntry(ancestor)) writtenPaths.add(ancestor);
      }
    },

    async scan(params) {
      if (params.knownEntries) {
        traversal?.return();
        traversal = undefined;
        isInitialized = false;
        sessionId = params.sessionId;
        reporter.resetEntries(params.knownEntries);
        baselineEntries.length = 0;
        pinnedPaths.clear();
        for (const [path] of params.knownEntries) if (getParentKind(path) === "left-out") pinnedPaths.add(path);
      }
      if (sessionId !== params.sessionId) return null;
      reporter.setRemainingBytes(params.remainingBytes);
      traversal ??= traverseChanges({ ...params, full: params.full || params.knownEntries !== undefined });
      const page = await readPage(traversal, completeEntry);
      if (page.more) return page;
      traversal = undefined;
      const state = await readState(params);
      pendingChanges.releaseBatch();
      isInitialized = true;
      return { ...page, state };
    },
  };
}
