// Normalizes LangChain messages into entries that are valid for every API. Each adapter converts them to its format.
import { hash } from "node:crypto";
import type { ToolCall } from "@glassbox/protocol";
import type { BaseMessage, ToolMessage } from "@langchain/core/messages";
import { memoizeByObject } from "./memoize.ts";
import { getModelResponse, type ModelResponse } from "./response.ts";

export type ContentPart = { type: "text"; text: string } | { type: "image_url"; image_url: { url: string } };

interface UserEntry {
  role: "user";
  parts: ContentPart[];
}

/** It has `echo`, the provider metadata, only if it came from the provider that receives the request. */
export interface AssistantEntry extends Pick<ModelResponse, "text" | "reasoning" | "calls" | "echo"> {
  role: "assistant";
}

export type HistoryEntry = UserEntry | AssistantEntry | { role: "tool"; callId: string; text: string };

/** The call ids that every provider accepts. */
const PORTABLE_CALL_ID = /^[\w-]{1,40}$/;

const toPortableCallId = (id: string): string =>
  PORTABLE_CALL_ID.test(id) ? id : `call_${hash("sha256", id).slice(0, 24)}`;

/** Providers reject a history that contains invalid JSON arguments or an invalid tool name. */
function normalizeCall({ id, name, arguments: json, fault, echo }: ToolCall, isSameProvider: boolean): ToolCall {
  return {
    id: isSameProvider ? id : toPortableCallId(id),
    name: name.replace(/[^\w-]/g, "_").slice(0, 64),
    arguments: fault ? "{}" : json,
    echo: isSameProvider ? echo : undefined,
  };
}

const toAssistantEntry = memoizeByObject((message: BaseMessage, providerId): AssistantEntry => {
  const { text, reasoning, calls, echo } = getModelResponse(message);
  const isSameProvider = echo?.provider === providerId;
  return {
    role: "assistant",
    text,
    reasoning,
    calls: calls.map((call) => normalizeCall(call, isSameProvider)),
    echo: isSameProvider ? echo : undefined,
  };
});

/** LangChain's `text` converts even a string to content blocks first. */
const getMessageText = (message: BaseMessage): string =>
  typeof message.content === "string" ? message.content : message.text;

const toToolEntry = memoizeByObject(
  (message: ToolMessage, idFormat): HistoryEntry => ({
    role: "tool",
    callId: idFormat === "original" ? message.tool_call_id : toPortableCallId(message.tool_call_id),
    text: getMessageText(message),
  }),
);

const toUserEntry = memoizeByObject(
  ({ content }: BaseMessage): UserEntry => ({
    role: "user",
    parts: typeof content === "string" ? [{ type: "text", text: content }] : (content as ContentPart[]),
  }),
);

/** The entries are cached across requests, so callers must not mutate them. */
export function normalizeHistory(
  messages: BaseMessage[],
  providerId: string,
): { system: string; entries: HistoryEntry[] } {
  const entries: HistoryEntry[] = [];
  let system = "";
  let idFormat: "original" | "portable" = "portable";
  for (const message of messages) {
    if (message.type === "ai") {
      const entry = toAssistantEntry(message, providerId);
      idFormat = entry.echo ? "original" : "portable";
      entries.push(entry);
    } else if (message.type === "tool") entries.push(toToolEntry(message as ToolMessage, idFormat));
    else if (message.type === "human") {
      const previous = entries.at(-1);
      const entry = toUserEntry(message);
      // Some chat templates reject two consecutive user messages.
      if (previous?.role === "user")
        entries.splice(-1, 1, { role: "user", parts: [...previous.parts, ...entry.parts] });
      else entries.push(entry);
    } else system += getMessageText(message);
  }
  return { system, entries };
}
