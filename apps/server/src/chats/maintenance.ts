import { type Actor, AppError, type CheckoutOrigin, getCheckoutId } from "@glassbox/protocol";
import type { ChatRepository } from "@glassbox/store";
import type { AppEvents } from "../app-events.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import type { IsolatedCheckouts } from "../checkouts/isolated-checkouts.ts";
import type { LogError } from "../logger.ts";
import type { ChatMerges } from "../merges/merges.ts";
import type { TypedSecrets } from "../secrets/typed-secrets.ts";
import { assertBelowCheckoutLimit } from "./checkout-limit.ts";
import { buildForkEvents, type ForkRequest } from "./forks.ts";
import { type ChatLoader, generateChatId } from "./loader.ts";
import type { RequestTraces } from "./request-traces.ts";
import { formatTitle } from "./titles.ts";
import type { TurnScheduler } from "./turn-scheduler.ts";
import type { Initiator } from "./turns.ts";

/** Operations on a chat as a whole. */
export interface ChatMaintenance {
  /** Copies the chat up to the event `lastSeq`, by default all of it, and returns the id of the copy. */
  fork(
    chatId: string,
    initiator: Pick<Initiator, "user" | "actor">,
    lastSeq?: number,
    language?: ForkRequest["language"],
  ): Promise<string>;
  rename(chatId: string, title: string, actor: Actor): Promise<void>;
  setPrivacy(chatId: string, isPrivate: boolean, actor: Actor): Promise<void>;
  /**
   * Stops the chat's turn, and deletes its events, its checkpoint records and, if it is isolated, its checkout.
   * Without `force`, throws if that checkout has unmerged changes.
   */
  delete(chatId: string, actor: Actor, force?: boolean): Promise<void>;
}

interface ChatMaintenanceDependencies {
  repository: Pick<ChatRepository, "list" | "fork" | "remove">;
  loader: Pick<ChatLoader, "open" | "openForWrite" | "appendEvent">;
  scheduler: Pick<TurnScheduler, "getTurnStarters" | "stop" | "runExclusive">;
  checkouts: Pick<CheckoutService, "open" | "getCheckpoints">;
  isolatedCheckouts: Pick<IsolatedCheckouts, "fork" | "makePrivate" | "remove">;
  merges: Pick<ChatMerges, "prepareDeletion">;
  traces: Pick<RequestTraces, "flush">;
  typedSecrets: Pick<TypedSecrets, "maskText">;
  events: AppEvents;
  logError: LogError;
}

export function createChatMaintenance(dependencies: ChatMaintenanceDependencies): ChatMaintenance {
  const {
    repository,
    loader,
    scheduler,
    checkouts,
    isolatedCheckouts,
    merges,
    traces,
    typedSecrets,
    events,
    logError,
  } = dependencies;

  /** Long outputs are saved in the sandbox's temporary directory, where the commands of other chats can read them. */
  async function deleteSavedOutputs(chatId: string): Promise<void> {
    const { chat } = await loader.open(chatId);
    try {
      await (await checkouts.open(getCheckoutId(chat))).sandbox.client.deleteSavedOutputs({});
    } catch (error) {
      // If the sandbox cannot start, no command can read the outputs either.
      logError(error, "delete saved outputs");
    }
  }

  /** The fork's checkout gets the files as they were at `parent.seq`, as far as a rewind can restore them. */
  async function forkIsolatedChat(
    chatId: string,
    parent: { chatId: string; seq: number },
    storeFork: (checkout: CheckoutOrigin) => Promise<void>,
  ): Promise<void> {
    const origin = await isolatedCheckouts.fork(chatId, parent.chatId);
    try {
      const checkpoints = await checkouts.getCheckpoints(chatId);
      await checkpoints.copyRecords(parent, chatId);
      const step = { chatId: parent.chatId, turnId: null, seq: parent.seq };
      await checkpoints.restore(step, (records) => records.filter(({ seq }) => seq > parent.seq), { kind: "all" });
      await checkpoints.deleteChat(parent.chatId);
      await storeFork(origin);
    } catch (error) {
      await isolatedCheckouts.remove(chatId);
      throw error;
    }
  }

  return {
    async fork(sourceId, { user, actor }, lastSeq, language) {
      // The fork copies the stored traces.
      await traces.flush();
      const { log, chat } = await loader.open(sourceId);
      const chatId = generateChatId();
      const parent = { chatId: sourceId, seq: lastSeq ?? log.events.length };
      if (parent.seq > log.events.length) throw new AppError("fork_point_not_found", { seq: parent.seq });
      const storeFork = (checkout?: CheckoutOrigin): Promise<void> =>
        repository.fork(
          chatId,
          buildForkEvents(chat, log.events, { chatId, actor, lastSeq: parent.seq, checkout, language }),
          parent,
        );
      if (chat.isolated) {
        await assertBelowCheckoutLimit(repository, user);
        await forkIsolatedChat(chatId, parent, storeFork);
      } else {
        await storeFork();
        await (await checkouts.getCheckpoints(chat.workspaceId)).copyRecords(parent, chatId);
      }
      events.emit("chat", chatId);
      return chatId;
    },

    async rename(chatId, title, actor) {
      const maskedTitle = await typedSecrets.maskText((await loader.open(chatId)).chat, title);
      await loader.appendEvent(chatId, { type: "chat.renamed", title: formatTitle(maskedTitle) }, actor);
      events.emit("chat", chatId);
    },

    async setPrivacy(chatId, isPrivate, actor) {
      const starterId = scheduler.getTurnStarters().get(chatId);
      // The user who started the running turn would lose access to it.
      if (isPrivate && starterId && actor.kind === "person" && starterId !== actor.id)
        throw new AppError("chat_running");
      if (isPrivate) await isolatedCheckouts.makePrivate(chatId);
      await loader.appendEvent(chatId, { type: "privacy.changed", private: isPrivate }, actor);
      events.emit("access");
      if (isPrivate) await deleteSavedOutputs(chatId);
    },

    async delete(chatId, actor, force) {
      const { chat } = await loader.openForWrite(chatId);
      if (chat.isolated) await merges.prepareDeletion(chatId, force);
      await scheduler.stop(chatId, actor);
      await scheduler.runExclusive(chatId, async () => {
        // A pending trace of a deleted chat would fail its whole batch.
        await traces.flush();
        if (!chat.isolated) await (await checkouts.getCheckpoints(chat.workspaceId)).deleteChat(chatId);
        await repository.remove(chatId);
        // Last, because a checkout without a chat can be cleaned up later, while a chat without its checkout is broken.
        if (chat.isolated) await isolatedCheckouts.remove(chatId);
      });
      events.emit("chats");
    },
  };
}
