// Describes a project's package manager and dependencies, and declares packages in its manifest.
import { readdirSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { ECOSYSTEMS, getEcosystem, MANIFEST_NAMES } from "@glassbox/ecosystems";
import { AppError } from "@glassbox/protocol";
import type { RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import { tryFileAccess } from "../file-errors.ts";
import type { ChangeOptions } from "../files/change.ts";
import { writeFile } from "../files/write.ts";
import { resolveDirectory, resolvePath } from "../paths/resolve.ts";
import { loadTextFile } from "../text/text-file.ts";
import { findNearest, readSourceText } from "./lookup.ts";
import { openProjectDirectory } from "./project-directory.ts";

const MAX_UNINSTALLED_PROJECTS = 5;

type Projects = RpcResult<"inspectPackages">;

/** Describes each project whose manifest is in `directory`, which is relative to `root`. */
export function inspectDirectory(root: string, directory: string, manifestNames = MANIFEST_NAMES): Promise<Projects> {
  const project = openProjectDirectory(root, join(root, directory));
  const inspections = ECOSYSTEMS.flatMap(({ name: ecosystem, manifests, inspectPackages }) => {
    const manifest = manifests.find((name) => manifestNames.includes(name) && project.has(name));
    return manifest ? inspectPackages(project).then((info) => ({ ...info, ecosystem, directory, manifest })) : [];
  });
  return Promise.all(inspections);
}

export async function inspectPackages(
  root: string,
  { cwd, includesPodInstall }: RpcParams["inspectPackages"],
): Promise<Projects> {
  const isManifest = cwd !== undefined && MANIFEST_NAMES.includes(basename(cwd));
  const manifestNames = isManifest ? [basename(cwd)] : MANIFEST_NAMES;
  const manifest = findNearest(root, resolveDirectory(root, isManifest ? dirname(cwd) : cwd).path, manifestNames);
  if (!manifest) return [];
  const projects = await inspectDirectory(root, relative(root, dirname(manifest)), manifestNames);
  if (!includesPodInstall) return projects;
  const directory = openProjectDirectory(root, dirname(manifest));
  return Promise.all(
    projects.map(async (project) => ({
      ...project,
      podInstall: await getEcosystem(project.ecosystem).planPodInstall?.(directory),
    })),
  );
}

export async function declarePackages(
  root: string,
  { ecosystem, directory, ...declaration }: RpcParams["declarePackages"],
  options: ChangeOptions,
): Promise<string> {
  const project = openProjectDirectory(root, resolveDirectory(root, directory).absolute);
  const edit = await getEcosystem(ecosystem).declarePackages?.(project, declaration);
  const path = join(directory, edit?.path ?? "");
  // The definition has seen a manifest that cannot be read as an empty one.
  const isUnreadable = edit && lstatIfExists(join(root, path)) && readSourceText(root, path) === undefined;
  if (!edit || isUnreadable) throw new AppError("package_manifest_unsupported");
  const file = tryFileAccess(() => loadTextFile(resolvePath(root, path)));
  const readState = file ? { [file.path]: { version: file.version, isComplete: true } } : {};
  writeFile(root, { path, content: edit.text, readState }, options);
  return path;
}

/** Returns those of `directories` with a project that declares dependencies and has none installed. */
export async function selectUninstalledProjects(root: string, directories: string[]): Promise<string[]> {
  const projects = await Promise.all([...new Set(directories)].map((directory) => inspectDirectory(root, directory)));
  const uninstalledProjects = projects
    .flat()
    .filter(({ dependencies }) => dependencies.length && !dependencies.some(({ installed }) => installed));
  return [...new Set(uninstalledProjects.map(({ directory }) => directory))].slice(0, MAX_UNINSTALLED_PROJECTS);
}

/** Like `selectUninstalledProjects`, for `directory` and its children. */
export function findUninstalledProjects(root: string, directory = ""): Promise<string[]> {
  const children = readdirSync(join(root, directory), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
    .map(({ name }) => join(directory, name));
  return selectUninstalledProjects(root, [directory, ...children]);
}
