// Decides which version each path gets in a restore. Nothing here reads or writes a file.
import type { SkippedFile } from "@glassbox/protocol";
import { listAncestors } from "@glassbox/runner-protocol";
import {
  isDirectory,
  isDirectoryChange,
  isExcluded,
  isSameVersion,
  NEW_DIRECTORY,
  type NetChange,
  type Version,
} from "./changes.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

/** Tools delete and recreate these as they run, so their loss is not worth reporting. */
const CACHE_DIRECTORY_PATTERN = /(^|\/)(__pycache__|\.(?!venv$)[^/]+)$/;

export interface SkippedPath extends Pick<SkippedFile, "why" | "canOverwrite">, Pick<NetChange, "movedFrom"> {
  /** The version that a restore with `overwrite` would write. */
  version: Version;
  /** A directory is not listed, because the files in it are. */
  isUnlisted?: boolean;
}

export interface RestorePlan {
  /** The version to write at each path. */
  targets: Map<string, Version>;
  skipped: Map<string, SkippedPath>;
}

export interface PlanOptions {
  /** Also replaces what someone else has changed, or may have. */
  overwrite: boolean;
  /** Returns a reason for leaving `path` alone that does not depend on its versions. */
  getBlocker(path: string): "branch" | "open" | undefined;
}

type CurrentFiles = Pick<WorkspaceSnapshot, "getVersion" | "hasContent">;

/** Adds the missing ancestors of each target, and skips a target if one of its ancestors is not a directory. */
function addParentDirectories({ targets, skipped }: RestorePlan, files: CurrentFiles): void {
  const getFinalVersion = (path: string): Version =>
    targets.has(path) ? (targets.get(path) ?? null) : files.getVersion(path);
  for (const [path, version] of [...targets].filter(([, target]) => target)) {
    const ancestors = listAncestors(path);
    if (ancestors.map(getFinalVersion).some((ancestor) => ancestor && !isDirectory(ancestor))) {
      targets.delete(path);
      skipped.set(path, { why: "changed", canOverwrite: false, version, isUnlisted: isDirectory(version) });
      continue;
    }
    for (const ancestor of ancestors.filter((parent) => !getFinalVersion(parent))) {
      const current = files.getVersion(ancestor);
      targets.set(ancestor, isDirectory(current) ? current : NEW_DIRECTORY);
    }
  }
}

/** Returns the outermost excluded paths that existed before the steps, and that the steps deleted. */
export function findLostPaths(netChanges: Map<string, NetChange>, files: CurrentFiles): string[] {
  const lostPaths = new Set(
    netChanges
      .entries()
      .flatMap(([path, { before, after }]) => (isExcluded(before) && !after && !files.getVersion(path) ? [path] : [])),
  );
  const isCovered = (ancestor: string): boolean => lostPaths.has(ancestor) || netChanges.get(ancestor)?.before === null;
  return [...lostPaths].filter((path) => {
    const isCache = netChanges.get(path)?.before?.identity && CACHE_DIRECTORY_PATTERN.test(path);
    return !isCache && !listAncestors(path).some(isCovered);
  });
}

/**
 * Plans to revert `netChanges`. Someone else's changes are preserved unless `overwrite` is set. A version whose content
 * is not stored is never replaced, because a redo could not bring it back.
 */
export function planRestore(
  netChanges: Map<string, NetChange>,
  files: CurrentFiles,
  options: PlanOptions,
): RestorePlan {
  const { overwrite, getBlocker } = options;
  const plan: RestorePlan = { targets: new Map(), skipped: new Map() };

  function skipPath(path: string, why: SkippedPath["why"], canOverwrite = true): void {
    const { before: version = null, movedFrom } = netChanges.get(path) ?? {};
    const isUnlisted = why !== "excluded" && isDirectoryChange({ before: version, after: files.getVersion(path) });
    plan.skipped.set(path, { why, canOverwrite, version, movedFrom, isUnlisted });
  }

  for (const [path, { before, after, externalVersion, ambiguous, isBackground }] of netChanges) {
    const current = files.getVersion(path);
    const hasExternalChange = externalVersion !== undefined;
    if (isSameVersion(current, before) || [before, after, current].some(isExcluded)) continue;
    // Steps that cancel out leave nothing to revert, even if the path has changed since.
    if (!overwrite && !hasExternalChange && isSameVersion(before, after)) continue;
    const blocker = getBlocker(path);
    if (!files.hasContent(before) || !files.hasContent(current)) skipPath(path, "unkept", false);
    else if (blocker) skipPath(path, blocker);
    else if (overwrite) plan.targets.set(path, before);
    else if (isBackground) skipPath(path, "background");
    else if (!isSameVersion(current, after)) skipPath(path, "changed");
    else if (ambiguous) skipPath(path, "unsure");
    else {
      // Only the steps after an external change are reverted.
      const target = hasExternalChange ? externalVersion : before;
      if (hasExternalChange) skipPath(path, "changed");
      if (files.hasContent(target) && !isSameVersion(current, target)) plan.targets.set(path, target);
    }
  }
  for (const path of findLostPaths(netChanges, files)) skipPath(path, "excluded", false);
  addParentDirectories(plan, files);

  // A renamed file keeps its new name unless it gets the old one back, so that it is never left with neither.
  for (const [path, { movedFrom }] of netChanges) {
    const origin = plan.skipped.get(movedFrom ?? "");
    if (origin && plan.targets.get(path) === null && plan.targets.delete(path))
      skipPath(path, origin.why, origin.canOverwrite);
  }
  return plan;
}
