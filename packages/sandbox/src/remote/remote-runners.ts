// Starts the runners of one isolated checkout on a remote machine, which it acquires on demand and releases when idle.

import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { resolveRepository } from "@glassbox/git";
import { AppError } from "@glassbox/protocol";
import { decodePath, type RevertedChanges } from "@glassbox/runner-protocol";
import { isWithin } from "@glassbox/system";
import pLimit from "p-limit";
import { STDIO_ID_PREFIX } from "../commands/stdio-process.ts";
import type { IgnoreRules } from "../ignore-rules.ts";
import type { SandboxPaths } from "../paths.ts";
import type { Mount } from "../policies/mounts.ts";
import type { SandboxPolicy } from "../policies/policy.ts";
import { isReadOnlyPolicy } from "../policies/source-mounts.ts";
import { type RunnerClient, type RunnerOptions, startRunner } from "../runners/client.ts";
import type { SourceTree } from "../source-tree.ts";
import type { RemoteBackend, RemoteContainer, RemoteLayout, RemoteMachine, RemoteMount } from "./backend.ts";
import type { MissingDependencies } from "./dependency-installs.ts";
import { createFileSync, type FileSync } from "./file-sync.ts";
import { type GitCall, prepareGitCall } from "./git-sync.ts";
import { createHostDependencies } from "./host-dependencies.ts";
import { addGrantMounts, listDirectoryGrants, listGrantMounts } from "./host-paths.ts";
import { REMOTE_PATHS } from "./layout.ts";
import { createOutsideRunner } from "./outside-runner.ts";
import { createSyncedRunner } from "./synced-runner.ts";
import type { RemoteCheckout } from "./tree-specs.ts";

/** How long a release waits for the last changes of a background process. */
const FLUSH_TIMEOUT_MS = 2000;

type RunnerContainer = Exclude<RemoteContainer, "mirror">;

export function selectContainer(policy: SandboxPolicy): RunnerContainer {
  if (policy.repository) return "git";
  if (!isReadOnlyPolicy(policy)) return "main";
  return policy.kind === "readOnly" ? "read-only" : "editor";
}

export interface RemoteRunners {
  /** Each container has one runner at a time. */
  startRunner(container: RunnerContainer, options: RunnerOptions): Promise<RunnerClient>;
  /** Starts the runner of commands outside the sandbox, on the host. The main runner must be running. */
  startOutsideRunner(options: RunnerOptions): Promise<RunnerClient>;
  /** Runs `task`, which uses the runner of the `git` container, after the earlier ones. */
  runGitCall<Result>(call: GitCall, task: () => Promise<Result>): Promise<Result>;
  /** Runs `task` while no git call runs. New mounts can move the objects that a call is writing. */
  runBetweenGitCalls<Result>(task: () => Promise<Result>): Promise<Result>;
  /** See `FileSync.runInstall`. The main runner must be running. */
  runInstall: FileSync["runInstall"];
  /** `listener` must stop every runner. It is called when the machine is lost or released. */
  onMachineEnded(listener: (reason: AppError) => void): void;
  /** Resolves once the host has every change that a process has made so far. */
  flush(): Promise<void>;
  /** Keeps the machine from being idle until the result is disposed. */
  beginActivity(): Disposable;
  /** The main runner must be running. */
  findMissingDependencies(): Promise<MissingDependencies>;
  /** Releases the machine if it has a directory that is no longer granted, or lacks a mount for one that is. */
  releaseIfGrantsDiffer(): Promise<void>;
  close(): Promise<void>;
}

export interface RemoteSettings {
  backend: RemoteBackend;
  layout: RemoteLayout;
  checkoutsDirectory: string;
}

interface Session {
  machine: RemoteMachine;
  files: FileSync;
  runners: Map<RunnerContainer | "outside", RunnerClient>;
  grantMounts: RemoteMount[];
  /** The directory grants that the machine may have links for. */
  grantKeys: Set<string>;
}

async function listProcessIds({ runners }: Session): Promise<string[]> {
  const lists = await Promise.all(runners.values().map(({ invoke }) => invoke("listProcesses", {}).catch(() => [])));
  return lists.flat().flatMap(({ id, running }) => (running ? id : []));
}

export function createRemoteRunners(
  { backend, layout, checkoutsDirectory }: RemoteSettings,
  checkoutId: string,
  paths: SandboxPaths,
  source: SourceTree,
  ignoreRules: IgnoreRules,
): RemoteRunners {
  const gitMutex = pLimit(1);
  const dependencies = createHostDependencies(paths, source);
  const idleTimer = setTimeout(() => releaseIfIdle().catch(() => idleTimer.refresh()), backend.idleTimeoutMs).unref();
  let session: Promise<Session> | undefined;
  let checkout: RemoteCheckout;
  let mainMounts: Mount[] = [];
  let gitCall: GitCall = { mounts: [], runsHooks: false, isReadOnly: true };
  let onEnded: (reason: AppError) => void = () => {};
  let [activeCount, startedCount] = [0, 0];

  function beginActivity(): Disposable {
    activeCount++;
    startedCount++;
    return {
      [Symbol.dispose]() {
        activeCount--;
        idleTimer.refresh();
      },
    };
  }

  const listCurrentMounts = (): RemoteMount[] => listGrantMounts(layout, paths.listGrants(), source.path);
  const listGrantKeys = (): Set<string> =>
    new Set(listDirectoryGrants(paths.listGrants()).map(({ kind, value }) => `${kind} ${value}`));
  const getStartedSession = async (): Promise<Session | undefined> => session?.catch(() => undefined);

  async function endSession({ machine, files }: Session, reason: AppError): Promise<void> {
    session = undefined;
    const released = machine.release();
    files.close(reason);
    onEnded(reason);
    await released;
  }

  function getSession(): Promise<Session> {
    if (session) return session;
    const [grantMounts, grantKeys] = [listCurrentMounts(), listGrantKeys()];
    const opening = backend.acquire(checkoutId, addGrantMounts(layout, grantMounts)).then((machine): Session => {
      const files = createFileSync(machine, () => checkout);
      const opened = { machine, files, runners: new Map(), grantMounts, grantKeys };
      void machine.lost.then((cause) => (session === opening ? endSession(opened, cause) : undefined));
      return opened;
    });
    session = opening;
    opening.catch(() => {
      if (session === opening) session = undefined;
    });
    return opening;
  }

  async function releaseIfIdle(): Promise<void> {
    const [idleSession, countBefore] = [session, startedCount];
    const current = await getStartedSession();
    if (!current || activeCount) return;
    // An MCP server runs for as long as its machine does, and starts again on the next.
    if ((await listProcessIds(current)).some((id) => !id.startsWith(STDIO_ID_PREFIX))) return void idleTimer.refresh();
    await current.files.flushChanges(true);
    if (session === idleSession && startedCount === countBefore)
      await endSession(current, new AppError("runner_exited"));
  }

  async function startRemoteRunner(container: RunnerContainer, options: RunnerOptions): Promise<RunnerClient> {
    using _activity = beginActivity();
    if (container === "main") {
      mainMounts = options.mounts;
      const repository = resolveRepository(source.copyPath, source.copyPath);
      checkout = { paths, source, checkoutsDirectory, dependencies, ignoreRules, repository };
    }
    const { machine, files, runners, grantMounts } = await getSession();
    await runners.get(container)?.stop();
    await files.setMounts(mainMounts);
    // A runner needs its root to exist.
    await (container === "git" ? prepareGitCall(files, gitCall) : files.pushChanges());
    const { outerDirectories } = options;
    const runner = await startRunner({
      ...options,
      backend: {
        ...options.backend,
        programs: machine.programs,
        // The host enforces the mounts, so they can change at any time.
        start: async () => ({ ...(await machine.start(container, "runner.cjs")), addMounts: async () => true }),
      },
      outerDirectories: outerDirectories && {
        ...outerDirectories,
        userHome: outerDirectories.userHome && join(REMOTE_PATHS.readOnly, outerDirectories.userHome),
      },
    });
    runners.set(container, runner);
    const synced = createSyncedRunner(runner, {
      files,
      grantMounts,
      beginActivity,
      isMain: container === "main",
      getGitCall: container === "git" ? () => gitCall : undefined,
    });
    // This creates the links. Otherwise only a runner that has a proxy is configured.
    if (container === "read-only") await synced.configure(paths.homeDirectory, { files: {}, links: {} });
    return synced;
  }

  const flush = async (): Promise<void> => (await getStartedSession())?.files.flushChanges(true);

  async function flushAndRelease(reason: AppError): Promise<void> {
    const current = await getStartedSession();
    using _timer = setTimeout(() => current?.files.close(reason), FLUSH_TIMEOUT_MS);
    await Promise.allSettled([flush()]);
    if (current && current === (await getStartedSession())) await endSession(current, reason);
  }

  return {
    flush,
    beginActivity,
    startRunner: startRemoteRunner,

    async startOutsideRunner(options) {
      const { files, runners } = await getSession();
      const runner = await startRunner(options);
      // Its background processes keep the machine from being idle.
      runners.set("outside", runner);
      return createOutsideRunner(runner, files, beginActivity);
    },

    runBetweenGitCalls: gitMutex,
    runGitCall: (call, task) =>
      gitMutex(() => {
        gitCall = call;
        return task();
      }),

    async runInstall<Result>(scope: RevertedChanges, install: () => Promise<Result>) {
      const current = await getSession();
      // What a running process writes cannot be told from what the install does.
      const hasProcesses = scope === "all" && (await listProcessIds(current)).length > 0;
      return current.files.runInstall(hasProcesses ? "lockFiles" : scope, install);
    },

    onMachineEnded(listener) {
      onEnded = listener;
    },

    async findMissingDependencies() {
      const { machine, files } = await getSession();
      const dependencyPaths = files.trees
        .listDependencies()
        .flatMap(({ path, isInstalled }) => (isInstalled ? [] : join(source.copyPath, decodePath(path))))
        .filter((path) => isWithin(paths.root, path))
        .map((path) => relative(paths.root, path));
      return { machineName: machine.name, paths: dependencyPaths };
    },

    async releaseIfGrantsDiffer() {
      const current = await getStartedSession();
      if (!current) return;
      const grantKeys = listGrantKeys();
      const hasSameMounts = isDeepStrictEqual(current.grantMounts, listCurrentMounts());
      if (hasSameMounts && current.grantKeys.isSubsetOf(grantKeys)) current.grantKeys = grantKeys;
      else await flushAndRelease(new AppError("sandbox_restarted"));
    },

    async close() {
      await flushAndRelease(new AppError("sandbox_closed"));
      clearTimeout(idleTimer);
    },
  };
}
