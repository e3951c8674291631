import { useEffect, useState } from "react";
import { useServerState } from "../connection/state.ts";
import { hasContent, NEW_CHAT_DRAFT_KEY, updateDraft, useDraft } from "../drafts/message-drafts.ts";
import { usePreferences } from "../shell/preferences.ts";

/** Whether the next chat gets its own checkout, and where that starts. */
export interface Isolation {
  isIsolated: boolean;
  /** `isIsolated` is set only because another chat has been working in the workspace's own directory. */
  isPreselected: boolean;
  baseBranch?: string;
  setIsolated(isIsolated: boolean): void;
  setBaseBranch(branch: string | undefined): void;
}

/** The calling component must be keyed by `workspaceId`. `isRequired` turns isolation on without remembering it. */
export function useIsolation(workspaceId: string, isRequired: boolean): Isolation {
  const hasCluster = useServerState(({ overview }) =>
    Boolean(overview?.sandbox?.available && overview.sandbox.backend === "Kubernetes"),
  );
  const isRemembered = usePreferences(({ isolationByWorkspace }) => isolationByWorkspace?.[workspaceId] ?? hasCluster);
  const isBusy = useServerState(({ chats }) =>
    chats.some((chat) => chat.workspaceId === workspaceId && chat.running && !chat.isolated),
  );
  const draft = useDraft(NEW_CHAT_DRAFT_KEY, (current) => current);
  const isStarted = hasContent(draft);
  // The switch must not turn itself off when the other chat finishes, even if the page is reloaded afterwards.
  const [wasBusy, setWasBusy] = useState(isStarted && Boolean(draft.wasWorkspaceBusy));
  if (isBusy && !wasBusy) setWasBusy(true);
  useEffect(() => updateDraft(NEW_CHAT_DRAFT_KEY, { wasWorkspaceBusy: wasBusy && isStarted }), [wasBusy, isStarted]);
  const isPreselected = wasBusy && draft.isIsolated === undefined && !isRemembered && !isRequired;
  const isIsolated = isRequired || (draft.isIsolated ?? (isRemembered || isPreselected));
  const { baseBranch } = draft;

  const setBaseBranch = (branch: string | undefined): void =>
    updateDraft(NEW_CHAT_DRAFT_KEY, { workspaceId, baseBranch: branch });

  function setIsolated(value: boolean): void {
    updateDraft(NEW_CHAT_DRAFT_KEY, { isIsolated: value });
    usePreferences.setState(({ isolationByWorkspace }) => ({
      isolationByWorkspace: { ...isolationByWorkspace, [workspaceId]: value },
    }));
  }

  return { isIsolated, isPreselected, baseBranch: isIsolated ? baseBranch : undefined, setIsolated, setBaseBranch };
}
