import { Hand, Menu } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useServerState } from "../connection/state.ts";
import { Button } from "../ui/button.tsx";
import { useLayout } from "./layout.ts";

export function TopBar({ hasBorder = true, children }: { hasBorder?: boolean; children?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const hasOtherPendingChat = useServerState(({ chats, chatId }) =>
    chats.some(({ id, asking }) => asking && id !== chatId),
  );
  return (
    <header className={`flex h-12 shrink-0 items-center gap-1 px-2 md:pl-5 ${hasBorder ? "border-b" : ""}`}>
      <Button
        variant="quiet"
        icon={hasOtherPendingChat ? Hand : Menu}
        label={t("sidebar.show")}
        className={`md:hidden ${hasOtherPendingChat ? "text-warning" : ""}`}
        onClick={() => useLayout.setState({ isSidebarOpen: true })}
      />
      {children}
    </header>
  );
}
