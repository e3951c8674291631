// The state of the page's dialogs, panes and selections. It is not persisted.
import type { WorkspaceSummary } from "@glassbox/protocol";
import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import { useOverview, useServerState } from "../connection/state.ts";
import { hasContent, NEW_CHAT_DRAFT_KEY, readDraft, setDraftWorkspace, useDraft } from "../drafts/message-drafts.ts";

export const WIDE_SCREEN = matchMedia("(min-width: 72rem)");

export type DialogName = "settings" | "limits" | "tools" | "workspace" | "share" | "account" | "shortcuts" | "sandbox";

interface Layout {
  dialog: DialogName | null;
  /** Applies only to narrow screens; on others the sidebar is always visible. */
  isSidebarOpen: boolean;
  isPanelOpen: boolean;
  activeTab: string;
  /** The `seq` of the request that the Inspector tab shows. */
  inspectedSeq: number | null;
  /** The file that the Files tab shows. */
  selectedFile: { path: string; line?: number } | null;
  /** Whether the Files tab should focus its search box when it renders. */
  shouldFocusFileSearch?: boolean;
  /** Rows that the user has expanded or collapsed. Stored here because rows unmount when they scroll out of view. */
  expandedRows: Record<string, boolean>;
}

export const useLayout = create<Layout>(() => ({
  dialog: null,
  isSidebarOpen: false,
  isPanelOpen: WIDE_SCREEN.matches,
  activeTab: "changes",
  inspectedSeq: null,
  selectedFile: null,
  expandedRows: {},
}));

WIDE_SCREEN.addEventListener("change", () => useLayout.setState({ isPanelOpen: WIDE_SCREEN.matches }));

export const showDialog = (dialog: DialogName | null): void => useLayout.setState({ dialog, isSidebarOpen: false });

export const showTab = (tab: string): void => useLayout.setState({ isPanelOpen: true, activeTab: tab });

export const openFile = (path: string, line?: number): void =>
  useLayout.setState({ isPanelOpen: true, activeTab: "files", selectedFile: { path, line } });

export const inspectRequest = (seq: number | null): void =>
  useLayout.setState({ isPanelOpen: true, activeTab: "inspector", inspectedSeq: seq });

/** Returns the state that the user chose for a row, or else `defaultValue`. `pin` saves the current state as a choice. */
export function useExpanded(
  name: string,
  defaultValue: boolean,
): [isExpanded: boolean, toggle: () => void, pin: () => void] {
  const key = `${useServerState((state) => state.chatId)}/${name}`;
  const isExpanded = useLayout((layout) => layout.expandedRows[key]) ?? defaultValue;
  const createSetter = (value: boolean) => () =>
    useLayout.setState(({ expandedRows }) => ({ expandedRows: { ...expandedRows, [key]: value } }));
  return [isExpanded, createSetter(!isExpanded), createSetter(isExpanded)];
}

/** Selects the workspace for new chats, and navigates to the start page. */
export function selectWorkspace(id: string): void {
  setDraftWorkspace(id);
  useLayout.setState({ dialog: null, isSidebarOpen: false });
  navigate("/");
}

/** Makes the next chat start in the workspace `id`, unless its draft has been begun in another. */
export function suggestWorkspace(id: string): void {
  if (!hasContent(readDraft(NEW_CHAT_DRAFT_KEY))) setDraftWorkspace(id);
}

/**
 * Returns the open chat's workspace, or else that of the new chat's draft, or else the server's start workspace, or else that of the
 * latest chat. Scratch workspaces are excluded.
 */
export function useSelectedWorkspace(): WorkspaceSummary | undefined {
  const { workspaces, startWorkspaceId } = useOverview();
  const chatWorkspaceId = useServerState((state) => state.view.workspaceId);
  const draftWorkspaceId = useDraft(NEW_CHAT_DRAFT_KEY, (draft) => draft.workspaceId);
  const chats = useServerState((state) => state.chats);
  const persistentWorkspaces = new Map(
    workspaces.filter(({ scratch }) => !scratch).map((workspace) => [workspace.id, workspace]),
  );
  const candidates = [
    chatWorkspaceId,
    draftWorkspaceId,
    startWorkspaceId,
    ...chats.map(({ workspaceId }) => workspaceId),
    ...persistentWorkspaces.keys(),
  ];
  return persistentWorkspaces.get(candidates.find((id) => id && persistentWorkspaces.has(id)) ?? "");
}
