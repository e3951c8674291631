import { createContext, type ReactNode, use } from "react";
import { useChatId } from "../connection/state.ts";
import { showTab } from "../shell/layout.ts";
import { type PreviewAddress, usePreviewRequest } from "./preview-requests.ts";

/** Set where a reply is displayed outside its chat. `showPreview` replaces opening the side panel. */
export const PreviewLinkContext = createContext<{ chatId: string; showPreview(): void } | undefined>(undefined);

export function PreviewLink({ address, children }: { address: PreviewAddress; children: ReactNode }): ReactNode {
  const openChatId = useChatId();
  const { chatId, showPreview } = use(PreviewLinkContext) ?? {
    chatId: openChatId,
    showPreview: () => showTab("preview"),
  };
  return (
    <a
      href={`http://localhost:${address.sandboxPort}${address.path}`}
      onClick={(event) => {
        event.preventDefault();
        usePreviewRequest.setState({ request: { ...address, chatId } });
        showPreview();
      }}
    >
      {children}
    </a>
  );
}
