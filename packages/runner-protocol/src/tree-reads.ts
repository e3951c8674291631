// Reads the entries of a directory tree by their encoded paths, which are relative to `root`.
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { isAsciiPath, toPathBuffer } from "./checkpoints.ts";

/** An ASCII path needs no buffer, whose allocation would take a third of the time of `lstat`. */
export const toFileSystemPath = (root: string, path: string): string | Buffer =>
  isAsciiPath(path) ? `${root}/${path}` : toPathBuffer(root, path);

/** Returns null if `path` does not exist, and undefined if it cannot be examined. */
export function readStats(root: string, path: string): Stats | null | undefined {
  try {
    return lstatSync(toFileSystemPath(root, path), { throwIfNoEntry: false }) ?? null;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR" ? null : undefined;
  }
}

/** Returns undefined if `directory` cannot be listed. */
export function listChildPaths(root: string, directory: string): string[] | undefined {
  try {
    const names = readdirSync(toFileSystemPath(root, directory), "latin1");
    return directory ? names.map((name) => `${directory}/${name}`) : names;
  } catch {
    return undefined;
  }
}
