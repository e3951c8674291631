// A restore returns to the steps' original branch, renames moved paths back, plans the remaining changes, and executes
// the plan. It has a record of its own, so a redo is a restore of that record.
import { decodePath, type Heads, listAncestors } from "@glassbox/runner-protocol";
import { findContainingPath, isDirectoryChange, isExcluded, isNameOnlyChange, type NetChange } from "./changes.ts";
import { type BranchReturn, findBranchPaths, formatHead, isBranchSwitch, planBranchReturns } from "./heads.ts";
import { applyMoves, findReverseMoves } from "./moves.ts";
import { combineRecords, listChangedFiles } from "./net-changes.ts";
import type { LockedRecorder } from "./recorder.ts";
import type { ChangeRecord, StepRef } from "./records.ts";
import { executePlan } from "./restore-operations.ts";
import { type PlanOptions, planRestore, type RestorePlan } from "./restore-plan.ts";
import type { CheckpointRunner } from "./runner.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

/** Which part of the selected records a restore reverts. */
export type RestoreScope =
  | { kind: "all" }
  /** One entry of the Changes tab. `path` is decoded, and can be either name of a renamed file. */
  | { kind: "file"; path: string }
  /** What the selected restore skipped, except the listed paths at the indexes `keep`. */
  | { kind: "skipped"; keep?: number[] };

interface RestoreDependencies {
  recorder: LockedRecorder;
  snapshot: WorkspaceSnapshot;
  runner: CheckpointRunner;
}

function selectFileChanges(records: ChangeRecord[], requestedPath: string): Map<string, NetChange> {
  const changes = listChangedFiles(records);
  const [path, change] =
    changes.find(
      ([candidate, { movedFrom }]) => movedFrom && [candidate, movedFrom].map(decodePath).includes(requestedPath),
    ) ??
    changes.find(([candidate]) => decodePath(candidate) === requestedPath) ??
    [];
  return new Map(changes.filter(([candidate]) => candidate === path || candidate === change?.movedFrom));
}

function selectSkippedChanges(records: ChangeRecord[], keep: number[] = []): Map<string, NetChange> {
  const skipped = [...(records[0]?.skipped ?? [])];
  const listedPaths = skipped.flatMap(([path, { isUnlisted }]) => (isUnlisted ? [] : path));
  const keptPaths = new Set(keep.map((index) => listedPaths[index]));
  return new Map(
    skipped
      .filter(
        ([path, { why, canOverwrite, movedFrom }]) =>
          (canOverwrite || !["excluded", "partial", "branch"].includes(why)) &&
          !keptPaths.has(path) &&
          !(movedFrom && keptPaths.has(movedFrom)),
      )
      .map(([path, { version, movedFrom }]) => [path, { before: version, after: null, movedFrom }]),
  );
}

function selectChanges(records: ChangeRecord[], scope: RestoreScope): Map<string, NetChange> {
  if (scope.kind === "all") return combineRecords(records);
  return scope.kind === "file" ? selectFileChanges(records, scope.path) : selectSkippedChanges(records, scope.keep);
}

/** The snapshot has a path in an excluded directory only while the runner tracks it, which ends when it is deleted. */
function listExcludedTargets(netChanges: Map<string, NetChange>, snapshot: WorkspaceSnapshot): string[] {
  const isExcludedPath = (path: string): boolean =>
    isExcluded(snapshot.getVersion(path)) || isExcluded(netChanges.get(path)?.before);
  return [...netChanges].flatMap(([path, change]) =>
    !isNameOnlyChange(change) && listAncestors(path).some(isExcludedPath) ? path : [],
  );
}

/** Reverts `scope` of `records`, and returns the record of the restore. */
export async function revertRecords(
  { recorder, snapshot, runner }: RestoreDependencies,
  step: StepRef,
  records: ChangeRecord[],
  scope: RestoreScope,
): Promise<ChangeRecord> {
  const netChanges = selectChanges(records, scope);
  const inferredPaths = [...netChanges].flatMap(([path, change]) =>
    change.isInferred && !isDirectoryChange(change) ? path : [],
  );
  const openPaths = netChanges.size ? await runner.listOpenFiles() : new Set<string>();
  const record = await recorder.beginRecord(step, "restore", {
    trackedPaths: listExcludedTargets(netChanges, snapshot),
    verifiedPaths: [...netChanges.keys()],
  });
  const heads: Heads = record.heads ?? [];

  function createPlanOptions(returns: BranchReturn[]): PlanOptions {
    const relevantRecords = { all: records, file: records.filter((other) => !isBranchSwitch(other)), skipped: [] }[
      scope.kind
    ];
    const branchPaths = findBranchPaths(relevantRecords, heads, returns);
    return {
      overwrite: scope.kind === "skipped",
      // A process would keep using the replaced file, so even an overwrite waits until it is closed.
      getBlocker: (path) => (openPaths.has(path) ? "open" : branchPaths.has(path) ? "branch" : undefined),
    };
  }

  /** The files of a branch that the restore stays on. Overwriting them would make them differ from its HEAD. */
  const abandonedPaths = new Set<string>();

  async function restoreBranches(): Promise<BranchReturn[]> {
    const completed: BranchReturn[] = [];
    for (const branchReturn of scope.kind === "all" ? planBranchReturns(records, heads) : []) {
      const { directory, from, to, branchMoves, isPossible, gitPaths } = branchReturn;
      const { skipped } = planRestore(netChanges, snapshot, createPlanOptions([branchReturn]));
      const isRestored =
        isPossible &&
        !gitPaths.some((path) => skipped.has(path)) &&
        (await runner.switchHead(directory, from, to, branchMoves));
      if (isRestored) {
        completed.push(branchReturn);
        record.branchMoves ??= [];
        for (const move of branchMoves) record.branchMoves.push([directory, move]);
      } else for (const path of gitPaths) abandonedPaths.add(path);
      // Without a switch, the commit is what a user needs to know.
      const name = formatHead(to) + (to.ref && to.ref === from.ref ? ` (${to.commit.slice(0, 7)})` : "");
      if (!record.branch || !isRestored) record.branch = { name, isRestored };
    }
    return completed;
  }

  const movedPaths = new Set<string>();
  let plan: RestorePlan | undefined;
  try {
    const options = createPlanOptions(await restoreBranches());
    const moves = findReverseMoves(netChanges, snapshot, (path) => options.getBlocker(path) !== undefined);
    if (moves.size) {
      for (const path of [...moves].flat()) movedPaths.add(path);
      const operations = [...moves].map(([from, path]) => ({ from, path, entry: null }));
      const failures = new Map(await runner.restoreFiles({ operations, isFirstBatch: true }));
      applyMoves(netChanges, new Map(moves.entries().filter(([, path]) => !failures.has(path))));
      await recorder.sync();
    }
    plan = planRestore(netChanges, snapshot, options);
    for (const path of abandonedPaths) {
      const skipped = plan.skipped.get(path);
      if (skipped) skipped.canOverwrite = false;
    }
    for (const path of scope.kind === "all" ? records.flatMap(({ partialDirectories = [] }) => partialDirectories) : [])
      if (netChanges.get(path)?.before !== null)
        plan.skipped.getOrInsert(path, { why: "partial", canOverwrite: false, version: null });
    record.skipped = plan.skipped;
    await executePlan(plan, snapshot, runner);
  } finally {
    await recorder.endRecord(record, (changes) =>
      [...changes.keys()].filter((path) => plan?.targets.has(path) || findContainingPath(movedPaths, path)),
    );
  }
  record.inferredPaths = inferredPaths.filter((path) => record.changes.has(path));
  return record;
}
