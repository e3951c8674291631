// The entries that checkpoints exchange with a runner. Paths are relative and encoded by `encodePath`, with one
// character for each byte, so that names that are not valid UTF-8 survive.
import { hash } from "node:crypto";
import { z } from "zod";

/** Changes to a larger file are detected, but its content is not stored. */
export const MAX_STORED_FILE_BYTES = 100 * 1024 * 1024;

/** A file up to this size is one chunk. */
export const MIN_CHUNK_BYTES = 256 * 1024;

/** These never contain the user's work, so they are excluded without a `.gitignore` rule. */
const DEPENDENCY_DIRECTORY_PATTERN = /^(node_modules|\.pnpm-store)$/;
/** These are usually build output but can be source, so they are excluded only if git ignores them. */
const OUTPUT_DIRECTORY_PATTERN =
  /^(dist|build|out|target|coverage|\.?venv|\.(next|nuxt|output|svelte-kit|turbo|vite|angular|parcel-cache|gradle|[tn]ox|(pytest|mypy|ruff)_cache))$/;

/** Returns the reasons for which checkpoints can exclude a directory named `name`. */
export const classifyDirectoryName = (
  name: string,
): Record<"isCache" | "isDependency" | "canBeVirtualEnvironment" | "canBeOutput", boolean> => ({
  isCache: name === "__pycache__",
  isDependency: DEPENDENCY_DIRECTORY_PATTERN.test(name),
  canBeVirtualEnvironment: /venv|env$/.test(name),
  canBeOutput: OUTPUT_DIRECTORY_PATTERN.test(name),
});

/** The error code for a directory that was not deleted because it contains a `.git`. */
export const CONTAINS_REPOSITORY = "EREPOSITORY";

export const EncodedPath = z
  .string()
  .refine((path) => !path.includes("\0") && !/\/(\.{0,2}|\.git)\//.test(`/${path}/`));

/** The state of one path. Checkpoint databases store this as JSON, so its fields and values are a stored format. */
export const Entry = z.object({
  /** `left-out` is an excluded directory, such as `node_modules`, whose content is not tracked. */
  kind: z.enum(["file", "link", "folder", "left-out"]),
  mode: z.int(),
  /** A link's target, or the space-separated hashes of a file's chunks. Absent if a file's content is not stored. */
  content: z.string().optional(),
  /** A signature of the `stat` result. Empty if the file was changed too recently for its timestamps to be reliable. */
  stamp: z.string(),
  /** The inode and birth time, and a file's size and modification time. A rename preserves it. */
  identity: z.string().optional(),
  /** The birth time. Absent if the file system has none, or if the file has several hard links. */
  bornAt: z.number().optional(),
  /** The `ctime`. */
  changedAt: z.number().optional(),
  /** The ACLs and `user` extended attributes, in base64 by name. The host reads them, and ignores a runner's. */
  attributes: z.record(z.string(), z.string()).optional(),
});
export type Entry = z.infer<typeof Entry>;

/** The current state of a changed path. A stored file is sent as one `ScanEntry` for each chunk. */
export const ScanEntry = z.object({
  path: EncodedPath,
  /** Null if the path was deleted. */
  entry: Entry.nullable(),
  /** The size of the chunk, which is the next part of the page's attachment. */
  byteLength: z.int().nonnegative().optional(),
  /** Replaces `byteLength` for a chunk that the file also had in the previous scan. */
  hash: z.string().optional(),
  /** Whether more chunks of this file follow. */
  more: z.boolean().optional(),
  /** For a deleted path, the `ctime` of its parent, which is no earlier than the deletion. */
  deletedBefore: z.number().optional(),
  /** When the watcher first reported the path since the previous scan. */
  firstEventAt: z.number().optional(),
  hasAttributes: z.boolean().optional(),
  /** This is the existing state of one of `trackedPaths` or `requiredPaths`, and not a change. */
  isBaseline: z.boolean().optional(),
  /** This change preceded the write of the running file tool. */
  isPrior: z.boolean().optional(),
});
export type ScanEntry = z.infer<typeof ScanEntry>;

/** What a repository has checked out. The host passes both fields to git, so neither may look like an option. */
const Head = z.object({
  commit: z.string().regex(/^[\da-f]{40,64}$/),
  /** The branch, such as `refs/heads/main`. Absent if HEAD is detached. */
  ref: z.string().startsWith("refs/").optional(),
  /** A merge has stopped before its commit, as it does for a conflict. */
  isMerging: z.literal(true).optional(),
});
export type Head = z.infer<typeof Head>;

/** Each repository's HEAD by its directory. The empty directory is the repository that contains the root. */
const Heads = z.array(z.tuple([z.union([z.literal(""), EncodedPath]), Head]));
export type Heads = z.infer<typeof Heads>;

/** What a scan reports in addition to entries, on its last page. */
export const CheckoutState = z.object({
  heads: Heads,
  /** Stays equal while no process in the sandbox writes to disk. Absent if that is unknown. */
  writeCounter: z.string().optional(),
  /** The paths in excluded output directories that have changed since the last scan with `inspectCommands`. */
  outputChanges: z
    .object({
      created: z.array(EncodedPath),
      deleted: z.array(EncodedPath),
      overwritten: z.array(EncodedPath),
      /** The output directories in which a limit may have kept deletions from being listed. */
      partialDirectories: z.array(EncodedPath),
    })
    .optional(),
});
export type CheckoutState = z.infer<typeof CheckoutState>;

export interface ScanParams {
  /** Identifies the host's snapshot. A runner with another session returns null until it is sent `knownEntries`. */
  sessionId: string;
  /** The host's whole snapshot, which starts the session. The chunks that `content` names are not sent again. */
  knownEntries?: [path: string, kind: Entry["kind"], statSignature: string, content?: string][];
  /** Examines every path, and not only those that the watcher reported. */
  full: boolean;
  /** Also calls `stat` on every known file: no watcher reports a write through `mmap` or an unwatched hard link. */
  checkStats?: boolean;
  /** Also reports `writeCounter` and `outputChanges`, which only matter around a command. */
  inspectCommands?: boolean;
  /** Paths to track from here on, even if they are in an excluded directory. */
  trackedPaths?: string[];
  /** Paths that are examined, with their ancestors and descendants, even if the watcher has not reported them. */
  verifiedPaths?: string[];
  /** Unchanged files whose content is sent even if they exceed `MAX_STORED_FILE_BYTES`. The quota still applies. */
  requiredPaths?: string[];
  /** Decides again which directories are excluded, among those that are examined or that `verifyFiles` has found. */
  refreshExclusions: boolean;
  /** How many more bytes the host can store, for a file of each size class. */
  remainingBytes: { smallFiles: number; largeFiles: number };
}

/** Writes `entry` at `path`, one operation for each chunk of a file. */
export interface RestoreOperation extends Pick<ScanEntry, "path" | "more"> {
  /** The chunk, in base64. */
  data?: string;
  /** Null deletes `path`, or with `from`, renames `from` to `path`. */
  entry: Omit<Entry, "stamp"> | null;
  from?: string;
}

/** Such a path is its own encoding. */
export const isAsciiPath = (path: string): boolean => !/[\x80-\uffff]/.test(path);

export const encodePath = (path: string): string => (isAsciiPath(path) ? path : Buffer.from(path).toString("latin1"));
export const decodePath = (encodedPath: string): string =>
  isAsciiPath(encodedPath) ? encodedPath : Buffer.from(encodedPath, "latin1").toString();

/** Returns the empty string for a path directly in the root. */
export const getParentPath = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Returns the directories that contain `path`, nearest first, without the root. */
export function listAncestors(path: string): string[] {
  const parent = getParentPath(path);
  return parent ? [parent, ...listAncestors(parent)] : [];
}

/** Returns the absolute path for `node:fs`. `root` is not encoded. */
export const toPathBuffer = (root: string, encodedPath: string): Buffer =>
  Buffer.concat([Buffer.from(`${root}/`), Buffer.from(encodedPath, "latin1")]);

export const hashChunk = (bytes: Buffer): string => hash("sha256", bytes, "base64url");
