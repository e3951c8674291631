// Runs commands under a sandbox policy, each with its own proxy session and timeout, and tracks background processes.
import { randomBytes } from "node:crypto";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { duplexPair } from "node:stream";
import type { GitProcessSpec } from "@glassbox/git";
import { AppError, type ProcessSummary, prependNotices, type SandboxViolation } from "@glassbox/protocol";
import {
  type CommandActivity,
  type CommandResult,
  decodePath,
  type ExecutionOptions,
  type ProcessOutput,
  type SandboxClient,
  TERMINAL_ID_PREFIX,
} from "@glassbox/runner-protocol";
import { createPausableTimeout } from "@glassbox/system";
import type { SandboxHost } from "../host.ts";
import { PROXY_USERNAME, type ProxySession, type SandboxNetwork } from "../network/network.ts";
import type { SandboxPaths } from "../paths.ts";
import type { SandboxPolicy } from "../policies/policy.ts";
import type { RunnerClient } from "../runners/client.ts";
import type { RunnerPool } from "../runners/pool.ts";
import { createEditorHistoryCheck } from "./editor-history.ts";
import { buildProxyVariables, NON_INTERACTIVE_VARIABLES } from "./environment.ts";
import { remountStaleOverlays } from "./overlay-guard.ts";
import { type CommandSetup, createRunnerPreparer } from "./runner-setup.ts";
import { connectStdioProcess, STDIO_ID_PREFIX, type StdioProcess, type StdioProcessSpec } from "./stdio-process.ts";
import { createSandboxTerminals, type SandboxTerminals } from "./terminals.ts";
import { detectViolations } from "./violations.ts";
import { createWorkspaceGuard } from "./workspace-guard.ts";

/** More than one step runs. */
const MAX_ACTIVITY_COUNT = 50;

/** The limit for starting a process with `hasStdioPipes`, not for running it. */
const STDIO_START_TIMEOUT_MS = 60_000;

type ProcessSpec = GitProcessSpec & { hasStdioPipes?: boolean };
type CommandOutput = Pick<ProcessOutput, "head" | "tail" | "exitCode">;

/** Each count rises when a command that can write starts, and again when its call returns. */
export interface CommandCounts {
  /** Commands in the sandboxed main runner, which cannot write to a .git. */
  confined: number;
  /** Commands and hooks that git runs in another runner, or outside the sandbox. */
  privileged: number;
}

export interface CommandService extends Pick<SandboxClient, "readProcess" | "stopProcess"> {
  runCommand(command: ProcessSpec, policy: SandboxPolicy, options: ExecutionOptions): Promise<CommandResult>;
  /** Starts the process in the main runner, whose mounts stay current. It can reach only the hosts that are allowed. */
  startStdioProcess(spec: StdioProcessSpec): Promise<StdioProcess>;
  /** Lists the background processes of every runner, newest first, including those that ended recently. */
  listProcesses(): Promise<ProcessSummary[]>;
  getCommandCounts(): CommandCounts;
  /** Returns the activity of the commands that can write, and that started at `since` or later and have returned. */
  listCommandActivity(since: number): CommandActivity[];
  prepareRunner(runner: RunnerClient, policy: SandboxPolicy): Promise<CommandSetup>;
  beginTurn(): void;
  openTerminal: SandboxTerminals["open"];
}

interface BackgroundProcess {
  runner: RunnerClient;
  session: ProxySession;
  skipOutputFile: boolean | undefined;
  findViolations(output: CommandOutput): SandboxViolation[];
}

export function createCommandService(
  host: SandboxHost,
  paths: SandboxPaths,
  pool: RunnerPool,
  network: SandboxNetwork,
): CommandService {
  const prepareRunner = createRunnerPreparer(host, paths, pool, network);
  const guard = createWorkspaceGuard(paths.root, pool);
  const terminals = createSandboxTerminals(pool, network, (runner) => prepareRunner(runner, { kind: "workspace" }));
  const commandCounts: CommandCounts = { confined: 0, privileged: 0 };
  let recentActivity: CommandActivity[] = [];
  const backgroundProcesses = new Map<string, BackgroundProcess>();

  function recordActivity(activity: CommandActivity): void {
    const savedPaths = new Set(activity.editorSavedPaths);
    const isInEditorHistory = createEditorHistoryCheck(homedir(), activity.start);
    const wasSavedByEditor = (path: string): boolean =>
      savedPaths.has(path) || isInEditorHistory(join(paths.root, decodePath(path)));
    recentActivity = [...recentActivity, { ...activity, wasSavedByEditor }].slice(-MAX_ACTIVITY_COUNT);
  }

  async function runInRunner(
    runner: RunnerClient,
    command: ProcessSpec,
    policy: SandboxPolicy,
    { requestHostAccess, signal, onOutput, skipOutputFile, isFromTerminal }: ExecutionOptions,
  ): Promise<CommandResult> {
    const { argv, title, cwd, background, stdin, hasStdioPipes, timeoutMs, onHostConnection } = command;
    if (!runner.backend.isSandboxed && policy.kind !== "none" && !command.allowUnsandboxed)
      throw new AppError("sandbox_unavailable");
    const { env: sandboxEnv, proxyPort, forwardedPorts, ungrantedRegistries } = await prepareRunner(runner, policy);
    const hasProxy = proxyPort !== undefined;
    const isRemoteOnly = runner.backend.programs && !(await host.hasLocalSandbox());

    // Commands can read the environment of another process in their sandbox.
    if (hasStdioPipes) await runner.invoke("syncSecrets", { secrets: [], variables: command.env ?? {} });

    const id = (hasStdioPipes ? STDIO_ID_PREFIX : "") + randomBytes(3).toString("hex");
    using timeout = createPausableTimeout(timeoutMs);
    const session = network.openSession(
      (request, requestSignal) => timeout.pauseDuring(() => requestHostAccess(request, requestSignal)),
      onHostConnection &&
        (async () => {
          const [commandSide, hostSide] = duplexPair();
          onHostConnection(hostSide);
          return commandSide;
        }),
    );

    function findViolations({ head, tail, exitCode }: CommandOutput): SandboxViolation[] {
      if (!hasProxy) return [];
      const inferred = detectViolations({
        command: title,
        output: head + tail,
        hasFailed: exitCode !== 0,
        cwd: resolve(paths.root, cwd ?? "."),
        mounts: runner.mounts,
        forbiddenRoots: paths.forbiddenRoots,
        source: paths.source,
        forwardedPorts,
        ungrantedRegistries,
      });
      return [
        ...session.listDeniedHosts().map((value): SandboxViolation => ({ kind: "host", value })),
        // A `git` violation advises using the git tool, which is what runs under the `git` policy.
        ...inferred.filter(({ kind }) => kind !== "git" || policy.kind !== "git"),
      ].map((violation) => (isRemoteOnly ? { ...violation, isRemote: true } : violation));
    }

    const isEvidence = policy.kind !== "readOnly" && !isFromTerminal;
    const sampling = new AbortController();
    const terminalActivity = isEvidence ? terminals.sampleActivity(sampling.signal) : [];
    try {
      const proxyEnv = hasProxy && buildProxyVariables(session.getProxyUrl(proxyPort), sandboxEnv);
      const accessEnv = onHostConnection && {
        GLASSBOX_PROXY_ACCESS: `${proxyPort} ${btoa(`${PROXY_USERNAME}:${session.password}`)}`,
      };
      const env = { ...NON_INTERACTIVE_VARIABLES, ...sandboxEnv, ...proxyEnv, ...accessEnv, ...command.env };
      const { stopped, activity, ...output } = await runner.invoke(
        "runCommand",
        { id, argv, title, cwd, background, skipOutputFile, env, stdin, hasStdioPipes },
        { signal: AbortSignal.any([timeout.signal, ...(signal ? [signal] : [])]), onOutput },
      );
      sampling.abort();
      const terminalSpans = await terminalActivity;
      if (activity && isEvidence) recordActivity({ ...activity, terminalSpans });
      if (output.running) {
        backgroundProcesses.set(id, { runner, session, skipOutputFile, findViolations });
        void runner.exited.then(() => {
          backgroundProcesses.delete(id);
          session.close();
        });
      }
      const stopReason = signal?.aborted ? "stop" : "timeout";
      return {
        ...output,
        id,
        endReason: stopped ? stopReason : "exit",
        skipOutputFile,
        unknownHosts: session.listUnresolvedHosts(),
        blocked: findViolations(output),
      };
    } finally {
      sampling.abort();
      if (backgroundProcesses.has(id)) session.endApprovals();
      else session.close();
    }
  }

  function countCommand({ backend }: RunnerClient, { kind, repository }: SandboxPolicy): void {
    if (!backend.isSandboxed || (repository && kind !== "readOnly")) commandCounts.privileged++;
    else if (kind === "workspace") commandCounts.confined++;
  }

  function getBackgroundProcess(id: string): BackgroundProcess {
    const backgroundProcess = backgroundProcesses.get(id);
    if (!backgroundProcess) throw new AppError("process_not_found", { id });
    return backgroundProcess;
  }

  async function listRunnerProcesses(runner: RunnerClient): Promise<ProcessSummary[]> {
    // A runner that exits during the call has no processes left.
    const states = await runner.invoke("listProcesses", {}).catch(() => []);
    return states
      .filter(({ id }) => !id.startsWith(TERMINAL_ID_PREFIX))
      .map((state) => ({
        ...state,
        sandboxed: runner.backend.isSandboxed,
        blocked: backgroundProcesses.get(state.id)?.findViolations({ ...state, head: state.recent, tail: "" }) ?? [],
      }));
  }

  const service: CommandService = {
    prepareRunner,
    beginTurn: guard.beginTurn,
    listCommandActivity: (since) => recentActivity.filter(({ start }) => start >= since),
    getCommandCounts: () => ({ ...commandCounts }),

    async runCommand(command, policy, options) {
      const { signal, onOutput } = options;
      const overlayNotices = await remountStaleOverlays(paths, pool);
      const needsProtection = (policy.kind === "workspace" || policy.kind === "git") && (await pool.isSandboxed());
      const notices = needsProtection ? await guard.protectWorkspace({ signal, onOutput }) : [];
      const startedAt = Date.now();
      const result = await pool.withRunner(policy, (runner) => {
        if (options.isFromTerminal) return runInRunner(runner, command, policy, options);
        countCommand(runner, policy);
        return runInRunner(runner, command, policy, options).finally(() => countCommand(runner, policy));
      });
      if (policy.kind !== "readOnly" && !options.isFromTerminal) guard.recordCommand(startedAt);
      paths.source?.inspectOverlays();
      if (policy.kind !== "none" && !policy.repository && pool.isHistoryHidden() && /\bgit\b/.test(command.title))
        notices.push(new AppError("git_history_hidden"));
      return prependNotices([...overlayNotices, ...notices], result);
    },

    async startStdioProcess({ onStdout, ...spec }) {
      const { id } = await service.runCommand(
        { ...spec, hasStdioPipes: true, timeoutMs: STDIO_START_TIMEOUT_MS },
        { kind: "workspace" },
        // As with a terminal, no step has started this process.
        { requestHostAccess: async () => false, skipOutputFile: true, isFromTerminal: true },
      );
      const { runner, session } = getBackgroundProcess(id);
      const stdioProcess = connectStdioProcess(runner, id, onStdout);
      void stdioProcess.exited.then(session.close);
      return stdioProcess;
    },

    async openTerminal(options) {
      await remountStaleOverlays(paths, pool);
      if (await pool.isSandboxed()) await guard.protectWorkspace({});
      return terminals.open(options);
    },

    async readProcess({ id }) {
      const { runner, skipOutputFile, findViolations } = getBackgroundProcess(id);
      const output = await runner.invoke("readProcess", { id });
      return { ...output, skipOutputFile, blocked: findViolations(output) };
    },

    async stopProcess({ id }) {
      const { runner, session } = getBackgroundProcess(id);
      session.close();
      return runner.invoke("stopProcess", { id });
    },

    async listProcesses() {
      const lists = await Promise.all((await pool.listRunners()).map(listRunnerProcesses));
      return lists.flat().sort((a, b) => b.startedAt - a.startedAt);
    },
  };
  return service;
}
