import { type ContextSourceEntry, ContextSourceKind } from "@glassbox/protocol";
import { clsx } from "clsx";
import { RotateCw } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useQuery } from "../connection/use-action.ts";
import { translateError } from "../locales/translate-error.ts";
import { Button } from "../ui/button.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";

const STATUS_ORDER = { partial: 0, unused: 1, used: 2 };
const STATUS_COLORS = { partial: "text-warning", unused: "text-secondary", used: "text-success" };

function SourceRow({ entry: { path, kind, name, scope, status, reason } }: { entry: ContextSourceEntry }): ReactNode {
  const { t } = useTranslation();
  const details = [
    name && (kind === "skill" || kind === "command" || kind === "rules" ? `/${name}` : name),
    scope && t("sources.scope", { scope }),
    reason && translateError(reason),
  ];
  return (
    <li className="flex items-baseline gap-3 px-3 py-1.5">
      <span className="min-w-0 flex-1 text-xs/5 wrap-anywhere">
        <span className="block font-mono">{path}</span>
        <span className="block text-secondary">{details.filter(Boolean).join(" · ")}</span>
      </span>
      <span className={clsx("shrink-0 text-xs", STATUS_COLORS[status])}>{t(`sources.statuses.${status}`)}</span>
    </li>
  );
}

/** The rules, skills and other configuration files of a workspace, with the reason for each one that is not used. */
export function ContextSourceList({ workspace: { id, name } }: { workspace: { id: string; name: string } }): ReactNode {
  const { t } = useTranslation();
  const [revision, setRevision] = useState(0);
  const {
    result: entries,
    error,
    busy,
  } = useQuery(
    useCallback(() => sendCommand({ type: "skills.sources", workspaceId: id }), [id]),
    revision,
  );
  const entriesByKind = Object.groupBy(
    entries?.toSorted((a, b) => STATUS_ORDER[a.status] - STATUS_ORDER[b.status]) ?? [],
    ({ kind }) => kind,
  );
  return (
    <section className="mt-4 space-y-3 border-t pt-4">
      <div className="flex items-center gap-3">
        <h3 className="min-w-0 flex-1 truncate font-medium">{t("sources.title", { name })}</h3>
        <Button
          variant="quiet"
          icon={RotateCw}
          label={t("sources.reload")}
          busy={busy}
          onClick={() => setRevision(revision + 1)}
        />
      </div>
      {entries ? <Notice>{error}</Notice> : <LoadingState error={error} />}
      {entries?.length === 0 && <p className="text-secondary">{t("sources.empty")}</p>}
      {ContextSourceKind.options.map(
        (kind) =>
          entriesByKind[kind] && (
            <div key={kind} className="space-y-1">
              <h4 className="text-xs text-secondary">{t(`sources.kinds.${kind}`)}</h4>
              <ul aria-label={t(`sources.kinds.${kind}`)} className="divide-y rounded-xl border">
                {entriesByKind[kind].map((entry) => (
                  <SourceRow key={`${entry.path} ${entry.name} ${entry.reason?.message}`} entry={entry} />
                ))}
              </ul>
            </div>
          ),
      )}
    </section>
  );
}
