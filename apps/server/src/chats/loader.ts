import { randomBytes } from "node:crypto";
import {
  type Actor,
  AppError,
  type EventBody,
  getCheckoutId,
  isAwaitingApproval,
  type TurnResult,
} from "@glassbox/protocol";
import type { ChatRepository, StoredChat } from "@glassbox/store";
import type { AppEvents } from "../app-events.ts";
import type { LogError } from "../logger.ts";
import type { SubAgentCheckouts } from "../merges/sub-agent-checkouts.ts";
import { ChatLog } from "./log.ts";
import type { TurnChangeSummarizer } from "./turn-changes.ts";
import type { TurnScheduler } from "./turn-scheduler.ts";
import { buildInterruptionEvents, findLastTurnBoundary, isOwnedByOtherProcess } from "./turn-state.ts";

export interface OpenChat {
  log: ChatLog;
  chat: StoredChat;
}

/** Gives every user of a chat the same `ChatLog`, which is garbage-collected once no turn or listener references it. */
export interface ChatLoader {
  /** Returns the empty log of a new chat, which exists in the store once `chat.created` is appended. */
  createLog(chatId?: string): ChatLog;
  /** Loads a chat. If the process that ran its last turn has died, it first ends that turn as interrupted. */
  open(chatId: string): Promise<OpenChat>;
  /** Like `open`, but throws if another process is running the chat or this one is shutting down. */
  openForWrite(chatId: string): Promise<OpenChat>;
  /** Appends an event that belongs to no turn. */
  appendEvent(chatId: string, body: EventBody, actor: Actor): Promise<void>;
}

interface ChatLoaderDependencies {
  repository: ChatRepository;
  scheduler: Pick<TurnScheduler, "isRunning" | "isClosing">;
  summarizeChanges: TurnChangeSummarizer;
  subAgentCheckouts: Pick<SubAgentCheckouts, "recover">;
  events: AppEvents;
  logError: LogError;
}

export const generateChatId = (): string => randomBytes(8).toString("hex");

export function createChatLoader(dependencies: ChatLoaderDependencies): ChatLoader {
  const { repository, scheduler, summarizeChanges, subAgentCheckouts, events, logError } = dependencies;
  const logs = new Map<string, WeakRef<ChatLog>>();

  function getLog(chatId: string): ChatLog {
    const log = logs.get(chatId)?.deref() ?? new ChatLog(chatId, repository);
    logs.set(chatId, new WeakRef(log));
    return log;
  }

  /** Merges what the turn's sub-agents had changed, and then lists the turn's changes. */
  async function recoverChanges(log: ChatLog, checkoutId: string): Promise<Partial<TurnResult>> {
    const turnId = findLastTurnBoundary(log.events)?.turnId;
    const error =
      turnId && (await subAgentCheckouts.recover(checkoutId, { chatId: log.id, turnId }, log.events.length));
    return { ...(error && { error, reason: error.message }), ...(await summarizeChanges(checkoutId, log)) };
  }

  /** A turn that only awaits an approval is left open, because it can be resumed. */
  async function endOrphanedTurn(log: ChatLog, checkoutId: string): Promise<void> {
    const staysOpen = (): boolean =>
      scheduler.isRunning(log.id) || (isAwaitingApproval(log.events) && !log.writeFailure);
    if (!scheduler.isRunning(log.id)) await log.loadDraft();
    const summary = staysOpen() ? undefined : await recoverChanges(log, checkoutId);
    try {
      const appended = await log.append(() => (staysOpen() ? [] : buildInterruptionEvents(log, summary)));
      if (appended.length) events.emit("chat", log.id);
    } catch (error) {
      // The chat must stay readable when the disk is full.
      logError(error, "end an interrupted turn");
      log.reportWriteFailure(error);
    }
  }

  async function openChat(chatId: string): Promise<OpenChat> {
    const chat = await repository.get(chatId);
    if (!chat) throw new AppError("chat_not_found", { chatId });
    const log = getLog(chatId);
    await log.loadNewEvents();
    if (chat.running && !isOwnedByOtherProcess(chat)) await endOrphanedTurn(log, getCheckoutId(chat));
    return { log, chat };
  }

  async function openForWrite(chatId: string): Promise<OpenChat> {
    const opened = await openChat(chatId);
    if (isOwnedByOtherProcess(opened.chat)) throw new AppError("chat_owned_by_other_process");
    if (scheduler.isClosing()) throw new AppError("server_shutting_down");
    return opened;
  }

  return {
    createLog: (chatId = generateChatId()) => getLog(chatId),
    open: openChat,
    openForWrite,
    async appendEvent(chatId, body, actor) {
      const { log } = await openForWrite(chatId);
      await log.append(() => [{ body, actor, turnId: null }]);
    },
  };
}
