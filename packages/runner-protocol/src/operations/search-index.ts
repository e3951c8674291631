import { z } from "zod";
import { defineOperation, NoParams } from "./definition.ts";

const LineRange = z.object({ line: z.int(), endLine: z.int() });

/** The chunks of one file, each with its search terms. */
const FileChunks = z.array(LineRange.extend({ name: z.string(), terms: z.string() }));
export type FileChunks = z.infer<typeof FileChunks>;

export const SEARCH_INDEX_GROUP = {
  /**
   * Returns the changes to the list with the id `previousId`. Unless that is the runner's latest list, `addedPaths` is the
   * complete list, and `removedPaths` is absent.
   */
  listIndexableFiles: defineOperation({
    params: z.object({ previousId: z.string().optional() }),
    result: z.object({ id: z.string(), addedPaths: z.array(z.string()), removedPaths: z.array(z.string()).optional() }),
  }),
  /** Returns the indexable files that contain a known secret. */
  listFilesWithSecrets: defineOperation({ params: NoParams, result: z.array(z.string()) }),
  /** Returns the `limit` indexable files that match `terms` best, without an index, and the number that it searched. */
  findCandidateFiles: defineOperation({
    params: z.object({ terms: z.array(z.string()), limit: z.int() }),
    result: z.object({ paths: z.array(z.string()), fileCount: z.int() }),
  }),
  chunkFiles: defineOperation({ params: z.object({ paths: z.array(z.string()) }), result: z.array(FileChunks) }),
  /** Returns the lines of each chunk or, given `terms`, the most relevant of them. */
  readChunks: defineOperation({
    params: z.object({
      chunks: z.array(LineRange.extend({ path: z.string() })),
      terms: z.array(z.string()).optional(),
    }),
    result: z.array(z.array(z.object({ line: z.int(), text: z.string() }))),
  }),
};
