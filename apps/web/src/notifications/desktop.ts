import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import { usePreferences } from "../shell/preferences.ts";
import type { ChatTransition } from "./chat-transitions.ts";

type Permission = NotificationPermission | "unavailable";

const getPermission = (): Permission =>
  isSecureContext && "Notification" in window ? Notification.permission : "unavailable";

export const useDesktopPermission = create<Permission>(getPermission);

// The user can change the permission in the browser's settings.
addEventListener("focus", () => useDesktopPermission.setState(getPermission(), true));

/** Browsers require a click or a key press before this call. */
export async function enableDesktopNotifications(): Promise<void> {
  usePreferences.setState({ isDesktopNotificationMuted: false });
  useDesktopPermission.setState(await Notification.requestPermission(), true);
}

/** Returns undefined if no notification can be shown. */
export function showDesktopNotification({ chat, kind }: ChatTransition): Notification | undefined {
  if (getPermission() !== "granted" || usePreferences.getState().isDesktopNotificationMuted) return undefined;
  try {
    // A notification can appear on a locked or shared screen. With one tag, several tabs show it once.
    const notification = new Notification(chat.private ? "Glassbox" : chat.title, {
      body: t(`notifications.events.${kind}`),
      tag: `${chat.id} ${chat.updatedAt} ${kind}`,
    });
    notification.onclick = () => {
      window.focus();
      navigate(`/chats/${chat.id}`);
    };
    return notification;
  } catch {
    // Chrome on Android grants the permission, but throws unless the caller is a service worker.
    return undefined;
  }
}
