// Plans a three-way merge of trees: it follows renames, merges each file, and then derives the directories. Nothing here
// changes a file.
import type { MergeConflict, SkippedMergeFile } from "@glassbox/protocol";
import { getParentPath, type RunnerApi } from "@glassbox/runner-protocol";
import { type ChangeSet, getChunkHashes, isDirectory, isExcluded, NEW_DIRECTORY, type Version } from "../changes.ts";
import { findRenames } from "./renames.ts";
import { isBranchOnly } from "./store.ts";
import { type ContentStore, diffTrees, getLeaf, hasExcludedAncestor, isEquivalent, type Tree } from "./trees.ts";
import { type MergedVersion, mergeVersions, type VersionTriple } from "./versions.ts";

export interface MergeInput extends Pick<RunnerApi, "mergeContents"> {
  base: Tree;
  /** The tree that the merge changes. */
  target: Tree;
  source: Tree;
  store: ContentStore;
  /** Whether `path` is a by-product of commands. It is skipped if it is binary or would conflict. */
  isByProduct(path: string): Promise<boolean>;
  /** The files of `target` that a process has open for writing. */
  openPaths: Set<string>;
  /**
   * Writes conflicts into `target`, which is a chat's. A text file gets markers. Any other path gets the source's
   * version, and the version that it displaces is kept in a copy.
   */
  writesConflicts: boolean;
  /** Names the source's side in the copies of conflicts. Default: `workspace`. */
  sourceName?: string;
}

export interface MergePlan {
  /** The changes to `target`. Unless `writesConflicts` is set, they must not be applied if there are conflicts. */
  changes: ChangeSet;
  /** The differences of `source` from `base`. */
  sourceChanges: ChangeSet;
  /** The source's renames: the new path by the old path. */
  renames: Map<string, string>;
  conflicts: Map<string, MergeConflict["kind"]>;
  skipped: Map<string, SkippedMergeFile["reason"]>;
  /** The copies that `writesConflicts` added to `changes`. */
  copyPaths: string[];
  /** The content that neither side has, by hash. */
  newChunks: Map<string, Buffer>;
}

/** The versions to merge at `path`. */
interface FileMerge extends VersionTriple {
  path: string;
  /** The target's file that moves to `path`. */
  movedFrom?: string;
  conflict?: MergeConflict["kind"];
}

/** The new version of each path of the target. It can equal the current one. */
type Results = Map<string, Version>;

/** Pairs the versions of each file that the source changed, across the renames of both sides. */
async function listFileMerges(input: MergeInput, { sourceChanges, renames }: MergePlan): Promise<FileMerge[]> {
  const { base, target, source, store } = input;
  const targetChanges = diffTrees(base, target);
  const getTriple = (path: string): FileMerge => ({
    path,
    base: getLeaf(base, path),
    target: getLeaf(target, path),
    source: getLeaf(source, path),
  });
  const merges = new Map(sourceChanges.keys().map((path) => [path, getTriple(path)]));
  for (const [from, to] of await findRenames(sourceChanges, store, (path) => targetChanges.has(path)))
    renames.set(from, to);
  const targetRenames = await findRenames(targetChanges, store, (path) => sourceChanges.has(path));

  for (const from of new Set([...renames.keys(), ...targetRenames.keys()])) {
    if (!sourceChanges.has(from) || !targetChanges.has(from)) continue;
    const origin = getTriple(from);
    const [sourcePath, targetPath] = [renames.get(from), targetRenames.get(from)];
    if (isBranchOnly(origin.base) && !origin.source && !origin.target) continue;
    const path = (sourcePath ?? targetPath) as string;
    const destination = getTriple(path);
    if (sourcePath === targetPath) merges.set(path, { ...destination, base: origin.base });
    else if (!origin.source && !origin.target) merges.set(from, { ...origin, conflict: "renamed" });
    else if (destination.source && destination.target) continue;
    else if ((origin.target ?? origin.source)?.kind === origin.base?.kind) {
      merges.delete(from);
      merges.set(path, {
        path,
        base: origin.base,
        target: destination.target ?? origin.target,
        source: destination.source ?? origin.source,
        movedFrom: origin.target ? from : undefined,
      });
    }
  }
  // The workspace never had a branch-only file, so its absence is no deletion. The chat's changed version is a new file.
  return [...merges.values()].map((file) =>
    isBranchOnly(file.base) && !(file.source && file.target) && !isEquivalent(file.base, file.target)
      ? { ...file, base: null }
      : file,
  );
}

async function isBinary(store: ContentStore, version: Version): Promise<boolean> {
  const [hash] = getChunkHashes(version);
  return !store.hasContent(version) || Boolean(hash && (await store.readChunk(hash))?.includes(0));
}

/** Returns the directories that contain any of `paths`. */
function collectAncestors(paths: Iterable<string>): Set<string> {
  const ancestors = new Set<string>();
  for (const path of paths)
    for (let parent = getParentPath(path); parent && !ancestors.has(parent); parent = getParentPath(parent))
      ancestors.add(parent);
  return ancestors;
}

export async function planMerge(input: MergeInput): Promise<MergePlan> {
  const {
    base,
    target,
    source,
    store,
    mergeContents,
    isByProduct,
    openPaths,
    writesConflicts,
    sourceName = "workspace",
  } = input;
  const plan: MergePlan = {
    changes: new Map(),
    sourceChanges: diffTrees(base, source),
    renames: new Map(),
    conflicts: new Map(),
    skipped: new Map(),
    copyPaths: [],
    newChunks: new Map(),
  };
  const results: Results = new Map();
  const getResult = (path: string): Version => (results.has(path) ? results.get(path) : target.get(path)) ?? null;

  function addCopy(path: string, side: string, version: Version): void {
    if (!writesConflicts || !version) return;
    let copyPath = `${path}~${side}`;
    while (getResult(copyPath) || target.has(copyPath) || source.has(copyPath)) copyPath += "~";
    results.set(copyPath, version);
    plan.copyPaths.push(copyPath);
  }

  /** Returns why the merge cannot write `merged`. Content that is not stored could not be written, or restored. */
  function findBlocker(file: FileMerge, merged: MergedVersion): "open" | "large" | undefined {
    if (isEquivalent(getLeaf(target, file.path), merged.version)) return undefined;
    if (openPaths.has(file.movedFrom ?? file.path)) return "open";
    return store.hasContent(file.source) && store.hasContent(file.target) ? undefined : "large";
  }

  async function mergeFile(file: FileMerge): Promise<void> {
    const { path, movedFrom } = file;
    if (hasExcludedAncestor(source, path)) {
      if (file.source) plan.skipped.set(path, "excluded");
      return;
    }
    const merged = await mergeVersions(file, { store, mergeContents, newChunks: plan.newChunks });
    const blocker = findBlocker(file, merged);
    const conflict = blocker ?? file.conflict ?? merged.conflict;
    if (!conflict && isEquivalent(getLeaf(target, path), merged.version)) return;
    if ((await isByProduct(path)) && (conflict || (await isBinary(store, file.source ?? file.target))))
      return void plan.skipped.set(path, "ignored");
    if (blocker && writesConflicts) return void plan.skipped.set(path, blocker);
    if (conflict) plan.conflicts.set(path, conflict);
    if (conflict && !writesConflicts) return;
    if (movedFrom) results.set(movedFrom, null);
    if (merged.version || getLeaf(target, path)) results.set(path, merged.version);
    if (merged.conflict && merged.conflict !== "text") addCopy(path, "chat", file.target);
  }

  /** Creates the directories that the files need, and removes those that the source removed and that become empty. */
  function planDirectories(): void {
    const addedPaths: string[] = [];
    const removablePaths = new Set<string>();
    for (const [path, { before, after }] of plan.sourceChanges) {
      const current = target.get(path);
      if (after?.kind === "folder" && !isDirectory(before)) addedPaths.push(path);
      else if (current?.kind !== "folder" || before?.kind !== "folder") continue;
      else if (after?.kind !== "folder") removablePaths.add(path);
      else if (current.mode === before.mode) results.set(path, { ...current, mode: after.mode });
    }
    const finalPaths = [...target.keys(), ...results.keys()].filter(
      (path) => getResult(path) && (!removablePaths.has(path) || !isDirectory(getResult(path))),
    );
    const requiredPaths = collectAncestors([...finalPaths, ...addedPaths]).union(new Set(addedPaths));
    for (const path of results.keys()) if (isExcluded(target.get(path))) requiredPaths.add(path);
    for (const path of removablePaths) if (!requiredPaths.has(path) && !results.has(path)) results.set(path, null);
    for (const path of requiredPaths) {
      const version = getResult(path);
      if (isDirectory(version)) continue;
      if (version) {
        plan.conflicts.set(path, "directory");
        addCopy(path, getLeaf(source, path) ? sourceName : "chat", version);
      }
      const [current = null, added = null] = [target.get(path), source.get(path)];
      results.set(path, isDirectory(current) ? current : added?.kind === "folder" ? added : NEW_DIRECTORY);
    }
  }

  for (const file of await listFileMerges(input, plan)) await mergeFile(file);
  planDirectories();
  for (const [path, after] of [...results].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const before = target.get(path) ?? null;
    if (!isEquivalent(before, after)) plan.changes.set(path, { before, after });
  }
  return plan;
}
