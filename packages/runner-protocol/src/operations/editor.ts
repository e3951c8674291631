// The operations behind the page's editor, uploads and downloads.
import { FileMatches, FileScope, TextFormat } from "@glassbox/protocol";
import { z } from "zod";
import { Attachment, createAttachmentReader } from "../attachments.ts";
import { defineOperation } from "./definition.ts";
import { ChangeResult, EncodingName } from "./files.ts";

const PackedFile = z.union([
  z.object({ byteLength: z.int().nonnegative(), mode: z.int(), mtimeMs: z.number(), isMasked: z.boolean().optional() }),
  z.object({ skipReason: z.enum(["secret", "large", "unreadable"]) }),
]);

const PackedFiles = z.object({ files: z.array(PackedFile).min(1), attachment: Attachment });

type UnpackedFile<File = z.infer<typeof PackedFile>> = File extends { byteLength: number }
  ? File & { bytes: Buffer }
  : File;

/** Gives each file of a result of `packFiles` its part of the attachment. */
export function unpackFiles({ files, attachment }: z.infer<typeof PackedFiles>): UnpackedFile[] {
  const readBytes = createAttachmentReader(attachment);
  return files.map((file) => ("byteLength" in file ? { ...file, bytes: readBytes(file.byteLength) } : file));
}

export const EDITOR_GROUP = {
  /** Returns null for a file that is binary or too large for the editor. */
  openText: defineOperation({
    params: z.object({ path: z.string(), encoding: EncodingName }),
    result: z
      .object({
        path: z.string(),
        text: z.string(),
        version: z.string(),
        encoding: z.string(),
        format: TextFormat,
        /** Present if detection is uncertain, even if the caller has named the encoding. */
        possibleEncodings: z.array(z.string()).optional(),
      })
      .nullable(),
  }),
  /** Fails unless the file still has the `version` that `openText` returned. */
  saveText: defineOperation({
    params: z.object({
      path: z.string(),
      content: z.string(),
      version: z.string(),
      encoding: EncodingName,
      format: TextFormat.optional(),
    }),
    result: ChangeResult,
  }),
  /** Creates all of `files` or none. If a path exists, a numeric suffix is added; the result has the final paths. */
  addFiles: defineOperation({
    params: z.object({
      files: z.array(
        z.object({
          path: z.string(),
          base64: z.string(),
          /** Set if the content comes in several calls. Only the last creates the file. */
          part: z.object({ id: z.string(), index: z.int(), isLast: z.boolean() }).optional(),
        }),
      ),
    }),
    result: z.object({ files: z.array(z.object({ path: z.string() })) }),
  }),
  /**
   * Lists every file of a small workspace. For a large one, lists the entries of the root and of `openDirectories`. A
   * directory ends with a slash. Dependency directories such as `node_modules` are omitted even with `includeIgnored`.
   */
  listTreeFiles: defineOperation({
    params: z.object({
      includeIgnored: z.boolean(),
      openDirectories: z.array(z.string()).optional(),
      /** ripgrep lists only files, so the host adds these. */
      emptyDirectories: z.array(z.string()).optional(),
    }),
    result: z.object({ paths: z.array(z.string()), total: z.int() }),
  }),
  /** Returns the paths that match `query` fuzzily, best first. */
  findFiles: defineOperation({
    params: z.object({ query: z.string(), limit: z.int(), scope: FileScope }),
    result: z.array(z.string()),
  }),
  /** Searches for `text` literally, ignoring case. */
  findText: defineOperation({
    params: z.object({ text: z.string(), includeIgnored: z.boolean() }),
    result: z.object({ files: z.array(FileMatches), more: z.boolean() }),
  }),
  /** Creates an empty file, or a directory if `path` ends with a slash. Fails if the path exists. */
  createEntry: defineOperation({
    params: z.object({ path: z.string() }),
    result: z.object({ path: z.string() }),
  }),
  /** Fails if `to` exists. */
  renameEntry: defineOperation({
    params: z.object({ from: z.string(), to: z.string() }),
    result: z.object({ from: z.string(), to: z.string() }),
  }),
  /** Deletes a file, a symbolic link, or a directory with its content. */
  deleteEntry: defineOperation({
    params: z.object({ path: z.string() }),
    result: z.object({ path: z.string() }),
  }),
  /**
   * Lists the files and symbolic links of a zip: those that git tracks or no rule ignores. `total` counts those beyond
   * `limit` too. A directory in `ignoredPaths` ends with a slash.
   */
  listArchiveFiles: defineOperation({
    params: z.object({ limit: z.int() }),
    result: z.object({ paths: z.array(z.string()), total: z.int(), ignoredPaths: z.array(z.string()) }),
  }),
  /**
   * Reads a nonempty prefix of `paths`, in order, for a zip. The content of a link is its target. `listArchiveFiles` has
   * searched the workspace for secrets, and `rescansSecrets` does that again. With `dryRun`, no content is sent.
   */
  packFiles: defineOperation({
    params: z.object({ paths: z.array(z.string()), rescansSecrets: z.boolean().optional() }),
    result: z.lazy(() => z.compile(PackedFiles)),
  }),
};
