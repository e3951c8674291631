// Prepares the calls that run programs in the sandbox.
import { type ErrorInfo, isAppError, toErrorInfo } from "@glassbox/protocol";
import type {
  CommandResult,
  CommandSpec,
  ExecutionOptions,
  InstallKind,
  RevertedChanges,
  SandboxClient,
} from "@glassbox/runner-protocol";
import { createCommandResult, type ExecutionState } from "./command-result.ts";
import type { PermissionGrant, PreparedCall, ToolContext, ToolResult } from "./tool.ts";

export const DEFAULT_TIMEOUT_SECONDS = 300;

export interface CommandDependencies {
  workspace: SandboxClient;
  /** Added to the environment of every command. */
  env?: Record<string, string>;
  /** A private chat's output is not saved to a file, which the commands of other chats could read. */
  isPrivate(): boolean;
}

export interface CommandSequenceDependencies extends CommandDependencies {
  /** Set if the commands install what a pod lacks. Plan mode allows only `scriptless`. */
  podInstallKind?: InstallKind;
}

export const getRevertedChanges = (kind: InstallKind): RevertedChanges => (kind === "scriptless" ? "all" : "lockFiles");

export type Command = Omit<CommandSpec, "policy" | "allowUnsandboxed">;

/** Connects one call's sandbox operations to its abort signal, its live output and its approvals for hosts. */
export interface Execution extends ExecutionState {
  options: ExecutionOptions;
}

export function createExecution({ isPrivate }: CommandDependencies, context: ToolContext): Execution {
  const { signal } = context;
  const hostDenials: ErrorInfo[] = [];
  const options: ExecutionOptions = {
    signal,
    onOutput: context.emitOutput,
    skipOutputFile: isPrivate(),
    async requestHostAccess(host, connectionSignal) {
      try {
        await context.requestHostAccess(host, connectionSignal);
        return true;
      } catch (error) {
        // An unattended turn and a withdrawn request deny access too. The sandbox reports those as violations.
        if (isAppError(error, "denied_by_user")) hostDenials.push(toErrorInfo(error));
        return false;
      }
    },
  };
  return { signal, hostDenials, options };
}

function executeCommand(
  { workspace, env }: CommandDependencies,
  spec: CommandSpec,
  { options }: Execution,
): Promise<CommandResult> {
  return workspace.executeCommand({ ...spec, env: { ...env, ...spec.env } }, options);
}

interface CommandOptions {
  /** The command's shell text, which command rules can allow. */
  script?: string;
  /** Asks to run it without the sandbox. */
  isOutside?: boolean;
  /** Runs it in the read-only sandbox, even if the mode allows writing. */
  prefersReadOnly?: boolean;
}

/** Prepares a command that the model wrote. */
export async function prepareCommand(
  dependencies: CommandDependencies,
  context: ToolContext,
  { isOutside, prefersReadOnly, script, ...command }: Command & CommandOptions,
): Promise<PreparedCall> {
  const isSandboxed = await dependencies.workspace.isSandboxed();
  const isWriteProtected = ({ isReadOnly }: PermissionGrant): boolean =>
    Boolean(isSandboxed && !isOutside && (isReadOnly || prefersReadOnly));
  return {
    permission: { kind: "command", isSandboxed, isOutside, script, supportsReadOnly: true },
    isWriteProtected,
    async execute(grant) {
      const execution = createExecution(dependencies, context);
      const policy = isOutside ? "none" : isWriteProtected(grant) ? "readOnly" : "workspace";
      const spec: CommandSpec = { ...command, policy, allowUnsandboxed: !isSandboxed };
      const output = await executeCommand(dependencies, spec, execution);
      const runningId = output.running ? output.id : undefined;
      const claim = {
        startedAt: output.startedAt,
        ...(command.background ? { processId: runningId } : { jobId: runningId }),
      };
      return { ...createCommandResult(output, execution, grant), claim };
    },
  };
}

/**
 * Prepares a call that runs commands of the tool's own choosing, all of which may write. An approver is shown
 * `titles`, and each command's title precedes its live output.
 */
export async function prepareCommandSequence(
  dependencies: CommandSequenceDependencies,
  context: ToolContext,
  titles: string[],
  execute: (runCommand: (command: Command) => Promise<CommandResult>, execution: Execution) => Promise<ToolResult>,
): Promise<PreparedCall> {
  const isSandboxed = await dependencies.workspace.isSandboxed();
  const { podInstallKind } = dependencies;
  const script = titles.join("\n");
  return {
    permission: {
      kind: "command",
      isSandboxed,
      script,
      program: script,
      supportsReadOnly: podInstallKind === "scriptless",
    },
    execute() {
      const execution = createExecution(dependencies, context);
      function runCommand(command: Command): Promise<CommandResult> {
        context.emitOutput(`$ ${command.title}\n`);
        const spec: CommandSpec = { ...command, policy: "workspace", allowUnsandboxed: !isSandboxed };
        if (podInstallKind) spec.revertedChanges = getRevertedChanges(podInstallKind);
        return executeCommand(dependencies, spec, execution);
      }
      return execute(runCommand, execution);
    },
  };
}
