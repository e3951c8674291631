import { ChatAnthropicMessages } from "@langchain/anthropic";
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { addCacheBreakpoint } from "../cache-breakpoint.ts";
import { getQuirks, type Quirk } from "../compatibility.ts";
import { normalizeHistory } from "../history.ts";
import { type ResponseListener, toChatResult } from "../response.ts";
import { getProviderId, type ModelSettings } from "../settings.ts";
import { listToolNames, streamRequest } from "../stream-request.ts";
import { createAnthropicReader } from "./reader.ts";
import { buildMessages } from "./request.ts";

/** The API requires `max_tokens`. */
const DEFAULT_MAX_OUTPUT = 32_000;
/** For models without adaptive thinking: the fraction of the output limit that each effort may spend on thinking. */
const THINKING_FRACTION_BY_EFFORT: Partial<Record<string, number>> = { minimal: 0.05, low: 0.1, medium: 0.25 };
const DEFAULT_THINKING_FRACTION = 0.5;
const MIN_THINKING_TOKENS = 1024;

function buildThinkingFields({ effort, maxOutput = DEFAULT_MAX_OUTPUT }: ModelSettings, quirks: Set<Quirk>): object {
  if (!effort) return {};
  if (effort === "none" && quirks.has("thinkingBetweenTools")) return { thinking: { type: "between_tools" } };
  if (effort === "none" && !quirks.has("alwaysThinking")) return { thinking: { type: "disabled" } };
  if (effort === "none" || !quirks.has("thinkingBudget")) {
    const supportedEffort = effort === "none" || effort === "minimal" ? "low" : effort;
    return { thinking: { type: "adaptive", display: "summarized" }, output_config: { effort: supportedEffort } };
  }
  const fraction = THINKING_FRACTION_BY_EFFORT[effort] ?? DEFAULT_THINKING_FRACTION;
  const budget = Math.max(MIN_THINKING_TOKENS, Math.round(maxOutput * fraction));
  return { thinking: { type: "enabled", budget_tokens: budget } };
}

/** LangChain's model for the Anthropic Messages API, with cache breakpoints and a strict stream reader. */
export class AnthropicModel extends ChatAnthropicMessages {
  readonly #settings: ModelSettings;
  readonly #listener: ResponseListener;

  constructor(settings: ModelSettings, listener: ResponseListener) {
    super({ model: settings.model, apiKey: "none" });
    this.#settings = settings;
    this.#listener = listener;
  }

  override async _generate(history: BaseMessage[], { tools }: this["ParsedCallOptions"]): Promise<ChatResult> {
    const settings = this.#settings;
    const { model, temperature, maxOutput = DEFAULT_MAX_OUTPUT } = settings;
    const quirks = getQuirks(settings);
    const { system, entries } = normalizeHistory(history, getProviderId(settings));
    const usesCache = !quirks.has("noCacheBreakpoints");
    const response = await streamRequest(settings, this.#listener, {
      path: "/messages",
      fields: {
        model,
        stream: true,
        max_tokens: maxOutput,
        temperature,
        ...buildThinkingFields(settings, quirks),
        system: system && usesCache ? addCacheBreakpoint({ content: system }).content : system || undefined,
        // Without `eager_input_streaming`, each argument of a tool call arrives only when it is complete.
        tools: tools?.map((tool) => ({ ...tool, ...(!quirks.has("noEagerInput") && { eager_input_streaming: true }) })),
      },
      toolNames: listToolNames(tools),
      listName: "messages",
      messages: buildMessages(entries, usesCache),
      supportedQuirks: [
        "noCacheBreakpoints",
        "noEagerInput",
        // The errors for disabled thinking recommend adaptive thinking, so they also match `thinkingBudget`.
        ...(settings.effort === "none"
          ? (["thinkingBetweenTools", "alwaysThinking"] as const)
          : (["thinkingBudget"] as const)),
      ],
      createReader: createAnthropicReader,
    });
    return toChatResult(response);
  }
}
