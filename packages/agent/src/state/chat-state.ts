// The agent's state is a reduction of the chat's log and nothing else, so any process can resume a chat.
import { createHookTrustTracker } from "@glassbox/git";
import {
  type EventOfType,
  getActiveEvents,
  getNextMode,
  isUserCommand,
  type Mode,
  type StoredEvent,
  type ToolCall,
} from "@glassbox/protocol";
import { DEFAULT_SANDBOX_NOTE, MODE_NOTES } from "../context/notes.ts";
import { estimateTokens, IMAGE_TOKENS } from "../context/tokens.ts";
import { ApprovedHooks } from "./approved-hooks.ts";
import { ContextItems, isPromptItem } from "./context-items.ts";
import { FileReads } from "./file-reads.ts";
import { History } from "./history.ts";
import { ImageOmissions } from "./image-omissions.ts";
import { LoopDetector } from "./loop-detector.ts";
import { PlanState } from "./plan.ts";
import { ReadSkills } from "./read-skills.ts";
import { UsageState } from "./usage.ts";
import { isFormatterResult, VerificationState } from "./verification.ts";

/** The notes that the system prompt already implies. */
const IMPLIED_NOTES = [MODE_NOTES.auto, DEFAULT_SANDBOX_NOTE];

const COMPACTION_REQUEST_END_TYPES: StoredEvent["type"][] = ["history.compacted", "reply.started", "run.finished"];

export class ChatState {
  /** Every tool call that the model has made in the chat, by id. */
  readonly modelCalls = new Map<string, ToolCall>();
  readonly history = new History();
  readonly loopDetector = new LoopDetector(this.modelCalls);
  readonly fileReads = new FileReads();
  readonly imageOmissions = new ImageOmissions();
  readonly readSkills = new ReadSkills();
  readonly plan = new PlanState();
  readonly contextItems = new ContextItems();
  readonly verification = new VerificationState();
  readonly usage = new UsageState();
  readonly hookTrust = createHookTrustTracker();
  readonly approvedHooks = new ApprovedHooks();
  mode: Mode = "auto";
  isPrivate = false;
  /** The model that a user selected for this chat. Null defers to the settings. */
  modelId: string | null = null;
  /** The model's latest response. */
  lastResponse: EventOfType<"reply.finished"> | undefined;
  /**
   * Why the turn needs no further request once its pending calls have finished: the model responded without a tool
   * call, or the turn only runs a user's command. A new message or a reminder clears it.
   */
  completion: "response" | "userCommand" | undefined;
  /** Set from /compact until the history is compacted or the turn moves on. */
  compactionRequest: EventOfType<"compaction.requested"> | undefined;
  #sandboxNote = DEFAULT_SANDBOX_NOTE;
  #sentNotes = IMPLIED_NOTES;

  /** Applies the parts of `event` that survive a rewind: settings, approvals and spending. */
  applyPermanentEvent(event: StoredEvent): void {
    this.mode = getNextMode(this.mode, event);
    this.hookTrust.applyEvent(event);
    this.approvedHooks.applyEvent(event);
    this.usage.applyPermanentEvent(event);
    switch (event.type) {
      case "run.started":
        this.#sandboxNote = event.sandbox ?? DEFAULT_SANDBOX_NOTE;
        break;
      case "reply.finished":
        for (const call of event.calls) this.modelCalls.set(call.id, call);
        break;
      case "chat.created":
      case "privacy.changed":
        this.isPrivate = event.private ?? false;
        break;
      case "model.changed":
        this.modelId = event.modelId;
        break;
    }
  }

  /** Applies the parts of `event` that a rewind reverts. Not called for rewound events. */
  applyActiveEvent(event: StoredEvent): void {
    const { history, usage, contextItems, fileReads } = this;
    for (const reducer of [
      history,
      this.loopDetector,
      this.plan,
      this.verification,
      this.imageOmissions,
      this.readSkills,
      contextItems,
    ])
      reducer.applyEvent(event);
    if (COMPACTION_REQUEST_END_TYPES.includes(event.type)) this.compactionRequest = undefined;
    switch (event.type) {
      case "run.started":
        this.completion = undefined;
        break;
      case "compaction.requested":
        this.compactionRequest = event;
        break;
      case "call.added":
        if (isUserCommand(event)) this.completion = "userCommand";
        break;
      case "message.sent":
        this.completion = undefined;
        usage.addContextTokens(estimateTokens(event.text) + (event.imageIds?.length ?? 0) * IMAGE_TOKENS);
        break;
      case "reminder.given":
        this.completion = undefined;
        usage.addContextTokens(estimateTokens(event.text));
        break;
      case "knowledge.given":
        // Items that join the system prompt are counted in the preamble.
        for (const item of event.topics) {
          if (!isPromptItem(item) || contextItems.isPromptFrozen()) usage.addContextTokens(estimateTokens(item.text));
          if (item.version) fileReads.recordCompleteRead(item.name, item.version);
        }
        break;
      case "nested":
        usage.recordSubAgentEvent(event);
        break;
      case "reply.started":
        this.completion = undefined;
        usage.recordRequest(event);
        fileReads.markSent();
        history.flushPending(event.seq, this.#takeNotes());
        break;
      case "reply.finished":
        this.lastResponse = event;
        if (!event.calls.length && !history.pendingMessages.length) this.completion = "response";
        usage.recordResponse(event, history.getPendingTokens());
        break;
      case "tool.finished":
        usage.addContextTokens(
          history.isUserCommand(event.callId) ? estimateTokens(event.text) : history.getResultTokens(event.callId),
        );
        if (event.details) fileReads.recordResult(event.details, isFormatterResult(event));
        break;
      case "history.compacted":
        usage.recordCompaction(event);
        fileReads.markAllIncomplete();
        if (event.summary) this.#sentNotes = IMPLIED_NOTES;
        break;
    }
  }

  /** Returns what has changed since the previous request, and marks it as sent. */
  #takeNotes(): string[] {
    const currentNotes = [MODE_NOTES[this.mode], this.#sandboxNote];
    const changedNotes = currentNotes.filter((note) => !this.#sentNotes.includes(note));
    this.#sentNotes = currentNotes;
    return [...changedNotes, ...this.contextItems.takeNotes(), ...this.plan.takeNotes()];
  }
}

/**
 * The returned reader applies the events appended to `events` since its last call, and returns the state. Every
 * call returns the same object, and costs only the new events.
 */
export function createStateReader(events: readonly StoredEvent[]): () => ChatState {
  const state = new ChatState();
  let appliedCount = 0;
  return () => {
    // A chat is rewound only between turns, so only the first call can encounter a rewind.
    const activeEvents = appliedCount ? undefined : new Set(getActiveEvents(events));
    for (const event of events.slice(appliedCount)) {
      state.applyPermanentEvent(event);
      if (activeEvents?.has(event) ?? true) state.applyActiveEvent(event);
    }
    appliedCount = events.length;
    return state;
  };
}
