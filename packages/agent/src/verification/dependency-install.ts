// A new pod has a checkout's files, but none of its installed dependencies.
import type { ToolCall } from "@glassbox/protocol";
import type { InstallKind, InstallScope, SandboxClient } from "@glassbox/runner-protocol";
import { isAllowed } from "../permissions/evaluate.ts";
import { executeAutomaticCall } from "../tool-calls/pipeline.ts";
import { ADD_DEPENDENCIES_TOOL_NAME } from "../tools/add-dependencies.ts";
import { type Command, getRevertedChanges } from "../tools/command-execution.ts";
import { applyInstallKind, buildInstallCommand } from "../tools/package-manager.ts";
import type { TurnContext } from "../turn.ts";

const PROGRAM_TOOL_NAMES = ["run_command", "run_code", "check", "resolve_symbol"];
/** Their results have type errors, which come from the project's own compiler. */
const EDIT_TOOL_NAMES = ["edit_file", "write_file", "apply_patch"];
/** The git commands whose hooks usually run the project's tools. */
const HOOK_COMMAND = /\b(commit|push|merge|rebase)\b/;

export const needsDependencies = ({ name, arguments: text }: ToolCall): boolean =>
  PROGRAM_TOOL_NAMES.includes(name) || EDIT_TOOL_NAMES.includes(name) || (name === "git" && HOOK_COMMAND.test(text));

/** Calls `runCommand` with each install command that the checkout's pod needs. It does nothing without a pod. */
export async function runMissingInstalls(
  workspace: SandboxClient,
  runCommand: (command: Command) => Promise<unknown>,
  signal?: AbortSignal,
  scope?: InstallScope,
): Promise<void> {
  await workspace.remoteDependencies?.installMissing(
    async (cwd, kind) => {
      for (const project of applyInstallKind(await workspace.inspectPackages({ cwd, includesPodInstall: true }), kind))
        await runCommand({ ...buildInstallCommand(project), revertedChanges: getRevertedChanges(kind) });
    },
    signal,
    scope,
  );
}

/** Adds an install step for each project that needs one. It does nothing without a pod. */
export async function installMissingDependencies(turn: TurnContext): Promise<void> {
  const { workspace, permissions, signal } = turn;
  if (!workspace.remoteDependencies || signal.aborted) return;
  let unsupportedCount = 0;

  async function addInstallStep(cwd: string, kind: InstallKind): Promise<void> {
    // In a monorepo, one step says that the package manager has no scriptless install.
    const isUnsupported =
      kind === "scriptless" &&
      !applyInstallKind(await workspace.inspectPackages({ cwd, includesPodInstall: true }), kind).length;
    if (isUnsupported && unsupportedCount++) return;
    await executeAutomaticCall(turn, ADD_DEPENDENCIES_TOOL_NAME, {
      ...(cwd && { cwd }),
      ...(kind !== "full" && { kind }),
    });
  }

  try {
    const isScriptless = !isAllowed({ kind: "verify" }, permissions.getPolicy());
    await workspace.remoteDependencies.installMissing(addInstallStep, signal, { isScriptless });
  } catch (error) {
    // The step that follows reports a pod that does not start.
    if (!signal.aborted) turn.reportError(error, "installMissingDependencies");
  }
}
