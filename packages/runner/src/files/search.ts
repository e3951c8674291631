import { basename, dirname, join, relative } from "node:path";
import { AppError, isAppError } from "@glassbox/protocol";
import type { RpcOptions, RpcParams, RpcResult, RunnerConfig } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import { LRUCache } from "lru-cache";
import type { Scanner } from "../checkpoints/scanner.ts";
import { isIgnoredPath } from "../paths/ignored.ts";
import { resolvePath } from "../paths/resolve.ts";
import { analyzeBytes } from "../text/analyze.ts";
import { listLikelyEncodings } from "../text/detect-encoding.ts";
import { decodeText, UTF8 } from "../text/encoding.ts";
import { readBytes } from "../text/open-file.ts";
import { createGlobFilter } from "./glob.ts";
import { type MatchedFile, streamMatches } from "./matches.ts";
import { listMatchingFiles, type RipgrepOptions, streamRipgrep } from "./ripgrep.ts";
import type { WideFileIndex } from "./wide-files.ts";

const MAX_MATCH_COUNT = 150;
const MAX_LINE_COUNT_WITH_CONTEXT = 400;
const MAX_MATCHES_PER_FILE = 20;
const FILES_PER_BATCH = 200;
/** With fewer paths, ripgrep's threads take longer to start and stop than they save. */
const MIN_PARALLEL_PATH_COUNT = 500;
const WHOLE_DIRECTORY = "./";

type SearchResult = RpcResult<"searchText">;

export interface SearchSource extends Pick<RunnerConfig, "root" | "ripgrepPath"> {
  wideFiles: WideFileIndex;
  scanner: Pick<Scanner, "hasFewerPaths">;
}

interface Search extends SearchSource, RipgrepOptions {
  pattern: string;
  ignoreCase?: boolean;
  contextLineCount: number;
  /** ripgrep's path argument: `WHOLE_DIRECTORY`, or one file in `directory`. */
  target: string;
  matchesGlob(path: string): boolean;
}

const getMaxLineCount = ({ contextLineCount }: Search): number =>
  contextLineCount ? MAX_LINE_COUNT_WITH_CONTEXT : MAX_MATCH_COUNT;

const encodingCache = new LRUCache<string, string[]>({ max: 20_000 });

/** Returns the most likely encodings of a file, the best first. */
function getFileEncodings(root: string, path: string): string[] {
  const location = { absolute: join(root, path), path };
  const stats = lstatIfExists(location.absolute);
  if (!stats?.isFile()) return [UTF8];
  const key = `${stats.ctimeMs} ${stats.size} ${location.absolute}`;
  const cached = encodingCache.get(key);
  if (cached) return cached;
  const { encoding = UTF8, alternativeEncodings } = analyzeBytes(location, readBytes(location).bytes);
  const encodings = listLikelyEncodings({ encoding, alternativeEncodings });
  encodingCache.set(key, encodings);
  return encodings;
}

/** A pattern that can match non-ASCII text can miss it in a file that is not UTF-8. */
const canMatchNonAscii = (pattern: string): boolean => /[^ -~]|[.\\]|\[\^/.test(pattern.replace(/\\[^\w\s]/g, ""));

/** `.` matches no invalid byte, so a line that does not match `^.*$` is not valid UTF-8. */
async function listNonUtf8Files(search: Search): Promise<string[]> {
  const args = ["--files-with-matches", "--invert-match", "--regexp=^.*$", search.target];
  return (await listMatchingFiles(search, args)).filter(search.matchesGlob);
}

/** Searches as UTF-8, then searches each file that is not UTF-8 again in its own encoding. */
async function* searchAllEncodings(search: Search, args: string[]): AsyncGenerator<MatchedFile> {
  const maxPerFile = Math.min(
    search.target === WHOLE_DIRECTORY ? MAX_MATCHES_PER_FILE : Infinity,
    Math.ceil(getMaxLineCount(search) / (2 * search.contextLineCount + 1)),
  );
  const listing = Promise.all([
    search.wideFiles
      .listPaths(search, search.target === WHOLE_DIRECTORY ? undefined : search.target)
      .then((paths) => paths.filter(search.matchesGlob)),
    canMatchNonAscii(search.pattern) ? listNonUtf8Files(search) : [],
  ]);
  // The rejection is handled below, unless the consumer ends the iteration first.
  listing.catch(() => {});
  const nonUtf8Paths = new Set<string>();
  for await (const file of streamMatches(search, [...args, search.target], maxPerFile)) {
    if (!search.matchesGlob(file.path)) continue;
    if (file.hasInvalidUtf8) nonUtf8Paths.add(file.path);
    else yield file;
  }
  for (const path of (await listing).flat()) nonUtf8Paths.add(path);

  // A file whose encoding is uncertain matches literal non-ASCII text only in the right one.
  const triesAlternatives = /\P{ASCII}/u.test(search.pattern);
  const paths = [...nonUtf8Paths].sort();
  for (let start = 0; start < paths.length; start += FILES_PER_BATCH) {
    const batch = paths.slice(start, start + FILES_PER_BATCH).flatMap((path) =>
      getFileEncodings(search.root, path)
        .slice(0, triesAlternatives ? undefined : 1)
        .map((encoding) => ({ path, encoding })),
    );
    for (const [encoding, group] of Map.groupBy(batch, (file) => file.encoding)) {
      // ripgrep cannot decode UTF-32.
      if (encoding.startsWith("UTF-32")) {
        for (const { path } of group) {
          const input = decodeText(readBytes({ absolute: join(search.root, path), path }).bytes, encoding);
          for await (const file of streamMatches({ ...search, input }, [...args, "-"], maxPerFile))
            yield { ...file, path };
        }
        continue;
      }
      const names = group.map(({ path }) => `./${relative(search.directory.path, path)}`);
      yield* streamMatches(search, [...args, `--encoding=${encoding}`, ...names], maxPerFile);
    }
  }
}

/** The scanner does not count ignored dependencies, which a search reaches by naming or including them. */
const isSmallSearch = ({ directory, includeIgnored, scanner }: Search): boolean =>
  !directory.path && !includeIgnored && scanner.hasFewerPaths(MIN_PARALLEL_PATH_COUNT);

async function collectMatches(search: Search, literal: boolean): Promise<SearchResult> {
  const args = [
    literal ? "--fixed-strings" : "--engine=auto",
    `--regexp=${search.pattern}`,
    `--context=${search.contextLineCount}`,
    ...(search.ignoreCase ? ["--ignore-case"] : []),
    ...(isSmallSearch(search) ? ["--threads=1"] : []),
  ];
  const controller = new AbortController();
  const signal = AbortSignal.any([controller.signal, ...(search.signal ? [search.signal] : [])]);
  // For a file that is searched twice, the second result replaces the first.
  const filesByPath = new Map<string, MatchedFile>();
  let [lineCount, more] = [0, false];
  try {
    for await (const file of searchAllEncodings({ ...search, signal }, args)) {
      more = lineCount >= getMaxLineCount(search);
      if (more) break;
      lineCount += (file.hits.length || 1) - (filesByPath.get(file.path)?.hits.length ?? 0);
      filesByPath.set(file.path, file);
    }
  } finally {
    controller.abort();
  }
  return { files: [...filesByPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1)), more, literal };
}

/** Models often send unescaped code such as `save(` or `items[0]`, so a failed regex search is retried literally. */
async function searchWithLiteralFallback(search: Search): Promise<SearchResult> {
  const regexResult = await collectMatches(search, false).catch((error: unknown) => {
    if (isAppError(error, "search_pattern_invalid")) return undefined;
    throw error;
  });
  const isPossiblyCode = /[([$*+?]/.test(search.pattern) && !/[\\|]|\.[*+]|^\(\?/.test(search.pattern);
  if (regexResult && (regexResult.files.length || !isPossiblyCode)) return regexResult;
  const literalResult = await collectMatches(search, true);
  return regexResult && !literalResult.files.length ? regexResult : literalResult;
}

async function areAllFilesIgnored(options: RipgrepOptions): Promise<boolean> {
  for await (const _ of streamRipgrep(options, ["--files"], "\n")) return false;
  return true;
}

export async function searchText(
  source: SearchSource,
  { pattern, path = ".", glob, ignoreCase, contextLineCount = 0 }: RpcParams["searchText"],
  { signal }: RpcOptions = {},
): Promise<SearchResult> {
  const { root } = source;
  if (/[\n\0]/.test(pattern)) throw new AppError("search_pattern_multiline");
  const location = resolvePath(root, path);
  const stats = lstatIfExists(location.absolute);
  if (!stats) throw new AppError("path_not_found", { path: location.path });
  if (!stats.isDirectory() && !stats.isFile()) throw new AppError("path_is_special_file", { path: location.path });
  const directory = stats.isDirectory() ? location : resolvePath(root, dirname(location.absolute));
  const target = stats.isDirectory() ? WHOLE_DIRECTORY : `./${basename(location.absolute)}`;
  const globFilter = createGlobFilter(directory, glob);
  const matchesGlob = (file: string): boolean => globFilter(file) && !isIgnoredPath(root, file);
  const search: Search = { ...source, directory, signal, pattern, target, matchesGlob, ignoreCase, contextLineCount };
  const result = await searchWithLiteralFallback(search);
  if (result.files.length || !(await areAllFilesIgnored(search))) return result;
  return searchWithLiteralFallback({ ...search, includeIgnored: true });
}

export async function findText(
  source: SearchSource,
  { text, includeIgnored }: RpcParams["findText"],
  { signal }: RpcOptions,
): Promise<RpcResult<"findText">> {
  const scope = { directory: resolvePath(source.root, "."), target: WHOLE_DIRECTORY, matchesGlob: () => true };
  const query = { pattern: text, ignoreCase: true, contextLineCount: 0, includeIgnored };
  const { files, more } = await collectMatches({ ...source, ...scope, ...query, signal }, true);
  return { files, more };
}
