// Finds the renames on one side of a merge, so that the other side's changes can follow them.
import { posix } from "node:path";
import { type Change, type ChangeSet, getContentKey, type Version } from "../changes.ts";
import { findEditedMoves } from "../similar-files.ts";
import { type ContentStore, isLeaf } from "./trees.ts";

type PathChange = [path: string, change: Change];

/**
 * Returns the new path by the old path. Identical content is always paired. Similar content is paired only for an old
 * path for which `needsSimilarity` is true, since that reads the files.
 */
export async function findRenames(
  changes: ChangeSet,
  store: ContentStore,
  needsSimilarity: (path: string) => boolean,
): Promise<Map<string, string>> {
  const deleted = new Map([...changes].filter(([, { before, after }]) => isLeaf(before) && !isLeaf(after)));
  const created = new Map([...changes].filter(([, { before, after }]) => isLeaf(after) && !isLeaf(before)));
  const renames = new Map<string, string>();

  function addRename(from: string, to: string): void {
    renames.set(from, to);
    deleted.delete(from);
    created.delete(to);
  }

  // Among several copies of one content, a file name that stays the same decides.
  for (const getName of [posix.basename, () => ""]) {
    const getKey = (path: string, version: Version): string | undefined =>
      getContentKey(version)?.concat("\0", getName(path));
    const destinations = Map.groupBy(created, ([path, { after }]) => getKey(path, after));
    destinations.delete(undefined);
    for (const [from, { before }] of deleted) {
      const [to] = destinations.get(getKey(from, before))?.pop() ?? [];
      if (to !== undefined) addRename(from, to);
    }
  }

  async function matchSimilarFiles(origins: PathChange[], destinations: PathChange[]): Promise<void> {
    const candidates: ChangeSet = new Map([
      ...origins.map(([path, { before }]): PathChange => [path, { before, after: null }]),
      ...destinations.map(([path, { after }]): PathChange => [path, { before: null, after }]),
    ]);
    for (const [from, to] of await findEditedMoves(candidates, store)) addRename(from, to);
  }

  // The search has a limit on its candidates, which a large move would exceed if it were not split by file name.
  const listOrigins = (): PathChange[] => [...deleted].filter(([path]) => needsSimilarity(path));
  const createdByName = Map.groupBy(created, ([path]) => posix.basename(path));
  for (const [name, origins] of Map.groupBy(listOrigins(), ([path]) => posix.basename(path)))
    await matchSimilarFiles(origins, createdByName.get(name) ?? []);
  await matchSimilarFiles(listOrigins(), [...created]);
  return renames;
}
