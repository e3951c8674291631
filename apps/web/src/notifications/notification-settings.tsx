import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { usePreferences } from "../shell/preferences.ts";
import { Chip } from "../ui/field.tsx";
import { enableDesktopNotifications, useDesktopPermission } from "./desktop.ts";
import { playSound } from "./sound.ts";

export function NotificationSettings(): ReactNode {
  const { t } = useTranslation();
  const permission = useDesktopPermission();
  const { isSoundMuted, isDesktopNotificationMuted } = usePreferences();
  const isBlocked = permission === "unavailable" || permission === "denied";
  return (
    <fieldset className="space-y-1.5">
      <legend className="font-medium">{t("notifications.title")}</legend>
      <p className="text-xs text-tertiary">{t("notifications.hint")}</p>
      <div className="flex flex-wrap gap-1.5">
        {!isBlocked && (
          <Chip
            type="checkbox"
            checked={permission === "granted" && !isDesktopNotificationMuted}
            onChange={({ target }) =>
              target.checked
                ? enableDesktopNotifications()
                : usePreferences.setState({ isDesktopNotificationMuted: true })
            }
          >
            {t("notifications.desktop")}
          </Chip>
        )}
        <Chip
          type="checkbox"
          checked={!isSoundMuted}
          onChange={({ target }) => {
            usePreferences.setState({ isSoundMuted: !target.checked });
            if (target.checked) playSound("ended");
          }}
        >
          {t("notifications.sound")}
        </Chip>
      </div>
      {isBlocked && <p className="text-xs text-tertiary">{t(`notifications.${permission}`)}</p>}
    </fieldset>
  );
}
