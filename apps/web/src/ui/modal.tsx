import { Dialog } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./button.tsx";
import { Notice } from "./notice.tsx";
import { useTypedFields } from "./use-typed-fields.ts";

interface ModalProps {
  title: string;
  description: string;
  onClose(): void;
  children: ReactNode;
}

export function Modal({ title, description, onClose, children }: ModalProps): ReactNode {
  const { t } = useTranslation();
  // A click outside is easy to make by accident, so it does not close a dialog in which the user has entered anything.
  const [hasInput, setHasInput] = useState(false);
  const { trackChange, trackSubmit, hasUnsavedText } = useTypedFields();
  /** While closing needs confirmation, the element that had the focus when the user tried to close. */
  const [interruptedElement, setInterruptedElement] = useState<HTMLElement>();

  function resumeEditing(): void {
    interruptedElement?.focus();
    setInterruptedElement(undefined);
  }

  function requestClose(): void {
    if (hasUnsavedText()) setInterruptedElement(interruptedElement ?? (document.activeElement as HTMLElement));
    else onClose();
  }

  return (
    <Dialog.Root
      open
      onOpenChange={interruptedElement ? resumeEditing : requestClose}
      disablePointerDismissal={hasInput}
    >
      <Dialog.Portal>
        <Dialog.Backdrop forceRender className="fixed inset-0 z-30 bg-backdrop/35" />
        <Dialog.Popup
          onChange={(event) => {
            setHasInput(true);
            setInterruptedElement(undefined);
            trackChange(event);
          }}
          onSubmit={(event) => {
            setInterruptedElement(undefined);
            trackSubmit(event);
          }}
          className="fixed inset-x-3 top-[8vh] z-30 mx-auto max-h-[86vh] max-w-xl overflow-y-auto rounded-2xl border bg-canvas p-6 shadow-2xl outline-none"
        >
          <Dialog.Title className="text-lg font-semibold">{title}</Dialog.Title>
          <Dialog.Description className="mt-1 mb-5 text-secondary">{description}</Dialog.Description>
          {interruptedElement && (
            <div className="mb-5">
              <Notice tone="warning" title={t("drafts.confirmClose")}>
                <div className="mt-2 flex flex-wrap gap-2">
                  <Button autoFocus onClick={resumeEditing}>
                    {t("drafts.keepEditing")}
                  </Button>
                  <Button onClick={onClose}>{t("drafts.closeUnsaved")}</Button>
                </div>
              </Notice>
            </div>
          )}
          {children}
          <Button
            variant="quiet"
            icon={X}
            label={t("close")}
            className="absolute top-4 right-4"
            onClick={requestClose}
          />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
