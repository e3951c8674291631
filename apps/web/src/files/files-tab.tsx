import type { CheckoutRef } from "@glassbox/protocol";
import type { ReactNode } from "react";
import { useCheckoutRef } from "../connection/state.ts";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { LoadingState } from "../ui/notice.tsx";
import { useFileTree } from "./use-file-tree.ts";

const FileBrowser = createLazyComponent(() => import("./file-browser.tsx"));

/** Requests the tree while the code that displays it loads. */
export function CheckoutFiles({ checkout }: { checkout: CheckoutRef }): ReactNode {
  return <FileBrowser checkout={checkout} tree={useFileTree(checkout)} fallback={<LoadingState />} />;
}

export function FilesTab(): ReactNode {
  const checkout = useCheckoutRef();
  return checkout && <CheckoutFiles checkout={checkout} />;
}
