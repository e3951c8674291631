import {
  type Actor,
  AppError,
  type ApprovalRequestedEvent,
  type CommandOf,
  getGrantsForRequest,
  getPendingApprovals,
  isAwaitingApproval,
  type SandboxGrant,
  type StoredEvent,
  type User,
} from "@glassbox/protocol";
import type { ChatRepository } from "@glassbox/store";
import type { AppEvents } from "../app-events.ts";
import { authorizeDecision } from "../auth/authorization.ts";
import type { GrantService } from "../checkouts/grants.ts";
import type { WorkspaceService } from "../checkouts/workspace-service.ts";
import type { LogError } from "../logger.ts";
import type { TypedSecrets } from "../secrets/typed-secrets.ts";
import type { ChatLoader, OpenChat } from "./loader.ts";
import type { ChatLog } from "./log.ts";
import type { TurnExecutorFactory } from "./turn-executors.ts";
import type { TurnScheduler } from "./turn-scheduler.ts";
import { buildInterruptionEvents, isOwnedByOtherProcess } from "./turn-state.ts";

export interface ChatApprovals {
  /** Records the answer if it is the first. The decision "always" also adds the request's grants to the workspace. */
  answer(command: CommandOf<"chat.answer">, user: User, actor: Actor): Promise<void>;
  /**
   * Resumes the turns that were awaiting an approval when their process ended, and ends the other unfinished ones.
   * Isolated chats are recovered in the background, because their runners may have to wait for a pod.
   */
  recoverTurns(): Promise<void>;
}

interface ChatApprovalsDependencies {
  repository: Pick<ChatRepository, "list" | "claim">;
  loader: Pick<ChatLoader, "open" | "openForWrite">;
  scheduler: Pick<TurnScheduler, "isRunning" | "resume">;
  executors: Pick<TurnExecutorFactory, "prepareLive">;
  workspaces: Pick<WorkspaceService, "get">;
  grants: Pick<GrantService, "add">;
  typedSecrets: Pick<TypedSecrets, "maskText">;
  events: AppEvents;
  logError: LogError;
}

function getPendingRequest(events: readonly StoredEvent[], seq: number): ApprovalRequestedEvent {
  const request = getPendingApprovals(events).find((pending) => pending.seq === seq);
  if (request) return request;
  const actor = events.find((event) => event.type === "approval.answered" && event.question === seq)?.actor;
  throw actor?.kind === "person"
    ? new AppError("approval_already_answered", { userName: actor.name })
    : new AppError("approval_not_pending");
}

/** Returns the grants that the answer adds. */
async function appendAnswer(
  log: ChatLog,
  command: CommandOf<"chat.answer">,
  user: User,
  actor: Actor,
): Promise<SandboxGrant[]> {
  const { question, verdict, note, replies } = command;
  let grants: SandboxGrant[] = [];
  await log.append(() => {
    const { ask, callId, turnId } = getPendingRequest(log.events, question);
    authorizeDecision(user, ask, verdict);
    if (verdict === "always") {
      grants = getGrantsForRequest(ask);
      if (!grants.length) throw new AppError("approval_not_persistable");
    }
    return [{ body: { type: "approval.answered", callId, question, verdict, note, replies }, actor, turnId }];
  });
  return grants;
}

export function createChatApprovals(dependencies: ChatApprovalsDependencies): ChatApprovals {
  const { repository, loader, scheduler, executors, workspaces, grants, typedSecrets, events, logError } = dependencies;

  /** Takes over a turn that awaits an approval and that no process runs. If it cannot run, it ends as interrupted. */
  async function resumeTurn({ log, chat }: OpenChat): Promise<void> {
    if (scheduler.isRunning(log.id) || isOwnedByOtherProcess(chat) || log.writeFailure) return;
    if (!isAwaitingApproval(log.events)) return;
    const executor = await executors.prepareLive(chat).catch((error: unknown) => logError(error, "resume a turn"));
    if (executor) {
      await repository.claim(log.id);
      scheduler.resume(log, executor);
    } else await log.append(() => buildInterruptionEvents(log));
  }

  /** Masks one text at a time, so that a value in several gets one mask. */
  async function maskAnswer({ chat }: OpenChat, command: CommandOf<"chat.answer">): Promise<CommandOf<"chat.answer">> {
    const maskText = (text: string): Promise<string> => typedSecrets.maskText(chat, text);
    const note = command.note?.trim() ? await maskText(command.note.trim()) : undefined;
    return { ...command, note, replies: command.replies && (await Array.fromAsync(command.replies, maskText)) };
  }

  return {
    async answer(command, user, actor) {
      const opened = await loader.openForWrite(command.chatId);
      await resumeTurn(opened);
      // Loaded first, so that the grants are added before the turn's next step reads them.
      const workspace = await workspaces.get(opened.chat.workspaceId);
      const answer = await maskAnswer(opened, command);
      for (const grant of await appendAnswer(opened.log, answer, user, actor)) await grants.add(workspace, grant);
      events.emit("chat", command.chatId);
    },

    async recoverTurns() {
      for (const { id, running, isolated } of await repository.list()) {
        if (!running) continue;
        const recovery = loader.open(id).then(resumeTurn);
        if (isolated) recovery.catch((error: unknown) => logError(error, "recover a turn"));
        else await recovery;
      }
    },
  };
}
