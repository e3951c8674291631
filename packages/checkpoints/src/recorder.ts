// Takes a checkpoint before and after each step, and saves the changes between the two as the step's record.
import { randomUUID } from "node:crypto";
import { AppError, toErrorInfo } from "@glassbox/protocol";
import { type CheckoutState, type DeclaredWrites, encodePath } from "@glassbox/runner-protocol";
import { isProcessAlive } from "@glassbox/system";
import pLimit from "p-limit";
import { computeTiming, TIMESTAMP_LAG_MS } from "./activity.ts";
import { assignChanges, markChangesAfterCrash, markUnprovenChanges, selectToolPaths } from "./attribution.ts";
import { type BackgroundTracker, createBackgroundTracker } from "./background.ts";
import { type Change, type ChangeSet, getInodeKey, mergeChange, NAME_ONLY } from "./changes.ts";
import type { CheckpointDatabase } from "./database.ts";
import { findHeadMoves } from "./heads.ts";
import { HEARTBEAT_INTERVAL_MS, type MarkerStore, type StaleMarker } from "./markers.ts";
import { type ChangeRecord, deserializeRecord, type StepRef, serializeRecord } from "./records.ts";
import type { RunnerProvider } from "./runner.ts";
import type { MutableSnapshot, ScanOptions } from "./snapshot.ts";
import { createUserEditTracker, type UserEditTracker } from "./user-edits.ts";

/** After a command that no full scan has followed, every file is examined once no checkpoint has run for this long. */
const IDLE_REFRESH_DELAY_MS = 400;

/** What a step reports about its own effects. */
export interface ChangeClaim {
  /** The paths that a file tool changed, or that a command's tool is known to write. */
  paths?: string[];
  /** Those of `paths` that were renamed. */
  moves?: [from: string, to: string][];
  /** When the command's process started, which can be well after the step did if the sandbox was starting. */
  startedAt?: number;
  /** The process of a background command. */
  processId?: string;
  /** A foreground command that has returned while some of its processes are still running. */
  jobId?: string;
  /** If the step moved a branch and changed files, as a merge does, undo resets the branch. */
  isCheckout?: boolean;
}

export interface RecordedStep<Result> {
  record: ChangeRecord;
  result: Result & ChangeClaim;
}

/** Returns the paths in `changes` that belong to the step. */
type PathSelector = (changes: ChangeSet, state: CheckoutState) => string[];

/** Operations that require the recorder's lock. */
export interface LockedRecorder {
  /** Takes a checkpoint. `onLastPage` returns more records to save in its final transaction. */
  sync(options?: Partial<ScanOptions>, onLastPage?: (state: CheckoutState) => ChangeRecord[]): Promise<void>;
  /** Returns the state as of the latest checkpoint. */
  getState(): CheckoutState | undefined;
  /** Saves `record`, which may be open or closed, without taking a checkpoint. */
  saveRecord(record: ChangeRecord): Promise<void>;
  /** Takes a checkpoint and opens a record, to which later changes are attributed. */
  beginRecord(
    step: StepRef & Pick<ChangeRecord, "writes">,
    source: ChangeRecord["source"],
    options?: Partial<ScanOptions>,
  ): Promise<ChangeRecord>;
  /**
   * Takes a checkpoint and closes `record`. Paths that `selectPaths` omits go to the running commands, if any. For a
   * file tool or a command, the caller must sync the database before the step is reported.
   */
  endRecord(record: ChangeRecord, selectPaths: PathSelector, options?: Partial<ScanOptions>): Promise<void>;
}

export interface Recorder {
  /** Runs `task` while no other checkpoint, file tool or restore runs. */
  withLock<Result>(task: (locked: LockedRecorder) => Promise<Result>): Promise<Result>;
  /**
   * Once `precondition` resolves, recovers interrupted steps, evicts old versions, and examines every file in case the
   * watcher missed a change. File tools can run meanwhile, because the runner examines their paths before they write.
   */
  refresh(isNewTurn: boolean, precondition?: Promise<unknown>): Promise<void>;
  /** Waits for the running `refresh` calls, and repeats one that has failed. A command can change any file, so it must. */
  waitForRefresh(): Promise<void>;
  /** Takes a checkpoint after which the closed records have every change of their steps. */
  completeRecords(): Promise<void>;
  /** Whether this recorder has completed a checkpoint. */
  hasCheckpoint(): boolean;
  background: BackgroundTracker;
  userEdits: UserEditTracker;
  markers: MarkerStore;
  /** Stops adding changes to the closed records of `chatId`. */
  removeChat(chatId: string): void;
  /** Holds the lock while `task` runs. */
  recordTool<Result>(
    step: StepRef,
    task: () => Promise<Result & ChangeClaim>,
    writes?: DeclaredWrites,
  ): Promise<RecordedStep<Result>>;
}

export interface RecorderDependencies {
  database: CheckpointDatabase;
  markers: MarkerStore;
  snapshot: MutableSnapshot;
  getRunner: RunnerProvider;
  /** Once it aborts, every checkpoint fails with its reason. */
  signal: AbortSignal;
  logError(error: unknown, operation: string): void;
}

function toNameOnlyChanges(state: CheckoutState | undefined, openRecords: ChangeRecord[]): ChangeSet {
  const { created = [], deleted = [], overwritten = [] } = state?.outputChanges ?? {};
  const isBuild = openRecords.length > 0 && openRecords.every(({ writes }) => writes?.isBuild);
  const lostPaths = isBuild ? deleted : [...deleted, ...overwritten];
  return new Map([
    ...created.map((path): [string, Change] => [path, { before: null, after: NAME_ONLY }]),
    ...lostPaths.map((path): [string, Change] => [path, { before: NAME_ONLY, after: null }]),
  ]);
}

export async function openRecorder(dependencies: RecorderDependencies): Promise<Recorder> {
  const { database, markers, snapshot, getRunner, signal, logError } = dependencies;
  const mutex = pLimit(1);
  /** The records of the running steps, oldest first. */
  let openRecords: ChangeRecord[] = [];
  const background = createBackgroundTracker(markers);
  const userEdits = createUserEditTracker(snapshot);
  const stepMarkers = new Map<ChangeRecord, Disposable>();
  /** The closed records with `unscannedUntil` that no full scan has followed. */
  let unscannedRecords = (await database.listRecentRecords("unscannedUntil")).map(deserializeRecord);
  /** The changes of the running checkpoint that no step owns. */
  const unownedChanges: ChangeSet = new Map();
  /** As of the previous checkpoint. */
  let lastState: CheckoutState | undefined;
  /** When the final checkpoint of a step failed, which leaves its record open in the database, by the record's id. */
  const failedAt = new Map<string, number>();

  /** Resolves to whether the latest `refresh` succeeded. */
  let lastRefresh = Promise.resolve(true);
  /** Like `lastRefresh`, but without those of `refreshWhenIdle`, for which a command need not wait. */
  let lastRequiredRefresh = lastRefresh;
  let refreshCount = 0;
  /** The value of `refreshCount` when the latest successful examination of every file began. */
  let examinedRefreshCount = 0;
  let idleTimer: NodeJS.Timeout | undefined;

  function closeRecords(...records: ChangeRecord[]): void {
    openRecords = openRecords.filter((record) => !records.includes(record));
    for (const record of records) {
      stepMarkers.get(record)?.[Symbol.dispose]();
      stepMarkers.delete(record);
    }
  }

  /** Moves the writes that the watcher missed, as through `mmap`, to the commands that ran then. Returns their records. */
  function assignMissedChanges(changes: ChangeSet): ChangeRecord[] {
    return [...(unscannedRecords.length ? changes : [])].flatMap(([path, change]) => {
      const { before, after, timestamp = 0, firstEventAt } = change;
      if (firstEventAt || !after || getInodeKey(before) !== getInodeKey(after)) return [];
      const record = unscannedRecords.findLast(
        ({ startedAt = 0, unscannedUntil = 0 }) =>
          startedAt - TIMESTAMP_LAG_MS <= timestamp && timestamp <= unscannedUntil + 1,
      );
      if (!record) return [];
      changes.delete(path);
      mergeChange(record.changes, path, change);
      return record;
    });
  }

  /** Gives `changes` to the running steps of `records`, and returns those that it changed. */
  function routeChanges(changes: ChangeSet, records = openRecords): ChangeRecord[] {
    const source = records.at(-1)?.source;
    if (!source) background.observeIdleChanges(changes);
    if (!source && !background.listIds().length) userEdits.observeChanges(changes);
    const stepChanges: ChangeSet = new Map();
    for (const [path, change] of changes) {
      const isUnowned = !source || (source === "command" && background.isActivePath(path));
      mergeChange(isUnowned ? unownedChanges : stepChanges, path, change);
    }
    return assignChanges(stepChanges, records);
  }

  function assignUnownedChanges(state: CheckoutState): ChangeRecord[] {
    // If HEAD has moved, the changes are git's.
    if (lastState && findHeadMoves(lastState.heads, state.heads, false)) return [];
    const isSandboxIdle = state.writeCounter !== undefined && state.writeCounter === lastState?.writeCounter;
    return background.assignChanges(unownedChanges, isSandboxIdle);
  }

  const takeCheckpoint: LockedRecorder["sync"] = (options, onLastPage) =>
    takeUnsyncedCheckpoint(options, onLastPage).then(database.syncToDisk);

  async function takeUnsyncedCheckpoint(
    options: Partial<ScanOptions> = {},
    onLastPage?: (state: CheckoutState) => ChangeRecord[],
  ): Promise<void> {
    signal.throwIfAborted();
    const processIds = background.listIds();
    // A process that has ended is removed only after the scan, which may find its last changes.
    const endedIds: string[] = [];
    for (const id of processIds) if (!(await (await getRunner()).isRunning(id))) endedIds.push(id);
    unownedChanges.clear();
    const scan = { full: false, refreshExclusions: false, inspectCommands: processIds.length > 0, ...options };
    await snapshot.sync(scan, (changes, state, priorChanges) => {
      const allChanges = new Map([...toNameOnlyChanges(state, openRecords), ...changes]);
      const updated = new Set([
        ...assignMissedChanges(priorChanges),
        ...routeChanges(
          priorChanges,
          openRecords.filter(({ source }) => source !== "tool"),
        ),
        ...assignMissedChanges(allChanges),
        ...routeChanges(allChanges),
      ]);
      if (state) {
        for (const record of [...(onLastPage?.(state) ?? []), ...assignUnownedChanges(state)]) updated.add(record);
        lastState = state;
      }
      return [...updated].map((record) => serializeRecord(record, openRecords.includes(record)));
    });
    if (scan.full || scan.checkStats) unscannedRecords = [];
    for (const id of endedIds) background.remove(id);
    idleTimer?.refresh();
  }

  /** Adds `changes` to the record of a process that was running when its server was killed. */
  function assignOrphanChanges(record: ChangeRecord, { kind, aliveAt }: StaleMarker, changes: ChangeSet): void {
    // A sandbox ends with its server. The time of a deletion is only an upper bound.
    const endedAt = kind === "confined" ? aliveAt + 2 * HEARTBEAT_INTERVAL_MS : Infinity;
    record.backgroundChanges ??= new Map();
    for (const [path, change] of changes)
      if (!change.after || (change.timestamp ?? 0) <= endedAt) mergeChange(record.backgroundChanges, path, change);
  }

  /** Closes the records that a crash or a failed checkpoint left open, and gives them the changes made since. */
  async function recoverRecords(): Promise<void> {
    const records = (await database.listOpenRecords())
      .filter(({ id }) => !openRecords.some((record) => record.id === id))
      .filter(({ open_by: pid }) => pid === process.pid || !isProcessAlive(pid as number))
      .map(deserializeRecord);
    const staleMarkers = markers.listStaleMarkers();
    if (!records.length && !staleMarkers.length) return;
    const processMarkers = new Map(
      staleMarkers.flatMap((marker) => (marker.kind === "step" ? [] : [[marker.recordId, marker]])),
    );
    const processRecords = (processMarkers.size ? await database.listRecords() : [])
      .filter((row) => processMarkers.has(row.id) && row.open_by === null)
      .map(deserializeRecord);
    for (const record of records) {
      const marker = staleMarkers.find(({ recordId, kind }) => recordId === record.id && kind === "step");
      record.aliveAt = Math.max(record.aliveAt, marker?.aliveAt ?? 0, failedAt.get(record.id) ?? 0);
    }
    openRecords.unshift(...records);
    try {
      await takeCheckpoint({ full: true }, ({ heads }) => {
        closeRecords(...records);
        failedAt.clear();
        for (const record of records) {
          record.headMoves = findHeadMoves(record.heads ?? [], heads, false);
          markChangesAfterCrash(record);
          const timing = computeTiming([], { start: record.startedAt ?? record.aliveAt, end: record.aliveAt });
          if (record.source === "command") markUnprovenChanges(record, { timing });
        }
        for (const record of processRecords)
          assignOrphanChanges(record, processMarkers.get(record.id) as StaleMarker, unownedChanges);
        return [...records, ...processRecords];
      });
      for (const marker of staleMarkers) marker[Symbol.dispose]();
    } finally {
      closeRecords(...records);
    }
  }

  async function beginRecord(
    step: StepRef & Pick<ChangeRecord, "writes">,
    source: ChangeRecord["source"],
    options?: Partial<ScanOptions>,
  ): Promise<ChangeRecord> {
    if (failedAt.size) await recoverRecords();
    const record: ChangeRecord = { ...step, id: randomUUID(), source, changes: new Map(), aliveAt: Date.now() };
    try {
      await takeCheckpoint(options, ({ heads }) => {
        Object.assign(record, { heads, startedAt: Date.now(), aliveAt: Date.now() });
        openRecords.push(record);
        return [record];
      });
      stepMarkers.set(record, markers.startMarker(record.id, "step"));
      return record;
    } catch (error) {
      closeRecords(record);
      throw new AppError("checkpoint_failed", { reason: toErrorInfo(error) }, { cause: error });
    }
  }

  async function endRecord(
    record: ChangeRecord,
    selectPaths: PathSelector,
    options?: Partial<ScanOptions>,
  ): Promise<void> {
    try {
      await takeUnsyncedCheckpoint(options, (state) => {
        closeRecords(record);
        if (record.source === "restore") record.headMoves = findHeadMoves(record.heads ?? [], state.heads, true);
        const claimedPaths = new Set(selectPaths(record.changes, state));
        const unclaimed: ChangeSet = new Map(record.changes.entries().filter(([path]) => !claimedPaths.has(path)));
        for (const path of unclaimed.keys()) record.changes.delete(path);
        return record.source === "command" ? [record] : [record, ...routeChanges(unclaimed)];
      });
      if (record.source === "restore") await database.syncToDisk();
      if (record.unscannedUntil) {
        unscannedRecords.push(record);
        idleTimer ??= setTimeout(refreshWhenIdle, IDLE_REFRESH_DELAY_MS).unref();
      }
    } catch (error) {
      closeRecords(record);
      // `Date.now()` is rounded down, and a file's timestamp is not.
      failedAt.set(record.id, Date.now() + 1);
      throw error;
    }
  }

  async function verifyAllFiles(isNewTurn: boolean, refreshNumber: number): Promise<void> {
    // An examination that began after this refresh was requested has found everything that this one must.
    const isCovered = refreshNumber <= examinedRefreshCount;
    const startCount = refreshCount;
    const coveredRecords = await mutex(async () => {
      signal.throwIfAborted();
      await recoverRecords();
      if (!openRecords.length) await snapshot.evictOldVersions();
      return new Set(isCovered ? [] : unscannedRecords);
    });
    if (!isCovered) await (await getRunner()).verifyFiles({});
    await mutex(async () => {
      // Changing the exclusions during a step would give it the content of a directory.
      await takeCheckpoint({ refreshExclusions: isNewTurn && !openRecords.length });
      unscannedRecords = unscannedRecords.filter((record) => !coveredRecords.has(record));
      if (isNewTurn) userEdits.clear();
    });
    if (!isCovered) examinedRefreshCount = startCount;
  }

  function refreshSnapshot(isNewTurn: boolean, precondition?: Promise<unknown>): Promise<void> {
    const previousRefresh = lastRefresh;
    const refreshNumber = ++refreshCount;
    const completion = Promise.all([previousRefresh, precondition]).then(() =>
      verifyAllFiles(isNewTurn, refreshNumber),
    );
    lastRefresh = Promise.allSettled([completion, previousRefresh]).then(([{ status }]) => status === "fulfilled");
    return completion;
  }

  function requireRefresh(isNewTurn: boolean, precondition?: Promise<unknown>): Promise<void> {
    const completion = refreshSnapshot(isNewTurn, precondition);
    lastRequiredRefresh = lastRefresh;
    return completion;
  }

  /** Finds a command's missed writes early, so that an undo need not wait for that. */
  async function refreshWhenIdle(): Promise<void> {
    idleTimer = undefined;
    // A running refresh, such as that of the next turn, may cover the records.
    await lastRefresh;
    // After a failure the records stay unscanned, so an undo or the next turn tries again and reports the error.
    if (unscannedRecords.length && !openRecords.length) refreshSnapshot(false).catch(() => {});
  }

  const locked: LockedRecorder = {
    sync: takeCheckpoint,
    getState: () => lastState,
    saveRecord: (record) => database.applyUpdate({ records: [serializeRecord(record, openRecords.includes(record))] }),
    beginRecord,
    endRecord,
  };

  // The next `refresh` retries the recovery, so a failure does not prevent opening.
  await recoverRecords().catch((error: unknown) => logError(error, "recover checkpoint records"));

  return {
    background,
    userEdits,
    markers,
    removeChat(chatId) {
      background.removeChat(chatId);
      unscannedRecords = unscannedRecords.filter((record) => record.chatId !== chatId);
    },
    hasCheckpoint: () => lastState !== undefined,
    withLock: (task) => mutex(task, locked),

    refresh: requireRefresh,

    async waitForRefresh() {
      if (await lastRequiredRefresh) return;
      await requireRefresh(false).catch((error: unknown) => {
        throw new AppError("checkpoint_failed", { reason: toErrorInfo(error) }, { cause: error });
      });
    },

    async completeRecords() {
      await lastRefresh;
      if (unscannedRecords.length || background.listIds().length) return refreshSnapshot(false);
      await mutex(async () => {
        signal.throwIfAborted();
        await recoverRecords();
        await takeCheckpoint();
      });
    },

    recordTool: (step, task, writes) =>
      mutex(async () => {
        const record = await beginRecord({ ...step, writes }, "tool");
        const result = await task();
        if (result.moves?.length) record.moves = result.moves.map(([from, to]) => [encodePath(from), encodePath(to)]);
        await endRecord(record, (changes) => selectToolPaths(result.paths ?? [], changes)).catch((error: unknown) =>
          logError(error, "take a checkpoint after a file tool"),
        );
        return { record, result };
      }),
  };
}
