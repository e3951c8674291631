// A menu that is on screen from the start, but whose library is loaded only when it is first used.
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { LoadedMenu } from "./menu.tsx";
import type { MenuButtonProps } from "./menu-entry.ts";

const loadMenu = async (): Promise<typeof LoadedMenu> => (await import("./menu.tsx")).LoadedMenu;

/** A failure is reported by the press that follows. */
const preloadMenu = (): void => void loadMenu().catch(() => {});

export function MenuButton(props: MenuButtonProps): ReactNode {
  const { entries, selectedKey, side, ...buttonProps } = props;
  const { t } = useTranslation();
  const [Menu, setMenu] = useState<typeof LoadedMenu>();
  const [hasFailed, setHasFailed] = useState(false);

  async function openMenu(button: HTMLElement): Promise<void> {
    // Safari does not focus a button that is clicked.
    button.focus();
    const component = await loadMenu().catch(() => undefined);
    // On a slow network, the user may have started to type elsewhere.
    if (document.activeElement !== button) return;
    setHasFailed(!component);
    setMenu(() => component);
  }

  function handleKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    void openMenu(event.currentTarget);
  }

  if (Menu) return <Menu {...props} />;
  return (
    <>
      <button
        {...buttonProps}
        type="button"
        aria-haspopup="menu"
        aria-expanded={false}
        onPointerEnter={preloadMenu}
        onFocus={preloadMenu}
        onBlur={() => setHasFailed(false)}
        onKeyDown={handleKeyDown}
        onClick={({ currentTarget }) => openMenu(currentTarget)}
      />
      {hasFailed && (
        <p role="alert" className="fixed inset-x-3 top-3 z-30 mx-auto w-fit rounded-xl border bg-raised p-3 shadow-xl">
          {t("connection.crashedHint")}
        </p>
      )}
    </>
  );
}
