import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import type { Isolation } from "./use-isolation.ts";

const StartBranchPicker = createLazyComponent(() => import("../git/start-branch-picker.tsx"));

interface IsolationOptionsProps {
  workspaceId: string;
  isolation: Isolation;
  /** Further controls for the switch's row. */
  children?: ReactNode;
}

export function IsolationOptions({ workspaceId, isolation, children }: IsolationOptionsProps): ReactNode {
  const { t } = useTranslation();
  const hintId = useId();
  const { isIsolated, isPreselected, baseBranch, setIsolated, setBaseBranch } = isolation;
  return (
    <div className="mt-2 px-4 text-xs">
      <div className="flex flex-wrap items-center gap-x-2">
        <label
          title={t("isolation.hint")}
          className="flex h-7 cursor-pointer items-center gap-2 font-medium text-secondary"
        >
          <input
            type="checkbox"
            role="switch"
            aria-checked={isIsolated}
            aria-describedby={hintId}
            checked={isIsolated}
            onChange={(event) => setIsolated(event.target.checked)}
            className="h-4 w-7 cursor-pointer appearance-none rounded-full bg-tertiary p-0.5 transition-colors before:block before:size-3 before:rounded-full before:bg-raised before:transition-transform checked:bg-accent checked:before:translate-x-3"
          />
          {t("isolation.name")}
        </label>
        {isIsolated && <StartBranchPicker workspaceId={workspaceId} branch={baseBranch} onChange={setBaseBranch} />}
        {children}
      </div>
      <p id={hintId} hidden={!isIsolated} className="text-tertiary">
        {isPreselected && `${t("isolation.preselected")} `}
        {t("isolation.hint")}
      </p>
    </div>
  );
}
