import type { ChatSummary } from "@glassbox/protocol";

export interface ChatTransition {
  chat: ChatSummary;
  kind: "asking" | "ended";
}

/** Lists the chats that have begun to wait for a user, or whose turn has ended, between two versions of the list. */
export function listChatTransitions(previousChats: ChatSummary[], chats: ChatSummary[]): ChatTransition[] {
  const previousById = new Map(previousChats.map((chat) => [chat.id, chat]));
  return chats.flatMap((chat): ChatTransition[] => {
    const previous = previousById.get(chat.id);
    if (!previous) return [];
    if (chat.asking) return previous.asking ? [] : [{ chat, kind: "asking" }];
    // A whole turn can run between two versions, as it does while the page is disconnected.
    const hasEnded = !chat.running && (previous.running || chat.updatedAt > previous.updatedAt);
    return hasEnded ? [{ chat, kind: "ended" }] : [];
  });
}
