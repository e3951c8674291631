// The terminals of each chat. A terminal belongs to its chat, so whoever may view the chat may watch it.
import { addAbortListener } from "node:events";
import {
  AppError,
  type ErrorInfo,
  MAX_TERMINALS_PER_CHAT,
  type TerminalOutput,
  type TerminalSize,
  type TerminalSummary,
  type User,
} from "@glassbox/protocol";
import type { ExecutionOptions } from "@glassbox/runner-protocol";
import type { SandboxTerminal } from "@glassbox/sandbox";
import type { ChatRepository } from "@glassbox/store";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import type { AppEvents } from "../app-events.ts";
import { canRunUnsandboxed } from "../auth/authorization.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import type { LogError } from "../logger.ts";
import { createTerminalApprovals, type TerminalApprovals } from "./approvals.ts";
import { createGitRequestHandler } from "./git-requests.ts";
import { withStartupInstall } from "./startup-install.ts";

const READ_TIMEOUT_MS = 25_000;
const MAX_REMEMBERED_WRITES = 1000;

interface TerminalRef {
  chatId: string;
  terminalId: string;
}

export interface Terminals {
  list(chatId: string): TerminalSummary[];
  open(chatId: string, user: User): Promise<TerminalSummary>;
  read(ref: TerminalRef, offset: number | undefined, signal?: AbortSignal): Promise<TerminalOutput>;
  /** Ignores a repeated `commandId`, which a client sends again after it reconnects. */
  write(ref: TerminalRef, user: User, text: string, commandId: string): Promise<void>;
  resize(ref: TerminalRef, user: User, size: TerminalSize): Promise<void>;
  decide(ref: TerminalRef, user: User, approvalId: string, isApproved: boolean): void;
  close(ref: TerminalRef, user: User): Promise<void>;
}

interface TerminalsDependencies {
  chats: Pick<ChatRepository, "get" | "listEvents">;
  checkouts: Pick<CheckoutService, "openByRef">;
  events: AppEvents;
  logError: LogError;
}

interface Entry {
  chatId: string;
  number: number;
  terminal: SandboxTerminal;
  approvals: TerminalApprovals;
  gitError?: ErrorInfo;
  /** Aborts when the shell has exited. */
  signal: AbortSignal;
}

const toSummary = ({ terminal, number, approvals, gitError, signal }: Entry): TerminalSummary => ({
  id: terminal.id,
  number,
  running: !signal.aborted,
  sandboxed: terminal.isSandboxed,
  approvals: approvals.list(),
  gitError,
});

export function createTerminals({ chats, checkouts, events, logError }: TerminalsDependencies): Terminals {
  const entries = new Map<string, Entry>();
  const pendingReads = new Set<AbortController>();
  const writtenCommandIds = new LRUCache<string, true>({ max: MAX_REMEMBERED_WRITES });
  const openMutex = pLimit(1);

  const notifyChange = (): void => void events.emit("queries");
  const listEntries = (chatId: string): Entry[] => [...entries.values()].filter((entry) => entry.chatId === chatId);

  function getEntry({ chatId, terminalId }: TerminalRef): Entry {
    const entry = entries.get(terminalId);
    if (entry?.chatId !== chatId) throw new AppError("terminal_not_found");
    return entry;
  }

  function getWritableEntry(ref: TerminalRef, user: User): Entry {
    const entry = getEntry(ref);
    if (!entry.terminal.isSandboxed && !canRunUnsandboxed(user)) throw new AppError("terminal_requires_owner");
    return entry;
  }

  async function openTerminal(chatId: string, user: User): Promise<TerminalSummary> {
    const chat = await chats.get(chatId);
    if (!chat) throw new AppError("chat_not_found", { chatId });
    const numbers = listEntries(chatId).map(({ number }) => number);
    if (numbers.length >= MAX_TERMINALS_PER_CHAT) throw new AppError("terminal_limit_reached");
    const checkout = await checkouts.openByRef({ workspaceId: chat.workspaceId, chatId });
    const controller = new AbortController();
    const { signal } = controller;
    const approvals = createTerminalApprovals(notifyChange);
    const [firstEvent] = await chats.listEvents(chatId, 0, 1);
    const { client } = checkout.sandbox;
    const requestHostAccess: ExecutionOptions["requestHostAccess"] = (host, hostSignal) =>
      approvals.request(host.name, { kind: "host", ...host }, hostSignal);
    const needsInstall = Boolean((await client.remoteDependencies?.listUninstalled())?.length);
    const shell: SandboxTerminal = await checkout.sandbox.openTerminal({
      allowUnsandboxed: canRunUnsandboxed(user),
      startsPaused: needsInstall,
      requestHostAccess,
      onEvent: createGitRequestHandler({
        checkout,
        approvals,
        chatCreatedAt: firstEvent?.at ?? 0,
        signal,
        logError,
        reply: (requestId, reply) => shell.reply(requestId, reply),
        setGitError(error) {
          if (error === entry.gitError) return;
          entry.gitError = error;
          notifyChange();
        },
      }),
    });
    const terminal = needsInstall ? withStartupInstall(shell, client, requestHostAccess) : shell;
    const entry: Entry = { chatId, number: Math.max(0, ...numbers) + 1, terminal, approvals, signal };
    entries.set(terminal.id, entry);
    void terminal.exited.then(() => {
      controller.abort();
      notifyChange();
    });
    notifyChange();
    return toSummary(entry);
  }

  async function closeEntry({ terminal }: Entry): Promise<void> {
    entries.delete(terminal.id);
    notifyChange();
    await terminal.close();
  }

  async function closeOrphans(): Promise<void> {
    for (const entry of [...entries.values()]) if (!(await chats.get(entry.chatId))) await closeEntry(entry);
  }

  events.on("chats", () => void closeOrphans().catch((error: unknown) => logError(error, "close a chat's terminals")));
  // A waiting read was authorized when it began. It ends here, so that its client is authorized again.
  events.on("access", () => {
    for (const controller of pendingReads) controller.abort();
  });

  return {
    list: (chatId) => listEntries(chatId).map(toSummary),
    open: (chatId, user) => openMutex(openTerminal, chatId, user),
    close: (ref, user) => closeEntry(getWritableEntry(ref, user)),
    decide: (ref, user, approvalId, isApproved) => getEntry(ref).approvals.decide(user, approvalId, isApproved),

    async read(ref, offset, signal) {
      const { terminal } = getEntry(ref);
      const controller = new AbortController();
      using _timer = setTimeout(() => controller.abort(), READ_TIMEOUT_MS);
      using _listener = signal && addAbortListener(signal, () => controller.abort());
      pendingReads.add(controller);
      return await terminal.read(offset, controller.signal).finally(() => pendingReads.delete(controller));
    },

    async write(ref, user, text, commandId) {
      const { terminal, signal } = getWritableEntry(ref, user);
      if (signal.aborted || writtenCommandIds.has(commandId)) return;
      writtenCommandIds.set(commandId, true);
      await terminal.write(text);
    },

    async resize(ref, user, size) {
      const { terminal, signal } = getWritableEntry(ref, user);
      if (!signal.aborted) await terminal.resize(size);
    },
  };
}
