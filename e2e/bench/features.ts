// Times the built program through the socket, the CLI and the page, with a mock model that responds immediately.
// Arguments can name benchmarks, to run only those.
import { type MockResponse, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { chromium, type Page } from "@playwright/test";
import { BROWSER_OPTIONS } from "../support/browser.ts";
import { createLongChat } from "../support/long-chat.ts";
import { installLocalPackage } from "../support/packages.ts";
import { createRange } from "../support/range.ts";
import { createTestEnv, type TestEnv } from "../support/test-env.ts";
import { getRoundCount, selectByArguments } from "./options.ts";
import { createSampleRepository, generateSource, getSourcePath } from "./sample-project.ts";
import {
  createTurnRunner,
  measureDuration,
  measureSteps,
  NO_OP_SCRIPT,
  printDurations,
  type RunTurn,
  recordDuration,
} from "./timing.ts";

const ROUNDS = createRange(getRoundCount(5));
const WRITE_SIZES_KB = [200, 2000];

/** Twenty secrets of different lengths, so that masking is part of each measurement. */
const ENV_FILE = createRange(20)
  .map((index) => `SERVICE_${index}_KEY=${String(index).padEnd(index + 4, "k3y")}\n`)
  .join("");

const TOOL_CALL_BUILDERS: Record<string, (index: number) => MockResponse> = {
  read_file: (index) => mockToolCall("read_file", { path: getSourcePath(index) }),
  write_file: (index) => mockToolCall("write_file", { path: `made/f${index}.ts`, content: generateSource(index) }),
  edit_file: (index) => mockToolCall("edit_file", { path: getSourcePath(index), old_text: "value", new_text: "worth" }),
  apply_patch: (index) =>
    mockToolCall("apply_patch", {
      patch: `--- a/made/f${index}.ts\n+++ b/made/f${index}.ts\n@@\n-export const value = ${index};\n+let a;\n`,
    }),
  move_file: (index) => mockToolCall("move_file", { from: `made/f${index}.ts`, to: `made/g${index}.ts` }),
  delete_file: (index) => mockToolCall("delete_file", { path: `made/g${index}.ts` }),
  search_text: (index) => mockToolCall("search_text", { pattern: `value = ${100 + index};` }),
  search_code: (index) => mockToolCall("search_code", { query: `the value in f${100 + index}` }),
  list_files: () => mockToolCall("list_files", {}),
  run_command: () => mockCommand("echo hello"),
  run_code: () => mockToolCall("run_code", { language: "javascript", code: "console.log(6 * 7)" }),
  "git status": () => mockToolCall("git", { args: ["status", "--short"] }),
  "git commit": (index) => mockToolCall("git", { args: ["commit", "-m", "Rename", getSourcePath(index)] }),
};

const mockStreamedWrite = (sizeKb: number): MockResponse =>
  mockToolCall(
    "write_file",
    { path: `${sizeKb}.txt`, content: `${"x".repeat(49)}\n`.repeat(sizeKb * 20) },
    { chunkLength: 20 },
  );

const startTurnRunner = async (testEnv: TestEnv): Promise<RunTurn> =>
  createTurnRunner(testEnv, (await testEnv.startServer()).origin);

async function measureTools(fileCount: number): Promise<void> {
  await using testEnv = await createTestEnv();
  createSampleRepository(testEnv, fileCount);
  testEnv.workspace.writeFiles({ ".env": ENV_FILE });
  const runTurn = await startTurnRunner(testEnv);
  await measureDuration(`First turn with one command, ${fileCount} files`, () => runTurn([mockCommand(NO_OP_SCRIPT)]));
  const toolNames = Object.keys(TOOL_CALL_BUILDERS);
  const { chatId, stepDurationsMs } = await runTurn(
    createRange(20).flatMap((index) => Object.values(TOOL_CALL_BUILDERS).map((buildCall) => buildCall(index))),
  );
  for (const [index, durationMs] of stepDurationsMs.entries())
    recordDuration(`Step, ${fileCount} files: ${toolNames[index % toolNames.length]}`, durationMs);
  for (const _ of ROUNDS)
    for (const command of ["undo", "redo"]) {
      const { code, stderr } = await measureDuration(`glassbox undo or redo of 20 files among ${fileCount}`, () =>
        testEnv.runCli(command, "--chat", chatId),
      );
      if (code) throw new Error(`glassbox ${command} exited with code ${code}:\n${stderr}`);
    }
}

/** Uses a 10 MB file with CRLF line endings and Chinese text, and a 500 MB log. */
async function measureLargeFiles(): Promise<void> {
  await using testEnv = await createTestEnv();
  const lines = createRange(200_000).map((index) => `export const value${index} = "第${index}个值";\r\n`);
  testEnv.workspace.writeFiles({ "big.ts": lines.join(""), "big.log": Buffer.alloc(500e6, "a line of a long log\n") });
  const runTurn = await startTurnRunner(testEnv);
  await runTurn([mockCommand(NO_OP_SCRIPT)]);
  const mockEdit = (oldText: string, newText: string): MockResponse =>
    mockToolCall("edit_file", { path: "big.ts", old_text: oldText, new_text: newText });
  for (const round of ROUNDS)
    await measureSteps(runTurn, {
      "10 MB file: read a page": mockToolCall("read_file", { path: "big.ts", offset: 150_000, limit: 100 }),
      "10 MB file: exact edit": mockEdit(`value${100_000 + round} =`, `worth${round} =`),
      "10 MB file: fuzzy edit": mockEdit(`value${150_000 + round} = '`, `sum${round} = '`),
      "500 MB file: read the first page": mockToolCall("read_file", { path: "big.log" }),
    });
}

/** Times output masking, the proxy, port forwarding and the start of a background process. */
async function measureSandboxOverhead(): Promise<void> {
  await using testEnv = await createTestEnv();
  testEnv.workspace.writeFiles({ ".env": ENV_FILE });
  const largeBody = Buffer.alloc(100e6);
  const host = await testEnv.startHttpServer(
    ({ url }, response) => response.end(url === "/big" ? largeBody : "ok"),
    "127.0.0.2",
  );
  await testEnv.runCli("allow", "host", host.hostPort);
  await testEnv.runCli("allow", "port", host.hostPort);
  const runTurn = await startTurnRunner(testEnv);
  await runTurn([mockCommand(NO_OP_SCRIPT)]);
  for (const round of ROUNDS)
    await measureSteps(runTurn, {
      "170 MB of output, masked": mockCommand("seq 20000000"),
      "A request to an allowed host": mockCommand(`curl -fs ${host.url}`),
      "100 MB from an allowed host": mockCommand(`curl -fs ${host.url}big -o /dev/null`),
      "100 MB through a forwarded port": mockCommand(`curl -fs localhost:${host.port}/big -o /dev/null`),
      "Starting a background Node server": mockCommand(`node -e 'http.createServer().listen(${5000 + round})'`, {
        background: true,
      }),
    });
}

/** Times type diagnostics after an edit, and the browse tool. */
async function measureVerification(): Promise<void> {
  await using testEnv = await createTestEnv();
  testEnv.env.GLASSBOX_BROWSER = BROWSER_OPTIONS.executablePath ?? chromium.executablePath();
  installLocalPackage(testEnv, "typescript 7");
  testEnv.workspace.writeFiles({
    "tsconfig.json": '{ "compilerOptions": { "strict": true, "noEmit": true }, "include": ["src"] }',
    "app.cjs": `require("http").createServer((_, response) => response.end("<!doctype html><button>Add</button>")).listen(5173);`,
    ...Object.fromEntries(createRange(200).map((index) => [`src/f${index}.ts`, generateSource(index)])),
  });
  const runTurn = await startTurnRunner(testEnv);
  // Reading a TypeScript file starts the type checker, and the sleep stands for the model's time to write an edit.
  await runTurn([
    mockCommand("node app.cjs", { background: true }),
    mockToolCall("read_file", { path: "src/f0.ts" }),
    mockCommand("sleep 2"),
  ]);
  for (const round of ROUNDS)
    await measureSteps(runTurn, {
      "An edit with its type check, 200 files": mockToolCall("edit_file", {
        path: `src/f${round}.ts`,
        old_text: "value",
        new_text: "worth",
      }),
      "browse: open and click": mockToolCall("browse", { url: "localhost:5173", steps: [{ click: "Add" }] }),
    });
}

async function measureTurns(): Promise<void> {
  for (const _ of ROUNDS) {
    await using testEnv = await createTestEnv();
    const server = await testEnv.startServer();
    const runTurn = await createTurnRunner(testEnv, server.origin);
    await runTurn([mockCommand(NO_OP_SCRIPT)]);
    recordDuration("Later message to first model request", (await runTurn([])).firstRequestMs);
    await measureDuration("20,000 chunks of text", () => runTurn([mockText("x".repeat(80_000), { chunkLength: 4 })]));
    for (const sizeKb of WRITE_SIZES_KB) {
      const write = mockStreamedWrite(sizeKb);
      await measureDuration(`A ${sizeKb} KB write in 20-byte chunks`, () => runTurn([write]));
    }
    for (const variant of ["through the server", "without a server"]) {
      testEnv.model.enqueueResponses(mockCommand(NO_OP_SCRIPT));
      await measureDuration(`glassbox run with one command, ${variant}`, testEnv.runTurn);
      await server.stop();
    }
  }
}

/** Opens a chat from the sidebar, and waits for its last response, which must be "The end." */
async function openLongChat(page: Page, chatId: string): Promise<void> {
  await page.locator(`a[href$="${chatId}"]`).click();
  await page.waitForFunction(() => document.querySelector("main")?.textContent?.includes("The end."));
}

async function measureLongTurn(): Promise<void> {
  await using testEnv = await createTestEnv();
  const { origin, link } = await testEnv.startServer();
  const runTurn = await createTurnRunner(testEnv, origin);
  const { chatId, stepDurationsMs } = await runTurn([
    ...createRange(1000).map((index) => mockToolCall("write_file", { path: `${index % 32}/f${index}`, content: "x" })),
    mockText("The end."),
  ]);
  for (const durationMs of stepDurationsMs.slice(10, 60)) recordDuration("Steps 10 to 60 of a turn", durationMs);
  for (const durationMs of stepDurationsMs.slice(-50)) recordDuration("Steps 950 to 1,000 of a turn", durationMs);
  await using browser = await chromium.launch(BROWSER_OPTIONS);
  for (const _ of ROUNDS) {
    await using page = await browser.newPage();
    await page.goto(link);
    await measureDuration("Opening a chat of 1,000 steps", () => openLongChat(page, chatId));
    await page.getByRole("tab", { name: "Inspector" }).click();
    await page.locator("[data-step]").last().getByRole("button").click();
    await measureDuration("Inspecting the 1,000th request", async () => {
      await page.getByRole("button", { name: "Inspect request" }).click();
      await page.waitForFunction(() => document.querySelector("details[open]"));
    });
  }
}

/** Scrolls the transcript up for 200 frames, and returns the duration of each. */
function measureScrollFrames(page: Page): Promise<number[]> {
  return page
    .locator("section > [tabindex]")
    .first()
    .evaluate(async (scrollArea) => {
      const durations: number[] = [];
      scrollArea.dispatchEvent(new WheelEvent("wheel", { deltaY: -1 }));
      while (durations.length < 200) {
        const startedAt = performance.now();
        scrollArea.scrollTop -= 100;
        await new Promise(requestAnimationFrame);
        durations.push(performance.now() - startedAt);
      }
      return durations;
    });
}

/** Times a very long chat, and input latency while text or command output streams at full speed. */
async function measurePageUnderLoad(): Promise<void> {
  await using testEnv = await createTestEnv();
  const chatId = await createLongChat(testEnv, 10_000);
  const { link } = await testEnv.startServer();
  await using browser = await chromium.launch(BROWSER_OPTIONS);
  const page = await browser.newPage();
  await page.goto(link);
  const openNewChat = (): Promise<void> => page.getByRole("link", { name: "New chat" }).click();

  for (const _ of ROUNDS) {
    await openNewChat();
    await measureDuration("Opening a chat of 10,000 steps", () => openLongChat(page, chatId));
    await measureDuration("Loading the rest of its events", () =>
      page.waitForFunction(() => document.querySelector("h1")?.textContent),
    );
  }
  for (const durationMs of await measureScrollFrames(page)) recordDuration("One frame while scrolling it", durationMs);

  const paragraphs = "A paragraph with **bold** words and `code` in it, as long as most are.\n\n".repeat(3000);
  const streams = { text: mockText(paragraphs, { chunkDelayMs: 1, chunkLength: 40 }), output: mockCommand("yes") };
  for (const [streamName, response] of Object.entries(streams)) {
    await openNewChat();
    testEnv.model.enqueueResponses(response);
    await page.locator("textarea").fill("Go.");
    await page.keyboard.press("Enter");
    // The measurement is of the steady state, after content has accumulated.
    await page.waitForTimeout(2500);
    for (const _ of createRange(20))
      await measureDuration(`A keystroke during continuous ${streamName}`, () => page.keyboard.press("x"));
    await measureDuration(`Stop during continuous ${streamName}`, async () => {
      await page.keyboard.press("Control+.");
      await page.waitForFunction(() => !document.querySelector("#stop"));
    });
  }

  for (const sizeKb of WRITE_SIZES_KB) {
    await openNewChat();
    testEnv.model.enqueueResponses(mockStreamedWrite(sizeKb));
    await page.locator("textarea").fill("Go.");
    await measureDuration(`A ${sizeKb} KB write in 20-byte chunks, in the page`, async () => {
      await page.keyboard.press("Enter");
      await page.waitForFunction(() => document.querySelector("[data-state=done]"));
    });
  }
}

const BENCHMARKS: Record<string, () => Promise<void>> = {
  turns: measureTurns,
  small: () => measureTools(200),
  large: () => measureTools(20_000),
  files: measureLargeFiles,
  sandbox: measureSandboxOverhead,
  verification: measureVerification,
  long: measureLongTurn,
  page: measurePageUnderLoad,
};

for (const [, runBenchmark] of selectByArguments(BENCHMARKS)) await runBenchmark();
printDurations();
