import { readFile } from "node:fs/promises";
import { AppError, Recording, type TurnOptions } from "@glassbox/protocol";
import type { RequiredRole } from "../auth/authorization.ts";
import type { ChatApprovals } from "../chats/approvals.ts";
import type { ChatChanges } from "../chats/changes.ts";
import type { ChatLoader } from "../chats/loader.ts";
import type { ChatMaintenance } from "../chats/maintenance.ts";
import type { ChatQueries } from "../chats/queries.ts";
import type { RequestTraces } from "../chats/request-traces.ts";
import type { ChatTurns } from "../chats/turns.ts";
import { installation } from "../installation.ts";
import { type CommandDefinitions, getAllFields } from "./definition.ts";

interface ChatCommandsDependencies {
  queries: ChatQueries;
  turns: ChatTurns;
  maintenance: ChatMaintenance;
  approvals: Pick<ChatApprovals, "answer">;
  changes: Pick<ChatChanges, "restore">;
  loader: Pick<ChatLoader, "appendEvent">;
  traces: Pick<RequestTraces, "get">;
}

/** `maxSteps` replaces the step limit that the owner has set, so only the owner may pass it. */
export const getTurnRole = ({ options }: { options?: TurnOptions }): RequiredRole =>
  options?.maxSteps ? "owner" : "editor";

const readTour = async (): Promise<Recording> => Recording.parse(JSON.parse(await readFile(installation.tour, "utf8")));

export function createChatCommands(dependencies: ChatCommandsDependencies): CommandDefinitions<"chat"> {
  const { queries, turns, maintenance, approvals, changes, loader, traces } = dependencies;
  return {
    "chat.list": { role: "viewer", handle: (_, { user }) => queries.list(user) },
    "chat.search": { role: "viewer", handle: ({ text }, { user }) => queries.search(text, user) },
    "chat.events": { role: "viewer", handle: ({ chatId, after, limit }) => queries.listEvents(chatId, after, limit) },
    "chat.export": { role: "viewer", handle: ({ chatId }) => queries.export(chatId) },
    "chat.image": { role: "viewer", handle: ({ chatId, imageId }) => queries.getImage(chatId, imageId) },
    "chat.trace": { role: "viewer", handle: ({ chatId, seq }) => traces.get(chatId, seq) },
    "chat.watch": {
      role: "viewer",
      handle({ type, chatId, after }, { chatWatcher }) {
        if (!chatWatcher) throw new AppError("socket_required", { command: type });
        return chatWatcher.watch(chatId, after);
      },
    },
    "chat.unwatch": { role: "viewer", handle: (_, { chatWatcher }) => chatWatcher?.unwatch() },
    "chat.wait": { role: "viewer", handle: ({ chatId, seq }, { signal }) => queries.waitForReply(chatId, seq, signal) },
    "chat.reply": { role: "viewer", handle: ({ chatId, seq }) => queries.getReply(chatId, seq) },

    "chat.start": {
      role: (command) => (command.newChatId ? "owner" : getTurnRole(command)),
      idempotency: "log",
      rateLimit: "message",
      handle: turns.startChat,
    },
    "chat.send": { role: getTurnRole, idempotency: "log", rateLimit: "message", handle: turns.sendMessage },
    "chat.continue": { role: getTurnRole, idempotency: "log", rateLimit: "message", handle: turns.continueTurn },
    "chat.stop": {
      role: "editor",
      idempotency: "memory",
      handle: ({ chatId, turnId }, { actor }) => turns.stopTurn(chatId, actor, turnId),
    },
    "chat.answer": {
      // Some decisions also require the owner: see `authorizeDecision`.
      role: "editor",
      idempotency: "memory",
      getAuditFields: ({ chatId, question, verdict }) => (verdict === "always" ? { chatId, question } : undefined),
      handle: (command, { user, actor }) => approvals.answer(command, user, actor),
    },
    "chat.approvePlan": { role: "editor", idempotency: "log", handle: turns.approvePlan },
    "chat.discardPlan": {
      role: "editor",
      handle: ({ chatId }, { actor }) => loader.appendEvent(chatId, { type: "plan.updated", tasks: [] }, actor),
    },
    "chat.replay": {
      role: "owner",
      idempotency: "memory",
      handle: async ({ recording, paced }, { actor }) => turns.replay(recording ?? (await readTour()), paced, actor),
    },

    "chat.model": {
      role: "editor",
      idempotency: "memory",
      handle: ({ chatId, model }, { actor }) => turns.setModel(chatId, model, actor),
    },
    "chat.mode": {
      role: "editor",
      idempotency: "memory",
      handle: ({ chatId, mode }, { actor }) => loader.appendEvent(chatId, { type: "mode.changed", mode }, actor),
    },
    "chat.rename": {
      role: "editor",
      handle: ({ chatId, title }, { actor }) => maintenance.rename(chatId, title, actor),
    },
    "chat.privacy": {
      role: "author",
      rateLimit: "message",
      getAuditFields: getAllFields,
      handle: ({ chatId, private: isPrivate }, { actor }) => maintenance.setPrivacy(chatId, isPrivate, actor),
    },
    "chat.restore": {
      role: "editor",
      idempotency: "memory",
      handle: ({ chatId, target }, context) => changes.restore(chatId, target, context),
    },
    "chat.fork": {
      role: "editor",
      idempotency: "memory",
      rateLimit: "message",
      handle: async ({ chatId, to, language }, context) => ({
        chatId: await maintenance.fork(chatId, context, to, language),
      }),
    },
    "chat.delete": {
      role: "authorOrOwner",
      idempotency: "memory",
      getAuditFields: getAllFields,
      handle: ({ chatId, force }, { actor }) => maintenance.delete(chatId, actor, force),
    },
  };
}
