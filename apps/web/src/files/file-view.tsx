import type { CheckoutRef } from "@glassbox/protocol";
import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { tinykeys } from "tinykeys";
import { PageError } from "../connection/errors.ts";
import { sendCommand } from "../connection/socket.ts";
import { useChatId } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { openFile } from "../shell/layout.ts";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";
import { TruncatedPath } from "../ui/path.tsx";
import { EncodingPicker } from "./encoding-picker.tsx";
import { ReadOnlyViewer } from "./read-only-viewer.tsx";
import { getEditKey, type UnsavedEdit, useUnsavedEdits } from "./unsaved-edits.ts";

const LanguageEditor = createLazyComponent(() => import("../language-servers/language-editor.tsx"));

interface FileViewProps {
  checkout: CheckoutRef;
  file: { path: string; line?: number };
  revision: unknown;
  onBack(): void;
}

export function FileView({ checkout, file, revision, onBack }: FileViewProps): ReactNode {
  const { t } = useTranslation();
  const { path } = file;
  const key = getEditKey(checkout, path);
  const chatId = useChatId() || undefined;
  const [saveCount, setSaveCount] = useState(0);
  const [encoding, setEncoding] = useState<string>();
  const loadFile = useCallback(
    () => sendCommand({ type: "files.open", ...checkout, path, encoding }),
    [checkout, path, encoding],
  );
  const { result: diskFile, error: loadError, busy: isLoading } = useQuery(loadFile, `${revision} ${saveCount}`);
  const unsaved = useUnsavedEdits((edits) => edits[key]);
  const setUnsavedEdit = (unsavedEdit?: UnsavedEdit): void => void useUnsavedEdits.setState({ [key]: unsavedEdit });
  const { busy, error, run, reset } = useAction();
  // Choosing an encoding changes the text that an unsaved edit is based on, just as another writer does.
  const hasSameBase = !encoding || (diskFile?.encoding === encoding && unsaved?.base === diskFile.text);
  const isOutdated =
    unsaved && diskFile && !busy && !isLoading && (unsaved.version !== diskFile.version || !hasSameBase);

  const isSaveQueued = useRef(false);

  function handleChange(text: string): void {
    const original =
      useUnsavedEdits.getState()[key] ??
      (diskFile && { base: diskFile.text, version: diskFile.version, format: diskFile.format });
    if (original) setUnsavedEdit(text === original.base && !busy ? undefined : { ...original, text });
  }

  function saveFile(): void {
    isSaveQueued.current = busy;
    if (!unsaved || unsaved.text === unsaved.base || busy) return;
    const { text: content, version: baseVersion, format } = unsaved;
    void run(async () => {
      const { version } = await sendCommand({
        type: "files.save",
        ...checkout,
        chatId,
        path,
        content,
        version: baseVersion,
        format,
        encoding: hasSameBase ? encoding : undefined,
      }).finally(() => setSaveCount(saveCount + 1));
      // Keep the edit until the file is reloaded, or longer if the user has typed more during the save.
      setUnsavedEdit({ text: useUnsavedEdits.getState()[key]?.text ?? content, base: content, version, format });
    });
  }

  async function mergeDiskChanges(): Promise<void> {
    if (!unsaved || !diskFile) return;
    const [ours = [], base = [], theirs = []] = [unsaved.text, unsaved.base, diskFile.text].map((content) =>
      content.split("\n"),
    );
    const { conflict, result } = (await import("node-diff3")).merge(ours, base, theirs);
    if (conflict) throw new PageError(t("files.mergeConflict"));
    setUnsavedEdit({
      text: result.join("\n"),
      base: diskFile.text,
      version: diskFile.version,
      format: diskFile.format,
    });
  }

  const isSaved = unsaved && unsaved.text === unsaved.base;
  useEffect(() => {
    if (isSaved && !isLoading && !busy) useUnsavedEdits.setState({ [key]: undefined });
  }, [isSaved, isLoading, busy, key]);

  const saveLatest = useEffectEvent(saveFile);
  useEffect(() => {
    if (!busy && isSaveQueued.current) saveLatest();
  }, [busy]);
  useEffect(() => {
    const onSaveShortcut = (event: Event): void => {
      event.preventDefault();
      saveLatest();
    };
    return tinykeys(window, { "$mod+S": onSaveShortcut });
  }, []);

  const text = unsaved?.text ?? diskFile?.text;
  const discardEdits = (): void => {
    setUnsavedEdit();
    reset();
    openFile(path, file.line);
  };
  return (
    <>
      <div className="flex h-10 shrink-0 items-center gap-1 border-b px-1.5">
        <Button variant="quiet" icon={ArrowLeft} label={t("files.back")} onClick={onBack} />
        <TruncatedPath>{path}</TruncatedPath>
        {unsaved && !isSaved && (
          <>
            <Button variant="quiet" size="medium" onClick={discardEdits}>
              {t("files.discard")}
            </Button>
            <Button variant="primary" size="medium" busy={busy} onClick={saveFile}>
              {t("save")}
            </Button>
          </>
        )}
      </div>
      <div className="space-y-2 p-2 empty:hidden">
        <Notice>{error ?? (unsaved && loadError)}</Notice>
        {diskFile?.possibleEncodings && (
          <EncodingPicker
            encodings={diskFile.possibleEncodings}
            value={encoding}
            onChange={(chosen) => {
              setEncoding(chosen);
              reset();
            }}
          />
        )}
        {isOutdated && !isSaved && (
          <Notice
            tone="warning"
            title={t(unsaved.version === diskFile.version ? "encoding.outdated" : "files.outdated")}
          >
            <div className="mt-2 flex gap-2">
              <Button onClick={() => run(mergeDiskChanges)}>{t("files.merge")}</Button>
              <CopyButton text={unsaved.text} />
            </div>
          </Notice>
        )}
      </div>
      {text !== undefined ? (
        <LanguageEditor
          {...{ checkout, path, text, revision }}
          position={file}
          onChange={handleChange}
          fallback={<LoadingState />}
        />
      ) : diskFile === null ? (
        <ReadOnlyViewer checkout={checkout} path={path} revision={revision} />
      ) : (
        <LoadingState error={loadError} />
      )}
    </>
  );
}
