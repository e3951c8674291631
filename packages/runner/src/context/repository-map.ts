// A short summary of the workspace's layout and projects, which saves a model its first exploratory tool calls.

import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import type { Manifest } from "@glassbox/ecosystems";
import { tryFileAccess } from "../file-errors.ts";
import type { FileSource } from "../files/list.ts";
import { streamRipgrep, toWorkspacePath } from "../files/ripgrep.ts";
import type { SearchSource } from "../files/search.ts";
import { isIgnoredPath } from "../paths/ignored.ts";
import { readManifest } from "../projects/lookup.ts";
import { inspectDirectory } from "../projects/packages.ts";

/** A workspace with up to this many files is listed in full. */
const MAX_FILE_COUNT = 60;
/** In a larger workspace, updating the cached list can take longer than finding the first files. */
const MAX_CACHED_PATH_COUNT = 2000;
const MAX_ROOT_ENTRY_COUNT = 30;
const MAX_EXPANDED_DIRECTORY_COUNT = 10;
const MAX_NESTED_ENTRY_COUNT = 10;
const MAX_PROJECT_COUNT = 3;
const MAX_SCRIPT_COUNT = 10;
const MAX_SCRIPT_LENGTH = 40;
const MAX_DEPENDENCY_COUNT = 20;
const OMITTED_NAME = /^(\..*|node_modules|__pycache__|venv|dist|build|target|coverage)$/;

type MapSource = FileSource & Pick<SearchSource, "scanner">;

function formatList(items: string[], maxCount: number): string {
  const overflow = items.length > maxCount ? [`+${items.length - maxCount} more`] : [];
  return [...items.slice(0, maxCount), ...overflow].join(", ");
}

/** Lists subdirectories, with a trailing slash, before files. An unreadable directory is empty. */
function listEntries(root: string, directory: string): string[] {
  const entries = tryFileAccess(() => readdirSync(directory, { withFileTypes: true })) ?? [];
  const { directories = [], files = [] } = Object.groupBy(
    entries.filter(({ name }) => !OMITTED_NAME.test(name)),
    (entry) => (entry.isDirectory() ? "directories" : "files"),
  );
  return [...directories.map(({ name }) => `${name}/`), ...files.map(({ name }) => name)].filter(
    (name) => !isIgnoredPath(root, join(relative(root, directory), name)),
  );
}

const listSubdirectories = (root: string): string[] => listEntries(root, root).filter((name) => name.endsWith("/"));

async function describeLayout({ root, ripgrepPath, scanner, listCachedFiles }: MapSource): Promise<string[]> {
  const directory = { absolute: root, path: "" };
  const names = scanner.hasFewerPaths(MAX_CACHED_PATH_COUNT)
    ? [...(await listCachedFiles())]
    : streamRipgrep({ ripgrepPath, directory }, ["--files", "--null"], "\0");
  const paths: string[] = [];
  for await (const name of names)
    if (!isIgnoredPath(root, name) && paths.push(toWorkspacePath(directory, name)) > MAX_FILE_COUNT) break;
  if (paths.length <= MAX_FILE_COUNT) return paths.length ? [`All files: ${paths.sort().join(", ")}`] : [];
  return [
    `Top level: ${formatList(listEntries(root, root), MAX_ROOT_ENTRY_COUNT)}`,
    ...listSubdirectories(root)
      .slice(0, MAX_EXPANDED_DIRECTORY_COUNT)
      .map((name) => `${name}: ${formatList(listEntries(root, join(root, name)), MAX_NESTED_ENTRY_COUNT)}`),
  ];
}

function describeNodeProject({ scripts, dependencies, devDependencies }: Manifest, manager: string): string {
  const scriptItems = Object.entries(scripts).map(
    ([name, command]) =>
      `${name} (${command.length > MAX_SCRIPT_LENGTH ? `${command.slice(0, MAX_SCRIPT_LENGTH)}…` : command})`,
  );
  const dependencyItems = Object.entries({ ...dependencies, ...devDependencies })
    .filter(([name]) => !name.startsWith("@types/"))
    .map(([name, range]) => {
      const majorVersion = range.match(/\d+/)?.[0];
      return majorVersion ? `${name}@${majorVersion}` : name;
    });
  const scriptList = formatList(scriptItems, MAX_SCRIPT_COUNT) || "none";
  const dependencyList = formatList(dependencyItems, MAX_DEPENDENCY_COUNT) || "none";
  return `package.json (${manager}). Scripts: ${scriptList}. Dependencies: ${dependencyList}`;
}

/** `prefix` is empty for the root, and otherwise a subdirectory's name with its trailing slash. */
async function describeProject(root: string, prefix: string): Promise<string[]> {
  const projects = await inspectDirectory(root, prefix);
  return projects
    .filter(({ manifest }) => !isIgnoredPath(root, prefix + manifest))
    .map(({ manifest, manager, dependencies }) => {
      const packageJson = manifest === "package.json" && readManifest(root, join(root, prefix));
      if (packageJson) return prefix + describeNodeProject(packageJson, manager);
      const names = dependencies.map(({ name }) => name);
      return `${prefix}${manifest} (${manager}). Dependencies: ${formatList(names, MAX_DEPENDENCY_COUNT) || "none listed"}`;
    });
}

async function describeFirstProjects(root: string): Promise<string[]> {
  const lines: string[] = [];
  for (const prefix of ["", ...listSubdirectories(root).slice(0, MAX_ROOT_ENTRY_COUNT)])
    if (lines.length < MAX_PROJECT_COUNT) lines.push(...(await describeProject(root, prefix)));
  return lines.slice(0, MAX_PROJECT_COUNT);
}

/** Returns an empty string for an empty workspace. */
export async function buildRepositoryMap(source: MapSource): Promise<string> {
  return (await Promise.all([describeLayout(source), describeFirstProjects(source.root)])).flat().join("\n");
}
