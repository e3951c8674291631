// The scenarios of the comparison. Each one asserts that the agent really did the work that it times.
// Playwright and the tokenizer are not imported statically: with them in its heap, a garbage collection in this process
// adds up to 100 ms to the step that it interrupts.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type MockResponse, mockText, type RecordedRequest } from "@glassbox/testing";
import type { Page } from "@playwright/test";
import { BROWSER_OPTIONS } from "../support/browser.ts";
import { createRange } from "../support/range.ts";
import { createTestEnv, type TestEnv } from "../support/test-env.ts";
import type { Agent, AgentChat, RunningAgent } from "./agents/agent.ts";
import { measureFootprint, readResidentMiB } from "./footprint.ts";
import { createSampleRepository, generateSource, getSourcePath } from "./sample-project.ts";
import { computeStepDurations, NO_OP_SCRIPT } from "./timing.ts";

type RecordSample = (metric: string, value: number) => void;
export type Scenario = (agent: Agent, recordSample: RecordSample) => Promise<void>;

/** In the order in which `runToolCycles` calls them. */
const TOOL_NAMES = ["read", "write", "edit", "search", "command"] as const;
const SMALL_FILE_COUNT = 200;

interface ScenarioEnv extends AsyncDisposable {
  agent: Agent;
  testEnv: TestEnv;
  runningAgent: RunningAgent;
  startedAt: number;
  /** Runs a turn in which the model follows `script`, and returns the requests that the model received. */
  runTurn(chat: AgentChat, script?: MockResponse[], onText?: (text: string) => void): Promise<RecordedRequest[]>;
}

/** Starts `agent` in a committed repository of `fileCount` files. */
async function createScenarioEnv(agent: Agent, fileCount: number): Promise<ScenarioEnv> {
  const testEnv = await createTestEnv();
  createSampleRepository(testEnv, fileCount);

  // Turns run concurrently, so each message carries the index of its script.
  const turns = new Map<number, { script: MockResponse[]; requests: RecordedRequest[] }>();
  let turnCount = 0;
  testEnv.model.setDefaultResponse((request) => {
    testEnv.model.requests.length = 0;
    const turnIndex = [...request.raw.matchAll(/Task number (\d+)/g)].at(-1)?.[1];
    const turn = request.tools?.length ? turns.get(Number(turnIndex)) : undefined;
    if (!turn) return mockText("A title");
    turn.requests.push(request);
    return turn.script[turn.requests.length - 1] ?? mockText("Done.");
  });

  const startedAt = performance.now();
  const runningAgent = await agent.start(testEnv);
  return {
    agent,
    testEnv,
    runningAgent,
    startedAt,
    async runTurn(chat, script = [], onText) {
      const requests: RecordedRequest[] = [];
      const turnIndex = turnCount++;
      turns.set(turnIndex, { script, requests });
      await chat.sendMessage(`Task number ${turnIndex}.`, onText);
      turns.delete(turnIndex);
      return requests;
    },
    async [Symbol.asyncDispose]() {
      await runningAgent.stop();
      await testEnv.close();
    },
  };
}

/** Calls the five tools on each file in `fileIndexes`, checks the results, and returns the duration of each step. */
async function runToolCycles(env: ScenarioEnv, chat: AgentChat, fileIndexes: number[]): Promise<number[]> {
  const { agent, testEnv } = env;
  const requests = await env.runTurn(
    chat,
    fileIndexes.flatMap((index) => [
      agent.mockRead(getSourcePath(index)),
      agent.mockWrite(`made/f${index}.ts`, generateSource(-index - 1)),
      agent.mockEdit(getSourcePath(index), "const value", "const worth"),
      agent.mockSearch(`worth = ${index};`),
      agent.mockCommand(`echo ran-$((${index} + 1)) | tee made/ran${index}.txt`),
    ]),
  );
  const results = (requests.at(-1)?.messages ?? [])
    .filter(({ role }) => role === "tool")
    .slice(-fileIndexes.length * TOOL_NAMES.length)
    .map(({ content }) => JSON.stringify(content));
  for (const [cycle, index] of fileIndexes.entries()) {
    const [readResult, , , searchResult, commandResult] = results.slice(cycle * TOOL_NAMES.length);
    assert(readResult?.includes(`value = ${index};`), `Unexpected read result: ${readResult}`);
    assert(searchResult?.includes(`f${index}.ts`), `Unexpected search result: ${searchResult}`);
    assert(commandResult?.includes(`ran-${index + 1}`), `Unexpected command result: ${commandResult}`);
    assert.equal(testEnv.workspace.readText(`made/ran${index}.txt`), `ran-${index + 1}\n`);
    assert.equal(testEnv.workspace.readText(`made/f${index}.ts`), generateSource(-index - 1));
    assert.equal(testEnv.workspace.readText(getSourcePath(index)), generateSource(index).replace("value", "worth"));
  }
  return computeStepDurations(requests);
}

/** Creates a chat and runs one command in it, so that lazy initialization is not measured. */
async function createWarmChat({ agent, runningAgent, runTurn }: ScenarioEnv): Promise<AgentChat> {
  const chat = await runningAgent.createChat();
  await runTurn(chat, [agent.mockCommand(NO_OP_SCRIPT)]);
  return chat;
}

export function createStepScenario(fileCount: number): Scenario {
  return async (agent, recordSample) => {
    await using env = await createScenarioEnv(agent, fileCount);
    const durations = await runToolCycles(env, await createWarmChat(env), createRange(10));
    for (const [index, durationMs] of durations.entries())
      recordSample(`${TOOL_NAMES[index % TOOL_NAMES.length]} ${fileCount}`, durationMs);
  };
}

const countTokens = (input: string): number =>
  Number(execFileSync(process.execPath, [`${import.meta.dirname}/count-tokens.ts`], { input }));

export async function measureStartup(agent: Agent, recordSample: RecordSample): Promise<void> {
  await using env = await createScenarioEnv(agent, SMALL_FILE_COUNT);
  recordSample("startup", env.runningAgent.readyAt - env.startedAt);
  const [request] = await env.runTurn(await env.runningAgent.createChat());
  assert(request, "The model received no request with tools.");
  recordSample("launch", request.arrivedAt - env.startedAt);
  const prompt = request.messages.filter(({ role }) => /system|developer/.test(role)).map(({ content }) => content);
  recordSample("promptTokens", countTokens(prompt.join("\n") + JSON.stringify(request.tools)));
}

export async function measureStreaming(agent: Agent, recordSample: RecordSample): Promise<void> {
  await using env = await createScenarioEnv(agent, SMALL_FILE_COUNT);
  const chat = await createWarmChat(env);
  const [chunk, chunkCount] = ["a word, ", 600];
  const sendTimes: number[] = [];
  const response = mockText(chunk.repeat(chunkCount), {
    chunkLength: chunk.length,
    chunkDelayMs: 5,
    onChunk(event) {
      if (JSON.stringify(event).includes(chunk)) sendTimes.push(performance.now());
    },
  });
  let [receivedLength, receivedCount] = [0, 0];
  await env.runTurn(chat, [response], (text) => {
    // An agent may merge or split chunks.
    receivedLength += text.length;
    for (; (receivedCount + 1) * chunk.length <= receivedLength; receivedCount++)
      recordSample("chunkLatency", performance.now() - (sendTimes[receivedCount] ?? Number.NaN));
  });
  assert.equal(receivedCount, chunkCount);
}

export async function measureConcurrency(agent: Agent, recordSample: RecordSample): Promise<void> {
  await using env = await createScenarioEnv(agent, SMALL_FILE_COUNT);
  const { runningAgent } = env;
  const [chatCount, filesPerChat] = [20, 4];
  const chats = [
    await createWarmChat(env),
    ...(await Promise.all(createRange(chatCount - 1).map(runningAgent.createChat))),
  ];
  let peakMemoryMiB = 0;
  using _samplingTimer = setInterval(() => {
    peakMemoryMiB = Math.max(peakMemoryMiB, measureFootprint(runningAgent.getPids()).memoryMiB);
  }, 100);
  const startedAt = performance.now();
  await Promise.all(
    chats.map((chat, chatIndex) => {
      const fileIndexes = createRange(filesPerChat).map((offset) => chatIndex * filesPerChat + offset);
      return runToolCycles(env, chat, fileIndexes);
    }),
  );
  recordSample("concurrentChats", performance.now() - startedAt);
  recordSample("peakMemory", peakMemoryMiB);
}

export async function measureLongChat(agent: Agent, recordSample: RecordSample): Promise<void> {
  await using env = await createScenarioEnv(agent, SMALL_FILE_COUNT);
  const chat = await createWarmChat(env);
  await env.runningAgent.removeUsageLimits?.();
  const [mainPid = 0] = env.runningAgent.getPids();
  const initialMiB = readResidentMiB(mainPid);
  const [turnCount, filesPerTurn] = [18, 10];
  let durations: number[] = [];
  for (const turnIndex of createRange(turnCount)) {
    const fileIndexes = createRange(filesPerTurn).map((offset) => turnIndex * filesPerTurn + offset);
    durations = await runToolCycles(env, chat, fileIndexes);
  }
  recordSample("memoryGrowth", readResidentMiB(mainPid) - initialMiB);
  for (const durationMs of durations) recordSample("lateStep", durationMs);
}

/** Waits until the page shows `text` and a message input. */
async function waitForInteractive(page: Page, text: string): Promise<void> {
  await page.waitForFunction(
    (expected) =>
      document.body.textContent?.includes(expected) && document.querySelector("textarea, [contenteditable]"),
    text,
  );
}

/** Opens a finished chat in several new pages, and calls `measure` when each is interactive. */
async function loadChatPages(
  { runningAgent, runTurn }: ScenarioEnv,
  measure: (page: Page, loadMs: number, scriptBodies: Promise<Buffer>[]) => Promise<void>,
): Promise<void> {
  if (!runningAgent.page) return;
  const [chat, chatEnd] = [await runningAgent.createChat(), "The short chat's end."];
  await runTurn(chat, [mockText(chatEnd)]);
  const { chromium } = await import("@playwright/test");
  await using browser = await chromium.launch(BROWSER_OPTIONS);
  const url = Object.assign(new URL(runningAgent.page.url), { pathname: chat.getPagePath() }).href;
  for (const _ of createRange(5)) {
    await using page = await browser.newPage({ extraHTTPHeaders: runningAgent.page.headers });
    const scriptBodies: Promise<Buffer>[] = [];
    page.on("response", (response) => response.url().endsWith(".js") && scriptBodies.push(response.body()));
    const startedAt = performance.now();
    await page.goto(url, { waitUntil: "commit" });
    await waitForInteractive(page, chatEnd);
    const loadMs = performance.now() - startedAt;
    // Scripts that load lazily just after the first render count too.
    await sleep(1500);
    page.removeAllListeners("response");
    await measure(page, loadMs, scriptBodies);
  }
}

export async function measurePage(agent: Agent, recordSample: RecordSample): Promise<void> {
  await using env = await createScenarioEnv(agent, SMALL_FILE_COUNT);
  await loadChatPages(env, async (_page, loadMs, scriptBodies) => {
    recordSample("pageLoad", loadMs);
    const gzippedBytes = (await Promise.all(scriptBodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
    recordSample("scriptSize", gzippedBytes / 1000);
  });
}

/** Takes over four minutes, because a user may send 120 messages a minute. */
export async function measureLongTranscript(agent: Agent, recordSample: RecordSample): Promise<void> {
  await using env = await createScenarioEnv(agent, SMALL_FILE_COUNT);
  if (!env.runningAgent.page) return;
  const [chat, chatEnd] = [await env.runningAgent.createChat(), "The long chat's end."];
  for (const index of createRange(499))
    await env.runTurn(chat, [mockText(`Reply ${index}, with **bold** and \`code\`.`)]);
  await env.runTurn(chat, [mockText(chatEnd)]);
  await loadChatPages(env, async (page) => {
    const startedAt = performance.now();
    await page.evaluate((path) => {
      history.pushState(null, "", path);
      dispatchEvent(new PopStateEvent("popstate"));
    }, chat.getPagePath());
    await waitForInteractive(page, chatEnd);
    recordSample("longChatLoad", performance.now() - startedAt);
  });
}
