// The checkpoints of one checkout: a snapshot of its files, and a record of what each step changed.
import { AppError, type ChangedPaths, type StoredEvent } from "@glassbox/protocol";
import type { DeclaredWrites } from "@glassbox/runner-protocol";
import type { Version } from "./changes.ts";
import { type CommandRecorder, createCommandRecorder } from "./command-recorder.ts";
import type { CommitReader } from "./committed-steps.ts";
import { type CheckpointDatabase, openCheckpointDatabase } from "./database.ts";
import { computeDiffs, type FileDiffs } from "./diffs.ts";
import { type ChangeHistory, listChangeHistories } from "./history.ts";
import { createMarkerStore } from "./markers.ts";
import { createMergeEndpoint, type MergeEndpoint } from "./merge/endpoint.ts";
import { type ChangeClaim, openRecorder, type Recorder } from "./recorder.ts";
import { type ChangeRecord, deserializeRecord, type StepRef, selectTurnRecords } from "./records.ts";
import { type RestoreScope, revertRecords } from "./restore.ts";
import type { RunnerProvider } from "./runner.ts";
import { type MutableSnapshot, openSnapshot, type WorkspaceSnapshot } from "./snapshot.ts";
import {
  type RestoreSummary,
  summarizeChanges,
  summarizeLostPaths,
  summarizeRecords,
  summarizeRestore,
} from "./summaries.ts";

const MIN_SLOW_SCAN_PATH_COUNT = 500;

/** Disposal waits for a running checkpoint, which the caller can end by stopping the runner. */
export interface Checkpoints extends AsyncDisposable {
  /** Returns the snapshot without scanning. */
  getSnapshot(): Promise<WorkspaceSnapshot>;
  /** Stores the changes that the file watcher has reported, and returns the snapshot. */
  sync(): Promise<WorkspaceSnapshot>;
  /**
   * Once `precondition` resolves, examines every file in case the watcher missed a change, and evicts old versions.
   * Called when a turn starts. Commands and restores wait for it, and file tools do not.
   */
  refresh(precondition?: Promise<unknown>): Promise<void>;
  /** Whether this process's first scan is incomplete, and has found enough paths to take a while. */
  isFirstScanPending(): boolean;
  /**
   * Runs `task`, which must not reject, between two checkpoints. If the first fails, `task` does not run. If the second
   * fails, the next checkpoint completes the record. `deferSync` gets a promise that resolves once the second is on
   * disk. Without it, the result waits for that.
   */
  runWithCheckpoint<Result>(
    step: StepRef,
    source: "tool" | "command",
    task: () => Promise<Result & ChangeClaim>,
    writes?: DeclaredWrites,
    deferSync?: (synced: Promise<void>) => void,
  ): Promise<{ result: Result; changed: ChangedPaths }>;
  /** Takes a checkpoint, and reverts `scope` of the records that `selectRecords` picks from those of `step.chatId`. */
  restore(
    step: StepRef,
    selectRecords: (records: ChangeRecord[]) => ChangeRecord[],
    scope: RestoreScope,
  ): Promise<ChangeRecord>;
  /** Summarizes what the Changes tab lists for `turnId`. `indexPaths` changed in git's index only. */
  summarizeTurn(
    chatId: string,
    events: readonly StoredEvent[],
    turnId: string,
    indexPaths?: string[],
  ): Promise<ChangedPaths>;
  /** Records what background processes have changed since the last checkpoint. Called before they are stopped. */
  flush(): Promise<void>;
  summarizeRestore(record: ChangeRecord): Promise<RestoreSummary>;
  listRecords(chatId: string): Promise<ChangeRecord[]>;
  /** Lists the files of the Changes tab. With `commits`, each starts after its last committed step. */
  listHistories(records: ChangeRecord[], commits?: CommitReader): Promise<ChangeHistory[]>;
  /** Without `canReadFiles`, a file has a diff only if file tools alone changed it. */
  computeDiffs(records: ChangeRecord[], canReadFiles: boolean, commits?: CommitReader): Promise<FileDiffs>;
  /** Copies the closed records up to `parent.seq` to the fork `chatId`. A copy's id ends with its original's id. */
  copyRecords(parent: { chatId: string; seq: number }, chatId: string): Promise<void>;
  /** Makes the records of steps on the git ref `from` name `to`, so that a fork can undo them on its own branch. */
  renameRef(from: string, to: string): Promise<void>;
  /** Erases the chat's records, and the versions that only they refer to. */
  deleteChat(chatId: string): Promise<void>;
  /** Makes the latest checkpoint the base of merges. Called once, when an isolated checkout is created. */
  saveBase(): Promise<void>;
  getMergeEndpoint(): Promise<MergeEndpoint>;
}

export interface CheckpointOptions {
  databasePath: string;
  quotaBytes: number;
  getRunner: RunnerProvider;
  /** Receives the failures that no caller sees. */
  logError(error: unknown, operation: string): void;
}

interface Components {
  database: CheckpointDatabase;
  snapshot: MutableSnapshot;
  recorder: Recorder;
  recordCommand: CommandRecorder;
}

async function openComponents(options: CheckpointOptions, signal: AbortSignal): Promise<Components> {
  const { databasePath, quotaBytes, getRunner, logError } = options;
  const database = await openCheckpointDatabase(databasePath);
  try {
    const snapshot = await openSnapshot(database, getRunner, quotaBytes);
    const markers = createMarkerStore(`${databasePath}-running`);
    const recorder = await openRecorder({ markers, database, snapshot, getRunner, signal, logError });
    return {
      database,
      snapshot,
      recorder,
      recordCommand: createCommandRecorder({ recorder, snapshot, getRunner, logError }),
    };
  } catch (error) {
    await database.close();
    throw error;
  }
}

const listVersions = (records: ChangeRecord[]): Version[] =>
  records
    .flatMap(({ changes, backgroundChanges }) => [...changes.values(), ...(backgroundChanges?.values() ?? [])])
    .flatMap(({ before, after }) => [before, after]);

/** The database is opened on first use. If that fails, the next call tries again. */
export function createCheckpoints(options: CheckpointOptions): Checkpoints {
  const { getRunner } = options;
  const controller = new AbortController();
  let components: Promise<Components> | undefined;
  /** Set once `components` has resolved. */
  let active: Components | undefined;

  async function getComponents(): Promise<Components> {
    controller.signal.throwIfAborted();
    components ??= openComponents(options, controller.signal).catch((error: unknown) => {
      components = undefined;
      throw error;
    });
    active = await components;
    return active;
  }

  const getSnapshot = async (): Promise<WorkspaceSnapshot> => (await getComponents()).snapshot;

  async function listRecords(chatId?: string): Promise<ChangeRecord[]> {
    const { database } = await getComponents();
    return (await database.listRecords(chatId)).map(deserializeRecord);
  }

  return {
    getSnapshot,
    listRecords,
    refresh: async (precondition) => (await getComponents()).recorder.refresh(true, precondition),
    isFirstScanPending: () =>
      Boolean(active && !active.recorder.hasCheckpoint() && active.snapshot.countPaths() >= MIN_SLOW_SCAN_PATH_COUNT),
    summarizeRestore: (record) => summarizeRestore(getRunner, record),
    computeDiffs: async (records, canReadFiles, commits) =>
      computeDiffs({ getRunner, snapshot: await getSnapshot() }, records, canReadFiles, commits),
    listHistories: async (records, commits) =>
      listChangeHistories({ getRunner, snapshot: await getSnapshot() }, records, commits),

    saveBase: async () => (await getComponents()).database.merges.saveBase(),

    async getMergeEndpoint() {
      const { database, snapshot, recorder } = await getComponents();
      const { logError } = options;
      return createMergeEndpoint({ store: database.merges, snapshot, recorder, getRunner, listRecords, logError });
    },

    async sync() {
      const { recorder, snapshot } = await getComponents();
      await recorder.withLock((locked) => locked.sync());
      return snapshot;
    },

    async runWithCheckpoint(step, source, task, writes, deferSync) {
      const { database, recorder, recordCommand, snapshot } = await getComponents();
      const { record, result } = await (source === "tool" ? recorder.recordTool : recordCommand)(step, task, writes);
      const synced = database.syncToDisk().catch((error: unknown) => options.logError(error, "sync a checkpoint"));
      if (deferSync) deferSync(synced);
      else await synced;
      // A path that the script names is not news to its author, so it needs no masking.
      const knownPaths = [...(result.paths ?? []), ...(writes?.paths ?? [])];
      const changed = await summarizeChanges(getRunner, record.changes, knownPaths);
      return {
        result,
        changed: { ...changed, lost: await summarizeLostPaths({ getRunner, snapshot }, record.changes) },
      };
    },

    async restore(step, selectRecords, scope) {
      const { recorder, snapshot } = await getComponents();
      await recorder.completeRecords();
      return recorder.withLock(async (locked) => {
        const records = selectRecords(await listRecords(step.chatId));
        return revertRecords({ recorder: locked, snapshot, runner: await getRunner() }, step, records, scope);
      });
    },

    summarizeTurn: async (chatId, events, turnId, indexPaths = []) =>
      summarizeRecords(
        { getRunner, snapshot: await getSnapshot() },
        selectTurnRecords(await listRecords(chatId), events, turnId),
        indexPaths,
      ),

    async flush() {
      if (active?.recorder.background.listIds().length) await active.recorder.withLock((locked) => locked.sync());
    },

    async copyRecords(parent, chatId) {
      const { database } = await getComponents();
      const records = (await database.listRecords(parent.chatId))
        .filter((row) => row.seq <= parent.seq && row.open_by === null)
        .map((row) => ({ ...row, id: `${chatId}:${row.id}`, chat_id: chatId }));
      await database.applyUpdate({ records });
    },

    async renameRef(from, to) {
      const { database } = await getComponents();
      const [oldField, newField] = [`"ref":${JSON.stringify(from)}`, `"ref":${JSON.stringify(to)}`];
      const rows = (await database.listRecords()).filter(({ body }) => body.includes(oldField));
      await database.applyUpdate({
        records: rows.map((row) => ({ ...row, body: row.body.replaceAll(oldField, () => newField) })),
      });
    },

    async deleteChat(chatId) {
      const { recorder, snapshot } = await getComponents();
      await recorder.withLock(async () => {
        recorder.removeChat(chatId);
        const { deleted = [], retained = [] } = Object.groupBy(await listRecords(), (record) =>
          record.chatId === chatId ? "deleted" : "retained",
        );
        await snapshot.deleteChat(chatId, listVersions(deleted), listVersions(retained));
      });
    },

    async [Symbol.asyncDispose]() {
      controller.abort(new AppError("checkpoints_closed"));
      // A failure to open went to the call that caused it, and leaves nothing to close.
      const opened = await components?.catch(() => undefined);
      components = undefined;
      await opened?.recorder.withLock(opened.database.close);
      opened?.recorder.markers[Symbol.dispose]();
    },
  };
}
