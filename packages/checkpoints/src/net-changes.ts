// Combines the records of several steps into the changes that a restore reverts, and those that the Changes tab shows.
import {
  type Change,
  type ChangeSet,
  computeNetChanges,
  getContentKey,
  getInodeKey,
  isDirectory,
  isDirectoryChange,
  isSameVersion,
  type NetChange,
} from "./changes.ts";
import { isBranchSwitch } from "./heads.ts";
import type { ChangeRecord } from "./records.ts";

/** Pairs the deleted and the created files that have the same inode, or else the same content. */
function findRenames(changes: Map<string, Change>): [from: string, to: string][] {
  const deleted = new Map(
    changes.entries().filter(([, { before, after }]) => before && !after && !isDirectory(before)),
  );
  const created = new Map(changes.entries().filter(([, { before, after }]) => after && !before && !isDirectory(after)));
  const renames: [string, string][] = [];
  for (const getKey of [getInodeKey, getContentKey]) {
    const origins = Map.groupBy(deleted, ([, { before }]) => getKey(before));
    origins.delete(undefined);
    for (const [to, { after }] of created) {
      const [from] = origins.get(getKey(after))?.pop() ?? [];
      if (from === undefined) continue;
      renames.push([from, to]);
      deleted.delete(from);
      created.delete(to);
    }
  }
  return renames;
}

/** Sets `movedFrom` on each new file that is a deleted one under another name, even if it was edited too. */
function markRenames(netChanges: Map<string, NetChange>, records: ChangeRecord[]): void {
  const origins = new Map<string, string>();
  for (const { changes, moves = [] } of records)
    for (const [from, to] of [...findRenames(changes), ...moves]) origins.set(to, origins.get(from) ?? from);
  // A copy in one step and a deletion in another are a rename too.
  const candidates = [...origins.entries().map(([to, from]) => [from, to] as const), ...findRenames(netChanges)];
  const usedOrigins = new Set<string>();
  for (const [from, to] of candidates) {
    const source = netChanges.get(from);
    const target = netChanges.get(to);
    if (!source?.before || source.after || isDirectory(source.before) || usedOrigins.has(from)) continue;
    if (!target?.after || target.before || isDirectory(target.after) || target.movedFrom) continue;
    // A file that a user may have created is not the new name of one that a step certainly deleted.
    const isCreationAmbiguous =
      target.ambiguous &&
      records.findLast(({ changes }) => changes.get(to)?.before === null)?.changes.get(to)?.ambiguous;
    if (isCreationAmbiguous && !source.ambiguous && getInodeKey(source.before) !== getInodeKey(target.after)) continue;
    target.movedFrom = from;
    usedOrigins.add(from);
  }
}

const listChangeSets = (records: ChangeRecord[]): ChangeSet[] => records.map(({ changes }) => changes);

/** Returns all that reverting `records` involves, including what their background processes may have destroyed. */
export function combineRecords(records: ChangeRecord[]): Map<string, NetChange> {
  const netChanges = computeNetChanges(listChangeSets(records));
  markRenames(netChanges, records);
  for (const [path, { before, after }] of records.flatMap(({ backgroundChanges = [] }) => [...backgroundChanges]))
    if (before) netChanges.getOrInsert(path, { before, after, isBackground: true });
  return netChanges;
}

/**
 * Returns the net change of each file in `records`, sorted by encoded path. A rename has an entry for both names. What
 * a branch switch changed is not listed, so a later edit is shown against the new branch's version.
 */
export function listChangedFiles(records: ChangeRecord[]): [path: string, change: NetChange][] {
  const edits = records.filter((record) => !isBranchSwitch(record));
  const netChanges = computeNetChanges(listChangeSets(edits));
  if (edits.length < records.length) {
    // A later switch, or the undo of one, can replace an edited file.
    const overall = computeNetChanges(listChangeSets(records));
    for (const [path, change] of netChanges) {
      const { before, after } = overall.get(path) ?? change;
      if (isSameVersion(before, after)) netChanges.delete(path);
      else change.after = after;
    }
  }
  markRenames(netChanges, edits);
  return [...netChanges]
    .filter(([, change]) => !isDirectoryChange(change) && !isSameVersion(change.before, change.after))
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Returns `listChangedFiles` with each rename as one change of the new path, whose `before` is the old path's. */
export function listDisplayedChanges(records: ChangeRecord[]): [path: string, change: NetChange][] {
  const changes = new Map(listChangedFiles(records));
  for (const [path, change] of changes) {
    const origin = changes.get(change.movedFrom ?? "");
    if (!origin) continue;
    changes.set(path, { ...change, before: origin.before, ambiguous: change.ambiguous || origin.ambiguous });
    changes.delete(change.movedFrom ?? "");
  }
  return [...changes];
}
