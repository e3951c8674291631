import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { ChatOpenAICompletions } from "@langchain/openai";
import { addCacheBreakpoint } from "../cache-breakpoint.ts";
import { getQuirks } from "../compatibility.ts";
import { normalizeHistory } from "../history.ts";
import { type ResponseListener, toChatResult } from "../response.ts";
import { getProviderId, type ModelSettings } from "../settings.ts";
import { listToolNames, streamRequest } from "../stream-request.ts";
import { applyTextProtocol, STOP_SEQUENCE } from "../text-calls/protocol.ts";
import { createCompletionsReader } from "./reader.ts";
import { buildMessages } from "./request.ts";

/**
 * LangChain's Chat Completions model with a strict stream reader. LangChain's reader repairs truncated JSON arguments,
 * so half of a file would be written as if it were complete.
 */
export class CompletionsModel extends ChatOpenAICompletions {
  readonly #settings: ModelSettings;
  readonly #listener: ResponseListener;

  constructor(settings: ModelSettings, listener: ResponseListener) {
    super({ model: settings.model, apiKey: "none" });
    this.#settings = settings;
    this.#listener = listener;
  }

  override async _generate(history: BaseMessage[], { tools }: this["ParsedCallOptions"]): Promise<ChatResult> {
    const settings = this.#settings;
    const { model, temperature, effort, maxOutput } = settings;
    const quirks = getQuirks(settings);
    const hasTools = Boolean(tools?.length);
    const usesTextTools = hasTools && (settings.api === "text" || quirks.has("textTools"));
    const normalizedHistory = normalizeHistory(history, getProviderId(settings));
    const { system, entries } = usesTextTools ? applyTextProtocol(normalizedHistory, tools ?? []) : normalizedHistory;
    const messages = buildMessages(system, entries, quirks);
    // Gateways prefix the names of Claude models with "anthropic/".
    const usesCache = model.startsWith("anthropic/") && !quirks.has("noCacheBreakpoints");
    const response = await streamRequest(settings, this.#listener, {
      path: "/chat/completions",
      fields: {
        model,
        stream: true,
        stream_options: quirks.has("noStreamOptions") ? undefined : { include_usage: true },
        temperature,
        reasoning_effort: effort,
        [quirks.has("completionTokens") ? "max_completion_tokens" : "max_tokens"]: maxOutput,
        ...(usesTextTools ? { stop: [STOP_SEQUENCE] } : hasTools && { tools }),
      },
      toolNames: listToolNames(tools),
      listName: "messages",
      messages: messages.map((message, index) =>
        usesCache && (index === 0 || index === messages.length - 1) ? addCacheBreakpoint(message) : message,
      ),
      supportedQuirks: [
        // An API that the user selected is not replaced.
        ...(settings.api ? [] : (["responsesApi"] as const)),
        "completionTokens",
        "assistantAfterTool",
        "shortCallIds",
        "noStreamOptions",
        "noCacheBreakpoints",
        "blankReasoning",
        "placeholderSignature",
        "noReasoning",
        "textTools",
      ],
      createReader: createCompletionsReader,
    });
    return toChatResult(response);
  }
}
