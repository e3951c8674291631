// Merges three versions of a text file by lines. It works on bytes, so an ASCII-compatible encoding need not be known.
// The encoding, the byte order mark and the line terminator are each merged separately from the lines.
import { isAscii, isUtf8 } from "node:buffer";
import { CONFLICT_MARKERS, type RpcParams, type RpcResult } from "@glassbox/runner-protocol";
import { diff3Merge } from "node-diff3";
import { splitChunks } from "../checkpoints/chunks.ts";
import { analyzeBytes } from "../text/analyze.ts";
import { splitLines } from "../text/edit.ts";
import { decodeText, encodeText, isWideEncoding } from "../text/encoding.ts";

const BYTE_ORDER_MARK = "\xef\xbb\xbf";
const LINE_TERMINATOR = /\r\n|\r|\n/g;

interface TextVersion {
  /** One character for each byte, without the byte order mark. UTF-16 and UTF-32 are converted to UTF-8. */
  text: string;
  wideEncoding?: string;
  hasByteOrderMark: boolean;
  terminators: Set<string>;
  /** Whether `text` has non-ASCII bytes, and if so whether they are UTF-8. */
  charset: "ascii" | "utf8" | "legacy";
}

/** Returns undefined for binary content. */
function parseVersion(base64: string): TextVersion | undefined {
  let bytes = Buffer.from(base64, "base64");
  let wideEncoding: string | undefined;
  if (bytes.includes(0) || /^(fffe|feff)/.test(bytes.toString("hex", 0, 2))) {
    wideEncoding = analyzeBytes({ absolute: "", path: "" }, bytes).encoding;
    if (!wideEncoding || !isWideEncoding(wideEncoding)) return undefined;
    const converted = Buffer.from(decodeText(bytes, wideEncoding));
    if (!bytes.equals(encodeText(converted.toString(), wideEncoding))) return undefined;
    bytes = converted;
  }
  const content = bytes.toString("latin1");
  const hasByteOrderMark = content.startsWith(BYTE_ORDER_MARK);
  return {
    text: hasByteOrderMark ? content.slice(BYTE_ORDER_MARK.length) : content,
    wideEncoding,
    hasByteOrderMark,
    terminators: new Set(content.match(LINE_TERMINATOR)),
    charset: isAscii(bytes) ? "ascii" : isUtf8(bytes) ? "utf8" : "legacy",
  };
}

const joinTerminatedLines = (lines: string[]): string => lines.join("").replace(/(?<=[^\n])$/, "\n");

function mergeLines(
  base: string,
  target: string,
  source: string,
  endMarker = CONFLICT_MARKERS.end,
): { text: string; hasConflicts: boolean } {
  const regions = diff3Merge(splitLines(target), splitLines(base), splitLines(source));
  const texts = regions.map(({ ok, conflict }) => {
    if (!conflict) return ok.join("");
    const [targetText, baseText, sourceText] = [conflict.a, conflict.o, conflict.b].map(joinTerminatedLines);
    return `${CONFLICT_MARKERS.start}\n${targetText}||||||| base\n${baseText}=======\n${sourceText}${endMarker}\n`;
  });
  return { text: texts.join(""), hasConflicts: regions.some(({ conflict }) => conflict) };
}

export function mergeContents(params: RpcParams["mergeContents"]): RpcResult<"mergeContents"> {
  const [base, target, source] = [params.base, params.target, params.source].map(parseVersion);
  if (!base || !target || !source) return null;

  /** Returns the source's value if only the source changed it. */
  const mergeProperty = <Value>(getValue: (version: TextVersion) => Value): Value =>
    getValue(getValue(target) === getValue(base) ? source : target);

  // A file with mixed line terminators is merged as it is.
  const isUniform = [base, target, source].every(({ terminators }) => terminators.size <= 1);
  const [defaultTerminator = "\n"] = [...base.terminators, ...target.terminators, ...source.terminators];
  const terminator = mergeProperty(({ terminators }) => [...terminators][0] ?? defaultTerminator);
  const normalizeText = ({ text }: TextVersion): string => (isUniform ? text.replace(LINE_TERMINATOR, "\n") : text);
  const { text, hasConflicts } = mergeLines(
    normalizeText(base),
    normalizeText(target),
    normalizeText(source),
    params.endMarker,
  );

  const prefix = mergeProperty(({ hasByteOrderMark }) => hasByteOrderMark) ? BYTE_ORDER_MARK : "";
  const bytes = Buffer.from(prefix + (isUniform ? text.replaceAll("\n", terminator) : text), "latin1");
  const wideEncoding = mergeProperty((version) => version.wideEncoding);
  const expectsUtf8 = wideEncoding || target.charset === "utf8" || source.charset === "utf8";
  if (expectsUtf8 && !isUtf8(bytes)) return null;
  const result = wideEncoding ? Buffer.from(encodeText(bytes.toString(), wideEncoding)) : bytes;
  return { chunks: splitChunks(result).map((chunk) => chunk.toString("base64")), hasConflicts };
}
