// Masks the secret columns of CSV and TSV rows that are shown without their header, as grep shows them. Only the header
// is read and no value is stored, so this covers a file of any size.
import { closeSync, constants, openSync, readSync } from "node:fs";
import { resolve } from "node:path";
import {
  createRowParser,
  formatMask,
  getFileKind,
  type RowParser,
  UNREGISTERED_NUMBER,
} from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { replaceSpans } from "./masker.ts";

const HEAD_BYTES = 4096;
/** Captures the path that grep prints before a match or a line of context. Either can have a line number too. */
const GREP_PREFIX = /^(?:([^:\n]{1,300}?\.[ct]sv)(?::(?:\d+:)?|-(?:\d+-)?)|\d+:)?/i;

/** Returns `text` with the secret fields of each row masked. */
export type RowMasker = (text: string) => string;

function readFirstLine(path: string): string | undefined {
  using resources = new DisposableStack();
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const descriptor = resources.adopt(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), closeSync);
  const buffer = Buffer.alloc(HEAD_BYTES);
  return buffer.toString("utf8", 0, readSync(descriptor, buffer, { position: 0 })).split(/\r?\n/, 1)[0];
}

function maskRow(row: string, parseRow: RowParser): string {
  const spans = parseRow(row).map((match) => ({ ...match, mask: formatMask(match.name, UNREGISTERED_NUMBER) }));
  return replaceSpans(row, spans);
}

/** A line is a row of the table whose path precedes it, or else of any table among `paths`. Both are in `directory`. */
export function createRowMasker(directory: string, paths: string[]): RowMasker {
  const parsersByPath = new Map<string, RowParser[]>();
  const getParsers = (path: string): RowParser[] =>
    parsersByPath.getOrInsertComputed(path, () => {
      const header = getFileKind(path) === "table" && tryOrDefault(() => readFirstLine(resolve(directory, path)));
      const parser = header && createRowParser(header);
      return parser ? [parser] : [];
    });
  const namedParsers = paths.flatMap(getParsers);

  function maskLine(line: string): string {
    const [prefix = "", path] = GREP_PREFIX.exec(line) ?? [];
    const parsers = path ? getParsers(path) : namedParsers;
    return prefix + parsers.reduce(maskRow, line.slice(prefix.length));
  }

  return (text) => (namedParsers.length || /\.[ct]sv[:-]/i.test(text) ? text.replace(/.+/g, maskLine) : text);
}
