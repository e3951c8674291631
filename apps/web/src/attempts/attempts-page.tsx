import { Tabs } from "@base-ui/react/tabs";
import type { AttemptSummary } from "@glassbox/protocol";
import { Square, Trash2 } from "lucide-react";
import { type ReactNode, useCallback, useReducer, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { useShallow } from "zustand/react/shallow";
import { sendCommand } from "../connection/socket.ts";
import { useCanEdit, useOverview, useServerState } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { usePolling } from "../connection/use-polling.ts";
import { MergeButton } from "../merge/merge-button.tsx";
import { TopBar } from "../shell/top-bar.tsx";
import { Button } from "../ui/button.tsx";
import { Modal } from "../ui/modal.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";
import { TabList } from "../ui/tabs.tsx";
import { AttemptColumn, type ComparisonTab } from "./attempt-column.tsx";
import { listGroupChats } from "./groups.ts";

/** A connection gets the events of one chat at a time, so running attempts are polled. */
const POLL_INTERVAL_MS = 1000;
const TABS: ComparisonTab[] = ["changes", "preview", "reply"];

function KeepDialog({ attempt, onClose }: { attempt: AttemptSummary; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { busy, error, run } = useAction();
  const { chatId, index } = attempt;
  async function discardOthers(): Promise<void> {
    await sendCommand({ type: "attempts.keep", chatId });
    navigate(`/chats/${chatId}`);
  }
  return (
    <Modal
      title={t("attempts.keepTitle", { number: index + 1 })}
      description={t("attempts.keepDescription")}
      onClose={onClose}
    >
      <div className="space-y-4">
        <Notice>{error}</Notice>
        <Button variant="primary" icon={Trash2} busy={busy} className="bg-danger!" onClick={() => run(discardOthers)}>
          {t("attempts.keep")}
        </Button>
      </div>
    </Modal>
  );
}

export default function AttemptsPage({ groupId }: { groupId: string }): ReactNode {
  const { t } = useTranslation();
  const { me } = useOverview();
  const canEdit = useCanEdit();
  const chats = useServerState(useShallow((state) => listGroupChats(state.chats, groupId)));
  const [pollCount, countPoll] = useReducer((count: number) => count + 1, 0);
  const { result, error, busy } = useQuery(
    useCallback(() => sendCommand({ type: "attempts.compare", groupId }), [groupId]),
    JSON.stringify([pollCount, chats]),
  );
  const [tab, setTab] = useState<ComparisonTab>("changes");
  const [keptAttempt, setKeptAttempt] = useState<AttemptSummary>();
  const stopAction = useAction();
  const [firstChat] = chats;
  const runningChats = chats.filter(({ running }) => running);
  usePolling(() => busy || countPoll(), runningChats.length ? POLL_INTERVAL_MS : null);
  const canDiscard = chats.length > 1 && (me.role === "owner" || (canEdit && firstChat?.createdBy === me.id));
  const stopAttempts = (): Promise<unknown> =>
    Promise.all(runningChats.map(({ id: chatId }) => sendCommand({ type: "chat.stop", chatId })));

  return (
    <Tabs.Root value={tab} onValueChange={setTab} render={<main />} className="flex min-w-0 flex-1 flex-col">
      <TopBar>
        <h1 className="min-w-0 flex-1 truncate pr-2 font-medium">{firstChat?.title}</h1>
        {canEdit && runningChats.length > 0 && (
          <Button icon={Square} busy={stopAction.busy} onClick={() => stopAction.run(stopAttempts)}>
            <span className="max-sm:sr-only">{t("attempts.stopAll")}</span>
          </Button>
        )}
        <TabList tabs={TABS.map((name) => [name, t(`attempts.tabs.${name}`)])} />
      </TopBar>
      <Notice>{stopAction.error}</Notice>
      {result && firstChat ? (
        <Tabs.Panel
          value={tab}
          className="grid min-h-0 flex-1 snap-x auto-cols-[minmax(18rem,1fr)] grid-flow-col grid-rows-[auto_auto_auto_minmax(12rem,1fr)] overflow-auto"
        >
          {result.attempts.map((attempt) => (
            <AttemptColumn
              key={attempt.chatId}
              attempt={attempt}
              workspaceId={firstChat.workspaceId}
              tab={tab}
              onShowPreview={() => setTab("preview")}
            >
              <MergeButton chatId={attempt.chatId} onMerged={() => canDiscard && setKeptAttempt(attempt)} />
              {canDiscard && (
                <Button variant="quiet" icon={Trash2} onClick={() => setKeptAttempt(attempt)}>
                  {t("attempts.keep")}
                </Button>
              )}
            </AttemptColumn>
          ))}
        </Tabs.Panel>
      ) : (
        <LoadingState error={error} />
      )}
      {keptAttempt && <KeepDialog attempt={keptAttempt} onClose={() => setKeptAttempt(undefined)} />}
    </Tabs.Root>
  );
}
