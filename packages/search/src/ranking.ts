// Ranks files, and the chunks of each, for a query. SQLite selects candidates, and a second pass scores them.
import type { IndexDatabase, ScoredPath, WordVector } from "./database.ts";
import { boostRelatedFiles, computeMentionFactor } from "./file-names.ts";
import { type RankedFile, scoreFile } from "./file-score.ts";
import { computePathFactor, isForeignPath } from "./path-factors.ts";
import type { ParsedQuery, WeightedTerm } from "./query.ts";
import type { Vector } from "./vectors.ts";

export interface EmbeddedQuery {
  modelId: string;
  isStatic?: boolean;
  values: Vector;
  /** Empty unless the model is static. */
  words: WordVector[];
}

/** SQLite's ranking ignores the kind of a file, so the candidates are selected from this many of its matches. */
const MAX_MATCH_COUNT = 150;
const MAX_CANDIDATES = 40;
/** Dampens inverse document frequency: a word of a question is often rare in code only because it is prose. */
const IDF_EXPONENT = 0.4;
/**
 * A term's lookup costs as much as the files that contain it, so terms beyond this total count only in the second pass.
 */
const MAX_LOOKUP_FILE_COUNT = 12_000;
/** Only this many alternatives for each query word select candidates. The rest count in the second pass. */
const MAX_LOOKUP_ALTERNATIVES = 4;
/** Relative to the best score of any other file. */
const MAX_FOREIGN_SCORE = 0.5;
/** What the most similar file gains, relative to the best score by terms. */
const SIMILARITY_WEIGHTS = { staticModel: 0.3, server: 1 };

/** Returns the rarest of `terms`, up to `MAX_LOOKUP_FILE_COUNT`. */
function selectLookupTerms(terms: string[], termCounts: Map<string, number>): string[] {
  let lookupFileCount = 0;
  return [...termCounts]
    .filter(([term]) => terms.includes(term))
    .sort(([, a], [, b]) => a - b)
    .flatMap(([term, count], index) => {
      lookupFileCount += count;
      return !index || lookupFileCount <= MAX_LOOKUP_FILE_COUNT ? term : [];
    });
}

const sortByScore = <File extends ScoredPath>(files: File[]): File[] => files.sort((a, b) => b.score - a.score);

/** A Chinese locale file contains most words of any Chinese query, and would otherwise outrank all code. */
function normalizeScores(files: RankedFile[], queryTerms: string[]): RankedFile[] {
  const isCapped = (path: string): boolean => isForeignPath(path) && computePathFactor(path, queryTerms) < 1;
  const bestScore = files.find(({ path }) => !isCapped(path))?.score || files[0]?.score || 1;
  return files.map((file) => ({
    ...file,
    score: Math.min(file.score / bestScore, isCapped(file.path) ? MAX_FOREIGN_SCORE : 1),
  }));
}

/** Returns scores from 0 to 1. `expansions` has the alternatives for each word that a static model has translated. */
export async function rankByTerms(
  database: IndexDatabase,
  query: ParsedQuery,
  expansions: WeightedTerm[][],
): Promise<RankedFile[]> {
  const listExpandedTerms = (limit?: number): string[] =>
    expansions.flatMap((alternatives) => alternatives.slice(0, limit).map(({ term }) => term));
  const { fileCount, termCounts } = await database.countTerms([
    ...query.terms,
    ...query.identifiers,
    ...listExpandedTerms(),
  ]);
  function applyIdf({ term, weight }: WeightedTerm): WeightedTerm | [] {
    const count = termCounts.get(term);
    return count
      ? { term, weight: weight * Math.log(1 + (fileCount - count + 0.5) / (count + 0.5)) ** IDF_EXPONENT }
      : [];
  }
  const weightedQuery = {
    words: [...query.words, ...expansions].map((word) => word.flatMap(applyIdf)).filter((word) => word.length),
    identifiers: query.identifiers.flatMap((term) => applyIdf({ term, weight: 1 })),
  };
  const rankWithPathFactors = <File extends ScoredPath>(files: File[]): File[] =>
    sortByScore(
      files.map((file) => ({
        ...file,
        score:
          file.score *
          computePathFactor(file.path, query.terms) *
          computeMentionFactor(file.path, query.qualifiedNames),
      })),
    );
  const candidates: ScoredPath[] = [];
  // The lookups are separate, so that uncertain translations cannot displace an exact match.
  for (const candidateTerms of [[...query.terms, ...query.identifiers], listExpandedTerms(MAX_LOOKUP_ALTERNATIVES)]) {
    const lookupTerms = selectLookupTerms(candidateTerms, termCounts);
    if (!lookupTerms.length) continue;
    const matches = await database.findMatches(lookupTerms, MAX_MATCH_COUNT);
    candidates.push(...rankWithPathFactors(matches).slice(0, MAX_CANDIDATES));
  }
  const files = await database.readFiles(candidates.map(({ path }) => path));
  const ranking = sortByScore(
    boostRelatedFiles(rankWithPathFactors(files.map((file) => scoreFile(file, weightedQuery)))),
  );
  return sortByScore(normalizeScores(ranking, query.terms));
}

/** Adds each file's similarity to `query` to its score in `ranking`. The similarities are first scaled to the range 0 to 1. */
export async function addSimilarities(
  database: IndexDatabase,
  ranking: RankedFile[],
  queryTerms: string[],
  { modelId, isStatic, values }: EmbeddedQuery,
): Promise<RankedFile[]> {
  const files = new Map(ranking.map((file) => [file.path, { ...file }]));
  const matches = await database.findNearestChunks(modelId, values, MAX_CANDIDATES);
  const maxSimilarity = matches[0]?.similarity ?? 0;
  const minSimilarity = (matches.length > 1 && matches.at(-1)?.similarity) || 0;
  const weight =
    (isStatic ? SIMILARITY_WEIGHTS.staticModel : SIMILARITY_WEIGHTS.server) / (maxSimilarity - minSimilarity || 1);
  for (const { path, chunks, chunkIndex, similarity } of matches.filter((match) => match.similarity > 0)) {
    const file = files.getOrInsert(path, { path, chunks: chunks.slice(chunkIndex, chunkIndex + 1), score: 0 });
    file.score += weight * (similarity - minSimilarity) * computePathFactor(path, queryTerms);
  }
  return sortByScore([...files.values()]);
}
