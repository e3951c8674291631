// Finds and reads a project's configuration and source files.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Manifest, parseManifest } from "@glassbox/ecosystems";
import { isWithin } from "@glassbox/system";
import { tryFileAccess } from "../file-errors.ts";
import { resolvePath } from "../paths/resolve.ts";
import { loadTextFile } from "../text/text-file.ts";

/** A longer file is data or a bundle, and processing it would delay the tool call. */
export const MAX_SOURCE_LENGTH = 1024 * 1024;

/** Returns the absolute paths of `startPath`, which is relative to `root`, and of its ancestors up to `root`. */
export function listPathAndAncestors(root: string, startPath: string): string[] {
  const ancestors: string[] = [];
  for (let path = join(root, startPath); isWithin(root, path) && path !== ancestors.at(-1); path = dirname(path))
    ancestors.push(path);
  return ancestors;
}

/** Returns the absolute path of the first of `names` that exists in `directory`. */
export const findFirstExisting = (directory: string, names: string[]): string | undefined =>
  names.map((name) => join(directory, name)).find(existsSync);

/** Like `findFirstExisting`, in the first of `directories` that has a match. */
export const findInDirectories = (directories: string[], names: string[]): string | undefined =>
  directories
    .values()
    .map((directory) => findFirstExisting(directory, names))
    .find(Boolean);

/** Like `findFirstExisting`, in `startPath` or the nearest of its ancestors that has a match. */
export const findNearest = (root: string, startPath: string, names: string[]): string | undefined =>
  findInDirectories(listPathAndAncestors(root, startPath), names);

/** Returns a file's text, or undefined if it is missing, unreadable, binary or very long. */
export function readSourceText(root: string, path: string): string | undefined {
  const text = tryFileAccess(() => loadTextFile(resolvePath(root, path)).text);
  return text !== undefined && text.length <= MAX_SOURCE_LENGTH ? text : undefined;
}

/** Reads the package.json in `directory`. Returns undefined if there is none. */
export function readManifest(root: string, directory: string): Manifest | undefined {
  const text = readSourceText(root, join(directory, "package.json"));
  return text === undefined ? undefined : parseManifest(text);
}
