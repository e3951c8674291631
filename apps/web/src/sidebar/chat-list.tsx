import type { ChatSummary } from "@glassbox/protocol";
import { clsx } from "clsx";
import { BellDot, Boxes, Columns3, Hand, Hourglass, Lock, Search } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { VList, type VListHandle } from "virtua";
import { Link, useRoute } from "wouter";
import { buildSidebarRows, type SidebarRow } from "../attempts/groups.ts";
import { sendCommand } from "../connection/socket.ts";
import { useOverview, useServerState } from "../connection/state.ts";
import { useQuery } from "../connection/use-action.ts";
import { useUnread } from "../notifications/notifier.ts";
import { useLayout, useSelectedWorkspace } from "../shell/layout.ts";

function StatusIcons({ chat }: { chat: ChatSummary }): ReactNode {
  const { t } = useTranslation();
  const isUnread = useUnread(({ chatIds }) => chatIds.includes(chat.id));
  return (
    <>
      {chat.isolated && <Boxes role="img" aria-label={t("isolation.name")} className="size-3 text-tertiary" />}
      {chat.private && <Lock role="img" aria-label={t("team.private")} className="size-3 text-tertiary" />}
      {chat.queued && <Hourglass role="img" aria-label={t("team.queued")} className="size-3.5 text-tertiary" />}
      {chat.asking && <Hand role="img" aria-label={t("sidebar.awaitingInput")} className="size-3.5 text-warning" />}
      {isUnread && !chat.running && (
        <BellDot role="img" aria-label={t("notifications.unread")} className="size-3.5 text-accent" />
      )}
      {chat.running && !chat.asking && !chat.queued && (
        <span
          role="img"
          aria-label={t("sidebar.running")}
          title={t("sidebar.running")}
          className="size-1.5 rounded-full bg-accent motion-safe:animate-pulse"
        />
      )}
    </>
  );
}

/** The heading of a group of attempts links to their comparison. */
function ChatLink({ row, workspaceLabel }: { row: SidebarRow; workspaceLabel?: string }): ReactNode {
  const { t, i18n } = useTranslation();
  const { chat } = row;
  const href = row.kind === "group" ? `/attempts/${row.chat.attempt.groupId}` : `/chats/${chat.id}`;
  const [isOpen] = useRoute(href);
  const isAttempt = row.kind === "attempt";
  return (
    <Link
      href={href}
      title={`${chat.title}\n${new Date(chat.updatedAt).toLocaleString(i18n.language)}`}
      aria-current={isOpen ? "page" : undefined}
      onClick={() => useLayout.setState({ isSidebarOpen: false })}
      className={clsx(
        "mb-px flex items-center gap-2 rounded-lg px-2.5 py-1.5 hover:bg-muted",
        isOpen ? "bg-muted" : "text-secondary",
        isAttempt && "ml-3",
      )}
    >
      <span className="min-w-0 flex-1">
        <span className="block truncate">
          {isAttempt ? t("attempts.name", { number: row.chat.attempt.index + 1 }) : chat.title}
        </span>
        {workspaceLabel && !isAttempt && <span className="block truncate text-xs text-tertiary">{workspaceLabel}</span>}
      </span>
      {row.kind === "group" ? (
        <Columns3
          role="img"
          aria-label={t("attempts.count", { count: row.attemptCount })}
          className="size-3.5 text-tertiary"
        />
      ) : (
        <StatusIcons chat={chat} />
      )}
    </Link>
  );
}

export function ChatList(): ReactNode {
  const { t } = useTranslation();
  const chats = useServerState((state) => state.chats);
  const { workspaces } = useOverview();
  const selectedWorkspace = useSelectedWorkspace();
  const [query, setQuery] = useState("");
  const text = query.trim();
  const messageMatches = useQuery(
    useCallback(async () => new Set(text ? await sendCommand({ type: "chat.search", text }) : []), [text]),
    // The list changes when a turn starts or ends, which may have added a match.
    text && chats,
  );
  const visibleChats = chats.filter(
    ({ id, title }) => messageMatches.result?.has(id) || title.toLowerCase().includes(text.toLowerCase()),
  );

  const rows = buildSidebarRows(visibleChats);

  const listRef = useRef<VListHandle>(null);
  const openChatId = useServerState((state) => state.chatId);
  const openRowIndex = rows.findIndex(({ kind, chat }) => kind !== "group" && chat.id === openChatId);
  const listedChatId = rows[openRowIndex]?.chat.id;
  // The index is not a dependency: the list must not scroll when activity in other chats reorders it.
  const revealOpenChat = useEffectEvent(() => listRef.current?.scrollToIndex(openRowIndex, { align: "nearest" }));
  useEffect(() => {
    if (listedChatId) revealOpenChat();
  }, [listedChatId]);

  /** Returns undefined for a chat in the selected workspace. */
  function getWorkspaceLabel({ workspaceId }: ChatSummary): string | undefined {
    const workspace = workspaces.find(({ id }) => id === workspaceId && id !== selectedWorkspace?.id);
    return workspace?.scratch ? t("workspace.scratch") : workspace?.name;
  }

  return (
    <>
      <label className="flex h-8 items-center gap-2 rounded-lg px-2.5 text-tertiary focus-within:bg-muted hover:bg-muted">
        <Search />
        <input
          id="search"
          type="search"
          aria-label={t("sidebar.search")}
          placeholder={t("sidebar.search")}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          className="w-full text-foreground outline-none placeholder:text-tertiary"
        />
      </label>
      <h2 className="px-2.5 pt-4 pb-1 text-xs font-medium text-tertiary">{t("sidebar.chats")}</h2>
      <nav aria-label={t("sidebar.chats")} className="min-h-0 flex-1">
        {visibleChats.length ? (
          <VList ref={listRef} data={rows}>
            {(row) => <ChatLink key={row.kind + row.chat.id} row={row} workspaceLabel={getWorkspaceLabel(row.chat)} />}
          </VList>
        ) : (
          <p className="px-2.5 py-1 text-tertiary">{t(chats.length ? "sidebar.noMatch" : "sidebar.noChats")}</p>
        )}
      </nav>
    </>
  );
}
