// Translates a chat's events to session updates.
import type { PlanEntry, SessionUpdate } from "@agentclientprotocol/sdk";
import {
  type ChatEvent,
  type EventOfType,
  MAX_LIVE_OUTPUT_LENGTH,
  type Task,
  type ToolCall,
  takeOutputTail,
} from "@glassbox/protocol";
import { describeCall, describeResult, toOutputContent } from "./tool-calls.ts";

const CHUNK_TYPES = { text: "agent_message_chunk", reasoning: "agent_thought_chunk" } as const;
const PLAN_STATUSES = { pending: "pending", active: "in_progress", done: "completed", failed: "pending" } as const;

type StreamName = keyof typeof CHUNK_TYPES;

export interface UpdateTranslator {
  translateEvent(event: ChatEvent): SessionUpdate[];
  findCall(toolCallId: string): ToolCall | undefined;
}

/** A sub-agent's calls get the id of the step that started it as a prefix, since they are unique only within it. */
const getToolCallId = (callId: string, parentCallId?: string): string =>
  parentCallId ? `${parentCallId}/${callId}` : callId;

/** A message from Glassbox, as a paragraph of its own. */
export const createNotice = (text: string): SessionUpdate => ({
  sessionUpdate: "agent_message_chunk",
  content: { type: "text", text: `\n\n${text}\n\n` },
});

/** The protocol has no status for a failed task. */
const toPlanEntry = ({ title, status }: Task): PlanEntry => ({
  content: status === "failed" ? `${title} (failed)` : title,
  status: PLAN_STATUSES[status],
  priority: "medium",
});

/** `root` is the workspace's absolute path. */
export function createUpdateTranslator(root: string): UpdateTranslator {
  const callsById = new Map<string, ToolCall>();
  const outputsByCallId = new Map<string, string>();
  /** What has been sent of the current response. */
  let sent = { text: "", reasoning: "" };
  let messageId: string | undefined;
  let windowTokens: number | undefined;

  function appendChunk(stream: StreamName, text: string): SessionUpdate[] {
    sent[stream] += text;
    const content = { type: "text", text } as const;
    return text ? [{ sessionUpdate: CHUNK_TYPES[stream], content, messageId: `${messageId}-${stream}` }] : [];
  }

  /** Sends what was not streamed, which for a loaded chat is everything. */
  function finishResponse(response: EventOfType<"reply.finished">): SessionUpdate[] {
    const updates = (["reasoning", "text"] as const).flatMap((stream) =>
      response[stream].startsWith(sent[stream]) ? appendChunk(stream, response[stream].slice(sent[stream].length)) : [],
    );
    const { usage } = response;
    if (!usage || !windowTokens) return updates;
    return [...updates, { sessionUpdate: "usage_update", used: usage.input + usage.output, size: windowTokens }];
  }

  function translateStepEvent(event: ChatEvent | EventOfType<"nested">["event"], parentId?: string): SessionUpdate[] {
    function addCall(call: ToolCall): SessionUpdate {
      const toolCallId = getToolCallId(call.id, parentId);
      callsById.set(toolCallId, call);
      return { sessionUpdate: "tool_call", ...describeCall(toolCallId, call, root) };
    }
    if (event.type === "reply.finished") return event.calls.map(addCall);
    if (event.type === "call.added") return [addCall(event.call)];
    if (event.type !== "tool.started" && event.type !== "tool.finished") return [];
    const toolCallId = getToolCallId(event.callId, parentId);
    if (event.type === "tool.started")
      return [{ sessionUpdate: "tool_call_update", toolCallId, status: "in_progress" }];
    callsById.delete(toolCallId);
    outputsByCallId.delete(toolCallId);
    return [{ sessionUpdate: "tool_call_update", ...describeResult(toolCallId, event, root) }];
  }

  function translateEvent(event: ChatEvent): SessionUpdate[] {
    switch (event.type) {
      case "message.sent": {
        const content = { type: "text", text: event.text } as const;
        return [{ sessionUpdate: "user_message_chunk", content, messageId: String(event.seq) }];
      }
      case "reply.started":
        [sent, messageId, windowTokens] = [{ text: "", reasoning: "" }, String(event.seq), event.window?.tokens];
        return [];
      case "text.delta":
        return appendChunk("text", event.text);
      case "reasoning.delta":
        return appendChunk("reasoning", event.text);
      case "reply.finished":
        return [...finishResponse(event), ...translateStepEvent(event)];
      case "reply.failed":
        return [createNotice(`${event.reason} Retrying in ${Math.ceil(event.retryInMs / 1000)} s.`)];
      case "output.delta": {
        if (!callsById.has(event.callId)) return [];
        const output = takeOutputTail((outputsByCallId.get(event.callId) ?? "") + event.text, MAX_LIVE_OUTPUT_LENGTH);
        outputsByCallId.set(event.callId, output);
        return [{ sessionUpdate: "tool_call_update", toolCallId: event.callId, content: [toOutputContent(output)] }];
      }
      case "plan.updated":
        return [{ sessionUpdate: "plan", entries: event.tasks.map(toPlanEntry) }];
      case "history.compacted":
        return [createNotice(`Compacted the chat from about ${event.before} to ${event.after} tokens.`)];
      case "run.finished":
        return event.outcome === "limit" && event.reason ? [createNotice(event.reason)] : [];
      case "nested":
        return translateStepEvent(event.event, event.callId);
      default:
        return translateStepEvent(event);
    }
  }

  return { translateEvent, findCall: (toolCallId) => callsById.get(toolCallId) };
}
