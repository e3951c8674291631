// A tree is the state of every path of a checkout at one time. Trees of different checkouts are compared by content.
import { AppError } from "@glassbox/protocol";
import { type Entry, getParentPath, listAncestors, MAX_STORED_FILE_BYTES } from "@glassbox/runner-protocol";
import { type ChangeSet, getChunkHashes, isContentStored, isExcluded, type Version } from "../changes.ts";
import type { WorkspaceSnapshot } from "../snapshot.ts";

export type Tree = ReadonlyMap<string, Entry>;

export type ContentStore = Pick<WorkspaceSnapshot, "hasContent" | "getContentSize" | "readChunk">;

export const isLeaf = (version: Version): boolean => version?.kind === "file" || version?.kind === "link";

/** Returns the file or link at `path`, or null if there is a directory or nothing. */
export function getLeaf(tree: Tree, path: string): Version {
  const entry = tree.get(path) ?? null;
  return isLeaf(entry) ? entry : null;
}

/** Returns a file's size and modification time in whole milliseconds, which a copy preserves. */
const getCopyKey = ({ identity = "" }: Entry): string =>
  identity
    .split(" ")
    .slice(2)
    .map((field) => Math.round(Number(field)))
    .join();

/** Identifies the content of `entry`. It is the same before and after a large file is stored for a merge. */
export const getStableContentKey = (entry: Entry): string | undefined =>
  Number(entry.identity?.split(" ")[2]) > MAX_STORED_FILE_BYTES ? getCopyKey(entry) : entry.content;

/** Ignores the mode. Files whose content is not stored are compared by size and modification time. */
export function hasSameContent(a: Version, b: Version): boolean {
  if (!a || !b) return a === b;
  if (a.kind !== b.kind) return false;
  return isContentStored(a) && isContentStored(b) ? a.content === b.content : getCopyKey(a) === getCopyKey(b);
}

export const isEquivalent = (a: Version, b: Version): boolean => hasSameContent(a, b) && a?.mode === b?.mode;

export const hasExcludedAncestor = (tree: Tree, path: string): boolean =>
  listAncestors(path).some((ancestor) => isExcluded(tree.get(ancestor)));

/** Checkpoints track a path in an excluded directory once a step names it. This removes those not in `retainedPaths`. */
export const omitExcludedContent = (tree: Tree, retainedPaths = new Set<string>()): Tree =>
  new Map(tree.entries().filter(([path]) => !isExcluded(tree.get(getParentPath(path))) || retainedPaths.has(path)));

/** Omits each path that `after` lacks only because it excludes the directory, and the excluded directories. */
export function diffTrees(before: Tree, after: Tree): ChangeSet {
  const changes: ChangeSet = new Map();
  for (const [path, entry] of after) {
    const previous = before.get(path) ?? null;
    if (!isExcluded(entry) && !isEquivalent(previous, entry)) changes.set(path, { before: previous, after: entry });
  }
  for (const [path, entry] of before)
    if (!after.has(path) && !isExcluded(entry) && !hasExcludedAncestor(after, path))
      changes.set(path, { before: entry, after: null });
  return changes;
}

/** Returns a copy of `tree` in which each path of `changes` has its version on `side`. */
export function patchTree(tree: Tree, changes: ChangeSet, side: "before" | "after"): Tree {
  const patched = new Map(tree);
  for (const [path, { [side]: version }] of changes)
    if (version) patched.set(path, version);
    else patched.delete(path);
  return patched;
}

export async function readRequiredChunk(store: Pick<ContentStore, "readChunk">, hash: string): Promise<Buffer> {
  const chunk = await store.readChunk(hash);
  if (!chunk) throw new AppError("checkpoint_content_evicted");
  return chunk;
}

/** Returns an empty buffer for null. */
export async function readContent(store: Pick<ContentStore, "readChunk">, version: Version): Promise<Buffer> {
  return Buffer.concat(await Promise.all(getChunkHashes(version).map((hash) => readRequiredChunk(store, hash))));
}

/** Reads from the first of `stores` that has the content. */
export function combineStores(...stores: ContentStore[]): ContentStore {
  return {
    hasContent: (version) => stores.some((store) => store.hasContent(version)),
    getContentSize: (version) => Math.max(...stores.map((store) => store.getContentSize(version))),
    async readChunk(hash) {
      for (const store of stores) {
        const chunk = await store.readChunk(hash);
        if (chunk) return chunk;
      }
      return undefined;
    },
  };
}
