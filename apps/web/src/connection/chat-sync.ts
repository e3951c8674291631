// Keeps the chat list and the open chat in `useServerState` in sync with the server.
import { type ChatEvent, EMPTY_VIEW, reduceView, type StoredEvent, type TimelineItem } from "@glassbox/protocol";
import { sendIfConnected, socket } from "./socket.ts";
import { type ServerState, useServerState } from "./state.ts";

const EMPTY_CHAT_STATE = { view: EMPTY_VIEW, tailItems: [], presentUsers: [] };

/** Applies `update` only if `chatId` is still open, since messages about the previous chat may be in flight. */
function updateOpenChat(chatId: string | null, update: (state: ServerState) => Partial<ServerState>): void {
  useServerState.setState((state) => (state.chatId === chatId ? update(state) : state));
}

/** Deltas can arrive faster than a screen refreshes, so they are rendered at most once in this interval. */
const RENDER_INTERVAL_MS = 16;
let pendingDeltas: ChatEvent[] = [];
let renderTimer: ReturnType<typeof setTimeout> | undefined;

function applyEvents(events: ChatEvent[], fresh?: true): void {
  useServerState.setState(({ view }) => ({ view: reduceView(view, events, fresh) }));
}

function renderPendingDeltas(): void {
  renderTimer = pendingDeltas.length ? setTimeout(renderPendingDeltas, RENDER_INTERVAL_MS) : undefined;
  if (pendingDeltas.length) applyEvents(pendingDeltas.splice(0));
}

function receiveEvents(events: ChatEvent[], fresh?: true): void {
  if (fresh) pendingDeltas = [];
  if (fresh || events.some((event) => "seq" in event)) applyEvents([...pendingDeltas.splice(0), ...events], fresh);
  else {
    pendingDeltas.push(...events);
    if (!renderTimer) renderPendingDeltas();
  }
}

function watchOpenChat(): void {
  const { chatId, view } = useServerState.getState();
  sendIfConnected(chatId ? { type: "chat.watch", chatId, after: view.seq } : { type: "chat.unwatch" }, (response) =>
    updateOpenChat(chatId, () => (response.ok ? { chatError: null } : { ...EMPTY_CHAT_STATE, chatError: response })),
  );
}

/** Starts receiving the events of `chatId`, or stops receiving events if it is null. */
export function openChat(chatId: string | null): void {
  pendingDeltas = [];
  useServerState.setState({ ...EMPTY_CHAT_STATE, chatId, chatError: null });
  watchOpenChat();
}

/** Reduces the last events of a chat, omitting what needs earlier events: turn reports, durations and rewinds. */
function buildTailItems(events: StoredEvent[]): TimelineItem[] {
  if (events.some(({ type }) => type === "files.restored")) return [];
  const { items } = reduceView({ ...EMPTY_VIEW, seq: (events[0]?.seq ?? 1) - 1 }, events);
  return items.filter(({ kind }) => kind !== "turnEnd");
}

export function startChatSync(): void {
  socket.on("connect", watchOpenChat);
  socket.on("chats", (chats) => {
    useServerState.setState({ chats });
    // Watching again reveals whether the open chat was deleted, made private or shared again.
    const { chatId, chatError } = useServerState.getState();
    if (chatId && (chatError || !chats.some(({ id }) => id === chatId))) watchOpenChat();
  });
  socket.on("chat", (chat) =>
    useServerState.setState(({ chats }) => ({
      chats: [chat, ...chats.filter(({ id }) => id !== chat.id)].sort((a, b) => b.updatedAt - a.updatedAt),
    })),
  );
  socket.on("presence", ({ chatId, users }) => updateOpenChat(chatId, () => ({ presentUsers: users })));
  socket.on("tail", ({ chatId, events }) => updateOpenChat(chatId, () => ({ tailItems: buildTailItems(events) })));
  socket.on("events", ({ chatId, events, fresh }) => {
    if (chatId === useServerState.getState().chatId) receiveEvents(events, fresh);
  });
}
