import { getViolations, isFailedResult, type Step } from "@glassbox/protocol";
import { clsx } from "clsx";
import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useDeferredValue, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { ApprovalCard } from "../approvals/approval-card.tsx";
import { DecisionList } from "../approvals/decision-list.tsx";
import { SandboxViolations } from "../approvals/sandbox-violations.tsx";
import { ProblemList } from "../checks/results.tsx";
import { formatDuration } from "../locales/duration.ts";
import { Checklist, getProgress } from "../plan/checklist.tsx";
import { useExpanded } from "../shell/layout.ts";
import { Badge } from "../ui/badge.tsx";
import { Spinner } from "../ui/button.tsx";
import { DisclosureButton } from "../ui/disclosure-button.tsx";
import { ElapsedTime } from "../ui/elapsed.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { TruncatedPath } from "../ui/path.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { CallNormalizations } from "./call-normalizations.tsx";
import { ResultSummary } from "./result-summary.tsx";
import { ResultView } from "./result-view.tsx";
import { StepChanges } from "./step-changes.tsx";
import { StepFooter } from "./step-footer.tsx";
import type { ToolInput } from "./tool-input.ts";
import { getCommandText, parseToolInput } from "./tool-input.ts";
import { isBuiltInTool, TOOL_VIEWS } from "./tool-views.tsx";

const QuestionsCard = createLazyComponent(() => import("../approvals/questions-card.tsx"));
const StepInstallOffer = createLazyComponent(() => import("../language-servers/step-install-offer.tsx"));

/** Shows a sub-agent's steps. Once the parent step has a result, unfinished steps are omitted. */
function NestedSteps({ step: { nested, result } }: { step: Step }): ReactNode {
  const steps =
    nested?.items.filter((item) => item.kind === "step").filter((nestedStep) => nestedStep.result || !result) ?? [];
  return (
    <div className="mb-1 ml-2 border-l pl-4 empty:hidden">
      {steps.map((nestedStep) => (
        <StepRow key={nestedStep.key} step={nestedStep} isNested />
      ))}
    </div>
  );
}

/** Shows what a step acts on. A path is truncated at its start, and any other text at its end. */
function StepTarget({ step: { name, arguments: json }, input }: { step: Step; input: ToolInput }): ReactNode {
  const target = isBuiltInTool(name) ? TOOL_VIEWS[name].getTarget(input) : json.slice(0, 300);
  const { pattern, patch, questions, query, task } = input;
  const isText = !isBuiltInTool(name) || getCommandText(name, input) || pattern || patch || questions || query || task;
  if (isText) return <span className="min-w-0 flex-1 truncate font-mono text-xs">{target}</span>;
  return <TruncatedPath>{target}</TruncatedPath>;
}

export function StepRow({ step, isNested }: { step: Step; isNested?: boolean }): ReactNode {
  const { t } = useTranslation();
  const { name, state, result, startedAt, pendingApproval, approvals, tasks } = step;
  const json = useDeferredValue(step.arguments);
  const input = useMemo(() => parseToolInput(json), [json]);
  const command = getCommandText(name, input);
  const toolView = isBuiltInTool(name) ? TOOL_VIEWS[name] : undefined;
  const isActive = state === "streaming" || state === "running";
  const violations = getViolations(result?.details);
  const hasFailed = Boolean(violations || (result && isFailedResult(result)));
  // `pinExpanded` keeps a step open after it finishes if the user has scrolled or clicked in it.
  const [open, toggle, pinExpanded] = useExpanded(
    step.key,
    isActive || hasFailed || Boolean(step.userName) || result?.details?.kind === "visit",
  );
  const resultView = tasks ? (
    <Checklist tasks={tasks} className="px-3 py-2.5" />
  ) : (
    result && <ResultView result={result} tool={name} input={input} />
  );
  const body = open && (result ? resultView : toolView?.renderProgress?.(input, step));
  const missingServer =
    result?.error?.code === "language_server_missing"
      ? String(result.error.params.name)
      : result?.diagnosis?.missingServer;
  const Icon = toolView?.icon ?? Wrench;

  return (
    <div data-step={name} data-state={state}>
      <DisclosureButton open={Boolean(body)} onToggle={toggle}>
        {isActive ? (
          <Spinner className="text-accent" />
        ) : (
          <Icon className={hasFailed ? "text-danger" : "text-tertiary"} />
        )}
        <span className="sr-only">{t(pendingApproval ? "sidebar.awaitingInput" : `step.states.${state}`)}</span>
        <span
          className={clsx(
            "max-w-60 shrink-0 truncate",
            state === "waiting" && !pendingApproval ? "text-tertiary" : "text-secondary",
          )}
        >
          {isBuiltInTool(name) ? t(`step.verbs.${name}`) : name}
        </span>
        <StepTarget step={step} input={input} />
        {(step.isAutomatic || step.userName) && (
          <Badge className="max-w-32 truncate">{step.userName ?? t("step.automatic")}</Badge>
        )}
        {(step.textFormat || step.normalizations) && <Badge className="max-sm:hidden">{t("step.normalized")}</Badge>}
        <span className="shrink-0 text-xs text-tertiary tabular-nums">
          {tasks && t("plan.progress", getProgress(tasks))}
          {result ? (
            <ResultSummary result={result} />
          ) : (
            input.content && t("step.lines", { count: input.content.trimEnd().split("\n").length })
          )}
        </span>
        <span className="min-w-12 shrink-0 text-right text-xs text-tertiary tabular-nums">
          {result?.durationMs !== undefined
            ? formatDuration(result.durationMs)
            : state === "running" && startedAt && <ElapsedTime since={startedAt} />}
        </span>
      </DisclosureButton>
      {step.nested && <NestedSteps step={step} />}
      {body && (
        <div
          onWheel={pinExpanded}
          onPointerDown={pinExpanded}
          className="mt-0.5 mb-2 ml-6 overflow-hidden rounded-lg border bg-surface"
        >
          <ScrollArea className={result ? "max-h-104 overflow-auto" : "overflow-hidden"}>{body}</ScrollArea>
          {violations && <SandboxViolations violations={violations} command={command} />}
          <CallNormalizations step={step} />
          {result && <StepFooter step={step} isNested={isNested} />}
        </div>
      )}
      {result?.changed && (
        <StepChanges changed={result.changed} byCommand={!/changes|scaffold/.test(result.details?.kind ?? "")} />
      )}
      {result?.hookMessage && <p className="mb-1 ml-6 text-xs text-warning wrap-anywhere">{result.hookMessage}</p>}
      {approvals && <DecisionList approvals={approvals} />}
      {result?.diagnosis && <ProblemList problems={result.diagnosis.fresh.slice(0, 8)} className="mb-1.5 ml-6" />}
      {missingServer && <StepInstallOffer serverName={missingServer} />}
      {pendingApproval?.ask.kind === "questions" ? (
        <QuestionsCard key={pendingApproval.seq} seq={pendingApproval.seq} request={pendingApproval.ask} />
      ) : (
        pendingApproval && (
          <ApprovalCard
            key={pendingApproval.seq}
            seq={pendingApproval.seq}
            request={pendingApproval.ask}
            command={command}
            cwd={input.cwd}
          />
        )
      )}
    </div>
  );
}
