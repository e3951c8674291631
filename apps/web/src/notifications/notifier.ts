// Reports the end of a turn, and a request for approval, in the chats that the user has started or opened.
import { create } from "zustand";
import { type ServerState, useServerState } from "../connection/state.ts";
import { usePreferences } from "../shell/preferences.ts";
import { type ChatTransition, listChatTransitions } from "./chat-transitions.ts";
import { showDesktopNotification } from "./desktop.ts";
import { playSound } from "./sound.ts";

interface UnreadState {
  /** The chats with a transition that the user has not seen. */
  chatIds: string[];
  /** Whether there has been a transition since the user left the page. */
  isPageUnread: boolean;
}

export const useUnread = create<UnreadState>(() => ({ chatIds: [], isPageUnread: false }));

const isPageAttended = (): boolean => !document.hidden && document.hasFocus();

export function startNotifier(): void {
  const openedChatIds = new Set<string | null>();
  const notificationsByChatId = new Map<string | null, Notification | undefined>();

  function markOpenChatRead(): void {
    if (!useUnread.getState().chatIds.length || !isPageAttended()) return;
    const { chatId } = useServerState.getState();
    notificationsByChatId.get(chatId)?.close();
    useUnread.setState(({ chatIds }) => ({ chatIds: chatIds.filter((id) => id !== chatId), isPageUnread: false }));
  }

  function reportTransition(transition: ChatTransition): void {
    const { id } = transition.chat;
    useUnread.setState(({ chatIds }) => ({ chatIds: [...new Set([...chatIds, id])], isPageUnread: !isPageAttended() }));
    if (isPageAttended()) return;
    notificationsByChatId.get(id)?.close();
    const notification = showDesktopNotification(transition);
    notificationsByChatId.set(id, notification);
    if (!notification && !usePreferences.getState().isSoundMuted) playSound(transition.kind);
  }

  function isRelevant({ chat, kind }: ChatTransition, { overview, chatId }: ServerState): boolean {
    if (chat.id === chatId && isPageAttended()) return false;
    if (kind === "asking" && overview?.me.role === "viewer") return false;
    return chat.createdBy === overview?.me.id || openedChatIds.has(chat.id);
  }

  useServerState.subscribe((state, previous) => {
    if (state.chatId !== previous.chatId) {
      openedChatIds.add(state.chatId);
      markOpenChatRead();
    }
    if (state.chats === previous.chats) return;
    for (const transition of listChatTransitions(previous.chats, state.chats))
      if (isRelevant(transition, state)) reportTransition(transition);
  });
  // If the focus returns to the preview's frame, the window gets no focus event.
  for (const name of ["focus", "visibilitychange", "pointerover"]) addEventListener(name, markOpenChatRead);
}
