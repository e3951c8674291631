import { existsSync } from "node:fs";
import { createMerger, hasPendingMerge, type Merger, withLinkMapping } from "@glassbox/checkpoints";
import {
  AppError,
  type CommandOf,
  isAppError,
  type MergeChecks,
  type MergePreview,
  type MergeResult,
  type MergeStatus,
} from "@glassbox/protocol";
import pLimit, { type LimitFunction } from "p-limit";
import type { AppEvents } from "../app-events.ts";
import type { ChatLoader } from "../chats/loader.ts";
import type { TurnScheduler } from "../chats/turn-scheduler.ts";
import type { Initiator } from "../chats/turns.ts";
import { getDatabasePath } from "../checkouts/checkout.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import { getCheckoutDirectory, listCheckoutIds, readManifest } from "../checkouts/manifests.ts";
import type { LogError } from "../logger.ts";
import { assertNoConflicts } from "./conflicts.ts";
import { createLinkMapping } from "./link-mapping.ts";
import type { MergeChecker } from "./merge-checks.ts";

/** Moves changes between an isolated chat and its workspace. `MERGE_COMMANDS` describes each method. */
export interface ChatMerges {
  getStatus(chatId: string): Promise<MergeStatus>;
  preview(chatId: string): Promise<MergePreview>;
  check(chatId: string): Promise<MergeChecks>;
  apply(command: CommandOf<"merge.apply">, initiator: Initiator): Promise<MergeResult>;
  update(chatId: string, initiator: Initiator): Promise<MergeResult>;
  undo(chatId: string, initiator: Initiator): Promise<MergeResult>;
  /** Rolls back, or records as complete, each merge that a killed process left unfinished. */
  recoverMerges(): Promise<void>;
  /** Cancels the checks of a chat that is about to be deleted. Without `force`, throws if it has unmerged changes. */
  prepareDeletion(chatId: string, force?: boolean): Promise<void>;
}

interface ChatMergesDependencies {
  home: string;
  loader: Pick<ChatLoader, "open" | "openForWrite">;
  scheduler: Pick<TurnScheduler, "runExclusive">;
  checkouts: Pick<CheckoutService, "open" | "find" | "getCheckpoints">;
  checker: Pick<MergeChecker, "check" | "cancel">;
  events: AppEvents;
  logError: LogError;
}

export function createChatMerges(dependencies: ChatMergesDependencies): ChatMerges {
  const { home, loader, scheduler, checkouts, checker, events, logError } = dependencies;
  const mutexesByWorkspace = new Map<string, LimitFunction>();

  /** Runs `task` while no other merge uses the workspace. `checkoutId` can name a copy of the chat's checkout. */
  async function withMerger<Result>(
    chatId: string,
    task: (merger: Merger) => Promise<Result>,
    checkoutId = chatId,
  ): Promise<Result> {
    const { chat } = await loader.open(chatId);
    if (!chat.isolated) throw new AppError("chat_not_isolated");
    const merger = createMerger({
      chatId,
      chat: withLinkMapping(
        await (await checkouts.getCheckpoints(checkoutId)).getMergeEndpoint(),
        createLinkMapping(home, checkoutId),
      ),
      workspace: await (await checkouts.getCheckpoints(chat.workspaceId)).getMergeEndpoint(),
    });
    return mutexesByWorkspace.getOrInsertComputed(chat.workspaceId, () => pLimit(1))(task, merger);
  }

  async function findInstallCommand(checkoutId: string, manifests: string[]): Promise<string | undefined> {
    if (!manifests.length) return undefined;
    const { findInstallScript } = await import("@glassbox/agent");
    return findInstallScript((await checkouts.open(checkoutId)).sandbox.client, manifests);
  }

  /** Runs an operation that changes files, while no turn can run in the chat, and logs it. */
  async function runOperation(
    chatId: string,
    { actor, commandId }: Initiator,
    task: (merger: Merger) => Promise<MergeResult>,
  ): Promise<MergeResult> {
    const { log, chat } = await loader.openForWrite(chatId);
    return scheduler.runExclusive(chatId, async () => {
      // Otherwise only a turn does this, and a workspace may never have one.
      await Promise.all([chatId, chat.workspaceId].map((id) => checkouts.find(id)?.sandbox.refreshHiddenPaths()));
      const result = await withMerger(chatId, task);
      const writesConflicts = result.operation === "update" && !result.isUndo;
      if (result.conflictCount && !writesConflicts) return result;
      events.emit("queries");
      void checker.cancel(chatId);
      // The files have changed, so the command succeeds whatever fails from here on.
      try {
        const targetId = result.operation === "merge" ? chat.workspaceId : chatId;
        // A manifest with conflict markers cannot be parsed.
        const manifests = result.manifests.filter(
          (path) => !result.conflicts.some((conflict) => conflict.path === path),
        );
        result.installCommand = await findInstallCommand(targetId, manifests);
      } catch (error) {
        if (!isAppError(error)) logError(error, "find the install command of a merge");
      }
      if (result.fileCount || result.conflictCount || result.isUndo)
        await log
          .append(() => [{ body: { type: "files.merged", ...result }, actor, turnId: null }], commandId)
          .catch((error: unknown) => logError(error, "log a merge"));
      return result;
    });
  }

  const getStatus = (chatId: string): Promise<MergeStatus> => withMerger(chatId, (merger) => merger.getStatus());
  const getPreview = (chatId: string): Promise<MergePreview> => withMerger(chatId, (merger) => merger.preview());

  return {
    getStatus,
    preview: getPreview,

    async check(chatId) {
      const preview = assertNoConflicts(await getPreview(chatId));
      const checkout = await checkouts.open(chatId);
      return checker.check({
        chatId,
        preview,
        sides: [checkout, await checkouts.open(checkout.workspaceId)],
        update: (scratch) => withMerger(chatId, (merger) => merger.update(), scratch.id),
      });
    },

    apply: ({ chatId, fingerprint }, initiator) =>
      runOperation(chatId, initiator, async (merger) => ({ ...(await merger.merge(fingerprint)), operation: "merge" })),

    update: (chatId, initiator) =>
      runOperation(chatId, initiator, async (merger) => ({ ...(await merger.update()), operation: "update" })),

    undo: (chatId, initiator) =>
      runOperation(chatId, initiator, async (merger) => {
        const { undone, ...report } = await merger.undo();
        return { ...report, operation: undone, isUndo: true };
      }),

    async recoverMerges() {
      for (const chatId of listCheckoutIds(home))
        try {
          const directory = getCheckoutDirectory(home, chatId);
          const databasePath = getDatabasePath(directory, chatId);
          const isOpenable = existsSync(databasePath) && !readManifest(directory)?.ownerPid;
          // The status scans both sides, and a runner that starts first rolls back an interrupted transaction.
          if (isOpenable && hasPendingMerge(databasePath)) await getStatus(chatId);
        } catch (error) {
          if (!isAppError(error)) logError(error, "recover a merge");
        }
    },

    async prepareDeletion(chatId, force) {
      try {
        const unmerged = force ? undefined : (await getStatus(chatId)).unmerged;
        if (unmerged?.count) throw new AppError("chat_unmerged", unmerged);
      } catch (error) {
        if (!isAppError(error, "checkout_not_found")) throw error;
      }
      await checker.cancel(chatId);
    },
  };
}
