// The remote machine's side of the trees that it shares with the host.
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { decodePath } from "@glassbox/runner-protocol";
import { isReinstallableDirectory } from "@glassbox/system";
import { isLinkDirectory, linkDependencies } from "./dependency-links.ts";
import { createTreeEndpoint, type OpenTree } from "./endpoint.ts";
import { type ChangePage, listChunkRefs, type MirrorRpc, PAGE_BYTES, type RemoteTreeOptions } from "./protocol.ts";
import { createTreeIndex } from "./tree-index.ts";
import { createTreeWriter } from "./tree-writer.ts";

/** The content that one page carries without being asked. */
const MAX_INLINE_BYTES = 256 * 1024;
const NOTIFY_DELAY_MS = 500;

interface MirroredTree extends OpenTree {
  /** The changed paths that the next pages report. */
  unreportedPaths: string[];
  /** Set from an event until the host is notified or lists the changes. */
  notifyTimer?: NodeJS.Timeout;
}

function takePage({ index, unreportedPaths }: MirroredTree, inlineBytes: number): ChangePage {
  const page: ChangePage = { changes: [], chunks: [], hasMore: false };
  let [pageBytes, remainingBytes] = [0, inlineBytes];
  for (let path = unreportedPaths.pop(); path !== undefined; path = unreportedPaths.pop()) {
    const entry = index.getEntry(path) ?? null;
    page.changes.push([path, entry]);
    pageBytes += path.length + JSON.stringify(entry).length;
    const [ref] = listChunkRefs(index.root, path, entry);
    if (ref && ref.length <= remainingBytes) {
      remainingBytes -= ref.length;
      page.chunks.push([ref.hash, index.readChunk(ref)?.toString("base64") ?? ""]);
    }
    if (pageBytes > PAGE_BYTES) break;
  }
  return { ...page, hasMore: unreportedPaths.length > 0 };
}

export function createMirrorService(notifyChange: (root: string) => void): MirrorRpc {
  const trees = new Map<string, MirroredTree>();

  function getTree(root: string): MirroredTree {
    const tree = trees.get(root);
    if (!tree) throw new Error(`The tree ${root} is not open.`);
    return tree;
  }

  function closeTree(root: string): void {
    const tree = trees.get(root);
    trees.delete(root);
    clearTimeout(tree?.notifyTimer);
    tree?.index[Symbol.dispose]();
    tree?.writer[Symbol.dispose]();
  }

  function openTree(root: string, { stagesInParent, exclusion, includedPaths }: RemoteTreeOptions): void {
    closeTree(root);
    mkdirSync(root, { recursive: true });
    const includedSet = new Set(includedPaths);
    const isExcluded = exclusion && { installed: isReinstallableDirectory, linked: isLinkDirectory }[exclusion];
    const index = createTreeIndex({
      root,
      tempDirectory: tmpdir(),
      isDependencyDirectory: (path) => !includedSet.has(path) && Boolean(isExcluded?.(join(root, decodePath(path)))),
      onEvent() {
        tree.notifyTimer ??= setTimeout(() => {
          tree.notifyTimer = undefined;
          notifyChange(root);
        }, NOTIFY_DELAY_MS);
      },
    });
    const writer = createTreeWriter(index, stagesInParent ? dirname(root) : root);
    const tree: MirroredTree = { index, writer, unreportedPaths: [] };
    trees.set(root, tree);
  }

  return {
    ...createTreeEndpoint(getTree),
    linkDependencies: async (...args) => linkDependencies(...args),

    async listChanges(root, isFull, options) {
      if (options) openTree(root, options);
      const tree = getTree(root);
      if (!tree.unreportedPaths.length) tree.unreportedPaths = await tree.index.scanChanges(isFull);
      return takePage(tree, options ? 0 : MAX_INLINE_BYTES);
    },

    async removeTree(root) {
      closeTree(root);
      // The root can be a mount point.
      for (const name of existsSync(root) ? readdirSync(root) : [])
        rmSync(join(root, name), { recursive: true, force: true });
    },
  };
}
