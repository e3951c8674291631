import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@glassbox/protocol";
import type {
  RpcOptions,
  RpcParams,
  RpcResult,
  RunnerApi,
  RunnerConfig,
  TerminalOperations,
} from "@glassbox/runner-protocol";
import pTimeout from "p-timeout";
import { resolveDirectory } from "../paths/resolve.ts";
import { prepareCommandMasking } from "../secrets/command-masking.ts";
import type { SecretRegistry } from "../secrets/secret-registry.ts";
import { createTerminalService } from "../terminals/terminal-service.ts";
import { startActivitySampler } from "./activity.ts";
import { type Command, startCommand } from "./command.ts";
import { captureGitSymlinks } from "./git-symlinks.ts";
import { createResourceMonitor, type MonitoredCommand } from "./resource-monitor.ts";
import { deleteSavedOutputs } from "./saved-output.ts";
import { createShellLauncher } from "./shell-launcher.ts";
import { openStandardStreams } from "./standard-streams.ts";

/** Bounds the wait for output after the shell exits, because a background child can hold the pipe open. */
const DRAIN_TIMEOUT_MS = 150;
/** A background command counts as started after this long without output. */
const STARTUP_IDLE_MS = 2000;
const STARTUP_TIMEOUT_MS = 30_000;
const STARTUP_POLL_INTERVAL_MS = 40;
/** A server prints its URL shortly after it starts to listen. */
const BANNER_DELAY_MS = 100;
const MAX_ENDED_PROCESSES = 10;

export interface CommandService {
  operations: Pick<
    RunnerApi,
    "runCommand" | "writeStdin" | "watchStdout" | "readProcess" | "stopProcess" | "deleteSavedOutputs" | "listProcesses"
  > &
    TerminalOperations;
  hasForegroundCommand(): boolean;
  killAll(): void;
}

const drainOutput = (command: Command): Promise<void> =>
  pTimeout(command.outputClosed, { milliseconds: DRAIN_TIMEOUT_MS, message: false });

/** Resolves when a background command listens on a port, or stops producing output. */
async function waitForStartup(command: Command, signal: AbortSignal): Promise<void> {
  const deadline = performance.now() + STARTUP_TIMEOUT_MS;
  while (command.getIdleMs() < STARTUP_IDLE_MS && performance.now() < deadline) {
    await sleep(STARTUP_POLL_INTERVAL_MS, undefined, { signal });
    if (command.listPorts().length) return sleep(BANNER_DELAY_MS, undefined, { signal });
  }
}

/** Waits until `command` exits, `signal` aborts or, if `isBackground`, it has started. Returns whether it was stopped. */
async function waitForCommand(command: Command, isBackground: boolean, signal?: AbortSignal): Promise<boolean> {
  const race = new AbortController();
  const finished = command.exited.then(() => drainOutput(command));
  if (!signal?.aborted)
    await Promise.race([
      finished,
      ...(signal ? [once(signal, "abort", { signal: race.signal })] : []),
      ...(isBackground ? [waitForStartup(command, race.signal)] : []),
    ]);
  race.abort();
  if (!signal?.aborted) return false;
  await command.stop();
  await finished;
  return true;
}

function takeUpdate(command: Command): RpcResult<"readProcess"> {
  const { recent: _, ...state } = command.getState(command.isRunning());
  return { ...state, ...command.takeOutput() };
}

/** Runs commands, and tracks those that are still running when their call returns. */
export function createCommandService(
  config: RunnerConfig,
  secrets: SecretRegistry,
  listWorktreeRoots: () => string[],
): CommandService {
  const { root, outputDirectory, limits } = config;
  const terminals = createTerminalService(config, secrets, () => monitor?.start());
  const launchShell = createShellLauncher(limits);
  const foregroundCommands = new Map<string, Command>();
  const backgroundCommands = new Map<string, Command>();

  const listCommands = (): [id: string, command: Command][] => [...foregroundCommands, ...backgroundCommands];
  const listMonitored = (): MonitoredCommand[] => [
    ...listCommands().map(([, command]) => command),
    ...terminals.listRunning(),
  ];
  const monitor = limits && createResourceMonitor(limits, listMonitored);

  function getBackgroundCommand(id: string): Command {
    const command = backgroundCommands.get(id);
    if (!command) throw new AppError("process_not_found", { id });
    return command;
  }

  function addBackgroundCommand(id: string, command: Command): void {
    backgroundCommands.set(id, command);
    const endedCommands = [...backgroundCommands].filter(([, candidate]) => !candidate.isRunning());
    for (const [endedId] of endedCommands.slice(0, -MAX_ENDED_PROCESSES)) backgroundCommands.delete(endedId);
  }

  async function runCommand(
    params: RpcParams["runCommand"],
    { signal, onOutput }: RpcOptions = {},
  ): Promise<RpcResult<"runCommand">> {
    await secrets.ensureScanned();
    const workingDirectory = resolveDirectory(root, params.cwd).absolute;
    // Node's own error would quote the command, and be logged as unexpected.
    if (params.argv.some((word) => word.includes("\0"))) throw new AppError("command_contains_nul");
    const maskChunk = prepareCommandMasking(secrets, params.argv, workingDirectory);
    signal?.throwIfAborted();

    const title = secrets.getMasker().mask(params.title);
    const restoreGitSymlinks = captureGitSymlinks(listWorktreeRoots());
    using streams = params.stdin === undefined ? undefined : openStandardStreams(outputDirectory, params.stdin);
    using sampler = startActivitySampler(root);
    const command = await startCommand(
      { ...params, title },
      { workingDirectory, outputDirectory, launchShell, maskChunk, streams, onOutput },
    );
    foregroundCommands.set(params.id, command);
    monitor?.start();
    const stopped = !params.hasStdioPipes && (await waitForCommand(command, params.background ?? false, signal));
    const activity = sampler.getActivity();
    if (restoreGitSymlinks()) command.addNotice(new AppError("sandbox_git_symlink_restored"));
    monitor?.reportFullDirectories(command);
    command.stopStreaming();
    foregroundCommands.delete(params.id);
    secrets.scanIfDue();
    const update = takeUpdate(command);
    if (update.running) addBackgroundCommand(params.id, command);
    const stdout = streams && prepareCommandMasking(secrets, params.argv, workingDirectory)(streams.readStdout(), true);
    return { ...update, stopped, activity, stdout };
  }

  return {
    operations: {
      ...terminals.operations,
      runCommand,
      async writeStdin({ id, text }) {
        getBackgroundCommand(id).pipes?.stdin.write(text);
        return null;
      },
      async watchStdout({ id }, { onOutput } = {}) {
        const command = getBackgroundCommand(id);
        command.pipes?.stdout.setEncoding("utf8").on("data", (text: string) => onOutput?.(text));
        await command.exited;
        await drainOutput(command);
        return null;
      },
      readProcess: async ({ id }) => takeUpdate(getBackgroundCommand(id)),
      async stopProcess({ id }) {
        const command = getBackgroundCommand(id);
        await command.stop();
        await drainOutput(command);
        return command.getState(false);
      },
      async deleteSavedOutputs() {
        const runningIds = listCommands().flatMap(([id, command]) => (command.isRunning() ? id : []));
        deleteSavedOutputs(outputDirectory, runningIds);
        return null;
      },
      listProcesses: async () => [
        ...[...backgroundCommands.values()].map((command) => ({
          ...command.getState(command.isRunning()),
          // Every member sees this list, and an MCP server can log the calls of a private chat.
          ...(command.pipes && { recent: "" }),
        })),
        ...terminals.listStates(),
      ],
    },
    hasForegroundCommand: () => foregroundCommands.size > 0,
    killAll() {
      for (const command of listMonitored()) command.kill();
    },
  };
}
