// Translates the words of a query that the project lacks into the most similar words that it has. With a static model,
// BM25 over these terms ranks much better than the similarity of whole chunks does.
import { extractTerms } from "@glassbox/runner-protocol";
import type { IndexDatabase, WordVector } from "./database.ts";
import { isForeignPath } from "./path-factors.ts";
import type { WeightedTerm } from "./query.ts";
import { computeCosineSimilarity, encodeVector } from "./vectors.ts";
import { extractWords } from "./words.ts";

const MAX_QUERY_WORDS = 32;
const MIN_SIMILARITY = 0.3;
const MAX_NEIGHBOR_COUNT = 30;
const MAX_ALTERNATIVE_COUNT = 8;
/** Multiplies the logarithm of a term's file count. A common term is more likely to be the intended one. */
const FREQUENCY_BONUS = 0.02;
const EXPANSION_WEIGHT = 0.6;
const VOCABULARY_WORD_PATTERN = /^[a-z]{3,30}$/;

type Word = Omit<WordVector, "values">;

const toWord = (text: string): Word => ({ text, term: extractTerms(text) });

/** Returns the words of `chunks` that a query can be translated into. */
export const extractVocabulary = (chunks: { path: string; text: string }[]): Word[] =>
  extractWords(chunks.flatMap(({ path, text }) => (isForeignPath(path) ? [] : text)).join("\n"))
    .filter((text) => VOCABULARY_WORD_PATTERN.test(text))
    .map(toWord);

/** Returns the words of `query`, also of a language that is written without spaces. Stop words are omitted. */
export function splitQuery(query: string): Word[] {
  const segments = new Intl.Segmenter(undefined, { granularity: "word" }).segment(query);
  return extractWords(Array.from(segments, ({ segment }) => segment).join(" "))
    .map(toWord)
    .filter(({ term }) => term)
    .slice(0, MAX_QUERY_WORDS);
}

/** Returns the alternatives for each of `words` that is not a term of the index, or is not in ASCII. Best first. */
export async function expandWords(
  database: IndexDatabase,
  modelId: string,
  words: WordVector[],
): Promise<WeightedTerm[][]> {
  const { termCounts } = await database.countTerms(words.map(({ term }) => term));
  const unknownWords = words.filter(({ term }) => !termCounts.has(term) || /\P{ASCII}/u.test(term));
  if (!unknownWords.length) return [];
  const vocabulary = await database.listWordVectors(modelId);
  return Array.fromAsync(unknownWords, async ({ values }) => {
    const queryVector = encodeVector(values);
    const neighbors = vocabulary
      .map(({ term, vector }) => ({ term, similarity: computeCosineSimilarity(vector, queryVector) }))
      .filter(({ similarity }) => similarity >= MIN_SIMILARITY)
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, MAX_NEIGHBOR_COUNT);
    const { termCounts: neighborCounts } = await database.countTerms(neighbors.map(({ term }) => term));
    return [...neighborCounts]
      .map(([term, count]) => {
        const similarity = neighbors.find((neighbor) => neighbor.term === term)?.similarity ?? 0;
        return { term, weight: EXPANSION_WEIGHT * (similarity + FREQUENCY_BONUS * Math.log(count)) ** 2 };
      })
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MAX_ALTERNATIVE_COUNT);
  });
}
