// Installs dependencies and runs a project's checks outside a turn, for a merge.

import { posix } from "node:path";
import { getEcosystem } from "@glassbox/ecosystems";
import { AppError, type CheckResult, type ProjectSettings, stripTerminalCodes } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import { quote } from "shell-quote";
import { VerificationState } from "../state/verification.ts";
import { createCheckTool } from "../tools/check.ts";
import type { Command } from "../tools/command-execution.ts";
import { hasSucceeded } from "../tools/command-result.ts";
import { buildInstallCommand, getManifestPath } from "../tools/package-manager.ts";
import { runMissingInstalls } from "./dependency-install.ts";

const MAX_OUTPUT_LENGTH = 2000;

interface MergeCheckRequest {
  workspace: SandboxClient;
  settings: ProjectSettings;
  /** The changed files, whose projects are checked. */
  paths: string[];
  /** The changed manifests, whose dependencies are installed first. */
  manifests: string[];
  signal: AbortSignal;
}

/**
 * Returns a command for each project whose lock file is in `manifests`, or that lacks a dependency. A project that uses
 * pip is omitted if it has no virtual environment, because its packages are then installed elsewhere.
 */
async function listInstallCommands(workspace: SandboxClient, manifests: string[]): Promise<Command[]> {
  const commands = new Map<string, Command>();
  for (const [cwd, paths] of Map.groupBy(manifests, (path) => posix.dirname(path)))
    for (const project of await workspace.inspectPackages({ cwd })) {
      const { ecosystem, manager, dependencies } = project;
      if (manager === "pip" && !dependencies.some(({ installed }) => installed)) continue;
      const hasLockFile = paths.some((path) => getEcosystem(ecosystem).lockFiles.includes(posix.basename(path)));
      if (hasLockFile || dependencies.some(({ installed }) => !installed))
        commands.set(getManifestPath(project), buildInstallCommand(project));
    }
  return [...commands.values()];
}

/** Returns one shell command that installs what `manifests` declare, or undefined if nothing needs to be installed. */
export async function findInstallScript(workspace: SandboxClient, manifests: string[]): Promise<string | undefined> {
  const commands = await listInstallCommands(workspace, manifests);
  const scripts = commands.map(({ cwd, title }) => (cwd ? `(cd -- ${quote([cwd])} && ${title})` : title));
  return scripts.join(" && ") || undefined;
}

/** Nobody is asked for approval, so the commands need a sandbox, and reach only the hosts that are already allowed. */
export async function runMergeChecks(request: MergeCheckRequest): Promise<CheckResult[]> {
  const { workspace, settings, paths, manifests, signal } = request;
  if (!(await workspace.isSandboxed())) throw new AppError("merge_check_requires_sandbox");
  async function runInstall(command: Command): Promise<void> {
    const options = { signal, skipOutputFile: true, requestHostAccess: async () => false };
    const output = await workspace.executeCommand({ ...command, policy: "workspace" }, options);
    signal.throwIfAborted();
    if (hasSucceeded(output)) return;
    const text = stripTerminalCodes(output.head + output.tail)
      .slice(-MAX_OUTPUT_LENGTH)
      .toWellFormed();
    throw new AppError("merge_install_failed", { command: command.title, output: text.trim() });
  }
  await runMissingInstalls(workspace, runInstall, signal);
  for (const command of await listInstallCommands(workspace, manifests)) await runInstall(command);

  const verification = new VerificationState();
  for (const path of paths) verification.turn.uncheckedPaths.add(path);
  const tool = createCheckTool({
    workspace,
    settings,
    isAutomatic: false,
    isPrivate: () => true,
    getVerification: () => verification,
  });
  const context = {
    callId: "merge",
    signal,
    emitOutput() {},
    requestHostAccess: () => Promise.reject(new Error("Nobody can approve a host during a merge check.")),
  };
  const { details } = await (await tool.prepare({}, context)).execute({});
  signal.throwIfAborted();
  return details?.kind === "checks" ? details.checks : [];
}
