// The state, tools and prompts of one MCP server.
import { readFileSync } from "node:fs";
import type { ExternalTool } from "@glassbox/agent";
import {
  AppError,
  type ErrorInfo,
  getErrorMessage,
  isAppError,
  type McpServerConfig,
  type McpServerStatus,
  stripTerminalCodes,
  toErrorInfo,
} from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import type { Prompt, Tool } from "@modelcontextprotocol/client";
import pLimit from "p-limit";
import type { LogError } from "../logger.ts";
import type { McpAuthorization } from "./authorization.ts";
import type { CredentialStore } from "./credentials.ts";
import { convertInputSchema } from "./input-schema.ts";
import { buildToolName } from "./names.ts";
import { createSecretMasker } from "./secrets.ts";
import type { McpSession } from "./session.ts";
import { convertToolResult, type ExternalToolResult } from "./tool-result.ts";
import type { ConnectorOptions } from "./transport.ts";

const CALL_TIMEOUT_MS = 5 * 60_000;
const PROMPT_LIST_TIMEOUT_MS = 5000;
const MAX_DESCRIPTION_LENGTH = 2000;
const MAX_STDERR_LENGTH = 1000;

export interface ServerDefinition extends Pick<ConnectorOptions, "directory" | "logPath" | "startSandboxedProcess"> {
  name: string;
  config: McpServerConfig;
  credentials?: CredentialStore;
}

/** A failed connection stays failed; the registry replaces it. Disposal ends the server's processes. */
export interface McpConnection extends AsyncDisposable {
  readonly definition: ServerDefinition;
  /** A value of `performance.now()`. */
  readonly startedAt: number;
  /** Resolves when the state is no longer `starting`. Never rejects. */
  readonly settled: Promise<void>;
  getStatus(): Pick<McpServerStatus, "state" | "error" | "signIn" | "tools">;
  wasReady(): boolean;
  getAuthorization(): McpAuthorization | undefined;
  listTools(): ExternalTool[];
  listPrompts(): Prompt[];
  /** Rejects with an `AppError`. The caller masks the result. */
  sendRequest: McpSession["sendRequest"];
  maskSecrets(text: string): string;
}

const isReadOnly = (tool: Tool): boolean => tool.annotations?.readOnlyHint === true;

export function createMcpConnection(definition: ServerDefinition, logError: LogError): McpConnection {
  const { name, config, logPath } = definition;
  const maskConfigSecrets = createSecretMasker(config).mask;
  const refreshQueue = pLimit(1);
  let failure: ErrorInfo | undefined;
  let wasReady = false;
  let tools: ExternalTool[] = [];
  let toolStatuses: McpServerStatus["tools"] = [];
  let prompts: Prompt[] = [];
  let session: McpSession | undefined;
  let closing: Promise<void> | undefined;

  const maskSecrets = (text: string): string =>
    (session?.authorization?.listTokens() ?? []).reduce(
      (masked, token) => masked.replaceAll(token, "[secret:ACCESS_TOKEN]"),
      maskConfigSecrets(text),
    );
  const sanitizeText = (text: string): string => maskSecrets(stripTerminalCodes(text)).trim();

  /** Masks before truncating, so that no part of a secret remains. The log is absent if the command never started. */
  function readStderr(): string {
    if ("url" in config) return "";
    return sanitizeText(tryOrDefault(() => readFileSync(logPath, "utf8"), "")).slice(-MAX_STDERR_LENGTH);
  }

  function closeSession(): Promise<void> {
    // Deferred, so that `closing` is set before the session reports that it has closed.
    closing ??= Promise.resolve()
      .then(() => session?.close())
      .catch((error: unknown) => logError(error, "close an MCP server"));
    return closing;
  }

  function failConnection(cause: unknown): void {
    if (closing) return;
    tools = [];
    toolStatuses = [];
    prompts = [];
    failure = toErrorInfo(
      isAppError(cause)
        ? cause
        : new AppError("mcp_connection_failed", { reason: sanitizeText(getErrorMessage(cause)), stderr: readStderr() }),
    );
    void closeSession();
  }

  const sendRequest: McpConnection["sendRequest"] = async (send, caller) => {
    if (!session) throw new AppError("mcp_server_not_ready", { server: name });
    return session.sendRequest(send, caller).catch((error: unknown) => {
      if (isAppError(error)) throw error;
      throw new AppError("mcp_request_failed", { server: name, reason: sanitizeText(getErrorMessage(error)) });
    });
  };

  function toExternalTool(tool: Tool): ExternalTool {
    const { parameters, toArguments } = convertInputSchema(tool.inputSchema);
    return {
      name: buildToolName(name, tool.name),
      server: name,
      description: (tool.description ?? "").slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed(),
      parameters,
      readOnly: isReadOnly(tool),
      async call(input, signal, askUser) {
        const notes: string[] = [];
        const onUnanswered = (message: string): unknown =>
          notes.push(`\n[A request of the server for input was cancelled, because no user could be asked. ${message}]`);
        const result = await sendRequest(
          (client, options) => client.callTool({ name: tool.name, arguments: toArguments(input) }, options),
          { timeoutMs: CALL_TIMEOUT_MS, signal, askUser, onUnanswered },
        ).then(convertToolResult, (error): ExternalToolResult => ({ text: getErrorMessage(error), failed: true }));
        return { ...result, text: maskSecrets(result.text) + notes.join("") };
      },
    };
  }

  /** A server that cannot list its prompts keeps its tools. */
  async function refreshLists(connected: McpSession): Promise<void> {
    const cacheMode = "refresh";
    const [toolList, promptList] = await Promise.all([
      connected.sendRequest((client) => client.listTools(undefined, { cacheMode })),
      connected
        .sendRequest((client) => client.listPrompts(undefined, { cacheMode, timeout: PROMPT_LIST_TIMEOUT_MS }))
        .catch(() => ({ prompts })),
    ]);
    if (closing) return;
    tools = toolList.tools.map(toExternalTool);
    toolStatuses = toolList.tools.map((tool) => ({ name: tool.name, readOnly: isReadOnly(tool) }));
    prompts = promptList.prompts;
  }

  async function connectServer(): Promise<void> {
    const { createSession } = await import("./session.ts");
    if (closing) return;
    const connected = createSession(config, {
      ...definition,
      maskSecrets,
      onListsChanged() {
        // The previous lists stay if the refresh fails. The error is not logged, because it can contain secrets.
        if (!refreshQueue.pendingCount) refreshQueue(refreshLists, connected).catch(() => {});
      },
      onClosed: (lastError) =>
        failConnection(
          new AppError("mcp_connection_closed", { lastError: sanitizeText(lastError), stderr: readStderr() }),
        ),
      onFailed: failConnection,
    });
    session = connected;
    await connected.connect();
    await refreshQueue(refreshLists, connected);
    wasReady = !closing;
  }

  return {
    definition,
    startedAt: performance.now(),
    settled: connectServer().catch(failConnection),
    sendRequest,
    maskSecrets,
    wasReady: () => wasReady,
    getAuthorization: () => session?.authorization,
    listTools: () => tools,
    listPrompts: () => prompts,
    getStatus: () => ({
      state: failure ? "failed" : wasReady ? "ready" : "starting",
      error: failure,
      signIn: session?.authorization?.getStatus(),
      tools: toolStatuses,
    }),
    [Symbol.asyncDispose]: closeSession,
  };
}
