import type { QuestionsRequest } from "@glassbox/protocol";
import { MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useCanEdit, useChatId } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { useFieldDraft } from "../drafts/use-field-draft.ts";
import { translateError } from "../locales/translate-error.ts";
import { Button } from "../ui/button.tsx";
import { inputClass } from "../ui/field.tsx";
import { focusComposer, isSubmitKey } from "../ui/keyboard.ts";
import { Notice } from "../ui/notice.tsx";
import { PromptCard } from "../ui/prompt-card.tsx";

interface Reply {
  /** The selected options, one on each line. */
  option?: string;
  text: string;
}

/** Text that was typed before an option was selected is sent with that option. */
const formatReply = ({ option, text }: Reply): string => [option, text.trim()].filter(Boolean).join("\n");

export default function QuestionsCard({
  seq,
  request: { questions, elicitation },
}: {
  seq: number;
  request: QuestionsRequest;
}): ReactNode {
  const { t } = useTranslation();
  const canAnswer = useCanEdit();
  const chatId = useChatId();
  const [replies, setReplies] = useFieldDraft<Reply[]>(
    `${chatId}/replies/${seq}`,
    questions.map(() => ({ text: "" })),
  );
  const { busy, error, run } = useAction();
  const texts = replies.map(formatReply);
  const canSend = elicitation !== undefined || texts.some((text) => text.trim());
  const getSelected = (index: number): string[] => replies[index]?.option?.split("\n").filter(Boolean) ?? [];
  const sendReplies = (replyTexts: string[]): Promise<void> =>
    run(async () => {
      await sendCommand({ type: "chat.answer", chatId, question: seq, verdict: "once", replies: replyTexts });
      setReplies(undefined);
      focusComposer();
    });
  function selectOption(index: number, option: string): void {
    const previous = getSelected(index);
    const selected = previous.includes(option) ? previous.filter((name) => name !== option) : [...previous, option];
    const reply = {
      option: questions[index]?.isMultiSelect ? selected.join("\n") : option,
      text: replies[index]?.text ?? "",
    };
    if (questions.length === 1 && !elicitation) void sendReplies([formatReply(reply)]);
    else setReplies(replies.with(index, reply));
  }

  return (
    <PromptCard
      icon={MessageCircleQuestion}
      title={elicitation ? t("questions.serverTitle", { server: elicitation.server }) : t("questions.title")}
      description={elicitation?.message}
      className="mt-1 mb-3 ml-6"
    >
      {elicitation?.url && (
        <p className="wrap-anywhere">
          <a href={elicitation.url} target="_blank" rel="noreferrer" className="font-medium text-accent underline">
            {t("questions.open", { host: new URL(elicitation.url).host })}
          </a>
          <span className="block font-mono text-xs text-secondary">{elicitation.url}</span>
        </p>
      )}
      {questions.map(({ question, options = [] }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the questions never change
        <fieldset key={index} disabled={!canAnswer || busy} className="min-w-0 space-y-2">
          <legend className="text-base font-medium wrap-anywhere">{question}</legend>
          <div className="flex flex-wrap gap-1.5 empty:hidden">
            {[...new Set(options)].map((option) => (
              <button
                key={option}
                type="button"
                aria-pressed={replies[index]?.option === option || getSelected(index).includes(option)}
                onClick={() => selectOption(index, option)}
                className="min-h-8 rounded-lg border bg-raised px-3 py-1 text-left font-medium wrap-anywhere enabled:hover:border-accent/60 aria-pressed:border-accent aria-pressed:bg-accent/10 aria-pressed:text-accent"
              >
                {option}
              </button>
            ))}
          </div>
          {canAnswer && !(elicitation && options.length) && (
            <input
              aria-label={question}
              placeholder={options.length ? t("questions.customAnswer") : undefined}
              maxLength={10_000}
              value={replies[index]?.text}
              onChange={({ target }) => setReplies(replies.with(index, { text: target.value }))}
              onKeyDown={(event) => isSubmitKey(event) && texts.every((text) => text.trim()) && sendReplies(texts)}
              className={inputClass}
            />
          )}
        </fieldset>
      ))}
      <Notice>{error ?? (elicitation?.error && translateError(elicitation.error))}</Notice>
      {canAnswer ? (
        <div className="flex gap-2">
          <Button
            variant="primary"
            busy={busy}
            disabled={!canSend}
            onClick={() => sendReplies(texts.length ? texts : [""])}
          >
            {t(elicitation ? "questions.send" : "questions.answer")}
          </Button>
          <Button variant="quiet" disabled={busy} onClick={() => sendReplies([])}>
            {t(elicitation ? "questions.decline" : "questions.skip")}
          </Button>
        </div>
      ) : (
        <p className="text-secondary">{t("questions.awaitingEditor")}</p>
      )}
    </PromptCard>
  );
}
