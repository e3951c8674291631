import { type CheckoutRef, type CommandOf, MAX_MESSAGE_LENGTH, type Mode } from "@glassbox/protocol";
import { clsx } from "clsx";
import { ArrowUp, Paperclip, ShieldCheck, ShieldOff, Square, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { PageError } from "../connection/errors.ts";
import { useOverview } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { getDraft, readDraft, removeAttachments, setDraft, useDraft } from "../drafts/message-drafts.ts";
import { useFileDrop } from "../files/use-file-drop.ts";
import { ServerNotice } from "../mcp/server-notice.tsx";
import { showDialog } from "../shell/layout.ts";
import { SandboxNotice } from "../shell/sandbox-notice.tsx";
import { Button } from "../ui/button.tsx";
import { FilePickerButton } from "../ui/file-picker-button.tsx";
import { Notice } from "../ui/notice.tsx";
import { attachFiles, loadImages, transferFiles } from "./attachments.ts";
import { ImageThumbnails } from "./image-thumbnails.tsx";
import { MessageBox, parseShellCommand } from "./message-box.tsx";
import { ModelPicker, ModePicker } from "./pickers.tsx";
import { getSlashCommands, parseSlashCommand } from "./slash-commands.ts";
import { UnknownCommandHint } from "./unknown-command-hint.tsx";
import { UsageMeter } from "./usage-meter.tsx";

export type OutgoingMessage = Pick<CommandOf<"chat.send">, "text" | "images" | "run">;

interface ComposerProps {
  draftKey: string;
  checkout: CheckoutRef;
  mode: Mode;
  onModeChange(mode: Mode): Promise<unknown>;
  modelId: string | null;
  onModelChange(modelId: string | null): Promise<unknown>;
  onSend(message: OutgoingMessage): Promise<unknown>;
  /** Defined only while a turn is running. */
  onStop?(): Promise<unknown>;
}

export function Composer({
  draftKey,
  checkout,
  mode,
  onModeChange,
  modelId,
  onModelChange,
  onSend,
  onStop,
}: ComposerProps): ReactNode {
  const { t } = useTranslation();
  const { sandbox } = useOverview();
  const { text, imageIds } = useDraft(draftKey, (draft) => draft);
  const [sendAction, stopAction, switchAction, attachAction] = [useAction(), useAction(), useAction(), useAction()];
  const textareaRef = useRef<HTMLTextAreaElement>(null);
  const command = parseShellCommand(text);
  const isEmpty = command === undefined ? !text.trim() && !imageIds.length : !command.trim();

  function addFiles(files: File[] | Promise<File[]>): void {
    void attachAction.run(async () => attachFiles(draftKey, checkout, await files));
    textareaRef.current?.focus();
  }
  const isDragOver = useFileDrop(textareaRef, "main", addFiles);

  function sendDraft(): void {
    if (isEmpty || sendAction.busy || attachAction.busy) return;
    for (const action of [switchAction, attachAction, stopAction]) action.reset();
    void sendAction.run(async () => {
      await transferFiles(draftKey, checkout);
      const { text, imageIds, files } = readDraft(draftKey);
      const command = parseShellCommand(text);
      if (text.length > MAX_MESSAGE_LENGTH)
        throw new PageError(t("composer.tooLong", { length: text.length, limit: MAX_MESSAGE_LENGTH }));
      const [slashCommand, messageText] = parseSlashCommand(text, getSlashCommands(onModeChange));
      await slashCommand?.run();
      const isMessage = !command && (!slashCommand || messageText.trim() !== "");
      if (command) await onSend({ text: command.trim(), run: true });
      else if (isMessage)
        await onSend({
          text: messageText.trim() ? messageText : t("composer.imageOnlyMessage"),
          images: (await loadImages(imageIds)) as OutgoingMessage["images"],
        });
      // Clear the draft only after the server has accepted it, and keep any text typed in the meantime.
      if (getDraft(draftKey).startsWith(text)) setDraft(draftKey, getDraft(draftKey).slice(text.length));
      if (isMessage) removeAttachments(draftKey, [...imageIds, ...files.map(({ id }) => id)]);
    });
  }

  return (
    <div className="space-y-2">
      <SandboxNotice />
      <ServerNotice workspaceId={checkout.workspaceId} isRunning={onStop !== undefined} />
      <Notice>{attachAction.error ?? switchAction.error ?? sendAction.error ?? stopAction.error}</Notice>
      <div
        className={clsx(
          "@container relative rounded-2xl border bg-raised shadow-xs transition-colors focus-within:border-accent/50",
          isDragOver && "outline-2 outline-accent outline-dashed",
        )}
      >
        {imageIds.length > 0 && <ImageThumbnails draftKey={draftKey} imageIds={imageIds} />}
        {command !== undefined && (
          <p role="status" className="flex items-center gap-1.5 px-4 pt-2.5 text-xs text-accent">
            <SquareTerminal className="size-3.5" />
            {t("composer.shellCommandHint")}
          </p>
        )}
        <UnknownCommandHint text={text} checkout={checkout} />
        <MessageBox
          {...{ textareaRef, draftKey, checkout, onModeChange }}
          placeholder={t(onStop ? "composer.placeholderRunning" : "composer.placeholder")}
          onRunAction={(action) => switchAction.run(async () => action())}
          onFiles={addFiles}
          onSend={sendDraft}
        />
        <div className="flex items-center gap-1.5 p-2">
          <div className="flex min-w-0 flex-1 items-center gap-0.5 text-xs text-tertiary">
            <ModePicker mode={mode} onChange={(selection) => switchAction.run(() => onModeChange(selection))} />
            <ModelPicker
              mode={mode}
              modelId={modelId}
              onChange={(selection) => switchAction.run(() => onModelChange(selection))}
            />
            {sandbox && (
              <button
                type="button"
                title={t("sandbox.title")}
                onClick={() => showDialog("sandbox")}
                className={clsx(
                  "flex h-7 shrink-0 items-center gap-1.5 rounded-lg px-2 hover:bg-muted",
                  onStop && "@max-md:hidden",
                )}
              >
                {sandbox.available ? (
                  <ShieldCheck className="size-3.5" />
                ) : (
                  <ShieldOff className="size-3.5 text-warning" />
                )}
                <span className="@max-xl:sr-only">
                  {sandbox.available
                    ? t("composer.sandboxed", { backend: sandbox.backend })
                    : t("composer.unsandboxed")}
                </span>
              </button>
            )}
          </div>
          <span className={onStop ? "@max-md:hidden" : undefined}>
            <UsageMeter />
          </span>
          <FilePickerButton
            icon={Paperclip}
            label={t("composer.attach")}
            busy={attachAction.busy}
            onFiles={addFiles}
            className="-mx-1"
          />
          {onStop && (
            <Button
              id="stop"
              icon={Square}
              busy={stopAction.busy}
              onClick={() => stopAction.run(onStop).then(() => textareaRef.current?.focus())}
              className="[&>svg]:size-3"
            >
              {t("composer.stop")}
            </Button>
          )}
          <Button
            variant="primary"
            icon={ArrowUp}
            label={t("composer.send")}
            busy={sendAction.busy}
            disabled={isEmpty || attachAction.busy}
            onClick={sendDraft}
          />
        </div>
      </div>
    </div>
  );
}
