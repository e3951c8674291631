import { Menu } from "@base-ui/react/menu";
import { type ReactNode, useEffect, useRef } from "react";
import type { MenuButtonProps } from "./menu-entry.ts";

export const menuItemClass =
  "flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-muted";

export const MenuPopup = ({ side, children }: { side?: "top"; children: ReactNode }): ReactNode => (
  <Menu.Portal>
    <Menu.Positioner side={side} align="start" sideOffset={4} className="z-30">
      <Menu.Popup className="max-h-[70vh] w-72 overflow-y-auto rounded-xl border bg-raised p-1 shadow-xl outline-none">
        {children}
      </Menu.Popup>
    </Menu.Positioner>
  </Menu.Portal>
);

/** Replaces a `MenuButton` that has been pressed, and opens at once. */
export function LoadedMenu({ entries, selectedKey, side, ...buttonProps }: MenuButtonProps): ReactNode {
  const triggerRef = useRef<HTMLButtonElement>(null);
  // A click, unlike `defaultOpen`, makes the library manage the focus as it does for later presses.
  useEffect(() => {
    triggerRef.current?.focus();
    triggerRef.current?.click();
  }, []);
  const Item = selectedKey === undefined ? Menu.Item : Menu.RadioItem;
  const items = entries.map(({ key, content, onSelect }) => (
    <Item key={key} value={key} closeOnClick onClick={onSelect} className={menuItemClass}>
      {content}
    </Item>
  ));
  return (
    <Menu.Root>
      <Menu.Trigger {...buttonProps} ref={triggerRef} />
      <MenuPopup side={side}>
        {selectedKey === undefined ? items : <Menu.RadioGroup value={selectedKey}>{items}</Menu.RadioGroup>}
      </MenuPopup>
    </Menu.Root>
  );
}
