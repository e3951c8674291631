// Limits what fixers change. They run on whole files, so in a file that did not conform before the agent's edit they
// would rewrite lines that the agent never touched. To find out, the same commands also get two copies of each existing
// file: its baseline, which shows whether it conformed, and its current text, which shows what the fixers make of it.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { FileChange } from "@glassbox/protocol";
import type { ChangeResult, RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { diffArrays } from "diff";
import { findSyntaxError } from "../diagnostics/syntax.ts";
import { computeHunks, summarizeDiff } from "../edits/diff.ts";
import { tryFileAccess } from "../file-errors.ts";
import type { ChangeOptions } from "../files/change.ts";
import { commitWrites } from "../files/commit.ts";
import { createStagingDirectory } from "../files/staging.ts";
import { computeVersion } from "../text/analyze.ts";
import { UTF8 } from "../text/encoding.ts";
import { spliceBytes } from "../text/splice.ts";
import { decodeTextFile, type LoadedFile } from "../text/text-file.ts";
import type { BaselineStore } from "./baselines.ts";
import { type FixerCommand, replayFixers } from "./fixer-replay.ts";
import { loadFixableFile } from "./fixers.ts";
import { MAX_SOURCE_LENGTH, readSourceText } from "./lookup.ts";

const LINE_DIFF_TIMEOUT_MS = 1000;

export interface FormattingTracker {
  beginFormatting(params: RpcParams["beginFormatting"]): RpcResult<"beginFormatting">;
  finishFormatting(params: RpcParams["finishFormatting"]): Promise<ChangeResult>;
  recordChange: NonNullable<ChangeOptions["onChange"]>;
  /** Returns the text that was formatted into the current text of `file`, if there is one. */
  getUnformattedText(file: LoadedFile): string | undefined;
}

interface TrackedFile {
  original: LoadedFile;
  baselineText: string;
  fixers: FixerCommand[];
  /** Absolute paths. Absent for a file that has no lines but the agent's. */
  copies?: { baseline: string; current: string };
}

/** Returns the indexes of the lines of `text` that are also in `otherText`, or undefined if the diff times out. */
function findCommonLines(text: string, otherText: string): Set<number> | undefined {
  const changes = diffArrays(text.split("\n"), otherText.split("\n"), { timeout: LINE_DIFF_TIMEOUT_MS });
  if (!changes) return undefined;
  const indexes = new Set<number>();
  let index = 0;
  for (const { added, removed, count } of changes)
    for (const end = added ? index : index + count; index < end; index++) if (!removed) indexes.add(index);
  return indexes;
}

/** Whether `formattedText` still has every line that `original` has from its baseline. */
function hasAllBaselineLines({ original, baselineText }: TrackedFile, formattedText: string): boolean {
  const preservedLines = findCommonLines(original.text, formattedText);
  return Boolean(preservedLines && findCommonLines(original.text, baselineText)?.isSubsetOf(preservedLines));
}

const readCopy = (path: string): string | undefined =>
  tryFileAccess(() => decodeTextFile(path, readFileSync(path), UTF8).text);

/** Removes the characters that depend on a formatter's options. */
const stripStyle = (text: string): string => text.replace(/[\s"'`;,()\\]/g, "");

async function shouldRevert(root: string, file: TrackedFile, formattedText: string): Promise<boolean> {
  const { original, copies, baselineText, fixers } = file;
  if (!copies || hasAllBaselineLines(file, formattedText)) return false;
  const formattedCopy = readCopy(copies.current) ?? "";
  let formattedBaseline = readCopy(copies.baseline);
  // Settings for particular paths do not apply to the copies, so the baseline's copy then proves nothing.
  if (formattedCopy !== formattedText) {
    const replay = (text: string): Promise<string> => replayFixers(root, fixers, original.path, text);
    // Text that the fixers do not reproduce, and that differs in more than style, can be a user's concurrent save.
    if ((await replay(original.text)) !== formattedText)
      return [formattedCopy, original.text].map(stripStyle).includes(stripStyle(formattedText));
    formattedBaseline = await replay(baselineText);
  }
  // Fixers also leave a baseline unchanged if they cannot parse it.
  return formattedBaseline !== baselineText || Boolean(await findSyntaxError(original.path, baselineText, { root }));
}

export function createFormattingTracker(root: string, baselines: BaselineStore): FormattingTracker {
  const { getBaseline, saveBaseline } = baselines;
  const runsById = new Map<string, { files: TrackedFile[]; copyDirectories: DisposableStack }>();

  function trackFile(original: LoadedFile, fixers: FixerCommand[], copyDirectories: DisposableStack): TrackedFile {
    const { baselineText } = getBaseline(original.path, original.text);
    if (!baselineText) return { original, baselineText, fixers };
    const { absolute } = original.location;
    // A copy keeps the file's name and is below its directory, so that the same configuration applies to it.
    const staging = copyDirectories.use(createStagingDirectory(root, dirname(absolute), { isVisible: true }));
    function writeCopy(subdirectory: string, text: string): string {
      const path = join(staging.path, subdirectory, basename(absolute));
      mkdirSync(dirname(path));
      writeFileSync(path, text, { flag: "wx" });
      return path;
    }
    const copies = { baseline: writeCopy("baseline", baselineText), current: writeCopy("current", original.text) };
    return { original, baselineText, fixers, copies };
  }

  async function finishFile(file: TrackedFile, notes: string[]): Promise<FileChange | undefined> {
    const { original, baselineText } = file;
    const { path } = original;
    const formatted = loadFixableFile(root, path);
    if (!formatted || formatted.version === original.version) return undefined;
    const isReverted = formatted.text !== original.text && (await shouldRevert(root, file, formatted.text));
    if (isReverted) notes.push(`${path} was not formatted, because that would rewrite lines that you did not change.`);
    // The file keeps its line endings and byte order mark, as it does with any other change.
    const edits = [{ start: 0, end: original.text.length, text: formatted.text }];
    const after = isReverted ? original.bytes : spliceBytes({ ...original, alternativeEncodings: [] }, edits);
    if (!after.equals(formatted.bytes))
      commitWrites(root, [{ location: formatted.location, before: formatted, after }]);
    const version = computeVersion(after);
    if (version === original.version) return undefined;
    saveBaseline(path, formatted.text, { baselineText, unformattedText: original.text });
    const diff = summarizeDiff(computeHunks(original.text, edits));
    return { path, kind: "changed", base: original.version, version, ...diff };
  }

  return {
    beginFormatting({ paths, fixers }) {
      using copyDirectories = new DisposableStack();
      const originals = paths.flatMap((path) => loadFixableFile(root, path) ?? []);
      const listFixedPaths = ({ directory, argv }: FixerCommand): string[] =>
        argv.filter((arg) => arg.startsWith("./")).map((arg) => join(directory, arg));
      const pathsByFixer = new Map(fixers.map((fixer) => [fixer, new Set(listFixedPaths(fixer))]));
      const files = originals.flatMap((file) => {
        const fileFixers = fixers.filter((fixer) => pathsByFixer.get(fixer)?.has(file.path));
        return fileFixers.length ? trackFile(file, fileFixers, copyDirectories) : [];
      });
      const id = randomUUID();
      runsById.set(id, { files, copyDirectories: copyDirectories.move() });
      const extraArgs = fixers.map((fixer) =>
        files
          .flatMap((file) => (file.copies && file.fixers.includes(fixer) ? Object.values(file.copies) : []))
          .map((path) => `./${relative(join(root, fixer.directory), path)}`),
      );
      return { id, extraArgs };
    },

    async finishFormatting({ id }) {
      const run = runsById.get(id);
      runsById.delete(id);
      using _copyDirectories = run?.copyDirectories;
      const notes: string[] = [];
      const changes = await Array.fromAsync(run?.files ?? [], (file) => finishFile(file, notes));
      // This can be the last step of `glassbox run`, which then kills the runner.
      baselines.flush();
      return { files: changes.filter((change) => change !== undefined), notes };
    },

    recordChange(path, previousText = "", movedFrom, text = readSourceText(root, path)) {
      if (text === undefined || text.length > MAX_SOURCE_LENGTH) return;
      saveBaseline(path, text, { baselineText: getBaseline(movedFrom ?? path, previousText).baselineText });
    },

    getUnformattedText: ({ path, text }) => getBaseline(path, text).unformattedText,
  };
}
