import { getPendingToolCalls, type TurnResult } from "@glassbox/protocol";
import { runRequestedCompaction } from "./context/requested-compaction.ts";
import { enforceLimits } from "./limits.ts";
import { selectModel, sendRequest } from "./requests/request.ts";
import { createRetryState, recoverFromError, resetAttempts } from "./requests/retry.ts";
import { executeToolCalls } from "./tool-calls/scheduler.ts";
import type { TurnContext } from "./turn.ts";
import { checkCompletion } from "./verification/completion-checks.ts";

/**
 * Alternates between tool calls and model requests until the turn ends. It starts from whatever the log ends with, so
 * a new turn, a user's command and a turn resumed after a restart need no separate code. Rejects if the turn is
 * aborted, or if a request fails permanently.
 */
export async function runLoop(turn: TurnContext): Promise<TurnResult> {
  const compactionResult = await runRequestedCompaction(turn);
  if (compactionResult) return compactionResult;
  const retries = createRetryState();
  for (;;) {
    const earlyResult = await executeToolCalls(turn, getPendingToolCalls(turn.log.events).calls);
    if (earlyResult) return earlyResult;
    const completion = await checkCompletion(turn);
    if (completion) return completion;

    await turn.acquireSlot();
    for (const text of turn.models.script?.takeUserMessages() ?? [])
      await turn.log.append({ type: "message.sent", text });
    await turn.loadProjectContext();
    const model = await selectModel(turn);
    const exceededLimit = await enforceLimits(turn, model);
    if (exceededLimit) return exceededLimit;

    const error = await sendRequest(turn, model, retries.stallCount);
    // A retry is the next iteration.
    if (error) await recoverFromError(turn, model, error, retries);
    else resetAttempts(retries);
  }
}
