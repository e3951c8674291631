// Reads the files of commits, on the host. Paths and contents are latin1 text, as `encodePath` encodes them.
import { hash } from "node:crypto";
import { relative } from "node:path";
import { encodePath } from "@glassbox/runner-protocol";
import type { RepositoryPaths } from "./discovery.ts";
import { runHostGit } from "./query.ts";

const SHA1_LENGTH = 40;
const MAX_CACHED_PATHS = 100_000;
/** Captures the old id, the new id and the path in a record of `git diff-tree -z`. */
const DIFF_RECORD = /:\d+ \d+ (\w+) (\w+) \w+\0([^\0]+)\0/g;

/** The ids of each changed path's blob, by its path relative to the workspace. Null if a commit lacks the path. */
type ChangedBlobs = Map<string, { before: string | null; after: string | null }>;

export interface BlobReader {
  /** An undefined commit is the empty tree. The result is empty if a commit no longer exists. */
  listChangedBlobs(from: string | undefined, to: string | undefined): Promise<ChangedBlobs>;
  /** Returns undefined if the blob is missing, as it can be in a partial clone. */
  readBlob(oid: string): Promise<string | undefined>;
}

const toBlobId = (oid = ""): string | null => (/^0+$/.test(oid) ? null : oid);

export function createBlobReader(root: string, findRepository: () => RepositoryPaths | undefined): BlobReader {
  const readOutput = async (args: string[], repository = findRepository()): Promise<string | undefined> =>
    repository && runHostGit(args, repository.gitDir, { encoding: "latin1" }).catch(() => undefined);

  /** Changes compares the same commits after every step. */
  const cache = new Map<string, ChangedBlobs>();

  return {
    readBlob: (oid) => readOutput(["cat-file", "blob", oid]),

    async listChangedBlobs(from, to) {
      const cached = cache.get(`${from} ${to}`);
      if (cached) return cached;
      const repository = findRepository();
      const emptyTree = hash((from ?? to)?.length === SHA1_LENGTH ? "sha1" : "sha256", "tree 0\0");
      const output = await readOutput(["diff-tree", "-r", "-z", from ?? emptyTree, to ?? emptyTree], repository);
      const directory = encodePath(relative(repository?.worktreeRoot ?? root, root));
      const prefix = directory && `${directory}/`;
      const blobs: ChangedBlobs = new Map();
      for (const [, before, after, path = ""] of output?.matchAll(DIFF_RECORD) ?? [])
        if (path.startsWith(prefix))
          blobs.set(path.slice(prefix.length), { before: toBlobId(before), after: toBlobId(after) });
      if (cache.values().reduce((count, { size }) => count + size + 1, 0) > MAX_CACHED_PATHS) cache.clear();
      if (output !== undefined) cache.set(`${from} ${to}`, blobs);
      return blobs;
    },
  };
}
