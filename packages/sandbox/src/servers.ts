// Connects the host to the servers that a workspace's commands have started.
import { request } from "node:http";
import type { Duplex } from "node:stream";
import { AppError, type ProcessState } from "@glassbox/protocol";
import { LRUCache } from "lru-cache";
import type { RunnerPool } from "./runners/pool.ts";

/** A listening port is cached, because a page can open hundreds of connections at once. */
const PORT_CACHE_TTL_MS = 1000;
const PROBE_TIMEOUT_MS = 1000;
const MAX_LISTED_SERVERS = 8;

export interface SandboxServers {
  /** Lists the background processes of the main runner, oldest first. */
  listProcesses(): Promise<ProcessState[]>;
  /** Lists the listening ports, newest process first. `isPage` is true for a server that responds with HTML. */
  listServers(): Promise<{ title: string; port: number; isPage: boolean }[]>;
  /** Rejects unless a process of this workspace listens on `port`. */
  connect(port: number): Promise<Duplex>;
}

/** Requests `/` through `tunnel`. A timeout counts as a page, because a development server builds on the first request. */
function probeForPage(tunnel: Duplex, port: number): Promise<boolean> {
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  request({ headers: { host: `localhost:${port}`, accept: "text/html" }, signal, createConnection: () => tunnel })
    .on("error", () => resolve(signal.aborted))
    .on("response", ({ statusCode, headers }) =>
      resolve(Boolean(headers.location) || (statusCode !== 404 && /html/.test(headers["content-type"] ?? ""))),
    )
    .end();
  return promise.finally(() => tunnel.destroy());
}

export function createSandboxServers(pool: RunnerPool): SandboxServers {
  const listProcesses = (): Promise<ProcessState[]> => pool.withMainRunner(({ invoke }) => invoke("listProcesses", {}));

  /** Concurrent lookups of a port share one listing. A port that is not listening is not cached. */
  const listeningPorts = new LRUCache<number, true>({
    max: 100,
    ttl: PORT_CACHE_TTL_MS,
    fetchMethod: async (port) => (await listProcesses()).some(({ ports }) => ports.includes(port)) || undefined,
  });

  async function connectToServer(port: number): Promise<Duplex> {
    // Any other port could be a forwarded one or, without a network namespace, belong to any program on the host.
    if (!(await listeningPorts.fetch(port))) throw new AppError("sandbox_port_not_listening", { port });
    return pool.withMainRunner((runner) => runner.connect(port));
  }

  /** Each server is probed once. One that refuses the connection serves no page. */
  const probeResults = new LRUCache<string, boolean, number>({
    max: 100,
    fetchMethod: (_key, _staleValue, { context: port }) =>
      connectToServer(port).then(
        (tunnel) => probeForPage(tunnel, port),
        () => false,
      ),
  });

  return {
    listProcesses,
    connect: connectToServer,

    async listServers() {
      const servers = (await listProcesses())
        .toReversed()
        .flatMap(({ id, title, ports }) => ports.map((port) => ({ id, title, port })));
      return Promise.all(
        servers.slice(0, MAX_LISTED_SERVERS).map(async ({ id, title, port }) => ({
          title,
          port,
          isPage: (await probeResults.fetch(`${id} ${port}`, { context: port })) ?? false,
        })),
      );
    },
  };
}
