import { existsSync, lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { getErrnoCode } from "./errno.ts";
import { tryOrDefault } from "./try-or-default.ts";

const MAX_SYMLINK_DEPTH = 40;

/** Returns the stats of `path` without following a final symlink, or undefined if it does not exist. */
export const lstatIfExists = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

/** Whether `path` is `directory` or one of its descendants. The comparison is lexical: symlinks are not resolved. */
export function isWithin(directory: string, path: string): boolean {
  // `relative` normalizes both paths, which most calls do not need.
  if (path === directory || (directory && path.startsWith(`${directory}/`) && !path.includes("/.."))) return true;
  const relativePath = relative(directory, path);
  return relativePath !== ".." && !relativePath.startsWith(`..${sep}`) && !isAbsolute(relativePath);
}

/** Like `realpath`, but the file, its parent directories and the target of a symlink need not exist. */
export function resolveRealPath(path: string, symlinkDepth = 0): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (getErrnoCode(error) !== "ENOENT" || symlinkDepth > MAX_SYMLINK_DEPTH) throw error;
  }
  const directory = resolveRealPath(dirname(path), symlinkDepth);
  const candidate = join(directory, basename(path));
  return lstatIfExists(candidate)?.isSymbolicLink()
    ? resolveRealPath(resolve(directory, readlinkSync(candidate)), symlinkDepth + 1)
    : candidate;
}

/** Whether `path` exists, and no component of it is a symbolic link. */
export const isRealPath = (path: string): boolean =>
  existsSync(path) && tryOrDefault(() => realpathSync(path)) === path;
