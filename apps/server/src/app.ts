// The composition root: the only module that creates services and connects them to each other.

import { EventEmitter } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, type CommandResponse, type WorkspaceSummary } from "@glassbox/protocol";
import type { Sandbox } from "@glassbox/sandbox";
import { openStore } from "@glassbox/store";
import type { AppEvents } from "./app-events.ts";
import { createAttempts } from "./attempts/attempts.ts";
import { openCredentials } from "./auth/credentials.ts";
import { type OidcAccounts, startOidcAccounts } from "./auth/oidc/accounts.ts";
import { formatSignInLink, openUserService } from "./auth/users.ts";
import { createChatApprovals } from "./chats/approvals.ts";
import { createChatBranches } from "./chats/branches.ts";
import { createChatChanges } from "./chats/changes.ts";
import { createChatCommits } from "./chats/commits.ts";
import { createDraftWriter } from "./chats/drafts.ts";
import { createChatLoader } from "./chats/loader.ts";
import type { ChatListener } from "./chats/log.ts";
import { createChatMaintenance } from "./chats/maintenance.ts";
import { createChatQueries } from "./chats/queries.ts";
import { createRequestTraces } from "./chats/request-traces.ts";
import { createTitleGenerator } from "./chats/titles.ts";
import { createTurnChangeSummarizer } from "./chats/turn-changes.ts";
import { createTurnExecutorFactory } from "./chats/turn-executors.ts";
import { createTurnScheduler } from "./chats/turn-scheduler.ts";
import { SYSTEM_ACTOR } from "./chats/turn-state.ts";
import { createChatTurns } from "./chats/turns.ts";
import { createCheckoutService } from "./checkouts/checkout-service.ts";
import { createCheckoutDiskUsage } from "./checkouts/disk-usage.ts";
import { createGrantService } from "./checkouts/grants.ts";
import { createIsolatedCheckouts } from "./checkouts/isolated-checkouts.ts";
import { createPreviewTargets } from "./checkouts/preview-targets.ts";
import { openWorkspaceService } from "./checkouts/workspace-service.ts";
import { createAttemptsCommands } from "./commands/attempts.ts";
import { createChangesCommands } from "./commands/changes.ts";
import { createChatCommands } from "./commands/chat.ts";
import { createCheckoutsCommands } from "./commands/checkouts.ts";
import type { CommandDefinitions } from "./commands/definition.ts";
import { createDispatcher } from "./commands/dispatch.ts";
import { createEmbeddingsCommands } from "./commands/embeddings.ts";
import { createFilesCommands } from "./commands/files.ts";
import { createForgesCommands } from "./commands/forges.ts";
import { createGitCommands } from "./commands/git.ts";
import { createGrantsCommands } from "./commands/grants.ts";
import { createLanguageServersCommands } from "./commands/language-servers.ts";
import { createMcpCommands } from "./commands/mcp.ts";
import { createMeCommands } from "./commands/me.ts";
import { createMergeCommands } from "./commands/merge.ts";
import { createModelCommands } from "./commands/model.ts";
import { createPreviewsCommands } from "./commands/previews.ts";
import { createProcessesCommands } from "./commands/processes.ts";
import { createPullRequestCommands } from "./commands/pull-request.ts";
import { createSettingsCommands } from "./commands/settings.ts";
import { createSkillsCommands } from "./commands/skills.ts";
import { createSubscriptionCommands } from "./commands/subscription.ts";
import { createTerminalsCommands } from "./commands/terminals.ts";
import { createUsageCommands } from "./commands/usage.ts";
import { createUsersCommands } from "./commands/users.ts";
import { createWorkspaceCommands } from "./commands/workspace.ts";
import { DEFAULT_MODEL } from "./embeddings/default-model.ts";
import { createEmbeddingsService } from "./embeddings/embeddings-service.ts";
import { createForgeAccounts } from "./forges/accounts.ts";
import { createPullRequests } from "./forges/pull-requests.ts";
import { type HealthCheckResult, runServiceChecks } from "./health-checks.ts";
import { installation } from "./installation.ts";
import { type Logger, openLogger } from "./logger.ts";
import { createMcpMessageContent } from "./mcp/message-content.ts";
import { createMcpRegistry } from "./mcp/registry.ts";
import { createMcpSettings } from "./mcp/server-settings.ts";
import { createMergeChecker } from "./merges/merge-checks.ts";
import { createChatMerges } from "./merges/merges.ts";
import { createSubAgentCheckouts } from "./merges/sub-agent-checkouts.ts";
import { createTypedSecrets } from "./secrets/typed-secrets.ts";
import { readConfig } from "./settings/config.ts";
import type { Environment } from "./settings/environment.ts";
import { createModelRegistry } from "./settings/models.ts";
import { createUsageLimiter } from "./settings/usage-limiter.ts";
import { createClientHub } from "./subscriptions/client-hub.ts";
import { createOverviewLoader } from "./subscriptions/overview.ts";
import { createTerminals } from "./terminals/terminals.ts";
import type { Monitoring } from "./transports/http/monitoring.ts";
import type { WebServer } from "./transports/server.ts";

/** The spawn of a sandbox follows a search of its workspace, which takes longer than this in a large one. */
const MAX_SPAWN_WAIT_MS = 100;

interface ServeOptions {
  port: number;
  lan: boolean;
  /** The directory to add as a workspace, which the page then opens first. */
  directory?: string;
  /** Starts the sandbox of `directory` at once, so that its runner launches while the server loads. */
  startsSandbox?: boolean;
}

export interface AppServer extends Pick<WebServer, "port" | "secure" | "listSharedOrigins"> {
  workspace?: WorkspaceSummary;
  /** The owner's credential, and a sign-in link with it. Both are valid until the server stops. */
  ownerKey: string;
  ownerLink: string;
  /** Returns a short-lived, single-use sign-in link for the owner. */
  createBrowserLink(): Promise<string>;
  countClients(): number;
  /** Starts the sandbox, the agent and the MCP servers, so that the first message does not wait for them. */
  warmUp(): Promise<void>;
}

/** Disposing of it interrupts the running turns, and then closes the server, the sandboxes and the databases. */
export interface App extends AsyncDisposable {
  events: AppEvents;
  logger: Logger;
  commands: CommandDefinitions;
  /** Runs a command request as the owner, with no transport. `onEvents` receives the events of `chat.watch`. */
  dispatchAsOwner(request: unknown, onEvents?: ChatListener): Promise<CommandResponse>;
  /** Starts the transports, and recovers the turns that an earlier process left unfinished. Call it at most once. */
  serve(options: ServeOptions): Promise<AppServer>;
  runServiceChecks(): AsyncIterable<HealthCheckResult>;
}

export async function openApp(environment: Environment): Promise<App> {
  const { home, maxConcurrentTurns, checkpointQuotaBytes } = environment;
  const events: AppEvents = new EventEmitter();
  const store = await openStore(join(home, "glassbox.db"));
  const logger = openLogger(home);
  const { logError } = logger;
  let webServer: WebServer | undefined;
  let oidc: OidcAccounts | undefined;

  const models = createModelRegistry(store, environment, events);
  const usageLimiter = createUsageLimiter(store, models);
  const grants = createGrantService(store, home, events);
  const workspaces = await openWorkspaceService({ store, home, grants, events });
  const forgeAccounts = createForgeAccounts(store);
  const embeddings = createEmbeddingsService({
    environment,
    models,
    hubModel: DEFAULT_MODEL,
    workerPath: installation.embeddingWorker,
  });
  const checkouts = createCheckoutService({
    getEmbedder: embeddings.getEmbedder,
    forgeAccounts,
    environment,
    workspaces,
    grants,
    models,
    secrets: store.secrets,
    chats: store.chats,
    events,
    logError,
  });
  const isolatedCheckouts = createIsolatedCheckouts({ home, checkpointQuotaBytes, checkouts, logError });
  const openSandbox = async (checkoutId: string): Promise<Sandbox> => (await checkouts.open(checkoutId)).sandbox;
  const typedSecrets = createTypedSecrets({ repository: store.secrets, openSandbox });
  const openPod = checkouts.isRemote ? checkouts.open : undefined;
  const mcp = createMcpRegistry({ home, store, openSandbox, openPod, logError });
  const mcpContent = createMcpMessageContent(mcp);
  const users = await openUserService({ repository: store.users, identities: store.identities, workspaces, events });

  const repository = store.chats;
  const traces = createRequestTraces(store.traces, logError);
  const scheduler = createTurnScheduler({ maxConcurrentTurns, events, logError });
  const summarizeChanges = createTurnChangeSummarizer(checkouts, logError);
  const subAgentCheckouts = createSubAgentCheckouts({ home, checkouts, isolatedCheckouts, logError });
  const loader = createChatLoader({ repository, scheduler, summarizeChanges, subAgentCheckouts, events, logError });
  const titles = createTitleGenerator({ models, usageLimiter, traces, events, logError });
  const executors = createTurnExecutorFactory({
    checkouts,
    subAgentCheckouts,
    models,
    usageLimiter,
    mcp,
    images: store.images,
    secrets: store.secrets,
    typedSecrets,
    traces,
    summarizeChanges,
    events,
    logError,
  });
  const turns = createChatTurns({
    mcpContent,
    typedSecrets,
    store,
    loader,
    scheduler,
    executors,
    titles,
    models,
    usageLimiter,
    workspaces,
    isolatedCheckouts,
  });
  const approvals = createChatApprovals({
    repository,
    loader,
    scheduler,
    executors,
    workspaces,
    grants,
    typedSecrets,
    events,
    logError,
  });
  const queries = createChatQueries({ store, loader, scheduler, workspaces, events, logError });
  const branches = createChatBranches({ repository, loader, scheduler, checkouts, turns });
  const drafts = createDraftWriter({ models, usageLimiter, traces });
  const commits = createChatCommits({ loader, scheduler, checkouts, drafts });
  const changes = createChatChanges({ repository, loader, scheduler, checkouts, commits, logError });
  const checker = createMergeChecker(home, isolatedCheckouts);
  const merges = createChatMerges({ home, loader, scheduler, checkouts, checker, events, logError });
  const maintenance = createChatMaintenance({
    merges,
    repository,
    loader,
    scheduler,
    checkouts,
    isolatedCheckouts,
    traces,
    typedSecrets,
    events,
    logError,
  });
  const attempts = createAttempts({ repository, loader, queries, turns, changes, maintenance, models });
  const pullRequests = createPullRequests({ forgeAccounts, loader, checkouts, turns, branches, drafts, typedSecrets });

  function getPublicOrigin(): string {
    if (!webServer) throw new AppError("server_not_running");
    return webServer.listSharedOrigins()[0] ?? webServer.localOrigin;
  }

  const commands: CommandDefinitions = {
    ...createAttemptsCommands(attempts),
    ...createChangesCommands(changes, commits),
    ...createChatCommands({ queries, turns, maintenance, approvals, changes, loader, traces }),
    ...createCheckoutsCommands(createCheckoutDiskUsage({ home, chats: store.chats, checkouts, isolatedCheckouts })),
    ...createEmbeddingsCommands(embeddings),
    ...createFilesCommands({ checkouts, workspaces, loader, events, logError }),
    ...createForgesCommands(forgeAccounts),
    ...createGitCommands(branches),
    ...createGrantsCommands({ grants, workspaces, checkouts }),
    ...createMcpCommands({
      registry: mcp,
      settings: createMcpSettings(home, mcp),
      content: mcpContent,
      checkouts,
      events,
    }),
    ...createMeCommands(users, getPublicOrigin),
    ...createMergeCommands(merges),
    ...createModelCommands(models),
    ...createPreviewsCommands(checkouts, async (checkoutId) => webServer?.listPreviews(checkoutId) ?? []),
    ...createProcessesCommands(checkouts, store.secrets, events),
    ...createPullRequestCommands(pullRequests),
    ...createSettingsCommands(models, usageLimiter),
    ...createSkillsCommands(checkouts, mcpContent, models),
    ...createSubscriptionCommands(),
    ...createLanguageServersCommands({ checkouts, readSettings: () => readConfig(home) }),
    ...createTerminalsCommands(createTerminals({ chats: store.chats, checkouts, events, logError })),
    ...createUsageCommands(store.usage),
    ...createUsersCommands({ users, turns, getPublicOrigin }),
    ...createWorkspaceCommands(workspaces, mcp),
  };
  const dispatcher = createDispatcher({ definitions: commands, chats: store.chats, logger });

  async function serveApp({ port, lan, directory, startsSandbox }: ServeOptions): Promise<AppServer> {
    const workspace = directory === undefined ? undefined : await workspaces.add(directory);
    const preparation = workspace && startsSandbox ? checkouts.prepareTurn(workspace.id) : undefined;
    // `warmUp` reports a failure.
    await preparation?.catch(() => {});
    const sandboxStart = preparation?.then(({ checkout }) => checkout.sandbox.firstSpawn);
    // Loading the server blocks this thread, and so would delay the spawn.
    await Promise.race([Promise.allSettled([sandboxStart]), sleep(MAX_SPAWN_WAIT_MS)]);
    // Express and Socket.IO are not loaded by the commands that need no server.
    const { startWebServer } = await import("./transports/server.ts");
    const credentials = await openCredentials({ store, environment, getOwner: users.getOwner, events, logger });
    const loadOverview = createOverviewLoader({
      users,
      workspaces,
      checkouts,
      models,
      startWorkspaceId: workspace?.id ?? null,
      isShared: () => Boolean(webServer?.listSharedOrigins().length),
    });
    const { openSession, countClients } = createClientHub({
      dispatcher,
      chats: queries,
      loadOverview,
      events,
      logError,
    });
    const stopTurns = (userId?: string): Promise<void> => turns.stopUnauthorizedTurns(SYSTEM_ACTOR, userId);
    oidc =
      environment.oidc && startOidcAccounts({ settings: environment.oidc, store, users, stopTurns, events, logger });
    const monitoring: Monitoring = {
      isReady: () => !scheduler.isClosing(),
      metricsToken: environment.metricsToken,
      loadMetrics: async () =>
        (await import("./metrics.ts")).createMetrics({
          store,
          scheduler,
          countClients,
          countPods: () => checkouts.kubernetes?.countPods(),
          events,
        }),
    };
    const previewTargets = createPreviewTargets({ checkouts, chats: store.chats, grants });
    const { origins, publicOrigin, tlsFiles, previewPorts } = environment;
    webServer = await startWebServer(
      { port, lan, origins, publicOrigin, tlsFiles, previewPorts },
      { credentials, oidc, monitoring, dispatch: dispatcher.dispatch, openSession, previewTargets, events, logError },
    );
    await approvals.recoverTurns();
    const { localOrigin, secure, listSharedOrigins } = webServer;
    return {
      port: webServer.port,
      secure,
      listSharedOrigins,
      countClients,
      workspace,
      ownerKey: credentials.ownerKey,
      ownerLink: formatSignInLink(localOrigin, credentials.ownerKey),
      createBrowserLink: () => users.createBrowserLink(localOrigin),
      async warmUp() {
        checkouts.prewarm();
        await Promise.all([
          sandboxStart ?? checkouts.probeSandbox(),
          Promise.allSettled([sandboxStart]).then(() => import("@glassbox/agent")),
          mcp.listServers({ workspaceId: workspace?.id }),
          merges.recoverMerges(),
          isolatedCheckouts.removeAbandoned(),
        ]);
      },
    };
  }

  let stopWatching: (() => void) | undefined;

  return {
    events,
    logger,
    commands,
    serve: serveApp,
    runServiceChecks: () => runServiceChecks({ home, models, checkouts }),

    async dispatchAsOwner(request, onEvents) {
      const chatWatcher = onEvents && {
        async watch(chatId: string, afterSeq: number): Promise<void> {
          stopWatching?.();
          stopWatching = await queries.watch(chatId, afterSeq, onEvents);
        },
        unwatch: () => stopWatching?.(),
      };
      return dispatcher.dispatch({ user: await users.getOwner(), chatWatcher }, request);
    },

    async [Symbol.asyncDispose]() {
      titles.close();
      // Turns end before the connections close, so that clients receive their last events.
      await scheduler.close();
      await traces.flush();
      await checker[Symbol.asyncDispose]();
      stopWatching?.();
      webServer?.close();
      await Promise.all([mcp[Symbol.asyncDispose](), checkouts[Symbol.asyncDispose]()]);
      await embeddings[Symbol.asyncDispose]();
      await oidc?.[Symbol.asyncDispose]();
      await store[Symbol.asyncDispose]();
    },
  };
}
