// A writable mirror of a read-only project, for a server that must create output directories beside the build files.
import { copyFileSync, globSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isWithin, tryOrDefault } from "@glassbox/system";
import { listPathAndAncestors } from "../projects/lookup.ts";

const OUTPUT_DIRECTORIES = ["target", "build"];
const UNSEARCHED_DIRECTORIES = [...OUTPUT_DIRECTORIES, "node_modules", "src"];
/** Gradle writes lock files in its project cache. */
const OMITTED_NAMES = [".git", ".gradle"];

/**
 * Recreates in `mirror` the directories of `source` that have one of `buildFileNames`, and their output directories.
 * Build files are copied. Every other entry is a symbolic link, so it stays current.
 */
export function createProjectMirror(source: string, mirror: string, buildFileNames: string[]): void {
  const patterns = buildFileNames.map((name) => `**/${name}`);
  const exclude = (path: string): boolean => UNSEARCHED_DIRECTORIES.includes(basename(path));
  const moduleDirectories = globSync(patterns, { cwd: source, exclude }).map(dirname);
  const writableDirectories = new Set(
    moduleDirectories.flatMap((directory) =>
      OUTPUT_DIRECTORIES.flatMap((name) => listPathAndAncestors(source, join(directory, name))),
    ),
  );

  function mirrorDirectory(directory: string): void {
    const destination = join(mirror, relative(source, directory));
    mkdirSync(destination, { recursive: true });
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      const path = join(directory, entry.name);
      if (OMITTED_NAMES.includes(entry.name)) continue;
      if (entry.isDirectory() && writableDirectories.has(path)) mirrorDirectory(path);
      else if (entry.isFile() && buildFileNames.includes(entry.name)) copyFileSync(path, join(destination, entry.name));
      else symlinkSync(path, join(destination, entry.name));
    }
  }
  mirrorDirectory(source);
}

/** Returns a copy of the JSON `value` in which each file URI under the directory `from` is under `to` instead. */
export function rebaseUris<Value>(value: Value, from: string, to: string): Value {
  function rebaseText(text: string): string {
    const path = text.startsWith("file:") && tryOrDefault(() => fileURLToPath(text));
    return path && isWithin(from, path) ? pathToFileURL(join(to, relative(from, path))).href : text;
  }
  function rebaseNode(node: unknown): unknown {
    if (typeof node === "string") return rebaseText(node);
    if (Array.isArray(node)) return node.map(rebaseNode);
    if (!node || typeof node !== "object") return node;
    return Object.fromEntries(Object.entries(node).map(([key, field]) => [rebaseText(key), rebaseNode(field)]));
  }
  return rebaseNode(value) as Value;
}
