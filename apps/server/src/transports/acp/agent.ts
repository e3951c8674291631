// Serves the Agent Client Protocol (ACP), through which an editor runs chats. Like the page, it only sends commands.
import { randomBytes } from "node:crypto";
import { addAbortListener } from "node:events";
import { isAbsolute } from "node:path";
import {
  type AgentContext,
  type AgentRequestHandlersByMethod,
  type AgentRequestMethod,
  agent,
  type InitializeResponse,
  type ListSessionsResponse,
  PROTOCOL_VERSION,
  RequestError,
  type ResumeSessionRequest,
  type Stream,
} from "@agentclientprotocol/sdk";
import { AppError, Mode, type WorkspaceSummary } from "@glassbox/protocol";
import { resolveRealPath } from "@glassbox/system";
import packageJson from "../../../../../package.json" with { type: "json" };
import { createCommandChannel, type ServerLocator } from "./command-channel.ts";
import { MAIN_MODEL_VALUE, type SessionOptions } from "./options.ts";
import { createSession, type Session } from "./session.ts";

type SessionRequest = Pick<ResumeSessionRequest, "sessionId" | "mcpServers">;

const JSON_RPC_CODES = { invalidParams: -32602, internalError: -32603, resourceNotFound: -32002 };

const AGENT_DESCRIPTION: InitializeResponse = {
  protocolVersion: PROTOCOL_VERSION,
  agentInfo: { name: "glassbox", title: "Glassbox", version: packageJson.version },
  authMethods: [],
  agentCapabilities: {
    loadSession: true,
    mcpCapabilities: { http: true },
    promptCapabilities: { image: true, embeddedContext: true },
    sessionCapabilities: { list: {}, resume: {}, close: {}, delete: {} },
  },
};

/** The SDK would report any other error as "Internal error", which is all that an editor then shows. */
function toRequestError(error: unknown): unknown {
  if (!(error instanceof AppError)) return error;
  const { invalidParams, resourceNotFound, internalError } = JSON_RPC_CODES;
  const code = error.category === "invalid" ? invalidParams : error.category === "not_found" && resourceNotFound;
  return new RequestError(code || internalError, error.message, { code: error.code });
}

/** Resolves when the editor disconnects, after stopping the turns that its prompts were waiting for. */
export async function serveEditor(
  stream: Stream,
  locator: ServerLocator,
  onError: (error: unknown) => void,
): Promise<void> {
  await using channel = createCommandChannel(locator.connect);
  const { send } = channel;
  const sessionsById = new Map<string, Session>();
  let supportsForms = false;

  /** Once the editor has disconnected, every message to it fails, which is no error. */
  function logError(error: unknown): void {
    if (!connection.signal.aborted) onError(error);
  }

  function getSession(sessionId: string): Session {
    const session = sessionsById.get(sessionId);
    if (!session) throw RequestError.sessionNotFound(sessionId);
    return session;
  }

  async function closeSession(sessionId: string): Promise<void> {
    const session = sessionsById.get(sessionId);
    sessionsById.delete(sessionId);
    await session?.[Symbol.asyncDispose]();
  }

  /** `prepare` runs before the session's options are read. */
  async function openSession(
    { sessionId, mcpServers = [] }: SessionRequest,
    workspace: WorkspaceSummary,
    client: AgentContext,
    prepare?: (session: Session) => Promise<void>,
  ): Promise<SessionOptions> {
    await closeSession(sessionId);
    const { models } = await send({ type: "settings.get" });
    const session = createSession({
      sessionId,
      client,
      locator,
      workspace,
      models,
      supportsForms,
      mcpServers,
      logError,
    });
    sessionsById.set(sessionId, session);
    await prepare?.(session);
    // Its result arrives after this request's response, without which the editor would not know the session.
    session.announceCommands().catch(logError);
    return session.getOptions();
  }

  async function loadSession(
    request: SessionRequest,
    client: AgentContext,
    sendsHistory: boolean,
  ): Promise<SessionOptions> {
    const { sessionId } = request;
    const chat = (await send({ type: "chat.list" })).find(({ id }) => id === sessionId);
    const workspace = (await send({ type: "workspace.list" })).find(({ id }) => id === chat?.workspaceId);
    if (!workspace) throw RequestError.sessionNotFound(sessionId);
    return openSession(request, workspace, client, (session) => session.loadChat(sendsHistory));
  }

  async function listSessions(cwd?: string | null): Promise<ListSessionsResponse> {
    const [chats, workspaces] = await Promise.all([send({ type: "chat.list" }), send({ type: "workspace.list" })]);
    const realPath = cwd && resolveRealPath(cwd);
    const sessions = chats.flatMap(({ id, title, workspaceId, updatedAt }) => {
      const path = workspaces.find((workspace) => workspace.id === workspaceId)?.path;
      if (!path || (realPath && realPath !== path)) return [];
      return { sessionId: id, cwd: cwd ?? path, title, updatedAt: new Date(updatedAt).toISOString() };
    });
    return { sessions };
  }

  const handlers: Partial<AgentRequestHandlersByMethod> = {
    initialize({ params }) {
      supportsForms = Boolean(params.clientCapabilities?.elicitation?.form);
      return AGENT_DESCRIPTION;
    },
    async "session/new"({ params: { cwd, mcpServers }, client }) {
      if (!isAbsolute(cwd)) throw RequestError.invalidParams({ cwd }, "cwd must be an absolute path");
      const sessionId = randomBytes(8).toString("hex");
      const workspace = await send({ type: "workspace.add", path: cwd });
      return { sessionId, ...(await openSession({ sessionId, mcpServers }, workspace, client)) };
    },
    "session/load": ({ params, client }) => loadSession(params, client, true),
    "session/resume": ({ params, client }) => loadSession(params, client, false),
    "session/list": ({ params }) => listSessions(params.cwd),
    "session/close": ({ params }) => closeSession(params.sessionId),
    async "session/delete"({ params: { sessionId } }) {
      await closeSession(sessionId);
      await send({ type: "chat.delete", chatId: sessionId });
    },
    "session/set_mode": ({ params }) => getSession(params.sessionId).setMode(Mode.parse(params.modeId)),
    async "session/set_config_option"({ params: { sessionId, configId, value } }) {
      const session = getSession(sessionId);
      if (configId === "mode") await session.setMode(Mode.parse(value));
      else if (configId === "model") await session.setModel(value === MAIN_MODEL_VALUE ? null : String(value));
      else throw RequestError.invalidParams({ configId }, "configId must be mode or model");
      return { configOptions: session.getOptions().configOptions };
    },
    async "session/prompt"({ params, signal }) {
      const session = getSession(params.sessionId);
      using _listener = addAbortListener(signal, session.cancelTurn);
      return { stopReason: await session.runPrompt(params.prompt) };
    },
  };

  const app = agent({ name: "glassbox" });
  for (const [method, handler] of Object.entries(handlers))
    app.onRequest(method as AgentRequestMethod, (context: unknown) =>
      Promise.try(handler as (context: unknown) => never, context).catch((error: unknown) =>
        Promise.reject(toRequestError(error)),
      ),
    );
  app.onNotification("session/cancel", ({ params }) => sessionsById.get(params.sessionId)?.cancelTurn());
  const connection = app.connect(stream);
  await connection.closed;
  await Promise.all([...sessionsById.keys()].map(closeSession));
}
