import { z } from "zod";
import { FileScope } from "../checkouts.ts";
import type { FileMatches, Image } from "../events/steps.ts";
import { MAX_UPLOAD_BYTES, UPLOAD_PART_BYTES } from "../limits.ts";
import { defineCommand } from "./definition.ts";
import { CHECKOUT_FIELDS, Id, Path } from "./fields.ts";

/** Overrides the detected encoding of a file. */
const EncodingName = z.string().max(40).optional();

const PartIds = z.array(Id).max(MAX_UPLOAD_BYTES / UPLOAD_PART_BYTES);

/** How a file stores its text. The editor works on LF line endings and no byte order mark. */
export const TextFormat = z.object({
  encoding: z.string().max(40),
  lineEnding: z.enum(["\n", "\r\n", "\r"]),
  hasBom: z.boolean(),
});
export type TextFormat = z.infer<typeof TextFormat>;

interface OpenedFile {
  text: string;
  version: string;
  encoding: string;
  format: TextFormat;
  /** Present if the encoding cannot be detected with certainty. */
  possibleEncodings?: string[];
}

/** The paths that a zip omits for one reason. `paths` may be truncated; `count` is the total. */
export interface ZipOmission {
  /** A `masked` file is included, with masks in place of its passwords. */
  reason: "secret" | "masked" | "large" | "unreadable" | "name" | "ignored";
  paths: string[];
  count: number;
}

/** A file or directory that a user has deleted. The `path` of a directory ends with a slash. */
interface TrashItem {
  id: string;
  path: string;
  deletedAt: number;
}

const MAX_OPEN_DIRECTORIES = 1000;

const TREE_FIELDS = { ...CHECKOUT_FIELDS, includeIgnored: z.boolean().optional() };

/** A change with `chatId` is also reported to that chat's agent. */
export const FILES_COMMANDS = {
  "files.list": defineCommand(CHECKOUT_FIELDS).returns<{ paths: string[]; total: number }>(),
  /**
   * Lists every file and empty directory of a small workspace. For a large one, lists the entries of the root and of
   * `openDirectories`. The path of a directory ends with a slash.
   */
  "files.tree": defineCommand({
    ...TREE_FIELDS,
    openDirectories: z.array(Path).max(MAX_OPEN_DIRECTORIES).optional(),
  }).returns<{ paths: string[]; total: number }>(),
  /** Returns the paths that match `query` fuzzily, best first. */
  "files.find": defineCommand({
    ...CHECKOUT_FIELDS,
    query: z.string().max(500),
    scope: FileScope,
    limit: z.int().min(1).max(100),
  }).returns<string[]>(),
  /** Finds the lines that contain `text`, ignoring case. */
  "files.search": defineCommand({
    ...TREE_FIELDS,
    text: z
      .string()
      .max(500)
      .regex(/^[^\n\0]+$/),
  }).returns<{ files: FileMatches[]; more: boolean }>(),
  /** Returns a number that increases whenever a file of the workspace changes. */
  "files.revision": defineCommand(CHECKOUT_FIELDS).returns<number>(),
  /** Returns null for a file that the editor cannot open. `files.read` returns such a file in pages. */
  "files.open": defineCommand({ ...CHECKOUT_FIELDS, path: Path, encoding: EncodingName }).returns<OpenedFile | null>(),
  "files.read": defineCommand({
    ...CHECKOUT_FIELDS,
    path: Path,
    offset: z.int().positive().optional(),
  }).returns<{ text: string; firstLine: number; nextLine: number | null } | Image>(),
  /** Fails if the file no longer has the `version` that `files.open` returned. */
  "files.save": defineCommand({
    ...CHECKOUT_FIELDS,
    path: Path,
    content: z.string(),
    version: Id,
    encoding: EncodingName,
    /** From `files.open`. Used to recreate a file that has been deleted since. */
    format: TextFormat.optional(),
  }).returns<{ version: string }>(),
  /** Holds a part of a large file for `files.upload`, and returns the part's id. */
  "files.stage": defineCommand({
    ...CHECKOUT_FIELDS,
    base64: z.string().max(Math.ceil(UPLOAD_PART_BYTES / 3) * 4),
  }).returns<string>(),
  /** A file's content is its staged parts followed by `base64`. Returns the paths at which the files were created. */
  "files.upload": defineCommand({
    ...CHECKOUT_FIELDS,
    files: z.array(z.object({ path: Path, partIds: PartIds.optional(), base64: z.string() })).max(1000),
  }).returns<string[]>(),
  /** Creates an empty file, or a directory if `path` ends with a slash. Returns the normalized path. */
  "files.create": defineCommand({ ...CHECKOUT_FIELDS, path: Path }).returns<string>(),
  /** Returns the normalized new path. Never replaces anything. */
  "files.rename": defineCommand({ ...CHECKOUT_FIELDS, path: Path, newPath: Path }).returns<string>(),
  /** Without `allowLoss`, fails unless `files.restore` can bring everything back. */
  "files.delete": defineCommand({ ...CHECKOUT_FIELDS, path: Path, allowLoss: z.boolean().optional() }).returns<null>(),
  "files.trash": defineCommand(CHECKOUT_FIELDS).returns<TrashItem[]>(),
  "files.restore": defineCommand({ ...CHECKOUT_FIELDS, itemId: Id }).returns<null>(),
  /** Streams the archive as an HTTP download. */
  "files.zip": defineCommand(CHECKOUT_FIELDS).returns<null>(),
  "files.zipOmissions": defineCommand(CHECKOUT_FIELDS).returns<ZipOmission[]>(),
};
