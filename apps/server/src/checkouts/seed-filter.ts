// Selects the entries of a new copy that go into its first checkpoint directly. The first scan reads the others.
import { dirname, join } from "node:path";
import type { CheckpointSeed } from "@glassbox/checkpoints";
import { decodePath, encodePath, getParentPath } from "@glassbox/runner-protocol";
import { readIgnoreFile } from "@glassbox/sandbox";
import {
  createIgnoreMatcher,
  GLASSBOX_IGNORE_NAME,
  type IgnoreMatcher,
  lstatIfExists,
  tryOrDefault,
} from "@glassbox/system";
import type { CopyListener } from "./tree-copy.ts";

interface SeedScope {
  /** The checkout's root, relative to the tree. */
  subdirectory: string;
  /** The trees whose ignore files apply to the copy. */
  sourceTrees: string[];
}

/** An unreadable file hides everything in its directory. */
function readMatchers(directory: string): IgnoreMatcher[] {
  const path = join(directory, GLASSBOX_IGNORE_NAME);
  if (!tryOrDefault(() => lstatIfExists(path))) return [];
  return [createIgnoreMatcher([{ path, text: tryOrDefault(() => readIgnoreFile(path, "/"), "*") }])];
}

/** Passes `seed` the entries in `subdirectory` that no `.glassboxignore` in a directory above them hides. */
export function createSeedFilter(seed: Pick<CheckpointSeed, "addEntry">, scope: SeedScope): CopyListener {
  const prefix = scope.subdirectory && `${encodePath(scope.subdirectory)}/`;
  const sourceTrees = [...new Set(scope.sourceTrees)];
  const matchersByDirectory = new Map<string, IgnoreMatcher[]>();

  const listMatchers = (directory: string): IgnoreMatcher[] =>
    matchersByDirectory.getOrInsertComputed(directory, () => [
      ...(directory === "/" ? [] : listMatchers(dirname(directory))),
      ...readMatchers(directory),
    ]);

  const hasMatchersByDirectory = new Map<string, boolean>();

  const hasMatchers = (encodedDirectory: string): boolean =>
    hasMatchersByDirectory.getOrInsertComputed(encodedDirectory, () =>
      sourceTrees.some((tree) => listMatchers(join(tree, decodePath(encodedDirectory))).length > 0),
    );

  const isHidden = (path: string, isDirectory: boolean): boolean =>
    listMatchers(dirname(path)).some((match) => match(path, isDirectory));

  return (path, stats, bytes) => {
    if (!path.startsWith(prefix)) return;
    if (hasMatchers(getParentPath(path)) && sourceTrees.some((tree) => isHidden(`${tree}/${decodePath(path)}`, !bytes)))
      return;
    seed.addEntry(path.slice(prefix.length), stats, bytes);
  };
}
