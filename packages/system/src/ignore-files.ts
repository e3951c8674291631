// Matches paths against the ignore files, which hide them from the model.
import { basename, dirname, join, relative } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isWithin } from "./paths.ts";

/** Only this file also applies to shell commands. */
export const GLASSBOX_IGNORE_NAME = ".glassboxignore";
export const IGNORE_FILE_NAMES = [GLASSBOX_IGNORE_NAME, ".cursorignore"];

export interface IgnoreFile {
  /** Absolute. The patterns are relative to its directory. */
  path: string;
  text: string;
}

/** Returns the file that hides the absolute `path`. */
export type IgnoreMatcher = (path: string, isDirectory: boolean) => IgnoreFile | undefined;

export const appliesToCommands = ({ path }: Pick<IgnoreFile, "path">): boolean =>
  basename(path) === GLASSBOX_IGNORE_NAME;

/** An `Ignore` caches its results, which are needed again before each command. */
const patternsByFile = new WeakMap<IgnoreFile, Ignore>();

/** Unlike in git, a negation applies only within its own file, so that adding a file can never reveal a path. */
export function createIgnoreMatcher(files: IgnoreFile[]): IgnoreMatcher {
  const entries = files.map((file) => ({
    file,
    prefix: `${dirname(file.path)}/`,
    patterns: patternsByFile.getOrInsertComputed(file, () =>
      ignore({ ignorecase: false, allowRelativePaths: true }).add(file.text.normalize()),
    ),
  }));
  return (path, isDirectory) =>
    entries.find(
      ({ prefix, patterns }) =>
        path.startsWith(prefix) && patterns.ignores(path.slice(prefix.length).normalize() + (isDirectory ? "/" : "")),
    )?.file;
}

/** Returns globs, relative to `directory`, that match at least what `file` hides in it, since negations are omitted. */
export function listIgnoreGlobs({ path, text }: IgnoreFile, directory: string): string[] {
  const globs = text
    .split("\n")
    .map((line) => line.replace(/(?<![\\ ]) +$/, "").replace(/\/$/, ""))
    .filter((line) => /^[^#!]/.test(line) && !line.split("/").includes(".."))
    .map((line) => (line.includes("/") ? line.replace(/^\//, "") : `**/${line}`));
  const base = dirname(path);
  if (isWithin(directory, base))
    return globs.map((glob) => join(relative(directory, base).replace(/[*?[\\]/g, "\\$&"), glob));
  if (!isWithin(base, directory)) return [];
  // The file is above `directory`, where the leading components of a glob can match.
  return globs.map((glob) => `**/${basename(glob)}`);
}
