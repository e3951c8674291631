// Computes a file's version, encoding and line terminator in one chunked pass.
import { isAscii } from "node:buffer";
import { createHash, type Hash } from "node:crypto";
import { AppError } from "@glassbox/protocol";
import { LRUCache } from "lru-cache";
import type { ResolvedPath } from "../paths/resolve.ts";
import { type DetectedEncoding, detectEncoding } from "./detect-encoding.ts";
import { canDecode, isWideEncoding, parseEncodingName } from "./encoding.ts";

export const READ_CHUNK_BYTES = 256 * 1024;
const MAX_SAMPLE_LENGTH = 64_000;

/** Reads up to `maxLength` bytes at `offset`. */
export type ReadRange = (offset: number, maxLength: number) => Buffer;

export interface FileAnalysis {
  /** A hash of the content. */
  version: string;
  /** Undefined for a binary file. */
  encoding: string | undefined;
  alternativeEncodings: string[];
  hasLf: boolean;
}

const writtenEncodings = new LRUCache<string, DetectedEncoding>({ max: 5000 });

/** Records the encoding in which `version` was written, since an edit can remove the only text that identified it. */
export function recordEncoding(
  { absolute }: ResolvedPath,
  version: string,
  { encoding, alternativeEncodings }: DetectedEncoding,
): void {
  writtenEncodings.set(version + absolute, { encoding, alternativeEncodings });
}

const formatVersion = (hash: Hash): string => hash.digest("hex").slice(0, 16);

export const computeVersion = (bytes: Buffer): string => formatVersion(createHash("sha256").update(bytes));

/** Returns the encoding that the caller has named, unless the file's bytes contradict it. */
function applyNamedEncoding(
  path: string,
  name: string,
  detected: DetectedEncoding | undefined,
  head: Buffer,
  sample: Buffer,
): DetectedEncoding | undefined {
  const encoding = parseEncodingName(name);
  // The sample consists of lines, which only an ASCII-compatible encoding has.
  const isValid =
    detected &&
    isWideEncoding(detected.encoding) === isWideEncoding(encoding) &&
    canDecode(encoding, isWideEncoding(encoding) ? head : sample);
  if (isValid || encoding === detected?.encoding) return { encoding, alternativeEncodings: [] };
  if (!detected) return undefined;
  throw new AppError("encoding_mismatch", { path, encoding, detected: detected.encoding });
}

/** Analyzes the first `size` bytes of a file. `encodingName` overrides the detected encoding. */
export function analyzeFile(
  { absolute, path }: ResolvedPath,
  size: number,
  readRange: ReadRange,
  encodingName?: string,
): FileAnalysis {
  const hash = createHash("sha256");
  let nonAsciiLines = "";
  let hasLf = false;
  for (let offset = 0; offset < size;) {
    const bytes = readRange(offset, Math.min(READ_CHUNK_BYTES, size - offset));
    if (!bytes.length) break;
    // A chunk ends at a line boundary where possible, so that no multi-byte character is split.
    const lineEnd = bytes.lastIndexOf(0x0a) + 1;
    const chunk = bytes.subarray(0, lineEnd || undefined);
    hash.update(chunk);
    hasLf ||= lineEnd > 0;
    offset += chunk.length;
    // ASCII lines are no evidence of an encoding, and in source code they would dominate the sample.
    if (nonAsciiLines.length < MAX_SAMPLE_LENGTH && !isAscii(chunk))
      nonAsciiLines += chunk
        .toString("latin1")
        .match(/^.*[\x80-\xff].*[\r\n]?/gm)
        ?.join("");
  }
  const version = formatVersion(hash);
  const head = readRange(0, Math.min(size, MAX_SAMPLE_LENGTH));
  // The sample ends before a separator where possible, so that its last character is complete.
  const sampleEnd =
    MAX_SAMPLE_LENGTH + nonAsciiLines.slice(MAX_SAMPLE_LENGTH, 2 * MAX_SAMPLE_LENGTH).search(/[\n\r -/]|$/);
  const sample = Buffer.from(`${nonAsciiLines.slice(0, sampleEnd)}\n`, "latin1");
  const detected = writtenEncodings.get(version + absolute) ?? detectEncoding(head, sample);
  const result = encodingName ? applyNamedEncoding(path, encodingName, detected, head, sample) : detected;
  return { version, encoding: result?.encoding, alternativeEncodings: result?.alternativeEncodings ?? [], hasLf };
}

export const analyzeBytes = (location: ResolvedPath, bytes: Buffer, encodingName?: string): FileAnalysis =>
  analyzeFile(location, bytes.length, (offset, maxLength) => bytes.subarray(offset, offset + maxLength), encodingName);
