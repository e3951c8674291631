import { getModelResponse, toAiMessage } from "@glassbox/model";
import {
  type EventOfType,
  formatGitActivity,
  formatUserCommand,
  type HookResult,
  isUserCommand,
  type StepDetails,
  type StoredEvent,
} from "@glassbox/protocol";
import { type BaseMessage, HumanMessage, ToolMessage } from "langchain";
import {
  CONTINUE_NOTE,
  formatMcpContent,
  formatMergeNotes,
  formatRestoreNotes,
  formatUserFilesNote,
  LOOP_WARNING,
} from "../context/notes.ts";
import { estimateResponseTokens, estimateTokens, IMAGE_TOKENS, truncateMiddle } from "../context/tokens.ts";

const REJECTED_IMAGE_TEXT =
  "[You cannot see this image: the provider rejected it. Do not guess its content or read it again; tell the user.]";
const DROPPED_OUTPUT_TEXT = "[This output was dropped to fit the context window. Repeat the call if you need it.]";
const MISSING_RESULT_TEXT = "Error: the turn was interrupted, so this call was not run.";

/** Compaction keeps a tool result of at most this many tokens, since dropping it would save almost nothing. */
export const MAX_SHORT_RESULT_TOKENS = 60;

const MAX_UPDATED_ARGUMENT_TOKENS = 500;

interface ImageReference {
  id: string;
  label: string;
}

export interface HistoryEntry {
  /** A response and its tool results share one `seq`, so compacting up to a `seq` never separates them. */
  seq: number;
  message: BaseMessage;
  tokens: number;
  images?: ImageReference[];
}

function listResultImages(details?: StepDetails): ImageReference[] {
  if (details?.kind === "image") return [{ id: details.id, label: `The image ${details.path}, from read_file` }];
  if (details?.kind === "outside" && details.imageId)
    return [details.imageId, ...(details.extraImageIds ?? [])].map((id, index) => ({
      id,
      label: `Image ${index + 1} that the tool returned`,
    }));
  if (details?.kind === "visit" && details.shown && details.imageId)
    return [{ id: details.imageId, label: "The screenshot, from browse" }];
  return [];
}

function createUserEntry(seq: number, text: string): HistoryEntry {
  return { seq, message: new HumanMessage(text), tokens: estimateTokens(text) };
}

/** Replaces the message instead of mutating it, because the model package caches each message's encoding. */
function setToolResult(entry: HistoryEntry, content: string, images: ImageReference[] = []): void {
  entry.message = new ToolMessage({ tool_call_id: (entry.message as ToolMessage).tool_call_id, content });
  entry.images = images;
  entry.tokens = estimateTokens(content) + images.length * IMAGE_TOKENS;
}

/** Returns a copy of `message`, the message of an entry with an image, that tells the model why the image is absent. */
export function markImageRejected(message: BaseMessage): BaseMessage {
  if (message.type !== "tool") return new HumanMessage(REJECTED_IMAGE_TEXT);
  const { tool_call_id: callId, text } = message as ToolMessage;
  return new ToolMessage({ tool_call_id: callId, content: `${text}\n${REJECTED_IMAGE_TEXT}` });
}

/** The messages that are sent to the model, reduced from the events that no rewind has removed. */
export class History {
  readonly entries: HistoryEntry[] = [];
  /** Users' messages that no request has contained yet. */
  readonly pendingMessages: string[] = [];
  /** Every user message that has been sent. Each summary lists them again. */
  readonly userMessages: { seq: number; text: string }[] = [];
  /** Every path that a step has changed. Each summary lists them again. */
  readonly changedPaths = new Set<string>();
  /** Result entries are created in call order, and filled in as the calls finish. */
  readonly #resultsByCallId = new Map<string, HistoryEntry>();
  readonly #userCommandsByCallId = new Map<string, string>();
  readonly #firstMessagesByTurnId = new Map<string | null | undefined, string>();
  readonly #pendingNotes: string[] = [];
  readonly #pendingImageIds: string[] = [];
  /** A pending note tells the model what to do next. */
  #hasPendingInstruction = false;

  isUserCommand(callId: string): boolean {
    return this.#userCommandsByCallId.has(callId);
  }

  getResultTokens(callId: string): number {
    return this.#resultsByCallId.get(callId)?.tokens ?? 0;
  }

  getPendingTokens(): number {
    return estimateTokens(this.pendingMessages.join(""));
  }

  /**
   * Moves the pending messages, notes and images into `entries` for the request that starts at `seq`. Notes are
   * appended to the last user message, so that the system prompt never changes.
   */
  flushPending(seq: number, extraNotes: string[]): void {
    const notes = [...this.#pendingNotes.splice(0), ...extraNotes].map((note) => `[${note}]`);
    const texts = this.pendingMessages.splice(0);
    this.userMessages.push(...texts.map((text) => ({ seq, text })));
    // A model would treat a trailing assistant message as the prefix of its next response.
    if (!texts.length && !this.#hasPendingInstruction && this.entries.at(-1)?.message.type === "ai")
      texts.push(`[${CONTINUE_NOTE}]`);
    this.#hasPendingInstruction = false;
    if (notes.length) texts.push([...texts.splice(-1), ...notes].join("\n\n"));
    this.entries.push(...texts.map((text) => createUserEntry(seq, text)));
    for (const [index, id] of this.#pendingImageIds.splice(0).entries()) {
      const images = [{ id, label: `Image ${index + 1}` }];
      this.entries.push({ ...createUserEntry(seq, "[From the user:]"), tokens: IMAGE_TOKENS, images });
    }
  }

  applyEvent(event: StoredEvent): void {
    switch (event.type) {
      case "message.sent":
        this.pendingMessages.push(event.text);
        this.#pendingNotes.push(...(event.mcpContent ?? []).map(formatMcpContent));
        this.#pendingImageIds.push(...(event.imageIds ?? []));
        this.#firstMessagesByTurnId.getOrInsert(event.turnId, event.text);
        break;
      case "call.added":
        if (isUserCommand(event))
          this.#userCommandsByCallId.set(event.call.id, formatUserCommand(event.call.arguments));
        break;
      case "reply.finished":
        this.#addResponse(event);
        break;
      case "tool.finished":
        this.#addToolResult(event);
        if (event.hook) this.#applyHookResult(event.hook);
        break;
      case "reply.failed":
        this.#removeRejectedContent(event);
        break;
      case "history.compacted":
        this.#applyCompaction(event);
        this.#pendingNotes.push(...(event.skills ?? []).map(({ note }) => note));
        break;
      case "approval.answered":
        // The note of a denial is in the call's result.
        if (event.note && event.verdict !== "deny")
          this.#pendingNotes.push(`The user approved the call, and added: ${event.note}`);
        break;
      case "circle.noticed":
        this.#pendingNotes.push(LOOP_WARNING);
        break;
      case "files.given": {
        const note = formatUserFilesNote(event);
        if (!this.#pendingNotes.includes(note)) this.#pendingNotes.push(note);
        break;
      }
      case "git.finished":
        this.#pendingNotes.push(`The user ran git. ${formatGitActivity(event).join("; ")}`);
        break;
      case "files.merged":
        this.#pendingNotes.push(...formatMergeNotes(event));
        break;
      case "files.restored": {
        const { target } = event;
        const turnMessage = target.kind === "turn" ? this.#firstMessagesByTurnId.get(target.turnId) : undefined;
        this.#pendingNotes.push(...formatRestoreNotes(event, turnMessage));
        break;
      }
      case "reminder.given":
        this.#pendingNotes.push(event.text);
        this.#hasPendingInstruction = true;
        break;
      case "plan.updated":
        if (event.callId) break;
        if (event.tasks.length) this.#hasPendingInstruction = true;
        else this.#pendingNotes.push("The user discarded your plan.");
        break;
    }
  }

  #addResponse(response: EventOfType<"reply.finished">): void {
    const { seq, text, calls } = response;
    // Providers reject an empty assistant message.
    if (text.trim() || calls.length)
      this.entries.push({ seq, message: toAiMessage(response), tokens: estimateResponseTokens(response) });
    for (const { id } of calls) {
      const entry = { seq, message: new ToolMessage({ tool_call_id: id, content: MISSING_RESULT_TEXT }), tokens: 0 };
      this.#resultsByCallId.set(id, entry);
      this.entries.push(entry);
    }
  }

  #addToolResult({ callId, text, details, changed }: EventOfType<"tool.finished">): void {
    const entry = this.#resultsByCallId.get(callId);
    if (entry) setToolResult(entry, text, listResultImages(details));
    const command = this.#userCommandsByCallId.get(callId);
    if (command !== undefined) this.#pendingNotes.push(`The user ran this command themselves: ${command}\n${text}`);
    for (const path of changed?.paths ?? []) this.changedPaths.add(path);
  }

  /** The feedback of a hook at the end of a turn has no `callId`, and is sent as a reminder. */
  #applyHookResult({ callId = "", feedback, updatedArguments, updatedOutput }: HookResult): void {
    const entry = this.#resultsByCallId.get(callId);
    if (!entry) return;
    if (updatedOutput !== undefined) setToolResult(entry, updatedOutput);
    if (updatedArguments)
      this.#pendingNotes.push(
        `A hook changed the arguments of ${callId} to ${truncateMiddle(updatedArguments, MAX_UPDATED_ARGUMENT_TOKENS)}`,
      );
    if (feedback) this.#pendingNotes.push(`From a hook of the project, about the call ${callId}:\n${feedback}`);
  }

  #applyCompaction({ through, summary, longest: maxResultTokens = Infinity }: EventOfType<"history.compacted">): void {
    const { entries } = this;
    if (summary)
      entries.splice(0, entries.findLastIndex(({ seq }) => seq <= through) + 1, createUserEntry(through, summary));
    for (const entry of entries.filter(({ message }) => message.type === "tool")) {
      if (entry.seq <= through && entry.tokens > MAX_SHORT_RESULT_TOKENS) setToolResult(entry, DROPPED_OUTPUT_TEXT);
      else if (entry.tokens > maxResultTokens)
        setToolResult(entry, truncateMiddle(entry.message.text, maxResultTokens), entry.images);
    }
  }

  #removeRejectedContent({ withoutImages, imageIds, withoutEchoes }: EventOfType<"reply.failed">): void {
    for (const entry of this.entries) {
      const { message, images } = entry;
      // An event with `imageIds` is applied by `ImageOmissions`.
      if (withoutImages && !imageIds && images?.length)
        Object.assign(entry, {
          message: markImageRejected(message),
          images: undefined,
          tokens: entry.tokens - images.length * IMAGE_TOKENS,
        });
      if (withoutEchoes && message.type === "ai")
        entry.message = toAiMessage({ ...getModelResponse(message), echo: undefined });
    }
  }
}
