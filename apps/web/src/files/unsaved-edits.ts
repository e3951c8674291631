import type { CheckoutRef, TextFormat } from "@glassbox/protocol";
import { createUserStore } from "../drafts/user-store.ts";

/** `base` is the file's content at `version`, where editing began. The field names are persisted. */
export interface UnsavedEdit {
  text: string;
  base: string;
  version: string;
  /** Kept here, because it cannot be detected once the file is deleted. */
  format?: TextFormat;
}

export const getEditKey = ({ workspaceId, chatId }: CheckoutRef, path: string): string =>
  `${chatId ?? workspaceId}/${path}`;

/** Unsaved edits by `getEditKey`, persisted across reloads and file switches. */
export const useUnsavedEdits = createUserStore<UnsavedEdit>("glassbox.unsaved");

addEventListener(
  "beforeunload",
  (event) => Object.values(useUnsavedEdits.getState()).some(Boolean) && event.preventDefault(),
);

/** Moves the unsaved edits of the file or directory `from` to `to`. */
export function moveUnsavedEdits(checkout: CheckoutRef, from: string, to: string): void {
  const fromKey = getEditKey(checkout, from);
  for (const [key, edit] of Object.entries(useUnsavedEdits.getState()))
    if (edit && `${key}/`.startsWith(`${fromKey}/`))
      useUnsavedEdits.setState({ [key]: undefined, [getEditKey(checkout, to) + key.slice(fromKey.length)]: edit });
}
