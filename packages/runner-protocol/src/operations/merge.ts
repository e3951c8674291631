// What a merge needs from a runner: a three-way merge of file content, and a transaction that changes all paths or none.
import { z } from "zod";
import type { Entry } from "../checkpoints.ts";
import { defineOperation, NoParams } from "./definition.ts";

/** The error code for a path that no longer has the `before` state of its change. */
export const CHANGED_CONCURRENTLY = "ECHANGED";
/** The error code for a path that cannot be changed because the sandbox hides it. */
export const HIDDEN_BY_SANDBOX = "EHIDDEN";

/** The first and the last line of a conflict in a text file. */
export const CONFLICT_MARKERS = { start: "<<<<<<< chat", end: ">>>>>>> workspace", subAgentEnd: ">>>>>>> sub-agent" };

/** One path of a transaction. `path` is encoded. Null means that nothing exists there. */
export interface PathChange {
  path: string;
  before: Entry | null;
  after: Entry | null;
}

/** Null on success. A failure ends the transaction, with no path changed. `code` is an errno code. */
const TransactionFailure = z.object({ path: z.string(), code: z.string() }).nullable();

export const MERGE_GROUP = {
  /**
   * Merges three versions of a file, in base64. The result has markers at each conflict, and is split into chunks as
   * a scan would split it. It is null if the versions are binary, or their encodings cannot be combined.
   */
  mergeContents: defineOperation({
    params: z.object({ base: z.string(), target: z.string(), source: z.string(), endMarker: z.string().optional() }),
    result: z.object({ chunks: z.array(z.string()), hasConflicts: z.boolean() }).nullable(),
  }),
  /** Starts a transaction, and discards any earlier one. `changes` must include each missing parent directory. */
  beginTransaction: defineOperation({
    params: z.object({ changes: z.array(z.custom<PathChange>()) }),
    result: TransactionFailure,
  }),
  /** Appends each chunk, in base64, to the new content of its path. */
  stageChunks: defineOperation({
    params: z.object({ chunks: z.array(z.object({ path: z.string(), data: z.string() })) }),
    result: TransactionFailure,
  }),
  commitTransaction: defineOperation({ params: NoParams, result: TransactionFailure }),
  discardTransaction: defineOperation({ params: NoParams, result: z.null() }),
};

export type MergeOperationName = keyof typeof MERGE_GROUP;
