// The state that all the sandboxes of one Glassbox process share.

import { mkdtempDisposable, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type SandboxStatus, toErrorInfo } from "@glassbox/protocol";
import type { ResourceLimits } from "@glassbox/runner-protocol";
import type { SandboxBackend } from "./backends/backend.ts";
import { createBubblewrapBackend } from "./backends/bubblewrap.ts";
import { type ContainerSettings, createContainerBackend } from "./backends/container.ts";
import { seatbeltBackend } from "./backends/seatbelt.ts";
import { DISABLED_DIAGNOSIS, unsandboxedBackend } from "./backends/unsandboxed.ts";
import { launchHostBrowser } from "./browser/chromium.ts";
import { createSharedBrowser, type SharedBrowser } from "./browser/shared-browser.ts";
import { resolveLimits } from "./limits.ts";
import { formatEndpoint, parseEndpoint } from "./network/endpoints.ts";
import { createRegistryCache, type Registries } from "./network/registries.ts";
import { createSandboxPaths, type HostPaths, type SandboxOptions, type SandboxPaths } from "./paths.ts";
import { resolveMounts } from "./policies/policy.ts";
import type { RemoteBackend } from "./remote/backend.ts";
import { buildRemoteLayout } from "./remote/layout.ts";
import type { RemoteSettings } from "./remote/remote-runners.ts";
import { startRunner } from "./runners/client.ts";

export type BackendChoice = "os" | "none" | ContainerSettings;

export interface SandboxHostOptions extends HostPaths {
  choice: BackendChoice;
  /** Runs the sandboxes of isolated checkouts. The host closes it. */
  remoteBackend?: RemoteBackend;
  /** Contains every isolated checkout. */
  checkoutsDirectory: string;
  /** Overrides bubblewrap's default limits. */
  limits?: Partial<ResourceLimits>;
  /** Holds the persistent state of every sandbox. */
  stateDirectory: string;
  /** Returns Glassbox's own secrets, which are masked in the output of a command outside the sandbox. */
  getApiKeys(): Promise<string[]>;
}

export interface SandboxHost extends AsyncDisposable, Pick<SandboxHostOptions, "getApiKeys"> {
  backend: SandboxBackend;
  /** Present if isolated checkouts run on other machines. */
  remote?: RemoteSettings;
  /** Resolves once the first runner has been spawned. Until then, work that blocks the thread delays its start. */
  firstSpawn: Promise<void>;
  browser: SharedBrowser;
  getRegistries(): Promise<Registries>;
  /** Lists the package registries that every sandbox may reach. */
  listRegistryHosts(): Promise<string[]>;
  createPaths(sandboxId: string, options: SandboxOptions): SandboxPaths;
  /** Checks whether the backend works by starting a runner in an empty workspace. */
  probe(): Promise<SandboxStatus>;
  /** Returns the result of the first `probe`. With a cluster, it decides whether a command may run outside its pod. */
  hasLocalSandbox(): Promise<boolean>;
  /** Returns the status for a runner that `runnerBackend` started. */
  getStatus(runnerBackend: SandboxBackend): SandboxStatus;
  close(): Promise<void>;
}

function selectBackend(choice: BackendChoice, limits: SandboxHostOptions["limits"]): SandboxBackend {
  if (choice === "os")
    return process.platform === "darwin" ? seatbeltBackend : createBubblewrapBackend(resolveLimits(limits));
  return choice === "none" ? unsandboxedBackend : createContainerBackend(choice);
}

function observeFirstSpawn(backend: SandboxBackend): Pick<SandboxHost, "backend" | "firstSpawn"> {
  if (!backend.isSandboxed) return { backend, firstSpawn: Promise.resolve() };
  const { promise, resolve } = Promise.withResolvers<void>();
  const startRunnerProcess: SandboxBackend["start"] = (policy) => {
    const runnerProcess = backend.start(policy);
    void Promise.allSettled([runnerProcess.then(({ handshake }) => handshake)]).then(() => resolve());
    return runnerProcess;
  };
  return { backend: { ...backend, start: startRunnerProcess }, firstSpawn: promise };
}

async function startInEmptyWorkspace(backend: SandboxBackend, hostPaths: HostPaths): Promise<void> {
  await using directory = await mkdtempDisposable(join(tmpdir(), "glassbox-"));
  const root = await realpath(directory.path);
  const options = { ...hostPaths, root, listOtherRoots: () => [], listGrants: () => [] };
  const paths = createSandboxPaths(options, join(root, "state"));
  const runner = await startRunner({
    backend,
    paths,
    mounts: resolveMounts(paths, backend, { kind: "workspace" }, { worktreeRoots: [], readOnlyFiles: [] }),
  });
  await runner.stop();
}

export function createSandboxHost({
  choice,
  remoteBackend,
  checkoutsDirectory,
  limits,
  stateDirectory,
  getApiKeys,
  ...hostPaths
}: SandboxHostOptions): SandboxHost {
  const { backend, firstSpawn } = observeFirstSpawn(selectBackend(choice, limits));
  const browser = createSharedBrowser(launchHostBrowser);
  const getRegistries = createRegistryCache(join(stateDirectory, "registries.json"));
  /** Explains why a main runner is unsandboxed. A fallback always follows a failed probe, which replaces this. */
  let diagnosis = DISABLED_DIAGNOSIS;
  let firstProbe: Promise<SandboxStatus> | undefined;

  const getStatus = ({ isSandboxed, name }: SandboxBackend): SandboxStatus =>
    isSandboxed
      ? { available: true, backend: name }
      : { available: false, cause: toErrorInfo(diagnosis.cause), hint: toErrorInfo(diagnosis.hint) };

  function probeBackend(): Promise<SandboxStatus> {
    const status = Promise.resolve(backend.isSandboxed && startInEmptyWorkspace(backend, hostPaths)).then(
      () => getStatus(backend),
      (error: unknown) => {
        diagnosis = backend.diagnose(toErrorInfo(error));
        return getStatus(unsandboxedBackend);
      },
    );
    firstProbe ??= status;
    return status;
  }

  async function closeHost(): Promise<void> {
    await Promise.all([browser.close(), remoteBackend?.close()]);
  }

  return {
    backend,
    remote: remoteBackend && {
      backend: remoteBackend,
      layout: buildRemoteLayout({ checkoutsDirectory, stateDirectory }),
      checkoutsDirectory,
    },
    firstSpawn,
    browser,
    getApiKeys,
    getRegistries,
    getStatus,
    createPaths: (sandboxId, options) =>
      createSandboxPaths({ ...hostPaths, ...options }, join(stateDirectory, sandboxId)),

    async listRegistryHosts() {
      const { addresses } = await getRegistries();
      return [...new Set(addresses.flatMap((url) => parseEndpoint(url) ?? []).map(formatEndpoint))];
    },

    probe: probeBackend,
    hasLocalSandbox: async () => (await (firstProbe ?? probeBackend())).available,

    close: closeHost,
    [Symbol.asyncDispose]: closeHost,
  };
}
