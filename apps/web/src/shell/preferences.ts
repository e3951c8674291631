// Display preferences. They are persisted in localStorage, so renaming a field needs a migration.
import { useSyncExternalStore } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";

export const THEMES = ["system", "light", "dark"] as const;

interface Preferences {
  theme: (typeof THEMES)[number];
  sideBySide: boolean;
  /** Pane widths in pixels. Undefined until the user resizes the pane. */
  sidebar?: number;
  panel?: number;
  /** The last position of the isolation switch, by workspace id. */
  isolationByWorkspace?: Record<string, boolean>;
  showIgnoredFiles?: boolean;
  isSoundMuted?: boolean;
  isDesktopNotificationMuted?: boolean;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: "system", sideBySide: false }), { name: "glassbox.preferences" }),
);

const applyTheme = ({ theme }: Preferences): void => document.documentElement.setAttribute("data-theme", theme);
applyTheme(usePreferences.getState());
usePreferences.subscribe(applyTheme);

const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");

function subscribeToScheme(listener: () => void): () => void {
  DARK_SCHEME.addEventListener("change", listener);
  return () => DARK_SCHEME.removeEventListener("change", listener);
}

export function useIsDarkTheme(): boolean {
  const isSystemDark = useSyncExternalStore(subscribeToScheme, () => DARK_SCHEME.matches);
  return usePreferences(({ theme }) => (theme === "system" ? isSystemDark : theme === "dark"));
}
