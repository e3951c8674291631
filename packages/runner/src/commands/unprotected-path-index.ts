// Collects what the checkpoint scanner sees that a command must not be able to damage. A checkpoint precedes every
// command, so this is current without another traversal of the workspace.
import { lstatSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodePath } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { isBareRepository } from "./repository-search.ts";

/** Paths are encoded, and relative to the root. */
export interface ScanObserver {
  onRepository(directory: string): void;
  /** The file is named HEAD, as in a bare repository. */
  onHeadFile(path: string): void;
  onHardLink(path: string): void;
  onIgnoreFile(path: string): void;
}

/** The lists have absolute paths. */
export interface UnprotectedPathIndex extends ScanObserver {
  listWorktreeRoots(): string[];
  listBareRepositories(): string[];
  listHardLinkedFiles(): string[];
  listIgnoreFiles(): string[];
}

export function createUnprotectedPathIndex(root: string): UnprotectedPathIndex {
  const worktreeRoots = new Set<string>();
  const headFiles = new Set<string>();
  const hardLinkedFiles = new Set<string>();
  const ignoreFiles = new Set<string>();

  /** Returns 0 for a path that no longer exists. */
  const countLinks = (path: string): number => tryOrDefault(() => lstatSync(path).nlink, 0);

  function removeStale(paths: Set<string>, isCurrent: (path: string) => boolean): string[] {
    for (const path of paths) if (!isCurrent(path)) paths.delete(path);
    return [...paths];
  }

  return {
    onRepository: (directory) => void worktreeRoots.add(join(root, decodePath(directory))),
    onHeadFile: (path) => void headFiles.add(join(root, decodePath(path))),
    listBareRepositories: () =>
      removeStale(headFiles, (path) => countLinks(path) > 0)
        .map(dirname)
        .filter((directory) => isBareRepository(tryOrDefault(() => readdirSync(directory), []))),
    onHardLink: (path) => void hardLinkedFiles.add(join(root, decodePath(path))),
    onIgnoreFile: (path) => void ignoreFiles.add(join(root, decodePath(path))),
    listIgnoreFiles: () => removeStale(ignoreFiles, (path) => countLinks(path) > 0),
    listWorktreeRoots: () => removeStale(worktreeRoots, (directory) => countLinks(join(directory, ".git")) > 0),
    listHardLinkedFiles: () => removeStale(hardLinkedFiles, (path) => countLinks(path) > 1),
  };
}
