import { createContext, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { CodeRow } from "../code/code.tsx";
import { sendCommand } from "../connection/socket.ts";
import { useChatId } from "../connection/state.ts";
import { CommentForm } from "./comment-form.tsx";

/** The chat that receives comments, where that is not the open chat. */
export const CommentChatContext = createContext<string | undefined>(undefined);

/** A form that sends a comment to the agent as a message quoting `row`. */
export function LineComment({ path, row, onClose }: { path: string; row: CodeRow; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const openChatId = useChatId();
  const chatId = use(CommentChatContext) ?? openChatId;
  const reference = t(row.marker === "-" ? "diff.referenceRemoved" : "diff.reference", { path, line: row.number });
  const sendComment = (comment: string): Promise<unknown> =>
    sendCommand({ type: "chat.send", chatId, text: `${reference}\n> ${row.text.trim().slice(0, 500)}\n\n${comment}` });
  return (
    <CommentForm
      draftKey={`${chatId}/${reference}`}
      label={t("diff.commentPlaceholder")}
      onSend={sendComment}
      onClose={onClose}
    />
  );
}
