import { FileChange } from "@glassbox/protocol";
import { z } from "zod";
import { Attachment } from "../attachments.ts";
import { CheckoutState, EncodedPath, type RestoreOperation, ScanEntry, type ScanParams } from "../checkpoints.ts";
import { defineOperation, NoParams } from "./definition.ts";

export const CHECKPOINT_GROUP = {
  /** Returns the entries that changed since the last scan, or null if the caller must first send its snapshot. */
  scanFiles: defineOperation({
    params: z.custom<ScanParams>(),
    // Compiled, a page of thousands of entries is parsed five times faster.
    result: z.lazy(() =>
      z.compile(
        z
          .object({
            entries: z.array(ScanEntry),
            attachment: Attachment,
            more: z.boolean(),
            state: CheckoutState.optional(),
          })
          .nullable(),
      ),
    ),
  }),
  /** Examines every path while other operations continue. The next scan reports the changes that the watcher missed. */
  verifyFiles: defineOperation({ params: NoParams, result: z.null(), timeoutMs: null }),
  /** Returns the files that the sandbox's processes have open for writing. The host cannot see a remote machine's. */
  findOpenFiles: defineOperation({ params: NoParams, result: z.array(EncodedPath) }),
  /** Applies one batch of a restore. Returns the path and the errno code of each operation that failed. */
  restoreFiles: defineOperation({
    params: z.object({ operations: z.array(z.custom<RestoreOperation>()), isFirstBatch: z.boolean() }),
    result: z.array(z.tuple([z.string(), z.string()])),
  }),
  /** Returns `text` with the change from `before` to `after`, or null if it depends on other lines. All are latin1. */
  applyLineChange: defineOperation({
    params: z.object({ text: z.string(), before: z.string(), after: z.string() }),
    result: z.string().nullable(),
  }),
  /** `before` and `after` are in base64, and `from` is the old path of a renamed file. The result is null for a binary file. */
  diffFiles: defineOperation({
    params: z.object({
      files: z.array(
        z.object({ path: z.string(), from: z.string().optional(), before: z.string(), after: z.string() }),
      ),
    }),
    result: z.array(FileChange.pick({ added: true, removed: true, hunks: true, cut: true }).nullable()),
  }),
};
