import type { ChangedPaths } from "@glassbox/protocol";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { formatPaths } from "../locales/paths.ts";

/** Lists the file changes that a step's result view does not show. */
export function StepChanges({ changed, byCommand }: { changed: ChangedPaths; byCommand: boolean }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="mb-1 ml-6 text-xs empty:hidden">
      {byCommand && changed.count > 0 && (
        <p title={formatPaths(changed)} className="truncate text-tertiary">
          {t("step.changedFiles")} <span className="font-mono">{formatPaths(changed)}</span>
        </p>
      )}
      {changed.unkept && (
        <p className="text-warning wrap-anywhere">{t("step.notStored", { paths: changed.unkept.join(", ") })}</p>
      )}
      {changed.lost && (
        <p className="line-clamp-3 text-warning wrap-anywhere">
          {t("step.lost", { paths: formatPaths(changed.lost) })}
        </p>
      )}
    </div>
  );
}
