import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { SandboxForm } from "./setup/sandbox-form.tsx";
import { SettingsForm } from "./setup/settings-form.tsx";
import { WorkspaceForm } from "./setup/workspace-form.tsx";
import { type DialogName, showDialog, useLayout } from "./shell/layout.ts";
import { ShortcutList } from "./shell/shortcut-list.tsx";
import { AccountForm } from "./team/account-form.tsx";
import { ShareForm } from "./team/share-form.tsx";
import { Modal } from "./ui/modal.tsx";

const DIALOG_CONTENT: Record<DialogName, ReactNode> = {
  settings: <SettingsForm initialTab="models" />,
  limits: <SettingsForm initialTab="limits" />,
  tools: <SettingsForm initialTab="tools" />,
  workspace: <WorkspaceForm />,
  account: <AccountForm />,
  shortcuts: <ShortcutList />,
  share: <ShareForm />,
  sandbox: <SandboxForm />,
};

export default function Dialogs(): ReactNode {
  const { t } = useTranslation();
  const dialog = useLayout((layout) => layout.dialog);
  if (!dialog) return null;
  const keyPrefix = dialog === "limits" || dialog === "tools" ? "settings" : dialog;
  return (
    <Modal title={t(`${keyPrefix}.title`)} description={t(`${keyPrefix}.description`)} onClose={() => showDialog(null)}>
      {DIALOG_CONTENT[dialog]}
    </Modal>
  );
}
