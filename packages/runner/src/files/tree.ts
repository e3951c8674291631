// Serves the page's file tree and its search for file names, so that the page never needs a list of all files.
import type { RpcParams, RpcResult } from "@glassbox/runner-protocol";
import fuzzysort from "fuzzysort";

/** A tree with at most this many files is returned in full. */
const MAX_COMPLETE_TREE_SIZE = 1000;

/** Returns the entries of the directory `prefix`, and those of a subdirectory that is its only entry, recursively. */
function listEntries(files: string[], prefix: string): string[] {
  const entries = new Set<string>();
  let lastEntry = "";
  for (const path of files) {
    // Most files follow another of the same subdirectory.
    if (!path.startsWith(prefix) || (lastEntry !== prefix && lastEntry.endsWith("/") && path.startsWith(lastEntry)))
      continue;
    lastEntry = path.slice(0, path.indexOf("/", prefix.length) + 1 || undefined);
    entries.add(lastEntry);
  }
  const [firstEntry = ""] = entries;
  const isChain = entries.size === 1 && firstEntry.endsWith("/") && firstEntry !== prefix;
  return isChain ? listEntries(files, firstEntry) : [...entries];
}

export function selectTreePaths(
  files: string[],
  { openDirectories = [], emptyDirectories = [] }: Omit<RpcParams["listTreeFiles"], "includeIgnored">,
): RpcResult<"listTreeFiles"> {
  const allPaths = files.concat(emptyDirectories);
  const paths =
    allPaths.length <= MAX_COMPLETE_TREE_SIZE
      ? allPaths
      : [...new Set(["", ...openDirectories].flatMap((prefix) => listEntries(allPaths, prefix)))];
  return { paths: paths.sort(), total: allPaths.length };
}

/** Returns a filter that is much faster than fuzzysort, and rejects only paths that it would reject. */
function createPrefilter(query: string): (path: string) => boolean {
  const patterns = query.split(/\s+/).map((word) => {
    const characters = word.match(/[a-z\d.]/gi) ?? [];
    return new RegExp(`^${characters.map((character) => `[^${character}]*[${character}]`).join("")}`, "i");
  });
  // fuzzysort ignores accents.
  return (path) => patterns.every((pattern) => pattern.test(path)) || /\P{ASCII}/u.test(path);
}

/** Returns the `limit` best fuzzy matches of `query`, or without a query, the shortest paths. */
export function findFileNames(files: string[], query: string, limit: number): string[] {
  if (!query.trim()) return files.sort((a, b) => a.length - b.length || (a < b ? -1 : 1)).slice(0, limit);
  return fuzzysort.go(query, files.filter(createPrefilter(query)).sort(), { limit }).map(({ target }) => target);
}
