import {
  type CommitClient,
  createCommitClient,
  createGitClient,
  createRefReader,
  findEnclosingRepository,
  type RefReader,
  readGitConfig,
  writeSandboxGitConfig,
} from "@glassbox/git";
import { AppError, type ProcessSummary, type SandboxStatus } from "@glassbox/protocol";
import {
  type CommandActivity,
  type CommandResult,
  FORWARDED_OPERATIONS,
  type RpcOptions,
  type RunnerApi,
  type SandboxClient,
  type SecretMatch,
} from "@glassbox/runner-protocol";
import { createBrowseClient } from "./browser/browse.ts";
import { createRemoteBrowser } from "./browser/remote-browser.ts";
import { type CommandCounts, type CommandService, createCommandService } from "./commands/command-service.ts";
import { STDIO_ID_PREFIX } from "./commands/stdio-process.ts";
import { createGitSandbox } from "./git-sandbox.ts";
import type { SandboxHost } from "./host.ts";
import { createSandboxLanguageServers, type SandboxLanguageServers } from "./language-servers.ts";
import { createPageFetcher } from "./network/fetch-page.ts";
import { createSandboxNetwork } from "./network/network.ts";
import type { SandboxOptions } from "./paths.ts";
import { createDependencyInstalls } from "./remote/dependency-installs.ts";
import { withServerRestore } from "./remote/language-server-restore.ts";
import { selectSandboxSetup } from "./remote/sandbox-setup.ts";
import { createEditorWrites } from "./runners/editor-writes.ts";
import { createRunnerPool, type RunnerPool } from "./runners/pool.ts";
import { createSandboxServers, type SandboxServers } from "./servers.ts";

/** Discovery starts several package managers, which would compete with a turn's first request for the CPU. */
const REGISTRY_DISCOVERY_DELAY_MS = 500;

type ForwardedOperations = Pick<RunnerApi, (typeof FORWARDED_OPERATIONS)[number]>;

/** These can reveal or remove a file that the model has not read, so they wait for a start to find new ignore files. */
const IGNORE_SENSITIVE_OPERATIONS = new Set<keyof ForwardedOperations>([
  "readFile",
  "readChunks",
  "searchText",
  "listFiles",
  "editFile",
  "applyPatch",
  "moveFile",
  "deleteFile",
]);

/** The sandbox of one workspace. Its runners start on demand, and stop when they are idle. */
export interface Sandbox extends AsyncDisposable {
  /** The operations for the agent and for users. */
  client: SandboxClient;
  /** The main runner's operations, for checkpoints and the search index. */
  runner: ForwardedOperations & {
    isRemote?: boolean;
    isRunning(processId: string): Promise<boolean>;
    getCommandCounts(): CommandCounts;
    listCommandActivity(since: number): CommandActivity[];
  };
  /** The git operations behind the Changes tab. */
  commits: CommitClient;
  refs: RefReader;
  servers: SandboxServers;
  languageServers: Pick<SandboxLanguageServers, "install" | "getInstallProgress" | "listInstalled">;
  openTerminal: CommandService["openTerminal"];
  startStdioProcess: CommandService["startStdioProcess"];
  /** Lists the background processes, newest first, including those that ended recently. */
  listProcesses(): Promise<ProcessSummary[]>;
  /**
   * Prepares a main runner whose mounts match the workspace's current repositories. Calls that arrive before a start
   * begins to scan share it, and get the same promise.
   */
  start(): Promise<SandboxStatus>;
  /** See `SandboxHost.firstSpawn`. */
  firstSpawn: Promise<void>;
  /** Returns where `text` contains the value of one of the workspace's secrets. `allowsStale` skips the wait for a rescan. */
  findKnownSecrets(text: string, allowsStale?: boolean): Promise<SecretMatch[]>;
  /** Gives the main runner the current result of `listTypedSecrets`. Other runners get it before each command. */
  syncSecrets(): Promise<void>;
  /** Reveals the paths whose ignore rules were removed, unless a process is running. */
  refreshHiddenPaths(): Promise<void>;
  /** Resolves once the host has the files that a remote process has written so far. */
  flush(): Promise<void>;
  /** Present for a remote machine, which is not released as idle until the result is disposed. */
  beginActivity?(): Disposable;
  /** Stops every runner, which is the only way to add or remove a mounted directory. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

function forwardOperations(pool: RunnerPool, getLastStart: () => Promise<unknown>): ForwardedOperations {
  const entries = FORWARDED_OPERATIONS.map((operation) => [
    operation,
    async (params: never, options?: RpcOptions) => {
      if (IGNORE_SENSITIVE_OPERATIONS.has(operation)) await getLastStart();
      return pool.withMainRunner(({ invoke }) => invoke(operation, params, options));
    },
  ]);
  return Object.fromEntries(entries);
}

export function createSandbox(sharedHost: SandboxHost, id: string, options: SandboxOptions): Sandbox {
  const { host, paths, ignoreRules, remote } = selectSandboxSetup(sharedHost, id, options);
  const network = createSandboxNetwork(paths.listGrants, host.getRegistries);
  const pool = createRunnerPool(host, paths, ignoreRules, network.acceptTunnel, remote);
  const commands = createCommandService(host, paths, pool, network);
  const gitSandbox = createGitSandbox(host.backend, paths, pool, commands);
  const git = createGitClient(gitSandbox);
  const servers = createSandboxServers(pool);
  const machineServers = createSandboxLanguageServers(paths, pool, network, commands);
  const { serverRecordDirectory } = options;
  const languageServers =
    remote && serverRecordDirectory ? withServerRestore(machineServers, serverRecordDirectory) : machineServers;
  const operations = forwardOperations(pool, () => lastStart);
  const remoteBrowser = createRemoteBrowser(remote && host.remote?.backend, id, network);
  const browsePage = createBrowseClient(remoteBrowser ?? host.browser, network, servers, operations);
  const remoteDependencies =
    remote &&
    createDependencyInstalls(() => pool.withMainRunner(remote.findMissingDependencies), operations.inspectPackages);
  /** Settles with the latest start. Commands and `IGNORE_SENSITIVE_OPERATIONS` wait for it. */
  let lastStart: Promise<unknown> = Promise.resolve();
  let hasStarted = false;
  /** The commands of a remote sandbox whose output is saved on the host. */
  const outsideCommandIds = new Set<string>();
  let queuedStart: Promise<SandboxStatus> | undefined;

  async function prepareMainRunner(): Promise<SandboxStatus> {
    commands.beginTurn();
    languageServers.beginTurn();
    const gitConfig = readGitConfig(findEnclosingRepository(paths.root, paths.root, paths.forbiddenRoots));
    // Reads wait only for a scan that has begun, so it must not begin after the search for repositories.
    const secretScan = pool.scanSecrets();
    await Promise.all([pool.refreshMounts(secretScan), secretScan]);
    const status = await pool.withMainRunner(async (runner) => {
      await pool.syncSecrets(runner);
      return host.getStatus(runner.backend);
    });
    writeSandboxGitConfig(paths.gitConfigDirectory, await gitConfig);
    hasStarted = true;
    // This only warms the cache. The first command awaits the same promise, and reports its error.
    setTimeout(() => host.getRegistries().catch(() => {}), REGISTRY_DISCOVERY_DELAY_MS).unref();
    return status;
  }

  async function closeSandbox(): Promise<void> {
    await Promise.all([pool.close(), remoteBrowser?.close()]);
    await paths.removeTempDirectory();
  }

  /** A server without a sandbox of its own, as in a pod, runs no command of a chat. */
  async function runOutsideMachine(runCommand: () => Promise<CommandResult>): Promise<CommandResult> {
    if (!(await host.hasLocalSandbox())) throw new AppError("remote_outside_unavailable");
    const result = await runCommand();
    outsideCommandIds.add(result.id);
    remoteDependencies?.recheckInstalls();
    return result;
  }

  const client: SandboxClient = {
    ...operations,
    ...languageServers.client,
    ...createEditorWrites(pool),
    ...git,
    async runGit(spec, options) {
      await lastStart;
      const directory = await gitSandbox.resolveDirectory(spec.cwd);
      const args = options.isFromTerminal ? spec.args : await pool.restrictGitArguments(spec.args, directory);
      return git.runGit({ ...spec, args }, options);
    },
    isSandboxed: () => lastStart.then(pool.isSandboxed),
    isRemote: Boolean(remote),
    remoteDependencies,
    async executeCommand({ policy, revertedChanges, ...command }, options) {
      await lastStart;
      const runCommand = (): Promise<CommandResult> => commands.runCommand(command, { kind: policy }, options);
      if (remote && policy === "none") return runOutsideMachine(runCommand);
      return remote && revertedChanges ? remote.runInstall(revertedChanges, runCommand) : runCommand();
    },
    readOutput: (params, options) =>
      outsideCommandIds.has(params.id)
        ? pool.withRunner({ kind: "none" }, ({ invoke }) => invoke("readOutput", params, options))
        : operations.readOutput(params, options),
    async browsePage(request, options) {
      const result = await browsePage(request, options);
      return remote && !(await host.hasLocalSandbox())
        ? { ...result, blocked: result.blocked.map((violation) => ({ ...violation, isRemote: true })) }
        : result;
    },
    fetchPage: createPageFetcher(network, servers),
    listProcesses: async () =>
      (await commands.listProcesses()).filter(({ id, running }) => running && !id.startsWith(STDIO_ID_PREFIX)),
    readProcess: commands.readProcess,
    stopProcess: commands.stopProcess,
  };
  const isProcessRunning = async (processId: string): Promise<boolean> =>
    (await client.listProcesses()).some((state) => state.id === processId);

  /** Another start would begin a new turn for the commands of one that is running. */
  const ensureStarted = (): Promise<unknown> => (hasStarted ? lastStart : sandbox.start());

  const sandbox: Sandbox = {
    client,
    runner: {
      ...operations,
      isRemote: client.isRemote,
      isRunning: isProcessRunning,
      getCommandCounts: commands.getCommandCounts,
      listCommandActivity: commands.listCommandActivity,
    },
    commits: createCommitClient(gitSandbox, client),
    refs: createRefReader(gitSandbox),
    servers,
    languageServers,
    firstSpawn: host.firstSpawn,
    listProcesses: commands.listProcesses,

    openTerminal: (terminalOptions) => ensureStarted().then(() => commands.openTerminal(terminalOptions)),
    startStdioProcess: (spec) => ensureStarted().then(() => commands.startStdioProcess(spec)),

    start() {
      // Calls share a start until its scans begin, which is after the runner has launched.
      queuedStart ??= lastStart
        .then(() => pool.withMainRunner(async () => {}))
        .finally(() => {
          queuedStart = undefined;
        })
        .then(prepareMainRunner);
      lastStart = Promise.allSettled([queuedStart]);
      return queuedStart;
    },

    async findKnownSecrets(text, allowsStale) {
      // Before the first start has ended, the runner would search for secrets a second time.
      if (!allowsStale || !hasStarted) await lastStart;
      return pool.withMainRunner(({ invoke }) => invoke("findKnownSecrets", { text, allowsStale }));
    },
    syncSecrets: () => pool.withMainRunner(pool.syncSecrets),
    refreshHiddenPaths: pool.refreshHiddenPaths,

    beginActivity: remote?.beginActivity,
    flush: async () => remote?.flush(),
    async restart() {
      await pool.stopAll(new AppError("sandbox_restarted"));
      await remote?.releaseIfGrantsDiffer();
    },
    close: closeSandbox,
    [Symbol.asyncDispose]: closeSandbox,
  };
  return sandbox;
}
