import { z } from "zod";
import { defineOperation, NoParams } from "./definition.ts";

const Secret = z.object({
  /** The name of the variable that contains the secret. */
  name: z.string(),
  value: z.string(),
  /** The text that replaces `value`. */
  mask: z.string(),
  /** If false, `value` could be an ordinary word, and is masked only where it is assigned to `name`. */
  isMaskedEverywhere: z.boolean(),
  /** The text directly before `value`, if that is not an assignment to `name`, as for the password in a URL. */
  prefix: z.string().optional(),
  /** The text directly after `value`, if that identifies it too, as in the first column of a table. */
  suffix: z.string().optional(),
});
export type Secret = z.infer<typeof Secret>;

export const SECRET_GROUP = {
  /** Returns where `text` contains the value of a known secret. */
  findKnownSecrets: defineOperation({
    /** With `allowsStale`, it waits only for the first scan, and not for the latest. */
    params: z.object({ text: z.string(), allowsStale: z.boolean().optional() }),
    result: z.array(z.object({ name: z.string(), start: z.int(), end: z.int() })),
  }),
  /** Scans the whole workspace for files that contain secrets. */
  scanSecrets: defineOperation({ params: NoParams, result: z.null() }),
  /** Adds `secrets`, and those among `variables`, to the masked set. Returns the secrets that were found in files. */
  syncSecrets: defineOperation({
    params: z.object({
      secrets: z.array(Secret),
      variables: z.record(z.string(), z.string()),
      /** `secrets` are from another runner's scan of the same files, so no operation needs to wait for a first scan. */
      replacesScan: z.boolean().optional(),
    }),
    result: z.array(Secret),
  }),
};
