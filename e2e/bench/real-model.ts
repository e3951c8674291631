// Gives the evaluation tasks to Glassbox and opencode with one real model. opencode runs without a network, so the
// model's server must listen on a Unix socket.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { APP_TASKS } from "../eval/app-tasks.ts";
import { attemptTask, runChecks, withTaskEnv } from "../eval/attempt.ts";
import { ONE_STEP_TASKS } from "../eval/one-step-tasks.ts";
import { PLAIN_TASKS } from "../eval/plain-tasks.ts";
import type { Task } from "../eval/task.ts";
import type { TestEnv } from "../support/test-env.ts";
import { OFFLINE_BWRAP_FLAGS } from "./agents/peer-process.ts";
import { type Meter, options, startMeter, taskNames } from "./real-model-meter.ts";

/** Each function runs one turn, and returns its usage. */
const TURN_RUNNERS: Partial<Record<string, (testEnv: TestEnv, task: Task) => Promise<Meter["totals"]>>> = {
  async glassbox(testEnv, task) {
    const { baseUrl, totals } = await startMeter(testEnv, `glassbox ${task.name}`);
    // A model on a CPU can take many minutes to process its first prompt.
    await attemptTask(testEnv, task, { OPENAI_BASE_URL: baseUrl, GLASSBOX_STALL_SECONDS: "600" });
    return totals;
  },
  async opencode({ workspace }, { name, prompt }) {
    const command = [process.execPath, join(import.meta.dirname, "opencode-turn.ts"), ...process.argv.slice(2)];
    const env = { ...process.env, TASK_NAME: name, TASK_PROMPT: prompt, TASK_DIRECTORY: workspace.root };
    const { stdout } = await promisify(execFile)("bwrap", [...OFFLINE_BWRAP_FLAGS, ...command], { env });
    return JSON.parse(stdout);
  },
};

const allTasks = [...ONE_STEP_TASKS, ...PLAIN_TASKS, ...APP_TASKS];
const tasks = allTasks.filter(({ name }) => !taskNames.length || taskNames.includes(name));
console.log("agent\ttask\tresult\trequests\tinput tokens\toutput tokens");
for (const agent of options.agent) {
  const runTurn = TURN_RUNNERS[agent];
  if (!runTurn) throw new Error(`--agent is ${agent}, but must be one of: ${Object.keys(TURN_RUNNERS).join(", ")}.`);
  for (const task of tasks)
    await withTaskEnv(task, async (testEnv) => {
      const totals = await runTurn(testEnv, task);
      const result = (await runChecks(testEnv, task)) === undefined ? "passed" : "failed";
      console.log([agent, task.name, result, totals.requests, totals.input, totals.output].join("\t"));
    });
}
