import { randomBytes } from "node:crypto";
import { getModelResponse, isConfirmedWindow, ModelError, type ModelResponse } from "@glassbox/model";
import { raceSignal } from "race-signal";
import type { SelectedModel } from "../providers/provider.ts";
import type { HistoryEntry } from "../state/history.ts";
import { normalizeToolCall } from "../tool-calls/normalize.ts";
import type { TurnContext } from "../turn.ts";
import { buildMessages } from "./images.ts";
import { computeSpending } from "./spending.ts";

/** Selects the model for the next request. The turn's `contextWindow` replaces a window that is larger or not confirmed. */
export async function selectModel({ models, getState, limits, signal }: TurnContext): Promise<SelectedModel> {
  signal.throwIfAborted();
  // Querying the context window can take as long as a local model takes to load.
  const model = await raceSignal(models.select(getState()), signal);
  const { window } = model;
  const { contextWindow: tokens } = limits;
  const isOverridden = tokens && window && (!isConfirmedWindow(window) || tokens < window.tokens);
  return isOverridden ? { ...model, window: { tokens, source: "settings" } } : model;
}

/** Some providers send empty or repeated call ids, and then reject a history that contains them. */
function ensureUniqueCallIds(response: ModelResponse, earlierCalls: ReadonlyMap<string, unknown>): ModelResponse {
  const usedIds = new Set<string>();
  const calls = response.calls.map((call) => {
    const isUsable = call.id && !earlierCalls.has(call.id) && !usedIds.has(call.id);
    const id = isUsable ? call.id : `call_${randomBytes(12).toString("hex")}`;
    usedIds.add(id);
    return { ...call, id };
  });
  return { ...response, calls };
}

/** Whether a tool result or a user's message in `entries` contains `markup`, ignoring whitespace. */
function containsMarkup(entries: readonly HistoryEntry[], markup: string): boolean {
  const removeWhitespace = (text: string): string => text.replace(/\s+/g, "");
  const compactMarkup = removeWhitespace(markup);
  // This excludes most entries without copying their text.
  const [opener = ""] = markup.match(/\S{1,10}/) ?? [];
  return entries.some(
    ({ message }) =>
      message.type !== "ai" && message.text.includes(opener) && removeWhitespace(message.text).includes(compactMarkup),
  );
}

/**
 * Builds a request from the log, streams the response, and adds it to the log. Returns
 * the error if the provider fails. `stallCount` is the number of this turn's requests that have timed out.
 */
export async function sendRequest(
  turn: TurnContext,
  model: SelectedModel,
  stallCount: number,
): Promise<ModelError | undefined> {
  const { log, signal } = turn;
  const { systemMessage, toolDefinitions, preamble } = turn.getRequestPrefix();
  const window = model.window && { tokens: model.window.tokens, source: model.window.source };
  const { seq, at: startedAt } = await log.stage({ type: "reply.started", model: model.name, window, preamble });
  const { history, imageOmissions, modelCalls, usage } = turn.getState();
  const estimatedInput = usage.estimateInputUsage(preamble);
  let firstTokenMs: number | undefined;
  try {
    const chatModel = await model.createChatModel({
      signal,
      stallCount,
      isQuotation: (markup) => containsMarkup(history.entries, markup),
      onRequest: (request) => log.saveRequestTrace(seq, request),
      onDelta(delta) {
        firstTokenMs ??= Date.now() - startedAt;
        log.stream(delta);
      },
    });
    const messages = [systemMessage, ...(await buildMessages(history.entries, turn.loadImageUrl, imageOmissions))];
    const message = await (chatModel.bindTools?.(toolDefinitions) ?? chatModel).invoke(messages);
    const response = ensureUniqueCallIds(getModelResponse(message), modelCalls);
    const spending = model.pricing && computeSpending(response, estimatedInput, model.pricing);
    // A recorded call has the spelling in which it ran or was refused.
    const { offered } = turn.tools;
    const calls = turn.models.script ? response.calls : response.calls.map((call) => normalizeToolCall(call, offered));
    await log.stage({ type: "reply.finished", ...response, calls, ...spending, firstTokenMs });
    return undefined;
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    if (error.partialResponse && model.pricing) {
      const spending = computeSpending(error.partialResponse, estimatedInput, model.pricing);
      await log.append({ type: "usage.recorded", ...spending });
    }
    return error;
  }
}
