// Lists the files that the search index may contain, and reads excerpts from them.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { extractTerms, type RpcOptions, type RpcParams, type RpcResult } from "@glassbox/runner-protocol";
import type { IgnoreFile } from "@glassbox/system";
import type { FileSource } from "../files/list.ts";
import { listMatchingFiles } from "../files/ripgrep.ts";
import { isIgnoredPath, listIgnoreFiles } from "../paths/ignored.ts";
import type { Masker } from "../secrets/masker.ts";
import { readIndexableLines } from "./indexable-text.ts";

const CREDENTIAL_FILE_PATTERN =
  /(^|\/)(\.env[^/]*|[^/]*\.(env|pem|key|p8|p12|pfx|jks|tfvars|tfstate)|id_[a-z\d]+|\.(dev\.vars|npmrc|pypirc|netrc|git-credentials)|(secrets?|credentials)(\.(json|ya?ml|toml|ini))?)$/i;
/** Comma-separated, for a glob. */
export const NON_SOURCE_EXTENSIONS =
  "lock,lockb,sum,map,snap,svg,png,jpg,jpeg,gif,webp,ico,pdf,woff,woff2,otf,ttf,zip,gz,wasm,csv,log";
const NON_SOURCE_FILE_PATTERN = new RegExp(
  `(\\.(${NON_SOURCE_EXTENSIONS.replaceAll(",", "|")}|min\\.\\w+)|-lock\\.(json|yaml))$`,
  "i",
);
const MAX_EXCERPT_LINES = 12;
const MAX_EXCERPT_LINE_LENGTH = 160;
/** A chunk's first lines usually name what it defines, so they outrank a line that matches one term. */
const HEADER_LINE_COUNT = 2;
const HEADER_BONUS = 1.5;

interface NumberedLine {
  line: number;
  text: string;
}

/** Masking every name again would take most of the time of a search that follows a new file. */
const indexablePathCaches = new WeakMap<Masker, Map<string, boolean>>();

/** Returns those of `paths` that the index may contain. A name can be a secret too. */
export function selectIndexablePaths(root: string, paths: string[], masker: Masker): string[] {
  const cache = indexablePathCaches.getOrInsertComputed(masker, () => new Map());
  const newPaths = paths.filter((path) => !cache.has(path));
  // One search of the distinct names is many times faster than one of each path.
  const names = new Set(newPaths.flatMap((path) => path.split("/")));
  const maskedNames = names.difference(new Set(masker.mask([...names].join("\n")).split("\n")));
  const containsSecret = (path: string): boolean =>
    masker.findKnownSpans(path).length > 0 ||
    (maskedNames.size > 0 && path.split("/").some((name) => maskedNames.has(name)));
  for (const path of newPaths)
    cache.set(
      path,
      !CREDENTIAL_FILE_PATTERN.test(path) && !NON_SOURCE_FILE_PATTERN.test(path) && !containsSecret(path),
    );
  return paths.filter((path) => cache.get(path) && !isIgnoredPath(root, path));
}

export function createIndexableFileLister({
  root,
  listCachedFiles,
}: FileSource): (params: RpcParams["listIndexableFiles"], masker: Masker) => Promise<RpcResult<"listIndexableFiles">> {
  let latestId: string | undefined;
  let latestPaths = new Set<string>();
  /** What, besides the list of files, determined `latestPaths`. */
  let latestRules: { masker: Masker; ignoreFiles: IgnoreFile[] } | undefined;
  return async ({ previousId }, masker) => {
    const files = await listCachedFiles();
    const ignoreFiles = listIgnoreFiles(root);
    const isKnown = previousId !== undefined && previousId === latestId;
    if (!isKnown) latestPaths = new Set();
    const hasSameRules = masker === latestRules?.masker && isDeepStrictEqual(ignoreFiles, latestRules.ignoreFiles);
    const allowedPaths = hasSameRules ? files : new Set(selectIndexablePaths(root, [...files], masker));
    const newPaths = [...allowedPaths].filter((path) => !latestPaths.has(path));
    const hasRemovals = allowedPaths.size - newPaths.length < latestPaths.size;
    const removedPaths = hasRemovals ? [...latestPaths.difference(allowedPaths)] : [];
    const addedPaths = hasSameRules ? selectIndexablePaths(root, newPaths, masker) : newPaths;
    [latestId, latestRules] = [randomUUID(), { masker, ignoreFiles }];
    for (const path of addedPaths) latestPaths.add(path);
    for (const path of removedPaths) latestPaths.delete(path);
    return { id: latestId, addedPaths, removedPaths: isKnown ? removedPaths : undefined };
  };
}

export async function listFilesWithSecrets(
  { root, ripgrepPath }: FileSource,
  masker: Masker,
  { signal }: RpcOptions = {},
): Promise<string[]> {
  // ripgrep matches within a line, so a multiline secret is found by its first line.
  const patterns = masker.secrets.map(({ value }) => `--regexp=${value.split("\n", 1)[0]}`);
  if (!patterns.length) return [];
  const options = { ripgrepPath, directory: { absolute: root, path: "" }, signal };
  const paths = await listMatchingFiles(options, ["--files-with-matches", "--fixed-strings", ...patterns, "."]);
  return selectIndexablePaths(root, paths, masker);
}

function selectExcerpt(lines: NumberedLine[], terms: string[]): NumberedLine[] {
  return lines
    .flatMap(({ line, text }, index) => {
      if (!text.trim()) return [];
      const lineTerms = extractTerms(text).split(" ");
      const score =
        terms.filter((term) => lineTerms.includes(term)).length + (index < HEADER_LINE_COUNT ? HEADER_BONUS : 0);
      return { line, text, score };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_EXCERPT_LINES)
    .map(({ line, text }) => ({ line, text: text.slice(0, MAX_EXCERPT_LINE_LENGTH).toWellFormed() }))
    .sort((a, b) => a.line - b.line);
}

/** Returns the lines of each chunk. With `terms`, returns only its first lines and those that match best. */
export function readChunks(
  root: string,
  { chunks, terms }: RpcParams["readChunks"],
  masker: Masker,
): RpcResult<"readChunks"> {
  const linesByPath = new Map<string, string[]>();
  return chunks.map(({ path, line, endLine }) => {
    const lines = linesByPath
      .getOrInsertComputed(path, () => readIndexableLines(root, path, masker))
      .slice(line - 1, endLine)
      .map((text, index) => ({ line: line + index, text }));
    return terms ? selectExcerpt(lines, terms) : lines;
  });
}
