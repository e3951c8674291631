// Finds a project's type check, lint, test and build commands.

import { readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { ECOSYSTEMS, MANIFEST_NAMES } from "@glassbox/ecosystems";
import { AppError, CheckKind } from "@glassbox/protocol";
import type { RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import { resolveDirectory, resolvePath } from "../paths/resolve.ts";
import { findFirstExisting, listPathAndAncestors } from "./lookup.ts";
import { findUninstalledProjects, selectUninstalledProjects } from "./packages.ts";
import { openProjectDirectory } from "./project-directory.ts";
import { findScopedCommand } from "./scoped-checks.ts";

type Overrides = RpcParams["findChecks"]["overrides"];
type Check = RpcResult<"findChecks">["checks"][number];

const LOCK_FILES = ECOSYSTEMS.flatMap(({ lockFiles }) => lockFiles);

/** One directory can contain projects in several languages. An override replaces all detected commands of its kind. */
async function findDirectoryChecks(root: string, directory: string, overrides: Overrides): Promise<Check[]> {
  const configured = Object.entries(overrides).flatMap(([fileName, commands]) =>
    findFirstExisting(directory, [fileName]) ? [{ commands, isCompiled: false }] : [],
  );
  const project = openProjectDirectory(root, directory);
  const detected = await Promise.all(
    ECOSYSTEMS.filter(({ supersededBy }) => !supersededBy || !project.has(supersededBy)).map(
      async ({ findChecks, isCompiled }) => ({ commands: await findChecks(project), isCompiled }),
    ),
  );
  return CheckKind.options.flatMap((kind) =>
    (configured.some(({ commands }) => kind in commands) ? configured : detected).flatMap(
      ({ commands, isCompiled }) => {
        const { [kind]: command, types } = commands;
        const prerequisite = isCompiled && kind !== "types" ? types : undefined;
        return command ? [{ kind, command, folder: relative(root, directory), prerequisite }] : [];
      },
    ),
  );
}

/** For each kind, returns the checks of the nearest project at or above `startPath` that has any. */
async function findNearestChecks(root: string, startPath: string, overrides: Overrides): Promise<Check[]> {
  const projectFiles = [...MANIFEST_NAMES, ...Object.keys(overrides)];
  const checks: Check[] = [];
  for (const directory of listPathAndAncestors(root, startPath).filter((path) => lstatIfExists(path)?.isDirectory())) {
    if (directory !== root && !findFirstExisting(directory, projectFiles)) continue;
    const coveredKinds = new Set(checks.map(({ kind }) => kind));
    const directoryChecks = await findDirectoryChecks(root, directory, overrides);
    checks.push(...directoryChecks.filter(({ kind }) => !coveredKinds.has(kind)));
    if (findFirstExisting(directory, LOCK_FILES)) break;
  }
  return checks;
}

/** Returns the distinct checks for `startPaths`, ordered by kind. */
async function collectChecks(root: string, startPaths: string[], overrides: Overrides): Promise<Check[]> {
  const searches = [...new Set(startPaths)].map((startPath) => findNearestChecks(root, startPath, overrides));
  const checks = (await Promise.all(searches)).flat();
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()].sort(
    (a, b) => CheckKind.options.indexOf(a.kind) - CheckKind.options.indexOf(b.kind),
  );
}

async function findUnscopedChecks(
  root: string,
  { cwd, paths, overrides }: RpcParams["findChecks"],
): Promise<RpcResult<"findChecks">> {
  if (cwd === undefined && paths.length) {
    const startPaths = paths.map((path) => (lstatIfExists(join(root, path))?.isDirectory() ? path : dirname(path)));
    return { root, checks: await collectChecks(root, startPaths, overrides) };
  }
  const { path: directory, absolute } = resolveDirectory(root, cwd);
  const checks = await collectChecks(root, [directory], overrides);
  if (checks.length) return { root, directory, checks };
  const childPaths = readdirSync(absolute)
    .filter((name) => !/^\.|^node_modules$/.test(name))
    .map((name) => join(directory, name));
  return { root, directory, checks: await collectChecks(root, childPaths, overrides) };
}

/** Returns `params.paths` relative to `root`. */
function resolveCheckPaths(root: string, { cwd, paths, hasExplicitPaths }: RpcParams["findChecks"]): string[] {
  if (!hasExplicitPaths)
    return paths.map((path) => resolvePath(root, path, { noFollow: true, onlySandboxRules: true }).path);
  const baseDirectories = [resolveDirectory(root, cwd).absolute, root];
  return paths.map((path) => {
    for (const baseDirectory of baseDirectories) {
      const resolved = resolvePath(root, resolve(baseDirectory, path), { noFollow: true, onlySandboxRules: true });
      if (lstatIfExists(resolved.absolute)) return resolved.path;
    }
    throw new AppError("path_not_found", { path });
  });
}

export async function findChecks(root: string, params: RpcParams["findChecks"]): Promise<RpcResult<"findChecks">> {
  const paths = resolveCheckPaths(root, params);
  const { directory, checks } = await findUnscopedChecks(root, { ...params, paths });
  // Without its dependencies, a project can seem to have no checks.
  const uninstalledDirectories = await (checks.length
    ? selectUninstalledProjects(
        root,
        checks.map((check) => check.folder),
      )
    : findUninstalledProjects(root, directory));
  const scopedChecks = checks.map((check) => ({ ...check, scopedCommand: findScopedCommand(root, check, paths) }));
  return { root, directory, checks: scopedChecks, uninstalledDirectories };
}
