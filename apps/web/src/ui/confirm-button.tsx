import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button.tsx";

interface ConfirmButtonProps extends Omit<ComponentProps<typeof Button>, "onClick"> {
  /** If undefined, the first press acts. */
  confirmText: string | undefined;
  onConfirm(): unknown;
}

/** A button that needs a second press. The keys make that a new element, which `startRepeatGuard` protects. */
export function ConfirmButton({ confirmText, onConfirm, ...buttonProps }: ConfirmButtonProps): ReactNode {
  const [isConfirming, setIsConfirming] = useState(false);
  if (!isConfirming || !confirmText)
    return (
      <Button key="request" {...buttonProps} onClick={() => (confirmText ? setIsConfirming(true) : onConfirm())} />
    );
  return (
    <Button
      key="confirm"
      autoFocus
      className="h-auto! min-h-8 max-w-full whitespace-normal! text-danger"
      // Safari blurs a button when it is pressed, which would remove this one before its click.
      onMouseDown={(event) => event.preventDefault()}
      onBlur={() => setIsConfirming(false)}
      onClick={() => {
        setIsConfirming(false);
        onConfirm();
      }}
    >
      {confirmText}
    </Button>
  );
}
