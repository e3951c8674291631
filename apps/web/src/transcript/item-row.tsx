import type { TimelineItem } from "@glassbox/protocol";
import { BookOpen, Cpu, ListChecks, RefreshCcw, Reply, UserPen } from "lucide-react";
import type { ReactNode } from "react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { MODE_ICONS } from "../composer/pickers.tsx";
import { GitActivityRow } from "../git/git-activity.tsx";
import { getActorName } from "../locales/actor.ts";
import { MarkdownText } from "../markdown/markdown-text.tsx";
import { Checklist } from "../plan/checklist.tsx";
import { RestoreRow } from "../restore/restore-row.tsx";
import { StepRow } from "../steps/step-row.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { CompactionRow } from "./compaction-row.tsx";
import { ExpandableRow } from "./expandable-row.tsx";
import { MessageRow } from "./message-row.tsx";
import { ReasoningRow } from "./reasoning-row.tsx";
import { RetryRow } from "./retry-row.tsx";
import { TurnEndRow } from "./turn-end-row.tsx";

const MergeRow = createLazyComponent(() => import("../merge/merge-row.tsx"));

export const ItemRow = memo(({ item }: { item: TimelineItem }): ReactNode => {
  const { t } = useTranslation();
  switch (item.kind) {
    case "message":
      return <MessageRow item={item} />;
    case "reasoning":
      return <ReasoningRow item={item} />;
    case "merge":
      return <MergeRow item={item} />;
    case "step":
      return <StepRow step={item} />;
    case "turnEnd":
      return (
        <>
          <TurnEndRow item={item} />
          {item.isReplay && (
            <p className="flex items-center gap-3 py-2 text-xs text-accent before:flex-1 before:border-t before:border-border after:flex-1 after:border-t after:border-border">
              {t("tour.end")}
            </p>
          )}
        </>
      );
    case "mode": {
      const Icon = MODE_ICONS[item.mode];
      return (
        <p className="flex h-7.5 items-center gap-2 text-tertiary">
          <Icon />
          {t("mode.changed", {
            name: getActorName(item.actor),
            mode: t(`mode.names.${item.mode}`),
          })}
        </p>
      );
    }
    case "model":
      return (
        <p className="flex h-7.5 items-center gap-2 text-tertiary">
          <Cpu />
          {t("model.changed", {
            name: getActorName(item.actor),
            model: item.name || t("model.default"),
          })}
        </p>
      );
    case "userFiles": {
      const { how: action, paths, actor } = item.event;
      return (
        <p className="flex h-7.5 items-center gap-2 text-secondary">
          <UserPen className="text-tertiary" />
          <span className="shrink-0">{t(`files.${action}`, { name: getActorName(actor) })}</span>
          <span className="truncate font-mono text-xs text-foreground">
            {paths.join(action === "renamed" ? " → " : ", ")}
          </span>
        </p>
      );
    }
    case "git":
      return <GitActivityRow event={item.event} />;
    case "restore":
      return <RestoreRow item={item} />;
    case "compaction":
      return <CompactionRow item={item} />;
    case "loopWarning":
      return (
        <p className="flex h-7.5 items-center gap-2 text-secondary">
          <RefreshCcw className="text-warning" />
          {t("chat.loopDetected")}
        </p>
      );
    case "plan":
      return (
        <ExpandableRow
          rowKey={item.key}
          summary={
            <>
              <ListChecks className="text-accent" />
              <span className="truncate text-secondary">
                {t(item.tasks.length ? "plan.approved" : "plan.discarded", {
                  name: getActorName(item.actor),
                })}
              </span>
            </>
          }
        >
          <Checklist tasks={item.tasks} />
        </ExpandableRow>
      );
    case "reminder":
      return (
        <ExpandableRow
          rowKey={item.key}
          summary={
            <>
              <Reply className="text-warning" />
              <span className="truncate text-secondary">{t(`checks.reminders.${item.about}`)}</span>
            </>
          }
        >
          {item.text}
        </ExpandableRow>
      );
    case "context":
      return (
        <ExpandableRow
          rowKey={item.key}
          summary={
            <>
              <BookOpen className="text-tertiary" />
              <span className="shrink-0 text-secondary">{t(`context.${item.contextItem.kind}`)}</span>
              <span className="truncate font-mono text-xs">{item.contextItem.name}</span>
            </>
          }
        >
          {item.contextItem.text}
        </ExpandableRow>
      );
    case "retry":
      return <RetryRow item={item} />;
    case "text":
      return <MarkdownText text={item.text} streaming={item.streaming} className="py-2" />;
  }
});
