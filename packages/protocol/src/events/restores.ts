import { z } from "zod";
import { ErrorInfo } from "../errors/info.ts";
import type { FileChange } from "./steps.ts";

/** What a restore reverts. */
export const RestoreTarget = z.discriminatedUnion("kind", [
  /** Without `turnId`: the last turn that has not been undone. */
  z.object({ kind: z.literal("turn"), turnId: z.string().optional() }),
  /** One file, to its state before the turn `turnId`, before the step `firstSeq`, or before the chat. */
  z.object({
    kind: z.literal("file"),
    path: z.string().max(4096),
    turnId: z.string().optional(),
    firstSeq: z.int().optional(),
  }),
  /** The chat and its files, to their state after the event whose `seq` is `to`. */
  z.object({ kind: z.literal("rewind"), to: z.int().positive() }),
  z.object({ kind: z.literal("redo") }),
  /** The files that the last restore skipped, except those whose indexes in its `left` are in `keep`. */
  z.object({ kind: z.literal("overwrite"), keep: z.array(z.int().nonnegative()).max(1000).optional() }),
]);
export type RestoreTarget = z.infer<typeof RestoreTarget>;

/** `paths` may be truncated; `count` is the total. */
const PathList = z.object({ paths: z.array(z.string()), count: z.int() });

/** `unkept` lists the changed files that are too large to store, and so cannot be restored. */
export const ChangedPaths = PathList.extend({
  unkept: z.array(z.string()).optional(),
  /** For a step, what it deleted or overwrote in directories that checkpoints exclude. `count` does not include it. */
  lost: PathList.optional(),
  /** For a turn, how many of the `count` files someone else may have changed. */
  uncertainCount: z.int().optional(),
});
export type ChangedPaths = z.infer<typeof ChangedPaths>;

export const SkippedFile = z.object({
  path: z.string(),
  /**
   * `changed`: it was modified after the step. `unsure`: the change may not be the step's. `unkept`: a required
   * version is not stored. `failed`: a system call failed. `repository`: it contains a git repository.
   * `background`: a process that the step left running may have changed it. `open`: a process is writing to it.
   * `branch`: reverting it would make it differ from git's HEAD. `excluded`: checkpoints do not cover it.
   * `partial`: it is an output directory that is too large to list completely, so deletions in it may be unreported.
   */
  why: z.enum([
    "changed",
    "unsure",
    "unkept",
    "failed",
    "repository",
    "background",
    "open",
    "branch",
    "excluded",
    "partial",
  ]),
  canOverwrite: z.boolean(),
});
export type SkippedFile = z.infer<typeof SkippedFile>;

export const RestoreResult = z.object({
  target: RestoreTarget,
  /** The id of the record of this restore's own changes. */
  recordId: z.string(),
  restored: PathList,
  /** The restored files whose changes only their time linked to a short command. One of them can be a user's save. */
  inferred: PathList.optional(),
  left: z.array(SkippedFile),
  leftCount: z.int(),
  /** If the steps switched branches: the one that they started on, and whether the restore returned to it. */
  branch: z.object({ name: z.string(), isRestored: z.boolean() }).optional(),
  /** Why git's index may still hold versions that the restore took back. */
  unstageError: ErrorInfo.optional(),
  /** The `seq` from which the chat continues. */
  to: z.int().optional(),
});
export type RestoreResult = z.infer<typeof RestoreResult>;

/** The net change of one file over a turn or a chat. */
export interface ChangedFile extends FileChange {
  /** It changed while a command was running, so a user may have made the change. */
  duringCommand: boolean;
  /** The change may not belong to the chat, so a commit excludes it. */
  ambiguous?: boolean;
  /** The file also has edits that were made between the chat's steps, which the diff omits. */
  omitsOtherEdits?: boolean;
  /** The `seq` of the first step in the diff, if earlier steps changed the file too and are committed. */
  firstSeq?: number;
  modes?: [before: number, after: number];
  /** Why `hunks` is empty. */
  noDiffReason?: "unkept" | "large" | "binary" | "withheld";
}
