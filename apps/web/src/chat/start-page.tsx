import type { WorkspaceSummary } from "@glassbox/protocol";
import { CornerDownRight, Eye, FolderOpen, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useEffect, useLayoutEffect } from "react";
import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { AttemptsPicker } from "../attempts/attempts-picker.tsx";
import { listMentionedFiles } from "../composer/attachments.ts";
import { Composer, type OutgoingMessage } from "../composer/composer.tsx";
import { IsolationOptions } from "../composer/isolation-options.tsx";
import { useIsolation } from "../composer/use-isolation.ts";
import { PageError } from "../connection/errors.ts";
import { sendCommand } from "../connection/socket.ts";
import { useCanEdit, useOverview } from "../connection/state.ts";
import {
  type Draft,
  hasContent,
  NEW_CHAT_DRAFT_KEY,
  readDraft,
  setDraft,
  setDraftWorkspace,
  updateDraft,
  useDraft,
} from "../drafts/message-drafts.ts";
import { showDialog, showTab, useLayout, useSelectedWorkspace, WIDE_SCREEN } from "../shell/layout.ts";
import logo from "../shell/logo.svg";
import { Pane, useIsChatCovered } from "../shell/pane.tsx";
import { TopBar } from "../shell/top-bar.tsx";
import { Button } from "../ui/button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { EmptyState, LoadingState } from "../ui/notice.tsx";

const WorkspaceFiles = createLazyComponent(() => import("../files/workspace-files.tsx"));
const Onboarding = createLazyComponent(() => import("../setup/onboarding.tsx"));

const updateSettings = (settings: Partial<Draft>): void => updateDraft(NEW_CHAT_DRAFT_KEY, settings);

function NewChat({ workspace }: { workspace: WorkspaceSummary }): ReactNode {
  const { t } = useTranslation();
  const { team } = useOverview();
  const draft = useDraft(NEW_CHAT_DRAFT_KEY, (current) => current);
  const { mode = "auto", isPrivate = false, extraModelIds = [] } = draft;
  // A model that has been removed stays selected, so that the server refuses the chat instead of using another.
  const model = draft.modelId ?? undefined;
  const needsWorkspace = hasContent(draft) && !draft.workspaceId;
  // The default workspace can differ after a reload, so a draft records the one in which it was begun.
  useEffect(() => {
    if (needsWorkspace) updateSettings({ workspaceId: workspace.id });
  }, [needsWorkspace, workspace.id]);
  const isolation = useIsolation(workspace.id, extraModelIds.length > 0);

  function validateDraft(): void {
    if (draft.workspaceId && draft.workspaceId !== workspace.id) {
      setDraftWorkspace(workspace.id);
      throw new PageError(t("drafts.workspaceMissing", { workspace: workspace.name }));
    }
    // An uploaded file is untracked, so a checkout of a branch would not contain it.
    if (isolation.baseBranch && listMentionedFiles(readDraft(NEW_CHAT_DRAFT_KEY)).length)
      throw new PageError(t("drafts.filesWithBranch", { branch: isolation.baseBranch }));
  }

  async function sendFirstMessage(message: OutgoingMessage): Promise<void> {
    validateDraft();
    navigate(await startChats(message));
    updateSettings({ isIsolated: undefined, baseBranch: undefined, extraModelIds: undefined });
  }

  /** Returns the path of the page that shows the new chat or attempts. */
  async function startChats(message: OutgoingMessage): Promise<string> {
    const input = {
      workspaceId: workspace.id,
      ...message,
      // Read from the store: a slash command such as /plan may have changed the mode since this render.
      options: {
        mode: readDraft(NEW_CHAT_DRAFT_KEY).mode ?? "auto",
        isolated: isolation.isIsolated || undefined,
        baseBranch: isolation.baseBranch,
      },
      private: isPrivate || undefined,
    };
    if (!extraModelIds.length) return `/chats/${(await sendCommand({ type: "chat.start", ...input, model })).chatId}`;
    if (message.run) throw new PageError(t("attempts.shellCommand"));
    const models = ["", ...extraModelIds].map((id) => id || model || null);
    const { groupId } = await sendCommand({ type: "attempts.start", ...input, count: models.length, models });
    return `/attempts/${groupId}`;
  }
  function setIsolated(isIsolated: boolean): void {
    updateSettings({ extraModelIds: undefined });
    isolation.setIsolated(isIsolated);
  }
  const suggestions: string[] = Object.values(t("start.suggestions", { returnObjects: true }));
  function applySuggestion(text: string): void {
    // A suggestion replaces another suggestion, but never text that the user typed.
    const isReplaceable = !draft.text.trim() || suggestions.includes(draft.text);
    setDraft(NEW_CHAT_DRAFT_KEY, isReplaceable ? text : `${draft.text.trimEnd()}\n${text}`);
    document.querySelector("textarea")?.focus();
  }
  return (
    <div className="m-auto w-full max-w-2xl pb-[12vh]">
      <img src={logo} alt="" className="mx-auto size-11" />
      <h1 className="mt-3 text-center text-2xl font-semibold tracking-tight">{t("start.title")}</h1>
      <p title={workspace.path} className="mt-1.5 mb-7 text-center text-base text-secondary">
        {t("start.description", { workspace: workspace.name })}
      </p>
      <Composer
        draftKey={NEW_CHAT_DRAFT_KEY}
        checkout={{ workspaceId: draft.workspaceId ?? workspace.id }}
        mode={mode}
        onModeChange={async (selectedMode) => updateSettings({ mode: selectedMode })}
        modelId={model ?? null}
        onModelChange={async (modelId) => updateSettings({ modelId })}
        onSend={sendFirstMessage}
      />
      <IsolationOptions workspaceId={workspace.id} isolation={{ ...isolation, setIsolated }}>
        <AttemptsPicker extraModelIds={extraModelIds} onChange={(ids) => updateSettings({ extraModelIds: ids })} />
      </IsolationOptions>
      {(team || isPrivate) && (
        <label className="mt-2.5 flex w-fit items-center gap-2 px-4 text-xs text-secondary">
          <input
            type="checkbox"
            className="accent-accent"
            checked={isPrivate}
            onChange={(event) => updateSettings({ isPrivate: event.target.checked })}
          />
          {t("team.privateHint")}
        </label>
      )}
      <ul className="mt-3 px-1.5">
        {suggestions.map((suggestion) => (
          <li key={suggestion}>
            <button
              type="button"
              onClick={() => applySuggestion(suggestion)}
              className="flex w-full items-center gap-2.5 rounded-lg px-2.5 py-2 text-left text-secondary hover:bg-muted"
            >
              <CornerDownRight className="size-3.5 text-tertiary" />
              {suggestion}
            </button>
          </li>
        ))}
      </ul>
      <p className="mt-4 text-center pointer-coarse:hidden">
        <button
          type="button"
          onClick={() => showDialog("shortcuts")}
          className="text-xs text-tertiary hover:text-foreground"
        >
          {t("shortcuts.title")}
        </button>
      </p>
    </div>
  );
}

function StartPageContent(): ReactNode {
  const { t } = useTranslation();
  const { me, models } = useOverview();
  const workspace = useSelectedWorkspace();
  if (me.role === "viewer") return <EmptyState icon={Eye}>{t("start.viewer")}</EmptyState>;
  if (models.length && workspace) return <NewChat key={workspace.id} workspace={workspace} />;
  if (me.role !== "owner")
    return (
      <EmptyState icon={Hourglass}>{t(me.workspaces && !workspace ? "team.noWorkspace" : "start.notReady")}</EmptyState>
    );
  return <Onboarding />;
}

const closeFiles = (): void => useLayout.setState({ activeTab: "changes", isPanelOpen: WIDE_SCREEN.matches });

export function StartPage(): ReactNode {
  const { t } = useTranslation();
  const selectedWorkspace = useSelectedWorkspace();
  const workspaceId = useCanEdit() ? selectedWorkspace?.id : undefined;
  const isFilesOpen = useLayout(({ isPanelOpen, activeTab }) => isPanelOpen && activeTab === "files");
  const isCovered = useIsChatCovered();
  useLayoutEffect(() => {
    if (workspaceId) useLayout.setState({ selectedFile: null });
  }, [workspaceId]);
  return (
    <>
      <main inert={isCovered && isFilesOpen && Boolean(workspaceId)} className="flex min-w-0 flex-1 flex-col">
        <TopBar hasBorder={false}>
          {workspaceId && (
            <div role="tablist" className="ml-auto">
              <Button
                role="tab"
                variant="quiet"
                icon={FolderOpen}
                aria-selected={isFilesOpen}
                className="aria-selected:bg-muted"
                onClick={() => (isFilesOpen ? closeFiles() : showTab("files"))}
              >
                {t("panel.files")}
              </Button>
            </div>
          )}
        </TopBar>
        <div className="flex flex-1 overflow-y-auto px-4">
          <StartPageContent />
        </div>
      </main>
      {workspaceId && isFilesOpen && (
        <Pane name="panel" label={t("panel.toggle")} onClose={closeFiles}>
          <WorkspaceFiles
            key={workspaceId}
            workspaceId={workspaceId}
            onClose={closeFiles}
            fallback={<LoadingState />}
          />
        </Pane>
      )}
    </>
  );
}
