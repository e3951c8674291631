// The entry point of the runner: the process in the sandbox that serves the host's RPC on standard input and output.
// It exits when its input ends.

import { AppError, isAppError } from "@glassbox/protocol";
import {
  type Channel,
  createOutboundListeners,
  createTunnels,
  type HostRpc,
  joinStreams,
  openChannel,
  type RpcOptions,
  type RunnerRpc,
} from "@glassbox/runner-protocol";
import { createRunnerApi, type RunnerInstance } from "./api.ts";
import { prepareHome } from "./commands/home.ts";
import { connectToLocalPort } from "./network/inbound.ts";
import { scheduleWarmUp } from "./warm-up.ts";

let instance: RunnerInstance | undefined;
let root = "";
const controllersByCallId = new Map<number, AbortController>();
const tunnels = createTunnels(() => host);
const updateListeners = createOutboundListeners(tunnels.open, (tunnelId, port) => host.acceptTunnel(tunnelId, port));

function exitRunner(): never {
  instance?.close();
  process.exit();
}

const methods: RunnerRpc = {
  ...tunnels.handlers,
  open(config) {
    instance = createRunnerApi(config);
    root = config.root;
  },
  async configureRunner(homeDirectory, { files, links, ports }) {
    prepareHome(homeDirectory, files, links);
    return ports ? updateListeners(ports) : 0;
  },
  async invokeOperation(callId, operation, params, dryRun) {
    if (!instance) throw new Error(`The operation ${operation} was called before open.`);
    const handler = instance.workspace[operation] as (params: unknown, options: RpcOptions) => Promise<unknown>;
    const controller = new AbortController();
    controllersByCallId.set(callId, controller);
    try {
      const onOutput = (text: string): void => void host.output.asEvent(callId, text);
      return await handler(params, { signal: controller.signal, onOutput, dryRun });
    } catch (error) {
      throw controller.signal.aborted && !isAppError(error) ? new AppError("runner_operation_aborted") : error;
    } finally {
      controllersByCallId.delete(callId);
      // This is the slowest operation that a turn's first request waits for.
      if (operation === "describeEnvironment") scheduleWarmUp(root);
    }
  },
  cancelOperation: (callId) => controllersByCallId.get(callId)?.abort(),
  connectTunnel: async (tunnelId, port) => joinStreams(await connectToLocalPort(port), tunnels.open(tunnelId)),
};

const host: Channel<HostRpc, RunnerRpc> = openChannel(methods, {
  input: process.stdin.on("end", exitRunner),
  output: process.stdout,
  onBroken: exitRunner,
  includeStacks: true,
});
process.on("SIGTERM", exitRunner);
// Without a listener, SIGUSR1 starts Node's inspector, through which a command could control the runner.
process.on("SIGUSR1", () => {});
// `pkill node` is meant for a server that a command started, and must not match the runner.
process.title = "glassbox-runner";
