// The host's end of the channel to a browser on a remote machine. A page may have taken that machine over, so it
// reaches only the proxy and the files that a visit uploads, and its results are validated.
import { addAbortListener } from "node:events";
import type { Duplex } from "node:stream";
import { AppError } from "@glassbox/protocol";
import { type Channel, createTunnels, openChannel, PROXY_TUNNEL_PORT } from "@glassbox/runner-protocol";
import { raceSignal } from "race-signal";
import type { RunnerProcess } from "../backends/backend.ts";
import type { SandboxNetwork } from "../network/network.ts";
import type { RemoteBackend } from "../remote/backend.ts";
import { type BrowserHostRpc, type BrowserRpc, RemoteVisitResult } from "./protocol.ts";
import { createSharedBrowser, type RunningBrowser, type SharedBrowser } from "./shared-browser.ts";
import { VISIT_TIMEOUT_MS, type VisitOptions } from "./visit.ts";

/** The process has its own timeouts. One that leaves a call unanswered for this long is ended. */
const CALL_TIMEOUT_MS = VISIT_TIMEOUT_MS + 10_000;

/** `onConnection` receives each connection to the proxy. */
export async function connectBrowser(
  { stream, exited, kill }: RunnerProcess,
  onConnection: (tunnel: Duplex) => void,
): Promise<RunningBrowser> {
  const optionsByVisitId = new Map<number, VisitOptions>();
  let lastVisitId = 0;
  const tunnels = createTunnels(() => channel);
  const channel: Channel<BrowserRpc, BrowserHostRpc> = openChannel<BrowserRpc, BrowserHostRpc>(
    {
      ...tunnels.handlers,
      acceptTunnel: (tunnelId) => onConnection(tunnels.open(tunnelId)),
      async readUploadFiles(visitId, step) {
        const files = (await optionsByVisitId.get(visitId)?.readUploadFiles(step)) ?? [];
        return files.map(({ name, buffer }) => ({ name, base64: buffer.toString("base64") }));
      },
    },
    { input: stream, output: stream, onBroken: () => kill() },
  );
  const closed = exited.then(({ status, stderr, cause }) => {
    channel.$close(cause ?? new AppError("browser_process_exited", { exitStatus: status, stderr }));
    tunnels.closeAll();
  });

  async function watchCall<Result>(call: Promise<Result>): Promise<Result> {
    using _timer = setTimeout(kill, CALL_TIMEOUT_MS);
    return await call;
  }

  const version = await watchCall(channel.launchBrowser()).catch((error: unknown) => {
    kill();
    throw error;
  });

  return {
    version: String(version),
    exited: closed,
    async visitPage(request, options) {
      const { signal } = options;
      signal?.throwIfAborted();
      const visitId = ++lastVisitId;
      optionsByVisitId.set(visitId, options);
      // The call fails only if the process has exited, which ends the visit too.
      using _listener = signal && addAbortListener(signal, () => void channel.cancelVisit(visitId).catch(() => {}));
      const visit = watchCall(channel.visitPage(visitId, request)).finally(() => optionsByVisitId.delete(visitId));
      return RemoteVisitResult.parse(await raceSignal(visit, signal));
    },
    close() {
      kill();
      return closed;
    },
  };
}

/** Returns a browser that only the checkout `checkoutId` uses, or undefined unless `backend` runs browsers. */
export function createRemoteBrowser(
  backend: RemoteBackend | undefined,
  checkoutId: string,
  network: SandboxNetwork,
): SharedBrowser | undefined {
  const startBrowser = backend?.startBrowser;
  const acceptTunnel = (tunnel: Duplex): void => network.acceptTunnel(tunnel, PROXY_TUNNEL_PORT);
  return startBrowser && createSharedBrowser(async () => connectBrowser(await startBrowser(checkoutId), acceptTunnel));
}
