// Caches the result of `rg --files` for the workspace, and lists again only the paths that have changed.
import { join } from "node:path";
import { getParentPath, listAncestors, type RunnerConfig } from "@glassbox/runner-protocol";
import { lstatIfExists, tryOrDefault } from "@glassbox/system";
import pLimit from "p-limit";
import { type ChangeSource, createChangedPathTracker } from "./changed-paths.ts";
import { listMatchingFiles } from "./ripgrep.ts";

/** Returns workspace paths in no particular order. The set is live, so a caller must use it before its next `await`. */
export type FileLister = () => Promise<ReadonlySet<string>>;

/** With `globs`, lists only the files that match them in any case, whether or not they are ignored. */
export function createFileLister(
  { root, ripgrepPath }: RunnerConfig,
  scanner: ChangeSource,
  listWorktreeRoots: () => string[],
  globs?: string[],
): FileLister {
  const options = { ripgrepPath, directory: { absolute: root, path: "" }, includeIgnored: Boolean(globs) };
  const args = ["--files", ...(globs ? [`--iglob={${globs}}`] : [])];
  const tracker = createChangedPathTracker(root, scanner, listWorktreeRoots);
  const mutex = pLimit(1);
  let files = new Set<string>();
  /** Includes every ancestor of `files`. */
  let directories = new Set<string>();

  function addFiles(paths: string[]): void {
    for (const path of paths) {
      files.add(path);
      for (let parent = getParentPath(path); !directories.has(parent); parent = getParentPath(parent))
        directories.add(parent);
    }
  }

  async function updatePaths(paths: Set<string>): Promise<void> {
    const scope: string[] = [];
    for (const path of paths) {
      const stats = tryOrDefault(() => lstatIfExists(join(root, path)));
      if (stats?.isFile() && files.has(path)) continue;
      if (stats) scope.push(path);
      files.delete(path);
    }
    const changedDirectories = paths.intersection(directories);
    if (changedDirectories.size) {
      const isAffected = (directory: string): boolean =>
        [directory, ...listAncestors(directory)].some((path) => changedDirectories.has(path));
      const affectedDirectories = new Set(directories.values().filter(isAffected));
      for (const file of files) if (affectedDirectories.has(getParentPath(file))) files.delete(file);
      directories = directories.difference(affectedDirectories);
    }
    addFiles(await listMatchingFiles(options, args, scope));
  }

  async function replaceFiles(): Promise<void> {
    const paths = await listMatchingFiles(options, args);
    [files, directories] = [new Set(), new Set()];
    addFiles(paths);
  }

  async function listFiles(): Promise<ReadonlySet<string>> {
    const paths = await tracker.takePaths();
    try {
      await (paths ? updatePaths(paths) : replaceFiles());
    } catch (error) {
      tracker.invalidate();
      throw error;
    }
    return files;
  }

  return () => mutex(listFiles);
}
