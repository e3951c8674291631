import { type FormEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { sendCommand } from "../connection/socket.ts";
import { useChatSummary, useServerState } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Modal } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { ACTION_ICONS, type ChatAction } from "./chat-actions.ts";
import { DeleteChatDialog } from "./delete-chat-dialog.tsx";
import { forkChat } from "./fork-chat.ts";

interface DialogProps<Action> {
  chatId: string;
  action: Action;
  onClose(): void;
}

function ConfirmDialog({ chatId, action, onClose }: DialogProps<Exclude<ChatAction, "delete">>): ReactNode {
  const { t } = useTranslation();
  const [, navigate] = useLocation();
  const [title, setTitle] = useState(useServerState.getState().view.title);
  const { busy, error, run } = useAction();
  const handlers = {
    rename: () => sendCommand({ type: "chat.rename", chatId, title }),
    fork: async () => navigate(`/chats/${await forkChat(chatId)}`),
  };
  function handleSubmit(event: FormEvent): void {
    event.preventDefault();
    void run(() => handlers[action]().then(onClose));
  }
  return (
    <Modal title={t(`chatMenu.actions.${action}`)} description={t(`chatMenu.descriptions.${action}`)} onClose={onClose}>
      <form onSubmit={handleSubmit} className="space-y-4">
        {action === "rename" && (
          <Field
            label={t("chatMenu.title")}
            required
            value={title}
            onChange={(event) => setTitle(event.target.value)}
          />
        )}
        <Notice>{error}</Notice>
        <Button type="submit" variant="primary" icon={ACTION_ICONS[action]} busy={busy}>
          {t(`chatMenu.actions.${action}`)}
        </Button>
      </form>
    </Modal>
  );
}

export default function ChatActionDialog({ chatId, action, onClose }: DialogProps<ChatAction>): ReactNode {
  const isIsolated = useChatSummary()?.isolated ?? false;
  const [, navigate] = useLocation();
  if (action !== "delete") return <ConfirmDialog chatId={chatId} action={action} onClose={onClose} />;
  return <DeleteChatDialog chatId={chatId} isIsolated={isIsolated} onDeleted={() => navigate("/")} onClose={onClose} />;
}
