import type { ComponentProps, ReactNode } from "react";

export interface MenuEntry {
  key: string;
  content: ReactNode;
  onSelect(): void;
}

export interface MenuButtonProps extends Omit<ComponentProps<"button">, "ref"> {
  entries: MenuEntry[];
  /** Makes the entries a radio group. */
  selectedKey?: string;
  side?: "top";
}
