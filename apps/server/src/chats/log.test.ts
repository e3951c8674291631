import type { EventBody } from "@glassbox/protocol";
import { createGate } from "@glassbox/testing";
import { afterEach, expect, test, vi } from "vitest";
import { createTestLog } from "./log.fixture.ts";
import type { ChatLog, StagingWriter } from "./log.ts";

afterEach(() => vi.useRealTimers());

const appendBody = (log: ChatLog, body: EventBody): Promise<unknown> =>
  log.append(() => [{ body, actor: { kind: "agent" }, turnId: "turn" }]);

/** Returns an array to which each batch is appended, as the text of its deltas and the types of its events. */
function recordBatches(log: ChatLog): string[][] {
  const batches: string[][] = [];
  log.subscribe(0, (events) =>
    batches.push(events.map((event) => (event.type === "text.delta" ? event.text : event.type))),
  );
  return batches;
}

test("an event is broadcast only after its commit, and never if the commit fails", async () => {
  const commit = createGate();
  const log = createTestLog(vi.fn().mockRejectedValueOnce(new Error("disk full")).mockReturnValue(commit));
  const batches = recordBatches(log);
  await expect(appendBody(log, { type: "run.started", options: {} })).rejects.toThrow("disk full");
  const appended = appendBody(log, { type: "reply.started", model: "small" });
  await new Promise(setImmediate);
  expect(batches).toEqual([[]]);
  commit.open();
  expect(await appended).toMatchObject([{ seq: 1 }]);
  expect(batches).toEqual([[], ["reply.started"]]);
});

const stageBody = (writer: StagingWriter, body: EventBody): Promise<unknown> =>
  writer.stage({ body, actor: { kind: "agent" }, turnId: "turn" });

test("the deltas of one event loop iteration form a batch, and a late subscriber gets each once", async () => {
  vi.useFakeTimers();
  const log = createTestLog();
  const earlyBatches = recordBatches(log);
  for (const text of "ab") log.streamDelta({ type: "text.delta", text });
  vi.advanceTimersByTime(0);
  log.streamDelta({ type: "text.delta", text: "c" });
  const lateBatches = recordBatches(log);
  vi.advanceTimersToNextTimer();
  log.streamDelta({ type: "text.delta", text: "d" });
  await appendBody(log, { type: "reply.finished", text: "abcd", reasoning: "", calls: [] });
  expect(earlyBatches).toEqual([[], ["ab"], ["c"], ["d", "reply.finished"]]);
  expect(lateBatches).toEqual(earlyBatches.slice(1));
  expect(recordBatches(log)).toEqual([["reply.finished"]]);
});

test("staged events share a commit, and neither they nor later deltas are visible before it", async () => {
  vi.useFakeTimers();
  const commit = createGate();
  const append = vi.fn().mockReturnValue(commit);
  const log = createTestLog(append);
  const batches = recordBatches(log);
  const writer = log.openWriter();
  log.streamDelta({ type: "text.delta", text: "first" });
  await stageBody(writer, { type: "reply.finished", text: "first", reasoning: "", calls: [] });
  await stageBody(writer, { type: "reply.started", model: "small" });
  log.streamDelta({ type: "text.delta", text: "second" });
  await vi.advanceTimersByTimeAsync(100);
  expect(append.mock.calls).toMatchObject([[[{ seq: 1 }, { seq: 2 }], undefined, undefined]]);
  expect([writer.events.length, log.events.length, batches]).toEqual([2, 0, [[]]]);
  commit.open();
  await writer.flush();
  await vi.advanceTimersByTimeAsync(0);
  expect(batches).toEqual([[], ["first", "reply.finished", "reply.started", "second"]]);
  expect(log.openStreams).toEqual([{ type: "text.delta", text: "second" }]);
});

test("append commits the staged events first, and its event reaches the writer", async () => {
  const log = createTestLog();
  const writer = log.openWriter();
  await stageBody(writer, { type: "reply.started", model: "small" });
  expect(await appendBody(log, { type: "message.sent", text: "Also this." })).toMatchObject([{ seq: 2 }]);
  expect(writer.events).toEqual(log.events);
});

test("a failed commit discards the staged events and fails their writer, but not the log", async () => {
  const log = createTestLog(vi.fn().mockRejectedValueOnce(new Error("disk full")));
  const batches = recordBatches(log);
  const writer = log.openWriter();
  await stageBody(writer, { type: "reply.started", model: "small" });
  await expect(writer.flush()).rejects.toThrow("disk full");
  await expect(stageBody(writer, { type: "circle.noticed" })).rejects.toThrow("disk full");
  expect(await appendBody(log, { type: "run.finished", outcome: "failed" })).toMatchObject([{ seq: 1 }]);
  expect(batches).toEqual([[], ["run.finished"]]);
  expect(log.openWriter().events).toEqual(log.events);
});

test("an event that is staged during a commit does not wait for it, and is broadcast only after its own", async () => {
  const [firstCommit, secondCommit] = [createGate(), createGate()];
  const append = vi.fn().mockReturnValueOnce(firstCommit).mockReturnValueOnce(secondCommit);
  const log = createTestLog(append);
  const batches = recordBatches(log);
  const writer = log.openWriter();
  await stageBody(writer, { type: "reply.started", model: "small" });
  const firstFlush = writer.flush();
  await vi.waitUntil(() => append.mock.calls.length);
  expect(await stageBody(writer, { type: "circle.noticed" })).toMatchObject({ seq: 2 });
  log.streamDelta({ type: "text.delta", text: "later" });
  firstCommit.open();
  await firstFlush;
  await new Promise(setImmediate);
  expect(batches).toEqual([[], ["reply.started"]]);
  secondCommit.open();
  await writer.flush();
  await new Promise(setImmediate);
  expect(batches).toEqual([[], ["reply.started"], ["circle.noticed", "later"]]);
});

test("an event that is staged during an append follows the appended event", async () => {
  const log = createTestLog();
  const writer = log.openWriter();
  await Promise.all([
    appendBody(log, { type: "message.sent", text: "Also this." }),
    stageBody(writer, { type: "circle.noticed" }),
  ]);
  await writer.flush();
  expect(log.events).toMatchObject([
    { seq: 1, type: "message.sent" },
    { seq: 2, type: "circle.noticed" },
  ]);
});

test("an event is broadcast only after the pending syncs that preceded it", async () => {
  vi.useFakeTimers();
  const log = createTestLog();
  const batches = recordBatches(log);
  const writer = log.openWriter();
  const checkpointSync = createGate();
  log.addPendingSync(checkpointSync);
  await stageBody(writer, { type: "circle.noticed" });
  await vi.advanceTimersByTimeAsync(100);
  expect(batches).toEqual([[]]);
  checkpointSync.open();
  await writer.flush();
  await vi.advanceTimersByTimeAsync(0);
  expect(batches).toEqual([[], ["circle.noticed"]]);
});

test("a listener that subscribes between a commit and its delivery gets each event once", async () => {
  const log = createTestLog();
  const earlyBatches = recordBatches(log);
  const writer = log.openWriter();
  await stageBody(writer, { type: "reply.started", model: "small" });
  await writer.flush();
  const lateBatches = recordBatches(log);
  await appendBody(log, { type: "circle.noticed" });
  await new Promise(setImmediate);
  expect(earlyBatches.flat()).toEqual(["reply.started", "circle.noticed"]);
  expect(lateBatches.flat()).toEqual(earlyBatches.flat());
});

test("waitForCommit and a call's arguments do not start the commit of staged events, but text does", async () => {
  vi.useFakeTimers();
  const log = createTestLog();
  const writer = log.openWriter();
  await stageBody(writer, { type: "reply.started", model: "small" });
  const onCommitted = vi.fn();
  void writer.waitForCommit().then(onCommitted);
  log.streamDelta({ type: "arguments.delta", index: 0, name: "read_file", text: "{" });
  await vi.advanceTimersByTimeAsync(1);
  expect([log.events.length, onCommitted.mock.calls.length]).toEqual([0, 0]);
  log.streamDelta({ type: "text.delta", text: "a" });
  await vi.advanceTimersByTimeAsync(1);
  expect([log.events.length, onCommitted.mock.calls.length]).toEqual([1, 1]);
});

test("waitForCommit rejects for an event that was staged during a commit that fails", async () => {
  const commit = Promise.withResolvers<void>();
  const append = vi.fn().mockReturnValue(commit.promise);
  const writer = createTestLog(append).openWriter();
  await stageBody(writer, { type: "reply.started", model: "small" });
  writer.flush().catch(() => {});
  await new Promise(setImmediate);
  await stageBody(writer, { type: "circle.noticed" });
  const committed = writer.waitForCommit();
  commit.reject(new Error("disk full"));
  await expect(committed).rejects.toThrow("disk full");
  await expect(writer.waitForCommit()).rejects.toThrow("disk full");
});
