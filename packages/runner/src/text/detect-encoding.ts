// Finds the encoding of a file with one call of jschardet. A result that encoding-certainty.ts does not accept has
// alternatives, and `spliceBytes` rejects a change that would mean something else in one of them.
import { chardet } from "jschardet";
import {
  canDecode,
  canEncode,
  decodeText,
  ENCODINGS,
  isWideEncoding,
  normalizeEncodingName,
  UTF8,
} from "./encoding.ts";
import { findCertainEncoding, hasBinaryNulBytes, hasC1Controls, isConclusive } from "./encoding-certainty.ts";

const MAX_SUGGESTION_COUNT = 8;

const WIDE_ENCODINGS = ENCODINGS.filter(isWideEncoding);
const NARROW_ENCODINGS = ENCODINGS.filter((encoding) => !isWideEncoding(encoding));
/** In the library's spelling. */
const LEGACY_ENCODINGS = [
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874, 866, 932, 949].map((codePage) => `cp${codePage}`),
  ...["iso-8859-2", "iso-8859-5", "iso-8859-15", "koi8-r", "koi8-u", "gb18030", "big5", "euc-jp"],
];
/** Words and the spaces between them. An ASCII byte after a non-ASCII byte can belong to the same character. */
const PHRASE = /(?:[\x80-\xff][0-~]?|[a-zA-Z']|(?<=[a-zA-Z\x80-\xff]) )+/g;

interface Candidate {
  encoding: string;
  isLikely: boolean;
}

export interface DetectedEncoding {
  encoding: string;
  /** The other encodings that the file could have, the most likely first. Empty if `encoding` is certain. */
  alternativeEncodings: string[];
}

/** Returns the few encodings to suggest to a model. */
export const listLikelyEncodings = ({ encoding, alternativeEncodings }: DetectedEncoding): string[] =>
  [encoding, ...alternativeEncodings].slice(0, MAX_SUGGESTION_COUNT);

/** Returns the phrases of `sample` that are not ASCII. The detector models prose, not the code around it. */
function extractProse(sample: Buffer): Buffer {
  const phrases = sample.toString("latin1").match(PHRASE) ?? [];
  return Buffer.from(phrases.filter((phrase) => /[\x80-\xff]/.test(phrase)).join("\n"), "latin1");
}

/** Returns those of `includeEncodings` in which `bytes` are valid, the most likely first. */
function rankEncodings(bytes: Buffer, includeEncodings: string[]): Candidate[] {
  const options = { includeEncodings, noMatchEncoding: includeEncodings[0], ignoreThreshold: true };
  return chardet.detectAll(bytes, options).flatMap(({ encoding: name, confidence }) => {
    const encoding = normalizeEncodingName(name ?? "");
    // Programs that expect GBK cannot read the four-byte sequences that GB18030 adds.
    const isGbk = encoding === "GB18030" && canEncode("GBK", decodeText(bytes, encoding).replaceAll("\ufffd", ""));
    return encoding ? { encoding: isGbk ? "GBK" : encoding, isLikely: isConclusive(confidence, bytes) } : [];
  });
}

function toDetectedEncoding(encodings: string[]): DetectedEncoding | undefined {
  const [encoding, ...alternativeEncodings] = new Set(encodings);
  return encoding ? { encoding, alternativeEncodings } : undefined;
}

/** `head` is the start of the file, and `sample` its lines that are not ASCII. Returns undefined for a binary file. */
export function detectEncoding(head: Buffer, sample: Buffer): DetectedEncoding | undefined {
  const certainEncoding = findCertainEncoding(head, sample);
  if (certainEncoding) return toDetectedEncoding([certainEncoding]);
  const isWide = hasBinaryNulBytes(head, sample);
  const possibleEncodings = isWide ? [] : NARROW_ENCODINGS.filter((encoding) => canDecode(encoding, sample));
  if (possibleEncodings[0] === UTF8) return toDetectedEncoding(possibleEncodings);

  const candidates = isWide
    ? rankEncodings(head, WIDE_ENCODINGS)
    : rankEncodings(extractProse(sample), LEGACY_ENCODINGS);
  const likelyEncodings = candidates.flatMap(({ encoding, isLikely }) => (isLikely ? encoding : []));
  const isPlausible = likelyEncodings.some((encoding) => !hasC1Controls(sample, encoding));
  if (isWide || isPlausible) return toDetectedEncoding(likelyEncodings);
  return toDetectedEncoding([...candidates.map(({ encoding }) => encoding), ...possibleEncodings]);
}
