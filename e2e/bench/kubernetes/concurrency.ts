// Many chats, each in its own pod: what they cost the server, and whether they survive the deletion of pods.
import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type MockResponse, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { createRange } from "../../support/range.ts";
import { readResidentMiB } from "../footprint.ts";
import { formatSample } from "../statistics.ts";
import { type ClusterServer, startClusterServer } from "./server.ts";

const CHAT_COUNT = Number(process.env.GLASSBOX_BENCH_CHATS) || 20;
const STEP_COUNT = 20;
/** The `deletions` scenario spends most of its time starting pods, which these two bound. */
const DELETION_STEP_COUNT = 8;
const MAX_DELETION_COUNT = Math.ceil(CHAT_COUNT / 3);
const DELETION_INTERVAL_MS = 1500;
/** The assumptions of the capacity estimate: a busy chat's pace, and what the server may use. */
const CAPACITY_MODEL = { stepIntervalMs: 5000, coreFraction: 0.5, memoryMiB: 4096 };
const MS_PER_CLOCK_TICK = 10;

interface StepResult {
  isDone: boolean;
  text: string;
}

interface ChatGroup {
  /** Runs one turn of `steps` in every chat at once, and returns each chat's results. */
  runSteps(steps: MockResponse[]): Promise<StepResult[][]>;
}

function readCpuMs(pid: number): number {
  const [userTicks, systemTicks] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(userTicks) + Number(systemTicks)) * MS_PER_CLOCK_TICK;
}

async function startChats({ testEnv, sendCommand, workspaceId }: ClusterServer): Promise<ChatGroup> {
  let script = [mockCommand("true")];
  testEnv.model.setDefaultResponse(({ messages }) => {
    const turnMessages = messages.slice(messages.findLastIndex(({ content }) => String(content).includes("Run it.")));
    return script[turnMessages.filter(({ role }) => role === "tool").length] ?? mockText("Done.");
  });

  async function startChat(): Promise<string> {
    const options = { isolated: true };
    const { result, message } = await sendCommand({ type: "chat.start", workspaceId, text: "Run it.", options });
    if (message) throw new Error(`chat.start failed: ${message}`);
    await sendCommand({ type: "chat.wait", ...result });
    return result.chatId;
  }

  async function runTurn(chatId: string): Promise<StepResult[]> {
    const { result } = await sendCommand({ type: "chat.send", chatId, text: "Run it." });
    await sendCommand({ type: "chat.wait", ...result });
    const { events } = (await sendCommand({ type: "chat.export", chatId })).result;
    return events
      .slice(events.findLastIndex(({ type }) => type === "message.sent"))
      .flatMap((event) =>
        event.type === "tool.finished" ? { isDone: event.outcome === "done", text: event.text } : [],
      );
  }

  const chatIds = await Promise.all(createRange(CHAT_COUNT).map(startChat));
  return {
    runSteps(steps) {
      script = steps;
      return Promise.all(chatIds.map(runTurn));
    },
  };
}

/** Each step leaves the line `step INDEX`. A command appends, so that a second run would show. */
const WRITE_STEPS = createRange(STEP_COUNT).map((index) =>
  index % 2
    ? mockToolCall("write_file", { path: `steps/${index}.txt`, content: `step ${index}\n` })
    : mockCommand(`mkdir -p steps; echo step ${index} >> steps/${index}.txt`),
);

export async function measureCapacity(): Promise<boolean> {
  await using server = await startClusterServer();
  const pid = server.server.child.pid ?? 0;
  await server.runTurn({}, mockCommand("true"));
  await server.waitForWarmPod();
  const baseMiB = readResidentMiB(pid);
  const { runSteps } = await startChats(server);
  const startCpuMs = readCpuMs(pid);
  const results = (await runSteps(WRITE_STEPS)).flat();
  const stepCpuMs = (readCpuMs(pid) - startCpuMs) / results.length;
  const chatMiB = (readResidentMiB(pid) - baseMiB) / CHAT_COUNT;
  const { stepIntervalMs, coreFraction, memoryMiB } = CAPACITY_MODEL;
  console.log(
    `The server uses ${formatSample(baseMiB)} MiB, plus ${formatSample(chatMiB)} MiB for each of ${CHAT_COUNT} chats,`,
    `and ${formatSample(stepCpuMs)} ms of CPU for each step. With ${JSON.stringify(CAPACITY_MODEL)}, the CPU allows`,
    `${Math.floor((stepIntervalMs * coreFraction) / stepCpuMs)} busy chats,`,
    `and the memory ${Math.floor((memoryMiB - baseMiB) / chatMiB)}.`,
  );
  return results.every(({ isDone }) => isDone);
}

/** Deletes a random chat's pod at intervals until `signal` aborts, and returns the number of deletions. */
async function deleteRandomPods({ namespace }: ClusterServer, signal: AbortSignal): Promise<number> {
  let deletionCount = 0;
  while (!signal.aborted && deletionCount < MAX_DELETION_COUNT) {
    const pods = await namespace.listPods("glassbox/checkout");
    const pod = pods[randomInt(pods.length || 1)];
    if (pod && (await namespace.runKubectl(["delete", "pod", pod, "--ignore-not-found"]))) deletionCount++;
    await sleep(DELETION_INTERVAL_MS);
  }
  return deletionCount;
}

export async function measureDeletions(): Promise<boolean> {
  await using server = await startClusterServer();
  const startedAt = performance.now();
  const logProgress = (text: string): void =>
    console.log(`${text} after ${Math.round((performance.now() - startedAt) / 1000)} s.`);
  const { runSteps } = await startChats(server);
  const podCount = (await server.namespace.listPods("glassbox/checkout")).length;
  logProgress(`Started ${podCount} pods`);
  const controller = new AbortController();
  const deletions = deleteRandomPods(server, controller.signal);
  // The pauses keep the turns running while the pods are deleted.
  const writeSteps = WRITE_STEPS.slice(0, DELETION_STEP_COUNT);
  const steps = writeSteps.flatMap((step, index) => [step, mockCommand(`sleep 1 # ${index}`)]);
  const resultsByChat = await runSteps(steps);
  controller.abort();
  const deletionCount = await deletions;
  logProgress("Finished the turns");
  const listings = await runSteps([mockCommand("cat steps/*")]);

  // A step that failed may have run once, or not at all.
  const checks = resultsByChat.flatMap((results, chatIndex) => {
    const lines = listings[chatIndex]?.[0]?.text.split("\n") ?? [];
    return createRange(DELETION_STEP_COUNT).map((index) => ({
      isDone: results[index * 2]?.isDone,
      runCount: lines.filter((line) => line === `step ${index}`).length,
    }));
  });
  const lostCount = checks.filter(({ isDone, runCount }) => isDone && !runCount).length;
  const repeatedCount = checks.filter(({ runCount }) => runCount > 1).length;
  const failures = resultsByChat.flat().filter(({ isDone }) => !isDone);
  const unexplained = failures.filter(({ text }) => !/The pod \S+ was deleted/.test(text));
  const unfinishedCount = resultsByChat.filter(({ length }) => length < steps.length).length;
  console.log(
    `${CHAT_COUNT} chats in ${podCount} pods ran ${resultsByChat.flat().length} steps, with ${deletionCount} deletions.`,
    `Failed steps: ${failures.length}, of which ${unexplained.length} did not name the deletion.`,
    `Lost: ${lostCount}. Ran twice: ${repeatedCount}. Unfinished turns: ${unfinishedCount}.`,
  );
  for (const { text } of unexplained) console.log(text);
  return (
    podCount === CHAT_COUNT && deletionCount > 0 && !(lostCount + repeatedCount + unexplained.length + unfinishedCount)
  );
}
