// Keeps an index in sync with the files of its checkout.
import { setTimeout as sleep } from "node:timers/promises";
import { decodePath, encodePath, type RpcResult, SECRET_FILE_PATTERN } from "@glassbox/runner-protocol";
import pLimit from "p-limit";
import type { FileVersion } from "./database.ts";
import type { IndexCaller } from "./index-client.ts";
import type { FileSnapshot, SearchRunner, SnapshotSource } from "./sources.ts";

const BATCH_SIZE = 50;
/** The batch size while no search waits. A pause takes effect only once the running batch is parsed and written. */
const BACKGROUND_BATCH_SIZE = 15;
/** If more files than this are pending, a search waits only for the `CANDIDATE_COUNT` that match it best. */
const MAX_AWAITED_FILE_COUNT = 1000;
const CANDIDATE_COUNT = 60;
const MAX_FILE_COUNT = 100_000;
const IGNORE_FILE_PATTERN = /(^|\/)\.(git|rg|glassbox|cursor)?ignore$/;
const BUSY_POLL_MS = 20;
/** On a server that is always busy, one batch is still indexed this often. */
const MAX_PAUSE_MS = 10_000;

export interface IndexerDependencies {
  callIndex: IndexCaller;
  snapshots: SnapshotSource;
  getRunner(): Promise<SearchRunner>;
  /** Whether tool calls are running. Background indexing pauses for them. */
  isBusy(): boolean;
}

export interface Indexer {
  /** Resolves once the index matches the current files. Pauses between batches while `isBusy()` is true. */
  update(): Promise<void>;
  /** Like `update`, but if many files are pending, resolves once those that match `terms` best are indexed. */
  updateForSearch(terms: string[]): Promise<void>;
  /** Lists the indexable files again at the next update. Ignore rules can change unseen, as in `.git/info/exclude`. */
  invalidateFileList(): void;
  /** Discards what is cached about the index's content, which is unknown after a failure. */
  reset(): void;
  countPendingFiles(): number;
  /** Resolves once `isBusy()` is false, a search is waiting for the whole index, or the maximum pause has passed. */
  waitWhileBusy(): Promise<void>;
  /** Tells `waitWhileBusy` that a search is running, until the result is disposed. */
  suspendPauses(): Disposable;
}

type PendingFile = FileVersion & { changedAt: number };

/** The signature is empty if `snapshot` lacks the file. */
function describeFile(snapshot: FileSnapshot, path: string): PendingFile {
  const version = snapshot.getVersion(encodePath(path));
  return { path, signature: version?.content ?? version?.stamp ?? "", changedAt: version?.changedAt ?? 0 };
}

export function createIndexer({ callIndex, snapshots, getRunner, isBusy }: IndexerDependencies): Indexer {
  /** The signature of each indexed file by path; undefined until it is loaded from the index. */
  let cachedSignatures: Map<string, string> | undefined;
  let indexablePaths = new Set<string>();
  /** Identifies `indexablePaths` to the runner. Undefined until the first plan. */
  let fileListId: string | undefined;
  let isFileListStale = true;
  /** The revision of the snapshot that was last compared with the index. */
  let plannedRevision: number | undefined;
  /** The files to index, the most recently changed last. */
  let pendingFiles: PendingFile[] = [];
  /** Stands for the length of `pendingFiles` until the first plan. */
  let estimatedPendingCount = 0;
  let waitingSearchCount = 0;
  let needsPurge = false;
  let activeBuild: Promise<void> | undefined;
  /** The worker writes one batch while the runner parses the next. */
  let pendingWrite = Promise.resolve();
  /** Serializes planning and indexing, so that a batch that was masked before a secret was known is purged. */
  const mutex = pLimit(1);

  function resetState(): void {
    cachedSignatures = undefined;
    fileListId = undefined;
    isFileListStale = true;
    plannedRevision = undefined;
    pendingFiles = [];
    estimatedPendingCount = 0;
    pendingWrite = Promise.resolve();
  }

  function resetAndRethrow(error: unknown): never {
    resetState();
    throw error;
  }

  async function waitWhileBusy(): Promise<void> {
    const deadline = performance.now() + MAX_PAUSE_MS;
    // A search that does not wait for the whole index must not compete with it.
    const shouldPause = (): boolean =>
      waitingSearchCount ? !fileListId || pendingFiles.length > MAX_AWAITED_FILE_COUNT : isBusy();
    while (shouldPause() && performance.now() < deadline) await sleep(BUSY_POLL_MS, undefined, { ref: false });
  }

  async function loadSignatures(): Promise<Map<string, string>> {
    cachedSignatures ??= new Map((await callIndex("listFiles")).map(({ path, signature }) => [path, signature]));
    return cachedSignatures;
  }

  /** Returns the paths that it added to or removed from `indexablePaths`, or undefined if it replaced them all. */
  async function updateFileList(): Promise<string[] | undefined> {
    isFileListStale = false;
    const { id, addedPaths, removedPaths } = await (await getRunner()).listIndexableFiles({ previousId: fileListId });
    fileListId = id;
    if (!removedPaths) indexablePaths = new Set();
    for (const path of removedPaths ?? []) indexablePaths.delete(path);
    for (const path of addedPaths) if (indexablePaths.size < MAX_FILE_COUNT) indexablePaths.add(path);
    return removedPaths?.concat(addedPaths);
  }

  /** Removes obsolete files from the index, and updates `pendingFiles`. Examines only the paths that have changed. */
  async function planBatches(): Promise<void> {
    const snapshot = await snapshots.getSnapshot();
    const signatures = await loadSignatures();
    const revision = snapshot.getRevision();
    if (revision === plannedRevision && !isFileListStale) return;

    const changedPaths =
      plannedRevision === undefined ? undefined : snapshot.listChangedPaths(plannedRevision)?.map(decodePath);
    const affectsFileList = (path: string): boolean => !indexablePaths.has(path) || IGNORE_FILE_PATTERN.test(path);
    const listChanges =
      isFileListStale || !changedPaths || changedPaths.some(affectsFileList) ? await updateFileList() : [];
    // A value can become a secret after a file that contains it was indexed.
    const hasNewSecrets =
      signatures.size > 0 && (changedPaths ?? snapshot.listPaths()).some((path) => SECRET_FILE_PATTERN.test(path));
    const pathsWithSecrets = hasNewSecrets ? await (await getRunner()).listFilesWithSecrets({}) : [];
    const affectedPaths = new Set(
      changedPaths && listChanges
        ? [...changedPaths, ...listChanges, ...pathsWithSecrets]
        : [...indexablePaths, ...signatures.keys(), ...pendingFiles.map(({ path }) => path)],
    );
    const currentFiles = [...affectedPaths.intersection(indexablePaths)]
      .map((path) => describeFile(snapshot, path))
      .filter(({ signature }) => signature);
    const missingPaths = affectedPaths
      .intersection(signatures)
      .difference(new Set(currentFiles.map(({ path }) => path)));
    const obsoletePaths = [...missingPaths, ...pathsWithSecrets];
    if (obsoletePaths.length) await callIndex("updateFiles", [], obsoletePaths);
    for (const path of obsoletePaths) signatures.delete(path);
    needsPurge ||= pathsWithSecrets.length > 0;

    pendingFiles = [
      ...pendingFiles.filter(({ path }) => !affectedPaths.has(path)),
      ...currentFiles
        .filter(({ path, signature }) => signature !== signatures.get(path))
        .sort((a, b) => a.changedAt - b.changedAt),
    ];
    plannedRevision = revision;
  }

  /** Parses `batch`, and starts to write it. Returns false if it is empty. */
  async function indexBatch(batch: FileVersion[]): Promise<boolean> {
    const signatures = await loadSignatures();
    if (!batch.length) return false;
    const chunkLists = await (await getRunner()).chunkFiles({ paths: batch.map(({ path }) => path) });
    await pendingWrite;
    const files = batch.map(({ path, signature }, index) => ({ path, signature, chunks: chunkLists[index] ?? [] }));
    pendingWrite = callIndex("updateFiles", files, []);
    // The next `await` reports a failure. Until then it must not count as an unhandled rejection.
    pendingWrite.catch(() => {});
    for (const { path, signature } of batch) signatures.set(path, signature);
    return true;
  }

  async function indexNextBatch(): Promise<boolean> {
    await planBatches();
    return indexBatch(pendingFiles.splice(waitingSearchCount ? -BATCH_SIZE : -BACKGROUND_BATCH_SIZE));
  }

  async function buildIndex(): Promise<void> {
    await waitWhileBusy();
    await mutex(planBatches);
    do await waitWhileBusy();
    while (await mutex(indexNextBatch));
    await pendingWrite;
    if (needsPurge) await callIndex("purge");
    needsPurge = false;
  }

  async function updateIndex(): Promise<void> {
    const snapshot = await snapshots.sync();
    do {
      activeBuild ??= buildIndex()
        .catch(resetAndRethrow)
        .finally(() => {
          activeBuild = undefined;
        });
      await activeBuild;
    } while (snapshot.getRevision() !== plannedRevision || isFileListStale);
  }

  const findCandidates = async (terms: string[], signal?: AbortSignal): Promise<RpcResult<"findCandidateFiles">> =>
    (await getRunner()).findCandidateFiles({ terms, limit: CANDIDATE_COUNT }, { signal });

  /**
   * An empty index has nothing obsolete, so its first files need not wait for a plan, which examines every path. Returns
   * false, having done nothing, unless the index is empty and many files are pending.
   */
  async function indexFirstCandidates(snapshot: FileSnapshot, terms: string[]): Promise<boolean> {
    if (fileListId || snapshot.countPaths() <= MAX_AWAITED_FILE_COUNT || cachedSignatures?.size) return false;
    const revision = snapshot.getRevision();
    // The search runs while the index opens, and is aborted if that has content.
    using cleanup = new DisposableStack();
    const { signal } = cleanup.adopt(new AbortController(), (controller) => controller.abort());
    const candidates = findCandidates(terms, signal);
    candidates.catch(() => {});
    if ((await loadSignatures()).size) return false;
    const { paths, fileCount } = await candidates;
    if (fileCount <= MAX_AWAITED_FILE_COUNT) return false;
    await indexBatch(paths.map((path) => describeFile(snapshot, path)).filter(({ signature }) => signature));
    plannedRevision = revision;
    estimatedPendingCount = fileCount - paths.length;
    return true;
  }

  /** Returns false, having only planned, if few files are pending. */
  async function indexCandidates(snapshot: FileSnapshot, terms: string[]): Promise<boolean> {
    if (!(await indexFirstCandidates(snapshot, terms))) {
      await planBatches();
      if (pendingFiles.length <= MAX_AWAITED_FILE_COUNT) return false;
      const candidates = new Set((await findCandidates(terms)).paths);
      const { batch = [], remaining = [] } = Object.groupBy(pendingFiles, ({ path }) =>
        candidates.has(path) ? "batch" : "remaining",
      );
      pendingFiles = remaining;
      await indexBatch(batch);
    }
    await pendingWrite;
    return true;
  }

  async function updateForSearch(terms: string[]): Promise<void> {
    const isPartial = await mutex(indexCandidates, await snapshots.sync(), terms).catch(resetAndRethrow);
    const completion = updateIndex();
    if (!isPartial) return completion;
    // The next search repeats a failed update, and reports its error.
    completion.catch(() => {});
  }

  return {
    update: updateIndex,
    updateForSearch,
    reset: resetState,
    countPendingFiles: () => (fileListId ? pendingFiles.length : estimatedPendingCount),
    waitWhileBusy,

    suspendPauses() {
      waitingSearchCount++;
      return { [Symbol.dispose]: () => void waitingSearchCount-- };
    },

    invalidateFileList() {
      isFileListStale = true;
    },
  };
}
