// Finds the formatter and linter commands that a project has configured to fix its files.

import { dirname, relative } from "node:path";
import { FIXERS, type ProjectDirectory } from "@glassbox/ecosystems";
import type { RpcParams } from "@glassbox/runner-protocol";
import { tryFileAccess } from "../file-errors.ts";
import { resolvePath } from "../paths/resolve.ts";
import { UTF8 } from "../text/encoding.ts";
import { type LoadedFile, loadTextFile } from "../text/text-file.ts";
import type { FixerCommand } from "./fixer-replay.ts";
import { listPathAndAncestors } from "./lookup.ts";
import { openProjectDirectory } from "./project-directory.ts";

/**
 * Loads `path` if a fixer can rewrite it safely. Fixers assume valid UTF-8, and they write in place, which would also
 * change the file's other hard links.
 */
export function loadFixableFile(root: string, path: string): LoadedFile | undefined {
  const file = tryFileAccess(() => loadTextFile(resolvePath(root, path, { forWrite: true })));
  const isFixable = file?.encoding === UTF8 && file.stats.nlink === 1 && Buffer.from(file.rawText).equals(file.bytes);
  return isFixable ? file : undefined;
}

export function findFixers(root: string, { paths }: RpcParams["findFixers"]): FixerCommand[] {
  const commands = new Map<string, FixerCommand>();
  const files = paths.flatMap((path) => loadFixableFile(root, path) ?? []);
  const openedProjects = new Map<string, ProjectDirectory>();
  for (const { pathPattern, isConfigured, buildArgv } of FIXERS) {
    const projectsByDirectory = new Map<string, ProjectDirectory | undefined>();
    function openIfConfigured(directory: string): ProjectDirectory | undefined {
      const project = openedProjects.getOrInsertComputed(directory, () => openProjectDirectory(root, directory));
      return isConfigured(project) ? project : undefined;
    }
    for (const { path, location } of files.filter((file) => pathPattern.test(file.path))) {
      const project = listPathAndAncestors(root, dirname(path))
        .values()
        .map((ancestor) => projectsByDirectory.getOrInsertComputed(ancestor, openIfConfigured))
        .find(Boolean);
      const argv = project && buildArgv(project);
      if (!project || !argv) continue;
      const directory = relative(root, project.absolutePath);
      const command = commands.getOrInsert([directory, ...argv].join("\0"), { directory, argv });
      command.argv.push(`./${relative(project.absolutePath, location.absolute)}`);
    }
  }
  return [...commands.values()];
}
