import { Menu } from "@base-ui/react/menu";
import type { CheckoutRef, ZipOmission } from "@glassbox/protocol";
import { Download, Eye, FolderOpen, Plus, Search, Trash2, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useChanges } from "../changes/use-changes.ts";
import { fetchFile } from "../connection/browser-key.ts";
import { sendCommand } from "../connection/socket.ts";
import { useChatId } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { openFile, useLayout } from "../shell/layout.ts";
import { usePreferences } from "../shell/preferences.ts";
import { Button } from "../ui/button.tsx";
import { downloadBlob } from "../ui/download.ts";
import { FilePickerButton } from "../ui/file-picker-button.tsx";
import { hasFinePointer, isSubmitKey } from "../ui/keyboard.ts";
import { MenuPopup } from "../ui/menu.tsx";
import { EmptyState, LoadingState, Notice } from "../ui/notice.tsx";
import { ContentMatches } from "./content-matches.tsx";
import { EntryDialog } from "./entry-dialog.tsx";
import { createEntryMenuHandle, type EntryAction, EntryMenu, EntryMenuItems, EntryMenuTrigger } from "./entry-menu.tsx";
import { type FileStatus, FileTree } from "./file-tree.tsx";
import { FileView } from "./file-view.tsx";
import { TrashDialog } from "./trash-dialog.tsx";
import { getEditKey, useUnsavedEdits } from "./unsaved-edits.ts";
import { uploadFiles } from "./upload.ts";
import { useFileDrop } from "./use-file-drop.ts";
import { useFileSearch } from "./use-file-search.ts";
import type { FileTreeState } from "./use-file-tree.ts";
import { ZipNotice } from "./zip-notice.tsx";

const MAX_SEARCH_RESULTS = 50;
const MIN_CONTENT_QUERY_LENGTH = 2;

function useFileStatuses(checkout: CheckoutRef): Map<string, FileStatus> {
  const changedFiles = useChanges().result?.files;
  const unsaved = useUnsavedEdits();
  return useMemo(() => {
    const prefix = getEditKey(checkout, "");
    const unsavedKeys = Object.keys(unsaved).filter((key) => unsaved[key] && key.startsWith(prefix));
    return new Map<string, FileStatus>([
      ...(changedFiles ?? []).map(({ path, kind }) => [path, kind === "created" ? kind : "changed"] as const),
      ...unsavedKeys.map((key) => [key.slice(prefix.length), "unsaved"] as const),
    ]);
  }, [checkout, changedFiles, unsaved]);
}

/** Returns the files that the zip omits. */
async function downloadZip(checkout: CheckoutRef): Promise<ZipOmission[]> {
  const [zip, omissions] = await Promise.all([
    fetchFile(`/api/workspaces/${checkout.workspaceId}/zip${checkout.chatId ? `?chatId=${checkout.chatId}` : ""}`),
    sendCommand({ type: "files.zipOmissions", ...checkout }),
  ]);
  downloadBlob(zip.name, zip);
  return omissions;
}

interface FileBrowserProps {
  checkout: CheckoutRef;
  tree: FileTreeState;
}

function FileList({ checkout, tree }: FileBrowserProps): ReactNode {
  const { t } = useTranslation();
  const chatId = useChatId() || undefined;
  const { result, error, revision, includeIgnored } = tree;
  const [entryMenu] = useState(createEntryMenuHandle);
  const [entryAction, setEntryAction] = useState<EntryAction>();
  const [isTrashOpen, setTrashOpen] = useState(false);
  const statuses = useFileStatuses(checkout);
  const [query, setQuery] = useState("");
  const scope = includeIgnored ? "all" : "tree";
  const nameSearch = useFileSearch(checkout, query.trim() || undefined, scope, MAX_SEARCH_RESULTS, revision);
  const matches = query.trim() ? nameSearch.paths : undefined;
  const searchesContent = query.trim().length >= MIN_CONTENT_QUERY_LENGTH;
  const uploadAction = useAction();
  const openAction = useAction();
  const uploadToDirectory = (files: File[] | Promise<File[]>, dropTarget?: Element): void =>
    void uploadAction.run(async () =>
      uploadFiles(
        { ...checkout, chatId },
        dropTarget?.closest("[data-directory]")?.getAttribute("data-directory") ?? "",
        await files,
      ),
    );
  const searchRef = useRef<HTMLInputElement>(null);
  const zipAction = useAction<ZipOmission[]>();
  const isDragOver = useFileDrop(searchRef, "[data-file-browser]", uploadToDirectory);
  const shouldFocusSearch = useLayout((layout) => layout.shouldFocusFileSearch);
  useEffect(() => {
    if (shouldFocusSearch) searchRef.current?.focus();
    useLayout.setState({ shouldFocusFileSearch: false });
  }, [shouldFocusSearch]);
  // A file with unsaved edits stays listed even if it has been deleted.
  const paths = useMemo(
    () => [
      ...new Set([
        ...(result?.paths ?? []),
        ...[...statuses].flatMap(([path, status]) => (status === "unsaved" ? path : [])),
      ]),
    ],
    [result, statuses],
  );

  /** `matches` can be those of an earlier query. */
  async function openBestMatch(): Promise<void> {
    const [path] = nameSearch.busy
      ? await sendCommand({ type: "files.find", ...checkout, query, scope, limit: 1 })
      : nameSearch.paths;
    if (path) openFile(path);
  }

  return (
    <div
      data-file-browser
      className={`flex min-h-0 flex-1 flex-col ${isDragOver ? "outline-2 -outline-offset-4 outline-accent outline-dashed" : ""}`}
    >
      <div className="flex h-10 shrink-0 items-center border-b pr-1.5 pl-3.5 text-tertiary">
        <Search className="size-3.5" />
        <input
          ref={searchRef}
          type="search"
          aria-label={t("files.find")}
          placeholder={t("files.findHint")}
          maxLength={500}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          onKeyDown={(event) => {
            if (!isSubmitKey(event) || !matches) return;
            event.preventDefault();
            void openAction.run(openBestMatch);
          }}
          className="h-full min-w-0 flex-1 px-2 text-foreground outline-none placeholder:text-tertiary"
        />
        <Menu.Root>
          <Menu.Trigger render={<Button variant="quiet" icon={Plus} label={t("files.new")} />} />
          <MenuPopup>
            <EntryMenuItems path="" onSelect={setEntryAction} />
          </MenuPopup>
        </Menu.Root>
        <Button
          variant="quiet"
          icon={Eye}
          label={t("files.showIgnored")}
          aria-pressed={includeIgnored}
          className="aria-pressed:bg-accent/10 aria-pressed:text-accent"
          onClick={() => usePreferences.setState({ showIgnoredFiles: !includeIgnored })}
        />
        <Button variant="quiet" icon={Trash2} label={t("files.trash")} onClick={() => setTrashOpen(true)} />
        <FilePickerButton
          icon={Upload}
          label={t("files.upload")}
          busy={uploadAction.busy}
          onFiles={uploadToDirectory}
        />
        <Button
          variant="quiet"
          icon={Download}
          label={t("files.zip")}
          busy={zipAction.busy}
          onClick={() => zipAction.run(() => downloadZip(checkout))}
        />
      </div>
      <div className="space-y-2 p-2 empty:hidden">
        <Notice>{uploadAction.error ?? zipAction.error ?? openAction.error}</Notice>
        {!zipAction.busy && zipAction.result && <ZipNotice omissions={zipAction.result} onDismiss={zipAction.reset} />}
      </div>
      {!result ? (
        <LoadingState error={error} />
      ) : (matches ?? paths).length || searchesContent || nameSearch.busy ? (
        <div className="min-h-0 flex-1 overflow-y-auto">
          <FileTree
            paths={matches ?? paths}
            flat={Boolean(matches)}
            totalCount={result.total}
            statuses={statuses}
            onToggle={tree.onToggle}
            onOpen={openFile}
            renderActions={(path) => <EntryMenuTrigger handle={entryMenu} path={path} />}
          />
          {searchesContent && <ContentMatches {...{ checkout, includeIgnored, revision }} query={query.trim()} />}
        </div>
      ) : (
        <EmptyState icon={FolderOpen}>{t(matches ? "files.noMatch" : "files.empty")}</EmptyState>
      )}
      <EntryMenu handle={entryMenu} onSelect={setEntryAction} />
      {entryAction && (
        <EntryDialog checkout={checkout} action={entryAction} onClose={() => setEntryAction(undefined)} />
      )}
      {isTrashOpen && <TrashDialog checkout={checkout} onClose={() => setTrashOpen(false)} />}
    </div>
  );
}

export default function FileBrowser({ checkout, tree }: FileBrowserProps): ReactNode {
  const file = useLayout((layout) => layout.selectedFile);
  const { revision } = tree;
  return (
    <>
      {file && (
        <FileView
          key={file.path}
          {...{ checkout, file, revision }}
          onBack={() => useLayout.setState({ selectedFile: null, shouldFocusFileSearch: hasFinePointer() })}
        />
      )}
      <div className={file ? "hidden" : "contents"}>
        <FileList checkout={checkout} tree={tree} />
      </div>
    </>
  );
}
