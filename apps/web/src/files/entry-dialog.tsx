import type { CheckoutRef } from "@glassbox/protocol";
import { type FormEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { CommandError } from "../connection/errors.ts";
import { sendCommand } from "../connection/socket.ts";
import { useChatId } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { openFile } from "../shell/layout.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { Field } from "../ui/field.tsx";
import { Modal } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import type { EntryAction } from "./entry-menu.tsx";
import { moveUnsavedEdits } from "./unsaved-edits.ts";

const trimSlash = (path: string): string => path.replace(/\/+$/, "");

interface EntryDialogProps {
  checkout: CheckoutRef;
  action: EntryAction;
  onClose(): void;
}

export function EntryDialog({ checkout, action: { kind, path }, onClose }: EntryDialogProps): ReactNode {
  const { t } = useTranslation();
  const target = { ...checkout, chatId: useChatId() || undefined };
  const initialText = kind === "rename" ? trimSlash(path) : path;
  const [text, setText] = useState(initialText);
  const [wouldLoseData, setWouldLoseData] = useState(false);
  const { busy, error, run } = useAction();
  const newPath = text.trim();

  async function deleteEntry(allowLoss?: boolean): Promise<void> {
    try {
      await sendCommand({ type: "files.delete", ...target, path: trimSlash(path), allowLoss });
    } catch (cause) {
      setWouldLoseData(cause instanceof CommandError && cause.info.code === "deletion_not_recoverable");
      throw cause;
    }
  }

  const handlers: Record<EntryAction["kind"], () => Promise<unknown>> = {
    async createFile() {
      const createdPath = await sendCommand({ type: "files.create", ...target, path: newPath });
      if (!newPath.endsWith("/")) openFile(createdPath);
    },
    createDirectory: () => sendCommand({ type: "files.create", ...target, path: `${trimSlash(newPath)}/` }),
    async rename() {
      const from = trimSlash(path);
      moveUnsavedEdits(checkout, from, await sendCommand({ type: "files.rename", ...target, path: from, newPath }));
    },
    delete: deleteEntry,
  };

  function handleSubmit(event: FormEvent): void {
    event.preventDefault();
    void run(() => handlers[kind]().then(onClose));
  }

  return (
    <Modal title={t(`files.actions.${kind}`)} description={t(`files.actionHints.${kind}`)} onClose={onClose}>
      <form onSubmit={handleSubmit} className="space-y-4">
        {kind === "delete" ? (
          <p className="font-mono text-xs wrap-anywhere">{path}</p>
        ) : (
          <Field
            label={t("files.path")}
            autoCapitalize="off"
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
        <Notice>{error}</Notice>
        {wouldLoseData ? (
          <ConfirmButton
            busy={busy}
            confirmText={t("files.confirmLoss")}
            onConfirm={() => run(() => deleteEntry(true).then(onClose))}
          >
            {t("files.deleteAnyway")}
          </ConfirmButton>
        ) : (
          <Button
            type="submit"
            variant="primary"
            busy={busy}
            disabled={kind !== "delete" && (!newPath || newPath === initialText)}
          >
            {t(kind === "rename" || kind === "delete" ? `files.actions.${kind}` : "files.create")}
          </Button>
        )}
      </form>
    </Modal>
  );
}
