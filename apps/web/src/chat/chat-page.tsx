import { Boxes, Clapperboard, Lock, PanelRight, UserPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useLayoutEffect } from "react";
import { useTranslation } from "react-i18next";
import { AttemptBanner } from "../attempts/attempt-banner.tsx";
import { Composer } from "../composer/composer.tsx";
import { openChat } from "../connection/chat-sync.ts";
import { sendCommand } from "../connection/socket.ts";
import {
  useCanEdit,
  useCanManageChat,
  useChatSummary,
  useCheckoutRef,
  useOverview,
  useServerState,
} from "../connection/state.ts";
import { translateError } from "../locales/translate-error.ts";
import { MergeButton } from "../merge/merge-button.tsx";
import { NotifyButton } from "../notifications/notify-button.tsx";
import { PlanBar } from "../plan/plan-bar.tsx";
import { appendPlanEdits, getPlanDraftKey } from "../plan/plan-drafts.ts";
import { usePlan } from "../plan/use-plan.ts";
import { showDialog, suggestWorkspace, useLayout } from "../shell/layout.ts";
import { Pane, useIsChatCovered } from "../shell/pane.tsx";
import { TopBar } from "../shell/top-bar.tsx";
import { Presence } from "../team/presence.tsx";
import { StatusAnnouncer } from "../transcript/status-announcer.tsx";
import { Transcript } from "../transcript/transcript.tsx";
import { useAutoScroll } from "../transcript/use-auto-scroll.ts";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";

const ChatMenu = createLazyComponent(() => import("./chat-menu.tsx"));
const Panel = createLazyComponent(() => import("../panel/panel.tsx"));
const PullRequestBar = createLazyComponent(() => import("../pull-request/pull-request-bar.tsx"));
const PlanEditor = createLazyComponent(() => import("../plan/plan-editor.tsx"));

function PlanProposal({ chatId }: { chatId: string }): ReactNode {
  const { key, tasks, needsApproval } = usePlan();
  const canEdit = useCanEdit();
  return (
    needsApproval && canEdit && <PlanEditor draftKey={getPlanDraftKey(chatId, key)} chatId={chatId} tasks={tasks} />
  );
}

function LatestPullRequest({ chatId }: { chatId: string }): ReactNode {
  const pullRequest = useServerState((state) => state.view.pullRequest);
  return pullRequest && <PullRequestBar key={pullRequest.seq} chatId={chatId} pullRequest={pullRequest} />;
}

function ChatHeader({ chatId }: { chatId: string }): ReactNode {
  const { t } = useTranslation();
  const canManage = useCanManageChat();
  const chat = useChatSummary();
  const title = useServerState((state) => state.view.title);
  const isPanelOpen = useLayout((layout) => layout.isPanelOpen);
  return (
    <TopBar>
      <h1 className="min-w-0 flex-1 truncate pr-2 font-medium">{title}</h1>
      {chat?.isolated && (
        <span
          title={t("isolation.hint")}
          className="flex shrink-0 items-center gap-1 rounded bg-muted px-1.5 py-0.5 text-xs text-secondary"
        >
          <Boxes className="size-3.5" />
          <span className="max-sm:sr-only">{t("isolation.name")}</span>
        </span>
      )}
      <NotifyButton />
      <Presence />
      {chat?.isolated && <MergeButton key={chatId} chatId={chatId} isQuiet />}
      {chat && canManage && (
        <Button variant="quiet" icon={chat.private ? Lock : UserPlus} onClick={() => showDialog("share")}>
          <span className="max-sm:sr-only">{t(chat.private ? "team.private" : "share.open")}</span>
        </Button>
      )}
      <ChatMenu chatId={chatId} fallback={<span className="w-8" />} />
      <Button
        variant="quiet"
        icon={PanelRight}
        label={t("panel.toggle")}
        aria-pressed={isPanelOpen}
        onClick={() => useLayout.setState({ isPanelOpen: !isPanelOpen })}
      />
    </TopBar>
  );
}

function ChatFooter({ chatId, onSent }: { chatId: string; onSent(): void }): ReactNode {
  const { t } = useTranslation();
  const { me, models } = useOverview();
  const checkout = useCheckoutRef();
  const turn = useServerState((state) => state.view.turn);
  const mode = useServerState((state) => state.view.mode);
  const modelId = useServerState((state) => state.view.modelId);
  const plan = usePlan();
  if (me.role === "viewer") return <Notice tone="info">{t("composer.readOnly")}</Notice>;
  if (!models.length && !turn) {
    return (
      <div className="flex items-center justify-between gap-3 rounded-2xl border p-3 pl-4 text-secondary">
        {t("model.notConfigured")}
        {me.role === "owner" && (
          <Button variant="primary" onClick={() => showDialog("settings")}>
            {t("model.title")}
          </Button>
        )}
      </div>
    );
  }
  return (
    <Composer
      draftKey={chatId}
      checkout={checkout ?? { workspaceId: "" }}
      mode={mode}
      onModeChange={(selectedMode) => sendCommand({ type: "chat.mode", chatId, mode: selectedMode })}
      modelId={modelId}
      onModelChange={(model) => sendCommand({ type: "chat.model", chatId, model })}
      onSend={(message) =>
        sendCommand({
          type: "chat.send",
          chatId,
          ...message,
          text: message.run ? message.text : appendPlanEdits(message.text, chatId, plan),
        }).then(onSent)
      }
      onStop={turn ? () => sendCommand({ type: "chat.stop", chatId, turnId: turn.id }) : undefined}
    />
  );
}

export function ChatPage({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const error = useServerState((state) => state.chatError);
  const isReplay = useServerState((state) => state.view.isReplay);
  const isPanelOpen = useLayout((layout) => layout.isPanelOpen);
  const workspaceId = useServerState((state) => state.view.workspaceId);
  const workspace = useOverview().workspaces.find((candidate) => candidate.id === workspaceId);
  const isCovered = useIsChatCovered();
  const autoScroll = useAutoScroll();
  const persistentWorkspaceId = workspace?.scratch ? undefined : workspace?.id;
  useLayoutEffect(() => {
    if (persistentWorkspaceId) suggestWorkspace(persistentWorkspaceId);
  }, [persistentWorkspaceId]);
  useLayoutEffect(() => {
    openChat(id);
    useLayout.setState({ inspectedSeq: null, selectedFile: null });
    return () => openChat(null);
  }, [id]);

  return (
    <>
      <main inert={isCovered} className="flex min-w-0 flex-1 flex-col">
        <ChatHeader chatId={id} />
        {isReplay && (
          <p className="flex items-center gap-2 border-b bg-accent/7 py-2 pr-2 pl-5 text-xs text-secondary">
            <Clapperboard className="size-3.5 text-accent" />
            <span className="flex-1 wrap-anywhere">{t("tour.banner", { path: workspace?.path })}</span>
            <CopyButton text={workspace?.path ?? ""} className="-my-1" />
          </p>
        )}
        <StatusAnnouncer />
        <AttemptBanner />
        <LatestPullRequest chatId={id} />
        <PlanBar chatId={id} />
        <Transcript {...autoScroll} />
        <div className="mx-auto w-full max-w-3xl px-4 pb-4">
          <PlanProposal chatId={id} />
          {error ? (
            <Notice>{translateError(error)}</Notice>
          ) : (
            <ChatFooter chatId={id} onSent={autoScroll.scrollToEnd} />
          )}
        </div>
      </main>
      {isPanelOpen && !error && (
        <Pane name="panel" label={t("panel.toggle")} onClose={() => useLayout.setState({ isPanelOpen: false })}>
          <Panel fallback={<LoadingState />} />
        </Pane>
      )}
    </>
  );
}
