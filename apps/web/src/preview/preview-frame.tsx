import type { CheckoutRef, Preview } from "@glassbox/protocol";
import { ExternalLink, RotateCw, Smartphone, SquareDashedMousePointer, Tablet } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { SandboxViolations } from "../approvals/sandbox-violations.tsx";
import { Button, getButtonClass } from "../ui/button.tsx";
import { inputClass } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { ElementForm } from "./element-form.tsx";
import type { PickedElement } from "./frame-messages.ts";
import { FrameViewport } from "./frame-viewport.tsx";
import type { PreviewAddress } from "./preview-requests.ts";
import { ProblemList } from "./problem-list.tsx";
import { useFrame } from "./use-frame.ts";

/** Omits `allow-top-navigation`, so the app cannot navigate the Glassbox page. */
const IFRAME_PERMISSIONS = "allow-scripts allow-same-origin allow-forms allow-modals allow-popups allow-downloads";
const TOGGLE_CLASS = "aria-pressed:bg-accent/12! aria-pressed:text-accent!";
const DEVICES = [
  { name: "phone", width: 390, icon: Smartphone },
  { name: "tablet", width: 820, icon: Tablet },
] as const;

interface PreviewFrameProps {
  checkout: CheckoutRef;
  /** The chat that receives elements and problems. Undefined if the user cannot send messages. */
  chatId?: string;
  preview: Preview;
  previews: Preview[];
  /** The link that selected `preview`. Each new value loads its path. */
  link?: PreviewAddress;
  onSelect(sandboxPort: number): void;
}

export function PreviewFrame({ checkout, chatId, preview, previews, link, onSelect }: PreviewFrameProps): ReactNode {
  const { t } = useTranslation();
  const [navigation, setNavigation] = useState({ path: link?.path ?? "/", loadCount: 0, link });
  const [width, setWidth] = useState<number>();
  const [selection, setSelection] = useState<{ element: PickedElement; url: string; index: number }>();
  const pickButtonRef = useRef<HTMLButtonElement>(null);
  const frame = useFrame(preview, (element) => setSelection({ element, url, index: (selection?.index ?? 0) + 1 }));
  const requestedPath = frame.path.replace(/^(https?:\/\/[^/]*)?\/?/, "/");
  const url: string = `http://localhost:${preview.sandboxPort}${requestedPath}`;

  function loadFrame(path: string): void {
    frame.clearViolations();
    setNavigation({ path, loadCount: navigation.loadCount + 1, link });
  }
  if (link && link !== navigation.link) loadFrame(link.path);

  function closeSelection(): void {
    setSelection(undefined);
    pickButtonRef.current?.focus();
  }

  return (
    <>
      <form
        className="flex shrink-0 flex-wrap items-center justify-end gap-1 border-b p-2"
        onSubmit={(event) => {
          event.preventDefault();
          loadFrame(requestedPath);
        }}
      >
        <Button type="submit" variant="quiet" icon={RotateCw} label={t("preview.reload")} />
        <select
          aria-label={t("preview.server")}
          title={preview.title}
          value={preview.sandboxPort}
          onChange={({ target }) => onSelect(Number(target.value))}
          className="h-8 rounded-lg bg-muted px-1.5 font-mono text-xs text-secondary"
        >
          {previews.map(({ sandboxPort }) => (
            <option key={sandboxPort} value={sandboxPort}>
              :{sandboxPort}
            </option>
          ))}
        </select>
        <input
          aria-label={t("preview.path")}
          value={frame.path}
          onChange={({ target }) => frame.setPath(target.value)}
          className={`${inputClass} min-w-16 flex-1 font-mono text-xs`}
        />
        {chatId && (
          <Button
            ref={pickButtonRef}
            variant="quiet"
            icon={SquareDashedMousePointer}
            label={t("preview.pick")}
            aria-pressed={frame.isPicking}
            className={TOGGLE_CLASS}
            onClick={() => frame.setPicking(!frame.isPicking)}
          />
        )}
        {DEVICES.map((device) => (
          <Button
            key={device.name}
            variant="quiet"
            icon={device.icon}
            label={t(`preview.${device.name}`, { width: device.width })}
            aria-pressed={width === device.width}
            className={TOGGLE_CLASS}
            onClick={() => setWidth(width === device.width ? undefined : device.width)}
          />
        ))}
        <a
          href={frame.origin + requestedPath}
          target="_blank"
          rel="noreferrer"
          aria-label={t("preview.open")}
          title={t("preview.open")}
          className={getButtonClass("quiet", true)}
        >
          <ExternalLink />
        </a>
      </form>
      <FrameViewport width={width}>
        <iframe
          key={navigation.loadCount}
          ref={frame.ref}
          title={t("preview.frame")}
          src={frame.origin + navigation.path}
          sandbox={IFRAME_PERMISSIONS}
          className="size-full bg-[#fff] scheme-light"
        />
      </FrameViewport>
      <p role="status" className="shrink-0 border-t px-3 py-2 text-xs text-accent empty:hidden">
        {frame.isPicking && t("preview.pickHint")}
      </p>
      <Notice>{frame.pickError && t("preview.pickFailed", { reason: frame.pickError })}</Notice>
      {frame.violations.length > 0 && (
        <SandboxViolations
          violations={frame.violations}
          workspaceId={checkout.workspaceId}
          onGranted={() => loadFrame(requestedPath)}
        />
      )}
      {frame.problems.length > 0 && (
        <ProblemList problems={frame.problems} url={url} chatId={chatId} onRemove={frame.removeProblems} />
      )}
      {selection && chatId && (
        <ElementForm
          key={selection.index}
          element={selection.element}
          url={selection.url}
          checkout={checkout}
          chatId={chatId}
          onClose={closeSelection}
        />
      )}
    </>
  );
}
