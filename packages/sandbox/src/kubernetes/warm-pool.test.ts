import { AppError } from "@glassbox/protocol";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createWarmPool } from "./warm-pool.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function createMachine(): Promise<{ lost: Promise<AppError>; markLost(): void }> {
  const { promise, resolve } = Promise.withResolvers<AppError>();
  return { lost: promise, markLost: () => resolve(new AppError("kubernetes_pod_deleted", { pod: "a" })) };
}

test("a machine is taken once, and one that is taken or lost is replaced", async () => {
  const factory = vi.fn(createMachine);
  const pool = createWarmPool(2, factory);
  const taken = await pool.take();
  (await factory.mock.results[1]?.value)?.markLost();
  await vi.runAllTimersAsync();
  const machines = [taken, await pool.take(), await pool.take()];
  const created = await Promise.all(factory.mock.results.map(({ value }) => value));
  expect(machines.map((machine) => created.indexOf(machine))).toEqual([0, 2, 3]);
  expect(pool.take()).toBeUndefined();
});

test("a failed start is repeated later, but not after close", async () => {
  const factory = vi.fn(createMachine).mockRejectedValueOnce(new Error("quota"));
  const pool = createWarmPool(1, factory);
  await vi.advanceTimersByTimeAsync(1000);
  expect(pool.countReady()).toBe(0);
  await vi.runAllTimersAsync();
  expect(pool.countReady()).toBe(1);
  await pool.take();
  pool.close();
  await vi.runAllTimersAsync();
  expect(factory).toHaveBeenCalledTimes(2);
});
