// Decides whether a turn may send its next request.
import { isConfirmedWindow } from "@glassbox/model";
import { AppError, type TurnResult, type UsageLimit } from "@glassbox/protocol";
import { compactHistory } from "./context/compaction.ts";
import type { SelectedModel, UsageStatus } from "./providers/provider.ts";
import type { TurnContext } from "./turn.ts";
import { createTurnResult } from "./turn-result.ts";

/** A request's size is an estimate, and the response needs part of the context window too. */
const USABLE_WINDOW_RATIO = 0.95;
/** Consecutive repeated responses at which the model is warned, and at which the turn is stopped. */
const REPEAT_LIMITS = { warning: 4, max: 8 };
const SUB_AGENT_REMINDER = "You have used most of your steps. Answer now with what you have found";

function estimateRequestTokens(turn: TurnContext): number {
  return turn.getState().usage.estimateRequestTokens(turn.getRequestPrefix().preamble);
}

async function enforceSubAgentLimit({ limits, log, getState }: TurnContext): Promise<TurnResult | undefined> {
  if (!limits.subAgentRequests) return undefined;
  const { usage, verification } = getState();
  const requestCount = usage.turnRequestCount;
  if (requestCount >= limits.subAgentRequests.max)
    return createTurnResult("limit", new AppError("sub_agent_request_limit", { requestCount }));
  if (requestCount >= limits.subAgentRequests.reminder && !verification.turn.reminderCounts.steps)
    await log.append({ type: "reminder.given", about: "steps", text: SUB_AGENT_REMINDER });
  return undefined;
}

function checkRepetition({ getState }: TurnContext): TurnResult | undefined {
  if (getState().loopDetector.repeatCount < REPEAT_LIMITS.max) return undefined;
  return createTurnResult("limit", new AppError("loop_detected"));
}

export function checkUsageLimits(
  turn: TurnContext,
  { pricing }: SelectedModel,
  status?: UsageStatus,
): TurnResult | undefined {
  const { turnRequestCount, chatTotals, raisedLimits } = turn.limits.getUsage();
  const maxima = { ...status?.ceilings, steps: turn.limits.maxSteps ?? status?.ceilings.steps };
  const { today = { tokens: 0, cost: 0 } } = status ?? {};
  const { input, cached } = turn.getState().usage.estimateInputUsage(turn.getRequestPrefix().preamble);
  const cost = pricing?.({ input, cached, output: 0 })?.dollars ?? 0;
  const projectedUsage: [UsageLimit, number][] = [
    ["dayCost", today.cost + cost],
    ["dayTokens", today.tokens + input],
    ["chatCost", chatTotals.cost + cost],
    ["chatTokens", chatTotals.tokens + input],
    ["steps", turnRequestCount + 1],
  ];
  for (const [limit, amount] of projectedUsage) {
    const max = maxima[limit] ?? Infinity;
    // The first request after a raise is always allowed. Otherwise Continue could end without sending one.
    if (amount > max && !raisedLimits.includes(limit))
      return { ...createTurnResult("limit", new AppError("usage_limit_reached", { limit, max })), ceiling: limit };
  }
  return undefined;
}

/** Today's totals lack a response that is only staged, so it is committed first if it could decide a limit. */
async function getUsageStatus(turn: TurnContext, model: SelectedModel): Promise<UsageStatus | undefined> {
  const status = await turn.models.getUsageStatus?.();
  if (!status) return undefined;
  const { tokens, cost } = turn.limits.getUsage().chatTotals;
  const upperBound = { tokens: status.today.tokens + tokens, cost: status.today.cost + cost };
  if (!checkUsageLimits(turn, model, { ...status, today: upperBound })) return status;
  await turn.log.flush();
  return turn.models.getUsageStatus?.();
}

function checkTokenBudget(turn: TurnContext): TurnResult | undefined {
  const { tokenBudget = Infinity, getUsage } = turn.limits;
  if (getUsage().turnTokens + estimateRequestTokens(turn) <= tokenBudget) return undefined;
  return createTurnResult("limit", new AppError("token_budget_reached", { tokenBudget }));
}

function checkContextWindow(turn: TurnContext, { window }: SelectedModel): TurnResult | undefined {
  const requestTokens = estimateRequestTokens(turn);
  // An unconfirmed window may be too small, so the provider decides.
  if (!window || !isConfirmedWindow(window) || requestTokens <= window.tokens * USABLE_WINDOW_RATIO) return undefined;
  const params = { requestTokens, windowTokens: window.tokens, server: window.server };
  return createTurnResult("limit", new AppError("chat_exceeds_context_window", params));
}

/**
 * Returns the turn's result if the next request would exceed a limit. Otherwise the request may be sent, and the
 * history has been compacted if necessary. Call it after `acquireSlot`, since other chats spend tokens during that wait.
 */
export async function enforceLimits(turn: TurnContext, model: SelectedModel): Promise<TurnResult | undefined> {
  const status = await getUsageStatus(turn, model);
  const checkSpending = (): TurnResult | undefined =>
    checkRepetition(turn) ?? checkUsageLimits(turn, model, status) ?? checkTokenBudget(turn);
  let result = (await enforceSubAgentLimit(turn)) ?? checkSpending();
  if (!result) {
    await compactHistory(turn, model);
    // Checked again, because the request for a summary has a cost too.
    result = checkSpending() ?? checkContextWindow(turn, model);
  }
  turn.signal.throwIfAborted();
  const { repeatCount, hasWarned } = turn.getState().loopDetector;
  if (!result && repeatCount >= REPEAT_LIMITS.warning && !hasWarned) await turn.log.append({ type: "circle.noticed" });
  return result;
}
