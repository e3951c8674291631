// A Mermaid diagram is displayed as an image, in which nothing that a model wrote can run, load or style the page.
import { Code, Download, Maximize2 } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { useQuery } from "../connection/use-action.ts";
import { useIsDarkTheme } from "../shell/preferences.ts";
import { Button } from "../ui/button.tsx";
import { downloadUrl } from "../ui/download.ts";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { getCachedDiagram, renderDiagram } from "./render-diagram.ts";

/** `children` show the source: on request, and whenever there is no image. */
export default function Diagram({ source, children }: { source: string; children: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const isDark = useIsDarkTheme();
  const [isSourceVisible, setSourceVisible] = useState(false);
  const [isFullSize, setFullSize] = useState(false);
  const { result, error } = useQuery(useCallback(() => renderDiagram(source, isDark), [source, isDark]));
  const diagram = getCachedDiagram(source, isDark) ?? result;
  if (!diagram || "error" in diagram) {
    return (
      <div>
        {children}
        {(diagram || error) && (
          <p className="mt-1 text-xs text-tertiary">
            {t("diagram.failed")} {diagram?.error.split("\n")[0]}
          </p>
        )}
      </div>
    );
  }
  const url = `data:image/svg+xml,${encodeURIComponent(diagram.svg.toWellFormed())}`;
  return (
    <figure className="space-y-1">
      <div className="rounded-lg border">
        <ScrollArea className="overflow-x-auto p-3">
          <img
            src={url}
            alt={t("diagram.name")}
            width={diagram.width}
            height={diagram.height}
            className={isFullSize ? "mx-auto max-w-none" : "mx-auto"}
          />
        </ScrollArea>
        <div className="flex justify-end px-0.5 pb-0.5">
          <Button
            variant="quiet"
            icon={Maximize2}
            label={t("diagram.fullSize")}
            aria-pressed={isFullSize}
            onClick={() => setFullSize(!isFullSize)}
          />
          <Button
            variant="quiet"
            icon={Download}
            label={t("diagram.download")}
            onClick={() => downloadUrl("diagram.svg", url)}
          />
          <Button
            variant="quiet"
            icon={Code}
            label={t("diagram.source")}
            aria-expanded={isSourceVisible}
            onClick={() => setSourceVisible(!isSourceVisible)}
          />
        </div>
      </div>
      {isSourceVisible && children}
    </figure>
  );
}
