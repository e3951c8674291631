// Summarizes records for events. Paths are decoded, masked and limited in number.
import type { ChangedPaths, RestoreResult } from "@glassbox/protocol";
import { decodePath } from "@glassbox/runner-protocol";
import { type Change, type ChangeSet, isContentStored, isDirectoryChange, isExcluded } from "./changes.ts";
import { listChangeHistories } from "./history.ts";
import type { ContentSource } from "./own-edits.ts";
import type { ChangeRecord } from "./records.ts";
import { findLostPaths } from "./restore-plan.ts";
import { maskPaths, type RunnerProvider } from "./runner.ts";

const MAX_CHANGED_PATHS = 50;
const MAX_SKIPPED_PATHS = 200;

export type RestoreSummary = Pick<
  RestoreResult,
  "recordId" | "restored" | "inferred" | "left" | "leftCount" | "branch"
>;

/** Lists the changed files, or the changed directories if no file changed. `maskedPaths` need no further masking. */
export async function summarizeChanges(
  getRunner: RunnerProvider,
  changes: ChangeSet,
  maskedPaths: string[] = [],
): Promise<ChangedPaths> {
  async function formatPaths(entries: [string, Change][]): Promise<string[]> {
    const paths = entries.slice(0, MAX_CHANGED_PATHS).map(([path]) => decodePath(path));
    if (paths.every((path) => maskedPaths.includes(path))) return paths;
    // The changes are already made, so an unavailable runner must not fail the step. Only the count is reported then.
    return maskPaths(getRunner, paths).catch(() => []);
  }

  const tracked = [...changes].filter(([, { before, after }]) => !isExcluded(before) && !isExcluded(after));
  const files = tracked.filter(([, change]) => !isDirectoryChange(change));
  const listed = files.length ? files : tracked;
  const notStored = files.filter(([, { before, after }]) => !isContentStored(before) || !isContentStored(after));
  return {
    paths: await formatPaths(listed),
    count: listed.length,
    unkept: notStored.length ? await formatPaths(notStored) : undefined,
  };
}

/** Lists what a step destroyed in excluded directories. Packages are omitted, because every install replaces some. */
export async function summarizeLostPaths(
  { getRunner, snapshot }: ContentSource,
  changes: ChangeSet,
): Promise<ChangedPaths["lost"]> {
  const paths = findLostPaths(changes, snapshot).filter((path) => !path.includes("node_modules/"));
  if (!paths.length) return undefined;
  const listedPaths = paths.slice(0, MAX_CHANGED_PATHS).map(decodePath);
  return { paths: await maskPaths(getRunner, listedPaths).catch(() => []), count: paths.length };
}

/** Summarizes the entries that the Changes tab has for `records` and the encoded `otherPaths`. */
export async function summarizeRecords(
  source: ContentSource,
  records: ChangeRecord[],
  otherPaths: string[],
): Promise<ChangedPaths> {
  const changes = await listChangeHistories(source, records);
  const paths = [...new Set([...changes.map(({ path }) => path), ...otherPaths])].map(decodePath);
  const uncertainCount = changes.filter(({ ambiguous }) => ambiguous).length || undefined;
  // An unavailable runner must not keep a turn from ending. Only the count is reported then.
  return {
    paths: await maskPaths(source.getRunner, paths.slice(0, MAX_CHANGED_PATHS)).catch(() => []),
    count: paths.length,
    uncertainCount,
  };
}

export async function summarizeRestore(getRunner: RunnerProvider, record: ChangeRecord): Promise<RestoreSummary> {
  const { paths, count } = await summarizeChanges(getRunner, record.changes);
  const skipped = [...(record.skipped ?? [])].filter(([, { isUnlisted }]) => !isUnlisted);
  const listed = skipped.slice(0, MAX_SKIPPED_PATHS);
  const maskedPaths = await maskPaths(
    getRunner,
    listed.map(([path]) => decodePath(path)),
  );
  const [branchName = ""] = await maskPaths(getRunner, record.branch ? [record.branch.name] : []);
  const { inferredPaths = [] } = record;
  const maskedInferredPaths = await maskPaths(getRunner, inferredPaths.slice(0, MAX_SKIPPED_PATHS).map(decodePath));
  return {
    recordId: record.id,
    restored: { paths, count },
    inferred: inferredPaths.length ? { paths: maskedInferredPaths, count: inferredPaths.length } : undefined,
    left: listed.map(([, { why, canOverwrite }], index) => ({ path: maskedPaths[index] ?? "", why, canOverwrite })),
    leftCount: skipped.length,
    branch: record.branch && { ...record.branch, name: branchName },
  };
}
