// One checkout as a side of a merge: its tree, its content, and the atomic change of its files.
import { AppError } from "@glassbox/protocol";
import {
  CHANGED_CONCURRENTLY,
  decodePath,
  type Entry,
  HIDDEN_BY_SANDBOX,
  type RpcParams,
  type RpcResult,
} from "@glassbox/runner-protocol";
import { type ChangeSet, getChunkHashes, isContentStored } from "../changes.ts";
import type { Recorder } from "../recorder.ts";
import type { ChangeRecord } from "../records.ts";
import { maskPaths, type RunnerProvider } from "../runner.ts";
import type { MutableSnapshot } from "../snapshot.ts";
import type { MergeStore } from "./store.ts";
import { type ContentStore, hasExcludedAncestor, readRequiredChunk, type Tree } from "./trees.ts";

const MAX_BATCH_LENGTH = 4e6;
/** Added to a batch's length for each chunk. */
const CHUNK_OVERHEAD = 500;

export interface MergeEndpoint {
  content: ContentStore;
  store: MergeStore;
  getRunner: RunnerProvider;
  listRecords(): Promise<ChangeRecord[]>;
  /** Scans every file. */
  scan(): Promise<void>;
  /** Returns a copy of the latest snapshot. */
  getTree(): Tree;
  /** Like `getTree`, but first adds those of `paths` that are in excluded directories to the snapshot. */
  getTreeWith(paths: Iterable<string>): Promise<Tree>;
  /** Stores the content of those of `paths` that scans skip for their size, if the quota allows. */
  storeLargeFiles(paths: string[]): Promise<void>;
  /** Stores the chunks that are not stored yet, from `source`. */
  importChunks(hashes: string[], source: Pick<ContentStore, "readChunk">): Promise<void>;
  /** Makes all of `changes` or none. They are recorded under `ownerId`, so that no running step is taken to have made them. */
  applyChanges(ownerId: string, changes: ChangeSet, source: Pick<ContentStore, "readChunk">): Promise<void>;
}

interface EndpointDependencies extends Pick<MergeEndpoint, "store" | "getRunner" | "listRecords"> {
  snapshot: MutableSnapshot;
  recorder: Recorder;
  logError(error: unknown, operation: string): void;
}

export async function runTransaction(
  getRunner: RunnerProvider,
  changes: ChangeSet,
  source: Pick<ContentStore, "readChunk">,
): Promise<void> {
  const runner = await getRunner();

  async function assertSuccess(failure: RpcResult<"commitTransaction">): Promise<void> {
    if (!failure) return;
    const { code } = failure;
    const [path = ""] = await maskPaths(getRunner, [decodePath(failure.path)]);
    if (code === CHANGED_CONCURRENTLY) throw new AppError("merge_outdated");
    if (code === HIDDEN_BY_SANDBOX) throw new AppError("merge_path_hidden", { path });
    throw /^(ENOSPC|EDQUOT)$/.test(code)
      ? new AppError("merge_disk_full")
      : new AppError("merge_write_failed", { path, code });
  }

  const pathChanges = [...changes].map(([path, { before, after }]) => ({ path, before, after }));
  await assertSuccess(await runner.beginTransaction({ changes: pathChanges }));
  try {
    let chunks: RpcParams["stageChunks"]["chunks"] = [];
    let batchLength = 0;
    for (const { path, after } of pathChanges)
      for (const hash of getChunkHashes(after)) {
        const data = (await readRequiredChunk(source, hash)).toString("base64");
        chunks.push({ path, data });
        batchLength += CHUNK_OVERHEAD + data.length;
        if (batchLength < MAX_BATCH_LENGTH) continue;
        await assertSuccess(await runner.stageChunks({ chunks }));
        [chunks, batchLength] = [[], 0];
      }
    await assertSuccess(await runner.stageChunks({ chunks }));
  } catch (error) {
    // If the runner has stopped, the next one removes the staged files.
    await runner.discardTransaction({}).catch(() => {});
    throw error;
  }
  await assertSuccess(await runner.commitTransaction({}));
}

export function createMergeEndpoint(dependencies: EndpointDependencies): MergeEndpoint {
  const { snapshot, recorder, store, getRunner, listRecords, logError } = dependencies;
  const getTree = (): Tree => new Map(snapshot.listPaths().map((path) => [path, snapshot.getVersion(path) as Entry]));

  return {
    content: snapshot,
    store,
    getRunner,
    listRecords,
    getTree,
    scan: () => recorder.refresh(true),

    getTreeWith: (paths) =>
      recorder.withLock(async (locked) => {
        const tree = getTree();
        const trackedPaths = [...paths].filter((path) => hasExcludedAncestor(tree, path));
        if (!trackedPaths.length) return tree;
        await locked.sync({ trackedPaths });
        return getTree();
      }),

    async storeLargeFiles(paths) {
      const requiredPaths = paths.filter((path) => !isContentStored(snapshot.getVersion(path)));
      if (requiredPaths.length) await recorder.withLock((locked) => locked.sync({ requiredPaths }));
    },

    importChunks: (hashes, source) =>
      recorder.withLock(() => snapshot.importChunks(hashes, (hash) => readRequiredChunk(source, hash))),

    applyChanges: (ownerId, changes, source) =>
      recorder.withLock(async (locked) => {
        const record = await locked.beginRecord({ chatId: ownerId, turnId: null, seq: 0 }, "restore");
        try {
          await runTransaction(getRunner, changes, source);
        } finally {
          // The outcome is decided by now, and the next checkpoint completes the record.
          await locked
            .endRecord(record, (recorded) => [...recorded.keys()].filter((path) => changes.has(path)))
            .catch((error: unknown) => logError(error, "take a checkpoint after a merge"));
        }
      }),
  };
}
