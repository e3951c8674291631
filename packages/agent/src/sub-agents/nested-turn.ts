// A sub-agent is a turn inside one tool call. It has its own history, and shares its parent's usage limits.
import { AppError } from "@glassbox/protocol";
import { runLoop } from "../loop.ts";
import type { TurnContext } from "../turn.ts";
import { captureTurnResult } from "../turn-result.ts";

const REMINDER_REQUEST_MARGIN = 3;

interface SubAgentSettings extends NonNullable<TurnContext["subAgent"]> {
  maxRequests: number;
  /** Default: the parent's model. */
  modelId?: string;
}

/** Returns the parts of a sub-agent's context that read the state of `parent`. */
export function getInheritedContext(
  parent: TurnContext,
  { callId, name, maxRequests, modelId }: SubAgentSettings,
): Pick<TurnContext, "subAgent" | "models" | "limits"> {
  const { models, limits, getState } = parent;
  const reminder = Math.max(maxRequests - REMINDER_REQUEST_MARGIN, Math.floor(maxRequests / 2), 1);
  return {
    subAgent: { callId, name },
    models: models.script?.replaySubAgent(callId) ?? {
      ...models,
      select: () => models.select({ mode: getState().mode, modelId: modelId ?? getState().modelId }),
    },
    limits: { ...limits, subAgentRequests: { reminder, max: maxRequests } },
  };
}

/** Runs the sub-agent `turn`, whose log has its task. Returns its answer, or an error if it gives none. */
export async function runNestedTurn(turn: TurnContext): Promise<string | AppError> {
  const { outcome, error } = await captureTurnResult(() => runLoop(turn), turn.signal, turn.reportError);
  turn.signal.throwIfAborted();
  const { lastResponse } = turn.getState();
  if (lastResponse?.text.trim() && !lastResponse.calls.length) return lastResponse.text;
  return new AppError("sub_agent_no_answer", { outcome, reason: error });
}
