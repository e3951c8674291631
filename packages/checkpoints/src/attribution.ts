// Attributes changes to steps. The operating system does not report who changed a file, so a change is a step's only
// with evidence: the step reported or named the path, or it ran so briefly that a user is unlikely to have made the
// change. Evidence against it comes first: the sandbox was idle then, a terminal was active, or a user is editing the
// file. Any other change during a command is ambiguous, unless writers.ts proves that it is a user's.
import { encodePath, listAncestors } from "@glassbox/runner-protocol";
import { type CommandTiming, isBetweenCommands, TIMESTAMP_LAG_MS, wasIdle, wasTerminalActive } from "./activity.ts";
import {
  type Change,
  type ChangeSet,
  findContainingPath,
  getInodeKey,
  isDirectoryChange,
  isSameVersion,
  mergeChange,
} from "./changes.ts";
import { selectDeclaredPaths } from "./declared-writes.ts";
import type { ChangeRecord } from "./records.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

/** A change during a command that is this short counts as the command's. */
const SHORT_COMMAND_MS = 2500;
/** In a longer command, so does a change of a path that it names, in this first or last part. */
const COMMAND_EDGE_MS = 500;
/**
 * A busy machine extends `SHORT_COMMAND_MS` by at most this factor for a path that the command does not name. A user's chance
 * of saving a file grows with the elapsed time, however little of it the command spent on a CPU.
 */
const MAX_UNDECLARED_SLOWDOWN = 2;
/** A step can outlive the last heartbeat of a server that crashes by this long. */
const CRASH_GRACE_MS = 1500;
/** A busy runner can note a command's start this long after the process has begun to run. */
const SPAWN_LAG_MS = 500;

/** Adds `changes` to the `openRecords` that may have made them, and returns those records. */
export function assignChanges(changes: ChangeSet, openRecords: ChangeRecord[]): ChangeRecord[] {
  // A file tool or a restore claims its own paths when it ends. Overlapping commands cannot be distinguished.
  const owners = openRecords.at(-1)?.source === "command" ? [...openRecords] : openRecords.slice(-1);
  for (const [path, change] of changes)
    for (const owner of owners)
      mergeChange(owner.changes, path, owners.length > 1 ? { ...change, ambiguous: true } : change);
  return changes.size ? owners : [];
}

/** Returns the changed paths that `reportedPaths` cover: themselves, their ancestors and descendants, and hard links. */
export function selectReportedPaths(reportedPaths: string[], changes: ChangeSet): Set<string> {
  const claims = new Set(reportedPaths.map(encodePath));
  const ancestors = new Set(claims.values().flatMap(listAncestors));
  const edits = [...claims].flatMap((path) => changes.get(path) ?? []).filter(({ before, after }) => before && after);
  const isCovered = ([path, { before, after }]: [string, Change]): boolean =>
    ancestors.has(path) ||
    findContainingPath(claims, path) !== undefined ||
    edits.some((edit) => isSameVersion(edit.before, before) && isSameVersion(edit.after, after));
  return new Set(
    changes
      .entries()
      .filter(isCovered)
      .map(([path]) => path),
  );
}

/** Returns the paths in `changes` that a file tool changed. */
export function selectToolPaths(reportedPaths: string[], changes: ChangeSet): string[] {
  const paths = selectReportedPaths(reportedPaths, changes);
  // A reported path that contains a secret is masked and matches nothing, so every change is claimed instead.
  return [...(paths.size || !reportedPaths.length ? paths : changes.keys())];
}

/** Marks the files that `isAmbiguous` selects, and the directories that were created or deleted with them. */
function markAmbiguous(changes: ChangeSet, isAmbiguous: (change: Change, path: string) => boolean): void {
  for (const [path, change] of changes) {
    if (isDirectoryChange(change) || !isAmbiguous(change, path)) continue;
    for (const affected of [change, ...listAncestors(path).flatMap((ancestor) => changes.get(ancestor) ?? [])])
      affected.ambiguous = true;
  }
}

const isHardLinked = (change?: Change): boolean => change?.after?.kind === "file" && !change.after.bornAt;

/** Returns when `path` changed. A file in a renamed directory keeps its old timestamp, so the directory's counts. */
function getChangeTime(
  changes: ChangeSet,
  path: string,
  stepStartedAt: number,
  commandStartedAt: number,
): number | undefined {
  const timestamps = [path, ...listAncestors(path)].map((candidate) => changes.get(candidate)?.timestamp);
  const findSince = (time: number): number | undefined => timestamps.find((timestamp = 0) => timestamp >= time);
  // A timestamp from just before the step can be an earlier step's, so it counts only if no directory's is later.
  return (
    findSince(Math.min(stepStartedAt, commandStartedAt - TIMESTAMP_LAG_MS)) ??
    findSince(stepStartedAt - TIMESTAMP_LAG_MS)
  );
}

interface CommandEvidence {
  timing: CommandTiming;
  /** The paths that the command's tool is known to write. */
  reportedPaths?: Set<string>;
  isBeingEdited?(path: string): boolean;
}

/** Marks the changes of a command for which there is no evidence. */
export function markUnprovenChanges(record: ChangeRecord, evidence: CommandEvidence): void {
  const { changes, headMoves = [], writes } = record;
  const { timing, reportedPaths, isBeingEdited } = evidence;
  // A user's checkout, pull or reset can have changed any file, at any time during the command.
  const hasUserRunGit = headMoves.some(({ isOwn }) => !isOwn);
  const generatedPaths = selectReportedPaths(writes?.generatedPaths ?? [], changes);
  const declaredPaths = selectDeclaredPaths(writes, changes);
  // A named path that did not change may be a symbolic link to one that did, and a file may have other hard links.
  const hasOnlyDeclaredWrites =
    writes?.isComplete &&
    writes.paths.map(encodePath).every((path) => declaredPaths.has(path) && !isHardLinked(changes.get(path)));

  markAmbiguous(changes, (change, path) => {
    const { after } = change;
    const timestamp = getChangeTime(changes, path, record.startedAt ?? timing.start, timing.start);
    if (hasUserRunGit || wasTerminalActive(timing, change, timestamp)) return true;
    if (timing.commands.some(({ wasSavedByEditor }) => wasSavedByEditor?.(path))) return true;
    if (reportedPaths?.has(path)) return false;
    const isDeclared = declaredPaths.has(path);
    // The time of a deletion is not known exactly, and reverting it loses nothing.
    if (isDeclared && !after) return false;
    if (timestamp !== undefined) {
      if (timestamp < timing.start - SPAWN_LAG_MS) return true;
      if (after && (wasIdle(timing, timestamp) || isBetweenCommands(timing, timestamp))) return true;
    }
    const slowdown = isDeclared ? timing.slowdown : Math.min(timing.slowdown, MAX_UNDECLARED_SLOWDOWN);
    const isShort = timing.elapsedMs <= SHORT_COMMAND_MS * slowdown;
    if (isDeclared) {
      const edgeMs = COMMAND_EDGE_MS * slowdown;
      const isAtEdge = timestamp !== undefined && Math.min(timestamp - timing.start, timing.end - timestamp) <= edgeMs;
      return !isShort && !isAtEdge;
    }
    if (generatedPaths.has(path)) return false;
    if (!isShort || hasOnlyDeclaredWrites || isBeingEdited?.(path)) return true;
    change.isInferred = true;
    return false;
  });
}

/** Marks new files that predate `startedAt`: they came from an excluded directory, and may be the only copy. */
export function markMovedInFiles(
  changes: ChangeSet,
  startedAt: number,
  snapshot: Pick<WorkspaceSnapshot, "listPaths" | "getVersion">,
): void {
  let unchangedContents: Set<string | undefined> | undefined;
  const previous = new Set(changes.values().flatMap(({ before }) => [getInodeKey(before), before?.content]));
  markAmbiguous(changes, ({ before, after }) => {
    const isOlderThanStep = (after?.bornAt ?? Infinity) < startedAt - TIMESTAMP_LAG_MS;
    const wasTracked = previous.has(getInodeKey(after)) || (after?.content && previous.has(after.content));
    if (before || !isOlderThanStep || wasTracked) return false;
    // After `mv a b; cp b a`, the path that the file came from has no change.
    unchangedContents ??= new Set(
      [...snapshot.listPaths()].flatMap((path) => (changes.has(path) ? [] : snapshot.getVersion(path)?.content)),
    );
    return !(after?.content && unchangedContents.has(after.content));
  });
}

/** Marks paths that changed after the step's last heartbeat: someone else may have changed them after the crash. */
export function markChangesAfterCrash({ changes, writes, aliveAt }: ChangeRecord): void {
  const declaredPaths = selectDeclaredPaths(writes, changes);
  markAmbiguous(
    changes,
    ({ timestamp = 0 }, path) => timestamp > aliveAt + (declaredPaths.has(path) ? CRASH_GRACE_MS : 0),
  );
}
