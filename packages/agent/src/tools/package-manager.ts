// Builds and runs the commands that add and install packages.
import { posix } from "node:path";
import {
  ECOSYSTEMS,
  FALLBACK_PROGRAMS,
  getEcosystem,
  quoteArguments,
  type RequestedPackage,
} from "@glassbox/ecosystems";
import { AppError, stripTerminalCodes } from "@glassbox/protocol";
import type { CommandResult, InstallKind, RpcResult, SandboxClient } from "@glassbox/runner-protocol";
import type { Command } from "./command-execution.ts";
import { hasSucceeded } from "./command-result.ts";

export type Project = RpcResult<"inspectPackages">[number] & { installSetup?: string };

const INSTALL_TIMEOUT_MS = 15 * 60_000;
const ARCHIVE_EXTENSION = /\.(tgz|tar|tar\.gz|whl|zip)$/i;

/** Defines each missing program that `script` names. An OS sandbox has them on PATH, but other backends do not. */
export function defineFallbacks(script: string): string {
  const words = script.split(/\s+/);
  return FALLBACK_PROGRAMS.filter(([name]) => words.includes(name))
    .map(([name, body]) => `command -v ${name} >/dev/null || ${name}() (\n${body}\n)\n`)
    .join("");
}

/** Returns the paths that a package manager writes when it adds or installs packages in `directory`. */
export function listInstallPaths(directory: string, ecosystems = ECOSYSTEMS): string[] {
  const segments = directory.split("/").filter(Boolean);
  // In a monorepo, the outputs can be in any parent directory of the project.
  const directories = ["", ...segments.map((_, index) => segments.slice(0, index + 1).join("/"))];
  return ecosystems.flatMap(({ manifests, lockFiles, installOutputs = [] }) => [
    ...manifests.map((name) => posix.join(directory, name)),
    ...directories.flatMap((parent) => [...lockFiles, ...installOutputs].map((name) => posix.join(parent, name))),
  ]);
}

/** `argv` is passed as positional parameters, so the shell never parses it. */
export function buildCommand(argv: string[], cwd: string): Command {
  return {
    argv: ["bash", "-c", `${defineFallbacks(argv.join(" "))}"$@"`, "bash", ...argv],
    title: quoteArguments(argv),
    cwd,
    timeoutMs: INSTALL_TIMEOUT_MS,
  };
}

function buildScriptCommand(script: string, cwd: string): Command {
  return { argv: ["bash", "-c", defineFallbacks(script) + script], title: script, cwd, timeoutMs: INSTALL_TIMEOUT_MS };
}

export function buildInstallCommand({ installCommand, installSetup, directory }: Project): Command {
  const script = installSetup ? `${installSetup}\n${installCommand}` : installCommand;
  return { ...buildScriptCommand(script, directory), title: installCommand };
}

/** Gives each project the `installCommand` of a pod's install. A project that cannot be installed in that way is omitted. */
export function applyInstallKind(projects: Project[], kind: InstallKind): Project[] {
  return projects.flatMap((project) => {
    // A build downloads the packages of the other ecosystems, whose installs could change a lock file.
    if (!project.podInstall) return [];
    const {
      command: full = project.installCommand,
      scriptlessCommand: scriptless,
      scriptlessSetup,
      rebuildCommand,
    } = project.podInstall;
    const installCommand = { full, scriptless, rebuild: rebuildCommand ?? full }[kind];
    return installCommand
      ? { ...project, installCommand, installSetup: kind === "scriptless" ? scriptlessSetup : undefined }
      : [];
  });
}

export function buildAddCommand(project: Project, packages: RequestedPackage[], isDev: boolean): Command {
  if (!project.addCommands) throw new AppError("package_manifest_unsupported");
  const specifiers = quoteArguments(packages.map(({ specifier }) => specifier));
  return buildScriptCommand(`${project.addCommands[isDev ? "dev" : "main"]} ${specifiers}`, project.directory);
}

/** Returns undefined unless `specifier` names a package in the registry of `project`. */
export function parseSpecifier(specifier: string, project: Project): RequestedPackage | undefined {
  const [, name, version = ""] = specifier.match(getEcosystem(project.ecosystem).specifier.pattern) ?? [];
  const isValid = name && !ARCHIVE_EXTENSION.test(specifier) && !ARCHIVE_EXTENSION.test(name);
  return isValid ? { specifier, name, version } : undefined;
}

export interface InstallContext {
  workspace: SandboxClient;
  signal: AbortSignal;
  runCommand(command: Command): Promise<CommandResult>;
}

/** The last command that ran, and the manifest that Glassbox itself changed. */
export interface InstallResult {
  title: string;
  output: CommandResult;
  declaredPaths: string[];
}

/** Stops at the first project whose install fails. Returns undefined for no projects. */
export async function installProjects(
  { runCommand }: InstallContext,
  projects: Project[],
): Promise<InstallResult | undefined> {
  let result: InstallResult | undefined;
  for (const command of projects.map(buildInstallCommand)) {
    result = { title: command.title, output: await runCommand(command), declaredPaths: [] };
    if (!hasSucceeded(result.output)) break;
  }
  return result;
}

/** A manifest changes only after the package manager has accepted the packages. */
export async function addPackages(
  context: InstallContext,
  project: Project,
  packages: RequestedPackage[],
  isDev: boolean,
): Promise<InstallResult> {
  const { workspace, signal, runCommand } = context;
  const command = buildAddCommand(project, packages, isDev);
  const output = await runCommand(command);
  const result = { title: command.title, output, declaredPaths: [] };
  if (!hasSucceeded(output) || !project.needsDeclaration) return result;
  const { ecosystem, directory } = project;
  const text = stripTerminalCodes(`${output.head}\n${output.tail}`);
  const path = await workspace.declarePackages({ ecosystem, directory, packages, isDev, output: text }, { signal });
  const updatedProjects = await workspace.inspectPackages({ cwd: getManifestPath(project) }, { signal });
  return { ...result, ...(await installProjects(context, updatedProjects)), declaredPaths: [path] };
}

export function getManifestPath({ directory, manifest }: Project): string {
  return posix.join(directory, manifest);
}

export function formatUninstalledNote(directory: string): string {
  return directory
    ? `Dependencies are not installed in ${directory}: add_dependencies with that cwd and no packages installs them all`
    : "Dependencies are not installed: add_dependencies without packages installs them all";
}
