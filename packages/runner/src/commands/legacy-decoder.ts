// Decodes the lines of a command's output that are not UTF-8, as when it prints a GBK file.
import { isAscii, isUtf8 } from "node:buffer";
import { AppError } from "@glassbox/protocol";
import { type DetectedEncoding, detectEncoding } from "../text/detect-encoding.ts";
import { canDecode, decodeText, UTF8 } from "../text/encoding.ts";

const MAX_SAMPLE_BYTES = 4096;
/** Bounds the time that the detector takes for one command. */
const MAX_DETECTION_COUNT = 50;
/** An unterminated line that is not UTF-8 is held back for its remainder, up to this length. */
const MAX_PENDING_BYTES = 64 * 1024;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they mark binary data
const BINARY_CHARACTER = /[\0-\x06\x0e-\x1a\x1c-\x1f]/;
const LINE = /[^\r\n]+[\r\n]*|[\r\n]+/g;
/** What grep prints before a line. It is UTF-8 even if the line is not. */
const PATH_PREFIX = /^[^:]{1,300}:/;
const WORD_AFTER_NON_ASCII = /(?<=[\x80-\xff])[!-~]{8,}/g;

/** Has the methods of a `StringDecoder`. */
export interface LegacyDecoder {
  write(bytes: Buffer): string;
  end(): string;
  /** Returns why some of the output so far may be unreadable. */
  getNotice(): AppError | undefined;
}

/** Whether `bytes` are UTF-8 with a few invalid sequences, as `cut` and `head -c` leave them. */
function isDamagedUtf8(bytes: Buffer): boolean {
  const text = bytes.toString();
  return (text.match(/[\u0800-\ufffc]/g)?.length ?? 0) > text.split("\ufffd").length - 1;
}

const toBytes = (text: string): Buffer => Buffer.from(text, "latin1");

export function createLegacyDecoder(): LegacyDecoder {
  let pending: Buffer = Buffer.alloc(0);
  /** `pending` is an incomplete character after other UTF-8 characters. */
  let isPendingUtf8 = false;
  /** The lines from which `detected` was computed. */
  let sample: Buffer = Buffer.alloc(0);
  let detected: DetectedEncoding | undefined;
  let detectionCount = 0;
  let hasInvalidBytes = false;
  const guessedEncodings = new Set<string>();

  function updateEncoding(lines: Buffer): void {
    const isSameEncoding = detected && canDecode(detected.encoding, lines);
    const isSettled = isSameEncoding && (!detected?.alternativeEncodings.length || sample.length >= MAX_SAMPLE_BYTES);
    if (isSettled || ++detectionCount > MAX_DETECTION_COUNT) return;
    sample = Buffer.concat(isSameEncoding ? [sample, lines] : [lines]).subarray(0, MAX_SAMPLE_BYTES);
    detected = detectEncoding(sample, sample);
  }

  /** `line` has one character for each byte. Returns undefined if it is not text in the detected encoding. */
  function decodeLegacyLine(line: string): string | undefined {
    if (!detected || detected.encoding === UTF8) return undefined;
    const text = decodeText(toBytes(line), detected.encoding);
    if (!detected.alternativeEncodings.length) return text;
    // A wrong guess can consume the first character of a secret, and masking would then miss the rest.
    if (line.match(WORD_AFTER_NON_ASCII)?.some((word) => !text.includes(word))) return undefined;
    guessedEncodings.add(detected.encoding);
    return text;
  }

  function decodeLines(bytes: Buffer): string {
    if (isUtf8(bytes)) return bytes.toString();
    const parts = (bytes.toString("latin1").match(LINE) ?? []).flatMap((line) => {
      const prefix = toBytes(PATH_PREFIX.exec(line)?.[0] ?? "");
      return !isAscii(prefix) && isUtf8(prefix) ? [line.slice(0, prefix.length), line.slice(prefix.length)] : line;
    });
    const legacyParts = new Set(
      parts.filter((part) => !BINARY_CHARACTER.test(part) && !isUtf8(toBytes(part)) && !isDamagedUtf8(toBytes(part))),
    );
    if (legacyParts.size) updateEncoding(toBytes([...legacyParts].join("")));
    const output = parts
      .map((part) => (legacyParts.has(part) ? decodeLegacyLine(part) : undefined) ?? toBytes(part).toString())
      .join("");
    hasInvalidBytes ||= output.includes("\ufffd");
    return output;
  }

  return {
    write(chunk) {
      const bytes = pending.length ? Buffer.concat([pending, chunk]) : chunk;
      const lineStart = Math.max(bytes.lastIndexOf("\n"), bytes.lastIndexOf("\r")) + 1;
      let end = isUtf8(bytes.subarray(lineStart)) ? bytes.length : lineStart;
      // A line of UTF-8 that ends inside a character is returned up to that character.
      const characterStart = end < bytes.length ? bytes.findLastIndex((byte) => byte >= 0xc0) : -1;
      if (characterStart >= Math.max(lineStart, bytes.length - 3) && isUtf8(bytes.subarray(lineStart, characterStart)))
        end = characterStart;
      if (bytes.length - end >= MAX_PENDING_BYTES) end = bytes.length;
      if (end) isPendingUtf8 = end === characterStart && !isAscii(bytes.subarray(end - 1, end));
      else isPendingUtf8 &&= !chunk.length;
      pending = bytes.subarray(end);
      return decodeLines(bytes.subarray(0, end));
    },

    end() {
      const output = isPendingUtf8 ? pending.toString() : decodeLines(pending);
      hasInvalidBytes ||= output.includes("\ufffd");
      pending = Buffer.alloc(0);
      return output;
    },

    getNotice() {
      if (guessedEncodings.size) return new AppError("output_encoding_guessed", { encodings: [...guessedEncodings] });
      return hasInvalidBytes ? new AppError("output_not_utf8") : undefined;
    },
  };
}
