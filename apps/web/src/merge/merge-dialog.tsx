import { isResolvableConflict, type MergeChecks, type MergeResult } from "@glassbox/protocol";
import { ArrowDownToLine, GitMerge, RefreshCw, Sparkles, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { CheckResults } from "../checks/results.tsx";
import { sendCommand } from "../connection/socket.ts";
import { useServerState } from "../connection/state.ts";
import type { AsyncState } from "../connection/use-action.ts";
import { Button, Spinner } from "../ui/button.tsx";
import { ElapsedTime } from "../ui/elapsed.tsx";
import { Modal } from "../ui/modal.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";
import { InstallNotice } from "./install-notice.tsx";
import { ConflictList, FileList, SkippedList } from "./merge-lists.tsx";
import { type MergeState, useMerge } from "./use-merge.ts";

interface MergeDialogProps {
  chatId: string;
  onClose(isMerged: boolean): void;
}

function CheckProgress(): ReactNode {
  const { t } = useTranslation();
  const [startedAt] = useState(Date.now);
  return (
    <p className="flex h-8 items-center gap-2 px-3 text-secondary">
      <Spinner />
      <span role="status" className="flex-1">
        {t("merge.checking")}
      </span>
      <span className="text-xs text-tertiary tabular-nums">
        <ElapsedTime since={startedAt} />
      </span>
    </p>
  );
}

function CheckSection({ checks: { busy, error, result } }: { checks: AsyncState<MergeChecks> }): ReactNode {
  const { t } = useTranslation();
  if (!busy && !result) return <Notice>{error}</Notice>;
  return (
    <section>
      <h3 className="mb-1.5 font-medium">{t("merge.checks")}</h3>
      <div className="overflow-hidden rounded-lg border">
        {result ? <CheckResults checks={result.checks} /> : <CheckProgress />}
        {result?.checks.length === 0 && <p className="px-3 py-1.5 text-secondary">{t("merge.noChecks")}</p>}
      </div>
    </section>
  );
}

function MergeActions({
  chatId,
  merge,
  onHandOver,
}: {
  chatId: string;
  merge: MergeState;
  onHandOver(): void;
}): ReactNode {
  const { t } = useTranslation();
  const { preview, checks, operation, reload, runOperation } = merge;
  const { fileCount = 0, conflicts = [], fingerprint, undoable } = preview.result ?? {};
  const busy = operation.busy || preview.busy;
  const hasFailedCheck = checks.result?.checks.some(({ outcome }) => outcome === "failed" || outcome === "timeout");
  const canResolve = conflicts.some(isResolvableConflict);
  const isClean = checks.result !== undefined && !hasFailedCheck;

  /** Brings the workspace's changes into the chat, and starts a turn with `text`. */
  async function sendToAgent(text: string): Promise<MergeResult> {
    const result = await sendCommand({ type: "merge.update", chatId });
    await sendCommand({ type: "chat.send", chatId, text });
    onHandOver();
    navigate(`/chats/${chatId}`);
    return result;
  }

  const applyMerge = (): Promise<MergeResult> =>
    sendCommand({ type: "merge.apply", chatId, fingerprint: checks.result?.fingerprint ?? fingerprint });

  return (
    <div className="flex flex-wrap gap-2">
      {(canResolve || hasFailedCheck) && (
        <Button
          variant="primary"
          icon={Sparkles}
          busy={busy}
          onClick={() => runOperation(() => sendToAgent(t(canResolve ? "merge.resolvePrompt" : "merge.fixPrompt")))}
        >
          {t(canResolve ? "merge.resolve" : "merge.fix")}
        </Button>
      )}
      {fileCount > 0 && !conflicts.length && (
        <Button
          variant={isClean ? "primary" : "plain"}
          icon={GitMerge}
          busy={busy}
          onClick={() => runOperation(applyMerge)}
        >
          {t(isClean ? "merge.apply" : hasFailedCheck ? "merge.applyFailed" : "merge.applyUnchecked")}
        </Button>
      )}
      {conflicts.length || hasFailedCheck || checks.error || preview.error ? (
        <Button variant="quiet" icon={RefreshCw} disabled={busy} onClick={reload}>
          {t("merge.retry")}
        </Button>
      ) : (
        <Button
          variant="quiet"
          icon={ArrowDownToLine}
          title={t("merge.updateHint")}
          disabled={busy}
          onClick={() => runOperation(() => sendCommand({ type: "merge.update", chatId }))}
        >
          {t("merge.update")}
        </Button>
      )}
      {undoable && (
        <Button
          variant="quiet"
          icon={Undo2}
          disabled={busy}
          onClick={() => runOperation(() => sendCommand({ type: "merge.undo", chatId }))}
        >
          {t(`merge.undo.${undoable}`)}
        </Button>
      )}
    </div>
  );
}

export default function MergeDialog({ chatId, onClose }: MergeDialogProps): ReactNode {
  const { t } = useTranslation();
  const chat = useServerState(({ chats }) => chats?.find(({ id }) => id === chatId));
  const isRunning = chat?.running ?? false;
  const merge = useMerge(chatId, isRunning);
  const { result: report, error } = merge.preview;
  const { result } = merge.operation;
  const merged = result?.operation === "merge" && !result.isUndo && !result.conflictCount ? result : undefined;
  const handleClose = (): void => onClose(merged !== undefined);
  const isEmpty = report && !report.fileCount && !report.conflictCount;
  return (
    <Modal title={t("merge.title")} description={t("merge.description")} onClose={handleClose}>
      <div className="space-y-4">
        {!report && !error && <LoadingState />}
        {merged && <Notice tone="success" title={t("merge.merged", { count: merged.fileCount })} />}
        {merged?.installCommand && chat && (
          <InstallNotice workspaceId={chat.workspaceId} command={merged.installCommand} onStarted={handleClose} />
        )}
        {isEmpty && !merged && <p className="text-secondary">{t("merge.empty")}</p>}
        {report && (
          <>
            <ConflictList report={result?.isUndo && result.conflictCount ? result : report} />
            <FileList report={report} />
            <SkippedList report={isEmpty && merged ? merged : report} />
          </>
        )}
        <CheckSection checks={merge.checks} />
        {chat?.private && report && !isEmpty && <Notice tone="info">{t("merge.private")}</Notice>}
        <Notice>{merge.operation.error ?? error}</Notice>
        {isRunning ? (
          <Notice tone="info">{t("merge.running")}</Notice>
        ) : (
          (report || error) && <MergeActions chatId={chatId} merge={merge} onHandOver={() => onClose(false)} />
        )}
      </div>
    </Modal>
  );
}
