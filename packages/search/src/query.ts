// Converts the text of a query into weighted terms.
import { extractTerms } from "@glassbox/runner-protocol";
import { translateText } from "./glossary/translate.ts";

export interface WeightedTerm {
  term: string;
  weight: number;
}

export interface ParsedQuery {
  text: string;
  /** The alternatives for each word, in the query's order. In each file, only the best alternative counts. */
  words: WeightedTerm[][];
  /** The terms of compound identifiers, and of each two adjacent words when joined. */
  identifiers: string[];
  /** Paths and dotted names. */
  qualifiedNames: string[];
  /** The terms of `words`, without duplicates. */
  terms: string[];
  /** The text that the glossary does not translate. */
  untranslatedText: string;
}

const MAX_QUERY_LENGTH = 2000;
const MAX_WORD_COUNT = 32;
const LATIN_WORD_PATTERN = /\w+/g;
const QUALIFIED_NAME_PATTERN = /[\w-]+(?:[./][\w-]+)+/g;
/** Matches text in backticks, a call, a dotted name, and a capitalized word that does not start the query. */
const CODE_PATTERN = /`[^`]+`|\b\w+(?:\(\)|(?:\.\w+)+)|(?<=\W)[A-Z]\w*/g;
const CJK_PATTERN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** These describe a change or a question, not the code that it concerns. */
const GENERIC_TERMS = new Set(
  extractTerms(
    "add after allow avoid before can change correct don ensure fix handle has have if implement improve instead into keep make more new no not only prevent refactor remove should some support there update use who why",
  ).split(" "),
);
const WEIGHTS = { genericTerm: 0.4, codeTerm: 1.5, identifierPart: 0.6, laterTranslation: 0.8, singleCharacter: 0.6 };

const listTerms = (text: string): string[] => extractTerms(text).split(" ").filter(Boolean);
const weighTerm = (term: string, weight = 1): WeightedTerm => ({
  term,
  weight: GENERIC_TERMS.has(term) ? weight * WEIGHTS.genericTerm : weight,
});

function weighTranslations(text: string, translations: string[]): WeightedTerm[] {
  const weight = text.length > 1 ? 1 : WEIGHTS.singleCharacter;
  // The last term of a phrase is its words joined.
  return translations.flatMap((translation, index) =>
    listTerms(translation)
      .slice(-1)
      .map((term) => weighTerm(term, index ? weight * WEIGHTS.laterTranslation : weight)),
  );
}

/** Returns the terms of `text` in order, without Chinese, Japanese and Korean ones. */
function weighUntranslatedTerms(text: string, codeTerms: Set<string>): WeightedTerm[] {
  const partTerms = new Set(text.match(LATIN_WORD_PATTERN)?.flatMap((word) => listTerms(word).slice(0, -1)));
  return listTerms(text)
    .filter((term) => !CJK_PATTERN.test(term))
    .map((term) =>
      weighTerm(
        term,
        (codeTerms.has(term) ? WEIGHTS.codeTerm : 1) * (partTerms.has(term) ? WEIGHTS.identifierPart : 1),
      ),
    );
}

function listIdentifiers(words: string[]): string[] {
  const compounds = words.flatMap((word) => listTerms(word).slice(1).slice(-1));
  const joinedWords = words
    .slice(1)
    .flatMap((word, index) => listTerms(`${words[index]}${word}`.toLowerCase()).slice(-1));
  return [...new Set([...compounds, ...joinedWords])];
}

export function parseQuery(fullText: string): ParsedQuery {
  const queryText = fullText.slice(0, MAX_QUERY_LENGTH).toWellFormed();
  const segments = translateText(queryText);
  const codeTerms = new Set(queryText.match(CODE_PATTERN)?.flatMap(listTerms));
  const translatedWords = segments.flatMap(({ text, translations }) =>
    translations.length
      ? [weighTranslations(text, translations)]
      : weighUntranslatedTerms(text, codeTerms).map((term) => [term]),
  );
  // The original characters match comments and strings in the query's own language.
  const cjkWords = listTerms(queryText).flatMap((term) => (CJK_PATTERN.test(term) ? [[weighTerm(term)]] : []));
  const words = [translatedWords, cjkWords].flatMap((list) => list.slice(0, MAX_WORD_COUNT));
  const latinWords = segments.flatMap(
    ({ text, translations }) => translations[0] ?? text.match(LATIN_WORD_PATTERN) ?? [],
  );
  return {
    text: queryText,
    words,
    identifiers: listIdentifiers(latinWords.slice(0, MAX_WORD_COUNT)),
    qualifiedNames: queryText.match(QUALIFIED_NAME_PATTERN) ?? [],
    terms: [...new Set(words.flat().map(({ term }) => term))],
    untranslatedText: segments.flatMap(({ text, translations }) => (translations.length ? [] : text)).join(" "),
  };
}
