// The rules for when a file's encoding is certain, so that new non-ASCII text can be saved in it.
import { isAscii, isUtf8 } from "node:buffer";
import { chardet } from "jschardet";
import { decodeText, isWideEncoding, normalizeEncodingName, UTF8 } from "./encoding.ts";

const NUL_SCAN_BYTES = 8000;
/** The detector can be confident and wrong about a shorter text. */
const MIN_DETECTED_BYTES = 16;

/** The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
const BYTE_ORDER_MARKS = Object.entries({
  [UTF8]: "\xef\xbb\xbf",
  "UTF-32LE": "\xff\xfe\0\0",
  "UTF-32BE": "\0\0\xfe\xff",
  "UTF-16LE": "\xff\xfe",
  "UTF-16BE": "\xfe\xff",
});
/** A Python or Emacs comment on one of the first two lines, an XML declaration, or an HTML document's meta tag. */
const DECLARATION =
  /^(?:.*\n)?[ \t]*#.*coding[:=][ \t]*([\w.-]+)|^<\?xml[^>]*\bencoding=["']([\w.-]+)|^\s*<(?:!doctype|html)[\s\S]{0,1000}?<meta[^>]*\bcharset=["']?([\w.-]+)/i;

/** Whether the file is binary, UTF-16 or UTF-32. Source code in UTF-8 can have a few NUL bytes. */
export function hasBinaryNulBytes(head: Buffer, sample: Buffer): boolean {
  const text = head.toString("latin1", 0, NUL_SCAN_BYTES);
  const nulCount = text.match(/\0/g)?.length ?? 0;
  if (!isUtf8(sample)) return nulCount > 0;
  return nulCount > text.length / (isAscii(sample) ? 100 : 10);
}

/**
 * Whether the valid UTF-8 `sample` could be a few words in a double-byte encoding, whose common characters have bytes from
 * 0xA1 to 0xDF: 系统 in GBK reads as ϵͳ. An accented letter inside a Latin word, or a separate copyright sign, indicates UTF-8.
 */
const canBeDoubleByteText = (sample: Buffer): boolean =>
  !/[\x80-\xa0\xe0-\xff]/.test(sample.toString("latin1")) &&
  !/[a-zA-Z][à-ž]+[a-z]|(?<!\P{ASCII})© /u.test(sample.toString());

/** Returns the encoding that needs no detector: that of a byte order mark, unambiguous UTF-8, or a valid declaration. */
export function findCertainEncoding(head: Buffer, sample: Buffer): string | undefined {
  const headText = head.toString("latin1", 0, NUL_SCAN_BYTES);
  const [markedEncoding] = BYTE_ORDER_MARKS.find(([, mark]) => headText.startsWith(mark)) ?? [];
  if (markedEncoding || hasBinaryNulBytes(head, sample)) return markedEncoding;
  if (isUtf8(sample) && !canBeDoubleByteText(sample)) return UTF8;
  const declared = normalizeEncodingName(headText.match(DECLARATION)?.slice(1).find(Boolean) ?? "");
  if (declared && !isWideEncoding(declared) && !decodeText(sample, declared).includes("\ufffd")) return declared;
  return isAscii(sample) ? UTF8 : undefined;
}

/** Text has no C1 controls. The detector falls back to ISO 8859 if a damaged byte is invalid in the Windows code page. */
export const hasC1Controls = (sample: Buffer, encoding: string): boolean =>
  /[\x80-\x9f]/.test(decodeText(sample, encoding));

/** Whether a result of the detector for `bytes` rules out every encoding for which this is false. */
export const isConclusive = (confidence: number, bytes: Buffer): boolean =>
  confidence > chardet.MINIMUM_THRESHOLD && bytes.length >= MIN_DETECTED_BYTES;
