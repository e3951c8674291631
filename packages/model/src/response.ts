import type { DeltaBody, EventOfType, RequestTrace } from "@glassbox/protocol";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";

/** A model's response as plain data, which is stored and later sent back unchanged. `cost` is the provider's figure. */
export type ModelResponse = Pick<
  EventOfType<"reply.finished">,
  "text" | "reasoning" | "calls" | "partial" | "usage" | "cost" | "echo" | "hasUnparsedCall"
>;

export type ResponseDelta = Exclude<DeltaBody, { type: "output.delta" }>;

export interface SentRequest extends Pick<RequestTrace, "url" | "headers" | "fields" | "listName" | "items"> {
  /** The JSON of `fields`. */
  serializedFields: string;
}

/** Connects one model request to its caller. Deltas bypass LangChain's callbacks, which would triple their cost. */
export interface ResponseListener {
  /** On abort, the model returns the content received so far as a partial response. */
  signal: AbortSignal;
  /**
   * How many earlier requests of the caller's turn have stalled. Each one doubles this request's stall timeouts,
   * because some models send nothing until a long tool call is complete. Default: 0.
   */
  stallCount?: number;
  /** Whether `markup` is a copy of text that the model was given. If so, it is not recovered as a call. */
  isQuotation?(markup: string): boolean;
  onDelta(delta: ResponseDelta): void;
  /** Called before the request is sent. The returned callback receives the raw response or error body, redacted. */
  onRequest?(request: SentRequest): (rawResponse: string) => void;
}

/** A call with invalid arguments is included with empty `args`, so that it still gets a result. */
export function toAiMessage(response: ModelResponse): AIMessage {
  return new AIMessage({
    content: response.text,
    tool_calls: response.calls.map(({ id, name, arguments: json, fault }) => ({
      id,
      name,
      args: fault ? {} : JSON.parse(json),
    })),
    response_metadata: { response },
  });
}

/** `message` must come from `toAiMessage` or from a chat model of this package. */
export const getModelResponse = (message: BaseMessage): ModelResponse =>
  (message.response_metadata as { response: ModelResponse }).response;

export const toChatResult = (response: ModelResponse): ChatResult => ({
  generations: [{ text: response.text, message: toAiMessage(response) }],
});
