// Compares a step's changes with the paths that its arguments name.
import { matchesGlob } from "node:path/posix";
import { type DeclaredWrites, decodePath, encodePath, listAncestors } from "@glassbox/runner-protocol";
import { type ChangeSet, findContainingPath } from "./changes.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

const GLOB_CHARACTER = /[*?[]/;

/** Returns the encoded paths to track before the step runs, so that they are restorable in an excluded directory too. */
export const listLiteralPaths = (writes?: DeclaredWrites): string[] =>
  (writes?.paths ?? [])
    .filter((path) => !GLOB_CHARACTER.test(path) && !/(^|\/)(\.{0,2}|\.git)(\/|$)|\0/.test(path))
    .map(encodePath);

/** Whether `listLiteralPaths` has every path that the step can write. */
export const areAllWritesLiteral = (writes?: DeclaredWrites): boolean =>
  Boolean(writes?.isComplete) && listLiteralPaths(writes).length === writes?.paths.length;

/**
 * Whether the watcher reports every write of the step. A script whose writes are all known runs no program that uses
 * `mmap`, but a path in an excluded directory, or behind a symbolic link, can be a hard link to a tracked file.
 */
export const areAllWritesWatched = (writes: DeclaredWrites | undefined, snapshot: WorkspaceSnapshot): boolean =>
  areAllWritesLiteral(writes) &&
  listLiteralPaths(writes)
    .flatMap((path) => [path, ...listAncestors(path)])
    .map((path) => snapshot.getVersion(path)?.kind)
    .every((kind) => kind !== "left-out" && kind !== "link");

/**
 * Returns the changed paths that `writes` names, and their directories. A named directory covers its content only if it
 * changed itself: `cp a src` does not write `src/b`.
 */
export function selectDeclaredPaths(writes: DeclaredWrites | undefined, changes: ChangeSet): Set<string> {
  const names = new Set(writes?.paths.map(encodePath));
  const globs = writes?.paths.filter((path) => GLOB_CHARACTER.test(path)) ?? [];
  if (!names.size) return names;
  const isNamed = (path: string): boolean =>
    names.has(path) || globs.some((glob) => matchesGlob(decodePath(path), glob));
  const named = new Set(changes.keys().filter(isNamed));
  const covered = changes.keys().filter((path) => findContainingPath(named, path));
  return new Set([...covered, ...named.values().flatMap(listAncestors)]);
}
