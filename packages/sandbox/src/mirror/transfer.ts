// Copies changed entries from one machine's tree to the other's, in pages.
import {
  type ChunkRef,
  type CommitFailures,
  type FilePart,
  listChunkRefs,
  PAGE_BYTES,
  type TreeChange,
  type TreeEndpoint,
} from "./protocol.ts";

/** Added to a page's size for each part or change. */
const ITEM_OVERHEAD_BYTES = 200;

interface TransferSide {
  endpoint: TreeEndpoint;
  root: string;
}

export interface Transfer {
  source: TransferSide;
  target: TransferSide;
  changes: TreeChange[];
  /** Returns the content of a chunk that need not be read from `source`, or its location on the target's machine. */
  findChunk(hash: string): string | ChunkRef | undefined;
  isAtomic: boolean;
}

function splitIntoPages<Item>(items: Item[], getSize: (item: Item) => number): Item[][] {
  const pages: Item[][] = [[]];
  let pageBytes = 0;
  for (const item of items) {
    if (pageBytes > PAGE_BYTES) {
      pages.push([]);
      pageBytes = 0;
    }
    pages.at(-1)?.push(item);
    pageBytes += ITEM_OVERHEAD_BYTES + getSize(item);
  }
  return pages;
}

export async function transferChanges(transfer: Transfer): Promise<CommitFailures> {
  const { source, target, changes, findChunk, isAtomic } = transfer;

  async function readParts(refs: ChunkRef[]): Promise<FilePart[]> {
    const missingRefs = refs.filter(({ hash }) => findChunk(hash) === undefined);
    const contents = (missingRefs.length ? await source.endpoint.readChunks(missingRefs) : []).values();
    return refs.map(({ path, hash, length }) => {
      return { path, hash, length, content: findChunk(hash) ?? contents.next().value ?? null };
    });
  }

  const refs = changes.flatMap(([path, entry]) => listChunkRefs(source.root, path, entry));
  const pages = splitIntoPages(refs, ({ path, length }) => path.length + length);
  const lastPage = pages.pop() ?? [];
  for (const page of pages) await target.endpoint.stageParts(target.root, await readParts(page));
  return target.endpoint.commitChanges(target.root, await readParts(lastPage), changes, isAtomic);
}

/** Splits `changes` into lists that each fit in a message, and that can be applied in order. */
export function splitChanges(changes: TreeChange[]): TreeChange[][] {
  const sorted = changes.toSorted(([a], [b]) => (a < b ? -1 : 1));
  const ordered = [...sorted.filter(([, entry]) => !entry).reverse(), ...sorted.filter(([, entry]) => entry)];
  return splitIntoPages(ordered, ([path]) => path.length);
}
