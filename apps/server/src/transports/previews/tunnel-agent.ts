// Reuses the tunnels into a sandbox. A page can request hundreds of modules, and opening a tunnel costs more than using it.
import { Agent, type ClientRequest, type ClientRequestArgs } from "node:http";
import type { Duplex } from "node:stream";

const IDLE_TIMEOUT_MS = 2000;

export type TunnelConnector = (port: number) => Promise<Duplex>;

/** The `port` of a request is a port in the sandbox. */
export class TunnelAgent extends Agent {
  readonly #connect: TunnelConnector;
  readonly #idleTimers = new WeakMap<Duplex, NodeJS.Timeout>();

  constructor(connect: TunnelConnector, keepAlive: boolean) {
    super({ keepAlive });
    this.#connect = connect;
  }

  override createConnection(
    { port }: ClientRequestArgs,
    callback: (error: Error | null, tunnel: Duplex) => void,
  ): undefined {
    // Node's declaration requires a tunnel with an error too.
    this.#connect(Number(port)).then((tunnel) => callback(null, tunnel), callback as (error: Error) => void);
  }

  override keepSocketAlive(tunnel: Duplex): boolean {
    const closeTunnel = (): void => void tunnel.destroy();
    // Unlike a socket, a tunnel stays open after the app has closed its side, and a request on it would never end.
    if (!this.#idleTimers.has(tunnel)) tunnel.once("end", closeTunnel);
    this.#idleTimers.set(tunnel, setTimeout(closeTunnel, IDLE_TIMEOUT_MS).unref());
    return tunnel.readable;
  }

  override reuseSocket(tunnel: Duplex, request: ClientRequest): void {
    clearTimeout(this.#idleTimers.get(tunnel));
    request.reusedSocket = true;
  }
}
