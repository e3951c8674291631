// Times what depends on a repository's size, on a clone of it, and compares each time with its goal.
// Usage: pnpm bench:repository REPOSITORY [--baseline PROGRAM], where PROGRAM is the `glassbox.js` of release 0.1.0.
import assert from "node:assert";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { mockCommand, mockToolCall, type ScriptEntry } from "@glassbox/testing";
import { chromium } from "@playwright/test";
import { BROWSER_OPTIONS } from "../support/browser.ts";
import { createRange } from "../support/range.ts";
import { createTestEnv, type TestEnv } from "../support/test-env.ts";
import { type Clients, startServerWithClients, waitForText } from "./clients.ts";
import { type ClonedRepository, cloneRepository, waitForIndex } from "./cloned-repository.ts";
import { getRoundCount } from "./options.ts";
import { generateSource } from "./sample-project.ts";
import { formatSample } from "./statistics.ts";
import {
  createTurnRunner,
  measureDuration,
  measureSteps,
  NO_OP_SCRIPT,
  recordDuration,
  takeMedianDurations,
} from "./timing.ts";

const ROUND_COUNT = getRoundCount(3);
const USER_REACTION_MS = 1000;

/** Each time may be at most `maxRatio` of the baseline's, or of the measurement `reference` in the same run. */
const GOALS: Record<string, { maxRatio: number; reference?: string }> = {
  "The first turn with `ls`": { maxRatio: 0.25 },
  "The first turn with a command that can write": { maxRatio: 0.25 },
  "A turn's first write": { maxRatio: 2, reference: "a later write" },
  Undo: { maxRatio: 2, reference: "a later write" },
  "The first `search_code`": { maxRatio: 0.1 },
  "`list_files`": { maxRatio: 0.2 },
  "`@`": { maxRatio: 0.2 },
  "The file tree": { maxRatio: 0.2 },
  "`search_code`": { maxRatio: 0.2 },
  "The zip": { maxRatio: 1.5, reference: "`git archive`" },
};

const { values, positionals } = parseArgs({ options: { baseline: { type: "string" } }, allowPositionals: true });

/** The model responds at once, so nothing that a turn starts in the background has time to finish. */
async function measureWritesAndUndo({ runTurn, sendCommand, testEnv }: Clients, round: number): Promise<void> {
  const mockWrite = (name: string): ScriptEntry =>
    mockToolCall("write_file", { path: `${name}${round}.txt`, content: name });
  const { chatId, firstRequestMs } = await measureSteps(runTurn, {
    "A turn's first write": mockWrite("first"),
    "a command": mockCommand("true"),
    "a later write": mockWrite("later"),
  });
  recordDuration("first request", firstRequestMs);
  await sleep(USER_REACTION_MS);
  await measureDuration("Undo", () => sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } }));
  assert(!testEnv.workspace.exists(`first${round}.txt`), "Undo did not delete the written file.");
}

/** Each search follows a new file, so that no cache is current. */
async function measureSearches({ runTurn }: Clients, round: number): Promise<void> {
  await measureSteps(runTurn, {
    "a command": mockCommand(`touch listed${round}.md`),
    "`list_files`": mockToolCall("list_files", {}),
    "a write": mockToolCall("write_file", { path: `searched${round}.md`, content: generateSource(round) }),
    "`search_code`": mockToolCall("search_code", { query: `where errors are reported ${round}` }),
  });
}

async function measurePage({ link, runTurn }: Clients, repository: ClonedRepository, round: number): Promise<void> {
  const { chatId } = await runTurn([]);
  await using browser = await chromium.launch(BROWSER_OPTIONS);
  const page = await browser.newPage();
  await page.goto(link);
  await page.locator(`a[href$="${chatId}"]`).click();
  await waitForText(page, "main", "Done.");
  await page.locator("textarea").focus();
  await sleep(USER_REACTION_MS);
  // The baseline lists only the first 20,000 files, so this is one that it has too.
  const fileName = basename(repository.pickSourcePath(round, ROUND_COUNT * 20));
  await measureDuration("`@`", async () => {
    await page.keyboard.insertText(`@${fileName}`);
    await waitForText(page, "[role=option]", fileName);
  });
  await measureDuration("The file tree", async () => {
    await page.keyboard.press("Control+P");
    await waitForText(
      page,
      "[role=tabpanel] button",
      repository.trackedPaths.find((path) => !path.includes("/")),
    );
  });
}

/** Only the first zip counts, since a later one reuses the results of its search for secrets. */
async function measureZip(
  { requestRoute, workspaceId, testEnv }: Clients,
  { runGit }: ClonedRepository,
): Promise<void> {
  await measureDuration("The zip", () => requestRoute(`/api/workspaces/${workspaceId}/zip`));
  const outputPath = testEnv.tempDir.resolvePath("archive.zip");
  await measureDuration("`git archive`", async () => runGit("archive", "--format=zip", "-o", outputPath, "@"));
}

/** Uses a data directory of its own, so that the next server starts without a checkpoint too. */
async function measureFirstInspection(testEnv: TestEnv): Promise<void> {
  const { GLASSBOX_HOME } = testEnv.env;
  testEnv.env.GLASSBOX_HOME = testEnv.tempDir.resolvePath("other-data");
  const server = await testEnv.startServer();
  const runTurn = await createTurnRunner(testEnv, server.origin);
  await measureDuration("The first turn with `ls`", () => runTurn([mockCommand("ls")]));
  await server.stop();
  testEnv.env.GLASSBOX_HOME = GLASSBOX_HOME;
}

async function measureProgram(programPath?: string): Promise<Map<string, number>> {
  /** In a very large repository, the baseline omits files from the page, and can refuse the zip. */
  const ignoreBaselineFailure = (error: unknown): undefined | Promise<never> =>
    programPath ? undefined : Promise.reject(error);
  await using testEnv = await createTestEnv(programPath);
  const repository = await cloneRepository(testEnv, positionals[0] ?? ".");
  await measureFirstInspection(testEnv);
  const clients = await startServerWithClients(testEnv);
  await measureDuration("The first turn with a command that can write", () =>
    clients.runTurn([mockCommand(NO_OP_SCRIPT)]),
  );
  await measureSteps(clients.runTurn, { "The first `search_code`": mockToolCall("search_code", { query: "errors" }) });
  await waitForIndex(clients);
  for (const round of createRange(ROUND_COUNT)) {
    await measureWritesAndUndo(clients, round);
    await measureSearches(clients, round);
    await measurePage(clients, repository, round).catch(ignoreBaselineFailure);
  }
  await measureZip(clients, repository).catch(ignoreBaselineFailure);
  return takeMedianDurations();
}

const baseline = values.baseline ? await measureProgram(values.baseline) : new Map<string, number>();
const current = await measureProgram();
const formatDuration = (durationMs?: number): string => (durationMs === undefined ? "" : formatSample(durationMs));

console.log("| Measurement | 0.1.0 (ms) | Now (ms) | Ratio | Goal | |\n|---|---:|---:|---:|---|---|");
for (const [name, { maxRatio, reference }] of Object.entries(GOALS)) {
  const referenceMs = reference ? current.get(reference) : baseline.get(name);
  const ratio = referenceMs && (current.get(name) ?? Number.NaN) / referenceMs;
  const goal = `${maxRatio} of ${reference ? `${reference} (${formatDuration(referenceMs)} ms)` : "0.1.0"}`;
  const verdict = ratio ? (ratio <= maxRatio ? "met" : "**missed**") : "";
  const durations = [baseline, current].map((run) => formatDuration(run.get(name)));
  console.log(`| ${[name, ...durations, ratio?.toFixed(2), goal, verdict].join(" | ")} |`);
}
const [baselineRequestMs, requestMs] = [baseline, current].map((run) => formatDuration(run.get("first request")));
console.log(
  `\nA new chat's first model request: ${requestMs} ms${baselineRequestMs && ` (0.1.0: ${baselineRequestMs} ms)`}.`,
);
