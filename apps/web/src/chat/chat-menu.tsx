import { formatChatMarkdown } from "@glassbox/protocol";
import { Ellipsis, FileJson, FileText, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { fetchFile } from "../connection/browser-key.ts";
import { sendCommand } from "../connection/socket.ts";
import { useCanEdit, useCanManageChat, useServerState } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { getButtonClass } from "../ui/button.tsx";
import { downloadBlob } from "../ui/download.ts";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { MenuButton } from "../ui/menu-button.tsx";
import type { MenuEntry } from "../ui/menu-entry.ts";
import { ACTION_ICONS, type ChatAction } from "./chat-actions.ts";

const ChatActionDialog = createLazyComponent(() => import("./chat-action-dialog.tsx"));
const Modal = createLazyComponent(async () => ({ default: (await import("../ui/modal.tsx")).Modal }));

const createEntry = (Icon: LucideIcon, label: string, onSelect: () => void): MenuEntry => ({
  key: label,
  onSelect,
  content: (
    <>
      <Icon className="text-tertiary" />
      {label}
    </>
  ),
});

async function saveMarkdown(chatId: string): Promise<void> {
  const { title, items } = useServerState.getState().view;
  const markdown = await formatChatMarkdown(title, items, (imageId) =>
    sendCommand({ type: "chat.image", chatId, imageId }),
  );
  downloadBlob(`chat-${chatId}.md`, new Blob([markdown], { type: "text/markdown" }));
}

async function saveJson(chatId: string): Promise<void> {
  downloadBlob(`chat-${chatId}.json`, await fetchFile(`/api/chats/${chatId}/export`));
}

export default function ChatMenu({ chatId }: { chatId: string }): ReactNode {
  const { t } = useTranslation();
  const canEdit = useCanEdit();
  const canManage = useCanManageChat();
  const [action, setAction] = useState<ChatAction>();
  const exportAction = useAction();
  const isUnavailable = useServerState((state) => state.chatError !== null);
  const createActionEntry = (chatAction: ChatAction): MenuEntry =>
    createEntry(ACTION_ICONS[chatAction], t(`chatMenu.actions.${chatAction}`), () => setAction(chatAction));
  const entries = [
    createEntry(FileText, t("chatMenu.exportMarkdown"), () => exportAction.run(() => saveMarkdown(chatId))),
    createEntry(FileJson, t("chatMenu.exportJson"), () => exportAction.run(() => saveJson(chatId))),
    ...(canEdit ? [createActionEntry("rename"), createActionEntry("fork")] : []),
    ...(canManage ? [createActionEntry("delete")] : []),
  ];
  return (
    <>
      {!isUnavailable && (
        <MenuButton
          entries={entries}
          aria-label={t("chatMenu.label")}
          title={t("chatMenu.label")}
          className={getButtonClass("quiet", true)}
        >
          <Ellipsis />
        </MenuButton>
      )}
      {exportAction.error && (
        <Modal title={t("chatMenu.exportFailed")} description={exportAction.error} onClose={exportAction.reset}>
          {null}
        </Modal>
      )}
      {action && <ChatActionDialog chatId={chatId} action={action} onClose={() => setAction(undefined)} />}
    </>
  );
}
