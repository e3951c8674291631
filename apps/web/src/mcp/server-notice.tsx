import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useOverview } from "../connection/state.ts";
import { useQuery } from "../connection/use-action.ts";
import { showDialog, useLayout } from "../shell/layout.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

/** Offers the owner the servers of `.mcp.json` that need approval. It checks again after a turn or a dialog. */
export function ServerNotice({ workspaceId, isRunning }: { workspaceId: string; isRunning: boolean }): ReactNode {
  const { t } = useTranslation();
  const isOwner = useOverview().me.role === "owner";
  const dialog = useLayout((layout) => layout.dialog);
  const { result } = useQuery(
    useCallback(
      async () => (isOwner && workspaceId ? sendCommand({ type: "mcp.list", workspaceId }) : undefined),
      [isOwner, workspaceId],
    ),
    `${isRunning} ${dialog}`,
  );
  const names = (result?.servers ?? []).filter(({ state }) => state === "unapproved").map(({ name }) => name);
  if (!names.length) return null;
  return (
    <Notice tone="info">
      <div className="-my-1 flex items-center justify-between gap-3">
        <span className="line-clamp-2">{t("mcp.proposed", { names: names.join(", ") })}</span>
        <Button size="medium" onClick={() => showDialog("tools")}>
          {t("mcp.review")}
        </Button>
      </div>
    </Notice>
  );
}
