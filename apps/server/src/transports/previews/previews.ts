// Proxies each server in a sandbox from its own host port, which gives it a separate origin. Only signed-in users who
// may view the checkout can connect.
import { hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import {
  AppError,
  type ErrorCategory,
  getErrorMessage,
  isAppError,
  isUnexpectedError,
  type Preview,
  type User,
} from "@glassbox/protocol";
import pLimit from "p-limit";
import type { AppEvents } from "../../app-events.ts";
import type { AddressCheck } from "../../auth/addresses.ts";
import type { Credentials } from "../../auth/credentials.ts";
import type { LogError } from "../../logger.ts";
import { type Certificate, createWebServer } from "../tls.ts";
import { PORT_PARAMETER, type PreviewRoute } from "./headers.ts";
import { createRelay, type Relay, sendPlainError } from "./relay.ts";
import { loadScript } from "./scripts.ts";

const PORT_SUFFIX = new RegExp(`[?&]${PORT_PARAMETER}=(\\d+)$`);
const MAX_HEADER_BYTES = 64 * 1024;

const STATUS_BY_CATEGORY: Partial<Record<ErrorCategory, number>> = { forbidden: 403, rate_limited: 429 };

export interface PortRange {
  first: number;
  last: number;
}

/** The servers in each checkout's sandbox. Every port here is a sandbox port. */
export interface PreviewTargets {
  canAccess(user: User, checkoutId: string): Promise<boolean>;
  listServers(checkoutId: string): Promise<Omit<Preview, "sandboxPort" | "connectKey">[]>;
  isListening(checkoutId: string, port: number): Promise<boolean>;
  /** Rejects if no process of the checkout listens on `port`. */
  connect(checkoutId: string, port: number): Promise<Duplex>;
  listAllowedHosts(checkoutId: string): string[];
}

export interface PreviewProxy {
  /** Lists the checkout's servers, and opens a host port for each that has none. */
  list(checkoutId: string): Promise<Preview[]>;
  close(): void;
}

interface PreviewProxyDependencies {
  targets: PreviewTargets;
  ports: PortRange;
  /** The address that the main server listens on. */
  address: string;
  certificate?: Certificate;
  checkAddress: AddressCheck;
  credentials: Pick<Credentials, "authenticateCookie">;
  events: AppEvents;
  logError: LogError;
}

interface Listener {
  checkoutId: string;
  sandboxPort: number;
  port: number;
  connectKey: string;
  server: Server;
  relay: Relay;
}

export function createPreviewProxy(dependencies: PreviewProxyDependencies): PreviewProxy {
  const { targets, ports, address, certificate, checkAddress, credentials, events, logError } = dependencies;
  const listeners = new Set<Listener>();
  const listenMutex = pLimit(1);
  /** The last request on each open connection, which is authorized again when access changes. */
  const lastRequests = new Map<Duplex, [IncomingMessage, Listener]>();

  async function authorizeRequest(request: IncomingMessage, listener: Listener): Promise<void> {
    const { socket, headers } = request;
    const { host, origin } = headers;
    const hostError = checkAddress({ host });
    if (hostError) throw hostError;
    if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== host)
      throw new AppError("preview_origin_not_allowed");
    const user = await credentials.authenticateCookie(request);
    if (!user || !(await targets.canAccess(user, listener.checkoutId))) throw new AppError("preview_sign_in_required");
    if (socket.destroyed) return;
    if (!lastRequests.has(socket)) socket.once("close", () => lastRequests.delete(socket));
    lastRequests.set(socket, [request, listener]);
  }

  function logIfUnexpected(error: unknown): void {
    if (isUnexpectedError(error)) logError(error, "proxy a preview");
  }

  events.on("access", () => {
    for (const [socket, [request, listener]] of lastRequests) {
      authorizeRequest(request, listener).catch((error: unknown) => {
        logIfUnexpected(error);
        socket.destroy();
      });
    }
  });

  const resolveRoute = (
    { url = "/", headers }: IncomingMessage,
    { checkoutId, sandboxPort }: Listener,
  ): PreviewRoute => ({
    host: headers.host ?? "",
    path: url.replace(PORT_SUFFIX, ""),
    sandboxPort,
    targetPort: Number(url.match(PORT_SUFFIX)?.[1] ?? sandboxPort),
    allowedHosts: targets.listAllowedHosts(checkoutId),
  });

  async function handleRequest(listener: Listener, request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      await authorizeRequest(request, listener);
      const script = await loadScript(request.url ?? "", listener.connectKey);
      if (script) response.writeHead(200, { "content-type": "text/javascript; charset=utf-8" }).end(script);
      else listener.relay.relayRequest(request, response, resolveRoute(request, listener));
    } catch (error) {
      logIfUnexpected(error);
      sendPlainError(
        response,
        (isAppError(error) && STATUS_BY_CATEGORY[error.category]) || 502,
        getErrorMessage(error),
      );
    }
  }

  async function handleUpgrade(
    listener: Listener,
    request: IncomingMessage,
    socket: Duplex,
    head: Buffer,
  ): Promise<void> {
    // A reset by the browser closes the socket, which also ends the tunnel.
    socket.on("error", () => {}).unshift(head);
    try {
      await authorizeRequest(request, listener);
      listener.relay.relayUpgrade(request, socket, resolveRoute(request, listener));
    } catch (error) {
      logIfUnexpected(error);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    }
  }

  /** The search starts at a hash of the arguments, so that an app usually keeps its origin and its browser storage. */
  async function listenOnFreePort(checkoutId: string, sandboxPort: number): Promise<Listener | undefined> {
    const portCount = ports.last - ports.first + 1;
    const startOffset = hash("sha256", `${checkoutId} ${sandboxPort}`, "buffer").readUInt32BE();
    for (let attempt = 0; attempt < portCount; attempt++) {
      const port = ports.first + ((startOffset + attempt) % portCount);
      const server = createWebServer(certificate, { maxHeaderSize: MAX_HEADER_BYTES });
      try {
        await once(server.listen(port, address), "listening");
      } catch {
        // The port is in use or not permitted, so the next one is tried.
        continue;
      }
      const relay = createRelay((targetPort) =>
        targets.connect(checkoutId, targetPort).catch((error: unknown) => {
          logIfUnexpected(error);
          throw error;
        }),
      );
      const listener = { checkoutId, sandboxPort, port, connectKey: randomUUID(), server, relay };
      server.on("request", handleRequest.bind(null, listener)).on("upgrade", handleUpgrade.bind(null, listener));
      listeners.add(listener);
      return listener;
    }
    return undefined;
  }

  function closeListener(listener: Listener): void {
    listeners.delete(listener);
    listener.server.close().closeAllConnections();
  }

  async function closeUnusedListeners(): Promise<void> {
    for (const listener of listeners)
      if (!(await targets.isListening(listener.checkoutId, listener.sandboxPort))) closeListener(listener);
  }

  async function ensureListener(checkoutId: string, sandboxPort: number): Promise<Listener> {
    let listener = listeners
      .values()
      .find((open) => open.checkoutId === checkoutId && open.sandboxPort === sandboxPort);
    listener ??= await listenOnFreePort(checkoutId, sandboxPort);
    if (listener) return listener;
    await closeUnusedListeners();
    listener = await listenOnFreePort(checkoutId, sandboxPort);
    if (!listener) throw new AppError("preview_ports_exhausted", { first: ports.first, last: ports.last });
    return listener;
  }

  return {
    async list(checkoutId) {
      const servers = await targets.listServers(checkoutId);
      return Promise.all(
        servers.map(async ({ port: sandboxPort, title, isPage }) => {
          const { port, connectKey } = await listenMutex(ensureListener, checkoutId, sandboxPort);
          return { title, isPage, sandboxPort, port, connectKey };
        }),
      );
    },
    close: () => listeners.forEach(closeListener),
  };
}
