// The start of a chat in a warm pod, and its steps against those of a local isolated chat.
import { type MockResponse, mockCommand, mockToolCall } from "@glassbox/testing";
import { createRange } from "../../support/range.ts";
import { getRoundCount } from "../options.ts";
import { getSourcePath } from "../sample-project.ts";
import { computePercentile, formatSample } from "../statistics.ts";
import { computeStepDurations } from "../timing.ts";
import { type BenchServer, FILE_COUNT, startClusterServer, startLocalServer } from "./server.ts";

const MAX_START_MS = 2000;
const MAX_STEP_RATIO = 2;
const STEPS_PER_TURN = 10;

/** An edit needs the file to have been read, so `read` comes first. */
const STEP_FACTORIES: Record<string, (index: number) => MockResponse> = {
  read: (index) => mockToolCall("read_file", { path: getSourcePath(index) }),
  search: (index) => mockToolCall("search_text", { pattern: `value = ${index};` }),
  edit: (index) => mockToolCall("edit_file", { path: getSourcePath(index), old_text: "value", new_text: "renamed" }),
  write: (index) => mockToolCall("write_file", { path: `notes/${index}.txt`, content: `${index}\n` }),
  command: (index) => mockCommand(`echo ${index}`),
};

/** Times a new chat from its message until the model has the output of its first command. */
export async function measureWarmStart(): Promise<boolean> {
  await using server = await startClusterServer();
  const { model } = server.testEnv;
  const durations: number[] = [];
  for (const _ of createRange(getRoundCount(5))) {
    await server.waitForWarmPod();
    const startedAt = performance.now();
    const { chatId, results } = await server.runTurn({}, mockCommand(`cat ${getSourcePath(0)}`));
    if (!results[0]?.includes("value = 0")) throw new Error(`The command failed: ${results[0]}`);
    durations.push(model.getRequest().arrivedAt - startedAt);
    await server.sendCommand({ type: "chat.delete", chatId, force: true });
  }
  const medianMs = computePercentile(durations, 0.5);
  console.log(`Warm start with ${FILE_COUNT} files: ${formatSample(medianMs)} ms (${durations.map(formatSample)})`);
  return medianMs <= MAX_START_MS;
}

/** Starts a chat, and returns a function. That runs a turn in the chat, and returns the duration of each step. */
async function createStepTimer({
  runTurn,
  testEnv,
}: BenchServer): Promise<(steps: MockResponse[]) => Promise<number[]>> {
  const { chatId } = await runTurn({}, mockCommand("true"));
  return async (steps) => {
    const requestIndex = testEnv.model.requests.length;
    const failure = (await runTurn(chatId, ...steps)).results.find((result) => result.startsWith("Error"));
    if (failure) throw new Error(`A step failed: ${failure}`);
    return computeStepDurations(testEnv.model.requests.slice(requestIndex)).slice(0, steps.length);
  };
}

export async function measureSteps(): Promise<boolean> {
  await using localServer = await startLocalServer();
  await using clusterServer = await startClusterServer();
  const [timeLocalSteps, timePodSteps] = [await createStepTimer(localServer), await createStepTimer(clusterServer)];
  await clusterServer.waitForWarmPod();
  console.log("| Step | Local (ms) | Pod (ms) | Ratio |\n| --- | --- | --- | --- |");
  let hasMetGoal = true;
  for (const [name, createStep] of Object.entries(STEP_FACTORIES)) {
    const [localDurations, podDurations]: [number[], number[]] = [[], []];
    for (const round of createRange(getRoundCount(4))) {
      const steps = createRange(STEPS_PER_TURN).map((index) => createStep(round * STEPS_PER_TURN + index));
      localDurations.push(...(await timeLocalSteps(steps)));
      podDurations.push(...(await timePodSteps(steps)));
    }
    const [localMs, podMs] = [computePercentile(localDurations, 0.5), computePercentile(podDurations, 0.5)];
    console.log(`| ${[name, ...[localMs, podMs, podMs / localMs].map(formatSample)].join(" | ")} |`);
    hasMetGoal &&= podMs <= MAX_STEP_RATIO * localMs;
  }
  return hasMetGoal;
}
