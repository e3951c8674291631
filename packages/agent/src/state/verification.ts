import {
  type CheckResult,
  canAffectChecks,
  didChangeCode,
  type EventOfType,
  type FileChange,
  isPossiblyCode,
  type Problem,
  type StepDetails,
  type StoredEvent,
} from "@glassbox/protocol";
import { subtractProblems } from "../verification/problems.ts";

export const FORMAT_TOOL_NAME = "format";

export function isFormatterResult({ name }: EventOfType<"tool.finished">): boolean {
  return name === FORMAT_TOOL_NAME;
}

function isTypeScriptFile(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path);
}

function getCheckKey({ folder: directory, command }: Pick<CheckResult, "folder" | "command">): string {
  return `${directory} ${command}`;
}

function isInDirectory(directory: string, path: string): boolean {
  return !directory || path.startsWith(`${directory}/`);
}

/** What one turn has changed and checked. */
export interface TurnChanges {
  id: string;
  /** Files that file tools have written since the formatter last ran. */
  unformattedPaths: Set<string>;
  /** The code that the model has changed. Failures are attributed to the turn only if there is any. */
  changedCodePaths: Set<string>;
  /** Changed files that no check has covered since: the model's code, and any file that invalidated a check's result. */
  uncheckedPaths: Set<string>;
  /** The type server has seen every change that affects types, so it knows exactly which type errors are new. */
  isTypeServerCurrent: boolean;
  hasChangedSinceReminder: boolean;
  /** The latest result of each check that ran after the turn's first code change. */
  checkResults: Map<string, CheckResult>;
  /** The latest outcome of every check that the turn has run. */
  checkOutcomes: Map<string, CheckResult["outcome"]>;
  reminderCounts: Record<EventOfType<"reminder.given">["about"], number>;
}

function createTurnChanges(id: string): TurnChanges {
  return {
    id,
    unformattedPaths: new Set(),
    changedCodePaths: new Set(),
    uncheckedPaths: new Set(),
    isTypeServerCurrent: true,
    hasChangedSinceReminder: false,
    checkResults: new Map(),
    checkOutcomes: new Map(),
    reminderCounts: { failures: 0, plan: 0, steps: 0, reasoning: 0, markup: 0, hook: 0 },
  };
}

/** Tracks changes and check results, in order to tell the current turn's failures from pre-existing ones. */
export class VerificationState {
  turn = createTurnChanges("");
  /** The latest result of each check from before the current turn's changes. */
  readonly #baselines = new Map<string, CheckResult>();
  readonly #minDurationsMs = new Map<string, number>();

  /** Returns the shortest recorded duration of `check`, or 0 if it has never run. */
  getMinDurationMs(check: Pick<CheckResult, "folder" | "command">): number {
    return this.#minDurationsMs.get(getCheckKey(check)) ?? 0;
  }

  hasFailedInTurn(check: Pick<CheckResult, "folder" | "command">): boolean {
    return this.turn.checkOutcomes.get(getCheckKey(check)) === "failed";
  }

  /** Returns the failed checks that the turn may have caused, each with only the problems that it may have caused. */
  getNewFailures(): CheckResult[] {
    return this.#getCurrentFailures().flatMap((result) => {
      const problems = this.#findNewProblems(result);
      return problems ? { ...result, problems } : [];
    });
  }

  /** Returns the files with type errors that have no baseline. The type server decides whether those are new. */
  getUnattributedPaths(): string[] {
    return this.#getCurrentFailures()
      .filter((result) => !this.#baselines.has(getCheckKey(result)))
      .flatMap((result) => result.problems.filter((problem) => this.#isCoveredByTypeServer(result, problem)))
      .map(({ path }) => path);
  }

  applyEvent(event: StoredEvent): void {
    switch (event.type) {
      case "tool.finished":
        if (isFormatterResult(event)) this.turn.unformattedPaths.clear();
        else this.#recordToolResult(event);
        break;
      case "files.given":
        if (canAffectChecks({ paths: event.paths, count: event.paths.length })) this.#invalidateChecks(event.paths);
        break;
      case "reminder.given":
        this.turn.reminderCounts[event.about] += 1;
        if (event.about === "failures") this.turn.hasChangedSinceReminder = false;
        break;
      case "run.started":
        for (const [key, result] of this.turn.checkResults) this.#baselines.set(key, result);
        this.turn = createTurnChanges(event.turnId ?? "");
        break;
    }
  }

  #recordToolResult(event: EventOfType<"tool.finished">): void {
    const { turn } = this;
    const { details, changed, isFromRepository } = event;
    if (details?.kind === "checks") this.#recordChecks(details);
    if (details?.kind === "changes") this.#recordUnformatted(details.files, changed !== undefined);
    if (!changed || !didChangeCode(event)) return;
    this.#invalidateChecks(changed.paths);
    for (const path of changed.paths.filter(isPossiblyCode)) {
      if (!isFromRepository) {
        turn.changedCodePaths.add(path);
        turn.uncheckedPaths.add(path);
        turn.hasChangedSinceReminder = true;
      }
      // The type server sees only the TypeScript files that file tools change.
      const isUnseen = isTypeScriptFile(path) ? details?.kind !== "changes" : /tsconfig|\.(vue|svelte)$/.test(path);
      if (isUnseen) turn.isTypeServerCurrent = false;
    }
  }

  /** A result of this turn that `paths` may have changed is rerun, so that the turn does not end with it outdated. */
  #invalidateChecks(paths: string[]): void {
    if (this.turn.checkOutcomes.size) for (const path of paths) this.turn.uncheckedPaths.add(path);
  }

  #recordUnformatted(changes: FileChange[], hasCheckpointChanged: boolean): void {
    const { unformattedPaths } = this.turn;
    for (const { path, kind, from = "" } of changes) {
      const wasUnformatted = unformattedPaths.delete(from);
      if (kind === "deleted") unformattedPaths.delete(path);
      else if (kind === "moved" ? wasUnformatted : hasCheckpointChanged) unformattedPaths.add(path);
    }
  }

  #recordChecks({ checks, folder: directory = "", isPartial }: Extract<StepDetails, { kind: "checks" }>): void {
    const { changedCodePaths, checkResults, checkOutcomes, uncheckedPaths } = this.turn;
    for (const path of uncheckedPaths) if (!isPartial && isInDirectory(directory, path)) uncheckedPaths.delete(path);
    for (const result of checks) {
      const key = getCheckKey(result);
      for (const [earlierKey, { kind, folder, isScoped }] of checkResults)
        if (isScoped && kind === result.kind && folder === result.folder) checkResults.delete(earlierKey);
      (changedCodePaths.size ? checkResults : this.#baselines).set(key, result);
      checkOutcomes.set(key, result.outcome);
      if (result.outcome !== "skipped")
        this.#minDurationsMs.set(key, Math.min(result.ms, this.#minDurationsMs.get(key) ?? Infinity));
    }
  }

  /** Returns the failures in directories that have not changed since the check ran. */
  #getCurrentFailures(): CheckResult[] {
    const { checkResults, uncheckedPaths } = this.turn;
    return [...checkResults.values()].filter(
      ({ outcome, folder: directory }) =>
        (outcome === "failed" || outcome === "timeout") &&
        !uncheckedPaths.values().some((path) => isInDirectory(directory, path)),
    );
  }

  #isCoveredByTypeServer({ kind }: CheckResult, { path }: Problem): boolean {
    return kind === "types" && this.turn.isTypeServerCurrent && isTypeScriptFile(path);
  }

  /** Returns undefined if the turn did not cause the failure, and an empty list if it did but no problem has a location. */
  #findNewProblems(result: CheckResult): Problem[] | undefined {
    const { kind, outcome, problems } = result;
    const baseline = this.#baselines.get(getCheckKey(result));
    if (outcome === "timeout") return baseline?.outcome === "passed" && baseline.ms < result.ms / 2 ? [] : undefined;
    if (baseline?.outcome === "passed") return problems;
    const newProblems =
      baseline?.outcome === "failed"
        ? subtractProblems(problems, baseline.problems)
        : problems.filter((problem) =>
            kind === "lint"
              ? this.turn.changedCodePaths.has(problem.path)
              : !this.#isCoveredByTypeServer(result, problem),
          );
    const hasNoLocation = !problems.length && baseline?.outcome !== "failed" && (kind === "tests" || kind === "build");
    return newProblems.length || hasNoLocation ? newProblems : undefined;
  }
}
