// Starts and stops MCP servers to match the owner's `config.json` and the approved entries of a workspace's `.mcp.json`.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ExternalTool } from "@glassbox/agent";
import {
  AppError,
  type ChatSummary,
  type CommandOf,
  type CommandResults,
  type McpServerConfig,
  type McpServerStatus,
} from "@glassbox/protocol";
import type { Sandbox } from "@glassbox/sandbox";
import type { Store } from "@glassbox/store";
import pLimit from "p-limit";
import pTimeout from "p-timeout";
import type { LogError } from "../logger.ts";
import { type Config, getConfigPath, readConfig } from "../settings/config.ts";
import { createMcpConnection, type McpConnection } from "./connection.ts";
import { type CredentialStore, openCredentialStore } from "./credentials.ts";
import { sanitizeServerName } from "./names.ts";
import { startPodProcess } from "./pod-process.ts";
import {
  applyPodStatus,
  createPodTool,
  isPodServerCurrent,
  listPodEntries,
  type OpenPod,
  POD_STARTUP_WAIT_MS,
  runWithActivePod,
} from "./pod-servers.ts";
import type { StartSandboxedProcess } from "./sandbox-transport.ts";
import { type ActiveServer, listConfiguredServers, listWorkspaceServers, type ServerEntry } from "./server-entries.ts";
import { createWebSearchTool } from "./web-search.ts";

/** A turn waits for a server only until this long after the server was started. */
const STARTUP_WAIT_MS = 1900;
/** The same for a caller of `listServers`, such as a headless run, which has no later turn. */
const LONG_STARTUP_WAIT_MS = 10_000;

export type McpChat = Pick<ChatSummary, "id" | "isolated">;

/** Each call first starts and stops servers to match the files. Without `workspaceId`, only `config.json` applies. */
export interface McpRegistry extends AsyncDisposable {
  /** Returns the tools for a turn, in a stable order. Restarts failed servers. */
  getTools(workspaceId?: string, chat?: McpChat): Promise<ExternalTool[]>;
  /** Returns the connections by the servers' names, after a short wait. `waitsForPod` makes it that of a turn. */
  getConnections(workspaceId?: string, chat?: McpChat, waitsForPod?: boolean): Promise<Map<string, McpConnection>>;
  listServers(options?: Omit<CommandOf<"mcp.list">, "type">): Promise<CommandResults["mcp.list"]>;
  decideServer(command: CommandOf<"mcp.decide">): Promise<void>;
  attachServers(command: CommandOf<"mcp.attach">): Promise<void>;
  /** Deletes the OAuth tokens of a server of `config.json`, whether or not it is running. */
  clearCredentials(name: string, config: McpServerConfig): Promise<void>;
  /** Ends the servers of a workspace that has been removed. */
  stopWorkspaceServers(workspaceId: string): Promise<void>;
  /** Ends `connection`, or the one that has replaced it, so that the next call connects again. */
  resetConnection(connection: McpConnection): void;
}

interface RegistryDependencies {
  home: string;
  store: Pick<Store, "settings" | "workspaces">;
  openSandbox(workspaceId: string): Promise<Pick<Sandbox, "startStdioProcess">>;
  /** Present if isolated chats run in pods. */
  openPod?: OpenPod;
  logError: LogError;
}

/** The key for the servers of `config.json`. Any other is the id of a workspace or a chat, or `WORKSPACE+CHAT` for a pod. */
const OWNER_SCOPE = "";

export function createMcpRegistry({ home, store, openSandbox, openPod, logError }: RegistryDependencies): McpRegistry {
  const { settings } = store;
  const serversByScope = new Map<string, ActiveServer[]>();
  /** Connections that replace one that never worked. They are likely to fail again, so no turn waits for them. */
  const retries = new WeakSet<McpConnection>();
  const pendingDisposals = new Set<PromiseLike<unknown>>();
  const mutex = pLimit(1);
  let isDisposed = false;

  function closeConnection(server: ActiveServer): void {
    const disposal: PromiseLike<unknown> | undefined = server.connection?.[Symbol.asyncDispose]().then(
      () => disposal && pendingDisposals.delete(disposal),
    );
    if (disposal) pendingDisposals.add(disposal);
    server.connection = undefined;
  }

  const openCredentials = (scope: string, name: string, config: McpServerConfig): CredentialStore | undefined =>
    "url" in config ? openCredentialStore(settings, `${scope}/${name}`, config) : undefined;

  function openConnection(scope: string, { name, source, launch, podChatId }: ServerEntry): McpConnection | undefined {
    if (!launch || isDisposed) return undefined;
    const { config } = launch;
    const logPath = join(home, "logs", `mcp-${scope && `${scope}-`}${sanitizeServerName(name)}.log`);
    const credentials = openCredentials(scope, name, config);
    // The agent can edit the code of a workspace's server, so that code must never run outside the sandbox.
    const startSandboxedProcess: StartSandboxedProcess | undefined =
      source === "workspace"
        ? async (spec) => {
            const titledSpec = { ...spec, title: `MCP: ${name}` };
            if (podChatId && openPod) return startPodProcess(await openPod(podChatId), launch.directory, titledSpec);
            return (await openSandbox(scope)).startStdioProcess(titledSpec);
          }
        : undefined;
    const connection = createMcpConnection({ ...launch, name, logPath, credentials, startSandboxedProcess }, logError);
    // The connection reports a checkout that cannot be opened.
    if (podChatId && openPod) runWithActivePod(openPod(podChatId), () => connection.settled).catch(() => {});
    return connection;
  }

  function reconcileScope(scope: string, entries: ServerEntry[], retry: boolean): ActiveServer[] {
    const previousServers = serversByScope.get(scope) ?? [];
    const servers = entries.map((entry): ActiveServer => {
      const previous = previousServers.find(
        ({ name, launch }) => name === entry.name && isDeepStrictEqual(launch, entry.launch),
      );
      const previousConnection = previous?.connection;
      if (previousConnection && !(retry && previousConnection.getStatus().state === "failed")) {
        previous.connection = undefined;
        return { ...entry, connection: previousConnection };
      }
      const connection = openConnection(scope, entry);
      if (connection && previousConnection && !previousConnection.wasReady()) retries.add(connection);
      return { ...entry, connection };
    });
    previousServers.forEach(closeConnection);
    serversByScope.set(scope, servers);
    return servers.map((server) => ({ ...server }));
  }

  /** Ends the servers in the workspace's pods for which `isCurrent` is false, and returns the others. */
  function prunePodServers(workspaceId: string, isCurrent: (server: ActiveServer) => boolean): ActiveServer[] {
    return [...serversByScope].flatMap(([scope, servers]) => {
      if (!scope.startsWith(`${workspaceId}+`)) return [];
      const currentServers = reconcileScope(scope, servers.filter(isCurrent), false);
      if (!currentServers.length) serversByScope.delete(scope);
      return currentServers;
    });
  }

  /** A removed workspace has no servers, although its chats can still run turns. */
  async function readWorkspaceServers(workspaceId: string, config: Config): Promise<ServerEntry[]> {
    const workspace = (await store.workspaces.list()).find(({ id }) => id === workspaceId);
    if (!workspace) return [];
    const decisions = (await settings.get(`mcpDecisions:${workspaceId}`)) ?? {};
    const entries = listWorkspaceServers(workspace.path, { decisions, config });
    return entries.map((entry) => ({ ...entry, source: "workspace" }));
  }

  /** Calls are serialized, so that an earlier reading of the files cannot undo a later one. */
  function reconcileServers(
    retry: boolean,
    workspaceId?: string,
    chat?: McpChat,
  ): Promise<{ config: Config; servers: ActiveServer[] }> {
    return mutex(async () => {
      const config = await readConfig(home);
      // The agent cannot write to `home`, so it cannot change what these servers run.
      const servers = reconcileScope(OWNER_SCOPE, listConfiguredServers(config, home), retry);
      const chatServers: ActiveServer[] = [];
      if (workspaceId) {
        const entries = await readWorkspaceServers(workspaceId, config);
        servers.push(...reconcileScope(workspaceId, entries, retry));
        prunePodServers(workspaceId, (server) => isPodServerCurrent(server, entries));
        if (openPod && chat?.isolated)
          chatServers.push(...reconcileScope(`${workspaceId}+${chat.id}`, listPodEntries(entries, chat.id), retry));
      }
      const attachedEntries = chat && serversByScope.get(chat.id);
      if (attachedEntries) chatServers.push(...reconcileScope(chat.id, attachedEntries, retry));
      const serversByName = new Map(chatServers.map((server) => [server.name, server]));
      return {
        config,
        servers: [...servers.filter(({ name }) => !serversByName.has(name)), ...serversByName.values()],
      };
    });
  }

  async function waitForStartup(servers: ActiveServer[], waitMs: number, podWaitMs = waitMs): Promise<McpConnection[]> {
    await Promise.all(
      servers.map(({ connection, podChatId }) => {
        if (!connection || (waitMs <= STARTUP_WAIT_MS && retries.has(connection))) return undefined;
        const deadline = connection.startedAt + (podChatId ? podWaitMs : waitMs);
        return pTimeout(connection.settled, {
          milliseconds: Math.max(1, deadline - performance.now()),
          message: false,
        });
      }),
    );
    const connections = servers.flatMap(({ connection }) => connection ?? []);
    return connections.sort((a, b) => (a.definition.name < b.definition.name ? -1 : 1));
  }

  function getStatus({ name, source = "config", status, connection }: ActiveServer): McpServerStatus {
    return { name, source, state: "starting", tools: [], ...status, ...connection?.getStatus() };
  }

  const getConnections: McpRegistry["getConnections"] = async (workspaceId, chat, waitsForPod) => {
    const { servers } = await reconcileServers(false, workspaceId, chat);
    const connections = await waitForStartup(servers, STARTUP_WAIT_MS, waitsForPod ? POD_STARTUP_WAIT_MS : undefined);
    return new Map(connections.map((connection) => [connection.definition.name, connection]));
  };

  return {
    getConnections,

    async getTools(workspaceId, chat) {
      const { config, servers } = await reconcileServers(true, workspaceId, chat);
      const connections = await waitForStartup(servers, STARTUP_WAIT_MS, POD_STARTUP_WAIT_MS);
      const tools = connections.flatMap((connection) => {
        const { name, podChatId } = servers.find((server) => server.connection === connection) ?? {};
        if (!name || !podChatId || !openPod) return connection.listTools();
        const getConnection = async (): Promise<McpConnection | undefined> =>
          (await getConnections(workspaceId, chat, true)).get(name);
        return connection.listTools().map((tool) => createPodTool(tool, () => openPod(podChatId), getConnection));
      });
      // A provider rejects a request that has two tools with one name.
      const uniqueTools = new Map(tools.map((tool) => [tool.name, tool])).values();
      return [...(config.searxng ? [createWebSearchTool(config.searxng)] : []), ...uniqueTools];
    },

    async listServers({ workspaceId, retry = false, wait } = {}) {
      const { servers } = await reconcileServers(retry, workspaceId);
      if (wait) await waitForStartup(servers, LONG_STARTUP_WAIT_MS);
      const statuses = servers.map(getStatus);
      if (!openPod || !workspaceId) return { file: getConfigPath(home), servers: statuses };
      const podServers = prunePodServers(workspaceId, (server) => !retry || getStatus(server).state !== "failed");
      return { file: getConfigPath(home), servers: statuses.map((status) => applyPodStatus(status, podServers)) };
    },

    async decideServer({ workspaceId, name, fingerprint, approved }) {
      await mutex(async () => {
        const servers = await readWorkspaceServers(workspaceId, await readConfig(home));
        if (!servers.some((server) => server.name === name && server.status.approval?.fingerprint === fingerprint))
          throw new AppError("mcp_server_changed", { name });
        const key = `mcpDecisions:${workspaceId}` as const;
        await settings.set(key, { ...(await settings.get(key)), [name]: { fingerprint, approved } });
      });
      await reconcileServers(false, workspaceId);
    },

    async attachServers({ sessionChatId, servers }) {
      // In the workspace, a launcher such as npx would run files that the agent can edit, outside the sandbox.
      await mutex(() => reconcileScope(sessionChatId, listConfiguredServers({ mcpServers: servers }, home), true));
    },

    clearCredentials: async (name, config) => openCredentials(OWNER_SCOPE, name, config)?.clear(),

    async stopWorkspaceServers(workspaceId) {
      await mutex(() => {
        reconcileScope(workspaceId, [], false);
        prunePodServers(workspaceId, () => false);
      });
      await Promise.all(pendingDisposals);
    },

    resetConnection({ definition }) {
      for (const server of [...serversByScope.values()].flat())
        if (server.connection?.definition.logPath === definition.logPath) closeConnection(server);
    },

    async [Symbol.asyncDispose]() {
      isDisposed = true;
      for (const servers of serversByScope.values()) servers.forEach(closeConnection);
      await Promise.all(pendingDisposals);
    },
  };
}
