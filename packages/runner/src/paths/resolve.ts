// Resolves the paths in RPC parameters, and confines them to the workspace.
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { AppError } from "@glassbox/protocol";
import { IGNORE_FILE_NAMES, isWithin, lstatIfExists, resolveRealPath } from "@glassbox/system";
import { assertNotIgnored } from "./ignored.ts";
import { resolveSimilarNames } from "./similar-names.ts";

/** A path in the workspace, none of whose parent directories is a symlink. */
export interface ResolvedPath {
  absolute: string;
  /** Relative to the workspace root; empty for the root itself. */
  path: string;
}

export interface ResolveOptions {
  /** Rejects the workspace root and anything in a `.git` directory. */
  forWrite?: boolean;
  /** If the last component is a symlink, resolves to the symlink instead of its target. */
  noFollow?: boolean;
  /** An absolute path that never counts as a similar name: the source of a rename. */
  excludedPath?: string;
  /** The last component is never replaced by a similar name, so its directory need not be listed. */
  hasExactName?: boolean;
  /** Rejects only the ignored paths that the sandbox hides. For callers that give the model no content. */
  onlySandboxRules?: boolean;
}

/** Every spelling that some file system treats as `.git`. */
const GIT_DIRECTORY_NAME = /^(\.git[. ]*|git~1)$/i;
const HOME_OR_DRIVE_PREFIX = /^(~\/|[a-z]:[\\/])/i;

export function isInGitDirectory(root: string, absolutePath: string): boolean {
  const components = relative(root, absolutePath).split(sep);
  // The root's .git can be a symlink to a directory with another name.
  return (
    components.some((name) => GIT_DIRECTORY_NAME.test(name)) ||
    isWithin(resolveRealPath(join(root, ".git")), absolutePath)
  );
}

/** Resolves `requestedPath`, which need not exist, against `root`. Throws if the result is outside `root`, or ignored. */
export function resolvePath(
  root: string,
  requestedPath: string,
  { forWrite, noFollow, excludedPath, hasExactName, onlySandboxRules }: ResolveOptions = {},
): ResolvedPath {
  if (requestedPath.includes("\0") || !requestedPath.isWellFormed()) throw new AppError("path_invalid_character", {});
  if (HOME_OR_DRIVE_PREFIX.test(requestedPath)) throw new AppError("path_outside_workspace", { path: requestedPath });
  const usesBackslashes = requestedPath.includes("\\") && !lstatIfExists(resolve(root, requestedPath));
  const posixPath = usesBackslashes ? requestedPath.replaceAll("\\", "/") : requestedPath;
  const literalPath = resolve(root, posixPath);
  const namedPath = hasExactName
    ? join(resolveSimilarNames(root, dirname(literalPath)), basename(literalPath))
    : resolveSimilarNames(root, literalPath, excludedPath);
  const absolute = noFollow
    ? join(resolveRealPath(dirname(namedPath)), basename(namedPath))
    : resolveRealPath(namedPath);
  if (!isWithin(root, absolute)) throw new AppError("path_outside_workspace", { path: requestedPath });
  if (forWrite && absolute === root) throw new AppError("path_is_workspace_root", {});
  if (forWrite && (isInGitDirectory(root, absolute) || isInGitDirectory(root, namedPath)))
    throw new AppError("path_in_git_directory", { path: requestedPath });
  for (const path of new Set([namedPath, absolute])) assertNotIgnored(root, path, onlySandboxRules);
  const isIgnoreFile = [namedPath, absolute].some((path) => IGNORE_FILE_NAMES.includes(basename(path)));
  if (forWrite && !onlySandboxRules && isIgnoreFile && lstatIfExists(absolute))
    throw new AppError("ignore_file_protected", { path: requestedPath });
  return { absolute, path: relative(root, absolute) };
}

/** Like `resolvePath`, but throws unless the result is an existing directory. A command can run in one that `.cursorignore` lists. */
export function resolveDirectory(root: string, requestedPath = "."): ResolvedPath {
  const directory = resolvePath(root, requestedPath, { onlySandboxRules: true });
  const stats = lstatIfExists(directory.absolute);
  if (!stats) throw new AppError("directory_not_found", { path: directory.path });
  if (!stats.isDirectory()) throw new AppError("path_not_directory", { path: directory.path });
  return directory;
}
