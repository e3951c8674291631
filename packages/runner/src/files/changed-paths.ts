// Tells a cache of the workspace's files which paths it must examine again.
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodePath, listAncestors } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import type { Scanner } from "../checkpoints/scanner.ts";

/** After more changes than this, examining every path is faster. */
const MAX_CHANGED_PATH_COUNT = 2000;
const IGNORE_FILES = [".gitignore", ".ignore", ".rgignore"];

export type ChangeSource = Pick<Scanner, "addChangeListener" | "listUnscannedPaths">;

export interface ChangedPathTracker {
  /** Returns the paths at or below which something may have changed since the previous call, or undefined for all. */
  takePaths(): Promise<Set<string> | undefined>;
  /** Makes the next `takePaths` return undefined. */
  invalidate(): void;
}

/** Omits each path that is below another. */
export const selectOutermostPaths = (paths: Set<string>): string[] =>
  [...paths].filter((path) => !listAncestors(path).some((ancestor) => paths.has(ancestor)));

/** Identifies the ignore files of which the watcher reports nothing: those above `root`, and those in `.git`. */
function computeRuleSignature(root: string, worktreeRoots: string[]): string {
  const directories = [root];
  for (const directory of directories) if (directory !== dirname(directory)) directories.push(dirname(directory));
  return [
    ...directories.flatMap((directory) => IGNORE_FILES.map((name) => join(directory, name))),
    ...[...directories, ...worktreeRoots].map((directory) => join(directory, ".git/info/exclude")),
  ]
    .flatMap((path) => {
      const stats = tryOrDefault(() => statSync(path, { throwIfNoEntry: false }));
      return stats ? `${path} ${stats.ino} ${stats.size} ${stats.ctimeMs}` : [];
    })
    .join();
}

export function createChangedPathTracker(
  root: string,
  scanner: ChangeSource,
  listWorktreeRoots: () => string[],
): ChangedPathTracker {
  let changedPaths: Set<string> | undefined;
  let ruleSignature = "";

  function addPath(path: string): void {
    const affectsAllPaths = !path || IGNORE_FILES.includes(path.slice(path.lastIndexOf("/") + 1));
    if (affectsAllPaths || changedPaths?.size === MAX_CHANGED_PATH_COUNT) changedPaths = undefined;
    else changedPaths?.add(path);
  }

  scanner.addChangeListener((path) => changedPaths && addPath(decodePath(path)));
  return {
    invalidate: () => addPath(""),
    async takePaths() {
      const unscannedPaths = await scanner.listUnscannedPaths();
      for (const path of unscannedPaths ?? [""]) addPath(path);
      const signature = computeRuleSignature(root, listWorktreeRoots());
      const paths = signature === ruleSignature ? changedPaths : undefined;
      ruleSignature = signature;
      changedPaths = unscannedPaths && new Set();
      return paths;
    },
  };
}
