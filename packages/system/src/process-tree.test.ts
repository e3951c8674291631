import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { HAS_PROC_FILESYSTEM, isProcessAlive } from "./process-tree.ts";

test.runIf(HAS_PROC_FILESYSTEM)("isProcessAlive is false for the id of a thread", () => {
  const threadIds = readdirSync("/proc/self/task").map(Number);
  expect(threadIds.length).toBeGreaterThan(1);
  expect(threadIds.filter(isProcessAlive)).toEqual([process.pid]);
});
