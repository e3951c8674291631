import type { GitStatus } from "@glassbox/protocol";
import { Columns2, FileDiff } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useShallow } from "zustand/react/shallow";
import { useCanEdit, useServerState } from "../connection/state.ts";
import { useGitStatus } from "../git/use-git-status.ts";
import { useRestore } from "../restore/use-restore.ts";
import { usePreferences } from "../shell/preferences.ts";
import { Button } from "../ui/button.tsx";
import { inputClass } from "../ui/field.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { EmptyState, LoadingState } from "../ui/notice.tsx";
import { ChangedFileList } from "./changed-file-list.tsx";
import { CommitForm } from "./commit-form.tsx";
import { RestoreNotice } from "./restore-notice.tsx";
import { type ChangesScope, useChangesScope } from "./scope.ts";
import { useChanges } from "./use-changes.ts";
import { useCommitStatuses } from "./use-commit-statuses.ts";

const BranchBar = createLazyComponent(() => import("../git/branch-bar.tsx"));

/** Switching to side-by-side diffs widens the panel to at least this fraction of the window. */
const SIDE_BY_SIDE_WIDTH_RATIO = 0.47;

interface ScopeOption extends ChangesScope {
  label: string;
}

const getScopeKey = ({ turnId, against }: ChangesScope): string => against ?? turnId ?? "";

/** The first option is all turns. A turn is labelled with the start of its last user message. */
function useScopeOptions(status: GitStatus | undefined): ScopeOption[] {
  const { t } = useTranslation();
  const canEdit = useCanEdit();
  const items = useServerState(
    useShallow(({ view }) => view.items.filter(({ kind }) => kind === "message" || kind === "turnEnd")),
  );
  const options: ScopeOption[] = [{ label: t("changes.allTurns") }];
  let text = "";
  for (const item of items) {
    if (item.kind === "message") text = item.text.slice(0, 80);
    if (item.kind === "turnEnd" && item.hasFileChanges && item.turnId)
      options.push({ turnId: item.turnId, label: `${options.length}. ${text}` });
  }
  if (canEdit && status) options.push({ against: "head", label: t("git.scopes.head") });
  if (canEdit && status?.base)
    options.push({ against: "base", label: t("git.scopes.base", { branch: status.base.branch }) });
  // One turn is the same as all turns, and a list with nothing else to select is not shown.
  return options.length === 2 && !status ? options.slice(0, 1) : options;
}

function SideBySideButton(): ReactNode {
  const { t } = useTranslation();
  const sideBySide = usePreferences((preferences) => preferences.sideBySide);
  return (
    <Button
      variant="quiet"
      icon={Columns2}
      label={t("diff.sideBySide")}
      aria-pressed={sideBySide}
      className="aria-pressed:bg-accent/10 aria-pressed:text-accent"
      onClick={() =>
        usePreferences.setState(({ panel }) => ({
          sideBySide: !sideBySide,
          panel: sideBySide ? panel : Math.max(panel ?? 0, innerWidth * SIDE_BY_SIDE_WIDTH_RATIO),
        }))
      }
    />
  );
}

export const ChangesTab = memo((): ReactNode => {
  const { t } = useTranslation();
  const { chatId, canRestore } = useRestore();
  const status = useGitStatus();
  const options = useScopeOptions(status);
  const findScope = (key: string): ChangesScope => options.find((option) => getScopeKey(option) === key) ?? {};
  const scope = findScope(useChangesScope(getScopeKey));
  const { result: changes, error } = useChanges(scope);
  const statuses = useCommitStatuses(scope);
  const total = changes?.total ?? 0;
  const hasFiles = total > 0 || Boolean(statuses.byPath?.size);
  const emptyState = (
    <EmptyState icon={FileDiff}>{t(scope.against ? "git.noDifferences" : "changes.empty")}</EmptyState>
  );
  return (
    <>
      {status && <BranchBar status={status} />}
      {(options.length > 1 || total > 0) && (
        <div className="flex h-10 shrink-0 items-center gap-1 border-b px-1.5">
          {options.length < 2 ? (
            <span className="flex-1 px-1.5 text-xs text-tertiary">{t("step.files", { count: total })}</span>
          ) : (
            <select
              aria-label={t("changes.scope")}
              value={getScopeKey(scope)}
              onChange={(event) => useChangesScope.setState(findScope(event.target.value), true)}
              className={inputClass}
            >
              {options.map((option) => (
                <option key={getScopeKey(option)} value={getScopeKey(option)}>
                  {option.label}
                </option>
              ))}
            </select>
          )}
          <SideBySideButton />
        </div>
      )}
      <RestoreNotice />
      {!changes && <LoadingState error={error} />}
      {changes && (hasFiles ? <ChangedFileList {...changes} scope={scope} statuses={statuses.byPath} /> : emptyState)}
      {canRestore && scope.against !== "base" && (
        <CommitForm
          key={chatId + getScopeKey(scope)}
          chatId={chatId}
          turnId={scope.turnId}
          status={status}
          changes={hasFiles ? changes : undefined}
          statuses={statuses}
        />
      )}
    </>
  );
});
