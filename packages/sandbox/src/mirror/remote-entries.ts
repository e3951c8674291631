// What the host knows about a remote tree. The remote machine is untrusted, so its reports are validated and bounded.
import { AppError } from "@glassbox/protocol";
import {
  ChangePage,
  MAX_ENTRY_COUNT,
  MAX_TEXT_LENGTH,
  MAX_TREE_BYTES,
  PAGE_BYTES,
  type TreeEntry,
} from "./protocol.ts";

/** A page that is not the last is full, so a listing within the limits has fewer. */
const MAX_PAGE_COUNT = 200;

export interface RemoteEntries {
  entries: ReadonlyMap<string, TreeEntry>;
  /** Throws if the tree then exceeds a limit. */
  setEntry(path: string, entry: TreeEntry | null | undefined): void;
  /** Applies the pages of one listing. Returns the content that came with them, in base64 by hash. */
  readPages(
    requestPage: (isFirst: boolean) => Promise<unknown>,
    onChange: (path: string) => void,
  ): Promise<Map<string, string>>;
}

export const TREE_LIMITS = { maxGibibytes: MAX_TREE_BYTES / 2 ** 30, maxCount: MAX_ENTRY_COUNT };

export const createTreeSizeError = (path: string): AppError =>
  new AppError("remote_tree_too_large", { path, ...TREE_LIMITS });

export const getEntrySize = (entry: TreeEntry | null | undefined): number => (entry?.kind === "file" ? entry.size : 0);

const getTextLength = (path: string, entry: TreeEntry | null | undefined): number =>
  entry ? path.length + (entry.kind === "link" ? entry.target.length : 0) : 0;

export function createRemoteEntries(hostRoot: string): RemoteEntries {
  const entries = new Map<string, TreeEntry>();
  let [totalBytes, textLength] = [0, 0];

  function setEntry(path: string, entry: TreeEntry | null | undefined): void {
    const previous = entries.get(path);
    totalBytes += getEntrySize(entry) - getEntrySize(previous);
    textLength += getTextLength(path, entry) - getTextLength(path, previous);
    if (entry) entries.set(path, entry);
    else entries.delete(path);
    if (totalBytes > MAX_TREE_BYTES || entries.size > MAX_ENTRY_COUNT || textLength > MAX_TEXT_LENGTH)
      throw createTreeSizeError(hostRoot);
  }

  return {
    entries,
    setEntry,
    async readPages(requestPage, onChange) {
      const contents = new Map<string, string>();
      let contentLength = 0;
      for (let pageCount = 0; pageCount < MAX_PAGE_COUNT; pageCount++) {
        const { changes, chunks, hasMore } = ChangePage.parse(await requestPage(pageCount === 0));
        for (const [path, entry] of changes) {
          if (entry || entries.has(path)) onChange(path);
          setEntry(path, entry);
        }
        for (const [hash, content] of chunks) {
          contentLength += hash.length + content.length + 1;
          if (contentLength < PAGE_BYTES) contents.set(hash, content);
        }
        if (!hasMore) return contents;
      }
      throw createTreeSizeError(hostRoot);
    },
  };
}
