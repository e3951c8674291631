import { z } from "zod";

export const MergeConflict = z.object({
  path: z.string(),
  /** `MERGE_CONFLICT_DESCRIPTIONS` explains each. */
  kind: z.enum(["text", "binary", "link", "deleted", "renamed", "directory", "unresolved", "large", "open"]),
});
export type MergeConflict = z.infer<typeof MergeConflict>;

/** In English, for the model and the CLI. */
export const MERGE_CONFLICT_DESCRIPTIONS: Record<MergeConflict["kind"], string> = {
  text: "both sides changed the same or adjacent lines",
  binary: "both sides changed it, and it cannot be merged by lines",
  link: "both sides changed it, and it is a symbolic link",
  deleted: "one side deleted it, and the other changed it",
  renamed: "one side renamed it, and the other deleted it or gave it another name",
  directory: "one side has a file here, and the other a directory",
  unresolved: "an earlier conflict has not been resolved in the chat",
  large: "it does not fit in the checkpoint quota (GLASSBOX_CHECKPOINT_MB)",
  open: "a running process has it open for writing",
};

/** Whether the agent can resolve `conflict` after an update. An update skips the other kinds. */
export const isResolvableConflict = ({ kind }: MergeConflict): boolean => kind !== "large" && kind !== "open";

export const SkippedMergeFile = z.object({
  path: z.string(),
  /**
   * `ignored`: git ignores it, a command wrote it, and it is binary or would conflict. `excluded`: it is in a
   * dependency or build directory. `large` and `open` are conflicts in a merge, but an update skips them.
   */
  reason: z.enum(["ignored", "excluded", "large", "open"]),
});
export type SkippedMergeFile = z.infer<typeof SkippedMergeFile>;

/** What a merge, an update or an undo changes. Each list may be truncated; its count is the total. */
export const MergeReport = z.object({
  fingerprint: z.string().describe("Changes whenever the files of the chat or of the workspace do"),
  files: z.array(
    z.object({
      path: z.string(),
      kind: z.enum(["created", "changed", "deleted", "moved"]),
      from: z.string().optional(),
    }),
  ),
  fileCount: z.int(),
  conflicts: z.array(MergeConflict),
  conflictCount: z.int(),
  skipped: z.array(SkippedMergeFile),
  skippedCount: z.int(),
  manifests: z.array(z.string()).describe("The changed files that declare dependencies"),
});
export type MergeReport = z.infer<typeof MergeReport>;

export const MergeResult = MergeReport.extend({
  /** `merge` changes the workspace, and `update` changes the chat. */
  operation: z.enum(["merge", "update"]),
  isUndo: z.boolean().optional(),
  installCommand: z.string().optional().describe("Installs the dependencies that `manifests` now declare"),
});
export type MergeResult = z.infer<typeof MergeResult>;

export const MergeStatus = z.object({
  unmerged: z.object({ paths: z.array(z.string()), count: z.int() }),
  undoable: MergeResult.shape.operation.nullable(),
});
export type MergeStatus = z.infer<typeof MergeStatus>;

export const MergePreview = MergeReport.extend({ undoable: MergeStatus.shape.undoable });
export type MergePreview = z.infer<typeof MergePreview>;
