import { Menu } from "@base-ui/react/menu";
import { Ellipsis, FilePlus, FolderPlus, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { MenuPopup, menuItemClass } from "../ui/menu.tsx";

const ACTION_ICONS = { createFile: FilePlus, createDirectory: FolderPlus, rename: Pencil, delete: Trash2 };

/** The `path` of a directory ends with a slash, except that the root is "". */
export interface EntryAction {
  kind: keyof typeof ACTION_ICONS;
  path: string;
}

function listActionKinds(path: string): EntryAction["kind"][] {
  if (!path) return ["createFile", "createDirectory"];
  return path.endsWith("/") ? ["createFile", "createDirectory", "rename", "delete"] : ["rename", "delete"];
}

export function EntryMenuItems({ path, onSelect }: { path: string; onSelect(action: EntryAction): void }): ReactNode {
  const { t } = useTranslation();
  return listActionKinds(path).map((kind) => {
    const Icon = ACTION_ICONS[kind];
    return (
      <Menu.Item key={kind} className={menuItemClass} onClick={() => onSelect({ kind, path })}>
        <Icon className="text-tertiary" />
        {t(`files.actions.${kind}`)}
      </Menu.Item>
    );
  });
}

/** One menu serves every row of a tree, which can have hundreds. */
export const createEntryMenuHandle = Menu.createHandle<string>;
type EntryMenuHandle = ReturnType<typeof createEntryMenuHandle>;

export function EntryMenuTrigger({ handle, path }: { handle: EntryMenuHandle; path: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Menu.Trigger
      handle={handle}
      payload={path}
      aria-label={t("files.entryActions")}
      aria-description={path}
      className="flex h-6.5 w-8 shrink-0 items-center justify-center rounded-md text-tertiary group-hover/row:opacity-100 hover:bg-muted focus-visible:opacity-100 data-popup-open:opacity-100 pointer-fine:opacity-0"
    >
      <Ellipsis />
    </Menu.Trigger>
  );
}

export const EntryMenu = ({
  handle,
  onSelect,
}: {
  handle: EntryMenuHandle;
  onSelect(action: EntryAction): void;
}): ReactNode => (
  <Menu.Root handle={handle}>
    {({ payload = "" }) => (
      <MenuPopup>
        <EntryMenuItems path={payload} onSelect={onSelect} />
      </MenuPopup>
    )}
  </Menu.Root>
);
