import { ChevronRight, Send, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { formatProblemsMessage } from "./agent-messages.ts";
import type { PageProblem } from "./frame-messages.ts";

interface ProblemListProps {
  problems: PageProblem[];
  url: string;
  /** The chat that receives them. Undefined if the user cannot send messages. */
  chatId?: string;
  onRemove(problems: PageProblem[]): void;
}

/** The console errors and failed requests of the previewed page. */
export function ProblemList({ problems, url, chatId, onRemove }: ProblemListProps): ReactNode {
  const { t } = useTranslation();
  const [isExpanded, setIsExpanded] = useState(true);
  const { busy, error, run } = useAction();

  async function sendProblems(targetChatId: string): Promise<void> {
    const text = formatProblemsMessage(url, problems);
    await sendCommand({ type: "chat.send", chatId: targetChatId, text });
    onRemove(problems);
  }

  return (
    <section aria-label={t("preview.problems")} className="shrink-0 border-t">
      <div className="flex items-center gap-1 p-1.5">
        <Button
          variant="quiet"
          size="medium"
          aria-expanded={isExpanded}
          onClick={() => setIsExpanded(!isExpanded)}
          className="mr-auto px-1.5!"
        >
          <ChevronRight className={isExpanded ? "rotate-90" : undefined} />
          <span role="status" className="text-danger">
            {t("preview.problemCount", { count: problems.length })}
          </span>
        </Button>
        {chatId && (
          <Button size="medium" icon={Send} busy={busy} onClick={() => run(() => sendProblems(chatId))}>
            {t("preview.sendProblems")}
          </Button>
        )}
        <Button
          variant="quiet"
          size="medium"
          icon={X}
          label={t("preview.clearProblems")}
          onClick={() => onRemove(problems)}
        />
      </div>
      <Notice>{error}</Notice>
      {isExpanded && (
        <ScrollArea className="max-h-36 overflow-y-auto">
          <ul className="space-y-1 px-3 pb-2 font-mono text-xs/5 whitespace-pre-wrap text-secondary wrap-anywhere">
            {problems.map(({ kind, text }) => (
              <li key={text}>
                <span className="text-danger">{t(`browse.kinds.${kind}`)}</span> {text}
              </li>
            ))}
          </ul>
        </ScrollArea>
      )}
    </section>
  );
}
