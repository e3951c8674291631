import type { CheckoutRef } from "@glassbox/protocol";
import { AppWindow, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useCanEdit, useChatId, useCheckoutRef } from "../connection/state.ts";
import { useSubscription } from "../connection/subscriptions.ts";
import { StartButton } from "../processes/start-button.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState, LoadingState, Notice } from "../ui/notice.tsx";
import { PreviewFrame } from "./preview-frame.tsx";
import { usePreviewRequest } from "./preview-requests.ts";
import { useStoppedCommands } from "./use-stopped-commands.ts";

/** Renders `fallback` if no command is known that would start the app. */
function StoppedApp({
  checkout,
  chatId,
  fallback,
}: {
  checkout: CheckoutRef;
  chatId: string;
  fallback: ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  const commands = useStoppedCommands(checkout);
  if (!commands.length) return fallback;
  return (
    <div className="m-auto flex max-w-full flex-col items-center gap-3 p-6">
      <p className="text-secondary">{t("preview.stopped")}</p>
      <pre className="font-mono text-xs/5 whitespace-pre-wrap text-tertiary wrap-anywhere">
        {commands.map(({ command, cwd }) => `${cwd ?? ""}$ ${command}`).join("\n")}
      </pre>
      <StartButton {...{ checkout, chatId, commands }} />
    </div>
  );
}

/** `chatId` is empty before a chat exists. */
export function CheckoutPreview({ checkout, chatId }: { checkout: CheckoutRef; chatId: string }): ReactNode {
  const { t } = useTranslation();
  const { result: previews, error } = useSubscription({ type: "previews.list", ...checkout });
  const link = usePreviewRequest(({ request }) => (request?.chatId === chatId ? request : undefined));
  const [selectedPort, setSelectedPort] = useState<number>();
  const writableChatId = (useCanEdit() && chatId) || undefined;
  if (!previews) return <LoadingState error={error} />;
  const preview =
    previews.find(({ sandboxPort }) => sandboxPort === (link?.sandboxPort ?? selectedPort)) ??
    previews.find(({ isPage }) => isPage) ??
    previews[0];
  const isLinkMissing = link && link.sandboxPort !== preview?.sandboxPort;
  const emptyState = !preview && <EmptyState icon={AppWindow}>{t("preview.empty")}</EmptyState>;

  function selectPort(port: number | undefined): void {
    usePreviewRequest.setState({ request: undefined });
    setSelectedPort(port);
  }

  return (
    <>
      {isLinkMissing && (
        <div className="grid grid-cols-[1fr_auto] items-center gap-1 p-2">
          <Notice tone="info">{t("preview.portClosed", { port: link.sandboxPort })}</Notice>
          <Button variant="quiet" icon={X} label={t("close")} onClick={() => selectPort(selectedPort)} />
        </div>
      )}
      {writableChatId && (isLinkMissing || !previews.some(({ isPage }) => isPage)) ? (
        <StoppedApp checkout={checkout} chatId={writableChatId} fallback={emptyState} />
      ) : (
        emptyState
      )}
      {preview && (
        <PreviewFrame
          key={preview.connectKey}
          {...{ checkout, preview, previews }}
          chatId={writableChatId}
          link={isLinkMissing ? undefined : link}
          onSelect={selectPort}
        />
      )}
    </>
  );
}

export default function PreviewTab(): ReactNode {
  const checkout = useCheckoutRef();
  const chatId = useChatId();
  return checkout ? <CheckoutPreview checkout={checkout} chatId={chatId} /> : <LoadingState />;
}
