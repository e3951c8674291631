// Builds the entries of a scan, and remembers what the host was last told about each path.
import { closeSync, constants, openSync, readlinkSync, type Stats } from "node:fs";
import {
  type Entry,
  getParentPath,
  getStatSignature,
  hashChunk,
  MAX_STORED_FILE_BYTES,
  RECENT_CHANGE_MS,
  readStats,
  type ScanEntry,
  type ScanParams,
  toFileEntry,
  toFileSystemPath,
  toPathBuffer,
} from "@glassbox/runner-protocol";
import { type ChangeWatcher, tryOrDefault } from "@glassbox/system";
import { readFileChunks } from "./chunks.ts";

const MAX_SMALL_FILE_BYTES = 1024 * 1024;

/** `bytes` is the chunk, which goes into the attachment of the entry's page. */
export type ReportedEntry = ScanEntry & { bytes?: Buffer };

/** What the host was last told about a path. */
export interface KnownEntry extends Pick<Entry, "kind" | "stamp"> {
  /** The stat signature of a file when it was read, even if it was too recent to send as `stamp`. */
  lastSignature?: string;
  /** For a large or remote file, the chunks that need not be sent again. */
  chunkHashes?: Set<string>;
  /** For a directory, its `ctime` when it was last listed, and the number of names that it had. */
  listing?: { ctimeMs: number; childCount: number };
}

/** Paths are encoded. Each `report` function updates `knownEntries`. */
export interface EntryReporter {
  /** By parent directory, and then by full path. */
  knownEntries: Map<string, Map<string, KnownEntry>>;
  getChildren(directory: string): Map<string, KnownEntry>;
  getKnownEntry(path: string): KnownEntry | undefined;
  getParentKind(path: string): Entry["kind"] | undefined;
  resetEntries(entries: NonNullable<ScanParams["knownEntries"]>): void;
  /** Limits the file content that later entries include. */
  setRemainingBytes(byteCounts: ScanParams["remainingBytes"]): void;
  reportEntry(path: string, entry: Entry): ReportedEntry;
  reportDescendantsDeleted(directory: string): Generator<ReportedEntry>;
  reportNonDirectory(path: string, stats: Stats | undefined): Generator<ReportedEntry>;
  /** Reports an unchanged file again, with its content even if it exceeds `MAX_STORED_FILE_BYTES`. */
  reportRequiredFile(path: string): Generator<ReportedEntry>;
  findModifiedFiles(): Generator<string>;
}

export function createEntryReporter(root: string, watcher: Pick<ChangeWatcher, "unwatch">): EntryReporter {
  const knownEntries = new Map<string, Map<string, KnownEntry>>();
  let remainingBytes: ScanParams["remainingBytes"] = { smallFiles: 0, largeFiles: 0 };

  const getChildren = (directory: string): Map<string, KnownEntry> =>
    knownEntries.getOrInsertComputed(directory, () => new Map());
  const getKnownEntry = (path: string): KnownEntry | undefined => knownEntries.get(getParentPath(path))?.get(path);

  const getParentKind = (path: string): Entry["kind"] | undefined =>
    path.includes("/") ? getKnownEntry(getParentPath(path))?.kind : "folder";

  function reportEntry(path: string, entry: Entry): ReportedEntry {
    getChildren(getParentPath(path)).set(path, { kind: entry.kind, stamp: entry.stamp });
    return { path, entry };
  }

  function* reportDescendantsDeleted(directory: string, deletedBefore?: number): Generator<ReportedEntry> {
    for (const path of knownEntries.get(directory)?.keys() ?? []) {
      yield* reportDescendantsDeleted(path, deletedBefore);
      yield { path, entry: null, deletedBefore };
    }
    knownEntries.delete(directory);
    watcher.unwatch(directory);
  }

  /** A file that is too large or unreadable is reported without content. */
  function* reportFile(path: string, stats: Stats, isRequired = false): Generator<ReportedEntry> {
    const entry = toFileEntry(stats);
    const isLarge = stats.size > MAX_SMALL_FILE_BYTES;
    const maxBytes = Math.min(
      isRequired ? Infinity : MAX_STORED_FILE_BYTES,
      isLarge ? remainingBytes.largeFiles : remainingBytes.smallFiles,
    );
    const flags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
    const descriptor =
      stats.size <= maxBytes ? tryOrDefault(() => openSync(toFileSystemPath(root, path), flags)) : undefined;
    if (descriptor === undefined) return yield reportEntry(path, entry);

    remainingBytes = {
      smallFiles: remainingBytes.smallFiles - stats.size,
      largeFiles: remainingBytes.largeFiles - stats.size,
    };
    const previousHashes = getKnownEntry(path)?.chunkHashes;
    // A later scan that read a required file again would drop its content.
    const stamp = !isRequired && Date.now() - stats.ctimeMs < RECENT_CHANGE_MS ? "" : entry.stamp;
    const storedEntry = stamp ? entry : { ...entry, stamp };
    const known: KnownEntry = { kind: "file", stamp, lastSignature: entry.stamp };
    getChildren(getParentPath(path)).set(path, known);
    try {
      const chunkHashes = new Set<string>();
      for (const { bytes, hasMore } of readFileChunks(descriptor, stats.size)) {
        const hash = isLarge || previousHashes ? hashChunk(bytes) : undefined;
        if (hash) chunkHashes.add(hash);
        yield hash && previousHashes?.has(hash)
          ? { path, entry: storedEntry, hash, more: hasMore }
          : { path, entry: storedEntry, bytes, more: hasMore };
      }
      if (chunkHashes.size) known.chunkHashes = chunkHashes;
    } catch {
      // After a read error, an entry without content makes the host discard the chunks that it has received.
      yield reportEntry(path, entry);
    } finally {
      closeSync(descriptor);
    }
  }

  /** Sockets, pipes and devices are not tracked, so they count as deleted. */
  function* reportNonDirectory(path: string, stats: Stats | undefined): Generator<ReportedEntry> {
    const deletedBefore = (stats ?? readStats(root, getParentPath(path)))?.ctimeMs;
    yield* reportDescendantsDeleted(path, deletedBefore);
    const target = stats?.isSymbolicLink() && tryOrDefault(() => readlinkSync(toPathBuffer(root, path), "latin1"));
    if (stats?.isFile()) yield* reportFile(path, stats);
    else if (target)
      yield reportEntry(path, { kind: "link", mode: 0, content: target, stamp: "", changedAt: stats?.ctimeMs });
    else if (knownEntries.get(getParentPath(path))?.delete(path)) yield { path, entry: null, deletedBefore };
  }

  function* findModifiedFiles(): Generator<string> {
    for (const children of knownEntries.values())
      for (const [path, { kind, stamp, lastSignature }] of children) {
        const stats = kind === "file" && readStats(root, path);
        if (stats && getStatSignature(stats) !== (stamp || lastSignature)) yield path;
      }
  }

  function* reportRequiredFile(path: string): Generator<ReportedEntry> {
    const stats = readStats(root, path);
    if (!stats?.isFile() || getKnownEntry(path)?.stamp !== getStatSignature(stats)) return;
    for (const entry of reportFile(path, stats, true)) yield { ...entry, isBaseline: true };
  }

  return {
    knownEntries,
    getChildren,
    getKnownEntry,
    getParentKind,
    reportEntry,
    reportDescendantsDeleted,
    reportNonDirectory,
    reportRequiredFile,
    findModifiedFiles,
    setRemainingBytes(byteCounts) {
      remainingBytes = byteCounts;
    },
    resetEntries(entries) {
      knownEntries.clear();
      for (const [path, kind, stamp, content] of entries)
        getChildren(getParentPath(path)).set(path, {
          kind,
          stamp,
          chunkHashes: content ? new Set(content.split(" ")) : undefined,
        });
    },
  };
}
