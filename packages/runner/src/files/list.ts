import type { RpcOptions, RpcParams, RpcResult, RunnerConfig } from "@glassbox/runner-protocol";
import { assertNotIgnored, isIgnoredPath, listIgnoreFiles } from "../paths/ignored.ts";
import { type ResolvedPath, resolveDirectory } from "../paths/resolve.ts";
import type { FileLister } from "./file-list.ts";
import { createGlobFilter } from "./glob.ts";
import { listMatchingFiles, toWorkspacePath } from "./ripgrep.ts";

const MAX_OMITTED_DIRECTORY_COUNT = 30;

export interface FileSource extends Pick<RunnerConfig, "root" | "ripgrepPath"> {
  listCachedFiles: FileLister;
}

interface ListOptions extends RpcOptions {
  /** Defaults to the root. */
  directory?: ResolvedPath;
  includeIgnored?: boolean;
  onlySandboxRules?: boolean;
}

/** Returns the workspace paths of all the files in `directory` that are not hidden, in no particular order. */
export async function listVisibleFiles(
  { root, ripgrepPath, listCachedFiles }: FileSource,
  { directory = { absolute: root, path: "" }, includeIgnored, onlySandboxRules, signal }: ListOptions = {},
): Promise<string[]> {
  const options = { ripgrepPath, directory, signal };
  let files = includeIgnored ? [] : [...(await listCachedFiles())];
  if (directory.path) files = files.filter((file) => file.startsWith(`${directory.path}/`));
  if (!files.length && !includeIgnored && directory.path) files = await listMatchingFiles(options, ["--files"]);
  // A caller that names a directory whose files are all ignored intends to list them.
  if (!files.length) files = await listMatchingFiles({ ...options, includeIgnored: true }, ["--files"]);
  return listIgnoreFiles(root).length ? files.filter((file) => !isIgnoredPath(root, file, onlySandboxRules)) : files;
}

function countSlashes(path: string): number {
  let count = 0;
  for (let index = path.indexOf("/"); index !== -1; index = path.indexOf("/", index + 1)) count++;
  return count;
}

/** Returns the `limit` shallowest files, and counts the others by their top-level directory. */
export async function listFiles(
  source: FileSource,
  { path, glob, limit }: RpcParams["listFiles"],
  { signal }: RpcOptions = {},
): Promise<RpcResult<"listFiles">> {
  const directory = resolveDirectory(source.root, path);
  assertNotIgnored(source.root, directory.absolute);
  const files = (await listVisibleFiles(source, { directory, signal })).filter(createGlobFilter(directory, glob));
  const prefixLength = toWorkspacePath(directory, "").length;
  const omittedCounts = new Map<string, number>();
  const paths: string[] = [];
  for (const [, group] of [...Map.groupBy(files, countSlashes)].sort(([a], [b]) => a - b))
    for (const file of paths.length < limit ? group.sort() : group) {
      if (paths.length < limit) paths.push(file);
      else {
        const parent = file.slice(0, file.indexOf("/", prefixLength) + 1 || prefixLength) || "./";
        omittedCounts.set(parent, (omittedCounts.get(parent) ?? 0) + 1);
      }
    }
  return {
    paths: paths.sort(),
    total: files.length,
    omittedCounts: [...omittedCounts]
      .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
      .slice(0, MAX_OMITTED_DIRECTORY_COUNT),
  };
}
