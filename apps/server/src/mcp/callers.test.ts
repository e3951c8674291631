import type { AskUser } from "@glassbox/agent";
import { expect, type Mock, onTestFinished, test, vi } from "vitest";
import { type CallerTracker, createCallerTracker } from "./callers.ts";

const FORM = { message: "Proceed?", requestedSchema: { type: "object", properties: {} } } as const;
const createSignal = (): AbortSignal => new AbortController().signal;

const ACCEPTED = { action: "accept", content: {} };

interface TestCall {
  askUser: Mock<AskUser>;
  send: Mock<() => Promise<void>>;
  finish(): Promise<void>;
  fail(): Promise<unknown>;
}

/** Starts a call in a turn of its own. */
function startCall(tracker: CallerTracker): TestCall {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const askUser = vi.fn<AskUser>(async () => [""]);
  const send = vi.fn(() => promise);
  const result = tracker.runRequest({ timeoutMs: 60_000, signal: createSignal(), askUser }, send);
  return {
    askUser,
    send,
    finish() {
      resolve();
      return result;
    },
    fail() {
      reject(new Error("Stopped."));
      return result.catch(() => {});
    },
  };
}

test("a question that could belong to two turns waits for one call to finish, and later turns are serialized", async () => {
  const tracker = createCallerTracker("book", (text) => text);
  const [first, second] = [startCall(tracker), startCall(tracker)];
  const answer = tracker.handleElicitation(FORM, createSignal());
  const third = startCall(tracker);
  await first.finish();
  expect(await answer).toEqual(ACCEPTED);
  expect([first, second, third].map(({ askUser }) => askUser.mock.calls.length)).toEqual([0, 1, 0]);
  expect(third.send).not.toHaveBeenCalled();
  await second.finish();
  await third.finish();
  expect(third.send).toHaveBeenCalledOnce();
});

test("a question is not shown to another turn if the call that may have caused it fails", async () => {
  const tracker = createCallerTracker("book", (text) => text);
  const [first, second] = [startCall(tracker), startCall(tracker)];
  const answer = tracker.handleElicitation(FORM, createSignal());
  await first.fail();
  expect(await answer).toEqual({ action: "cancel" });
  expect(second.askUser).not.toHaveBeenCalled();
  await second.finish();
});

test("if the first questions of two turns overlap, only the later is cancelled", async () => {
  const tracker = createCallerTracker("book", (text) => text);
  const [first, second] = [startCall(tracker), startCall(tracker)];
  const answer = tracker.handleElicitation(FORM, createSignal());
  expect(await tracker.handleElicitation(FORM, createSignal())).toEqual({ action: "cancel" });
  await second.finish();
  expect(await answer).toEqual(ACCEPTED);
  expect(second.askUser).not.toHaveBeenCalled();
  await first.finish();
});

test("the time that a user takes to answer does not count toward the timeout", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const tracker = createCallerTracker("book", (text) => text);
  const askUser = (): Promise<string[]> => vi.advanceTimersByTimeAsync(5000).then(() => [""]);
  const request = tracker.runRequest({ timeoutMs: 1000, askUser }, async (signal) => {
    await tracker.handleElicitation(FORM, signal);
    expect(signal.aborted).toBe(false);
    await vi.advanceTimersByTimeAsync(1000);
    expect(signal.aborted).toBe(true);
    return "done";
  });
  expect(await request).toBe("done");
});
