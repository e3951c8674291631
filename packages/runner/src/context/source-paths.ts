// Resolves the paths of context sources, which unlike other paths can be above the workspace or in the user's home.
import { join, relative, resolve } from "node:path";
import { listSourcePaths, type RunnerConfig } from "@glassbox/runner-protocol";
import { isWithin, resolveRealPath } from "@glassbox/system";
import { assertNotIgnored } from "../paths/ignored.ts";
import { type ResolvedPath, resolvePath } from "../paths/resolve.ts";

export type SourceScope = Pick<RunnerConfig, "root" | "outerDirectories">;

/** Returns a path relative to the workspace for a file of the project, and otherwise `absolute`. */
export const formatSourcePath = ({ root, outerDirectories }: SourceScope, absolute: string): string =>
  isWithin(outerDirectories?.ancestors[0] ?? root, absolute) ? relative(root, absolute) : absolute;

export const expandUserHome = ({ outerDirectories }: SourceScope, path: string): string =>
  path.startsWith("~/") && outerDirectories?.userHome ? join(outerDirectories.userHome, path.slice(2)) : path;

/** Like `resolvePath`, but also accepts a path in a source outside the workspace, even without a sandbox no other. */
export function resolveReadablePath(scope: SourceScope, requestedPath: string): ResolvedPath {
  const { root, outerDirectories: { ancestors = [], userHome } = {} } = scope;
  const namedPath = resolve(root, expandUserHome(scope, requestedPath));
  const absolute = namedPath.includes("\0") ? root : resolveRealPath(namedPath);
  if (isWithin(root, absolute)) return resolvePath(root, requestedPath);
  const isInSource = (path: string, directories: string[], isUserHome: boolean): boolean =>
    listSourcePaths(directories, isUserHome).some((sourcePath) => isWithin(sourcePath, path));
  // A link in the user's home is trusted. One in a repository must lead to a source or a Markdown file in it.
  const isReadable =
    isInSource(namedPath, userHome ? [userHome] : [], true) ||
    isInSource(absolute, ancestors, false) ||
    (isInSource(namedPath, ancestors, false) && isWithin(ancestors[0] ?? root, absolute) && absolute.endsWith(".md"));
  if (!isReadable) return resolvePath(root, requestedPath);
  assertNotIgnored(root, absolute);
  return { absolute, path: formatSourcePath(scope, namedPath) };
}
