// One ACP session, which is one chat. The chat is created by the first prompt, with the session's id.
import { setTimeout } from "node:timers/promises";
import type { AgentContext, ContentBlock, McpServer, SessionUpdate, StopReason } from "@agentclientprotocol/sdk";
import {
  AppError,
  type ChatEvent,
  type ChatView,
  type CommandOf,
  EMPTY_VIEW,
  type EventOfType,
  findLatestPlan,
  fromErrorInfo,
  getActiveEvents,
  isTaskOpen,
  MAX_UPLOAD_BYTES,
  type MessageReceipt,
  type Mode,
  reduceView,
  type Settings,
  type TurnResult,
  uploadInParts,
  type WorkspaceSummary,
} from "@glassbox/protocol";
import pLimit from "p-limit";
import { type Editor, requestPlanApproval } from "./approvals.ts";
import { createCommandChannel, type ServerLocator } from "./command-channel.ts";
import { toServerConfig } from "./mcp-servers.ts";
import { buildSessionOptions, type SessionOptions } from "./options.ts";
import { createPendingApprovals } from "./pending-approvals.ts";
import { buildMessage } from "./prompt.ts";
import { createNotice, createUpdateTranslator } from "./updates.ts";

const RECONNECT_INTERVAL_MS = 1000;

const BUILT_IN_COMMANDS = [
  { name: "browser", description: "Show a link that opens this chat in the browser" },
  { name: "compact", description: "Summarize the chat, to free the model's context" },
];

type Selection = Pick<ChatView, "mode" | "modelId">;

export interface SessionDependencies extends Pick<Editor, "sessionId" | "supportsForms"> {
  client: AgentContext;
  locator: ServerLocator;
  workspace: WorkspaceSummary;
  models: Settings["models"];
  /** The editor's own servers, which only this chat gets. */
  mcpServers: McpServer[];
  /** Reports a failure that no request is waiting for. */
  logError(error: unknown): void;
}

export interface Session extends AsyncDisposable {
  /** Continues the existing chat that has the session's id. With `sendsHistory`, it first sends the chat to the editor. */
  loadChat(sendsHistory: boolean): Promise<void>;
  announceCommands(): Promise<void>;
  getOptions(): SessionOptions;
  setMode(mode: Mode): Promise<void>;
  setModel(modelId: string | null): Promise<void>;
  /** Resolves when the turn ends, and rejects if it fails. */
  runPrompt(blocks: ContentBlock[]): Promise<StopReason>;
  /** Stops the chat's turn, whoever started it. */
  cancelTurn(): void;
}

function toStopReason({ outcome, reason, error, ceiling }: TurnResult): StopReason {
  if (outcome === "done") return "end_turn";
  if (outcome === "stopped") return "cancelled";
  if (outcome === "limit") return ceiling && ceiling !== "steps" ? "max_tokens" : "max_turn_requests";
  throw error ? fromErrorInfo(error) : new AppError("unexpected", { reason: reason ?? `The turn was ${outcome}.` });
}

export function createSession(dependencies: SessionDependencies): Session {
  const { sessionId, client, locator, workspace, models, mcpServers, supportsForms, logError } = dependencies;
  const chatId = sessionId;
  const editor = { client, sessionId, supportsForms, root: workspace.path };
  const translator = createUpdateTranslator(workspace.path);
  /** Orders commands and events, so that a message's `seq` is known before its event is handled. */
  const mutex = pLimit(1);
  /** The turns that prompts wait for, by the `seq` of their messages. */
  const waitersBySeq = new Map<number, PromiseWithResolvers<TurnResult>>();
  /** Before the chat exists, `view` holds the mode and the model that its first message will have. */
  let view = EMPTY_VIEW;
  let chatExists = false;
  let isWatching = false;
  let isClosed = false;
  let cancelCount = 0;
  let planController: AbortController | undefined;

  const channel = createCommandChannel(locator.connect, {
    onEvents: (events) => void mutex(() => handleEvents(events)).catch(logError),
    onLost(error) {
      if (isWatching) resumeWatching().catch(logError);
      isWatching = false;
      void mutex(() => {
        approvals.withdrawAll();
        for (const { reject } of waitersBySeq.values()) reject(error);
        waitersBySeq.clear();
      });
    },
  });
  const { send } = channel;
  const approvals = createPendingApprovals({ editor, send, cancelTurn, findCall: translator.findCall, logError });

  async function sendUpdates(updates: SessionUpdate[]): Promise<void> {
    for (const update of updates) await client.notify("session/update", { sessionId, update });
  }

  function listViewUpdates(previous: ChatView): SessionUpdate[] {
    const { title, mode, modelId } = view;
    const updates: SessionUpdate[] = title === previous.title ? [] : [{ sessionUpdate: "session_info_update", title }];
    if (mode !== previous.mode) updates.push({ sessionUpdate: "current_mode_update", currentModeId: mode });
    if (mode !== previous.mode || modelId !== previous.modelId)
      updates.push({ sessionUpdate: "config_option_update", configOptions: getOptions().configOptions });
    return updates;
  }

  function endTurn(result: TurnResult, seq = Infinity): void {
    for (const [messageSeq, { resolve }] of waitersBySeq) {
      if (messageSeq > seq) continue;
      waitersBySeq.delete(messageSeq);
      resolve(result);
    }
  }

  /** The editor already shows a message that it sent. A change of model is stored just before that message. */
  function isOwnMessage({ seq }: EventOfType<"message.sent">, events: ChatEvent[]): boolean {
    const isAfterModelChange = events.some((event) => event.type === "model.changed" && event.seq === seq - 1);
    return waitersBySeq.has(seq) || (isAfterModelChange && waitersBySeq.has(seq - 1));
  }

  async function handleEvents(batch: ChatEvent[]): Promise<void> {
    const previous = view;
    const events = batch.filter((event) => !("seq" in event) || event.seq > previous.seq);
    view = reduceView(view, events);
    for (const event of events) {
      if (event.type !== "message.sent" || !isOwnMessage(event, events))
        await sendUpdates(translator.translateEvent(event));
      approvals.observeEvent(event);
      if (event.type === "run.started") planController?.abort();
    }
    await sendUpdates(listViewUpdates(previous));
    approvals.askEditor();
    for (const event of events) {
      if (event.type === "run.finished") endTurn(event, event.seq);
      if (event.type === "log.failed") endTurn({ ...event, outcome: "failed" });
    }
  }

  async function ensureWatching(): Promise<void> {
    if (isWatching) return;
    await send({ type: "chat.watch", chatId, after: view.seq });
    isWatching = true;
  }

  /** Follows the chat on the next server. Starting one here would compete with a server that is taking over. */
  async function resumeWatching(): Promise<void> {
    do await setTimeout(RECONNECT_INTERVAL_MS);
    while (!isClosed && !(await locator.isServerRunning()));
    if (!isClosed) await mutex(ensureWatching);
  }

  /** Sent before each turn, because a server does not store them and may have been replaced. */
  async function attachServers(servers: McpServer[]): Promise<void> {
    if (!mcpServers.length) return;
    const configs = Object.fromEntries(servers.map((server) => [server.name, toServerConfig(server)]));
    await send({ type: "mcp.attach", sessionChatId: chatId, servers: configs });
  }

  async function runTurn(startTurn: () => Promise<MessageReceipt>): Promise<TurnResult> {
    const waiter = Promise.withResolvers<TurnResult>();
    await mutex(async () => {
      await attachServers(mcpServers);
      const { seq } = await startTurn();
      chatExists = true;
      await ensureWatching();
      waitersBySeq.set(seq, waiter);
    });
    return waiter.promise;
  }

  async function sendMessage(blocks: ContentBlock[]): Promise<MessageReceipt> {
    const checkout = { workspaceId: workspace.id, chatId: chatExists ? chatId : undefined };
    const message = await buildMessage(blocks, workspace.path, async ({ path, base64 }) => {
      const bytes = Buffer.from(base64, "base64");
      if (bytes.length > MAX_UPLOAD_BYTES) throw new AppError("uploaded_file_too_large", { path });
      const readBase64 = (start: number, end: number): string => bytes.toString("base64", start, end);
      return uploadInParts(send, checkout, { path, size: bytes.length, readBase64 });
    });
    if (chatExists) return send({ type: "chat.send", chatId, ...message });
    const selection = { options: { mode: view.mode }, model: view.modelId ?? undefined };
    return send({ type: "chat.start", workspaceId: workspace.id, newChatId: chatId, ...selection, ...message });
  }

  /** If the turn that began after `startSeq` proposed a plan and the user approves it, returns the command that starts it. */
  async function confirmPlan(startSeq: number): Promise<CommandOf<"chat.approvePlan"> | undefined> {
    const plan = findLatestPlan(view.items);
    if (plan?.kind !== "step" || !plan.isProposal || (plan.seq ?? 0) < startSeq || view.turn) return undefined;
    const { tasks, callId = "" } = plan;
    if (!tasks.some(isTaskOpen)) return undefined;
    planController = new AbortController();
    const { signal } = planController;
    const aborted = new Promise<false>((resolve) => signal.addEventListener("abort", () => resolve(false)));
    const isApproved = await Promise.race([aborted, requestPlanApproval({ ...editor, signal }, callId, tasks)]);
    // The request replaced the step's content, and an editor shows a rejected step as such.
    await sendUpdates([{ sessionUpdate: "tool_call_update", toolCallId: callId, status: "completed" }]);
    return isApproved ? { type: "chat.approvePlan", chatId, tasks, after: view.seq } : undefined;
  }

  async function showBrowserLink(): Promise<StopReason> {
    const link = new URL((await send({ type: "me.link" })).link);
    if (chatExists) link.pathname = `/chats/${chatId}`;
    await sendUpdates([createNotice(`[Open in the browser](${link}). The link signs you in once, within 10 minutes.`)]);
    return "end_turn";
  }

  async function runPrompt(blocks: ContentBlock[]): Promise<StopReason> {
    const [firstBlock] = blocks;
    if (firstBlock?.type === "text" && firstBlock.text.trim() === "/browser") return showBrowserLink();
    const [startSeq, startCancelCount] = [view.seq, cancelCount];
    const isCancelled = (): boolean => cancelCount > startCancelCount;
    let result = await runTurn(() => sendMessage(blocks));
    const approval = result.outcome === "done" && !isCancelled() && (await confirmPlan(startSeq));
    if (approval) result = await runTurn(() => send(approval));
    return isCancelled() ? "cancelled" : toStopReason(result);
  }

  function cancelTurn(): void {
    cancelCount++;
    planController?.abort();
    // Not awaited in the mutex, because the command responds only after the turn's last events.
    mutex(() => chatExists)
      .then((exists) => exists && send({ type: "chat.stop", chatId }))
      .catch(logError);
  }

  const getOptions = (): SessionOptions => buildSessionOptions(view, models);

  const updateSelection = (
    selection: Partial<Selection>,
    command: CommandOf<"chat.mode" | "chat.model">,
  ): Promise<void> =>
    mutex(async () => {
      if (chatExists) await send(command);
      view = { ...view, ...selection };
    });

  return {
    getOptions,
    runPrompt,
    cancelTurn,
    setMode: (mode) => updateSelection({ mode }, { type: "chat.mode", chatId, mode }),
    setModel: (modelId) => updateSelection({ modelId }, { type: "chat.model", chatId, model: modelId }),

    loadChat: (sendsHistory) =>
      mutex(async () => {
        const { events } = await send({ type: "chat.export", chatId });
        chatExists = true;
        view = reduceView(EMPTY_VIEW, events);
        for (const event of getActiveEvents(events)) {
          const updates = translator.translateEvent(event);
          if (sendsHistory) await sendUpdates(updates);
          approvals.observeEvent(event);
        }
        await ensureWatching();
      }),

    async announceCommands() {
      const skills = await send({ type: "skills.list", workspaceId: workspace.id });
      const commands = [...skills, ...BUILT_IN_COMMANDS].map(({ name, description }) => ({ name, description }));
      const availableCommands = [...new Map(commands.map((command) => [command.name, command])).values()];
      await sendUpdates([{ sessionUpdate: "available_commands_update", availableCommands }]);
    },

    async [Symbol.asyncDispose]() {
      isClosed = true;
      if (await mutex(() => waitersBySeq.size)) await send({ type: "chat.stop", chatId }).catch(logError);
      if (isWatching) await attachServers([]).catch(logError);
      endTurn({ outcome: "stopped" });
      planController?.abort();
      await channel[Symbol.asyncDispose]();
    },
  };
}
