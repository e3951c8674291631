import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useAction } from "../connection/use-action.ts";
import { setDraft, useDraft } from "../drafts/message-drafts.ts";
import { Button } from "../ui/button.tsx";
import { isComposing, isSubmitKey } from "../ui/keyboard.ts";
import { Notice } from "../ui/notice.tsx";

interface CommentFormProps {
  draftKey: string;
  label: string;
  /** What the comment is about. */
  children?: ReactNode;
  onSend(comment: string): Promise<unknown>;
  onClose(): void;
}

/** A form for a short message to the agent. Its text is kept under `draftKey` until it has been sent. */
export function CommentForm({ draftKey, label, children, onSend, onClose }: CommentFormProps): ReactNode {
  const { t } = useTranslation();
  const comment = useDraft(draftKey, (draft) => draft.text);
  const { busy, error, run } = useAction();

  function sendComment(): void {
    if (!comment.trim() || busy) return;
    void run(async () => {
      await onSend(comment.trim());
      setDraft(draftKey, "");
      onClose();
    });
  }

  return (
    <div className="col-span-2 m-2 space-y-2 rounded-lg border bg-raised p-2 font-sans text-sm shadow-sm focus-within:border-accent/50">
      {children}
      <textarea
        // biome-ignore lint/a11y/noAutofocus: the user has just opened this form
        autoFocus
        aria-label={label}
        placeholder={label}
        value={comment}
        onChange={(event) => setDraft(draftKey, event.target.value)}
        onKeyDown={(event) => {
          if (!isSubmitKey(event) && (event.key !== "Escape" || isComposing(event))) return;
          event.preventDefault();
          if (event.key === "Escape") onClose();
          else sendComment();
        }}
        className="block field-sizing-content min-h-10 w-full resize-none px-1 outline-none placeholder:text-tertiary"
      />
      <Notice>{error}</Notice>
      <div className="flex justify-end gap-1">
        <Button variant="quiet" size="medium" onClick={onClose}>
          {t("diff.cancel")}
        </Button>
        <Button variant="primary" size="medium" disabled={!comment.trim()} busy={busy} onClick={sendComment}>
          {t("diff.send")}
        </Button>
      </div>
    </div>
  );
}
