import { Check, ChevronsUpDown, FolderPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useOverview } from "../connection/state.ts";
import { selectWorkspace, showDialog, useSelectedWorkspace } from "../shell/layout.ts";
import logo from "../shell/logo.svg";
import { MenuButton } from "../ui/menu-button.tsx";
import type { MenuEntry } from "../ui/menu-entry.ts";

export function WorkspaceMenu(): ReactNode {
  const { t } = useTranslation();
  const { workspaces, me } = useOverview();
  const selectedWorkspace = useSelectedWorkspace();
  const workspaceEntries: MenuEntry[] = workspaces
    .filter(({ scratch }) => !scratch)
    .map(({ id, name, path }) => ({
      key: id,
      onSelect: () => selectWorkspace(id),
      content: (
        <>
          <Check className={id === selectedWorkspace?.id ? "text-accent" : "invisible"} />
          <span className="min-w-0">
            <span className="block truncate font-medium">{name}</span>
            <span className="block truncate text-xs text-tertiary">{path}</span>
          </span>
        </>
      ),
    }));
  const addEntry: MenuEntry = {
    key: "add",
    onSelect: () => showDialog("workspace"),
    content: (
      <>
        <FolderPlus className="text-tertiary" />
        {t("workspace.add")}
      </>
    ),
  };
  return (
    <MenuButton
      entries={me.role === "owner" ? [...workspaceEntries, addEntry] : workspaceEntries}
      title={t("workspace.menu")}
      className="flex h-9 items-center gap-2 rounded-lg px-1.5 text-left hover:bg-muted"
    >
      <img src={logo} alt="" className="size-5.5" />
      <span className="min-w-0 flex-1 truncate text-base font-semibold">{selectedWorkspace?.name ?? "Glassbox"}</span>
      <ChevronsUpDown className="size-3.5 text-tertiary" />
    </MenuButton>
  );
}
