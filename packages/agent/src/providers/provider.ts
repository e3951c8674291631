import type { ContextWindow, CostCalculator, ResponseListener } from "@glassbox/model";
import type { EventOfType, Mode, TurnResult, UsageLimits, UsageTotals } from "@glassbox/protocol";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AuxiliaryEvent, AuxiliaryListener } from "../requests/auxiliary.ts";

/** The model for one request. A recorded model has no window, pricing or summaries. */
export interface SelectedModel {
  name: string;
  window?: ContextWindow;
  pricing?: CostCalculator;
  createChatModel(listener: ResponseListener): Promise<BaseChatModel>;
  requestSummary?(prompt: string, listener: AuxiliaryListener): Promise<AuxiliaryEvent>;
}

export interface UsageStatus {
  ceilings: UsageLimits;
  /** What all chats have spent against the daily limits. */
  today: UsageTotals;
}

/** A prerecorded conversation, which supplies the user's side of a turn as well as the model's. */
interface ConversationScript {
  hasNextResponse(): boolean;
  /** Returns the messages that precede the next response, once. */
  takeUserMessages(): string[];
  /** Returns the recorded responses of the sub-agent that the call `callId` started. */
  replaySubAgent(callId: string): ModelProvider;
  /** Whether the call was refused for its arguments when it was recorded. */
  wasRefused(callId: string): boolean;
  /** Returns the turn's result if `result` differs so much from the recorded one that the script cannot continue. */
  findDivergence(result: EventOfType<"tool.finished">): TurnResult | undefined;
}

/** The source of a turn's model responses: real models, or a recording. */
export interface ModelProvider {
  /** Called before each request. `modelId` is the model that a user selected for the chat, if any. */
  select(chat: { mode: Mode; modelId: string | null }): Promise<SelectedModel>;
  /** Returns the saved model that an agent's definition calls `name`, if there is one. The chat's own has no `id`. */
  findAgentModel?(name: string, chat: { mode: Mode; modelId: string | null }): Promise<{ id?: string } | undefined>;
  /** The owner's instructions for all workspaces. */
  instructions?: string;
  getUsageStatus?(): Promise<UsageStatus>;
  /** Extra environment variables for the turn's commands. */
  commandEnv?: Record<string, string>;
  script?: ConversationScript;
}
