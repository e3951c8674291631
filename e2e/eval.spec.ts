import assert from "node:assert";
import { mockParallelCalls, mockText, type ScriptEntry, startModelServer } from "@glassbox/testing";
import { type AttemptResult, attemptTask, verifyTask, withTaskEnv } from "./eval/attempt.ts";
import { PLAIN_TASKS } from "./eval/plain-tasks.ts";
import { expect, test } from "./support/fixtures.ts";
import { COMPILE_CACHE_DIRECTORY } from "./support/test-env.ts";

// A task's environment inherits the variables of this process.
test.beforeAll(() => {
  process.env.NODE_COMPILE_CACHE = COMPILE_CACHE_DIRECTORY;
});

// `pnpm eval --verify` verifies every task.
test("a task's checks fail initially and pass on its reference solution", async () => {
  const task = PLAIN_TASKS.find(({ name }) => name === "endpoint");
  assert(task);
  expect(await verifyTask(task)).toStrictEqual({ failsWithoutSolution: true, solutionFailure: undefined });
});

test("an attempt is scored by the task's checks, not by what the model claims", async () => {
  const task = PLAIN_TASKS.find(({ name }) => name === "rename");
  assert(task);
  const model = await startModelServer();
  const runAttempt = (...script: ScriptEntry[]): Promise<AttemptResult> => {
    model.enqueueResponses(...script);
    return withTaskEnv(task, (testEnv) => attemptTask(testEnv, task, { OPENAI_BASE_URL: model.baseUrl }));
  };
  const claimed = await runAttempt(mockText("Renamed."));
  expect([claimed.failure, claimed.requests]).toEqual([expect.stringContaining("findUser"), 1]);
  const solved = await runAttempt(mockParallelCalls(...task.solution), mockParallelCalls(...task.solution));
  expect([solved.failure, solved.requests]).toEqual([undefined, 3]);
  model.close();
});
