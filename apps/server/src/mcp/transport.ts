// Connects an MCP client to a server over stdio, Streamable HTTP or SSE, in the newest protocol revision of both.
import { randomUUID } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import {
  AppError,
  type HttpServerConfig,
  isAppError,
  type McpServerConfig,
  type StdioServerConfig,
} from "@glassbox/protocol";
import { COMMAND_ID_VARIABLE, createProcessTree, getErrnoCode, isProcessAlive } from "@glassbox/system";
import {
  type AuthProvider,
  type Client,
  ProtocolError,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
  type VersionNegotiationOptions,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import pTimeout from "p-timeout";
import { expandHomePath } from "../home-path.ts";
import { fetchThroughProxy } from "../proxy-fetch.ts";
import { createBackoff } from "./backoff.ts";
import { installMessageHooks } from "./message-hooks.ts";
import { SandboxTransport, type StartSandboxedProcess } from "./sandbox-transport.ts";
import { buildServerEnvironment } from "./secrets.ts";

const CLOSE_TIMEOUT_MS = 3000;
/** Some servers of the legacy protocol never answer the request that discovers the version. */
const STDIO_DISCOVERY_TIMEOUT_MS = 1500;

/** With a subclass, the client negotiates the version in the server's own process, instead of starting a second one. */
class SingleProcessTransport extends StdioClientTransport {}

export interface Connector {
  /** Starts the server if it is a command, and performs the handshake. Called once. */
  connect(): Promise<Client>;
  /** Ends the connection, even during `connect`, and every process of the server. */
  close(): Promise<void>;
}

export interface ConnectorOptions {
  /** The default working directory of a command. */
  directory: string;
  /** Receives a command's standard error. */
  logPath: string;
  /** If set, a command runs in a sandbox. */
  startSandboxedProcess?: StartSandboxedProcess;
  authProvider?: AuthProvider;
  createClient(versionNegotiation: VersionNegotiationOptions): Client;
  /** Called when a stream is reopened, since notifications may have been missed. */
  onReconnect(): void;
}

export function createConnector(config: McpServerConfig, options: ConnectorOptions): Connector {
  const { directory, logPath, startSandboxedProcess, authProvider, createClient, onReconnect } = options;
  /** Marks the server's processes. The client ends only its direct child, which may be npx or a shell. */
  const commandId = randomUUID();
  let current: { client: Client; transport: Transport } | undefined;
  const getNextDelay = createBackoff();
  let isConnected = false;
  let isClosed = false;

  async function connectTransport(transport: Transport, negotiation: VersionNegotiationOptions): Promise<Client> {
    if (isClosed) throw new Error("The MCP connection was closed before the handshake.");
    const client = createClient(negotiation);
    current = { client, transport };
    await client.connect(transport);
    installMessageHooks(transport);
    isConnected = true;
    return client;
  }

  async function closeTransport(): Promise<void> {
    if (!current) return;
    const { client, transport } = current;
    const isCommand = transport instanceof StdioClientTransport;
    // A server that is still starting does not read its input, so a graceful close would wait for the timeout.
    if (isCommand && !isConnected && transport.pid && isProcessAlive(transport.pid))
      process.kill(transport.pid, "SIGKILL");
    // A server that is already gone can fail either call, and then nothing is left to close.
    await pTimeout(Promise.allSettled([client.close(), transport.close()]), {
      milliseconds: CLOSE_TIMEOUT_MS,
      message: false,
    });
    if (isCommand) await createProcessTree(undefined, commandId).terminate();
  }

  async function connectStdio(server: StdioServerConfig): Promise<Client> {
    const { command, args } = server;
    const cwd = expandHomePath(server.cwd ?? ".", directory);
    if (!existsSync(cwd)) throw new AppError("mcp_directory_not_found", { path: cwd });
    mkdirSync(dirname(logPath), { recursive: true, mode: 0o700 });
    // With a pipe instead of a file, the client would not see the server exit while one of its children is running.
    const stderr = openSync(logPath, "w", 0o600);
    const env = { ...buildServerEnvironment(server), [COMMAND_ID_VARIABLE]: commandId };
    const createTransport = (): Transport =>
      startSandboxedProcess
        ? new SandboxTransport(
            (onStdout) => startSandboxedProcess({ argv: [command, ...args], cwd, env: server.env, onStdout }),
            logPath,
          )
        : new SingleProcessTransport({ command, args, env, cwd, stderr });
    const startServer = (negotiation: VersionNegotiationOptions): Promise<Client> =>
      connectTransport(createTransport(), negotiation);
    try {
      return await startServer({ mode: "auto", probe: { timeoutMs: STDIO_DISCOVERY_TIMEOUT_MS } });
    } catch (cause) {
      if (isAppError(cause)) throw cause;
      if (getErrnoCode(cause) === "ENOENT") throw new AppError("mcp_command_not_found", { command }, { cause });
      await closeTransport();
      // A server that rejects the legacy handshake started too slowly for discovery. Any other may have crashed on it.
      return await startServer({ mode: cause instanceof ProtocolError ? "auto" : "legacy" });
    } finally {
      closeSync(stderr);
    }
  }

  /** `requestedDelayMs` is the `retry` field of a server that closes streams on purpose and replays them, or else 0. */
  function scheduleReconnection(reconnect: () => void, requestedDelayMs: number, failureCount: number): () => void {
    const isRequested = requestedDelayMs > 0 && failureCount === 0;
    function reopenStream(): void {
      reconnect();
      if (!isClosed && !isRequested) onReconnect();
    }
    const timer = setTimeout(reopenStream, isRequested ? requestedDelayMs : getNextDelay()).unref();
    return () => clearTimeout(timer);
  }

  async function connectHttp({ url: address, headers, type }: HttpServerConfig): Promise<Client> {
    const url = new URL(address);
    const httpOptions = { requestInit: { headers }, fetch: fetchThroughProxy, authProvider };
    const connectSse = (sseUrl: URL): Promise<Client> =>
      connectTransport(new SSEClientTransport(sseUrl, httpOptions), { mode: "legacy" });
    if (type === "sse") return connectSse(url);
    try {
      const transport = new StreamableHTTPClientTransport(url, {
        ...httpOptions,
        reconnectionScheduler: scheduleReconnection,
        reconnectionOptions: {
          maxRetries: Number.POSITIVE_INFINITY,
          initialReconnectionDelay: 0,
          maxReconnectionDelay: 0,
          reconnectionDelayGrowFactor: 1,
        },
      });
      return await connectTransport(transport, { mode: "auto" });
    } catch (error) {
      if (!(error instanceof SdkHttpError && [404, 405].includes(error.status))) throw error;
    }
    // An older server offers only SSE, at the same URL or by convention at /sse instead of /mcp.
    return connectSse(url).catch((error: unknown) => {
      if (!url.pathname.endsWith("/mcp")) throw error;
      return connectSse(new URL(`sse${url.search}`, url));
    });
  }

  return {
    connect: () => ("url" in config ? connectHttp(config) : connectStdio(config)),
    close() {
      isClosed = true;
      return closeTransport();
    },
  };
}
