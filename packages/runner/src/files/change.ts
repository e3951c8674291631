// Every file tool first plans its changes, with no side effects on the workspace, and then applies them together.
import { AppError, type FileChange } from "@glassbox/protocol";
import type { ChangeResult } from "@glassbox/runner-protocol";
import { isNotebookPath, parseNotebook } from "../documents/notebook.ts";
import { computeHunks, summarizeDiff } from "../edits/diff.ts";
import { assertNoPlaceholders } from "../edits/placeholders.ts";
import type { ResolvedPath } from "../paths/resolve.ts";
import { computeVersion, recordEncoding } from "../text/analyze.ts";
import { applyEdits, type Edit, type EditPlan } from "../text/edit.ts";
import { assertEncodable, encodeText, UTF8 } from "../text/encoding.ts";
import { MAX_FILE_BYTES } from "../text/open-file.ts";
import { spliceBytes } from "../text/splice.ts";
import { convertCrlfToLf, decodeTextFile, type LoadedFile } from "../text/text-file.ts";
import { commitWrites, type FileWrite } from "./commit.ts";

/** A validated change to one file, which has not been written. */
export interface PlannedChange {
  summary: FileChange;
  /** `encoding` is that of `after`. */
  writes: (FileWrite & { encoding?: string })[];
  /** Where the change differs from the literal request. */
  notes: string[];
}

export interface ChangeOptions {
  dryRun?: boolean;
  /** Called with the paths that are about to be created, replaced or removed. Not called in a dry run. */
  beforeWrite?(paths: string[]): void;
  /**
   * Called for each changed file with its previous text. `movedFrom` is its previous path, if it was moved. `text` is
   * its new text, if that is known.
   */
  onChange?(path: string, previousText: string | undefined, movedFrom?: string, text?: string): void;
  /** Returns the text of `file` before it was formatted, if that is the only text that the author knows. */
  getUnformattedText?(file: LoadedFile): string | undefined;
}

export interface CreationOptions {
  mode?: number;
  /** A standard name, from `parseEncodingName`. */
  encoding?: string;
}

function assertWithinSizeLimit(bytes: Buffer, path: string): void {
  if (bytes.length > MAX_FILE_BYTES) throw new AppError("content_too_large", { path });
}

export function planCreation(
  location: ResolvedPath,
  content: string,
  { mode, encoding = UTF8 }: CreationOptions = {},
): PlannedChange {
  const { path } = location;
  assertEncodable(content, encoding, path);
  const after = Buffer.from(encodeText(content, encoding));
  const version = computeVersion(after);
  recordEncoding(location, version, { encoding, alternativeEncodings: [] });
  assertWithinSizeLimit(after, path);
  const diff = summarizeDiff(computeHunks("", [{ start: 0, end: 0, text: convertCrlfToLf(content) }]));
  return {
    summary: { path, kind: "created", version, ...diff },
    writes: [{ location, after, mode, encoding }],
    notes: [],
  };
}

export function planModification(file: LoadedFile, { edits, notes }: EditPlan): PlannedChange {
  const { location, path } = file;
  const after = spliceBytes(file, edits);
  assertWithinSizeLimit(after, path);
  if (isNotebookPath(path) && !parseNotebook(applyEdits(file.text, edits)) && parseNotebook(file.text))
    throw new AppError("notebook_would_be_invalid", { path });
  const hunks = computeHunks(file.text, edits);
  assertNoPlaceholders(path, hunks);
  const version = computeVersion(after);
  recordEncoding(location, version, file);
  return {
    summary: { path, kind: "changed", base: file.version, version, ...summarizeDiff(hunks) },
    writes: after.equals(file.bytes) ? [] : [{ location, before: file, after, encoding: file.encoding }],
    notes,
  };
}

type EditPlanner = (file: LoadedFile) => EditPlan;

/** Returns undefined if `planEdits` does not apply to `text`. */
function tryPlanner(planEdits: EditPlanner, file: LoadedFile, text: string): EditPlan | undefined {
  try {
    return planEdits({ ...file, text });
  } catch (error) {
    if (error instanceof AppError) return undefined;
    throw error;
  }
}

/** Plans edits against the unformatted text that the author knows and, if they do not apply, against the file's text. */
export function planEditsOnKnownText(file: LoadedFile, planEdits: EditPlanner, options: ChangeOptions): PlannedChange {
  const unformattedText = options.getUnformattedText?.(file);
  const plan = unformattedText === undefined ? undefined : tryPlanner(planEdits, file, unformattedText);
  if (unformattedText === undefined || !plan?.edits.length) return planModification(file, planEdits(file));
  const rewrite = { start: 0, end: file.text.length, text: applyEdits(unformattedText, plan.edits) };
  const change = planModification(file, { edits: [rewrite], notes: plan.notes });
  return { ...change, summary: { ...change.summary, ...summarizeDiff(computeHunks(unformattedText, plan.edits)) } };
}

export function summarizeDeletion(path: string, text: string): FileChange {
  const edit: Edit = { start: 0, end: text.length, text: "" };
  return { path, kind: "deleted", ...summarizeDiff(computeHunks(text, [edit])) };
}

/** Writes all of `changes` or none of them. */
export function applyChanges(root: string, changes: PlannedChange[], options: ChangeOptions = {}): ChangeResult {
  const writes = changes.flatMap((change) => change.writes);
  const inodes = writes.flatMap(({ before }) => (before ? [`${before.stats.dev} ${before.stats.ino}`] : []));
  if (new Set(inodes).size < inodes.length) throw new AppError("hard_links_in_one_change");
  options.beforeWrite?.(writes.map(({ location }) => location.path));
  const commitNotes = options.dryRun ? [] : commitWrites(root, writes);
  for (const { location, before, after, encoding, movedFrom } of options.onChange ? writes : []) {
    const text = after && encoding ? decodeTextFile(location.path, after, encoding).text : undefined;
    options.onChange?.(location.path, (before ?? movedFrom)?.text, movedFrom?.location.path, text);
  }
  return {
    files: changes.map(({ summary }) => summary),
    notes: [...changes.flatMap(({ notes }) => notes), ...commitNotes],
  };
}
