// Scores one file and its chunks for a query: BM25, the proximity of query words, matches in names, and coverage.
import type { ChunkRange, IndexedFile } from "./database.ts";
import { listFileNameTerms } from "./file-names.ts";
import type { WeightedTerm } from "./query.ts";

export interface RankedFile {
  path: string;
  /** Best first. */
  chunks: ChunkRange[];
  score: number;
}

/** A `ParsedQuery` whose weights include each term's inverse document frequency. */
export interface WeightedQuery {
  words: WeightedTerm[][];
  identifiers: WeightedTerm[];
}

interface TermMatch extends WeightedTerm {
  /** In `bodyTerms`, ascending. */
  offsets: number[];
  isInPath: boolean;
  /** The score of the term in the path and the whole body. */
  score: number;
}

/** `k` is the term frequency saturation and `b` the length normalization. Lengths are in characters of terms. */
const FILE_BM25 = { k: 2, b: 0.15, averageLength: 4000 };
const CHUNK_BM25 = { k: 1.2, b: 0.5, averageLength: 300 };
/** Relative to the score of the file's best chunk. */
const WEIGHTS = { secondChunk: 0.4, body: 0.3, path: 3, partialFileName: 0.3, definition: 0.9 };
/** For two words that are adjacent in the query, and for two with one word between them. */
const PROXIMITY_WEIGHTS = [0.7, 0.5];
/** Applies to two adjacent query words that the code spells as one. */
const JOINED_WORDS_WEIGHT = 0.35;
/** Applies once if the file has every query word, and again if its best chunk does. A share of the words gains a part. */
const COVERAGE_FACTOR = 1.55;
/** Applies if the query has every word of the file's name. */
const FILE_NAME_FACTOR = 1.05;
/** In characters of terms, which is about six terms. */
const PROXIMITY_DISTANCE = 40;
const MIN_PARTIAL_TERM_LENGTH = 4;
const MAX_CHUNKS_PER_FILE = 4;
/** A chunk is reported only if it has this share of the score of its file's best chunk. */
const MIN_CHUNK_SCORE_RATIO = 0.6;

const sumValues = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** Finds whole terms only. `charCodeAt` gives NaN outside the text, which counts as a separator. */
function findOffsets(text: string, term: string): number[] {
  const offsets: number[] = [];
  for (let offset = text.indexOf(term); offset >= 0; offset = text.indexOf(term, offset + term.length))
    if (!(text.charCodeAt(offset - 1) > 32) && !(text.charCodeAt(offset + term.length) > 32)) offsets.push(offset);
  return offsets;
}

const hasTerm = (text: string, term: string): boolean => findOffsets(text, term).length > 0;

const computeBm25 = (count: number, length: number, { k, b, averageLength }: typeof FILE_BM25): number =>
  (count * (k + 1)) / (count + k * (1 - b + (b * length) / averageLength));

/** Matches `cookie` to `cookiejar.py`, and `configuration` to `config.py`. */
const isPartialMatch = (term: string, nameTerm: string): boolean =>
  term.length >= MIN_PARTIAL_TERM_LENGTH &&
  (nameTerm.includes(term) || (nameTerm.length > 2 && term.startsWith(nameTerm)));

function matchTerm(file: IndexedFile, fileNameTerms: string[], { term, weight }: WeightedTerm): TermMatch {
  const offsets = findOffsets(file.bodyTerms, term);
  const partialScore = fileNameTerms.some((nameTerm) => isPartialMatch(term, nameTerm)) ? WEIGHTS.partialFileName : 0;
  const isInPath = hasTerm(file.pathTerms, term);
  const pathScore = isInPath ? WEIGHTS.path : partialScore;
  const bodyScore = WEIGHTS.body * computeBm25(offsets.length, file.bodyTerms.length, FILE_BM25);
  return { term, weight, offsets, isInPath, score: weight * (pathScore + bodyScore) };
}

function computeProximity(first: TermMatch, second: TermMatch): number {
  if (first.term === second.term) return 0;
  let index = 0;
  let count = 0;
  for (const offset of first.offsets) {
    while ((second.offsets[index] ?? Infinity) < offset - PROXIMITY_DISTANCE) index++;
    if ((second.offsets[index] ?? Infinity) <= offset + PROXIMITY_DISTANCE) count++;
  }
  return (Math.min(first.weight, second.weight) * 2 * count) / (count + 1);
}

const scoreProximity = (wordMatches: TermMatch[]): number =>
  sumValues(
    PROXIMITY_WEIGHTS.flatMap((weight, gap) =>
      wordMatches
        .slice(gap + 1)
        .map((match, index) => weight * computeProximity(wordMatches[index] as TermMatch, match)),
    ),
  );

/** Returns the weighted share of `wordMatches` that are in the file's path or satisfy `isCovered`, from 0 to 1. */
function computeCoverage(wordMatches: TermMatch[], isCovered: (match: TermMatch) => boolean): number {
  const coveredWeight = sumValues(wordMatches.map((match) => (match.isInPath || isCovered(match) ? match.weight : 0)));
  return coveredWeight && coveredWeight / sumValues(wordMatches.map(({ weight }) => weight));
}

function scoreChunks(bodies: string[], names: string[], matches: TermMatch[]): number[] {
  const scores = bodies.map(() => 0);
  for (const { term, weight, offsets } of matches) {
    let chunkEnd = 0;
    for (let chunkIndex = 0, offsetIndex = 0; offsetIndex < offsets.length; chunkIndex++) {
      const { length } = bodies[chunkIndex] as string;
      const firstIndex = offsetIndex;
      chunkEnd += length + 1;
      while ((offsets[offsetIndex] ?? Infinity) < chunkEnd) offsetIndex++;
      if (offsetIndex === firstIndex) continue;
      const nameScore = Number(hasTerm(names[chunkIndex] ?? "", term));
      (scores[chunkIndex] as number) +=
        weight * (computeBm25(offsetIndex - firstIndex, length, CHUNK_BM25) + nameScore);
    }
  }
  return scores;
}

export function scoreFile(file: IndexedFile, { words, identifiers }: WeightedQuery): RankedFile {
  const fileNameTerms = listFileNameTerms(file.path);
  const wordMatches = words.map((alternatives) =>
    alternatives
      .map((alternative) => matchTerm(file, fileNameTerms, alternative))
      .reduce((best, match) => (match.score > best.score ? match : best)),
  );
  const matches = new Map(wordMatches.map((match) => [match.term, match]));
  for (const { term, weight } of identifiers)
    matches.getOrInsertComputed(term, () =>
      matchTerm(file, fileNameTerms, { term, weight: weight * JOINED_WORDS_WEIGHT }),
    );
  const bodies = file.bodyTerms.split("\n");
  const rankedChunks = scoreChunks(bodies, file.nameTerms.split("\n"), [...matches.values()])
    .flatMap((score, index) => (score ? { index, score } : []))
    .sort((a, b) => b.score - a.score);
  const [bestChunk = { index: 0, score: 0 }, secondChunk] = rankedChunks;
  const score = sumValues([
    bestChunk.score,
    WEIGHTS.secondChunk * (secondChunk?.score ?? 0),
    scoreProximity(wordMatches),
    ...matches.values().map((match) => match.score),
    ...identifiers.map(({ term }) =>
      hasTerm(file.nameTerms, term) ? WEIGHTS.definition * (matches.get(term)?.weight ?? 0) : 0,
    ),
  ]);
  const coverage =
    computeCoverage(wordMatches, ({ offsets }) => offsets.length > 0) +
    computeCoverage(wordMatches, ({ term }) => hasTerm(bodies[bestChunk.index] as string, term));
  const isNamed = fileNameTerms.length > 0 && fileNameTerms.every((nameTerm) => matches.has(nameTerm));
  return {
    path: file.path,
    score: score * COVERAGE_FACTOR ** coverage * (isNamed ? FILE_NAME_FACTOR : 1),
    chunks: (bestChunk.score ? rankedChunks : [bestChunk])
      .filter((chunk) => chunk.score >= bestChunk.score * MIN_CHUNK_SCORE_RATIO)
      .slice(0, MAX_CHUNKS_PER_FILE)
      .map(({ index }) => file.chunks[index] as ChunkRange),
  };
}
