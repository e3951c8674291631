import type { ToolDefinition } from "@langchain/core/language_models/base";
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { ChatOpenAIResponses } from "@langchain/openai";
import { getQuirks } from "../compatibility.ts";
import { normalizeHistory } from "../history.ts";
import { type ResponseListener, toChatResult } from "../response.ts";
import { getProviderId, type ModelSettings } from "../settings.ts";
import { listToolNames, streamRequest } from "../stream-request.ts";
import { createResponsesReader } from "./reader.ts";
import { buildInputItems } from "./request.ts";

/** Any other model without reasoning is detected from its first error response, as the quirk `noEncryption`. */
const NON_REASONING_MODELS = /^(gpt-[34]|chatgpt)/;

/** LangChain's model for OpenAI's Responses API, with a strict stream reader. It sends `store: false`. */
export class ResponsesModel extends ChatOpenAIResponses {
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
    const { system, entries } = normalizeHistory(history, getProviderId(settings));
    const supportsReasoning = !NON_REASONING_MODELS.test(model) && !quirks.has("noEncryption");
    const summary = supportsReasoning && !quirks.has("noSummary") ? "auto" : undefined;
    const response = await streamRequest(settings, this.#listener, {
      path: "/responses",
      fields: {
        model,
        stream: true,
        store: false,
        include: supportsReasoning ? ["reasoning.encrypted_content"] : undefined,
        reasoning: effort || summary ? { effort, summary } : undefined,
        temperature,
        max_output_tokens: maxOutput,
        instructions: system || undefined,
        // `strict` defaults to true in this API, and would make every parameter required.
        tools: (tools as ToolDefinition[] | undefined)?.map((tool) => ({
          type: "function",
          ...tool.function,
          strict: false,
        })),
      },
      toolNames: listToolNames(tools),
      listName: "input",
      messages: buildInputItems(entries),
      supportedQuirks: ["noSummary", "noEncryption"],
      createReader: createResponsesReader,
    });
    return toChatResult(response);
  }
}
