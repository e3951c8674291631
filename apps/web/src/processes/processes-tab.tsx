import type { CheckoutRef, ProcessSummary } from "@glassbox/protocol";
import { clsx } from "clsx";
import { Activity, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { SandboxViolations } from "../approvals/sandbox-violations.tsx";
import { TerminalOutput } from "../code/terminal.tsx";
import { sendCommand } from "../connection/socket.ts";
import { useCanEdit, useChatId, useCheckoutRef, useServerState } from "../connection/state.ts";
import { useSubscription } from "../connection/subscriptions.ts";
import { useAction } from "../connection/use-action.ts";
import { translateNotices } from "../locales/translate-error.ts";
import { Button } from "../ui/button.tsx";
import { ElapsedTime } from "../ui/elapsed.tsx";
import { EmptyState, LoadingState, Notice } from "../ui/notice.tsx";
import { StartButton } from "./start-button.tsx";
import { listStartCommands, type StartCommand } from "./start-commands.ts";

interface ProcessCardProps {
  process: ProcessSummary;
  checkout: CheckoutRef;
  /** Set if the process has ended, and the open chat can start it again. */
  startCommand?: StartCommand;
}

function ProcessCard({ process, checkout, startCommand }: ProcessCardProps): ReactNode {
  const { t } = useTranslation();
  const { id: processId, title, running, exitCode, ports, startedAt, recent, sandboxed, blocked } = process;
  const canEdit = useCanEdit();
  const chatId = useChatId();
  const { busy, error, run } = useAction();
  const exitLabel = exitCode === null ? t("step.outcomes.stopped") : t("step.exitCode", { code: exitCode });
  return (
    <li className="overflow-hidden rounded-lg border bg-surface">
      <div className="flex flex-wrap items-center gap-2.5 py-2 pr-2 pl-3">
        <span
          className={clsx(
            "size-2 shrink-0 rounded-full",
            running ? "bg-success" : exitCode ? "bg-danger" : "bg-tertiary",
          )}
        />
        <div className="min-w-0 flex-1">
          <p title={title} className="truncate font-mono text-xs/5">
            {title}
          </p>
          <p className="flex flex-wrap gap-x-3 text-xs text-tertiary tabular-nums">
            <span className="empty:hidden">{running ? <ElapsedTime since={startedAt} /> : exitLabel}</span>
            {ports.length > 0 && <span>{t("processes.port", { ports: ports.join(", ") })}</span>}
            {!sandboxed && <span className="text-warning">{t("processes.unsandboxed")}</span>}
          </p>
        </div>
        {startCommand && canEdit && <StartButton checkout={checkout} chatId={chatId} commands={[startCommand]} />}
        {running && canEdit && (
          <Button
            icon={Square}
            busy={busy}
            className="[&>svg]:size-3"
            onClick={() => run(() => sendCommand({ type: "processes.stop", ...checkout, processId }))}
          >
            {t("processes.end")}
          </Button>
        )}
      </div>
      <Notice>{error}</Notice>
      <TerminalOutput text={translateNotices(recent, process.notices)} />
      {running && blocked.length > 0 && <SandboxViolations violations={blocked} />}
    </li>
  );
}

export function ProcessesTab(): ReactNode {
  const { t } = useTranslation();
  const checkout = useCheckoutRef();
  const { result: processes, error } = useSubscription(checkout ? { type: "processes.list", ...checkout } : null);

  const items = useServerState(({ view }) => view.items);

  if (!processes || !checkout) return <LoadingState error={error} />;
  if (!processes.length) return <EmptyState icon={Activity}>{t("processes.empty")}</EmptyState>;
  const stoppedCommands = listStartCommands(items).filter(
    ({ command }) => !processes.some(({ title, running }) => running && title === command),
  );
  return (
    <ul className="space-y-3 p-3">
      {processes.map((process) => (
        <ProcessCard
          key={process.id}
          process={process}
          checkout={checkout}
          startCommand={stoppedCommands.findLast(({ command }) => command === process.title)}
        />
      ))}
    </ul>
  );
}
