import type { AttemptSummary } from "@glassbox/protocol";
import { clsx } from "clsx";
import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { CheckStatus } from "../checks/results.tsx";
import { LineCounts } from "../diff/diff.tsx";
import { CommentChatContext } from "../diff/line-comment.tsx";
import { formatDuration } from "../locales/duration.ts";
import { formatCompactNumber, formatTotalCost } from "../locales/numbers.ts";
import { MarkdownText } from "../markdown/markdown-text.tsx";
import { PreviewLinkContext } from "../preview/preview-link.tsx";
import { CheckoutPreview } from "../preview/preview-tab.tsx";
import { getButtonClass, Spinner } from "../ui/button.tsx";
import { AttemptChanges } from "./attempt-changes.tsx";

export type ComparisonTab = "changes" | "preview" | "reply";

const OUTCOME_COLORS: Partial<Record<AttemptSummary["outcome"], string>> = {
  running: "text-secondary",
  done: "text-success",
  failed: "text-danger",
};

const Metric = ({ name, children }: { name: string; children: ReactNode }): ReactNode => (
  <>
    <dt className="text-tertiary">{name}</dt>
    <dd className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1 tabular-nums">{children}</dd>
  </>
);

function AttemptMetrics({ attempt }: { attempt: AttemptSummary }): ReactNode {
  const { t } = useTranslation();
  const { changes, checks, errorCount, cost, tokens, durationMs } = attempt;
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] content-start gap-x-4 gap-y-1.5 px-3 pb-3">
      <Metric name={t("attempts.changes")}>
        {changes.fileCount ? t("step.files", { count: changes.fileCount }) : t("attempts.noChanges")}
        {!changes.isLowerBound && <LineCounts changes={[changes]} />}
      </Metric>
      <Metric name={t("attempts.cost")}>
        {cost !== undefined && (
          <span>{formatTotalCost({ cost, unpriced: 0, estimated: attempt.isCostEstimated ? 1 : 0 })}</span>
        )}
        <span className="text-secondary">{t("report.tokens", { tokens: formatCompactNumber(tokens) })}</span>
      </Metric>
      <Metric name={t("attempts.time")}>{formatDuration(durationMs)}</Metric>
      <Metric name={t("report.checks")}>
        {checks.map(({ kind, folder, outcome, isStale }) => (
          <CheckStatus key={kind + folder} kind={kind} outcome={isStale ? "stale" : outcome} />
        ))}
        {!checks.length && <span className="text-secondary">{t("report.noChecks")}</span>}
        {errorCount > 0 && <span className="text-danger">{t("report.remainingErrors", { count: errorCount })}</span>}
      </Metric>
    </dl>
  );
}

interface AttemptColumnProps {
  attempt: AttemptSummary;
  workspaceId: string;
  tab: ComparisonTab;
  onShowPreview(): void;
  /** The buttons below the metrics. */
  children: ReactNode;
}

/** A column of the comparison's grid. Its four rows align with those of the other columns. */
export function AttemptColumn({ attempt, workspaceId, tab, onShowPreview, children }: AttemptColumnProps): ReactNode {
  const { t } = useTranslation();
  const { chatId, model, outcome, reason, reply } = attempt;
  const number = attempt.index + 1;
  return (
    <section
      aria-label={t("attempts.name", { number })}
      className="row-span-4 grid min-w-0 snap-start grid-cols-1 grid-rows-subgrid border-r last:border-r-0"
    >
      <header className="flex h-11 items-center gap-2 pr-1 pl-3">
        <h2 className="shrink-0 font-medium">{t("attempts.name", { number })}</h2>
        <span title={model} className="min-w-0 flex-1 truncate text-secondary">
          {model}
        </span>
        <span
          title={reason}
          className={clsx("flex shrink-0 items-center gap-1 text-xs", OUTCOME_COLORS[outcome] ?? "text-warning")}
        >
          {outcome === "running" && <Spinner className="size-3.5" />}
          {t(`attempts.outcomes.${outcome}`)}
        </span>
        <Link
          href={`/chats/${chatId}`}
          aria-label={t("attempts.openChat", { number })}
          title={t("attempts.openChat", { number })}
          className={getButtonClass("quiet", true)}
        >
          <MessageSquare />
        </Link>
      </header>
      <AttemptMetrics attempt={attempt} />
      <div className="flex flex-wrap items-start gap-2 px-3 not-empty:pb-3">{children}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must be reachable by keyboard */}
      <div tabIndex={0} className="flex min-h-0 flex-col overflow-y-auto border-t">
        <CommentChatContext value={chatId}>
          {tab === "changes" && <AttemptChanges attempt={attempt} />}
        </CommentChatContext>
        {tab === "preview" && <CheckoutPreview checkout={{ workspaceId, chatId }} chatId={chatId} />}
        <PreviewLinkContext value={{ chatId, showPreview: onShowPreview }}>
          {tab === "reply" && <MarkdownText text={reply || reason || t("attempts.noReply")} className="p-3" />}
        </PreviewLinkContext>
      </div>
    </section>
  );
}
