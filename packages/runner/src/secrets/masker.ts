// Replaces secrets in text with their masks: the known values, and those that it detects by content.
import { detectSecrets, formatMask, removeOverlaps, type Secret, UNREGISTERED_NUMBER } from "@glassbox/runner-protocol";

/** The shortest part of a value that is masked next to a truncation marker. */
const MIN_FRAGMENT_LENGTH = 6;
const HASH_BITS = 15;
const MAX_HASH_WINDOW_LENGTH = 4;
const MAX_STRIDE = 8;
const MAX_SHORT_VALUE_LENGTH = 7;
const MAX_SHORT_VALUE_COUNT = 8;
/** The marker that the file tools insert where they truncate a line. */
const TRUNCATION_MARKER = /(\[\.\.\.[\w ]*\])/;

export interface Span {
  start: number;
  end: number;
  mask: string;
}

export interface Masker {
  secrets: Secret[];
  mask(text: string): string;
  /** Returns the secrets in `text`, in order and without overlaps. */
  findSpans(text: string): Span[];
  /** Like `findSpans`, but for the known `secrets` only. */
  findKnownSpans(text: string): Span[];
  /** Converts an offset in `text` to one in its masked form. An offset inside a value moves to that `side` of its mask. */
  mapOffset(text: string, offset: number, side: "start" | "end"): number;
  /** Returns the length of the longest suffix of `text` that could begin a known secret. */
  measureIncompleteSuffix(text: string): number;
}

/**
 * Returns a pattern that matches the value where it is secret: anywhere, or only after its prefix, before its suffix, or
 * in an assignment to its name. It starts with the value, which a search finds much faster than a lookbehind.
 */
function buildValuePattern({ name, value, prefix, suffix, mask, isMaskedEverywhere }: Secret): string {
  const literal = RegExp.escape(value);
  if (isMaskedEverywhere) return literal;
  const contexts = [
    // The model can assign a typed secret to any name.
    ...(mask.includes("@") && value.length >= MIN_FRAGMENT_LENGTH ? ["[:=] ?|[\"'`>]"] : []),
    `(?<![A-Za-z\\d_])${RegExp.escape(name)}["']?[ \\t]{0,40}[:=][ \\t]{0,40}["'\`]?`,
    ...(prefix ? [(/^\w/.test(prefix) && prefix.startsWith(name) ? "\\b" : "") + RegExp.escape(prefix)] : []),
  ];
  const beforeSuffix = suffix ? `|(?<!\\w${literal})${RegExp.escape(suffix)}` : "";
  return `${literal}(?:(?!\\w)(?<=(?:${contexts.join("|")})${literal})${beforeSuffix})`;
}

/** Returns the length of the longest suffix of `left` that is a prefix of `right`. */
function measureOverlap(left: string, right: string): number {
  const [firstCharacter = ""] = right;
  let index = left.indexOf(firstCharacter, Math.max(0, left.length - right.length));
  while (index !== -1 && !right.startsWith(left.slice(index))) index = left.indexOf(firstCharacter, index + 1);
  return index === -1 ? 0 : left.length - index;
}

/** Returns the range of `text` from `from` to `to`, with each span in it replaced by its mask. */
export function replaceSpans(text: string, spans: Span[], from = 0, to = text.length): string {
  const inRange = spans.filter(({ start, end }) => start >= from && end <= to);
  const parts = inRange.map(({ start, mask }, index) => text.slice(inRange[index - 1]?.end ?? from, start) + mask);
  return parts.join("") + text.slice(inRange.at(-1)?.end ?? from, to);
}

export const findSpanAround = (spans: Span[], offset: number): Span | undefined =>
  spans.find(({ start, end }) => start < offset && offset < end);

function hashWindow(text: string, start: number, length: number): number {
  let window = 0;
  for (let index = start; index < start + length; index++) window = (window << 8) ^ text.charCodeAt(index);
  return Math.imul(window, 0x9e3779b1) >>> (32 - HASH_BITS);
}

/**
 * Hashes one window of the text in every `stride` characters. An occurrence of a value contains such a window at one of
 * its first `stride` offsets. Key files contribute hundreds of values, and a pattern of them takes many times as long.
 */
function createHashFinder(secrets: Secret[]): (text: string) => Span[] {
  if (!secrets.length) return () => [];
  const longestFirst = secrets.toSorted((a, b) => b.value.length - a.value.length);
  const minLength = longestFirst.at(-1)?.value.length || 1;
  const windowLength = Math.min(MAX_HASH_WINDOW_LENGTH, minLength);
  const stride = Math.min(MAX_STRIDE, minLength - windowLength + 1);
  /** Each list is in order of preference: the earliest start, and then the longest value. */
  const candidatesByHash = new Array<{ secret: Secret; offset: number }[] | undefined>(2 ** HASH_BITS).fill(undefined);
  for (let offset = stride - 1; offset >= 0; offset--)
    for (const secret of longestFirst) {
      const hash = hashWindow(secret.value, offset, windowLength);
      candidatesByHash[hash] ??= [];
      candidatesByHash[hash].push({ secret, offset });
    }
  const assignmentPatterns = new Map<Secret, RegExp>();

  function isSecretAt(secret: Secret, text: string, start: number): boolean {
    const { value } = secret;
    // Values with one prefix, such as a vendor's keys, rarely share their last character.
    if (text.charCodeAt(start + value.length - 1) !== value.charCodeAt(value.length - 1)) return false;
    if (!text.startsWith(value, start)) return false;
    if (secret.isMaskedEverywhere) return true;
    const pattern = assignmentPatterns.getOrInsertComputed(secret, () => new RegExp(buildValuePattern(secret), "y"));
    pattern.lastIndex = start;
    return pattern.test(text);
  }

  return (text) => {
    const spans: Span[] = [];
    for (let index = 0, minStart = 0; index + windowLength <= text.length; index += stride) {
      const candidates = candidatesByHash[hashWindow(text, index, windowLength)];
      if (!candidates) continue;
      for (const { secret, offset } of candidates) {
        const start = index - offset;
        if (start < minStart || !isSecretAt(secret, text, start)) continue;
        minStart = start + secret.value.length;
        spans.push({ start, end: minStart, mask: secret.mask });
      }
    }
    return spans;
  };
}

/** One short value would make the hash search examine every character, so a native search first rules those out. */
function createValueFinder(secrets: Secret[]): (text: string) => Span[] {
  const findAnyValue = createHashFinder(secrets);
  const { short = [], long = [] } = Object.groupBy(secrets, ({ value }) =>
    value.length <= MAX_SHORT_VALUE_LENGTH ? "short" : "long",
  );
  if (!short.length || short.length > MAX_SHORT_VALUE_COUNT) return findAnyValue;
  const findLongValue = createHashFinder(long);
  const shortValuePattern = new RegExp(short.map(buildValuePattern).join("|"));
  return (text) => (shortValuePattern.test(text) ? findAnyValue(text) : findLongValue(text));
}

export function createMasker(secrets: Secret[]): Masker {
  const distinctiveSecrets = secrets.filter(({ isMaskedEverywhere }) => isMaskedEverywhere);
  const secretsByValue = Map.groupBy(secrets, ({ value }) => value);
  const findKnownSpans = createValueFinder(secrets);

  function findSpans(text: string): Span[] {
    const detectedSpans = detectSecrets(text).map(({ name, start, end }) => {
      const knownSecret = secretsByValue.get(text.slice(start, end))?.find((secret) => secret.name === name);
      return { start, end, mask: knownSecret?.mask ?? formatMask(name, UNREGISTERED_NUMBER) };
    });
    const knownSpans = findKnownSpans(text);
    return detectedSpans.length ? removeOverlaps([...knownSpans, ...detectedSpans]) : knownSpans;
  }

  /** Masks the part of a value that remains at a truncated start or end of `segment`. */
  function maskFragments(segment: string, isStartTruncated: boolean, isEndTruncated: boolean): string {
    let text = segment;
    for (const { value, mask } of distinctiveSecrets) {
      if (isStartTruncated && isEndTruncated && text.length >= MIN_FRAGMENT_LENGTH && value.includes(text)) return mask;
      const endOverlap = isEndTruncated ? measureOverlap(text, value) : 0;
      if (endOverlap >= MIN_FRAGMENT_LENGTH) text = text.slice(0, -endOverlap) + mask;
      const startOverlap = isStartTruncated ? measureOverlap(value, text) : 0;
      if (startOverlap >= MIN_FRAGMENT_LENGTH) text = mask + text.slice(startOverlap);
    }
    return text;
  }

  return {
    secrets,
    findSpans,
    findKnownSpans,
    measureIncompleteSuffix: (text) =>
      secrets.reduce((length, { value }) => Math.max(length, measureOverlap(text, value)), 0),

    mask(text) {
      const masked = replaceSpans(text, findSpans(text));
      if (!distinctiveSecrets.length || !masked.includes("[...")) return masked;
      // The items at odd indexes are the markers themselves.
      return masked
        .split(TRUNCATION_MARKER)
        .map((segment, index, { length }) =>
          index % 2 ? segment : maskFragments(segment, index > 0, index < length - 1),
        )
        .join("");
    },

    mapOffset(text, offset, side) {
      const spans = findSpans(text);
      return replaceSpans(text, spans, 0, findSpanAround(spans, offset)?.[side] ?? offset).length;
    },
  };
}
