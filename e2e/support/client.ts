// Socket clients for tests that talk to the built server.
import { randomUUID } from "node:crypto";
import type {
  ApprovalDecision,
  ChatEvent,
  Command,
  CommandResults,
  ErrorCategory,
  ErrorInfo,
  Overview,
  PermissionRequest,
  TurnOptions,
} from "@glassbox/protocol";
import { io, type ManagerOptions, type Socket, type SocketOptions } from "socket.io-client";
import type { ChatEventOfType } from "./events.ts";
import { OWNER_TOKEN, type TestEnv } from "./test-env.ts";

/** A command's response with the fields of both outcomes, so that a test can read either without narrowing. */
interface TestResponse<Result> extends Partial<ErrorInfo> {
  ok: boolean;
  result: Result;
  category?: ErrorCategory;
}

export type SendCommand = <Sent extends Command>(
  command: Sent,
  id?: string,
) => Promise<TestResponse<CommandResults[Sent["type"]]>>;

export interface TestClient {
  socket: Socket;
  /** Undefined at run time if the server rejected the connection. */
  overview: Overview & { startWorkspaceId: string };
  sendCommand: SendCommand;
}

export async function connectClient(
  origin: string,
  options: Partial<ManagerOptions & SocketOptions> = { auth: { token: OWNER_TOKEN } },
): Promise<TestClient> {
  const socket = io(origin, { reconnection: false, forceNew: true, ...options });
  const overview = await new Promise((resolve) =>
    socket.on("overview", resolve).on("connect_error", () => resolve(undefined)),
  );
  return {
    socket,
    overview: overview as TestClient["overview"],
    sendCommand: (command, id = randomUUID()) => socket.emitWithAck("command", { id, command }),
  };
}

/** Redeems a sign-in link, and returns the session's `name=value` for a Cookie header. */
export async function getSessionCookie(link: string): Promise<string> {
  const { origin, hash } = new URL(link);
  const response = await fetch(`${origin}/signin`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ key: hash.replace("#key=", "") }),
  });
  const cookie = response.headers.get("set-cookie");
  if (!cookie) throw new Error(`POST /signin responded ${response.status} with no cookie.`);
  return cookie.replace(/;.*/, "");
}

/** Returns the link that `glassbox invite` prints. */
export async function createInvitation(
  testEnv: TestEnv,
  role: string,
  name = `The ${role}`,
  ...flags: string[]
): Promise<string> {
  return (await testEnv.runCli("invite", "--name", name, "--role", role, ...flags)).stdout.trim();
}

export async function connectInvitedUser(
  testEnv: TestEnv,
  origin: string,
  role: string,
  name?: string,
  ...flags: string[]
): Promise<TestClient & { cookie: string }> {
  const cookie = await getSessionCookie(await createInvitation(testEnv, role, name, ...flags));
  return { cookie, ...(await connectClient(origin, { extraHeaders: { cookie } })) };
}

export interface WatchedChat {
  chatId: string;
  workspaceId: string;
  sendCommand: SendCommand;
  /** Every event received so far, deltas included. */
  events: ChatEvent[];
  /** Returns the first event of one of `types` after the event that the previous call returned. */
  waitForEvent<Type extends ChatEvent["type"]>(...types: Type[]): Promise<ChatEventOfType<Type>>;
  answerApproval(
    request: { seq: number },
    decision: ApprovalDecision,
    note?: string,
    sendAs?: SendCommand,
  ): Promise<TestResponse<null>>;
  /** Answers every approval request with `decision` until the turn ends, and returns the requests. */
  answerAllApprovals(decision?: ApprovalDecision): Promise<PermissionRequest[]>;
}

/** Starts a chat as the owner, and subscribes to its events. */
export async function startWatchedChat(origin: string, options: TurnOptions = {}, text = "Go."): Promise<WatchedChat> {
  const { socket, overview, sendCommand } = await connectClient(origin);
  const workspaceId = overview.startWorkspaceId;
  const { chatId } = (await sendCommand({ type: "chat.start", workspaceId, text, options })).result;
  const events: ChatEvent[] = [];
  socket.on("events", (batch: { events: ChatEvent[] }) => events.push(...batch.events));
  await sendCommand({ type: "chat.watch", chatId, after: 0 });

  let nextIndex = 0;
  async function waitForEvent<Type extends ChatEvent["type"]>(...types: Type[]): Promise<ChatEventOfType<Type>> {
    for (;;) {
      while (nextIndex < events.length) {
        const event = events[nextIndex++];
        if (types.some((type) => type === event?.type)) return event as ChatEventOfType<Type>;
      }
      await new Promise((resolve) => socket.once("events", resolve));
    }
  }

  const answerApproval: WatchedChat["answerApproval"] = ({ seq }, verdict, note, sendAs = sendCommand) =>
    sendAs({ type: "chat.answer", chatId, question: seq, verdict, note });

  async function answerAllApprovals(decision: ApprovalDecision = "once"): Promise<PermissionRequest[]> {
    const requests: PermissionRequest[] = [];
    for (;;) {
      const event = await waitForEvent("approval.requested", "run.finished");
      if (event.type === "run.finished") return requests;
      requests.push(event.ask);
      await answerApproval(event, decision);
    }
  }

  return { chatId, workspaceId, sendCommand, events, waitForEvent, answerApproval, answerAllApprovals };
}
