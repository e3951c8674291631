import { type BranchComparison, type BranchSummary, formatGitCommand, type GitStatus } from "@glassbox/protocol";
import { ArrowDownToLine, ArrowUpFromLine, RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useChatSummary, useOverview } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { PullRequestButton } from "../pull-request/pull-request-button.tsx";
import { useRestore } from "../restore/use-restore.ts";
import { useLayout, WIDE_SCREEN } from "../shell/layout.ts";
import { Button } from "../ui/button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { Notice } from "../ui/notice.tsx";
import { type BranchOption, BranchPicker, formatBranchName } from "./branch-picker.tsx";

const PushDialog = createLazyComponent(() => import("./push-dialog.tsx"));

const SHORT_COMMIT_LENGTH = 7;

function Comparison({
  name,
  comparison: { ahead, behind },
}: {
  name: string;
  comparison: BranchComparison;
}): ReactNode {
  const { t } = useTranslation();
  const label = t("git.comparison", { name, ahead, behind });
  return (
    <span role="img" aria-label={label} title={label} className="flex min-w-0 gap-1.5 tabular-nums">
      <span className="truncate">{name}</span>
      <span className={ahead ? "text-foreground" : undefined}>↑{ahead}</span>
      <span className={behind ? "text-warning" : undefined}>↓{behind}</span>
    </span>
  );
}

/** The open chat's branch, its distance from the upstream and the base branch, and the actions on it. */
export default function BranchBar({ status }: { status: GitStatus }): ReactNode {
  const { t } = useTranslation();
  const isOwner = useOverview().me.role === "owner";
  const workspaceId = useChatSummary()?.workspaceId ?? "";
  const { chatId, canRestore: canRunGit } = useRestore();
  const { error, run } = useAction();
  const [isPushing, setIsPushing] = useState(false);
  const { branch, commit, remotes, upstream, base } = status;
  const name = branch ?? t("git.detached", { commit: commit?.slice(0, SHORT_COMMIT_LENGTH) });

  /** A step shows its result and any approval in the transcript, which the panel covers on a narrow screen. */
  function startStep(send: () => Promise<unknown>): void {
    void run(async () => {
      await send();
      if (!WIDE_SCREEN.matches) useLayout.setState({ isPanelOpen: false });
    });
  }

  const runGit = (...args: string[]): void =>
    startStep(() => sendCommand({ type: "chat.send", chatId, text: formatGitCommand(args), run: true }));

  const switchBranch = (target: { branch: string; remote?: string; create?: boolean }): void =>
    startStep(() => sendCommand({ type: "git.switch", chatId, ...target }));

  function listOptions(matches: BranchSummary[], query: string): BranchOption[] {
    const options = matches.map(
      (match): BranchOption => ({
        label: formatBranchName(match),
        note: match.isInOtherWorktree ? t("git.inOtherWorktree") : undefined,
        isSelected: match.isCurrent,
        isDisabled: match.isInOtherWorktree,
        select: () => void (match.isCurrent || switchBranch({ branch: match.name, remote: match.remote })),
      }),
    );
    if (!query || matches.some((match) => [match.name, formatBranchName(match)].includes(query))) return options;
    const select = (): void => switchBranch({ branch: query, create: true });
    return [...options, { label: t("git.createBranch", { name: query }), isNew: true, select }];
  }

  return (
    <section aria-label={t("git.reportName")} className="shrink-0 space-y-0.5 border-b p-1.5">
      <div className="flex flex-wrap items-center gap-1">
        <div className="flex min-w-36 flex-1">
          <BranchPicker
            checkout={{ workspaceId, chatId }}
            label={t("git.branchLabel", { name })}
            text={name}
            placeholder={t("git.findOrCreateBranch")}
            disabled={!canRunGit}
            listOptions={listOptions}
          />
        </div>
        {isOwner && remotes.length > 0 && (
          <div className="ml-auto flex items-center gap-1">
            <Button
              variant="quiet"
              size="medium"
              icon={RefreshCw}
              label={t("git.fetch")}
              disabled={!canRunGit}
              onClick={() => runGit("fetch", upstream?.remote ?? remotes[0] ?? "")}
            />
            {upstream && upstream.behind > 0 && (
              <Button
                size="medium"
                icon={ArrowDownToLine}
                disabled={!canRunGit}
                onClick={() => runGit("pull", "--ff-only", upstream.remote, upstream.branch)}
              >
                {t("git.pull")}
              </Button>
            )}
            <Button
              size="medium"
              icon={ArrowUpFromLine}
              disabled={!canRunGit || !branch || !commit || (upstream?.branch === branch && !upstream.ahead)}
              onClick={() => setIsPushing(true)}
            >
              {t("git.push")}
            </Button>
            <PullRequestButton chatId={chatId} disabled={!canRunGit || !branch || !commit} />
          </div>
        )}
      </div>
      <p className="flex flex-wrap gap-x-4 px-2 text-xs text-tertiary empty:hidden">
        {upstream && <Comparison name={`${upstream.remote}/${upstream.branch}`} comparison={upstream} />}
        {!upstream && branch && remotes.length > 0 && <span>{t("git.unpublished")}</span>}
        {base && <Comparison name={base.branch} comparison={base} />}
      </p>
      <Notice>{error}</Notice>
      {isPushing && <PushDialog chatId={chatId} status={status} onClose={() => setIsPushing(false)} />}
    </section>
  );
}
