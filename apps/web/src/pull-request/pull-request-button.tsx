import { GitPullRequestArrow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLayout, WIDE_SCREEN } from "../shell/layout.ts";
import { Button } from "../ui/button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";

const PullRequestDialog = createLazyComponent(() => import("./pull-request-dialog.tsx"));

export function PullRequestButton({ chatId, disabled }: { chatId: string; disabled: boolean }): ReactNode {
  const { t } = useTranslation();
  const [isDialogOpen, setIsDialogOpen] = useState(false);
  function handleOpened(): void {
    setIsDialogOpen(false);
    // The request appears above the transcript, which the panel covers on a narrow screen.
    if (!WIDE_SCREEN.matches) useLayout.setState({ isPanelOpen: false });
  }
  return (
    <>
      <Button size="medium" icon={GitPullRequestArrow} disabled={disabled} onClick={() => setIsDialogOpen(true)}>
        {t("pullRequest.name")}
      </Button>
      {isDialogOpen && (
        <PullRequestDialog chatId={chatId} onOpened={handleOpened} onClose={() => setIsDialogOpen(false)} />
      )}
    </>
  );
}
