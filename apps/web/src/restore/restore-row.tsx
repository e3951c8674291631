import type { TimelineItem } from "@glassbox/protocol";
import { Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useServerState } from "../connection/state.ts";
import { getActorName } from "../locales/actor.ts";
import { formatPaths } from "../locales/paths.ts";
import { translateError } from "../locales/translate-error.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { SkippedFiles } from "./skipped-files.tsx";
import { useRestore } from "./use-restore.ts";

export function RestoreRow({ item: { event } }: { item: TimelineItem & { kind: "restore" } }): ReactNode {
  const { t } = useTranslation();
  const { canRestore, busy, error, restore } = useRestore();
  const { seq, target, actor, restored, inferred, branch, unstageError, leftCount: skippedCount } = event;
  const isLast = useServerState(({ view }) => view.lastRestore?.seq === seq);
  // The last restore row offers Redo for any earlier undo, even one whose own row a rewind has removed.
  const canRedo = useServerState(({ view }) => isLast && view.redoStack.length > 0);
  const hasContinued = useServerState(({ view }) => (view.requests.at(-1)?.seq ?? 0) > seq);
  const Icon = target.kind === "redo" ? Redo2 : Undo2;
  return (
    <div className="space-y-1.5 pb-2">
      <p className="flex h-7.5 items-center gap-2 text-secondary">
        <Icon className="text-accent" />
        <span className="shrink-0">{t(`restore.actions.${target.kind}`, { name: getActorName(actor) })}</span>
        <span title={formatPaths(restored)} className="min-w-0 flex-1 truncate font-mono text-xs text-tertiary">
          {formatPaths(restored) || t("restore.noFiles")}
        </span>
        {canRestore && canRedo && (
          <Button variant="quiet" icon={Redo2} busy={busy} size="small" onClick={() => restore({ kind: "redo" })}>
            {t("restore.redo")}
          </Button>
        )}
      </p>
      {branch && (
        <Notice tone={branch.isRestored ? "info" : "warning"}>
          {t(branch.isRestored ? "restore.branchRestored" : "restore.branchNotRestored", { name: branch.name })}
        </Notice>
      )}
      {inferred && (
        <p className="pl-6 text-xs wrap-anywhere text-secondary">
          {t("restore.inferred", { paths: formatPaths(inferred) })}
        </p>
      )}
      <Notice tone="warning">{unstageError && t("git.unstageFailed", { reason: translateError(unstageError) })}</Notice>
      {skippedCount > 0 && (
        <SkippedFiles
          result={event}
          busy={busy}
          onOverwrite={
            canRestore && isLast && !hasContinued ? (keep) => restore({ kind: "overwrite", keep }) : undefined
          }
        />
      )}
      <Notice>{error}</Notice>
    </div>
  );
}
