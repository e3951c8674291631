import type { TimelineItem } from "@glassbox/protocol";
import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useServerState } from "../connection/state.ts";
import { translateEventError } from "../locales/translate-error.ts";
import { useNow } from "../ui/elapsed.tsx";
import { useIsLastItem } from "./use-is-last-item.ts";

function RetryCountdown({ retryAt }: { retryAt: number }): ReactNode {
  const { t } = useTranslation();
  return t("chat.retrying", { count: Math.max(1, Math.ceil((retryAt - useNow()) / 1000)) });
}

/** Shows a failed model request, with a countdown while its retry is pending. */
export function RetryRow({
  item: { key, reason, error, retryAt },
}: {
  item: TimelineItem & { kind: "retry" };
}): ReactNode {
  const { t } = useTranslation();
  const message = translateEventError(error, reason);
  const isAwaitingRetry = useServerState(({ view }) => Boolean(view.turn) && !view.activeResponse);
  const showsCountdown = useIsLastItem(key) && isAwaitingRetry;
  return (
    <p className="flex min-h-7.5 flex-wrap items-center gap-x-2 py-1 text-tertiary">
      <RotateCw className="text-warning" />
      <span role="timer" className={`shrink-0 tabular-nums ${showsCountdown ? "font-medium text-warning" : ""}`}>
        {showsCountdown ? <RetryCountdown retryAt={retryAt} /> : t("chat.requestFailed")}
      </span>
      <span title={message} className="min-w-56 flex-1 wrap-anywhere">
        {message.split("\n")[0]}
      </span>
    </p>
  );
}
