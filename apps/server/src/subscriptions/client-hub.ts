// Keeps every connected client up to date with what its user may see: the overview, the chat list, presence, the
// watched chat and query subscriptions. When a user's access changes, all of these are authorized again.
import { setImmediate } from "node:timers/promises";
import type { User } from "@glassbox/protocol";
import pLimit from "p-limit";
import type { AppEvents } from "../app-events.ts";
import { canViewChat } from "../auth/authorization.ts";
import type { ChatQueries } from "../chats/queries.ts";
import type { ChatWatcher } from "../commands/caller.ts";
import type { ClientChannel, ClientSession, OpenSession } from "../commands/connection.ts";
import type { Dispatcher } from "../commands/dispatch.ts";
import type { LogError } from "../logger.ts";
import { type ChatSubscription, createChatSubscription } from "./chat-subscription.ts";
import type { LoadOverview } from "./overview.ts";
import { createQueryMonitor } from "./query-monitor.ts";
import { createQuerySubscriptions, type QuerySubscriptions } from "./query-subscriptions.ts";

/** How often open connections are checked for an expired session. */
const SESSION_CHECK_INTERVAL_MS = 60 * 60_000;

export interface ClientHub {
  openSession: OpenSession;
  countClients(): number;
}

interface ClientHubDependencies {
  dispatcher: Dispatcher;
  chats: Pick<ChatQueries, "list" | "findSummary" | "watch" | "findTail">;
  loadOverview: LoadOverview;
  events: AppEvents;
  logError: LogError;
}

interface Client {
  user: User;
  channel: ClientChannel;
  chat: ChatSubscription;
  queries: QuerySubscriptions;
  isResponsive: boolean;
}

export function createClientHub({
  dispatcher,
  chats,
  loadOverview,
  events,
  logError,
}: ClientHubDependencies): ClientHub {
  const clients = new Set<Client>();
  const monitor = createQueryMonitor(dispatcher.runQuery, events);

  function runInBackground(task: Promise<unknown>): void {
    task.catch((error: unknown) => logError(error, "update clients"));
  }

  /** Returns a callback that runs `updateClient` for all clients. Calls during a run are coalesced into one more run. */
  function createBroadcast(updateClient: (client: Client) => Promise<void>): () => void {
    const mutex = pLimit(1);
    const updateAll = () => Promise.all(Array.from(clients, updateClient)).finally(() => setImmediate());
    return () => {
      if (!mutex.pendingCount) runInBackground(mutex(updateAll));
    };
  }

  function sendPresence(chatId: string | undefined): void {
    if (!chatId) return;
    const watchers = [...clients].filter(({ chat }) => chat.getChatId() === chatId);
    const presentClients = watchers.filter(({ isResponsive }) => isResponsive);
    const users = [...new Map(presentClients.map(({ user: { id, name } }) => [id, { id, name }])).values()];
    for (const { channel } of watchers) channel.send("presence", { chatId, users });
  }

  function stopWatching({ chat }: Client): void {
    const chatId = chat.getChatId();
    chat.unwatch();
    sendPresence(chatId);
  }

  async function sendOverview({ user, channel }: Client): Promise<void> {
    channel.send("overview", await loadOverview(user));
  }

  async function sendChatList(client: Client): Promise<void> {
    const visibleChats = await chats.list(client.user);
    if (!visibleChats.some(({ id }) => id === client.chat.getChatId())) stopWatching(client);
    client.channel.send("chats", visibleChats);
  }

  async function sendChatSummary(chatId: string): Promise<void> {
    const summary = await chats.findSummary(chatId);
    if (!summary) return;
    for (const { user, channel } of clients) if (canViewChat(user, summary)) channel.send("chat", summary);
  }

  async function refreshAccess(client: Client): Promise<void> {
    const user = await client.channel.reauthenticate();
    if (!user) return client.channel.disconnect();
    client.user = user;
    await client.queries.reauthorize();
    await Promise.all([sendChatList(client), sendOverview(client)]);
    sendPresence(client.chat.getChatId());
  }

  function openSession(user: User, channel: ClientChannel): ClientSession {
    const controller = new AbortController();
    const { signal } = controller;
    const client: Client = {
      user,
      channel,
      isResponsive: true,
      chat: createChatSubscription(channel, chats, logError),
      queries: createQuerySubscriptions(channel, monitor, (query) => dispatcher.authorizeQuery(client.user, query)),
    };
    const chatWatcher: ChatWatcher = {
      async watch(chatId, afterSeq) {
        stopWatching(client);
        if (!signal.aborted) await client.chat.watch(chatId, afterSeq);
        sendPresence(chatId);
      },
      unwatch: () => stopWatching(client),
    };
    clients.add(client);
    // Sends the initial state, and covers an access change between the transport's authentication and this call.
    runInBackground(refreshAccess(client));
    return {
      dispatch: (request) =>
        dispatcher.dispatch({ user: client.user, signal, chatWatcher, subscriber: client.queries }, request),
      setResponsive(isResponsive) {
        if (client.isResponsive === isResponsive) return;
        client.isResponsive = isResponsive;
        sendPresence(client.chat.getChatId());
      },
      close() {
        controller.abort();
        clients.delete(client);
        client.queries.close();
        stopWatching(client);
      },
    };
  }

  events.on("overview", createBroadcast(sendOverview));
  events.on("chats", createBroadcast(sendChatList));
  events.on("access", createBroadcast(refreshAccess));
  events.on("chat", (chatId) => runInBackground(sendChatSummary(chatId)));
  setInterval(() => events.emit("access"), SESSION_CHECK_INTERVAL_MS).unref();
  return { openSession, countClients: () => clients.size };
}
