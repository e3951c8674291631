// The runners of one workspace. A running sandbox cannot gain access, so each policy has its own runner. The main
// runner has the `workspace` policy, and serves the file operations.

import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { assertCannotCopyContent } from "@glassbox/git";
import { AppError, toErrorInfo } from "@glassbox/protocol";
import { appliesToCommands, tryOrDefault } from "@glassbox/system";
import type { SandboxBackend } from "../backends/backend.ts";
import { unsandboxedBackend } from "../backends/unsandboxed.ts";
import { guardHiddenPaths } from "../commands/hidden-path-guard.ts";
import { getGrantValues } from "../grants.ts";
import type { SandboxHost } from "../host.ts";
import type { IgnoreRules } from "../ignore-rules.ts";
import type { SandboxPaths } from "../paths.ts";
import { findOuterDirectories } from "../policies/context-mounts.ts";
import { computeMountSignature, createMounts, findMount, type Mount } from "../policies/mounts.ts";
import {
  resolveMounts,
  resolveProtectiveMounts,
  resolveSocketMounts,
  type SandboxPolicy,
  type WorkspaceState,
} from "../policies/policy.ts";
import { isReadOnlyPolicy } from "../policies/source-mounts.ts";
import { type RemoteRunners, selectContainer } from "../remote/remote-runners.ts";
import { mountVerified } from "../source-tree.ts";
import { type RunnerClient, startRunner } from "./client.ts";
import { createHiddenMounts } from "./hidden-mounts.ts";
import { createRunnerCache, MAIN_KEY, type RunnerCache, type RunnerTask } from "./runner-cache.ts";
import { createSecretSync } from "./secret-sync.ts";
import { trackWorkspacePaths } from "./workspace-paths.ts";

const MAIN_POLICY: SandboxPolicy = { kind: "workspace" };

export interface RunnerPool
  extends Pick<IgnoreRules, "restrictGitArguments">,
    Pick<RunnerCache, "listRunners" | "stopAll"> {
  withMainRunner<Result>(task: RunnerTask<Result>): Promise<Result>;
  /** If no sandbox is available, `task` gets an unsandboxed runner, whatever `policy` is. */
  withRunner<Result>(policy: SandboxPolicy, task: RunnerTask<Result>): Promise<Result>;
  /** Gives `task` a single-use runner in which the ignore files are writable, and then applies their changes. */
  withIgnoreFileRunner<Result>(task: RunnerTask<Result>): Promise<Result>;
  /** Starts the main runner, which has no sandbox if none is available. */
  isSandboxed(): Promise<boolean>;
  syncSecrets(runner: RunnerClient): Promise<void>;
  /** Has the main runner search the workspace for secrets, which spares the read-only runners their first search. */
  scanSecrets(): Promise<void>;
  /**
   * Searches for repositories, and replaces the main runner if its mounts are stale. One that is in use gets the new
   * mounts instead, if its backend can add them. Waits for the caller's `pendingTask` first.
   */
  refreshMounts(pendingTask?: Promise<unknown>): Promise<void>;
  /** Calls `refreshMounts` if the main runner hides a path, whose ignore rule may have been removed. */
  refreshHiddenPaths(): Promise<void>;
  /** Makes `additions` read-only for every later command. Resolves to true if that ended the main runner's processes. */
  protectPaths(additions: WorkspaceState): Promise<boolean>;
  /** Like `protectPaths`, but keeps the earlier `readOnlyFiles`, and never restarts `runner`. */
  addProtectiveMounts(runner: RunnerClient, additions: WorkspaceState): Promise<void>;
  /** Applies those ignore files at `paths` that are new, also to running processes. */
  addIgnoreFiles(paths: string[]): void;
  /** Whether shell commands are denied the objects of a repository, because it has a copy of a hidden file. */
  isHistoryHidden(): boolean;
  /** Whether the runners of git calls can read a path that is hidden from shell commands. */
  exposesHiddenPathsToGit(): boolean;
  /** Stops every runner, and rejects later tasks. */
  close(): Promise<void>;
}

export function createRunnerPool(
  host: SandboxHost,
  paths: SandboxPaths,
  ignoreRules: IgnoreRules,
  onConnection: (tunnel: Duplex, port: number) => void,
  remote?: RemoteRunners,
): RunnerPool {
  const { root } = paths;
  const cache = createRunnerCache();
  const { stopRunner, stopAll } = cache;
  const syncSecrets = createSecretSync(host, paths);
  const workspacePaths = trackWorkspacePaths(host, root, ignoreRules);
  const { state, searchWorkspace, updateHiddenPaths, exposesHiddenPathsToGit } = workspacePaths;
  const { syncIgnoreRules, hiddenPathMonitor, listHiddenPaths, hideIgnoredPaths } = createHiddenMounts({
    paths,
    ignoreRules,
    workspacePaths,
    cache,
    remote,
  });
  /** The identity of each writable directory when the runners that mount it were started. */
  const directorySignatures = new Map<string, string>();
  const scannedRunners = new WeakSet<RunnerClient>();
  let mainReplacement: Promise<void> | undefined;
  let isClosed = false;

  const computeSignature = (policy: SandboxPolicy): string =>
    computeMountSignature(resolveMounts(paths, host.backend, policy, state));

  async function launchRunner(backend: SandboxBackend, policy: SandboxPolicy, mounts?: Mount[]): Promise<RunnerClient> {
    const container = mounts ? "git" : selectContainer(policy);
    const start =
      (backend.isSandboxed ? remote?.startRunner.bind(remote, container) : remote?.startOutsideRunner) ?? startRunner;
    const { source } = paths;
    if (!backend.canMountOverlays) await source?.flattenOverlays();
    const startWithMounts = (): Promise<RunnerClient> =>
      start({
        backend,
        paths,
        mounts: mounts ?? resolveMounts(paths, backend, policy, state),
        outerDirectories: findOuterDirectories(paths),
        onConnection: backend.isSandboxed && (remote || policy.kind !== "readOnly") ? onConnection : undefined,
      });
    const runner = await (source
      ? mountVerified(source.path, source.listOverlays(), startWithMounts, ({ stop }) => stop())
      : startWithMounts());
    try {
      await syncSecrets(runner);
    } catch (error) {
      await runner.stop();
      throw error;
    }
    // The containers of a remote machine share the main runner's files, to which the host sends no new hidden path.
    if (runner.canAddMounts && (remote ? container === "main" : container !== "git"))
      hiddenPathMonitor.addRunner(runner, !remote);
    return runner;
  }

  /** Falls back to no sandbox only if the backend fails on an empty workspace too, so a command cannot force that. */
  async function launchMainRunner(): Promise<RunnerClient> {
    await searchWorkspace();
    if (remote) return launchRunner(host.backend, MAIN_POLICY);
    if (!host.backend.isSandboxed) return launchRunner(unsandboxedBackend, MAIN_POLICY);
    try {
      return await launchRunner(host.backend, MAIN_POLICY);
    } catch (error) {
      if (!(await host.probe()).available) return launchRunner(unsandboxedBackend, MAIN_POLICY);
      throw new AppError("sandbox_workspace_start_failed", { reason: toErrorInfo(error) }, { cause: error });
    }
  }

  function assertUsable(): void {
    if (isClosed) throw new AppError("sandbox_closed");
    const realRoot = tryOrDefault(() => realpathSync.native(root));
    if (realRoot === undefined) throw new AppError("sandbox_root_missing");
    // An agent whose workspace contains this one could have replaced it with a link to a private directory.
    if (realRoot !== root) throw new AppError("sandbox_root_is_symlink", { path: root });
  }

  /** A mount follows a directory that is renamed, so after `mv a b; cp -r b a` a runner would keep writing to `b`. */
  function stopIfDirectoryReplaced(): void {
    for (const directory of [root, ...getGrantValues(paths.listGrants(), "writable-folder")]) {
      const signature = computeMountSignature(createMounts("write", [directory]));
      if (directorySignatures.getOrInsert(directory, signature) === signature) continue;
      directorySignatures.set(directory, signature);
      void stopAll(new AppError("sandbox_directory_replaced"));
    }
  }

  async function runTask<Result>(
    key: string,
    launch: () => Promise<RunnerClient>,
    task: RunnerTask<Result>,
  ): Promise<Result> {
    assertUsable();
    stopIfDirectoryReplaced();
    return cache.runTask(key, launch, task);
  }

  async function withMainRunner<Result>(task: RunnerTask<Result>): Promise<Result> {
    await mainReplacement;
    return runTask(MAIN_KEY, launchMainRunner, async (runner) => {
      await syncIgnoreRules(runner);
      return task(runner);
    });
  }

  async function withRunner<Result>(policy: SandboxPolicy, task: RunnerTask<Result>): Promise<Result> {
    await hideIgnoredPaths(await withMainRunner(async (runner) => runner));
    await using _guard = guardHiddenPaths(
      root,
      state.hidden?.paths ?? [],
      ignoreRules.listFiles().filter(appliesToCommands),
    );
    return await runWithPolicy(policy, task);
  }

  async function runWithPolicy<Result>(policy: SandboxPolicy, task: RunnerTask<Result>): Promise<Result> {
    if (policy.kind === "workspace" && !policy.repository) return withMainRunner(task);
    const { backend, replacesScan } = await withMainRunner(async (runner) => {
      // Git can read hidden files, which the main runner has not scanned.
      const isScanned = scannedRunners.has(runner) && !exposesHiddenPathsToGit();
      await syncSecrets(runner);
      return { backend: runner.backend, replacesScan: isScanned && policy.kind === "readOnly" };
    });
    const runWithSecrets: RunnerTask<Result> = async (runner) => {
      await syncSecrets(runner, replacesScan);
      // Its language servers return lines of files, as the main runner's file operations do.
      if (isReadOnlyPolicy(policy) && !policy.repository) await syncIgnoreRules(runner);
      return task(runner);
    };
    if (policy.kind === "none")
      return runTask(policy.kind, () => launchRunner(unsandboxedBackend, policy), runWithSecrets);
    if (!backend.isSandboxed) return withMainRunner(task);
    // No process that a hook starts may keep write access to .git, so a command with hooks gets a single-use runner.
    const isSingleUse = policy.kind === "git" && policy.writeScope === "repository";
    // A container of a remote machine has one runner, which serves all of that container's policies.
    const key = remote ? selectContainer(policy) : isSingleUse ? randomUUID() : policy.kind + computeSignature(policy);
    const runsHooks = isSingleUse || policy.kind === "workspace";
    async function runInRunner(): Promise<Result> {
      try {
        return await runTask(key, () => launchRunner(backend, policy), runWithSecrets);
      } finally {
        if (remote ? runsHooks : isSingleUse) await stopRunner(key);
      }
    }
    if (!remote || !policy.repository) return runInRunner();
    const mounts = resolveMounts(paths, backend, policy, state);
    return remote.runGitCall({ mounts, runsHooks, isReadOnly: isReadOnlyPolicy(policy) }, runInRunner);
  }

  async function refreshMounts(pendingTask?: Promise<unknown>): Promise<void> {
    const runner = await cache.findRunner(MAIN_KEY);
    if (!runner) return;
    await Promise.all([searchWorkspace(), Promise.allSettled([pendingTask])]);
    void hiddenPathMonitor.updateMounts();
    const mounts = resolveMounts(paths, host.backend, MAIN_POLICY, state);
    // The signature omits the mounts that were added to the running runner.
    const hasObsoleteMount = listHiddenPaths(runner).some((path) => findMount(mounts, path)?.access !== "hidden");
    if (runner.mountSignature === computeMountSignature(mounts) && !hasObsoleteMount) return;
    // Reads and indexing are frequent but short, so they get time to finish. New tasks wait for the next runner.
    mainReplacement = cache.drainRunner(MAIN_KEY);
    await mainReplacement;
    await (await cache.findRunner(MAIN_KEY))?.ensureMounts(resolveProtectiveMounts(paths, state));
  }

  async function withIgnoreFileRunner<Result>(task: RunnerTask<Result>): Promise<Result> {
    const backend = await withMainRunner(async (runner) => runner.backend);
    // It runs no command, so it needs no hidden mounts. Only the main runner may mount an overlay for writing.
    const mounts = resolveMounts(paths, backend, MAIN_POLICY, { ...state, hidden: undefined }).filter(
      ({ overlay }) => !overlay,
    );
    const key = remote ? "git" : randomUUID();
    const runInRunner = (): Promise<Result> =>
      runTask(
        key,
        () => launchRunner(backend, MAIN_POLICY, mounts),
        async (runner) => {
          await syncIgnoreRules(runner);
          return task(runner);
        },
      ).finally(() => stopRunner(key));
    try {
      return await (remote?.runGitCall({ mounts, runsHooks: false, isReadOnly: false }, runInRunner) ?? runInRunner());
    } finally {
      await refreshMounts();
      await hiddenPathMonitor.updateMounts();
    }
  }

  function addWorktreeRoots(worktreeRoots: string[]): void {
    const newRoots = worktreeRoots.filter((path) => existsSync(join(path, ".git")));
    state.worktreeRoots = [...new Set([...state.worktreeRoots, ...newRoots])];
  }

  remote?.onMachineEnded((reason) => void stopAll(reason));

  return {
    withMainRunner,
    withIgnoreFileRunner,
    refreshMounts,
    exposesHiddenPathsToGit,
    withRunner,
    syncSecrets,
    stopAll,
    listRunners: cache.listRunners,
    isSandboxed: () => withMainRunner(async ({ backend }) => backend.isSandboxed),
    // The ignore files are first searched for when the main runner starts.
    restrictGitArguments: (args, directory) =>
      withMainRunner(async () => {
        await updateHiddenPaths();
        if (exposesHiddenPathsToGit()) assertCannotCopyContent(args);
        return ignoreRules.restrictGitArguments(args, directory);
      }),
    isHistoryHidden: () => Boolean(state.hidden?.objectDirectories.length),

    scanSecrets: () =>
      withMainRunner(async (runner) => {
        await runner.invoke("scanSecrets", {});
        scannedRunners.add(runner);
      }),

    async refreshHiddenPaths() {
      const runner = await cache.findRunner(MAIN_KEY);
      if (runner && listHiddenPaths(runner).length) await refreshMounts();
    },

    addIgnoreFiles(ignorePaths) {
      if (ignoreRules.addFiles(ignorePaths)) void hiddenPathMonitor.updateMounts();
    },

    async addProtectiveMounts(runner, { worktreeRoots, readOnlyFiles }) {
      addWorktreeRoots(worktreeRoots);
      state.readOnlyFiles = [...new Set([...state.readOnlyFiles, ...readOnlyFiles])];
      await runner.ensureMounts(resolveProtectiveMounts(paths, state));
    },

    async protectPaths({ worktreeRoots, readOnlyFiles }) {
      addWorktreeRoots(worktreeRoots);
      state.readOnlyFiles = readOnlyFiles;
      return withMainRunner(async (runner) => {
        if (!runner.backend.isSandboxed) return false;
        // A socket alone is not worth ending the processes of a backend that cannot add mounts.
        await runner.ensureMounts(resolveSocketMounts(runner.mounts));
        if (await runner.ensureMounts(resolveProtectiveMounts(paths, state))) return false;
        const processes = await runner.invoke("listProcesses", {});
        await stopRunner(MAIN_KEY, new AppError("sandbox_restarted_for_protection"));
        return processes.some(({ running }) => running);
      });
    },

    async close() {
      isClosed = true;
      await remote?.close();
      return stopAll(new AppError("sandbox_closed"));
    },
  };
}
