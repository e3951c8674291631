import { X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/button.tsx";
import { CheckoutFiles } from "./files-tab.tsx";

/** The Files tab of the start page, where there is no chat. */
export default function WorkspaceFiles({ workspaceId, onClose }: { workspaceId: string; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const checkout = useMemo(() => ({ workspaceId }), [workspaceId]);
  return (
    <>
      <div className="flex h-12 shrink-0 items-center justify-between border-b pr-2 pl-4">
        <h2 className="font-medium">{t("panel.files")}</h2>
        <Button variant="quiet" icon={X} label={t("close")} onClick={onClose} />
      </div>
      <div role="tabpanel" aria-label={t("panel.files")} className="flex min-h-0 flex-1 flex-col">
        <CheckoutFiles checkout={checkout} />
      </div>
    </>
  );
}
