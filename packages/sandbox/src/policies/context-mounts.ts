// The read-only mounts of the rules, skills, commands and agent definitions outside a workspace.
import { existsSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { findEnclosingRepository } from "@glassbox/git";
import { listSourcePaths, type OuterDirectories } from "@glassbox/runner-protocol";
import { isWithin, resolveRealPath, tryOrDefault } from "@glassbox/system";
import type { SandboxPaths } from "../paths.ts";
import type { Mount } from "./mounts.ts";

export function findOuterDirectories({
  root,
  forbiddenRoots,
}: Pick<SandboxPaths, "root" | "forbiddenRoots">): OuterDirectories {
  const worktreeRoot = findEnclosingRepository(root, root, forbiddenRoots)?.worktreeRoot ?? root;
  const ancestors: string[] = [];
  for (let directory = root; directory !== worktreeRoot; directory = dirname(directory))
    ancestors.unshift(dirname(directory));
  return { ancestors, userHome: resolveRealPath(homedir()) };
}

/** Lists each source in the user's home, and the targets of its symbolic links, with which skills are often installed. */
export function listUserSourcePaths(): string[] {
  return listSourcePaths([resolveRealPath(homedir())], true)
    .filter(existsSync)
    .flatMap((directory) => {
      const targets = tryOrDefault(() => readdirSync(directory, { withFileTypes: true }), [])
        .filter((entry) => entry.isSymbolicLink())
        .map(({ name }) => resolve(directory, readlinkSync(join(directory, name))));
      return [directory, ...targets.filter(existsSync)];
    });
}

/** A repository can contain any link, so only one to another source or to a Markdown file in it is followed. */
export function listAncestorSourceMounts(paths: SandboxPaths): Mount[] {
  const { ancestors } = findOuterDirectories(paths);
  const sourcePaths = listSourcePaths(ancestors, false);
  const isSafeTarget = (target: string): boolean =>
    (sourcePaths.includes(target) || (target.endsWith(".md") && isWithin(ancestors[0] ?? paths.root, target))) &&
    !paths.hiddenPaths.some((hiddenPath) => isWithin(hiddenPath, target) && !isWithin(hiddenPath, paths.root));
  return sourcePaths
    .filter((path) => existsSync(path) && !isWithin(path, paths.root))
    .map((path) => ({ path, access: "read" as const, source: realpathSync(path) }))
    .filter(({ source }) => isSafeTarget(source));
}
