// The operations behind the model's file tools.
import { FileChange, FileMatches } from "@glassbox/protocol";
import { z } from "zod";
import { defineOperation } from "./definition.ts";

/** `notes` describe where the result differs from the literal request. */
export const ChangeResult = z.object({ files: z.array(FileChange), notes: z.array(z.string()) });
export type ChangeResult = z.infer<typeof ChangeResult>;

/** For each path, the version that the caller has read, and whether it has read all of it. */
const FileReadState = z.record(z.string(), z.object({ version: z.string(), isComplete: z.boolean() }));
export type FileReadState = z.infer<typeof FileReadState>;

const ChangeAuthor = z.object({
  /** Identifies the author to `getDiagnostics`. */
  authorId: z.string().optional(),
  /** Versions produced by a formatter, of which the author knows only the unformatted text. */
  formattedVersions: z.array(z.string()).optional(),
});
export type ChangeAuthor = z.infer<typeof ChangeAuthor>;

const TextPage = z.object({
  kind: z.literal("page"),
  path: z.string(),
  /** Present if `lines` are text that was extracted from the file, and not its own lines. */
  format: z.enum(["pdf", "word", "spreadsheet", "notebook"]).optional(),
  encoding: z.string(),
  /** Present if `encoding` is uncertain: the most likely ones, starting with it. */
  possibleEncodings: z.array(z.string()).optional(),
  /** A hash of the content, which a later write passes in `readState`. Absent for a file that is too large to change. */
  version: z.string().optional(),
  firstLine: z.number(),
  lines: z.array(z.string()),
  /** The numbers of the lines that are truncated. */
  truncatedLines: z.array(z.number()),
  more: z.boolean(),
  /** Absent if the file was too large to read to its end. */
  totalLines: z.number().optional(),
  /** False if no directory between the root and the file can have rules, which spares a call of `findRules`. */
  mayHaveRules: z.boolean().optional(),
});

const ImageFile = z.object({
  kind: z.literal("image"),
  path: z.string(),
  type: z.enum(["png", "jpeg", "gif", "webp"]),
  width: z.number(),
  height: z.number(),
  base64: z.string(),
});

export const FileContent = z.discriminatedUnion("kind", [TextPage, ImageFile]);

/** Overrides the detected encoding of the file. */
export const EncodingName = z.string().optional();

const SearchScope = z.object({ path: z.string().optional(), glob: z.string().optional() });

export const FILE_GROUP = {
  /** `offset` is a 1-based line number, and `limit` a line count. */
  readFile: defineOperation({
    params: z.object({
      path: z.string(),
      offset: z.int().optional(),
      limit: z.int().optional(),
      encoding: EncodingName,
    }),
    result: FileContent,
  }),
  writeFile: defineOperation({
    params: ChangeAuthor.extend({
      path: z.string(),
      content: z.string(),
      readState: FileReadState,
      encoding: EncodingName,
    }),
    result: ChangeResult,
  }),
  editFile: defineOperation({
    params: ChangeAuthor.extend({
      path: z.string(),
      oldText: z.string(),
      newText: z.string(),
      replaceAll: z.boolean().optional(),
      encoding: EncodingName,
    }),
    result: ChangeResult,
  }),
  applyPatch: defineOperation({
    params: ChangeAuthor.extend({ patch: z.string(), readState: FileReadState }),
    result: ChangeResult,
  }),
  moveFile: defineOperation({
    params: ChangeAuthor.extend({ from: z.string(), to: z.string(), readState: FileReadState }),
    result: ChangeResult,
  }),
  deleteFile: defineOperation({
    params: ChangeAuthor.extend({ path: z.string(), readState: FileReadState }),
    result: ChangeResult,
  }),
  addRoute: defineOperation({
    params: ChangeAuthor.extend({ path: z.string(), route: z.string(), component: z.string(), importFrom: z.string() }),
    result: ChangeResult,
  }),
  listFiles: defineOperation({
    params: SearchScope.extend({ limit: z.int() }),
    result: z.object({
      paths: z.array(z.string()),
      total: z.number(),
      /** The number of files beyond `limit`, by directory. */
      omittedCounts: z.array(z.tuple([z.string(), z.number()])),
    }),
  }),
  /** `literal` is true if `pattern` was searched for as plain text instead of as a regular expression. */
  searchText: defineOperation({
    params: SearchScope.extend({
      pattern: z.string(),
      ignoreCase: z.boolean().optional(),
      contextLineCount: z.int().optional(),
    }),
    result: z.object({ files: z.array(FileMatches), more: z.boolean(), literal: z.boolean() }),
  }),
};
