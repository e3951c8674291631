// Detects changes to the directories that package managers install into.
import { hash } from "node:crypto";
import { type Dirent, globSync, lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { isCargoTarget, isPackageCacheName, lstatIfExists, tryOrDefault } from "@glassbox/system";

const listEntries = (directory: string): Dirent[] =>
  tryOrDefault(() => readdirSync(directory, { withFileTypes: true }), []).filter(
    ({ name }) => !isPackageCacheName(name),
  );

/** Cargo touches one such file whenever it compiles a crate. Each pattern is the layout of some of its versions. */
const CARGO_STAMP_PATTERNS = [
  "{*,*/*}/.fingerprint/*/invoked.timestamp",
  "{*,*/*}/build/*/*/fingerprint/invoked.timestamp",
];

/** Whether `directory` has at least `minCount` entries that are not directories, at any depth and outside caches. */
export function hasFiles(directory: string, minCount = 1): boolean {
  const pending = [directory];
  let fileCount = 0;
  for (let path = pending.pop(); path !== undefined && fileCount < minCount; path = pending.pop())
    for (const entry of listEntries(path))
      if (entry.isDirectory()) pending.push(join(path, entry.name));
      else fileCount++;
  return fileCount >= minCount;
}

/** Lists the directories whose entries are packages. */
function listPackageDirectories(directory: string): string[] {
  if (basename(directory) === "node_modules") return [directory];
  return listEntries(join(directory, "lib")).map(({ name }) => join(directory, "lib", name, "site-packages"));
}

/** A file is described by its content's time, because a sandbox replaces hard-linked files with equal copies. */
function describeEntry(path: string): string {
  const stats = tryOrDefault(() => lstatSync(path));
  return stats?.isFile() ? `${stats.size} ${Math.round(stats.mtimeMs / 1000)}` : `${stats?.ino} ${stats?.birthtimeMs}`;
}

const describeCargoBuilds = (directory: string): string[] =>
  globSync(CARGO_STAMP_PATTERNS, { cwd: directory }).map(
    (path) => `${path} ${lstatIfExists(join(directory, path))?.mtimeMs}`,
  );

/** Changes when `directory` is replaced, or a package is added to it, removed, replaced or compiled. */
export function computeInstallSignature(directory: string): string {
  if (isCargoTarget(directory)) return hash("sha256", describeCargoBuilds(directory).sort().join("\0"));
  const packagePaths = listPackageDirectories(directory).flatMap((parent) =>
    listEntries(parent).flatMap(({ name }) => {
      const path = join(parent, name);
      return name.startsWith("@") ? listEntries(path).map((entry) => join(path, entry.name)) : path;
    }),
  );
  return hash("sha256", [directory, ...packagePaths].map((path) => `${path} ${describeEntry(path)}`).join("\0"));
}

/** Whether `upperDirectory` consists of a whiteout for each entry of `lowerDirectory`, which leaves an overlay empty. */
export function isOverlayEmptied(upperDirectory: string, lowerDirectory: string): boolean {
  const upperEntries = readdirSync(upperDirectory, { withFileTypes: true });
  if (!upperEntries.length || !upperEntries.every((entry) => entry.isCharacterDevice())) return false;
  const hiddenNames = new Set(upperEntries.map(({ name }) => name));
  return listEntries(lowerDirectory).every(({ name }) => hiddenNames.has(name));
}
