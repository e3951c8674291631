// The host's copy of a checkout, which the runner cannot modify, and as many older versions as the quota allows.
import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { AppError } from "@glassbox/protocol";
import {
  type CheckoutState,
  countAttachmentBytes,
  createAttachmentReader,
  type Entry,
  hashChunk,
  type RpcResult,
  type ScanParams,
} from "@glassbox/runner-protocol";
import {
  type ChangeSet,
  getChunkHashes,
  isContentStored,
  isSameVersion,
  mergeChange,
  type Version,
} from "./changes.ts";
import type { CheckpointDatabase, RecordRow } from "./database.ts";
import type { RunnerProvider } from "./runner.ts";

/**
 * The share of the quota above which large files are not stored, so that source files still fit, and eviction starts.
 */
const HIGH_WATER_RATIO = 0.75;
/** The share of the quota at which eviction stops. */
const LOW_WATER_RATIO = 0.5;
const MAX_SESSION_RESETS = 3;
const IMPORT_BATCH_SIZE = 100;
const MAX_RECENT_PATH_COUNT = 1000;

/** A live view of the checkout as of the latest checkpoint. */
export interface WorkspaceSnapshot {
  getVersion(path: string): Version;
  listPaths(): string[];
  listEntries(): Iterable<[path: string, entry: Entry]>;
  countPaths(): number;
  /** Increases with every change. */
  getRevision(): number;
  /** Returns the paths that have changed since `revision`, or undefined if that is too long ago. */
  listChangedPaths(revision: number): string[] | undefined;
  /** Whether `version` can be restored: its content was stored and has not been evicted. */
  hasContent(version: Version): boolean;
  getContentSize(version: Version): number;
  readChunk(hash: string): Promise<Buffer | undefined>;
}

type KnownEntry = NonNullable<ScanParams["knownEntries"]>[number];

export type ScanOptions = Omit<ScanParams, "sessionId" | "knownEntries" | "remainingBytes">;

/**
 * Receives one page of changes, and `state` with the last page. `priorChanges` preceded the write of the running file
 * tool. Returns the records to save in the same transaction.
 */
type ChangeListener = (changes: ChangeSet, state: CheckoutState | undefined, priorChanges: ChangeSet) => RecordRow[];

/** These methods must not run concurrently. */
export interface MutableSnapshot extends WorkspaceSnapshot {
  /** Scans the checkout and stores what has changed. That is on disk only after `CheckpointDatabase.syncToDisk`. */
  sync(options: ScanOptions, onChanges: ChangeListener): Promise<void>;
  /** Stores those of `hashes` that are not stored yet. */
  importChunks(hashes: string[], readChunk: (hash: string) => Promise<Buffer>): Promise<void>;
  /** Evicts the oldest versions if the quota is nearly used. Current versions and those of a merge base are never evicted. */
  evictOldVersions(): Promise<void>;
  /**
   * Deletes the records of `chatId`, and the content of `versions` that is neither current nor in `retainedVersions`.
   */
  deleteChat(chatId: string, versions: Version[], retainedVersions: Version[]): Promise<void>;
}

const sumValues = (values: Iterable<number>): number => Iterator.from(values).reduce((sum, value) => sum + value, 0);

export async function openSnapshot(
  database: CheckpointDatabase,
  getRunner: RunnerProvider,
  quotaBytes: number,
): Promise<MutableSnapshot> {
  let entries = await database.loadEntries();
  const chunkSizes = new Map((await database.listChunks()).map(({ hash, size }) => [hash, size]));
  let usedBytes = sumValues(chunkSizes.values());
  let sessionId = randomUUID();
  let revision = 0;
  /** The path of each of the latest revisions, oldest first. */
  let recentPaths: string[] = [];
  /** The chunks received so far of a file that may continue in the next page. */
  let pendingHashes: string[] = [];

  const getVersion = (path: string): Version => entries.get(path) ?? null;
  const listPinnedHashes = async (): Promise<Set<string>> =>
    new Set([...entries.values(), ...(await database.merges.loadBase()).values()].flatMap(getChunkHashes));

  async function applyScanEntries(
    { entries: scanEntries, attachment }: NonNullable<RpcResult<"scanFiles">>,
    getRecords: (changes: ChangeSet, priorChanges: ChangeSet) => RecordRow[],
  ): Promise<void> {
    const newChunks = new Map<string, Buffer>();
    const newVersions = new Map<string, Version>();
    const changes: ChangeSet = new Map();
    const priorChanges: ChangeSet = new Map();
    const readChunk = createAttachmentReader(attachment);
    for (const scanEntry of scanEntries) {
      const { path, entry, byteLength, hash: unchangedHash, more, deletedBefore, isBaseline, firstEventAt } = scanEntry;
      if (byteLength !== undefined) {
        const bytes = readChunk(byteLength);
        const hash = hashChunk(bytes);
        if (!chunkSizes.has(hash)) newChunks.set(hash, bytes);
        pendingHashes.push(hash);
      } else if (unchangedHash) pendingHashes.push(unchangedHash);
      else pendingHashes = [];
      if (more) continue;
      const content = entry?.kind === "file" ? pendingHashes.splice(0).join(" ") || undefined : entry?.content;
      const attributes = scanEntry.hasAttributes ? (await getRunner()).readAttributes(path) : undefined;
      const after = entry && { ...entry, content, attributes };
      const before = newVersions.has(path) ? (newVersions.get(path) ?? null) : getVersion(path);
      if (isSameVersion(before, after) && before?.stamp === after?.stamp && before?.identity === after?.identity)
        continue;
      newVersions.set(path, after);
      const timestamp = after?.changedAt ?? deletedBefore;
      if (!isBaseline)
        mergeChange(scanEntry.isPrior ? priorChanges : changes, path, { before, after, timestamp, firstEventAt });
    }
    const addedBytes = sumValues(newChunks.values().map(({ length }) => length));
    if (usedBytes + addedBytes > quotaBytes) throw new AppError("checkpoint_quota_exceeded", { quotaBytes });

    const allChanges = [...priorChanges.values(), ...changes.values()];
    // `getRecords` can delete from both sets.
    const changedPaths = [...priorChanges.keys(), ...changes.keys()];
    const records = getRecords(changes, priorChanges);
    const releasedHashes = allChanges.flatMap(({ before }) => getChunkHashes(before));
    if (newChunks.size || newVersions.size || records.length)
      await database.applyUnsyncedUpdate({ chunks: newChunks, entries: newVersions, releasedHashes, records });
    for (const [hash, { length }] of newChunks) chunkSizes.set(hash, length);
    usedBytes += addedBytes;
    revision += changedPaths.length;
    if (changedPaths.length) recentPaths = [...recentPaths, ...changedPaths].slice(-MAX_RECENT_PATH_COUNT);
    for (const [path, version] of newVersions)
      if (version) entries.set(path, version);
      else entries.delete(path);
  }

  /** With `isReset`, first tells the runner which entries the host has. `unstoredBytes` count against the quota. */
  async function requestPage(
    options: ScanOptions,
    isReset: boolean,
    unstoredBytes = 0,
  ): Promise<RpcResult<"scanFiles">> {
    const reservedBytes = usedBytes + unstoredBytes;
    if (isReset) pendingHashes = [];
    const runner = await getRunner();
    const describeEntry = ([path, { kind, stamp, content }]: [string, Entry]): KnownEntry =>
      runner.isRemote && kind === "file" && content ? [path, kind, stamp, content] : [path, kind, stamp];
    return runner.scanFiles({
      ...options,
      sessionId,
      remainingBytes: {
        smallFiles: quotaBytes - reservedBytes,
        largeFiles: quotaBytes * HIGH_WATER_RATIO - reservedBytes,
      },
      knownEntries: isReset ? [...entries].map(describeEntry) : undefined,
    });
  }

  async function deleteChunks(hashes: string[], chatId?: string): Promise<void> {
    await database.deleteChunks(hashes, chatId);
    for (const hash of hashes) {
      usedBytes -= chunkSizes.get(hash) ?? 0;
      chunkSizes.delete(hash);
    }
  }

  return {
    getVersion,
    listPaths: () => [...entries.keys()],
    listEntries: () => entries.entries(),
    countPaths: () => entries.size,
    getRevision: () => revision,
    listChangedPaths: (since) =>
      revision - since > recentPaths.length ? undefined : recentPaths.slice(recentPaths.length - (revision - since)),
    hasContent: (version) => isContentStored(version) && getChunkHashes(version).every((hash) => chunkSizes.has(hash)),
    getContentSize: (version) => sumValues(getChunkHashes(version).map((hash) => chunkSizes.get(hash) ?? 0)),
    readChunk: database.readChunk,

    async sync(options, onChanges) {
      let nextPage = requestPage(options, false);
      try {
        for (let hasMore = true, resetCount = 0; hasMore;) {
          let page = await nextPage;
          if (!page && resetCount++ < MAX_SESSION_RESETS) page = await requestPage(options, true);
          if (!page) throw new AppError("checkpoint_scan_interrupted");
          hasMore = page.more;
          if (hasMore) {
            // The runner reads the next page while this one is stored, which blocks this thread.
            nextPage = requestPage(options, false, countAttachmentBytes(page.attachment));
            await Promise.race([nextPage, setImmediate()]);
          }
          const state = hasMore ? undefined : (page.state ?? { heads: [] });
          await applyScanEntries(page, (changes, priorChanges) => onChanges(changes, state, priorChanges));
        }
      } catch (error) {
        await Promise.allSettled([nextPage]);
        // The runner assumes that the host stored the last page. A new session makes it compare with the stored
        // entries.
        sessionId = randomUUID();
        entries = await database.loadEntries();
        throw error;
      }
    },

    async importChunks(hashes, readChunk) {
      const missingHashes = [...new Set(hashes)].filter((hash) => !chunkSizes.has(hash));
      for (let offset = 0; offset < missingHashes.length; offset += IMPORT_BATCH_SIZE) {
        const chunks = new Map<string, Buffer>();
        for (const hash of missingHashes.slice(offset, offset + IMPORT_BATCH_SIZE))
          chunks.set(hash, await readChunk(hash));
        await database.applyUpdate({ chunks });
        for (const [hash, { length }] of chunks) {
          chunkSizes.set(hash, length);
          usedBytes += length;
        }
      }
    },

    async evictOldVersions() {
      if (usedBytes <= quotaBytes * HIGH_WATER_RATIO) return;
      const pinnedHashes = await listPinnedHashes();
      const evictedHashes: string[] = [];
      let excessBytes = usedBytes - quotaBytes * LOW_WATER_RATIO;
      for (const { hash, size } of await database.listChunks()) {
        if (excessBytes <= 0) break;
        if (pinnedHashes.has(hash)) continue;
        evictedHashes.push(hash);
        excessBytes -= size;
      }
      await deleteChunks(evictedHashes);
    },

    async deleteChat(chatId, versions, retainedVersions) {
      const retainedHashes = (await listPinnedHashes()).union(new Set(retainedVersions.flatMap(getChunkHashes)));
      await deleteChunks([...new Set(versions.flatMap(getChunkHashes)).difference(retainedHashes)], chatId);
    },
  };
}
