import type { ModelRequest } from "@glassbox/protocol";
import type { ParseKeys } from "i18next";
import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { VList } from "virtua";
import { useShallow } from "zustand/react/shallow";
import { useServerState } from "../connection/state.ts";
import { formatDuration } from "../locales/duration.ts";
import { formatCompactNumber } from "../locales/numbers.ts";
import { translateEventError } from "../locales/translate-error.ts";
import { useLayout } from "../shell/layout.ts";
import { Spinner } from "../ui/button.tsx";
import { EmptyState } from "../ui/notice.tsx";
import { ContextChart } from "./context-chart.tsx";
import { RequestDetails } from "./request-details.tsx";
import { formatRequestCost, getContextUsage } from "./totals.ts";
import { UsageSummary } from "./usage-summary.tsx";
import { BAR_COLORS, getBars, getTotalDuration, TimelineStrip } from "./waterfall.tsx";

const selectRequest = (request?: ModelRequest): void => useLayout.setState({ inspectedSeq: request?.seq ?? null });

function getPurposeKey(purpose: ModelRequest["purpose"]): ParseKeys {
  if (!purpose) return "inspector.purposes.answer";
  if (purpose === "explore") return "step.verbs.run_agent";
  if (purpose === "commitMessage") return "inspector.purposes.commitMessage";
  if (purpose === "pullRequest") return "pullRequest.name";
  return purpose === "title" ? "inspector.purposes.title" : "inspector.purposes.summary";
}

const RequestRow = memo(
  ({ request, number, scale }: { request: ModelRequest; number: number; scale: number }): ReactNode => {
    const { t } = useTranslation();
    const { calls, failure, error, purpose, usage, ms, cost } = request;
    const summary = [...new Set(calls)].join(", ") || t(getPurposeKey(purpose));
    return (
      <button
        type="button"
        onClick={() => selectRequest(request)}
        className="block w-full space-y-1.5 border-t px-4 py-2 text-left text-xs hover:bg-muted"
      >
        <span className="flex items-center gap-3">
          <span className="text-tertiary">{number}</span>
          <span className={`min-w-0 flex-1 truncate ${failure ? "text-danger" : ""}`}>
            {failure ? (
              translateEventError(error, failure)
            ) : ms === undefined ? (
              <Spinner className="size-3" />
            ) : (
              summary
            )}
          </span>
          {usage && (
            <span className="text-tertiary">{`${formatCompactNumber(usage.input)} → ${formatCompactNumber(usage.output)}`}</span>
          )}
          {cost !== undefined && <span className="text-tertiary">{formatRequestCost([request], t)}</span>}
          {ms !== undefined && (
            <span className="min-w-12 shrink-0 text-right text-tertiary">
              {formatDuration(getTotalDuration(request))}
            </span>
          )}
        </span>
        <TimelineStrip request={request} scale={scale} />
      </button>
    );
  },
);

function TimeTotals({ requests }: { requests: ModelRequest[] }): ReactNode {
  const { t } = useTranslation();
  const totals = { firstToken: 0, model: 0, tool: 0, waiting: 0 };
  for (const { kind, from, to } of requests.flatMap(getBars)) totals[kind] += to - from;
  return (
    <p className="flex flex-wrap gap-x-3 gap-y-0.5 text-xs text-tertiary">
      {(Object.keys(totals) as (keyof typeof totals)[]).map((kind) => (
        <span key={kind} className="flex items-center gap-1.5">
          <span className={`size-2 rounded-xs ${BAR_COLORS[kind]}`} />
          {`${t(`inspector.bars.${kind}`)} ${formatDuration(totals[kind])}`}
        </span>
      ))}
    </p>
  );
}

export default function InspectorTab(): ReactNode {
  const { t } = useTranslation();
  const requests = useServerState(useShallow((state) => state.view.requests));
  const inspectedSeq = useLayout((layout) => layout.inspectedSeq);
  if (!requests.length) return <EmptyState icon={Activity}>{t("inspector.empty")}</EmptyState>;
  const index = requests.findIndex(({ seq }) => seq === inspectedSeq);
  if (index !== -1) return <RequestDetails requests={requests} index={index} onSelect={selectRequest} />;
  const contextUsage = getContextUsage(requests);
  const scale = requests.reduce((maxDuration, request) => Math.max(maxDuration, getTotalDuration(request)), 0);
  return (
    <div className="flex min-h-0 flex-1 flex-col tabular-nums">
      <div className="space-y-4 p-4 pb-3">
        <UsageSummary requests={requests} />
        {contextUsage && <ContextChart usage={contextUsage} />}
        <div className="space-y-1">
          <h2 className="font-medium">{t("inspector.requests", { count: requests.length })}</h2>
          <TimeTotals requests={requests} />
        </div>
      </div>
      <VList data={requests} className="min-h-40 flex-1">
        {(request, index) => <RequestRow key={request.seq} request={request} number={index + 1} scale={scale} />}
      </VList>
    </div>
  );
}
