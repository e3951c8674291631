// Sends one request and reads its server-sent events, for every API.
import type { IncomingMessage } from "node:http";
import type { ToolDefinition } from "@langchain/core/language_models/base";
import { createParser } from "eventsource-parser";
import { detectQuirk, type Quirk } from "./compatibility.ts";
import { ModelError, toModelError } from "./errors.ts";
import { startIdleTimer } from "./idle-timer.ts";
import { extractErrorReason } from "./provider-errors.ts";
import { encodeRequestBody, serializeFields, serializeMessage } from "./request-body.ts";
import type { ModelResponse, ResponseListener, SentRequest } from "./response.ts";
import { createResponseAccumulator, type ResponseAccumulator, type StreamReader } from "./response-accumulator.ts";
import { redactSecrets } from "./secrets.ts";
import { getHost, type ModelSettings, normalizeBaseUrl } from "./settings.ts";
import { createDeltaFilter } from "./text-calls/delta-filter.ts";
import { isJsonObject } from "./text-calls/json.ts";
import { recoverTextCalls } from "./text-calls/recovery.ts";
import { buildHeaders, sendProviderRequest } from "./transport.ts";

const DEFAULT_STALL_TIMEOUT_MS = 120_000;
/** Before its first token a model may be loading, or processing a long prompt on a slow machine. */
const FIRST_TOKEN_TIMEOUT_MULTIPLIER = 5;
const MAX_STALL_TIMEOUT_MULTIPLIER = 8;
/** A connection is reusable only if its response is read to the end, but some servers never end theirs. */
const DRAIN_TIMEOUT_MS = 200;

/** The parts of a request that depend on the API. */
export interface ApiRequest {
  path: string;
  /** The fields of the body, except the message list. */
  fields: Record<string, unknown>;
  /** The tools that `fields` or the prompt describes. */
  toolNames: string[];
  /** The name of the body's field that holds `messages`. */
  listName: string;
  messages: object[];
  /** The quirks that the API's adapter can work around. */
  supportedQuirks: Quirk[];
  createReader(accumulator: ResponseAccumulator, settings: ModelSettings): StreamReader;
}

/** `tools` are in OpenAI's format or in Anthropic's. */
export function listToolNames(tools: object[] = []): string[] {
  return (tools as ({ name: string } | ToolDefinition)[]).map(
    (tool) => ("function" in tool ? tool.function : tool).name,
  );
}

/** Merges `overrides` into `defaults` recursively, and omits fields that are null or undefined. */
function mergeFields(
  defaults: Record<string, unknown>,
  overrides: Record<string, unknown> = {},
): Record<string, unknown> {
  const entries = Object.entries({ ...defaults, ...overrides }).map(([name, value]) => {
    const defaultValue = defaults[name];
    const shouldMerge = name in overrides && isJsonObject(value) && isJsonObject(defaultValue);
    return [name, shouldMerge ? mergeFields(defaultValue, value) : value];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== null));
}

function buildRequest(settings: ModelSettings, { path, fields, listName, messages }: ApiRequest): SentRequest {
  const { [listName]: _, ...mergedFields } = mergeFields(fields, settings.body);
  return {
    url: normalizeBaseUrl(settings) + path,
    headers: Object.keys(buildHeaders(settings)),
    fields: mergedFields,
    serializedFields: serializeFields(mergedFields),
    listName,
    items: messages.map((message) => serializeMessage(message)),
  };
}

/** Yields the text of `response`. Throws `ModelError` if the connection fails. */
async function* readChunks(response: IncomingMessage, settings: ModelSettings): AsyncGenerator<string> {
  try {
    const decoder = new TextDecoder();
    for await (const bytes of response) yield decoder.decode(bytes, { stream: true });
  } catch (error) {
    throw toModelError(error, settings, true);
  }
}

/**
 * Throws `ModelError` unless the response is complete or `listener.signal` has aborted it. An exception from `listener`
 * or from a reader's own code propagates unchanged.
 */
export async function streamRequest(
  settings: ModelSettings,
  listener: ResponseListener,
  apiRequest: ApiRequest,
): Promise<ModelResponse> {
  const host = getHost(settings);
  const request = buildRequest(settings, apiRequest);
  const timeoutMultiplier = Math.min(MAX_STALL_TIMEOUT_MULTIPLIER, 2 ** (listener.stallCount ?? 0));
  const stallTimeoutMs = (settings.stallTimeoutMs ?? DEFAULT_STALL_TIMEOUT_MS) * timeoutMultiplier;
  using idleTimer = startIdleTimer(stallTimeoutMs * FIRST_TOKEN_TIMEOUT_MULTIPLIER, listener.signal);

  let hasResponse = false;
  let hasFirstToken = false;
  let hasLastEvent = false;
  const rawChunks: string[] = [];
  const { toolNames } = apiRequest;
  const hasTools = toolNames.length > 0;
  const onDelta = hasTools ? createDeltaFilter(listener.onDelta) : listener.onDelta;
  const accumulator = createResponseAccumulator((delta) => {
    if (!hasFirstToken) idleTimer.reset(stallTimeoutMs);
    hasFirstToken = true;
    onDelta(delta);
  });
  const reader = apiRequest.createReader(accumulator, settings);
  const parser = createParser({
    onEvent({ data }) {
      if (hasLastEvent || !data) return;
      hasLastEvent = data === "[DONE]" || reader.readEvent(data);
      if (hasLastEvent) idleTimer.reset(DRAIN_TIMEOUT_MS);
    },
  });

  async function readResponse(response: IncomingMessage): Promise<void> {
    if (/json|html/.test(response.headers["content-type"] ?? "")) {
      const body = (await Array.fromAsync(readChunks(response, settings))).join("");
      rawChunks.push(body);
      const reason = extractErrorReason(body, settings);
      throw new ModelError({ kind: "permanent" }, "model_response_not_stream", { host, reason });
    }
    for await (const chunk of readChunks(response, settings)) {
      rawChunks.push(chunk);
      if (!hasLastEvent) idleTimer.refresh();
      parser.feed(chunk);
    }
    // Some servers omit the blank line after their last event.
    parser.feed("\n\n");
    if (!hasLastEvent && !reader.hasFinishReason())
      throw new ModelError({ kind: "busy" }, "model_stream_interrupted", { host });
  }

  /** Ignores an error that follows an abort by the caller or a complete response. */
  function handleError(cause: ModelError): void {
    const { responseBody } = cause;
    const hasTimedOut = idleTimer.signal.aborted;
    const isComplete = hasLastEvent || (reader.hasFinishReason() && responseBody === undefined && hasTimedOut);
    if (listener.signal.aborted || isComplete) return;
    if (!hasResponse && responseBody) rawChunks.push(responseBody);
    const seconds = Math.round(idleTimer.timeoutMs / 1000);
    const error = hasTimedOut ? new ModelError({ kind: "stalled" }, "model_stream_stalled", { host, seconds }) : cause;
    // A provider does not charge for a request that it rejects with an error event before the first token.
    const hasBrokenOff = hasResponse && responseBody === undefined && error.code !== "model_response_not_stream";
    if (hasFirstToken || hasBrokenOff) error.partialResponse = accumulator.response;
    const isAdjustable = error.kind === "invalid" || error.code === "provider_tools_unsupported";
    if (isAdjustable && detectQuirk(settings, apiRequest.supportedQuirks, responseBody ?? "")) error.kind = "adjusted";
    throw error;
  }

  const onRawResponse = listener.onRequest?.(request);
  try {
    const body = encodeRequestBody(request, apiRequest.messages);
    const response = await sendProviderRequest(settings, request.url, { body, signal: idleTimer.signal });
    hasResponse = true;
    await readResponse(response);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    handleError(error);
  } finally {
    onRawResponse?.(redactSecrets(rawChunks.join(""), settings));
  }
  const response = reader.finish(listener.signal.aborted && !hasLastEvent);
  return hasTools ? recoverTextCalls(response, { toolNames, isQuotation: listener.isQuotation }) : response;
}
