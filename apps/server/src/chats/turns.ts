import {
  type Actor,
  AppError,
  type AttemptRef,
  type CommandOf,
  type EventBody,
  getActiveEvents,
  getLastWritableMode,
  type MessageInput,
  type MessageReceipt,
  parseCompactFocus,
  type Recording,
  type TurnOptions,
  type User,
} from "@glassbox/protocol";
import { computeImageId, type Store } from "@glassbox/store";
import { canRaiseLimits, canStartTurn } from "../auth/authorization.ts";
import type { IsolatedCheckouts } from "../checkouts/isolated-checkouts.ts";
import type { WorkspaceService } from "../checkouts/workspace-service.ts";
import type { McpMessageContent } from "../mcp/message-content.ts";
import type { ChatRef, TypedSecrets } from "../secrets/typed-secrets.ts";
import type { ModelRegistry } from "../settings/models.ts";
import type { UsageLimiter } from "../settings/usage-limiter.ts";
import { assertBelowCheckoutLimit } from "./checkout-limit.ts";
import type { ChatLoader } from "./loader.ts";
import type { ChatLog } from "./log.ts";
import { formatTitle, type TitleGenerator } from "./titles.ts";
import type { TurnExecutorFactory } from "./turn-executors.ts";
import type { StartTurnRequest, TurnScheduler } from "./turn-scheduler.ts";
import { findLastTurnBoundary } from "./turn-state.ts";
import { createUserCall } from "./user-commands.ts";

/** The user who sent a command, and the id under which its events are stored. */
export interface Initiator {
  user: User;
  actor: Actor;
  commandId: string;
}

/** The ways in which users start, steer and stop turns. */
export interface ChatTurns {
  startChat(command: CommandOf<"chat.start">, initiator: Initiator, attempt?: AttemptRef): Promise<MessageReceipt>;
  /** Starts a turn, or steers the running one. */
  sendMessage(command: CommandOf<"chat.send">, initiator: Initiator): Promise<MessageReceipt>;
  /** Starts a turn with no new message. For the owner, it also raises the usage limit that ended the last turn. */
  continueTurn(command: CommandOf<"chat.continue">, initiator: Initiator): Promise<MessageReceipt>;
  /** Starts the turn that carries out a plan, in the mode that the chat had before plan mode. */
  approvePlan(command: CommandOf<"chat.approvePlan">, initiator: Initiator): Promise<MessageReceipt>;
  /** Replays `recording` as one turn, in a new chat and a new scratch workspace. */
  replay(recording: Recording, paced: boolean, actor: Actor): Promise<{ chatId: string; workspace: string }>;
  /** `model` is an id or a name. Null selects the main model. */
  setModel(chatId: string, model: string | null, actor: Actor): Promise<void>;
  stopTurn(chatId: string, actor: Actor, turnId?: string | null): Promise<void>;
  /** Stops each turn that its user would no longer be allowed to start, and each turn of `revokedUserId`. */
  stopUnauthorizedTurns(actor: Actor, revokedUserId?: string): Promise<void>;
}

interface ChatTurnsDependencies {
  store: Pick<Store, "chats" | "users">;
  loader: ChatLoader;
  scheduler: Pick<TurnScheduler, "start" | "stop" | "isRunning" | "getTurnStarters">;
  executors: TurnExecutorFactory;
  titles: Pick<TitleGenerator, "generate">;
  typedSecrets: TypedSecrets;
  mcpContent: Pick<McpMessageContent, "loadContent">;
  models: Pick<ModelRegistry, "findByName">;
  usageLimiter: Pick<UsageLimiter, "raiseLimit">;
  workspaces: Pick<WorkspaceService, "get" | "addScratch">;
  isolatedCheckouts: Pick<IsolatedCheckouts, "create" | "remove">;
}

type TurnContent = Pick<StartTurnRequest, "options" | "bodies" | "afterSeq" | "images" | "call">;

/** A chat's checkout is chosen by its first message. Ignoring `options.isolated` later would edit the wrong files. */
function assertSameCheckout(chat: ChatRef, { isolated, baseBranch }: TurnOptions = {}): void {
  if (isolated !== undefined && isolated !== Boolean(chat.isolated)) throw new AppError("chat_isolation_fixed");
  if (baseBranch !== undefined) throw new AppError("checkout_branch_requires_isolation");
}

export function createChatTurns(dependencies: ChatTurnsDependencies): ChatTurns {
  const { store, loader, scheduler, executors, titles, typedSecrets, models, usageLimiter, workspaces } = dependencies;
  const { isolatedCheckouts } = dependencies;
  const replayingChats = new Set<string>();

  async function buildModelChange(model: string | null): Promise<EventBody> {
    return { type: "model.changed", ...(model ? await models.findByName(model) : { modelId: null, name: "" }) };
  }

  async function buildMessageContent(chat: ChatRef, message: MessageInput, text: string): Promise<TurnContent> {
    const { model, options = {} } = message;
    const bodies = model ? [await buildModelChange(model)] : [];
    if (message.run) return { options, bodies, call: createUserCall(text) };
    const focus = parseCompactFocus(text);
    if (focus !== undefined) {
      if (message.images?.length) throw new AppError("compact_with_images");
      return { options, bodies: [...bodies, { type: "compaction.requested", focus }] };
    }
    const loaded = await dependencies.mcpContent.loadContent(chat, text);
    const mcpContent = await Array.fromAsync(loaded.content, async (item) => ({
      ...item,
      text: await typedSecrets.maskText(chat, item.text),
    }));
    const images = [...(message.images ?? []), ...loaded.images];
    const imageIds = images.length ? images.map(computeImageId) : undefined;
    return {
      options,
      images,
      bodies: [
        ...bodies,
        { type: "message.sent", text, imageIds, mcpContent: mcpContent.length ? mcpContent : undefined },
      ],
    };
  }

  /** `buildContent` must pass all that the user typed through `maskText`, which needs the sandbox to be starting. */
  async function startLiveTurn(
    log: ChatLog,
    chat: ChatRef,
    buildContent: (maskText: (text: string) => Promise<string>) => Promise<TurnContent>,
    { actor, commandId }: Initiator,
    isCommandOnly = false,
  ): Promise<MessageReceipt> {
    const executor = await executors.prepareLive(chat, isCommandOnly);
    const content = await buildContent((text) => typedSecrets.maskText(chat, text));
    const { seq } = await scheduler.start(log, { ...content, executor, actor, commandId });
    return { chatId: log.id, seq };
  }

  return {
    async startChat(command, initiator, attempt) {
      const { workspaceId, newChatId, options: { isolated, baseBranch } = {} } = command;
      if (baseBranch !== undefined && !isolated) throw new AppError("checkout_branch_requires_isolation");
      if (!command.run && parseCompactFocus(command.text) !== undefined) throw new AppError("nothing_to_compact");
      await workspaces.get(workspaceId);
      if (isolated) await assertBelowCheckoutLimit(store.chats, initiator.user);
      if (newChatId && (await store.chats.get(newChatId))) throw new AppError("chat_id_in_use", { chatId: newChatId });
      const log = loader.createLog(newChatId);
      const checkout = isolated
        ? await isolatedCheckouts.create(log.id, workspaceId, { baseBranch, isPrivate: command.private })
        : undefined;
      let text = "";

      async function buildContent(maskText: (text: string) => Promise<string>): Promise<TurnContent> {
        text = await maskText(command.text);
        const content = await buildMessageContent(chat, command, text);
        content.bodies.unshift({
          type: "chat.created",
          workspaceId,
          title: formatTitle(text),
          private: command.private,
          checkout,
          attempt,
        });
        return content;
      }

      const chat = { id: log.id, workspaceId, isolated };
      const receipt = await startLiveTurn(log, chat, buildContent, initiator).catch(async (error: unknown) => {
        if (text.includes("[secret:")) await typedSecrets.discard(log.id);
        if (checkout) await isolatedCheckouts.remove(log.id);
        throw error;
      });
      if (!command.run) titles.generate(log, text);
      return receipt;
    },

    async sendMessage(command, initiator) {
      const { log, chat } = await loader.openForWrite(command.chatId);
      if (replayingChats.has(log.id)) throw new AppError("replay_running");
      assertSameCheckout(chat, command.options);
      return startLiveTurn(
        log,
        chat,
        async (maskText) => buildMessageContent(chat, command, await maskText(command.text)),
        initiator,
        Boolean(command.run),
      );
    },

    async continueTurn({ chatId, options = {} }, { user, actor, commandId }) {
      const { log, chat } = await loader.openForWrite(chatId);
      assertSameCheckout(chat, options);
      const boundary = findLastTurnBoundary(getActiveEvents(log.events));
      // A last boundary of `run.started` with no running turn means that a rewind truncated that turn.
      const turnEnd = boundary?.type === "run.finished" ? boundary : undefined;
      if (!boundary || scheduler.isRunning(chatId) || turnEnd?.outcome === "done")
        throw new AppError("no_turn_to_continue");
      const afterSeq = log.events.length;
      // Prepared first, so that a limit is not raised for a turn that cannot start.
      const executor = await executors.prepareLive(chat);
      const limit = turnEnd?.ceiling;
      const isRaised =
        limit && limit !== "steps" && canRaiseLimits(user) && (await usageLimiter.raiseLimit(limit, boundary.at));
      const bodies: EventBody[] = isRaised ? [{ type: "ceiling.raised", ceiling: limit }] : [];
      const { seq } = await scheduler.start(log, { executor, actor, commandId, options, bodies, afterSeq });
      return { chatId, seq };
    },

    async approvePlan({ chatId, tasks, after: afterSeq }, initiator) {
      const { log, chat } = await loader.openForWrite(chatId);
      if (scheduler.isRunning(chatId)) throw new AppError("chat_running");
      const options = { mode: getLastWritableMode(log.events) };

      async function buildContent(maskText: (text: string) => Promise<string>): Promise<TurnContent> {
        const maskedTasks = await Array.fromAsync(tasks, async (task) => ({
          ...task,
          title: await maskText(task.title),
        }));
        return { options, bodies: [{ type: "plan.updated", tasks: maskedTasks }], afterSeq };
      }

      return startLiveTurn(log, chat, buildContent, initiator);
    },

    async replay(recording, paced, actor) {
      if (!recording.events.some(({ type }) => type === "reply.finished"))
        throw new AppError("recording_has_no_responses");
      const workspace = await workspaces.addScratch(recording.workspace);
      const title = formatTitle(recording.title);
      const log = loader.createLog();
      const { ended } = await scheduler.start(log, {
        executor: await executors.prepareReplay(workspace, recording, paced),
        actor,
        options: { maxSteps: recording.events.length, unattended: true },
        bodies: [{ type: "chat.created", workspaceId: workspace.id, title, recording: true }],
      });
      replayingChats.add(log.id);
      void ended.then(() => replayingChats.delete(log.id));
      return { chatId: log.id, workspace: workspace.path };
    },

    setModel: async (chatId, model, actor) => loader.appendEvent(chatId, await buildModelChange(model), actor),

    async stopTurn(chatId, actor, turnId) {
      await loader.openForWrite(chatId);
      await scheduler.stop(chatId, actor, turnId);
    },

    async stopUnauthorizedTurns(actor, revokedUserId) {
      await Promise.all(
        Array.from(scheduler.getTurnStarters(), async ([chatId, userId]) => {
          const [user, chat] = await Promise.all([store.users.get(userId), store.chats.get(chatId)]);
          if (chat && !(user && userId !== revokedUserId && canStartTurn(user, chat)))
            await scheduler.stop(chatId, actor);
        }),
      );
    },
  };
}
