import { type SyntheticEvent, useRef } from "react";

type TextField = HTMLInputElement | HTMLTextAreaElement;

const TEXT_FIELD_SELECTOR = "textarea, input:not([type=checkbox], [type=radio], [type=search], [type=file])";

interface TypedFields {
  /** Handle the events that bubble to the element around the forms. */
  trackChange(event: SyntheticEvent): void;
  trackSubmit(event: SyntheticEvent): void;
  hasUnsavedText(): boolean;
}

/** Tracks the fields in which the user has typed. A form that shows an error has not been saved. */
export function useTypedFields(): TypedFields {
  const isSubmittedByField = useRef(new Map<TextField, boolean>()).current;
  return {
    trackChange({ target }) {
      if ((target as Element).matches(TEXT_FIELD_SELECTOR)) isSubmittedByField.set(target as TextField, false);
    },
    trackSubmit({ target }) {
      for (const field of isSubmittedByField.keys()) if (field.form === target) isSubmittedByField.set(field, true);
    },
    hasUnsavedText: () =>
      [...isSubmittedByField].some(
        ([field, isSubmitted]) =>
          field.isConnected && field.value && (!isSubmitted || field.form?.querySelector("[role=alert]")),
      ),
  };
}
