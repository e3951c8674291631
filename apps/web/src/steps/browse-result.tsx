import type { PageNote, StepDetails } from "@glassbox/protocol";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { StoredImage } from "./stored-image.tsx";

const NOTE_COLORS: Partial<Record<PageNote["kind"], string>> = {
  error: "text-danger",
  request: "text-danger",
  warning: "text-warning",
};

export function BrowseResultView({
  details: { url, imageId, notes },
  errorMessage,
}: {
  details: StepDetails & { kind: "visit" };
  errorMessage?: string;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <ul className="space-y-1 border-b px-3 py-2 font-mono text-xs/5 whitespace-pre-wrap text-secondary wrap-anywhere empty:hidden">
        {errorMessage && <li className="text-danger">{errorMessage}</li>}
        {notes.map(({ kind, text }) => (
          <li key={kind + text}>
            <span className={NOTE_COLORS[kind] ?? "text-tertiary"}>{t(`browse.kinds.${kind}`)}</span> {text}
          </li>
        ))}
      </ul>
      {imageId && <StoredImage imageId={imageId} name={t("browse.screenshot", { url })} />}
    </>
  );
}
