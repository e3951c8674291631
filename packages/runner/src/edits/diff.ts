// Computes the diff that describes a list of edits.
import type { FileChange, Hunk } from "@glassbox/protocol";
import { structuredPatch } from "diff";
import { applyEdits, type Edit, measureCommonAffixes, splitLines } from "../text/edit.ts";
import { createLineCounter } from "../text/line-numbers.ts";
import { truncateLine } from "../text/truncate-line.ts";

const CONTEXT_LINE_COUNT = 3;
const MAX_EDIT_DISTANCE = 1000;
const MAX_DIFF_LINE_COUNT = 2000;
const MAX_DIFF_LINE_LENGTH = 1000;

export type DiffSummary = Pick<FileChange, "added" | "removed" | "hunks" | "cut">;

/** A range of whole lines. The offsets of `edits` are relative to `start`. */
interface Region {
  start: number;
  end: number;
  edits: Edit[];
}

function diffTexts(oldText: string, newText: string): Hunk[] {
  const [oldLines, newLines] = [splitLines(oldText), splitLines(newText)];
  // The library sets aside the lines that only one side has, so those do not add to its quadratic cost.
  const unmatchedCount = new Set(oldLines).symmetricDifference(new Set(newLines)).size;
  const options = { context: CONTEXT_LINE_COUNT, maxEditLength: MAX_EDIT_DISTANCE + unmatchedCount };
  const patch = oldText && newText ? structuredPatch("", "", oldText, newText, "", "", options) : undefined;
  if (patch) return patch.hunks;
  // Diffing is quadratic in the edit distance, so a rewrite is shown as all old lines removed and all new lines added.
  const { prefixLength, suffixLength } = measureCommonAffixes(oldLines, newLines);
  const markLines = (sign: string, lines: string[]): string[] =>
    lines.slice(prefixLength, lines.length - suffixLength).map((line) => sign + line.replace(/\n$/, ""));
  const lines = [...markLines("-", oldLines), ...markLines("+", newLines)];
  return lines.length ? [{ oldStart: prefixLength + 1, newStart: prefixLength + 1, lines }] : [];
}

/** Groups nearby edits into regions that include their context lines. */
function groupIntoRegions(text: string, edits: Edit[]): Region[] {
  const regions: Region[] = [];
  const findNextLineStart = (offset: number): number => text.indexOf("\n", offset) + 1 || text.length;
  let lineEnd = -1;
  for (const edit of edits) {
    let region = regions.at(-1);
    if (!region || edit.end > lineEnd) {
      let start = edit.start;
      for (let count = 0; count <= CONTEXT_LINE_COUNT && start > 0; count++)
        start = start > 1 || !count ? text.lastIndexOf("\n", start - (count ? 2 : 1)) + 1 : 0;
      if (!region || start > region.end) {
        region = { start, end: 0, edits: [] };
        regions.push(region);
      }
      region.end = findNextLineStart(edit.end);
      lineEnd = region.end - 1;
      for (let count = 0; count < CONTEXT_LINE_COUNT; count++) region.end = findNextLineStart(region.end);
    }
    region.edits.push({ ...edit, start: edit.start - region.start, end: edit.end - region.start });
  }
  return regions;
}

const countLines = (hunks: Hunk[], sign: "+" | "-"): number =>
  hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line[0] === sign).length, 0);

/** Returns the diff that `edits` make in `text`. Only the edited regions are diffed, not the whole text. */
export function computeHunks(text: string, edits: Edit[]): Hunk[] {
  const getLineNumber = createLineCounter(text);
  let lineDelta = 0;
  return groupIntoRegions(text, edits).flatMap((region) => {
    const oldText = text.slice(region.start, region.end);
    const hunks = diffTexts(oldText, applyEdits(oldText, region.edits));
    const precedingLineCount = getLineNumber(region.start) - 1;
    const shiftedHunks = hunks.map(({ oldStart, newStart, lines }) => ({
      oldStart: oldStart + precedingLineCount,
      newStart: newStart + precedingLineCount + lineDelta,
      lines,
    }));
    lineDelta += countLines(hunks, "+") - countLines(hunks, "-");
    return shiftedHunks;
  });
}

/** Counts every added and removed line, and truncates the hunks to a size that the page can display. */
export function summarizeDiff(allHunks: Hunk[]): DiffSummary {
  const hunks: Hunk[] = [];
  let remainingLineCount = MAX_DIFF_LINE_COUNT;
  let isTruncated = false;
  for (const hunk of allHunks) {
    const lines = hunk.lines.slice(0, remainingLineCount);
    isTruncated ||= lines.length < hunk.lines.length || lines.some((line) => line.length > MAX_DIFF_LINE_LENGTH);
    if (lines.length) hunks.push({ ...hunk, lines: lines.map((line) => truncateLine(line, MAX_DIFF_LINE_LENGTH)) });
    remainingLineCount -= lines.length;
  }
  return { added: countLines(allHunks, "+"), removed: countLines(allHunks, "-"), hunks, cut: isTruncated };
}
