import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { ProjectDirectory } from "@glassbox/ecosystems";
import { tryOrDefault } from "@glassbox/system";
import { findFirstExisting, findInDirectories, listPathAndAncestors, readSourceText } from "./lookup.ts";

/** Returns the view of a directory that an ecosystem's definition gets. It caches, so it must not outlive one query. */
export function openProjectDirectory(root: string, absolutePath: string): ProjectDirectory {
  const path = relative(root, absolutePath);
  const ancestors = listPathAndAncestors(root, path);
  const has = (...paths: string[]): boolean => findFirstExisting(absolutePath, paths) !== undefined;
  const textsByName = new Map<string, string>();
  const listings = new Map<string, string[]>();
  return {
    absolutePath,
    workspaceRoot: root,
    has,
    // Most candidates are missing, and an exception is much slower than the test.
    readText: (name) =>
      textsByName.getOrInsertComputed(name, () => (has(name) && readSourceText(root, join(absolutePath, name))) || ""),
    listNames: (name = "", options) => [
      ...listings.getOrInsertComputed(JSON.stringify([name, options]), () =>
        tryOrDefault(() => readdirSync(join(absolutePath, name), { ...options, encoding: "utf8" }), []),
      ),
    ],
    findNearest(...names) {
      const match = findInDirectories(ancestors, names);
      return match && relative(absolutePath, match);
    },
    listParents: () => ancestors.slice(1).map((parent) => openProjectDirectory(root, parent)),
  };
}
