import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import type { RunnerExit, RunnerProcess } from "../backends/backend.ts";
import { createContainerSlot } from "./container-slot.ts";

async function createProcess(): Promise<RunnerProcess> {
  const { promise, resolve } = Promise.withResolvers<RunnerExit>();
  return { stream: new PassThrough(), exited: promise, kill: () => resolve({ status: 0, stderr: "" }) };
}

test("start uses the prestarted process, and an exit prestarts the next", async () => {
  const exec = vi.fn(createProcess);
  const slot = createContainerSlot(exec, "");
  const prestarted = await slot.prestart("runner");
  const first = await slot.start("runner");
  expect(first).toBe(prestarted);
  first.kill();
  await setImmediate();
  expect(exec).toHaveBeenCalledTimes(2);
  expect(await slot.start("runner")).toBe(await exec.mock.results[1]?.value);
});

test("the exit of a superseded process starts nothing, which would kill its successor", async () => {
  const exec = vi.fn(createProcess);
  const slot = createContainerSlot(exec, "");
  const first = await slot.start("runner");
  await slot.start("runner");
  first.kill();
  await setImmediate();
  expect(exec).toHaveBeenCalledTimes(2);
});

test("start does not use a prestarted process that has exited", async () => {
  const exec = vi.fn(createProcess);
  const slot = createContainerSlot(exec, "");
  (await slot.prestart("runner"))?.kill();
  await setImmediate();
  expect(await slot.start("runner")).toBe(await exec.mock.results[1]?.value);
});
