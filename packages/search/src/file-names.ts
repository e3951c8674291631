// Relates a file's name to the query and to the paths of other files.
import { posix } from "node:path";
import { extractTerms } from "@glassbox/runner-protocol";
import type { ScoredPath } from "./database.ts";

const MODULE_SUFFIX_PATTERN = /(\/(__init__|index|mod))?\.\w+$/;
/** Applies if the query has the file's path or its module's dotted name. */
const MENTION_FACTOR = 1.9;
/** The largest relative gain from a related file. */
const RELATED_FILE_WEIGHT = 0.17;

/** Returns the terms of the words in a file's name, without a test affix. An index file has its directory's name. */
export function listFileNameTerms(path: string): string[] {
  const { dir, name } = posix.parse(path);
  const stem = /^(__init__|index|mod)$/.test(name)
    ? posix.basename(dir)
    : name.replace(/^tests?_|[._]?(tests?|spec)$/gi, "");
  return extractTerms(stem.replace(/_|(?<=[a-z])(?=[A-Z])/g, " "))
    .split(" ")
    .filter(Boolean);
}

/** Returns the number by which the score of `path` is multiplied, which is 1 unless one of `qualifiedNames` refers to it. */
export function computeMentionFactor(path: string, qualifiedNames: string[]): number {
  const isMentioned = qualifiedNames.some(
    (name) =>
      `/${path}`.endsWith(`/${name}`) ||
      `/${path.replace(MODULE_SUFFIX_PATTERN, "")}`.endsWith(`/${name.replaceAll(".", "/")}`),
  );
  return isMentioned ? MENTION_FACTOR : 1;
}

/**
 * Raises the score of each of `files` that has a related file with a high score. A file is related if its path has every
 * term of the name, as that of a test or a doc does. `files` must be sorted, best first.
 */
export function boostRelatedFiles<File extends ScoredPath>(files: File[]): File[] {
  const bestScore = files[0]?.score || 1;
  const pathTermSets = files.map(({ path }) => new Set(extractTerms(path).split(" ")));
  return files.map((file, fileIndex) => {
    const nameTerms = new Set(listFileNameTerms(file.path));
    const relatedIndex = pathTermSets.findIndex(
      (pathTerms, index) => index !== fileIndex && nameTerms.size > 0 && nameTerms.isSubsetOf(pathTerms),
    );
    const relatedFactor = 1 + (RELATED_FILE_WEIGHT * (files[relatedIndex]?.score ?? 0)) / bestScore;
    return { ...file, score: file.score * relatedFactor };
  });
}
