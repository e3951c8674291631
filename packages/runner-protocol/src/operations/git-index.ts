// The operations behind the page's Commit button. They run in a runner that can write .git, and never modify the
// working tree. Paths are relative to the workspace, and encoded by `encodePath`.
import { CommitStatus } from "@glassbox/protocol";
import { z } from "zod";
import { defineOperation } from "./definition.ts";

const GIT_TIMEOUT_MS = 600_000;

/** How to run git: its global options, and variables to add to its environment. */
const GitContext = z.object({ options: z.array(z.string()), env: z.record(z.string(), z.string()) });
export type GitContext = z.infer<typeof GitContext>;

/** One state of a path; null if no file exists there. `base64` is absent if the content is too large or not stored. */
const FileVersion = z
  .object({
    kind: z.enum(["file", "executable", "link"]),
    base64: z.string().optional(),
    /** The SHA-1 id that a blob with this content has. Set only for an earlier version that is too large for `base64`. */
    blobId: z.string().optional(),
  })
  .nullable();
export type FileVersion = z.infer<typeof FileVersion>;

const FileHistory = z.object({ path: z.string(), versions: z.array(FileVersion) });
export type FileHistory = z.infer<typeof FileHistory>;

/**
 * A change as a user reviewed it: from the first of `versions` to the last. If the last has no `base64`, it is the file
 * in the working tree.
 */
const ReviewedChange = FileHistory.extend({
  /** The old path of a renamed file. */
  from: z.string().optional(),
  /** The working tree no longer contains the change. */
  isOutdated: z.boolean(),
  /** The file gets the mode that it has in git's index. Without `versions`, that is the whole change. */
  usesIndexMode: z.boolean().optional(),
});
export type ReviewedChange = z.infer<typeof ReviewedChange>;

/** The paths of two temporary index files: the content of the commit, and the repository's index after it. */
const CommitIndexes = z.object({ commit: z.string(), next: z.string() });
export type CommitIndexes = z.infer<typeof CommitIndexes>;

/**
 * A file, or a directory with a trailing slash, whose state in the working tree a commit must not contain. Its path is
 * relative to the repository. `oid` is that state's blob, if the commit contains another change to the file.
 */
const UnreviewedFile = z.object({ path: z.string(), oid: z.string().optional() });
export type UnreviewedFile = z.infer<typeof UnreviewedFile>;

/** `head` is HEAD before the commit, and `tree` is the reviewed content. */
const COMMIT_FIELDS = { git: GitContext, indexes: CommitIndexes, head: z.string().optional(), tree: z.string() };

export const GIT_INDEX_GROUP = {
  /** Creates the index files. `commit` starts as HEAD, and `next` as the repository's index. Returns HEAD, if it exists. */
  beginCommit: defineOperation({
    params: z.object({ git: GitContext, indexes: CommitIndexes }),
    result: z.object({ head: z.string().optional() }),
    timeoutMs: GIT_TIMEOUT_MS,
  }),
  /** Returns the status of each change. With `indexes`, also adds those that are `pending`, and returns the tree. */
  applyReviewedChanges: defineOperation({
    params: z.object({
      git: GitContext,
      changes: z.array(ReviewedChange),
      /** A time before the first of the changes. */
      startedAt: z.number(),
      indexes: CommitIndexes.optional(),
    }),
    result: z.object({ statuses: z.array(CommitStatus), tree: z.string().optional() }),
    timeoutMs: GIT_TIMEOUT_MS,
  }),
  listUnreviewedFiles: defineOperation({
    params: z.object({ git: GitContext, indexes: CommitIndexes }),
    result: z.array(UnreviewedFile),
    timeoutMs: GIT_TIMEOUT_MS,
  }),
  /**
   * If hooks have added any of `unreviewedFiles` to the new commit, moves HEAD back to `head`, and writes the commit's
   * tree without those additions to the index `commit`. Returns that commit and those paths, or else null.
   */
  removeHookAdditions: defineOperation({
    params: z.object({ ...COMMIT_FIELDS, unreviewedFiles: z.array(UnreviewedFile) }),
    result: z.object({ commit: z.string().regex(/^[\da-f]+$/), paths: z.array(z.string()) }).nullable(),
    timeoutMs: GIT_TIMEOUT_MS,
  }),
  /** Returns whether HEAD has moved from `head`. If so, copies to `next` whatever a hook changed in `tree`. */
  finishCommit: defineOperation({
    params: z.object(COMMIT_FIELDS),
    result: z.object({ isCommitted: z.boolean(), hookPaths: z.array(z.string()) }),
    timeoutMs: GIT_TIMEOUT_MS,
  }),
  /** Returns the changes to files that match `pathspecs`, which the index has but HEAD and the working tree do not. */
  listIndexChanges: defineOperation({
    params: z.object({ git: GitContext, pathspecs: z.array(z.string()), kind: z.enum(["removal", "mode"]) }),
    result: z.array(z.string()),
  }),
  /**
   * Returns the differences between `commit`, by default HEAD, and the working tree. At most the first `maxContentCount`
   * have content, in the form that git stores. `digest` changes with any of the files.
   */
  listWorktreeChanges: defineOperation({
    params: z.object({ git: GitContext, commit: z.string().optional(), maxContentCount: z.int() }),
    result: z.object({ changes: z.array(ReviewedChange), digest: z.string() }),
    timeoutMs: GIT_TIMEOUT_MS,
  }),
  /** Returns the paths whose entry in the index differs from that in HEAD. */
  listStagedPaths: defineOperation({ params: z.object({ git: GitContext }), result: z.array(z.string()) }),
  /** Resets a file's index entry to HEAD if it is one of the file's `versions`. */
  unstageVersions: defineOperation({
    params: z.object({ git: GitContext, files: z.array(FileHistory) }),
    result: z.null(),
    timeoutMs: GIT_TIMEOUT_MS,
  }),
};

export type GitIndexOperation = keyof typeof GIT_INDEX_GROUP;
