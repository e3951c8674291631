import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { AppError, getErrorMessage, type Preview } from "@glassbox/protocol";
import { getErrnoCode } from "@glassbox/system";
import type { AppEvents } from "../app-events.ts";
import { createAddressCheck, listLanAddresses } from "../auth/addresses.ts";
import type { Credentials } from "../auth/credentials.ts";
import type { OidcAccounts } from "../auth/oidc/accounts.ts";
import type { Dispatch } from "../commands/caller.ts";
import type { OpenSession } from "../commands/connection.ts";
import type { LogError } from "../logger.ts";
import { createExpressApp } from "./http/express-app.ts";
import type { Monitoring } from "./http/monitoring.ts";
import { createPreviewProxy, type PortRange, type PreviewTargets } from "./previews/previews.ts";
import { attachSocketServer } from "./socket/socket-server.ts";
import { createWebServer, readCertificate } from "./tls.ts";

export interface WebServerOptions {
  /** Zero selects a free port. */
  port: number;
  /** Listens on all interfaces instead of only on loopback. */
  lan: boolean;
  /** Allowed origins besides the server's own. */
  origins: string[];
  /** The origin of a reverse proxy in front of the server. */
  publicOrigin?: string;
  tlsFiles: string[];
  previewPorts: PortRange;
}

interface WebServerDependencies {
  credentials: Credentials;
  oidc?: OidcAccounts;
  monitoring: Monitoring;
  dispatch: Dispatch;
  openSession: OpenSession;
  previewTargets: PreviewTargets;
  events: AppEvents;
  logError: LogError;
}

export interface WebServer {
  port: number;
  secure: boolean;
  localOrigin: string;
  /** Returns the origins at which other machines can reach the server, the most likely first. */
  listSharedOrigins(): string[];
  listPreviews(checkoutId: string): Promise<Preview[]>;
  /** Drops the connections with no Socket.IO disconnect packet, so that pages reconnect when the server restarts. */
  close(): void;
}

/** Returns the port that was bound. */
async function bindPort(server: Server, port: number, address: string): Promise<number> {
  try {
    await once(server.listen(port, address), "listening");
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    const code = getErrnoCode(cause);
    if (code === "EADDRINUSE") throw new AppError("port_in_use", { port }, { cause });
    throw new AppError("port_unavailable", { port, reason: code ?? getErrorMessage(cause) }, { cause });
  }
}

/** Serves the page, the REST API and the socket on one port. Each preview gets a port of its own. */
export async function startWebServer(
  options: WebServerOptions,
  dependencies: WebServerDependencies,
): Promise<WebServer> {
  const { lan, origins, publicOrigin, tlsFiles, previewPorts } = options;
  const { credentials, oidc, monitoring, dispatch, openSession, previewTargets, events, logError } = dependencies;
  const address = lan ? "0.0.0.0" : "127.0.0.1";
  const certificate = tlsFiles.length ? readCertificate(tlsFiles) : undefined;
  const shared = { checkAddress: createAddressCheck({ lan, origins, certificate }), credentials, logError };
  const server = createWebServer(certificate).on(
    "request",
    createExpressApp({ ...shared, origins, dispatch, oidc, monitoring }),
  );
  const closeSockets = attachSocketServer(server, { ...shared, origins, openSession });
  const previews = createPreviewProxy({
    ...shared,
    targets: previewTargets,
    ports: previewPorts,
    address,
    certificate,
    events,
  });
  const port = await bindPort(server, options.port, address);
  const formatOrigin = (host: string): string => `${certificate ? "https" : "http"}://${host}:${port}`;

  return {
    port,
    secure: certificate !== undefined,
    localOrigin: formatOrigin("localhost"),
    listSharedOrigins() {
      const hosts = lan ? new Set([certificate?.publicName ?? [], listLanAddresses()].flat()) : [];
      return [...(publicOrigin ? [publicOrigin] : []), ...Array.from(hosts, formatOrigin)];
    },
    listPreviews: previews.list,
    close() {
      closeSockets();
      previews.close();
      server.close().closeAllConnections();
    },
  };
}
