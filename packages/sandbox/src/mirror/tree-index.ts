// Tracks the entries of one directory tree with a watcher and stat signatures. It follows no symbolic link.
import { closeSync, readlinkSync, readSync, type Stats } from "node:fs";
import { basename } from "node:path";
import {
  getParentPath,
  getStatSignature,
  hashChunk,
  listChildPaths,
  readStats,
  toPathBuffer,
} from "@glassbox/runner-protocol";
import { createTimeSlicer, createWatcher, isTempName, openNoFollow, tryOrDefault } from "@glassbox/system";
import { CHUNK_BYTES, type ChunkRef, isSameEntry, MAX_TREE_BYTES, type TreeEntry } from "./protocol.ts";

/** A file that was read this soon after a change could change again and keep its stat signature. */
const TIMESTAMP_GRANULARITY_MS = 20;

/** What a copy has instead of the real entry: a file's content, or a link's target. */
type Substitute = Buffer | { target: string };

export interface TreeIndexOptions {
  root: string;
  /** A directory in which the watcher can create files. */
  tempDirectory: string;
  isOmitted?(path: string): boolean;
  /** Is not asked about a path that the index has as an ordinary directory. */
  isDependencyDirectory?(path: string): boolean;
  findSubstitute?(path: string, stats: Stats): Substitute | undefined;
  /** Called for each event of the watcher. */
  onEvent(): void;
}

interface IndexRecord {
  entry: TreeEntry;
  signature: string;
  /** The next scan must read the file even if its signature is the same. */
  isRecent?: boolean;
  content?: Buffer;
}

export interface TreeIndex extends Disposable {
  root: string;
  getEntry(path: string): TreeEntry | undefined;
  /** Returns the paths whose entries have changed. Without `isFull`, it examines only those that had an event. */
  scanChanges(isFull: boolean): Promise<string[]>;
  /** Whether `path` is on disk as it was at the last `scanChanges`. */
  isCurrent(path: string): boolean;
  /** Records a change that the caller has made, so that `scanChanges` does not report it. */
  recordChange(path: string, entry: TreeEntry | null): void;
  /** The caller must verify the hash. */
  readChunk(ref: ChunkRef): Buffer | undefined;
}

function readRange(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/** Represents a file that is not read, because its size alone makes a sync fail. */
function createOversizedEntry(): TreeEntry {
  const size = MAX_TREE_BYTES + CHUNK_BYTES;
  return { kind: "file", mode: 0, size, mtimeMs: 0, hashes: Array(size / CHUNK_BYTES).fill(hashChunk(Buffer.of())) };
}

export function createTreeIndex(options: TreeIndexOptions): TreeIndex {
  const { root, isOmitted, isDependencyDirectory, findSubstitute } = options;
  const watcher = createWatcher(root, options.tempDirectory, options.onEvent);
  /** By parent directory, and then by full path. */
  const records = new Map<string, Map<string, IndexRecord>>();
  /** The next `scanChanges` examines these without an event. */
  let unwatchedPaths = new Set<string>();
  let needsFullScan = true;

  const getRecord = (path: string): IndexRecord | undefined => records.get(getParentPath(path))?.get(path);
  const setRecord = (path: string, record: IndexRecord): unknown =>
    records.getOrInsertComputed(getParentPath(path), () => new Map()).set(path, record);

  function removeDescendants(directory: string, removedPaths: string[]): void {
    for (const path of records.get(directory)?.keys() ?? []) {
      removeDescendants(path, removedPaths);
      removedPaths.push(path);
    }
    records.delete(directory);
    watcher.unwatch(directory);
  }

  async function scanChanges(isFull: boolean): Promise<string[]> {
    const { eventTimes, isComplete } = await watcher.takeChanges();
    const changedPaths: string[] = [];
    const visitedPaths = new Set<string>();
    const candidates = [...eventTimes.keys(), ...unwatchedPaths];
    unwatchedPaths = new Set();
    const yieldIfDue = createTimeSlicer();

    async function hashFile(path: string, size: number): Promise<string[]> {
      using cleanup = new DisposableStack();
      const descriptor = cleanup.adopt(openNoFollow(toPathBuffer(root, path)), closeSync);
      const hashes: string[] = [];
      for (let position = 0; position < size; position += CHUNK_BYTES) {
        hashes.push(hashChunk(readRange(descriptor, position, Math.min(CHUNK_BYTES, size - position))));
        await yieldIfDue();
      }
      return hashes;
    }

    /** Returns null for a socket, a pipe or a device. */
    async function readRecord(path: string, stats: Stats, previous?: IndexRecord): Promise<IndexRecord | null> {
      const signature = getStatSignature(stats);
      const { size, mtimeMs } = stats;
      const mode = stats.mode & 0o777;
      const substitute = findSubstitute?.(path, stats);
      if (substitute) unwatchedPaths.add(path);
      if (Buffer.isBuffer(substitute)) {
        const hashes = [hashChunk(substitute)];
        const entry = { kind: "file", mode: 0o644, size: substitute.length, mtimeMs, hashes } as const;
        return { entry, signature, content: substitute };
      }
      if (substitute) return { entry: { kind: "link", ...substitute }, signature };
      if (stats.isDirectory()) {
        const isExcluded = previous?.entry.kind !== "directory" && isDependencyDirectory?.(path);
        return { entry: isExcluded ? { kind: "dependencies" } : { kind: "directory", mode: mode | 0o700 }, signature };
      }
      if (previous?.signature === signature && !previous.isRecent) return previous;
      if (stats.isSymbolicLink())
        return { entry: { kind: "link", target: readlinkSync(toPathBuffer(root, path), "latin1") }, signature };
      if (!stats.isFile()) return null;
      if (size > MAX_TREE_BYTES) return { entry: createOversizedEntry(), signature };
      const isRecent = Date.now() - stats.ctimeMs < TIMESTAMP_GRANULARITY_MS;
      const hashes = await hashFile(path, size);
      return { entry: { kind: "file", mode, size, mtimeMs: Math.max(0, mtimeMs), hashes }, signature, isRecent };
    }

    async function scanPath(path: string): Promise<void> {
      if (visitedPaths.has(path) || isTempName(basename(path))) return;
      visitedPaths.add(path);
      const previous = getRecord(path);
      const stats = isOmitted?.(path) ? null : readStats(root, path);
      const record = stats && (await readRecord(path, stats, previous).catch(() => undefined));
      // An entry that cannot be read is assumed to be unchanged.
      if (record === undefined) return;
      if (!isSameEntry(previous?.entry, record?.entry)) changedPaths.push(path);
      if (record) setRecord(path, record);
      else records.get(getParentPath(path))?.delete(path);
      if (record?.entry.kind === "directory") return scanChildren(path);
      if (previous?.entry.kind === "directory") removeDescendants(path, changedPaths);
      if (record?.entry.kind === "dependencies") unwatchedPaths.add(path);
    }

    async function scanChildren(directory: string): Promise<void> {
      await yieldIfDue();
      watcher.watch(directory);
      const paths = listChildPaths(root, directory);
      if (!paths) return;
      for (const path of [...paths, ...(records.get(directory)?.keys() ?? [])]) await scanPath(path);
    }

    if (isFull || needsFullScan || !isComplete) await scanChildren("");
    // Sorting puts each directory before its descendants.
    else
      for (const path of candidates.sort())
        if (!path.includes("/") || getRecord(getParentPath(path))?.entry.kind === "directory") await scanPath(path);
    needsFullScan = false;
    return changedPaths;
  }

  return {
    root,
    scanChanges,
    getEntry: (path) => getRecord(path)?.entry,

    isCurrent(path) {
      const [record, stats] = [getRecord(path), readStats(root, path)];
      if (!record || !stats) return !record && stats === null;
      const { kind } = record.entry;
      if (kind === "directory" || kind === "dependencies") return stats.isDirectory();
      return record.signature === getStatSignature(stats);
    },

    recordChange(path, entry) {
      const previousKind = getRecord(path)?.entry.kind;
      if (previousKind === "directory" && entry?.kind !== "directory") removeDescendants(path, []);
      if (!entry) return void records.get(getParentPath(path))?.delete(path);
      const stats = readStats(root, path);
      setRecord(path, { entry, signature: stats ? getStatSignature(stats) : "" });
      if (entry.kind === "directory" && previousKind !== "directory") watcher.watch(path);
      if (entry.kind === "dependencies" || previousKind === "dependencies") unwatchedPaths.add(path);
    },

    readChunk: ({ path, index, length }) =>
      getRecord(path)?.content ??
      tryOrDefault(() => {
        using cleanup = new DisposableStack();
        return readRange(cleanup.adopt(openNoFollow(toPathBuffer(root, path)), closeSync), index * CHUNK_BYTES, length);
      }),

    [Symbol.dispose]: watcher.close,
  };
}
