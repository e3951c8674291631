// Runs the evaluation tasks on the configured model, each in a temporary home and workspace. Arguments select tasks by name.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readEnvironment } from "../apps/server/src/settings/environment.ts";
import { APP_TASKS } from "../e2e/eval/app-tasks.ts";
import { attemptTask, verifyTask, withTaskEnv } from "../e2e/eval/attempt.ts";
import { ONE_STEP_TASKS } from "../e2e/eval/one-step-tasks.ts";
import { PLAIN_TASKS } from "../e2e/eval/plain-tasks.ts";
import type { Task } from "../e2e/eval/task.ts";
import { openStore, type Store } from "../packages/store/src/index.ts";

const printRow = (...cells: (string | number)[]): void =>
  console.log(cells.map((cell, index) => (index ? String(cell).padStart(12) : String(cell).padEnd(14))).join(""));

async function verifyTasks(tasks: Task[]): Promise<boolean> {
  let allValid = true;
  printRow("task", "before", "solution");
  for (const task of tasks) {
    const { failsWithoutSolution, solutionFailure } = await verifyTask(task);
    printRow(task.name, failsWithoutSolution ? "fails" : "PASSES", solutionFailure ? "FAILS" : "passes");
    if (solutionFailure) console.error(solutionFailure);
    allValid &&= failsWithoutSolution && !solutionFailure;
  }
  return allValid;
}

async function withStore<Result>(home: string, callback: (store: Store) => Promise<Result>): Promise<Result> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  await using store = await openStore(join(home, "glassbox.db"));
  return await callback(store);
}

async function evaluateTasks(tasks: Task[]): Promise<boolean> {
  const { home, model } = readEnvironment();
  const modelSettings = await withStore(home, ({ settings }) => settings.get("models"));
  const variables = {
    OPENAI_BASE_URL: model.baseUrl,
    OPENAI_API_KEY: model.apiKey,
    OPENAI_MODEL: model.model,
    GLASSBOX_MODEL_API: model.api,
  };
  const total = { passed: 0, requests: 0, tokens: 0, seconds: 0 };
  printRow("task", "result", "requests", "tokens", "seconds");
  for (const task of tasks) {
    const { failure, requests, tokens, seconds } = await withTaskEnv(task, async (testEnv) => {
      if (modelSettings)
        await withStore(testEnv.tempDir.resolvePath("data"), ({ settings }) => settings.set("models", modelSettings));
      return attemptTask(testEnv, task, variables);
    });
    printRow(task.name, failure ? "failed" : "passed", requests, tokens, seconds.toFixed(1));
    if (failure) console.error(failure.slice(0, 600).replace(/^/gm, "    "));
    total.passed += failure ? 0 : 1;
    total.requests += requests;
    total.tokens += tokens;
    total.seconds += seconds;
  }
  printRow("all", `${total.passed} of ${tasks.length}`, total.requests, total.tokens, total.seconds.toFixed(1));
  return total.passed === tasks.length;
}

try {
  const { values, positionals } = parseArgs({ options: { verify: { type: "boolean" } }, allowPositionals: true });
  const allTasks = [...ONE_STEP_TASKS, ...PLAIN_TASKS, ...APP_TASKS];
  const names = allTasks.map(({ name }) => name);
  const unknownName = positionals.find((name) => !names.includes(name));
  if (unknownName) throw new Error(`Unknown task ${unknownName}. The tasks are: ${names.join(", ")}.`);
  const tasks = allTasks.filter(({ name }) => !positionals.length || positionals.includes(name));
  process.exitCode = (await (values.verify ? verifyTasks(tasks) : evaluateTasks(tasks))) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
