// Keeps chats running while clients disconnect and the model fails, then compares each client's events with the log.
import assert from "node:assert";
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { ClientMessages, MessageReceipt, ServerMessages, StoredEvent, TurnOutcome } from "@glassbox/protocol";
import { type MockResponse, mockCommand, mockHttpError, mockText, mockToolCall } from "@glassbox/testing";
import { io, type Socket } from "socket.io-client";
import { connectClient, connectInvitedUser, type SendCommand } from "./client.ts";
import { filterEvents } from "./events.ts";
import { createRange } from "./range.ts";
import type { TestEnv } from "./test-env.ts";

const USER_COUNT = 4;
const MODEL_FAILURE_RATE = 0.12;
const DISCONNECT_INTERVAL_MS = 100;
const PAUSE_BETWEEN_TURNS_MS = 300;
const CATCH_UP_TIMEOUT_MS = 10_000;

interface EnduranceResult {
  /** The number of turns that ended with each outcome. */
  turnCounts: Partial<Record<TurnOutcome, number>>;
  disconnectCount: number;
  eventCount: number;
}

/** A reconnecting client that tracks what the page would: the stored events and the text that is streaming. */
interface Watcher {
  socket: Socket<ServerMessages, ClientMessages>;
  chatId: string;
  events: StoredEvent[];
  /** The number of responses whose streamed text differed from their stored text. */
  mismatchCount: number;
}

const pickRandom = <Item>(items: Item[]): Item => items[randomInt(items.length)] as Item;

function createRandomResponse(): MockResponse {
  const path = `f${randomInt(30)}.txt`;
  const text = `第${Math.random()}段 🙂 `.repeat(20);
  const streamedText = mockText(text, { chunkDelayMs: 20, chunkLength: 12 });
  if (Math.random() < MODEL_FAILURE_RATE)
    return pickRandom<MockResponse>([
      mockHttpError(500, { error: { message: "Overloaded" } }),
      mockHttpError(429, { error: { message: "Slow down" } }, { "retry-after-ms": "200" }),
      mockHttpError(401, { error: { message: "No" } }),
      { ...streamedText, interruption: "reset" },
      { ...streamedText, interruption: "close" },
    ]);
  return pickRandom([
    streamedText,
    mockToolCall("read_file", { path }, streamedText),
    mockToolCall("write_file", { path, content: text }, streamedText),
    mockToolCall("search_text", { pattern: String(randomInt(100, 1000)) }, streamedText),
    mockCommand(`seq ${randomInt(3000)}; sleep 0.2`),
  ]);
}

function startWatcher(origin: string, cookie: string, chatId: string): Watcher {
  const socket: Watcher["socket"] = io(origin, {
    extraHeaders: { cookie },
    forceNew: true,
    reconnectionDelay: 200,
    transports: [pickRandom(["websocket", "websocket", "polling"])],
  });
  const watcher: Watcher = { socket, chatId, events: [], mismatchCount: 0 };
  let streamedText = "";
  socket.on("connect", () =>
    socket.emit(
      "command",
      { id: "watch", command: { type: "chat.watch", chatId, after: watcher.events.length } },
      () => {},
    ),
  );
  socket.on("events", ({ events, fresh }) => {
    if (fresh) streamedText = "";
    for (const event of events) {
      if (event.type === "text.delta") streamedText += event.text;
      if (event.type === "reply.finished" && !fresh && event.text !== streamedText) watcher.mismatchCount++;
      if (event.type.startsWith("reply.")) streamedText = "";
      if ("seq" in event) watcher.events.push(event);
    }
  });
  return watcher;
}

/** Resolves when `watcher` has `eventCount` events, or after a timeout, so that the caller can report the difference. */
async function waitForCatchUp(watcher: Watcher, eventCount: number): Promise<void> {
  const deadline = performance.now() + CATCH_UP_TIMEOUT_MS;
  while (watcher.events.length < eventCount && performance.now() < deadline) await sleep(20);
}

/** Sends a new message after each turn until `deadline`, a `performance.now()` timestamp. */
async function runTurnsUntil(deadline: number, sendCommand: SendCommand, firstReceipt: MessageReceipt): Promise<void> {
  let receipt = firstReceipt;
  for (;;) {
    assert((await sendCommand({ type: "chat.wait", ...receipt })).ok);
    await sleep(PAUSE_BETWEEN_TURNS_MS);
    if (performance.now() > deadline) return;
    const response = await sendCommand({ type: "chat.send", chatId: receipt.chatId, text: "More." });
    assert(response.ok || response.category === "rate_limited", response.message);
    if (response.ok) receipt = response.result;
  }
}

/** Starts new turns for `size.ms` milliseconds. Throws if a client ends with events that differ from the log. */
export async function runEnduranceTest(
  testEnv: TestEnv,
  origin: string,
  size: { chats: number; clients: number; ms: number },
): Promise<EnduranceResult> {
  let deadline = Infinity;
  testEnv.model.setDefaultResponse(() => {
    // Recorded requests would exhaust memory in a long run.
    testEnv.model.requests.length = 0;
    // Otherwise the last turns could continue for several times as long as a short run.
    return performance.now() < deadline ? createRandomResponse() : mockText("Done.");
  });
  const owner = await connectClient(origin);
  const noLimits = { steps: null, chatTokens: null, chatCost: null, dayTokens: null, dayCost: null };
  assert((await owner.sendCommand({ type: "settings.save", ceilings: noLimits })).ok);
  const users = await Promise.all(
    createRange(USER_COUNT).map((index) => connectInvitedUser(testEnv, origin, "editor", `Editor ${index}`)),
  );
  const getCyclic = <Item>(items: Item[], index: number): Item => items[index % items.length] as Item;
  const startCommand = { type: "chat.start", workspaceId: owner.overview.startWorkspaceId, text: "Go." } as const;
  const receipts = await Promise.all(
    createRange(size.chats).map(async (index) => (await getCyclic(users, index).sendCommand(startCommand)).result),
  );
  const watchers = createRange(size.clients).map((index) =>
    startWatcher(origin, getCyclic(users, index).cookie, getCyclic(receipts, index).chatId),
  );

  const result: EnduranceResult = { turnCounts: {}, disconnectCount: 0, eventCount: 0 };
  const disconnectTimer = setInterval(() => {
    const { socket } = pickRandom(watchers);
    if (!socket.connected) return;
    result.disconnectCount++;
    socket.io.engine.close();
  }, DISCONNECT_INTERVAL_MS);
  deadline = performance.now() + size.ms;
  await Promise.all(
    receipts.map((receipt, index) => runTurnsUntil(deadline, getCyclic(users, index).sendCommand, receipt)),
  ).finally(() => clearInterval(disconnectTimer));

  for (const { chatId } of receipts) {
    const { events } = (await owner.sendCommand({ type: "chat.export", chatId })).result;
    result.eventCount += events.length;
    for (const { outcome } of filterEvents(events, "run.finished"))
      result.turnCounts[outcome] = (result.turnCounts[outcome] ?? 0) + 1;
    for (const watcher of watchers.filter((candidate) => candidate.chatId === chatId)) {
      await waitForCatchUp(watcher, events.length);
      assert.deepEqual([watcher.mismatchCount, watcher.events], [0, events]);
    }
  }
  assert.deepEqual(testEnv.model.validationErrors, []);
  assert(result.turnCounts.done, 'No turn ended with the outcome "done".');
  for (const { socket } of [owner, ...users, ...watchers]) socket.close();
  return result;
}
