import { z } from "zod";
import { defineOperation } from "./definition.ts";

export const IGNORE_RULES_GROUP = {
  /** Replaces the ignore files that file operations obey. `hiddenPaths` are the runner's hidden mounts. */
  setIgnoreRules: defineOperation({
    params: z.object({
      files: z.array(z.object({ path: z.string(), text: z.string() })),
      hiddenPaths: z.array(z.string()),
    }),
    result: z.null(),
  }),
};
