import { posix } from "node:path";
import { readRipgrepRecords, toWorkspacePath } from "../files/ripgrep.ts";
import { type SearchConfig, sortByProximity } from "../language-servers/source-files.ts";
import { findNearest, readManifest } from "../projects/lookup.ts";

const MAX_IMPORTER_COUNT = 80;
const MAX_INDEX_FILE_COUNT = 2;

type ImportersByPath = Map<string, string[]>;

const isIndexFile = (path: string): boolean => /(^|\/)index\.[^/]+$/.test(path);

/** Returns the last segment of a specifier that imports `path`. */
export const getImportName = (path: string): string =>
  posix.basename(isIndexFile(path) ? posix.dirname(path) : path).replace(/(\.d)?\.[^.]+$/, "");

/** ripgrep accepts every escape that `RegExp.escape` produces, except for that of a lone surrogate. */
const escapeForRipgrep = (text: string): string => RegExp.escape(text.toWellFormed());

function findPackageName(root: string, path: string): string[] {
  const manifestPath = isIndexFile(path) ? findNearest(root, posix.dirname(path), ["package.json"]) : undefined;
  const packageName = manifestPath && readManifest(root, posix.dirname(manifestPath))?.name;
  return typeof packageName === "string" ? [packageName] : [];
}

/** The pattern matches a quoted specifier of any of `paths`, in ripgrep and in JavaScript. */
function buildSpecifierPattern(root: string, paths: string[]): string {
  const specifiers = [
    `[^"'\\n]*/(${paths.map(getImportName).map(escapeForRipgrep).join("|")})`,
    ...paths.flatMap((path) => findPackageName(root, path)).map(escapeForRipgrep),
  ];
  return `["'](${specifiers.join("|")})(/[^"'\\n]*|\\.[a-z]+)?["']`;
}

/** Returns the direct importers of each of `paths`, from one search of the workspace. */
async function findDirectImporters({ root, ripgrepPath }: SearchConfig, paths: string[]): Promise<ImportersByPath> {
  if (!paths.length) return new Map();
  const directory = { absolute: root, path: "" };
  const options = { ripgrepPath, directory, input: buildSpecifierPattern(root, paths) };
  const records = await readRipgrepRecords(options, ["--only-matching", "--null", "--type=ts", "--file=-", "."], "\n");
  const importersBySpecifier = new Map<string, string[]>();
  for (const [name = "", specifier = ""] of records.map((record) => record.split("\0")))
    importersBySpecifier.getOrInsert(specifier, []).push(toWorkspacePath(directory, name));
  return new Map(
    paths.map((path) => {
      const pattern = new RegExp(buildSpecifierPattern(root, [path]));
      const importers = [...importersBySpecifier].flatMap(([specifier, names]) =>
        pattern.test(specifier) ? names : [],
      );
      return [path, sortByProximity([...new Set(importers)], path).slice(0, MAX_IMPORTER_COUNT)];
    }),
  );
}

/**
 * Returns the TypeScript files that possibly import each of `paths`, nearest first: directly, by its package's name, or
 * through an index file.
 */
export async function findImporters(config: SearchConfig, paths: string[]): Promise<ImportersByPath> {
  const directImporters = await findDirectImporters(config, paths);
  const selectIndexFiles = (importers: string[]): string[] =>
    importers.filter(isIndexFile).slice(0, MAX_INDEX_FILE_COUNT);
  const indexFiles = new Set(directImporters.values().flatMap(selectIndexFiles));
  const indexImporters = await findDirectImporters(config, [...indexFiles]);
  return new Map(
    directImporters.entries().map(([path, importers]) => {
      const indirectImporters = selectIndexFiles(importers).flatMap((indexFile) => indexImporters.get(indexFile) ?? []);
      return [path, [...new Set([...importers, ...indirectImporters])].slice(0, MAX_IMPORTER_COUNT)];
    }),
  );
}
