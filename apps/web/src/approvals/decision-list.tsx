import type { QuestionsRequest, Step } from "@glassbox/protocol";
import type { TFunction } from "i18next";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { getActorName } from "../locales/actor.ts";

function listReplies(t: TFunction, { questions, elicitation }: QuestionsRequest, replies: string[] = []): string[] {
  if (!elicitation) return questions.map((_, index) => replies[index] || t("questions.skipped"));
  return replies.length ? replies.filter(Boolean) : [t("questions.declined")];
}

/** Lists who answered each of a step's approval requests or questions, and how. */
export function DecisionList({ approvals }: Required<Pick<Step, "approvals">>): ReactNode {
  const { t } = useTranslation();
  return approvals.map(({ seq, ask, verdict, note, replies, actor }) => (
    <p key={seq} className="mb-1 ml-6 text-xs text-tertiary wrap-anywhere">
      {ask.kind === "host" && `${ask.name} · `}
      {t(ask.kind === "questions" ? "questions.answered" : `approval.decisions.${verdict}`, {
        name: getActorName(actor),
      })}
      {ask.kind === "questions" && listReplies(t, ask, replies).map((reply) => ` · ${reply}`)}
      {note && ` · ${note}`}
    </p>
  ));
}
