import { Bell } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useChatSummary } from "../connection/state.ts";
import { Button } from "../ui/button.tsx";
import { enableDesktopNotifications, useDesktopPermission } from "./desktop.ts";

/** Offers desktop notifications during a turn, until the user has answered the browser's prompt. */
export function NotifyButton(): ReactNode {
  const { t } = useTranslation();
  const isRunning = useChatSummary()?.running;
  if (useDesktopPermission() !== "default" || !isRunning) return null;
  return (
    <Button
      variant="quiet"
      icon={Bell}
      label={t("notifications.enable")}
      className="pointer-coarse:hidden"
      onClick={enableDesktopNotifications}
    />
  );
}
