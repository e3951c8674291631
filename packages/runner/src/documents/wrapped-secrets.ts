// A PDF's lines are those of its layout, so a secret can span several. A masker finds it only once they are joined.
import { detectSecrets } from "@glassbox/runner-protocol";
import type { Masker } from "../secrets/masker.ts";

const PAGE_HEADING = /^\[Page \d+ of \d+\]$/;
const LEADING_WORD = /^[!-~]+/;
/** A word of prose, a list number or the name in an assignment is unlikely to be the end of a secret. */
const ORDINARY_WORD = /^\W*(?:[A-Z]?[a-z'-]{1,15}|[A-Z]{1,5}|\d{1,4})?\W*$|^[A-Za-z_.-]+(?::|=[^=])/;
/** A line in the middle of a wrapped secret is one word of at least this length. */
const MIN_FULL_LINE_LENGTH = 12;
const MAX_CONTINUATION_COUNT = 40;
/** The length of the text before a line break that can identify a secret. */
const CONTEXT_LENGTH = 200;

/** Returns, for each line, the offset in a known secret at which it starts, or undefined if it starts outside them. */
function findKnownSecretOffsets(lines: string[], masker: Masker): (number | undefined)[] {
  const spans = masker.findKnownSpans(lines.join(""));
  let [offset, spanIndex] = [0, 0];
  return lines.map((line) => {
    const lineStart = offset;
    offset += line.length;
    while ((spans[spanIndex]?.end ?? Infinity) <= lineStart) spanIndex++;
    const spanStart = spans[spanIndex]?.start ?? Infinity;
    return spanStart <= lineStart ? lineStart - spanStart : undefined;
  });
}

/** Returns the first word of each line after `index` that can continue the last word of that line. */
function listFollowingWords(lines: string[], index: number): string[] {
  const words: string[] = [];
  for (const line of lines.slice(index + 1, index + 1 + MAX_CONTINUATION_COUNT)) {
    const word = line.match(LEADING_WORD)?.[0];
    if (!word) break;
    words.push(word);
    if (word !== line || word.length < MIN_FULL_LINE_LENGTH) break;
  }
  return words;
}

/** Returns how many of `words` are needed to complete the secret at the end of `line`, or 0 if there is none. */
function countContinuations(line: string, words: string[]): number {
  const joinWords = (start: number, end?: number): string => words.slice(start, end).join("");
  const findSecretEnd = (wordCount: number): number | undefined =>
    detectSecrets(line + joinWords(0, wordCount)).find(({ start, end }) => start < line.length && end >= line.length)
      ?.end;
  // A token of a fixed length is detected only with exactly its own words.
  const wordCounts = [...new Set([words.length, words.length - 1, 2, 1])].filter(
    (wordCount) => wordCount <= words.length && findSecretEnd(wordCount),
  );
  if (!wordCounts.length) return 0;

  const boundaryIndex = [...words, ""].findIndex(
    (word, index) => ORDINARY_WORD.test(word) || detectSecrets(joinWords(index))[0]?.start === 0,
  );
  const end = findSecretEnd(boundaryIndex) ?? findSecretEnd(wordCounts[0] ?? 0) ?? 0;
  return words.filter((_, index) => line.length + joinWords(0, index).length < end).length;
}

/** Returns the indexes of the lines that start inside a secret that is recognizable by its content. */
function findDetectedContinuations(lines: string[]): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]?.slice(-CONTEXT_LENGTH) ?? "";
    const words = /[!-~]$/.test(line) ? listFollowingWords(lines, index) : [];
    for (let count = words.length && countContinuations(line, words); count > 0; count--) indexes.push(++index);
  }
  return indexes;
}

/** Removes the line breaks inside secrets. A page's heading in a secret moves after it. */
export function joinWrappedSecrets(text: string, masker: Masker): string {
  const lines = text.split("\n");
  const contentLines = lines.filter((line) => !PAGE_HEADING.test(line));
  const knownOffsets = findKnownSecretOffsets(contentLines, masker);
  const continuationIndexes = new Set([
    ...knownOffsets.flatMap((offset, index) => (offset ? [index] : [])),
    // The leading space keeps a known secret from being joined to the secret before it.
    ...findDetectedContinuations(contentLines.map((line, index) => (knownOffsets[index] === 0 ? ` ${line}` : line))),
  ]);
  const joinedLines: string[] = [];
  let [contentIndex, targetIndex] = [0, 0];
  for (const line of lines) {
    if (PAGE_HEADING.test(line)) joinedLines.push(line);
    else if (continuationIndexes.has(contentIndex++)) joinedLines[targetIndex] += line;
    else targetIndex = joinedLines.push(line) - 1;
  }
  return joinedLines.join("\n");
}
