import { type CheckoutRef, type CommandResults, MAX_SCREENSHOT_TEXT_LENGTH } from "@glassbox/protocol";
import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useQuery } from "../connection/use-action.ts";
import { CommentForm } from "../diff/comment-form.tsx";
import { toDataUrl } from "../ui/inline-image.tsx";
import { formatElementMessage, formatSourcePaths } from "./agent-messages.ts";
import type { PickedElement } from "./frame-messages.ts";

interface ElementFormProps {
  element: PickedElement;
  url: string;
  checkout: CheckoutRef;
  chatId: string;
  onClose(): void;
}

type Resolution = CommandResults["previews.resolveElement"];

/** Shows all that the agent will receive about `element`, and asks what to change. */
export function ElementForm({ element, url, checkout, chatId, onClose }: ElementFormProps): ReactNode {
  const { t } = useTranslation();
  const { workspaceId, chatId: checkoutChatId } = checkout;
  // A screenshot whose text cannot be checked for secrets is not sent.
  const screenshot =
    (element.screenshot?.text.length ?? 0) <= MAX_SCREENSHOT_TEXT_LENGTH ? element.screenshot : undefined;
  const resolveElement = useCallback(
    (): Promise<Resolution> =>
      sendCommand({
        type: "previews.resolveElement",
        workspaceId,
        chatId: checkoutChatId,
        sources: element.sources,
        screenshotText: screenshot?.text ?? "",
      }),
    [workspaceId, checkoutChatId, element, screenshot],
  );
  const { result, busy } = useQuery(resolveElement);
  const resolution = busy ? undefined : result;
  const image = screenshot && { mediaType: "image/jpeg" as const, base64: screenshot.base64 };
  const [source] = resolution?.sources ?? [];

  async function sendComment(comment: string): Promise<void> {
    const { sources, showsSecret } = resolution ?? (await resolveElement());
    const text = formatElementMessage(comment, url, element, sources);
    await sendCommand({ type: "chat.send", chatId, text, images: image && !showsSecret ? [image] : undefined });
  }

  return (
    <section aria-label={t("preview.selectedElement")} className="shrink-0 border-t">
      <CommentForm
        draftKey={`${chatId}/preview`}
        label={t("preview.commentPlaceholder")}
        onSend={sendComment}
        onClose={onClose}
      >
        <div className="flex items-start gap-3 p-1">
          {image && !resolution?.showsSecret && (
            <img src={toDataUrl(image)} alt={t("preview.screenshot")} className="max-h-20 max-w-32 rounded border" />
          )}
          <div className="min-w-0 flex-1 space-y-0.5 text-xs/5 wrap-anywhere">
            <p className="flex min-h-5 flex-wrap">
              <span className="pr-2 font-medium empty:hidden">{source?.component}</span>
              <span className="font-mono text-secondary">
                {resolution && (source?.paths.length ? formatSourcePaths(source) : t("preview.sourceUnknown"))}
              </span>
            </p>
            <p title={element.html} className="line-clamp-2 font-mono text-tertiary">
              {element.html}
            </p>
            {resolution?.showsSecret && <p className="text-warning">{t("preview.screenshotHasSecret")}</p>}
          </div>
        </div>
      </CommentForm>
    </section>
  );
}
