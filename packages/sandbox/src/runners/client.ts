// The host's end of the channel to one runner. The runner is untrusted, so everything that it sends is validated.
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { AppError } from "@glassbox/protocol";
import {
  type Channel,
  createTunnels,
  type HostRpc,
  type OuterDirectories,
  openChannel,
  RPC_OPERATIONS,
  type RpcOperation,
  type RpcOptions,
  type RpcParams,
  type RpcResult,
  type RunnerRpc,
} from "@glassbox/runner-protocol";
import { z } from "zod";
import type { SandboxBackend } from "../backends/backend.ts";
import type { SandboxPaths } from "../paths.ts";
import { computeMountSignature, type Mount } from "../policies/mounts.ts";
import { findPtyDirectory } from "../pty-addon.ts";

const START_TIMEOUT_MS = 30_000;
/** If a cancelled operation has not settled after this long, the whole runner is stopped. */
const CANCEL_TIMEOUT_MS = 3000;
/** If the runner has not exited this long after its input ended, it is killed. */
const EXIT_TIMEOUT_MS = 1000;

export interface RunnerClient {
  backend: SandboxBackend;
  mounts: Mount[];
  /** The signature of `mounts` when the runner started. */
  mountSignature: string;
  canAddMounts: boolean;
  /** Adds those of `mounts` that the runner lacks. Resolves to false if it cannot do that without a restart. */
  ensureMounts(mounts: Mount[]): Promise<boolean>;
  /** Resolves when the runner has exited, for any reason. */
  exited: Promise<void>;
  invoke<Name extends RpcOperation>(
    operation: Name,
    params: RpcParams[Name],
    options?: RpcOptions,
  ): Promise<RpcResult<Name>>;
  configure: RunnerRpc["configureRunner"];
  /** Connects to `port` on the sandbox's localhost. */
  connect(port: number): Promise<Duplex>;
  /** Pending calls reject with `reason`. */
  stop(reason?: AppError): Promise<void>;
}

export interface RunnerOptions {
  backend: SandboxBackend;
  mounts: Mount[];
  paths: Pick<SandboxPaths, "root" | "programDirectory" | "homeDirectory" | "getTempMountPath">;
  outerDirectories?: OuterDirectories;
  /** Receives each connection that a command makes to the proxy or a forwarded port. Without it, they are closed. */
  onConnection?(tunnel: Duplex, port: number): void;
}

/** Resolves once the runner responds. If it exits first, the error contains its stderr. */
export async function startRunner({
  backend,
  mounts,
  paths,
  outerDirectories,
  onConnection,
}: RunnerOptions): Promise<RunnerClient> {
  const mountSignature = computeMountSignature(mounts);
  const runnerProcess = await backend.start({ mounts, runnerPath: join(paths.programDirectory, "runner.cjs") });
  const { stream } = runnerProcess;
  const activeSignatures = new Set(mountSignature.split("\0"));
  const outputListeners = new Map<number, RpcOptions["onOutput"]>();
  let lastCallId = 0;
  /** Decreases, because the runner assigns the positive ids. */
  let lastTunnelId = 0;
  let hasStarted = false;
  let shutdownReason: AppError | undefined;

  const tunnels = createTunnels(() => channel);
  const hostMethods: HostRpc = {
    ...tunnels.handlers,
    output: (callId, text) => outputListeners.get(callId)?.(z.string().parse(text)),
    acceptTunnel(tunnelId, port) {
      const tunnel = tunnels.open(tunnelId);
      if (onConnection) onConnection(tunnel, port);
      else tunnel.destroy();
    },
  };
  const channel: Channel<RunnerRpc, HostRpc> = openChannel(hostMethods, {
    input: stream,
    output: stream,
    onBroken: () => void stopRunner(),
  });
  const exited = runnerProcess.exited.then(({ status, stderr, cause }) => {
    shutdownReason ??= cause;
    shutdownReason ??= hasStarted
      ? new AppError("runner_exited")
      : new AppError("runner_start_failed", { backend: backend.name, exitStatus: status, stderr });
    channel.$close(shutdownReason);
    tunnels.closeAll();
  });

  async function stopRunner(reason?: AppError): Promise<void> {
    shutdownReason ??= reason;
    stream.end();
    using _killTimer = setTimeout(runnerProcess.kill, EXIT_TIMEOUT_MS);
    await exited;
  }

  async function invokeOperation<Name extends RpcOperation>(
    operation: Name,
    params: RpcParams[Name],
    { signal, onOutput, dryRun }: RpcOptions = {},
  ): Promise<RpcResult<Name>> {
    signal?.throwIfAborted();
    if (channel.$closed) throw shutdownReason;
    const { result: resultSchema, timeoutMs } = RPC_OPERATIONS[operation];
    const callId = ++lastCallId;
    let timeoutError: AppError | undefined;
    using cleanup = new DisposableStack();

    function cancelCall(): void {
      cleanup.use(setTimeout(stopRunner, CANCEL_TIMEOUT_MS));
      // This fails only if the runner has exited, which rejects the call itself.
      channel.cancelOperation(callId).catch(() => {});
    }

    outputListeners.set(callId, onOutput);
    cleanup.defer(() => outputListeners.delete(callId));
    signal?.addEventListener("abort", cancelCall);
    cleanup.defer(() => signal?.removeEventListener("abort", cancelCall));
    if (timeoutMs !== null) {
      const onTimeout = (): void => {
        timeoutError = new AppError("runner_operation_timed_out", { operation, seconds: timeoutMs / 1000 });
        cancelCall();
      };
      cleanup.use(setTimeout(onTimeout, timeoutMs));
    }
    const result = await channel.invokeOperation(callId, operation, params, dryRun).catch((error: unknown) => {
      throw timeoutError ?? error;
    });
    return resultSchema.parse(result) as RpcResult<Name>;
  }

  async function ensureMounts(requiredMounts: Mount[]): Promise<boolean> {
    const missing = requiredMounts
      .map((mount) => ({ mount, signature: computeMountSignature([mount]) }))
      .filter(({ signature }) => !activeSignatures.has(signature));
    if (!missing.length) return true;
    if (!(await runnerProcess.addMounts?.(missing.map(({ mount }) => mount)))) return false;
    for (const { mount, signature } of missing) {
      activeSignatures.add(signature);
      mounts.push(mount);
    }
    mounts.sort((a, b) => a.path.length - b.path.length);
    return true;
  }

  async function connectToPort(port: number): Promise<Duplex> {
    const tunnelId = --lastTunnelId;
    // A failed tunnel closes, which its consumer observes. The listener covers the time before it has a consumer.
    const tunnel = tunnels.open(tunnelId).on("error", () => {});
    await channel.connectTunnel(tunnelId, port).catch((cause: unknown) => {
      tunnel.destroy();
      throw new AppError("sandbox_port_not_listening", { port }, { cause });
    });
    return tunnel;
  }

  using _startTimer = setTimeout(stopRunner, START_TIMEOUT_MS);
  await channel.open({
    root: paths.root,
    ripgrepPath: (backend.programs ?? backend).ripgrepPath,
    ptyDirectory: backend.programs ? backend.programs.ptyDirectory : findPtyDirectory(),
    outputDirectory: paths.getTempMountPath(backend),
    cacheDirectory: join(paths.homeDirectory, ".cache/glassbox"),
    programDirectory: backend.programs?.directory ?? paths.programDirectory,
    isSandboxed: backend.isSandboxed,
    limits: backend.limits,
    overlayPaths: mounts.flatMap(({ path, overlay }) => (overlay ? path : [])),
    outerDirectories,
  });
  hasStarted = true;

  return {
    backend,
    mounts,
    mountSignature,
    canAddMounts: Boolean(runnerProcess.addMounts),
    ensureMounts,
    exited,
    invoke: invokeOperation,
    configure: async (homeDirectory, setup) => z.int().parse(await channel.configureRunner(homeDirectory, setup)),
    connect: connectToPort,
    stop: stopRunner,
  };
}
