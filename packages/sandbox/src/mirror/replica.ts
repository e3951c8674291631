// Keeps a remote copy of one host directory. Each path has three versions: the host's, the remote one, and the base, on
// which both last agreed. A remote change is accepted if the path is writable and the host still has the base.
// Otherwise the host's version replaces it.
import { basename, dirname } from "node:path";
import { AppError } from "@glassbox/protocol";
import { decodePath } from "@glassbox/runner-protocol";
import { isDependencyDirectoryName } from "@glassbox/system";
import pLimit from "p-limit";
import { createTreeEndpoint } from "./endpoint.ts";
import {
  type ChunkRef,
  CommitFailures,
  isSameEntry,
  listChunkRefs,
  MAX_ENTRY_COUNT,
  MAX_TREE_BYTES,
  type MirrorRpc,
  type RemoteTreeOptions,
  STALE_CODE,
  type TreeChange,
  type TreeEntry,
} from "./protocol.ts";
import { createRemoteEntries, createTreeSizeError, getEntrySize } from "./remote-entries.ts";
import { splitChanges, transferChanges } from "./transfer.ts";
import { createTreeIndex, type TreeIndexOptions } from "./tree-index.ts";
import { createTreeWriter } from "./tree-writer.ts";

/** A path that changes during a transfer is tried again in the next round. */
const MAX_ROUND_COUNT = 5;
/** Below this size, sending content is faster than searching for it on the other side. */
const MIN_REUSE_BYTES = 64 * 1024;

export interface ReplicaOptions extends TreeIndexOptions, Omit<RemoteTreeOptions, "includedPaths"> {
  remoteRoot: string;
  /** One conflict rejects all the remote changes, because they depend on each other. */
  isAtomic?: boolean;
  /** Another copy on the remote machine, from which content can be taken. */
  chunkSource?: Replica;
  /** Removes the host's changes that must not be sent, which the next sync offers again. Remote changes are not affected. */
  filterPushes?(pushes: TreeChange[]): TreeChange[];
}

/** Whether the remote side may change `path` from `before` to `after`. */
export type WriteCheck = (path: string, before: TreeEntry | undefined, after: TreeEntry | undefined) => boolean;

interface SyncRequest {
  /** Without it, only the host's changes are sent. */
  canWrite?: WriteCheck;
  /** Selects the remote changes that are neither accepted nor reverted, and so remain for a later sync. */
  isDeferred?: WriteCheck;
  /** Scans both sides completely, and not only where a watcher had an event. */
  isFull?: boolean;
}

/** The remote changes of one sync, by their outcome. */
export interface SyncReport {
  acceptedPaths: string[];
  deniedPaths: string[];
  conflictingPaths: string[];
  /** False if a path kept changing while it was transferred. */
  isComplete: boolean;
  /** The first remote change that could not be stored. It is tried again by the next sync. */
  error?: AppError;
}

export interface Replica extends Disposable {
  root: string;
  remoteRoot: string;
  /** Whether the host may have changes that `mirror` lacks. */
  isStale(mirror: MirrorRpc): boolean;
  syncChanges(mirror: MirrorRpc, request: SyncRequest): Promise<SyncReport>;
  listRemoteChunks(): ChunkRef[];
  /** Lists the dependency directories that the host has a placeholder for, with whether the copy has them. */
  listDependencies(): { path: string; isInstalled: boolean }[];
}

export function createReplica(options: ReplicaOptions): Replica {
  const { root, remoteRoot, exclusion, stagesInParent, chunkSource, isAtomic = false } = options;
  let hasHostEvents = true;
  const index = createTreeIndex({
    ...options,
    onEvent() {
      hasHostEvents = true;
      options.onEvent();
    },
  });
  const writer = createTreeWriter(index, stagesInParent ? dirname(root) : root);
  const hostSide = { endpoint: createTreeEndpoint(() => ({ index, writer })), root };
  const mutex = pLimit(1);
  const base = new Map<string, TreeEntry>();
  const pendingPaths = new Set<string>();
  const placeholderPaths = new Set<string>();
  let remote = createRemoteEntries(root);
  /** The process that has the tree open. Undefined after a failure, which makes the next sync list the tree again. */
  let currentMirror: MirrorRpc | undefined;

  const listChunks = (treeRoot: string, entries: ReadonlyMap<string, TreeEntry>): ChunkRef[] =>
    [...entries].flatMap(([path, entry]) => listChunkRefs(treeRoot, path, entry));

  function setBase(path: string, entry: TreeEntry | null | undefined): void {
    if (entry) base.set(path, entry);
    else base.delete(path);
  }

  function listRemoteChanges(mirror: MirrorRpc, isFull: boolean, isOpen: boolean): Promise<Map<string, string>> {
    let treeOptions: RemoteTreeOptions | undefined;
    if (!isOpen) {
      remote = createRemoteEntries(root);
      for (const path of base.keys()) pendingPaths.add(path);
      const includedPaths = [...base].flatMap(([path, { kind }]) =>
        kind === "directory" && isDependencyDirectoryName(basename(path)) ? path : [],
      );
      treeOptions = { exclusion, stagesInParent, includedPaths };
    }
    return remote.readPages(
      (isFirst) => mirror.listChanges(remoteRoot, isFull, isFirst ? treeOptions : undefined),
      (path) => pendingPaths.add(path),
    );
  }

  /** Nothing is sent for a placeholder, and `linked` directories are no part of the tree. */
  function getVersions(path: string): Record<"hostEntry" | "remoteEntry", TreeEntry | undefined> {
    const [hostEntry, remoteEntry] = [index.getEntry(path), remote.entries.get(path)];
    if (hostEntry?.kind === "dependencies") placeholderPaths.add(path);
    else placeholderPaths.delete(path);
    const isIgnored = hostEntry?.kind === "dependencies" && base.get(path)?.kind !== "dependencies";
    return {
      hostEntry: isIgnored ? undefined : hostEntry,
      remoteEntry: remoteEntry?.kind === "dependencies" && exclusion !== "installed" ? undefined : remoteEntry,
    };
  }

  function planChanges(
    { canWrite, isDeferred }: SyncRequest,
    report: SyncReport,
  ): Record<"pulls" | "pushes", TreeChange[]> {
    const [pulls, pushes]: [TreeChange[], TreeChange[]] = [[], []];
    for (const path of pendingPaths) {
      const { hostEntry, remoteEntry } = getVersions(path);
      const hasRemoteChange = !isSameEntry(remoteEntry, base.get(path));
      if (isSameEntry(hostEntry, remoteEntry)) {
        setBase(path, hostEntry);
        pendingPaths.delete(path);
      } else if (!hasRemoteChange) pushes.push([path, hostEntry ?? null]);
      else if (canWrite && !isDeferred?.(path, hostEntry, remoteEntry)) {
        const isWritable = canWrite(path, hostEntry, remoteEntry);
        if (isWritable && isSameEntry(hostEntry, base.get(path))) pulls.push([path, remoteEntry ?? null]);
        else pushes.push(rejectChange(path, isWritable ? report.conflictingPaths : report.deniedPaths));
      }
    }
    if (isAtomic && report.conflictingPaths.length)
      for (const [path] of pulls.splice(0)) pushes.push(rejectChange(path, report.conflictingPaths));
    return { pulls, pushes };
  }

  /** Makes the host's version count as a change, so that it replaces the remote one. */
  function rejectChange(path: string, rejectedPaths: string[]): TreeChange {
    const { hostEntry, remoteEntry } = getVersions(path);
    rejectedPaths.push(path);
    setBase(path, remoteEntry);
    return [path, hostEntry ?? null];
  }

  function indexChunks(changes: TreeChange[], listRefs: () => ChunkRef[]): Map<string, ChunkRef> {
    const totalBytes = changes.reduce((sum, [, entry]) => sum + getEntrySize(entry), 0);
    if (totalBytes > MAX_TREE_BYTES || changes.length > 2 * MAX_ENTRY_COUNT) throw createTreeSizeError(root);
    return new Map(totalBytes < MIN_REUSE_BYTES ? [] : listRefs().map((ref) => [ref.hash, ref]));
  }

  /** Returns whether a path must be tried again. */
  function recordOutcomes(
    changes: TreeChange[],
    failures: CommitFailures,
    isPull: boolean,
    report: SyncReport,
  ): boolean {
    const codes = new Map(failures);
    let needsRetry = false;
    for (const [path, entry] of changes) {
      const code = codes.get(path);
      if (!code) {
        setBase(path, entry);
        if (isPull) report.acceptedPaths.push(path);
        else remote.setEntry(path, entry);
        getVersions(path);
        pendingPaths.delete(path);
      } else if (code === STALE_CODE) needsRetry = true;
      else if (code === "ENOTEMPTY") {
        // The directory has entries that the other side lacks, so it stays, and is copied back.
        setBase(path, entry);
        needsRetry = true;
      } else report.error ??= new AppError("remote_transfer_failed", { path: decodePath(path), code });
    }
    return needsRetry;
  }

  async function runRound(
    mirror: MirrorRpc,
    request: SyncRequest,
    isFirst: boolean,
    report: SyncReport,
  ): Promise<boolean> {
    const { canWrite, isFull = false } = request;
    const isOpen = currentMirror === mirror;
    currentMirror = undefined;
    const needsListing = !isOpen || canWrite || !isFirst;
    const contents = needsListing ? await listRemoteChanges(mirror, isFull, isOpen) : undefined;
    // The writer compares each path with the disk, so a change whose event is still queued is not overwritten.
    if (hasHostEvents || isFull || !canWrite || !isFirst) {
      hasHostEvents = false;
      for (const path of await index.scanChanges(isFull)) pendingPaths.add(path);
    }
    const { pulls, pushes: plannedPushes } = planChanges(request, report);
    const remoteSide = { endpoint: mirror, root: remoteRoot };
    let needsRetry = false;
    if (pulls.length) {
      using _staging = writer;
      const refs = indexChunks(pulls, () => (isFirst ? listChunks(root, base) : []));
      const findChunk = (hash: string): string | ChunkRef | undefined => contents?.get(hash) ?? refs.get(hash);
      const failures = await transferChanges({
        source: remoteSide,
        target: hostSide,
        changes: pulls,
        findChunk,
        isAtomic,
      });
      needsRetry = recordOutcomes(pulls, failures, true, report);
    }
    const pushes = plannedPushes.length ? (options.filterPushes?.(plannedPushes) ?? plannedPushes) : [];
    const refs = indexChunks(pushes, () =>
      isFirst ? [...(chunkSource?.listRemoteChunks() ?? []), ...listChunks(remoteRoot, remote.entries)] : [],
    );
    for (const changes of pushes.length ? splitChanges(pushes) : []) {
      const findChunk = (hash: string): ChunkRef | undefined => refs.get(hash);
      const failures = await transferChanges({
        source: hostSide,
        target: remoteSide,
        changes,
        findChunk,
        isAtomic: false,
      });
      if (recordOutcomes(changes, CommitFailures.parse(failures), false, report)) needsRetry = true;
    }
    currentMirror = mirror;
    return needsRetry;
  }

  return {
    root,
    remoteRoot,
    isStale: (mirror) => hasHostEvents || currentMirror !== mirror,
    listRemoteChunks: () => listChunks(remoteRoot, remote.entries),
    listDependencies: () => [...placeholderPaths].map((path) => ({ path, isInstalled: remote.entries.has(path) })),

    syncChanges: (mirror, request) =>
      mutex(async () => {
        const report: SyncReport = { acceptedPaths: [], deniedPaths: [], conflictingPaths: [], isComplete: false };
        for (let round = 0; round < MAX_ROUND_COUNT && !report.isComplete; round++) {
          // A path that stays stale may have changed without an event.
          const isFull = request.isFull || round === MAX_ROUND_COUNT - 2;
          report.isComplete = !(await runRound(mirror, { ...request, isFull }, round === 0, report));
        }
        return report;
      }),

    [Symbol.dispose]: index[Symbol.dispose],
  };
}
