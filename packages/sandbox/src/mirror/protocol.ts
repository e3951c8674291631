// The messages with which the host and a remote machine keep copies of a directory tree equal. A `path` is relative to
// the tree's `root`, and encoded by `encodePath`.
import { z } from "zod";

export const CHUNK_BYTES = 2 ** 20;
/** The approximate size of one message. */
export const PAGE_BYTES = 4 * CHUNK_BYTES;
export const MAX_TREE_BYTES = 10 * 2 ** 30;
export const MAX_ENTRY_COUNT = 500_000;
/** The length of all the paths and link targets of one tree. */
export const MAX_TEXT_LENGTH = 100e6;
const MAX_PATH_LENGTH = 4096;
const HASH_LENGTH = 43;

const TreePath = z
  .string()
  .max(MAX_PATH_LENGTH)
  .refine((path) => path.split("/").every((name) => !/^\.{0,2}$|[\0\u0100-\uffff]/.test(name)));

const Mode = z.int().min(0).max(0o777);

const TreeEntry = z.discriminatedUnion("kind", [
  z
    .object({
      kind: z.literal("file"),
      mode: Mode,
      size: z.int().min(0),
      mtimeMs: z.number().min(0).max(8e15),
      /** One for each `CHUNK_BYTES`. */
      hashes: z.array(z.string().length(HASH_LENGTH)),
    })
    .refine(({ size, hashes }) => hashes.length === Math.ceil(size / CHUNK_BYTES)),
  z.object({ kind: z.literal("directory"), mode: Mode }),
  z.object({ kind: z.literal("link"), target: z.string().min(1).max(MAX_PATH_LENGTH) }),
  /** A directory that a package manager fills. Its content is not copied. */
  z.object({ kind: z.literal("dependencies") }),
]);
export type TreeEntry = z.infer<typeof TreeEntry>;

/** Null means that nothing exists at the path. */
export type TreeChange = [path: string, entry: TreeEntry | null];

export const ChangePage = z.object({
  changes: z.array(z.tuple([TreePath, TreeEntry.nullable()])),
  /** Small files in base64 by hash, which saves a call of `readChunks`. */
  chunks: z.array(z.tuple([z.string(), z.string()])),
  hasMore: z.boolean(),
});
export type ChangePage = z.infer<typeof ChangePage>;

export interface ChunkRef {
  root: string;
  path: string;
  index: number;
  length: number;
  hash: string;
}

/** The next chunk of `path`: its content in base64, or where the receiver already has it. */
export interface FilePart extends Omit<ChunkRef, "root" | "index"> {
  content: string | ChunkRef | null;
}

/** `ESTALE` means that the path or its source has changed meanwhile. Any other code is an errno code. */
export const CommitFailures = z.array(z.tuple([TreePath, z.string().max(100)]));
export type CommitFailures = z.infer<typeof CommitFailures>;
export const STALE_CODE = "ESTALE";

/** One machine's side of its trees. */
export interface TreeEndpoint {
  /** Returns base64, or null for a chunk that can no longer be read. */
  readChunks(refs: ChunkRef[]): Promise<(string | null)[]>;
  /** Writes `parts` to temporary files. */
  stageParts(root: string, parts: FilePart[]): Promise<void>;
  /** Stages `parts`, and applies `changes`. With `isAtomic`, one stale path fails them all. */
  commitChanges(root: string, parts: FilePart[], changes: TreeChange[], isAtomic: boolean): Promise<CommitFailures>;
}

export interface RemoteTreeOptions {
  /** Stages files in the parent of the root, where they are no part of the tree. */
  stagesInParent?: boolean;
  /** Which directories have the kind `dependencies`: those of package managers, or those of `linkDependencies`. */
  exclusion?: "installed" | "linked";
  /** The directories whose content is copied although they look like dependencies. */
  includedPaths?: string[];
}

/** The methods that the host calls on the mirror process. */
export interface MirrorRpc extends TreeEndpoint {
  /** Returns what has changed since the previous call. With `options`, it opens the tree, and lists all of it. */
  listChanges(root: string, isFull: boolean, options?: RemoteTreeOptions): Promise<ChangePage>;
  removeTree(root: string): Promise<void>;
  /** Fills each of `paths` in `root` with links to the entries of the same path in `sourceRoot`. */
  linkDependencies(root: string, paths: string[], sourceRoot: string, linkRoot: string): Promise<void>;
}

export interface MirrorHostRpc {
  /** Reports that `listChanges` may have a result. */
  notifyChange(root: string): void;
}

function serializeEntry(entry: TreeEntry | null | undefined): string | undefined {
  if (entry?.kind === "file") return `file ${entry.mode} ${entry.hashes.join()}`;
  if (entry?.kind === "link") return `link ${entry.target}`;
  return entry?.kind === "directory" ? `directory ${entry.mode}` : entry?.kind;
}

/** Ignores modification times. */
export const isSameEntry = (a: TreeEntry | null | undefined, b: TreeEntry | null | undefined): boolean =>
  a === b || serializeEntry(a) === serializeEntry(b);

export const isDirectoryEntry = (entry: TreeEntry | null | undefined): boolean =>
  entry?.kind === "directory" || entry?.kind === "dependencies";

export const listChunkRefs = (root: string, path: string, entry: TreeEntry | null | undefined): ChunkRef[] =>
  entry?.kind === "file"
    ? entry.hashes.map((hash, index) => {
        return { root, path, index, hash, length: Math.min(CHUNK_BYTES, entry.size - index * CHUNK_BYTES) };
      })
    : [];
