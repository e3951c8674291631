import type { CheckoutRef, SymbolLocation, TextPosition } from "@glassbox/protocol";
import { CornerDownRight } from "lucide-react";
import { type ReactNode, useCallback, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { ProblemList } from "../checks/results.tsx";
import { sendCommand } from "../connection/socket.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { Editor, type EditorHandle, type EditorProps } from "../files/editor.tsx";
import { openFile } from "../shell/layout.ts";
import { Button, Spinner } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { InstallOffer } from "./install-offer.tsx";
import { useDiagnostics } from "./use-diagnostics.ts";

interface LanguageEditorProps extends Pick<EditorProps, "path" | "text" | "position" | "onChange"> {
  checkout: CheckoutRef;
  revision: unknown;
}

/** The editor, with the diagnostics and definitions of the file's language server. */
export default function LanguageEditor({ checkout, revision, ...editorProps }: LanguageEditorProps): ReactNode {
  const { t } = useTranslation();
  const { path, text: content, onChange } = editorProps;
  const editorRef = useRef<EditorHandle>(null);
  const [installCount, setInstallCount] = useState(0);
  const findServer = useCallback(
    () => sendCommand({ type: "languageServers.find", ...checkout, path }),
    [checkout, path],
  );
  const { result: server } = useQuery(findServer, `${revision} ${installCount}`);
  const diagnostics = useDiagnostics(checkout, path, server?.isInstalled ? content : undefined, revision);
  const lookup = useAction<SymbolLocation[]>();

  function goToDefinition(position: TextPosition | undefined): boolean {
    if (!position || !server?.isInstalled) return false;
    void lookup.run(async () => {
      const locations = await sendCommand({
        type: "languageServers.definitions",
        ...checkout,
        path,
        content,
        position,
      });
      const location = locations.find(({ isExternal }) => !isExternal);
      // The user may have opened another file meanwhile.
      if (location && editorRef.current) openFile(location.path, location.line);
      return locations;
    });
    return true;
  }

  function describeLookup(): string | undefined {
    if (lookup.busy || !lookup.result?.every(({ isExternal }) => isExternal)) return undefined;
    const [location] = lookup.result;
    if (!location) return t("languageServer.noDefinition");
    return t("languageServer.externalDefinition", { location: `${location.path}:${location.line}` });
  }

  const problems = diagnostics.result?.items.map(({ start, message }) => ({ path, line: start.line, message }));
  return (
    <>
      <Editor
        {...editorProps}
        ref={editorRef}
        diagnostics={diagnostics.result}
        onDefinitionRequest={goToDefinition}
        onChange={(text) => {
          lookup.reset();
          onChange(text);
        }}
      />
      {server && (
        <section aria-label={server.name} className="shrink-0 space-y-1.5 border-t p-1.5">
          {server.isInstalled ? (
            <div className="flex items-center gap-2 pl-1.5 text-xs text-tertiary">
              <span className="flex-1 truncate">
                {server.name}
                {problems && ` · ${t("languageServer.problems", { count: problems.length })}`}
              </span>
              {diagnostics.busy && !problems && <Spinner />}
              <Button
                variant="quiet"
                size="small"
                icon={CornerDownRight}
                title={t("languageServer.definitionKeys")}
                busy={lookup.busy}
                onClick={() => goToDefinition(editorRef.current?.getCursorPosition())}
              >
                {t("languageServer.goToDefinition")}
              </Button>
            </div>
          ) : (
            <InstallOffer
              checkout={checkout}
              serverName={server.name}
              onInstalled={() => setInstallCount(installCount + 1)}
            />
          )}
          <Notice>{lookup.error ?? diagnostics.error}</Notice>
          <Notice tone="info">{describeLookup()}</Notice>
          {problems && <ProblemList problems={problems} className="max-h-28 overflow-y-auto px-1.5" />}
        </section>
      )}
    </>
  );
}
