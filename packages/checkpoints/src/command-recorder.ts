// Records a command. Unlike a file tool, a command does not say what it changed, so this collects the evidence.
import { setTimeout as sleep } from "node:timers/promises";
import { type CheckoutState, type DeclaredWrites, listAncestors } from "@glassbox/runner-protocol";
import { computeTiming } from "./activity.ts";
import { markMovedInFiles, markUnprovenChanges, selectReportedPaths } from "./attribution.ts";
import type { ChangeSet } from "./changes.ts";
import { areAllWritesLiteral, areAllWritesWatched, listLiteralPaths, selectDeclaredPaths } from "./declared-writes.ts";
import { findHeadMoves, listCheckouts } from "./heads.ts";
import { HEARTBEAT_INTERVAL_MS } from "./markers.ts";
import type { ChangeClaim, LockedRecorder, RecordedStep, Recorder } from "./recorder.ts";
import type { ChangeRecord, StepRef } from "./records.ts";
import type { CommandCounts, RunnerProvider } from "./runner.ts";
import { findEditedMoves } from "./similar-files.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";
import { countWrittenBytes, removeUserWrites } from "./writers.ts";

/** How long files are observed after a command, to find out whether a background process is what writes them. */
const BACKGROUND_OBSERVATION_MS = 600;
/** If the watcher can miss a command's writes, every file is checked with `stat` within about 10 ms plus half its duration. */
const STAT_BUDGET = { baseFiles: 2000, filesPerMs: 100 };

/** Releases the recorder's lock while `task` runs, so commands can overlap. */
export type CommandRecorder = <Result>(
  step: StepRef,
  task: () => Promise<Result & ChangeClaim>,
  writes?: DeclaredWrites,
) => Promise<RecordedStep<Result>>;

interface CommandRecorderDependencies {
  recorder: Recorder;
  snapshot: WorkspaceSnapshot;
  getRunner: RunnerProvider;
  logError(error: unknown, operation: string): void;
}

/** What was read when a command started. */
interface CommandStart {
  record: ChangeRecord;
  counts: CommandCounts;
  writeCounter: string | undefined;
}

export function createCommandRecorder({
  recorder,
  snapshot,
  getRunner,
  logError,
}: CommandRecorderDependencies): CommandRecorder {
  const { background, userEdits } = recorder;
  /** Paths that `removeBackgroundWrites` has examined since the last background process started. */
  const observedPaths = new Set<string>();

  async function beginCommand(locked: LockedRecorder, step: StepRef, writes?: DeclaredWrites): Promise<CommandStart> {
    const options = { inspectCommands: true, trackedPaths: listLiteralPaths(writes) };
    const record = await locked.beginRecord({ ...step, writes }, "command", options);
    return { record, counts: (await getRunner()).getCommandCounts(), writeCounter: locked.getState()?.writeCounter };
  }

  /** Gives the files that differ between two commits to whoever checked out the second. Returns whether it changed `record`. */
  async function assignSwitchedFiles(record: ChangeRecord): Promise<boolean> {
    const { changes } = record;
    const hasUnproven = changes.values().some(({ ambiguous, isInferred }) => ambiguous || isInferred);
    const switches = hasUnproven ? listCheckouts(record) : [];
    for (const { directory, before, after, isOwn } of switches)
      for (const name of await (await getRunner()).listCommitDifferences(directory, before, after)) {
        const path = directory ? `${directory}/${name}` : name;
        if (!isOwn) changes.delete(path);
        else
          for (const change of [path, ...listAncestors(path)].flatMap((key) => changes.get(key) ?? []))
            Object.assign(change, { ambiguous: undefined, isInferred: undefined });
      }
    return switches.length > 0;
  }

  async function endCommand(
    locked: LockedRecorder,
    start: CommandStart,
    claim: ChangeClaim,
    endedAt: number,
  ): Promise<void> {
    const { record, writeCounter } = start;
    const { startedAt = 0, changes } = record;
    const runner = await getRunner();
    const counts = runner.getCommandCounts();
    const isPrivileged = counts.privileged !== start.counts.privileged;
    // A step that ran no command, such as an MCP tool, acts outside the sandbox.
    const isConfined = !isPrivileged && counts.confined !== start.counts.confined;
    const canMissWrites = !areAllWritesWatched(record.writes, snapshot);
    const statLimit = STAT_BUDGET.baseFiles + STAT_BUDGET.filesPerMs * (endedAt - startedAt);
    const checkStats = canMissWrites && snapshot.countPaths() < statLimit;
    if (canMissWrites && !checkStats) record.unscannedUntil = endedAt;
    const commands = runner.listCommandActivity(startedAt);
    const timing = computeTiming(commands, { start: claim.startedAt ?? startedAt, end: endedAt });
    // A process that is still running can write after its command has returned.
    if (claim.jobId) timing.commands = commands.map((command) => ({ ...command, end: Infinity }));
    let reportedPaths = new Set<string>();
    let writtenBytes = Infinity;

    function selectPaths(_: ChangeSet, state: CheckoutState): string[] {
      if (isConfined) writtenBytes = countWrittenBytes(writeCounter, state.writeCounter);
      reportedPaths = selectReportedPaths(claim.paths ?? [], changes);
      // No editor outside Glassbox runs on a remote machine, so a named path needs no evidence from timing.
      if (runner.isRemote) reportedPaths = reportedPaths.union(selectDeclaredPaths(record.writes, changes));
      record.headMoves = findHeadMoves(record.heads ?? [], state.heads, isPrivileged);
      if (isPrivileged && changes.size) for (const move of record.headMoves ?? []) move.isCheckout = claim.isCheckout;
      const { partialDirectories = [] } = state.outputChanges ?? {};
      // A path that the script names is tracked wherever it is.
      if (partialDirectories.length && !areAllWritesLiteral(record.writes))
        record.partialDirectories = partialDirectories;
      markMovedInFiles(changes, startedAt, snapshot);
      markUnprovenChanges(record, { timing, reportedPaths, isBeingEdited: userEdits.isBeingEdited });
      if (claim.jobId) background.add(claim.jobId, record, isConfined, new Map());
      if (!claim.processId) return [...changes.keys()];
      background.add(claim.processId, record, isConfined, changes);
      observedPaths.clear();
      // What a background process creates belongs to no step. What it destroys at startup is restored by an overwrite.
      for (const change of changes.values()) change.ambiguous = true;
      return [...changes].flatMap(([path, { before }]) => (before ? path : []));
    }

    await locked.endRecord(record, selectPaths, { checkStats, inspectCommands: true });
    const userChanges = await removeUserWrites(changes, { startedAt, timing, writtenBytes, reportedPaths }, snapshot);
    userEdits.observeChanges(userChanges);
    const hasSwitches = await assignSwitchedFiles(record);
    const moves = await findEditedMoves(changes, snapshot);
    if (moves.length) record.moves = moves;
    if (userChanges.size || hasSwitches || moves.length) await locked.saveRecord(record);
  }

  /** Removes from a finished command's `record` the startup paths of background processes that keep changing. */
  async function removeBackgroundWrites(record: ChangeRecord): Promise<void> {
    const paths = [...record.changes.keys()].filter(
      (path) => !observedPaths.has(path) && background.isStartupPath(path),
    );
    if (!paths.length) return;
    for (const path of paths) observedPaths.add(path);
    await sleep(BACKGROUND_OBSERVATION_MS);
    await recorder.withLock((locked) =>
      locked.sync({}, () => {
        // The record of the process has each of these paths already, with its version from before the startup.
        for (const path of paths) if (background.isActivePath(path)) record.changes.delete(path);
        return [record];
      }),
    );
  }

  /** Unlike the step's marker, this survives a power failure. */
  function saveHeartbeat(record: ChangeRecord): void {
    record.aliveAt = Date.now();
    recorder
      .withLock((locked) => locked.saveRecord(record))
      .catch((error: unknown) => logError(error, "save a checkpoint heartbeat"));
  }

  return async (step, task, writes) => {
    await recorder.waitForRefresh();
    const start = await recorder.withLock((locked) => beginCommand(locked, step, writes));
    const { record } = start;
    const heartbeat = setInterval(saveHeartbeat, HEARTBEAT_INTERVAL_MS, record).unref();
    const result = await task().finally(() => clearInterval(heartbeat));
    const endedAt = Date.now();
    record.aliveAt = endedAt;
    try {
      await recorder.withLock((locked) => endCommand(locked, start, result, endedAt));
      await removeBackgroundWrites(record);
    } catch (error) {
      logError(error, "take a checkpoint after a command");
    }
    return { record, result };
  };
}
