import { extractTerms, type FileChunks } from "@glassbox/runner-protocol";
import type { Masker } from "../secrets/masker.ts";
import { findDefinitions, partitionRange } from "./definitions.ts";
import type { TreeReader } from "./grammars.ts";
import { readIndexableLines } from "./indexable-text.ts";

/** A file that exceeds both limits is minified code or data, and is not indexed. */
const MINIFIED = { minLength: 5000, minAverageLineLength: 300 };

/** Splits a file at its definitions, and returns the search terms of each chunk. Chunks without terms are omitted. */
export async function chunkFile(
  root: string,
  path: string,
  masker: Pick<Masker, "mask">,
  readTree: TreeReader,
): Promise<FileChunks> {
  const lines = readIndexableLines(root, path, masker);
  const text = lines.join("\n");
  if (text.length > MINIFIED.minLength && text.length > lines.length * MINIFIED.minAverageLineLength) return [];
  const definitions = (await readTree(path, text, findDefinitions)) ?? [];
  const lineCount = lines.at(-1) ? lines.length : lines.length - 1;
  return partitionRange({ line: 1, endLine: lineCount, name: "" }, definitions).flatMap((range) => {
    const terms = extractTerms(lines.slice(range.line - 1, range.endLine).join("\n"));
    return terms ? { ...range, terms } : [];
  });
}
