// The tokenizer of code search. The runner applies it to files and the host to queries, so both must use this one.
import { stemmer } from "stemmer";

const WORD_PATTERN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]+|[\w\u00c0-\u1fff]+/gu;
/** Equivalent to `WORD_PATTERN` for text with no character from U+00C0 on, and several times faster. */
const ASCII_WORD_PATTERN = /\w+/g;
const IDENTIFIER_PART_PATTERN = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|[\p{Lo}\p{M}]+|\d+/gu;
const CJK_WORD_PATTERN = /^[^\w\u00c0-\u1fff]/;
const STOP_WORDS = new Set(
  "a an the is are was be of to in on at by as or and it its we for with that this from where what which how does do when const let var def self return func fn".split(
    " ",
  ),
);
const MAX_CACHED_WORDS = 200_000;

/** Detects keys, hashes and encoded data. A name such as `base64ToSha256Hash` has digits too, but longer parts. */
const isRandomString = (word: string, parts: string[]): boolean =>
  word.length >= 80 ||
  (/^(?=.{16})(?:.*?\d[a-z]){3}/i.test(word) &&
    (word.length < parts.length * 2.5 || !/[A-Z][a-z]{2}|_[a-z]{3}/.test(word)));

const stemsByPart = new Map<string, string>();
const getStem = (part: string): string => stemsByPart.getOrInsertComputed(part, stemmer);

function tokenizeWord(word: string): string {
  if (CJK_WORD_PATTERN.test(word)) {
    const characters = [...word];
    const bigrams = characters.slice(1).map((character, index) => characters[index] + character);
    return bigrams.join(" ") || word;
  }
  const parts = (word.match(IDENTIFIER_PART_PATTERN) ?? []).map((part) => part.toLowerCase());
  if (isRandomString(word, parts)) return "";
  const stems = parts.filter((part) => part.length > 1 && !STOP_WORDS.has(part)).map(getStem);
  return (parts.length > 1 ? [...stems, stemmer(parts.join(""))] : stems).join(" ");
}

const termsByWord = new Map<string, string>();

/**
 * Returns the terms of `text`, separated by spaces: the stems of each identifier and of its parts, and each pair of
 * adjacent Chinese, Japanese or Korean characters.
 */
export function extractTerms(text: string): string {
  if (termsByWord.size > MAX_CACHED_WORDS) for (const cache of [termsByWord, stemsByPart]) cache.clear();
  const pattern = /[\u00c0-\uffff]/.test(text) ? WORD_PATTERN : ASCII_WORD_PATTERN;
  const terms = (text.match(pattern) ?? []).map((word) => termsByWord.getOrInsertComputed(word, tokenizeWord));
  return terms.filter(Boolean).join(" ");
}
