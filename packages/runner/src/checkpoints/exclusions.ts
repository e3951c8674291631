// Decides which directories checkpoints exclude: those that tools regenerate and git does not track.

import { execFile } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { ECOSYSTEMS } from "@glassbox/ecosystems";
import { classifyDirectoryName } from "@glassbox/runner-protocol";
import ignore from "ignore";

const MAX_GITIGNORE_BYTES = 1e6;
const GIT_TIMEOUT_MS = 10_000;

/** Returns the ancestors of `path` up to and including `root`, nearest first. */
function listAncestors(path: string, root: string): string[] {
  return path === root || path === dirname(path) ? [] : [dirname(path), ...listAncestors(dirname(path), root)];
}

/** The nearest `.gitignore` with a matching rule decides. The search ends at the root of a repository. */
function isIgnored(root: string, directory: string): boolean {
  for (const ancestor of listAncestors(directory, root)) {
    const ignorePath = join(ancestor, ".gitignore");
    const stats = statSync(ignorePath, { throwIfNoEntry: false });
    const isReadable = stats?.isFile() && stats.size < MAX_GITIGNORE_BYTES;
    const { ignored, unignored } = ignore({ ignorecase: false })
      .add(isReadable ? new TextDecoder().decode(readFileSync(ignorePath)) : "")
      .test(`${relative(ancestor, directory)}/`);
    if (ignored || unignored || existsSync(join(ancestor, ".git"))) return ignored;
  }
  return false;
}

async function hasTrackedFiles(directory: string): Promise<boolean> {
  if (!listAncestors(directory, "/").some((ancestor) => existsSync(join(ancestor, ".git")))) return false;
  const options = ["-c", "safe.directory=*", "-c", "core.fsmonitor=false", "--literal-pathspecs"];
  const { promise, resolve } = Promise.withResolvers<boolean>();
  // Any output answers the question, so the error from exceeding `maxBuffer` is expected.
  execFile(
    "git",
    [...options, "ls-files", "--", basename(directory)],
    { cwd: dirname(directory), maxBuffer: 100, timeout: GIT_TIMEOUT_MS },
    (_error, stdout) => resolve(stdout !== ""),
  );
  return promise;
}

/** Whether an excluded directory is one in which people also keep results, unlike a dependency or a tool's cache. */
export const canContainResults = (path: string): boolean => /(^|\/)(dist|build|out|target|coverage)$/.test(path);

export const isPackageDirectory = (path: string): boolean => /(^|\/)node_modules$/.test(path);

const isBuildToolOutput = (directory: string): boolean =>
  ECOSYSTEMS.some(
    ({ outputDirectory, manifests }) =>
      outputDirectory === basename(directory) && manifests.some((name) => existsSync(join(directory, "..", name))),
  );

/** `path` is relative to `root`, and not encoded. */
export async function isExcludedDirectory(root: string, path: string): Promise<boolean> {
  const directory = join(root, path);
  const { isCache, isDependency, canBeVirtualEnvironment, canBeOutput } = classifyDirectoryName(basename(path));
  if (isCache) return true;
  const isGenerated =
    isDependency ||
    (canBeVirtualEnvironment && existsSync(join(directory, "pyvenv.cfg"))) ||
    (canBeOutput && (isBuildToolOutput(directory) || isIgnored(root, directory)));
  return isGenerated && !(await hasTrackedFiles(directory));
}
