import type { CheckoutRef } from "@glassbox/protocol";
import { Trash2 } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useChatId } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Modal } from "../ui/modal.tsx";
import { EmptyState, LoadingState, Notice } from "../ui/notice.tsx";
import { TruncatedPath } from "../ui/path.tsx";

export function TrashDialog({ checkout, onClose }: { checkout: CheckoutRef; onClose(): void }): ReactNode {
  const { t, i18n } = useTranslation();
  const chatId = useChatId() || undefined;
  const restoreAction = useAction();
  const { result: items, error } = useQuery(
    useCallback(() => sendCommand({ type: "files.trash", ...checkout }), [checkout]),
    restoreAction.busy,
  );
  return (
    <Modal title={t("files.trash")} description={t("files.trashHint")} onClose={onClose}>
      <Notice>{restoreAction.error}</Notice>
      {!items && <LoadingState error={error} />}
      {items?.length === 0 && <EmptyState icon={Trash2}>{t("files.trashEmpty")}</EmptyState>}
      <ul className="divide-y">
        {items?.map(({ id, path, deletedAt }) => (
          <li key={id} className="flex items-center gap-3 py-2">
            <div className="grid min-w-0 flex-1">
              <TruncatedPath>{path}</TruncatedPath>
              <span className="text-xs text-tertiary">{new Date(deletedAt).toLocaleString(i18n.language)}</span>
            </div>
            <Button
              aria-description={path}
              busy={restoreAction.busy}
              onClick={() =>
                restoreAction.run(() => sendCommand({ type: "files.restore", ...checkout, chatId, itemId: id }))
              }
            >
              {t("files.restore")}
            </Button>
          </li>
        ))}
      </ul>
    </Modal>
  );
}
