// Selects the files that a search needs first, while most of a large workspace is not indexed yet.
import type { RpcOptions, RpcParams, RpcResult } from "@glassbox/runner-protocol";
import type { FileSource } from "../files/list.ts";
import { type RipgrepOptions, readRipgrepRecords, toWorkspacePath } from "../files/ripgrep.ts";
import type { Masker } from "../secrets/masker.ts";
import { NON_SOURCE_EXTENSIONS, selectIndexablePaths } from "./files.ts";

/** Each term costs one pass over every file. */
const MAX_TERM_COUNT = 4;
const PATH_MATCH_WEIGHT = 2;

const COUNT_ARGS = [
  ...["--count", "--null", "--stats", "--max-count=20", "--ignore-case", "--fixed-strings"],
  `--iglob=!*.{${NON_SOURCE_EXTENSIONS}}`,
];

/** Returns the number of lines that contain `word`, by file, and the number of files that were searched. */
async function countMatches(
  options: RipgrepOptions,
  word: string,
): Promise<{ matches: [path: string, count: number][]; fileCount: number }> {
  const lines = await readRipgrepRecords(options, [...COUNT_ARGS, `--regexp=${word}`, "./"], "\n");
  return {
    matches: lines.flatMap((line) => {
      const [name = "", count] = line.split("\0");
      return count ? [[toWorkspacePath(options.directory, name), Number(count) || 0]] : [];
    }),
    fileCount: Number.parseInt(lines.findLast((line) => line.endsWith(" files searched")) ?? "", 10) || 0,
  };
}

/** Returns the files that contain the longest of `terms`, best first by TF-IDF. */
export async function findCandidateFiles(
  { root, ripgrepPath }: FileSource,
  { terms, limit }: RpcParams["findCandidateFiles"],
  masker: Masker,
  { signal }: RpcOptions = {},
): Promise<RpcResult<"findCandidateFiles">> {
  const options = { ripgrepPath, directory: { absolute: root, path: "" }, signal };
  // A stem is a prefix of its words, except that the stemmer replaces a final y with i.
  const words = terms
    .filter((term) => !terms.some((part) => part !== term && term.startsWith(part)))
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_TERM_COUNT)
    .map((term) => term.replace(/(?<=...)i$/, ""));
  const results = await Promise.all(words.map(async (word) => ({ word, ...(await countMatches(options, word)) })));
  const scores = new Map<string, number>();
  for (const { word, matches, fileCount } of results) {
    const weight = Math.log(1 + fileCount / matches.length);
    for (const [path, count] of matches) {
      const frequency = 1 + count / (count + 2) + (path.toLowerCase().includes(word) ? PATH_MATCH_WEIGHT : 0);
      scores.set(path, (scores.get(path) ?? 0) + weight * frequency);
    }
  }
  const ranking = [...scores].sort(([pathA, a], [pathB, b]) => b - a || (pathA < pathB ? -1 : 1)).map(([path]) => path);
  const paths: string[] = [];
  // Checking every match for a secret in its name would take as long as finding it.
  while (ranking.length && paths.length < limit)
    paths.push(...selectIndexablePaths(root, ranking.splice(0, limit), masker));
  return { paths: paths.slice(0, limit), fileCount: results[0]?.fileCount ?? 0 };
}
