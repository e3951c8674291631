// Decides where the connections from one workspace's sandbox may go.
import { randomBytes } from "node:crypto";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { DOWNLOAD_RELAY_HOST, ECOSYSTEMS } from "@glassbox/ecosystems";
import type { SandboxGrant } from "@glassbox/protocol";
import { type ExecutionOptions, joinStreams, PROXY_TUNNEL_PORT } from "@glassbox/runner-protocol";
import { isLocalhostAlias } from "@glassbox/system";
import { getGrantValues, type PortForward, parsePortForward } from "../grants.ts";
import { type Endpoint, formatEndpoint, isPublicHost, matchesHostPattern, parseEndpoint } from "./endpoints.ts";
import type { ProxyDecision } from "./proxy.ts";
import type { Registries } from "./registries.ts";

export const PROXY_USERNAME = "glassbox";

/** A small package that every npm mirror has. */
const PROBE_TARBALL = "ms/-/ms-2.1.3.tgz";
const PROBE_TIMEOUT_MS = 3000;
const MAX_APPROVALS_PER_SESSION = 20;
const DOWNLOAD_URL_PATTERNS = ECOSYSTEMS.flatMap(({ registry }) => registry.downloadUrl ?? []);

type HostAccessHandler = ExecutionOptions["requestHostAccess"];
type SandboxConnector = (port: number) => Promise<Duplex>;

/** The proxy access of one command or browser context, identified by its password. */
export interface ProxySession extends Disposable {
  password: string;
  /** Returns the URL, with credentials, of the proxy at `port` on localhost. */
  getProxyUrl(port: number): string;
  /** Requests approval for `endpoint` if no rule allows it. */
  isAllowed(endpoint: Endpoint): Promise<boolean>;
  /** Lists the hosts that were denied or still await approval, and that have not been granted since. */
  listDeniedHosts(): string[];
  /** Lists the allowed hosts whose DNS lookup failed. */
  listUnresolvedHosts(): string[];
  /** Aborts the pending approval request. From then on, a host that would need approval is denied. */
  endApprovals(): void;
  /** Ends approvals, and invalidates the password. */
  close(): void;
}

export interface SandboxNetwork {
  /** A client on the host, such as the browser, passes `connectToSandbox` to reach the sandbox's localhost. */
  openSession(requestHostAccess: HostAccessHandler, connectToSandbox?: SandboxConnector): ProxySession;
  /** Starts the proxy on first use, and returns its port on the host's localhost. */
  getProxyPort(): Promise<number>;
  listForwards(registries: Registries): PortForward[];
  /** Connects a tunnel from `port` in the sandbox to its destination, or closes it if there is none. */
  acceptTunnel(tunnel: Duplex, port: number): void;
}

interface SessionState {
  requestHostAccess: HostAccessHandler;
  connectToSandbox: SandboxConnector | undefined;
  approvalSignal: AbortSignal;
  approvals: Map<string, Promise<boolean>>;
  usedRegistries: Set<string>;
  deniedHosts: Set<string>;
  unresolvedHosts: Set<string>;
}

/** Requests approval once for each host, one request at a time. */
async function requestApproval(session: SessionState, endpoint: Endpoint): Promise<boolean> {
  const { approvals, approvalSignal: signal, deniedHosts } = session;
  const name = formatEndpoint(endpoint);
  if (!approvals.has(name) && approvals.size >= MAX_APPROVALS_PER_SESSION) return false;
  const approval = approvals.getOrInsertComputed(name, () =>
    Promise.all(approvals.values())
      .then(() => !signal.aborted && session.requestHostAccess({ name, local: !isPublicHost(endpoint.host) }, signal))
      // A request that is aborted or fails is a denial.
      .catch(() => false),
  );
  // The host counts as denied while the request is pending, because the command may exit first.
  deniedHosts.add(name);
  if (!(await approval)) return false;
  deniedHosts.delete(name);
  return true;
}

export function createSandboxNetwork(
  listGrants: () => SandboxGrant[],
  getRegistries: () => Promise<Registries>,
  downloadUrlPatterns = DOWNLOAD_URL_PATTERNS,
): SandboxNetwork {
  const sessions = new Map<string, SessionState>();
  const downloadEndpoints = new Map<string, Promise<Endpoint | undefined>>();
  let proxyPort: Promise<number> | undefined;

  /** Finds the host to which an npm mirror redirects downloads, by requesting one. */
  const findDownloadEndpoint = (registryUrl: string): Promise<Endpoint | undefined> =>
    downloadEndpoints.getOrInsertComputed(registryUrl, () =>
      fetch(`${registryUrl.replace(/\/?$/, "/")}${PROBE_TARBALL}`, {
        method: "HEAD",
        redirect: "manual",
        signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
      }).then(
        ({ headers }) => parseEndpoint(headers.get("location") ?? ""),
        // A failed probe allows nothing, and is repeated for the next connection.
        () => void downloadEndpoints.delete(registryUrl),
      ),
    );

  async function connectRelay(): Promise<Duplex> {
    const { connectDownloadRelay } = await import("./download-relay.ts");
    const port = await getProxyPort();
    return connectDownloadRelay({
      urlPatterns: downloadUrlPatterns,
      openProxy() {
        const session = openSession(async ({ local }) => !local);
        return { url: session.getProxyUrl(port), [Symbol.dispose]: session.close };
      },
    });
  }

  async function authorizeConnection(password: string, endpoint: Endpoint): Promise<ProxyDecision> {
    const session = sessions.get(password);
    if (!session) return "deny";
    if (endpoint.host === DOWNLOAD_RELAY_HOST) return connectRelay();
    if (session.connectToSandbox && isLocalhostAlias(endpoint.host))
      return session.connectToSandbox(endpoint.port).catch(() => "deny");

    const isSameEndpoint = (other: Endpoint | undefined): boolean =>
      other?.host === endpoint.host && other.port === endpoint.port;
    const registryUrl = (await getRegistries()).addresses.find((url) => isSameEndpoint(parseEndpoint(url)));
    if (registryUrl) session.usedRegistries.add(registryUrl);
    if (registryUrl || getGrantValues(listGrants(), "registry").includes(formatEndpoint(endpoint)))
      return "allowAnyAddress";

    const isAllowed =
      getGrantValues(listGrants(), "host").some((pattern) => matchesHostPattern(pattern, endpoint)) ||
      (await Promise.all(session.usedRegistries.values().map(findDownloadEndpoint))).some(isSameEndpoint) ||
      (await requestApproval(session, endpoint));
    return isAllowed ? "allow" : "deny";
  }

  /** Includes each registry on the host's localhost, because programs bypass the proxy for localhost. */
  function listForwards({ addresses }: Registries): PortForward[] {
    const grantedUrls = getGrantValues(listGrants(), "registry").map((name) => `http://${name}`);
    const localRegistries = [...addresses, ...grantedUrls]
      .flatMap((url) => parseEndpoint(url) ?? [])
      .filter(({ host }) => isLocalhostAlias(host))
      .map(formatEndpoint);
    return [...getGrantValues(listGrants(), "port"), ...localRegistries].flatMap(
      (value) => parsePortForward(value) ?? [],
    );
  }

  function getProxyPort(): Promise<number> {
    proxyPort ??= import("./proxy.ts").then(({ startProxy }) =>
      startProxy(authorizeConnection, (password, host) => sessions.get(password)?.unresolvedHosts.add(host)),
    );
    return proxyPort;
  }

  async function connectTunnel(tunnel: Duplex, port: number): Promise<void> {
    const target =
      port === PROXY_TUNNEL_PORT
        ? { host: "127.0.0.1", port: await getProxyPort() }
        : listForwards(await getRegistries()).find(({ sandboxPort }) => sandboxPort === port);
    if (!target || tunnel.destroyed) tunnel.destroy();
    else joinStreams(tunnel, connect({ host: target.host, port: target.port, allowHalfOpen: true, noDelay: true }));
  }

  function openSession(requestHostAccess: HostAccessHandler, connectToSandbox?: SandboxConnector): ProxySession {
    const password = randomBytes(16).toString("hex");
    const approvalController = new AbortController();
    const state: SessionState = {
      requestHostAccess,
      connectToSandbox,
      approvalSignal: approvalController.signal,
      approvals: new Map(),
      usedRegistries: new Set(),
      deniedHosts: new Set(),
      unresolvedHosts: new Set(),
    };
    sessions.set(password, state);

    function closeSession(): void {
      approvalController.abort();
      sessions.delete(password);
    }

    return {
      password,
      getProxyUrl: (port) => `http://${PROXY_USERNAME}:${password}@127.0.0.1:${port}`,
      isAllowed: async (endpoint) => (await authorizeConnection(password, endpoint)) !== "deny",
      listDeniedHosts: () => [...state.deniedHosts.difference(new Set(getGrantValues(listGrants(), "host")))],
      listUnresolvedHosts: () => [...state.unresolvedHosts],
      endApprovals: () => approvalController.abort(),
      close: closeSession,
      [Symbol.dispose]: closeSession,
    };
  }

  return {
    openSession,
    getProxyPort,
    listForwards,
    // The command sees any failure as a closed connection.
    acceptTunnel: (tunnel, port) => void connectTunnel(tunnel, port).catch(() => tunnel.destroy()),
  };
}
