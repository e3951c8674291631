// Lists a turn's net file changes and its git activity for its `run.finished` event, as the Changes tab has them.
import { type ChangedPaths, getPendingToolCalls, type TurnResult } from "@glassbox/protocol";
import type { Checkout } from "../checkouts/checkout.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import type { LogError } from "../logger.ts";
import { summarizeGitActivity } from "./git-activity.ts";
import { listGitCalls } from "./git-calls.ts";
import { listIndexChanges } from "./index-changes.ts";
import type { ChatLog } from "./log.ts";
import { findLastTurnBoundary } from "./turn-state.ts";

/** Summarizes the open turn of `log`. A field is undefined if the turn has nothing to report in it, or on failure. */
export type TurnChangeSummarizer = (checkoutId: string, log: ChatLog) => Promise<Pick<TurnResult, "changed" | "git">>;

export function createTurnChangeSummarizer(
  checkouts: Pick<CheckoutService, "open">,
  logError: LogError,
): TurnChangeSummarizer {
  return async (checkoutId, { id: chatId, events }) => {
    const boundary = findLastTurnBoundary(events);
    if (boundary?.type !== "run.started" || !boundary.turnId) return {};
    const { turnId } = boundary;
    const turnEvents = events.slice(boundary.seq - 1);
    const { calls, startedIds } = getPendingToolCalls(events);
    const hasCrashedStep = calls.some(({ id }) => startedIds.has(id));
    const hasChanges =
      hasCrashedStep ||
      turnEvents
        .map((event) => (event.type === "nested" ? event.event : event))
        .some((event) => event.type === "tool.finished" && event.changed);
    if (!hasChanges && !listGitCalls(turnEvents).length) return {};

    async function summarizeFiles(checkout: Checkout): Promise<ChangedPaths | undefined> {
      // Without a sandbox this fails, because git then runs only at the owner's request.
      const indexChanges = await listIndexChanges(checkout, turnEvents, false).catch(() => undefined);
      const indexPaths = indexChanges ? [...indexChanges.removedPaths, ...indexChanges.modePaths] : [];
      if (hasCrashedStep) await checkout.checkpoints.sync();
      if (!hasChanges && !indexPaths.length) return undefined;
      return checkout.checkpoints.summarizeTurn(chatId, events, turnId, indexPaths);
    }

    // The turn must end whatever fails. Its report then lists the files that its steps' events name.
    const opening = checkouts.open(checkoutId);
    const [changed, git] = await Promise.all([
      opening.then(summarizeFiles).catch((error: unknown) => void logError(error, "list a turn's changes")),
      opening
        .then((checkout) => summarizeGitActivity(checkout, turnEvents))
        .catch((error: unknown) => void logError(error, "list a turn's commits")),
    ]);
    return { changed, git };
  };
}
