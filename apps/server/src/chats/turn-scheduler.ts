// Starts, stops and ends turns. A chat has at most one running turn.
import { randomUUID } from "node:crypto";
import {
  type Actor,
  AppError,
  buildTurnEndEvents,
  type EventBody,
  getPendingApprovals,
  type Image,
  isAwaitingApproval,
  isUnexpectedError,
  isUserCommand,
  type StoredEvent,
  type ToolCall,
  type TurnOptions,
  type TurnResult,
  toErrorInfo,
} from "@glassbox/protocol";
import type { AppEvents } from "../app-events.ts";
import type { LogError } from "../logger.ts";
import type { ChatLog, PendingEvent } from "./log.ts";
import { createTurnSlotPool, type TurnSlot } from "./turn-slots.ts";
import { buildInterruptionEvents, SYSTEM_ACTOR, toFailedResult } from "./turn-state.ts";

export interface ScheduledTurn {
  id: string;
  log: ChatLog;
  options: TurnOptions;
  slot: TurnSlot;
  /** Aborts when a user stops the turn, or with the reason "interrupted" at shutdown. */
  signal: AbortSignal;
}

/** Runs the agent for a turn. */
export interface TurnExecutor {
  /** The sandbox grants, as described to the model. It is stored in `run.started`. */
  grantsDescription?: string;
  execute(turn: ScheduledTurn): Promise<TurnResult>;
}

export interface StartTurnRequest {
  executor: TurnExecutor;
  actor: Actor;
  options: TurnOptions;
  /** The events that precede `run.started`, such as `chat.created` and `message.sent`. */
  bodies: EventBody[];
  /** If set, the request fails when another turn has started after this `seq`. */
  afterSeq?: number;
  commandId?: string;
  /** The images of the message in `bodies`. */
  images?: Image[];
  /** A user's shell command, which is then the turn's only step. */
  call?: ToolCall;
}

export interface StartedTurn {
  /** The `seq` of the first event that the request added to the turn. */
  seq: number;
  ended: Promise<TurnResult>;
}

export interface TurnScheduler {
  /** Commits the request's events and starts a turn. If a turn is running, that turn reads them at its next step. */
  start(log: ChatLog, request: StartTurnRequest): Promise<StartedTurn>;
  /** Continues the turn that another process left awaiting an approval. */
  resume(log: ChatLog, executor: TurnExecutor): void;
  /** Resolves once the turn has recorded its end. With `turnId`, any other turn is left running. */
  stop(chatId: string, actor: Actor, turnId?: string | null): Promise<void>;
  /** Runs `task` while no turn can start in the chat. Throws if one is running. */
  runExclusive<Result>(chatId: string, task: () => Promise<Result>): Promise<Result>;
  /** Returns the id of the user who started each running turn, by chat id. */
  getTurnStarters(): Map<string, string>;
  /** A waiting turn needs an answer from a user, and a queued one needs a slot. */
  countTurns(): Record<"running" | "queued" | "waiting", number>;
  isRunning(chatId: string): boolean;
  isQueued(chatId: string): boolean;
  hasPendingApproval(chatId: string): boolean;
  isClosing(): boolean;
  /** Interrupts the running turns and rejects new ones. A turn that only awaits an approval stays open, to be resumed. */
  close(): Promise<void>;
}

interface TurnSchedulerDependencies {
  maxConcurrentTurns: number;
  events: AppEvents;
  logError: LogError;
}

interface RunningTurn extends ScheduledTurn {
  controller: AbortController;
  result: PromiseWithResolvers<TurnResult>;
  startedBy: Actor;
  stoppedBy?: Actor;
}

function hasUnreadMessage(events: readonly StoredEvent[]): boolean {
  const last = events.findLast(
    (event) => event.type === "message.sent" || event.type === "reply.started" || isUserCommand(event),
  );
  return last?.type === "message.sent";
}

/** Only a plain message can join a running turn. */
function assertCanJoinTurn({ call, bodies, options }: StartTurnRequest): void {
  if (call || bodies.some(({ type }) => type === "compaction.requested")) throw new AppError("chat_running");
  if (Object.keys(options).some((name) => name !== "unattended")) throw new AppError("turn_options_fixed");
}

export function createTurnScheduler({
  maxConcurrentTurns,
  events,
  logError,
}: TurnSchedulerDependencies): TurnScheduler {
  const slots = createTurnSlotPool(maxConcurrentTurns);
  const turnsByChat = new Map<string, RunningTurn>();
  const lockedChats = new Set<string>();
  /** Keeps each log with a `writeFailure` from being garbage-collected, because only it knows why its turn ended. */
  const unsavedLogs = new Set<ChatLog>();
  let isClosing = false;

  function createTurn(log: ChatLog, startedBy: Actor, options: TurnOptions, id: string = randomUUID()): RunningTurn {
    const controller = new AbortController();
    const { signal } = controller;
    const userId = startedBy.kind === "person" ? startedBy.id : "";
    const slot = slots.createSlot(userId, signal, () => events.emit("chat", log.id));
    return { id, log, options, slot, signal, controller, startedBy, result: Promise.withResolvers() };
  }

  function unregisterTurn(turn: RunningTurn): void {
    if (turnsByChat.get(turn.log.id) === turn) turnsByChat.delete(turn.log.id);
  }

  function handleTurnError(error: unknown): TurnResult {
    if (isUnexpectedError(error)) logError(error, "run a turn");
    return toFailedResult(toErrorInfo(error));
  }

  /** Rejects only if the turn's end cannot be stored. */
  async function executeUntilEnd(turn: RunningTurn, executor: TurnExecutor): Promise<TurnResult> {
    const { log } = turn;
    for (;;) {
      const result = await executor.execute(turn).catch(handleTurnError);
      const endEvents = await log.append(() => {
        // A message that arrived during the last response continues the turn.
        if (result.outcome === "done" && hasUnreadMessage(log.events)) return [];
        unregisterTurn(turn);
        const actor = turn.stoppedBy ?? SYSTEM_ACTOR;
        return buildTurnEndEvents(log.events, result).map((body) => ({ body, actor, turnId: turn.id }));
      });
      if (endEvents.length) return result;
    }
  }

  async function runTurn(turn: RunningTurn, executor: TurnExecutor): Promise<void> {
    const startedAt = performance.now();
    unsavedLogs.delete(turn.log);
    events.emit("chat", turn.log.id);
    const result = await executeUntilEnd(turn, executor).catch((error: unknown): TurnResult => {
      // The end is stored by the next append that succeeds.
      unregisterTurn(turn);
      logError(error, "save the end of a turn");
      turn.log.reportWriteFailure(error);
      unsavedLogs.add(turn.log);
      return { outcome: "failed" };
    });
    turn.slot.release();
    events.emit("chat", turn.log.id);
    events.emit("turnEnded", result.outcome, performance.now() - startedAt);
    turn.result.resolve(result);
  }

  function assertCanStart(log: ChatLog, { afterSeq }: StartTurnRequest): void {
    if (isClosing) throw new AppError("server_shutting_down");
    if (lockedChats.has(log.id)) throw new AppError("chat_locked");
    if (afterSeq && log.events.slice(afterSeq).some(({ type }) => type === "run.started"))
      throw new AppError("chat_advanced");
  }

  async function startTurn(log: ChatLog, request: StartTurnRequest): Promise<StartedTurn> {
    const { executor, actor, options, bodies, call } = request;
    const newTurn = createTurn(log, actor, options);
    let turn = newTurn;

    function toPendingEvent(body: EventBody): PendingEvent {
      return { body, actor, turnId: body.type === "chat.created" ? null : turn.id };
    }

    function buildEvents(): PendingEvent[] {
      assertCanStart(log, request);
      turn = turnsByChat.getOrInsert(log.id, newTurn);
      if (turn !== newTurn) {
        assertCanJoinTurn(request);
        return bodies.map(toPendingEvent);
      }
      const startBodies: EventBody[] = [{ type: "run.started", options, sandbox: executor.grantsDescription }];
      if (call) startBodies.push({ type: "call.added", call });
      return [...buildInterruptionEvents(log), ...[...bodies, ...startBodies].map(toPendingEvent)];
    }

    const appended = await log.append(buildEvents, request.commandId, request.images).catch((error: unknown) => {
      unregisterTurn(newTurn);
      // A stop() or close() during the failed commit is waiting for this result.
      newTurn.result.resolve({ outcome: "failed" });
      throw error;
    });
    if (turn === newTurn) void runTurn(turn, executor);
    const seq = appended.find(({ turnId }) => turnId === turn.id)?.seq ?? log.events.length;
    return { seq, ended: turn.result.promise };
  }

  return {
    start: startTurn,

    resume(log, executor) {
      const started = log.events.findLast((event) => event.type === "run.started");
      if (!started?.turnId || turnsByChat.has(log.id) || !isAwaitingApproval(log.events)) return;
      const turn = createTurn(log, started.actor, started.options, started.turnId);
      turnsByChat.set(log.id, turn);
      void runTurn(turn, executor);
    },

    async stop(chatId, actor, turnId) {
      const turn = turnsByChat.get(chatId);
      if (!turn || (turnId && turnId !== turn.id)) return;
      turn.stoppedBy ??= actor;
      turn.controller.abort();
      await turn.result.promise;
    },

    async runExclusive(chatId, task) {
      if (turnsByChat.has(chatId)) throw new AppError("chat_running");
      if (lockedChats.has(chatId)) throw new AppError("chat_locked");
      lockedChats.add(chatId);
      return Promise.try(task).finally(() => lockedChats.delete(chatId));
    },

    getTurnStarters() {
      const starters = new Map<string, string>();
      for (const [chatId, { startedBy }] of turnsByChat)
        if (startedBy.kind === "person") starters.set(chatId, startedBy.id);
      return starters;
    },

    countTurns() {
      const counts = { running: 0, queued: 0, waiting: 0 };
      for (const { slot, log } of turnsByChat.values())
        counts[slot.isQueued() ? "queued" : isAwaitingApproval(log.events) ? "waiting" : "running"]++;
      return counts;
    },

    isRunning: (chatId) => turnsByChat.has(chatId),
    isQueued: (chatId) => turnsByChat.get(chatId)?.slot.isQueued() ?? false,
    hasPendingApproval: (chatId) => getPendingApprovals(turnsByChat.get(chatId)?.log.events ?? []).length > 0,
    isClosing: () => isClosing,

    async close() {
      isClosing = true;
      const activeTurns = [...turnsByChat.values()].filter(({ log }) => !isAwaitingApproval(log.events));
      for (const { controller } of activeTurns) controller.abort("interrupted");
      await Promise.all(activeTurns.map(({ result }) => result.promise));
    },
  };
}
