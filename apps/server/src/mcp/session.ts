// Keeps one server usable: renews an expired session, reopens its notifications, and detects that it has died. The
// client library is large, so this module is loaded only when a server is configured.
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, type McpServerConfig } from "@glassbox/protocol";
import {
  Client,
  type McpSubscription,
  ProtocolError,
  type RequestOptions,
  SdkHttpError,
  type VersionNegotiationOptions,
} from "@modelcontextprotocol/client";
import packageJson from "../../../../package.json" with { type: "json" };
import { createAuthorization, type McpAuthorization } from "./authorization.ts";
import { createBackoff } from "./backoff.ts";
import { type Caller, createCallerTracker } from "./callers.ts";
import type { CredentialStore } from "./credentials.ts";
import { type Connector, type ConnectorOptions, createConnector } from "./transport.ts";

const PROBE_TIMEOUT_MS = 10_000;
/** The client's own timeout cannot be paused, so it is set to the longest delay of a timer. */
const MAX_TIMER_DELAY_MS = 2 ** 31 - 1;

export interface McpSession {
  /** Undefined for a command, and for a server with a configured Authorization header. */
  authorization?: McpAuthorization;
  /** Called once. */
  connect(): Promise<void>;
  /** Without `caller`, the request has the client's default timeout, and cannot ask a user. */
  sendRequest<Result>(
    send: (client: Client, options: RequestOptions) => Promise<Result>,
    caller?: Caller,
  ): Promise<Result>;
  close(): Promise<void>;
}

interface SessionOptions extends Pick<ConnectorOptions, "directory" | "logPath" | "startSandboxedProcess"> {
  name: string;
  credentials?: CredentialStore;
  maskSecrets(text: string): string;
  /** The server's tools or prompts may have changed. */
  onListsChanged(): void;
  onClosed(lastError: string): void;
  onFailed(error: unknown): void;
}

/** The specification requires 404, but servers that follow the SDK's examples respond with 400. */
function isSessionExpired(client: Client, error: unknown): boolean {
  if (!client.transport?.sessionId || !(error instanceof SdkHttpError)) return false;
  return error.status === 404 || (error.status === 400 && /session|not initialized/i.test(error.message));
}

export function createSession(config: McpServerConfig, options: SessionOptions): McpSession {
  const { name, credentials, maskSecrets, onListsChanged, onClosed, onFailed } = options;
  const usesOAuth = "url" in config && credentials && !new Headers(config.headers).has("authorization");
  const authorization = usesOAuth ? createAuthorization(config, credentials) : undefined;
  const callers = createCallerTracker(name, maskSecrets);
  const connectors = new Set<Connector>();
  let activeClient: Client | undefined;
  let renewal: Promise<void> | undefined;
  let isProbing = false;
  let isClosed = false;

  function createClient(versionNegotiation: VersionNegotiationOptions): Client {
    const listener = { autoRefresh: false, debounceMs: 0, onChanged: onListsChanged };
    const client = new Client(
      { name: "glassbox", version: packageJson.version },
      {
        versionNegotiation,
        capabilities: { elicitation: { form: {}, url: {} } },
        listChanged: { tools: listener, prompts: listener, resources: listener },
        // The default logger writes to stdout, which belongs to `run --json` and `acp`.
        logger: {},
      },
    );
    // `listChanged` covers only servers that declare the capability.
    client.setNotificationHandler("notifications/tools/list_changed", onListsChanged);
    client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) =>
      callers.handleElicitation(params, mcpReq.signal),
    );
    return client;
  }

  /** The transport reopens the legacy protocol's stream itself. */
  async function maintainSubscription(client: Client): Promise<void> {
    let subscription: McpSubscription | undefined = client.autoOpenedSubscription;
    if (!subscription) return;
    const { honoredFilter } = subscription;
    const getNextDelay = createBackoff();
    for (;;) {
      await subscription?.closed;
      await sleep(getNextDelay(), undefined, { ref: false });
      if (client !== activeClient) return;
      subscription = await client.listen(honoredFilter).catch(() => undefined);
      if (subscription) onListsChanged();
    }
  }

  /** An error response proves that the server is alive, and so does a renewal during the probe. */
  async function probeServer(cause: Error): Promise<void> {
    if (isProbing || !("url" in config) || authorization?.recordFailure(cause)) return;
    isProbing = true;
    const probedClient = activeClient;
    const requestOptions = { timeout: PROBE_TIMEOUT_MS };
    await sendRequest<unknown>((client) =>
      client.getProtocolEra() === "modern" ? client.discover(requestOptions) : client.ping(requestOptions),
    ).catch((error: unknown) => error instanceof ProtocolError || probedClient !== activeClient || onFailed(error));
    isProbing = false;
  }

  /** Connects a new client, and then closes the previous one. */
  async function connectClient(): Promise<void> {
    if (isClosed) throw new AppError("mcp_server_not_ready", { server: name });
    const previousConnectors = [...connectors];
    const connector = createConnector(config, {
      ...options,
      authProvider: authorization?.provider,
      createClient,
      onReconnect: onListsChanged,
    });
    connectors.add(connector);
    const client = await connector.connect().catch(throwRequestError);
    if (isClosed) return;
    activeClient = client;
    let lastError = "";
    client.onerror = (error) => {
      lastError = error.message;
      if (client === activeClient) void probeServer(error);
    };
    client.onclose = () => client === activeClient && onClosed(lastError);
    void maintainSubscription(client);
    for (const previous of previousConnectors) if (connectors.delete(previous)) await previous.close();
  }

  function throwRequestError(cause: unknown): never {
    if (authorization?.recordFailure(cause)) throw new AppError("mcp_sign_in_required", undefined, { cause });
    throw cause instanceof SdkHttpError ? new Error(`HTTP ${cause.status}. ${cause.message}`, { cause }) : cause;
  }

  /** A server rejects a request for an expired session before it acts on it, so repeating that request is safe. */
  async function sendWithRenewal<Result>(send: (client: Client) => Promise<Result>): Promise<Result> {
    await renewal;
    const client = activeClient;
    if (!client) throw new AppError("mcp_server_not_ready", { server: name });
    try {
      return await send(client);
    } catch (error) {
      if (!isSessionExpired(client, error)) throw error;
      if (client === activeClient)
        renewal ??= connectClient()
          .then(onListsChanged)
          .finally(() => {
            renewal = undefined;
          });
      await renewal;
      return send(activeClient ?? client);
    }
  }

  const sendRequest: McpSession["sendRequest"] = (send, caller) =>
    (caller
      ? callers.runRequest(caller, (signal) =>
          sendWithRenewal((client) => send(client, { signal, timeout: MAX_TIMER_DELAY_MS })),
        )
      : sendWithRenewal((client) => send(client, {}))
    ).catch(throwRequestError);

  return {
    authorization,
    connect: connectClient,
    sendRequest,
    async close() {
      isClosed = true;
      activeClient = undefined;
      await Promise.all(Array.from(connectors, (connector) => connector.close()));
    },
  };
}
