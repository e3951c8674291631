import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createPausableTimeout } from "./pausable-timeout.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("paused time does not count toward the timeout", async () => {
  using timeout = createPausableTimeout(1000);
  vi.advanceTimersByTime(600);
  await timeout.pauseDuring(() => vi.advanceTimersByTimeAsync(60_000));
  vi.advanceTimersByTime(399);
  expect(timeout.signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(timeout.signal.aborted).toBe(true);
});

test("a timeout that is disposed of during a pause does not resume", async () => {
  const timeout = createPausableTimeout(1000);
  await timeout.pauseDuring(async () => timeout[Symbol.dispose]());
  vi.advanceTimersByTime(60_000);
  expect(timeout.signal.aborted).toBe(false);
});
