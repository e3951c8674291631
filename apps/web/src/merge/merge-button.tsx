import { GitMerge } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useCanEdit } from "../connection/state.ts";
import { Button } from "../ui/button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";

const MergeDialog = createLazyComponent(() => import("./merge-dialog.tsx"));

interface MergeButtonProps {
  /** An isolated chat, which need not be the open one. */
  chatId: string;
  /** Called when the dialog closes after a merge that was not undone. */
  onMerged?(): void;
  /** For a toolbar: no border, and only the icon on a phone. */
  isQuiet?: boolean;
}

export function MergeButton({ chatId, onMerged, isQuiet }: MergeButtonProps): ReactNode {
  const { t } = useTranslation();
  const [isOpen, setIsOpen] = useState(false);
  if (!useCanEdit()) return null;
  function handleClose(isMerged: boolean): void {
    setIsOpen(false);
    if (isMerged) onMerged?.();
  }
  return (
    <>
      <Button variant={isQuiet ? "quiet" : "plain"} icon={GitMerge} onClick={() => setIsOpen(true)}>
        <span className={isQuiet ? "max-sm:sr-only" : undefined}>{t("merge.open")}</span>
      </Button>
      {isOpen && <MergeDialog chatId={chatId} onClose={handleClose} />}
    </>
  );
}
