import { z } from "zod";
import type { ChangedFile } from "../events/restores.ts";
import { defineCommand } from "./definition.ts";
import { Id } from "./fields.ts";

/**
 * What `changes.commit` does with a file. It commits those that are `pending`; HEAD already has those that are
 * `committed`. A `superseded` file was modified afterwards, as by a formatting hook, and committed in that form. It
 * excludes the others:
 * - `ambiguous`: the change may not be the chat's.
 * - `ignored`: git ignores the file.
 * - `nestedRepository`: the file belongs to another repository inside the workspace.
 * - `untracked`: the file existed before but was never committed, so a commit would add lines that were not shown, or
 *   has no deletion to record.
 * - `conflict`: the change cannot be separated from other uncommitted changes to the file.
 * - `outdated`: the file no longer contains the change.
 */
export const CommitStatus = z.enum([
  "pending",
  "committed",
  "superseded",
  "ambiguous",
  "ignored",
  "nestedRepository",
  "untracked",
  "conflict",
  "outdated",
]);
export type CommitStatus = z.infer<typeof CommitStatus>;

export interface FileCommitStatus {
  path: string;
  status: CommitStatus;
  /** The chat removed the file from git's index and left it on disk, so a commit removes it from the repository. */
  isIndexRemoval?: boolean;
  /** The chat changed the file's executable bit in git's index and not on disk. A commit includes that. */
  isIndexModeChange?: boolean;
}

/** Without `turnId`, the changes of the whole chat. */
const scope = { chatId: Id, turnId: Id.optional() };

/** `includeAmbiguous` treats the changes that may not be the chat's like any other. */
const commitScope = { ...scope, includeAmbiguous: z.boolean().optional() };

/** Selects every uncommitted change, whoever made it. It is the `digest` of `changes.list` against `head`. */
const reviewedDigest = Id.optional();

export const CHANGES_COMMANDS = {
  /** With `against`, compares the working tree with HEAD, or with the commit at which HEAD left the base branch. */
  "changes.list": defineCommand({ ...scope, against: z.enum(["head", "base"]).optional() }).returns<{
    files: ChangedFile[];
    total: number;
    digest?: string;
  }>(),
  "changes.status": defineCommand(commitScope).returns<FileCommitStatus[]>(),
  /** Has a model write a message for the commit that `changes.commit` would make. */
  "changes.draftMessage": defineCommand({ ...commitScope, reviewedDigest }).returns<{ message: string }>(),
  /**
   * Commits the changes that `changes.list` shows, and no other line. With `reviewedSeq`, it fails if a later step has
   * changed files, and with `branch`, if that is not the current branch. `output` is git's summary. `rejectedFromHooks`
   * are the files to which a hook added other changes, which were left uncommitted.
   */
  "changes.commit": defineCommand({
    ...commitScope,
    reviewedDigest,
    message: z.string().trim().min(1).max(10_000),
    reviewedSeq: z.int().nonnegative().optional(),
    branch: Id.optional(),
  }).returns<{ output: string; excluded: FileCommitStatus[]; changedByHooks: string[]; rejectedFromHooks: string[] }>(),
};
