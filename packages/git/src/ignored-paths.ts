// Finds the paths that ignore files hide and of which a repository has a copy.
import { statSync } from "node:fs";
import { join } from "node:path";
import { createIgnoreMatcher, createTimeSlicer, type IgnoreFile, listIgnoreGlobs } from "@glassbox/system";
import type { RepositoryPaths } from "./discovery.ts";
import { queryGit, runHostGit } from "./query.ts";

const MAX_PATHSPEC_COUNT = 2000;
/** No command waits for the second attempt of a search, so it can take much longer than the first. */
const RETRY_TIMEOUT_MS = 5 * 60_000;

/** Returns pathspecs without their leading `:(`, such as `top,literal)a.csv`, so that a caller can add `exclude`. */
export type IgnoredPathspecFinder = (repository: RepositoryPaths, files: IgnoreFile[]) => Promise<string[]>;

interface SearchResult {
  paths: Set<string>;
  /** The objects that the refs pointed to. Their history has been searched. */
  tipIds: string[];
}

interface HistorySearch {
  /** Changes when the index or a fetch does. */
  signature: string;

  /** Undefined if the search failed or timed out. */
  result: Promise<SearchResult | undefined>;
}

const computeSignature = ({ gitDir }: RepositoryPaths): string =>
  ["index", "FETCH_HEAD"].map((name) => statSync(join(gitDir, name), { throwIfNoEntry: false })?.ctimeMs).join();

const toPathspecs = (globs: string[]): string[] => globs.flatMap((glob) => [`top,glob)${glob}`, `top,glob)${glob}/**`]);

/** Lists the outermost hidden path of each file that is staged or in a commit. With `previous`, only the commits added since are read. */
async function searchHistory(
  { worktreeRoot, gitDir }: RepositoryPaths,
  files: IgnoreFile[],
  globs: string[],
  previous: HistorySearch | undefined,
  timeoutMs?: number,
): Promise<SearchResult | undefined> {
  const previousResult = await previous?.result;
  if (previous && !previousResult) return undefined;
  const tipIds = [...new Set((await queryGit(["rev-parse", "--all"], gitDir)).split("\n").filter(Boolean))];
  const exclusions = previousResult ? ["--ignore-missing", ...previousResult.tipIds.map((id) => `^${id}`)] : [];
  const logFlags = [
    "--all",
    "--full-history",
    "--root",
    "--no-renames",
    "--no-show-signature",
    "--no-follow",
    "--format=",
    "--name-only",
  ];
  const pathspecArgs = toPathspecs(globs).map((pathspec) => `:(${pathspec}`);
  // With a wildcard pathspec, git takes over 100 times as long for a long history as it does to list every path.
  const logPathspecArgs = globs.some((glob) => /[*?[]/.test(glob)) ? [] : pathspecArgs;
  const queries = [
    ["ls-files", "-z", "--", ...pathspecArgs],
    ["log", ...logFlags, ...exclusions, "-z", "--", ...logPathspecArgs],
  ].map((args) => runHostGit(["-C", worktreeRoot, ...args], gitDir, { timeoutMs }));
  const outputs = await Promise.all(queries).catch(() => undefined);
  if (!outputs) return undefined;
  // The matcher caches each path for as long as its file exists, so it gets a copy.
  const findIgnoreFile = createIgnoreMatcher(structuredClone(files));
  const yieldIfDue = createTimeSlicer();
  const paths = new Set(previousResult?.paths);
  for (const path of new Set(outputs.flatMap((output) => output.split("\0").filter(Boolean)))) {
    await yieldIfDue();
    if (!findIgnoreFile(join(worktreeRoot, path), false)) continue;
    const prefixes = path.split("/").map((_, index, names) => names.slice(0, index + 1).join("/"));
    const hiddenPath = prefixes.find((prefix) => findIgnoreFile(join(worktreeRoot, prefix), prefix !== path));
    if (hiddenPath) paths.add(hiddenPath);
  }
  return { paths, tipIds };
}

export function createIgnoredPathspecFinder(): IgnoredPathspecFinder {
  const searches = new Map<string, HistorySearch>();
  /** The keys whose second attempt is running, or has failed too. */
  const retriedKeys = new Set<string>();
  return async (repository, files) => {
    const globs = files.flatMap((file) => listIgnoreGlobs(file, repository.worktreeRoot));
    if (!globs.length) return [];
    const key = JSON.stringify([repository.gitDir, files]);
    const signature = computeSignature(repository);
    let search = searches.get(key);
    if (search?.signature !== signature) {
      search = { signature, result: searchHistory(repository, files, globs, search) };
      searches.set(key, search);
    }
    const paths = (await search.result)?.paths;
    if (!paths && !retriedKeys.has(key)) {
      retriedKeys.add(key);
      void searchHistory(repository, files, globs, undefined, RETRY_TIMEOUT_MS).then((result) => {
        if (!result) return;
        searches.set(key, { signature, result: Promise.resolve(result) });
        retriedKeys.delete(key);
      });
    }
    // The globs match every hidden path, and possibly more.
    return paths && paths.size <= MAX_PATHSPEC_COUNT
      ? [...paths].map((path) => `top,literal)${path}`)
      : toPathspecs(globs);
  };
}
