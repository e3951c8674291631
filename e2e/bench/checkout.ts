// Times an isolated chat from its message to the output of its first command, and measures its disk space. The
// baseline is `git worktree add` followed by an install from a warm cache, with npm and with pnpm.
// `--fixture DIRECTORY` times only Glassbox, in a project that is created there once and reused by later runs.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { mockToolCall } from "@glassbox/testing";
import { startWatchedChat } from "../support/client.ts";
import { createRepository } from "../support/git.ts";
import { createTestEnv } from "../support/test-env.ts";
import { getRoundCount } from "./options.ts";
import { computePercentile } from "./statistics.ts";

const SOURCE_FILE_COUNT = 2000;
const PACKAGE_COUNT = 400;
const FILES_PER_PACKAGE = 100;
const FILES_PER_DIRECTORY = 10;
/** File sizes cycle through these. Their mean, 10 KB, is typical of a node_modules. */
const PACKAGE_FILE_BYTES = [300, 500, 700, 1000, 1500, 2000, 3000, 6000, 15_000, 70_000];
const SOURCE_FILE_BYTES = [500, 1000, 2000, 4000, 12_500];
/** Separates a sample from the previous one's deletion of files, and from the server's startup and indexing. */
const SETTLING_MS = 6000;
const GOALS = { maxMs: 1000, minSpeedup: 10, maxDiskRatio: 0.1 };

const { fixture } = parseArgs({ options: { fixture: { type: "string" } } }).values;
const testEnv = await createTestEnv();
const { tempDir, workspace, model } = testEnv;
const roundCount = getRoundCount(5);

/** Every file differs, so that no store can deduplicate it. */
function generateFiles(directory: string, count: number, sizes: number[]): Record<string, string> {
  const entries = Array.from({ length: count }, (_, index) => {
    const path = `${directory}/part${Math.floor(index / FILES_PER_DIRECTORY)}/file${index}.js`;
    const line = `exports.value${index} = "${path}";\n`;
    return [path, line.repeat(Math.ceil((sizes[index % sizes.length] ?? 0) / line.length))];
  });
  return Object.fromEntries(entries);
}

function runProgram(cwd: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd, env: testEnv.env, encoding: "utf8", stdio: "pipe" });
}

/** `du` counts a file with several hard links once, so what `path` shares with `sharedPaths` is not included. */
const measureMiB = (path: string, ...sharedPaths: string[]): number =>
  Number.parseInt(
    runProgram("/", "du", "-sk", ...sharedPaths, path)
      .trim()
      .split("\n")
      .at(-1) ?? "",
    10,
  ) / 1024;

function createProject(): void {
  const dependencies: Record<string, string> = {};
  for (let index = 0; index < PACKAGE_COUNT; index++) {
    const name = `package${index}`;
    const manifest = JSON.stringify({ name, version: "1.0.0", main: `${name}/part0/file0.js` });
    const files = { "package.json": manifest, ...generateFiles(name, FILES_PER_PACKAGE - 1, PACKAGE_FILE_BYTES) };
    tempDir.writeFiles(Object.fromEntries(Object.entries(files).map(([path, text]) => [`package/${path}`, text])));
    runProgram(tempDir.root, "tar", "-czf", `${name}.tgz`, "package");
    rmSync(tempDir.resolvePath("package"), { recursive: true });
    dependencies[name] = `file:../${name}.tgz`;
  }
  workspace.writeFiles({ "package.json": JSON.stringify({ name: "project", dependencies }) });
  runProgram(workspace.root, "pnpm", "install", "--offline");
  rmSync(workspace.resolvePath("node_modules"), { recursive: true });
  runProgram(workspace.root, "npm", "install", "--offline", "--no-audit");
  const sources = generateFiles("src", SOURCE_FILE_COUNT, SOURCE_FILE_BYTES);
  createRepository(testEnv, "project", { ".gitignore": "node_modules\n", ...sources });
}

interface Sample {
  ms: number;
  diskMiB: number;
}

const COMMAND = `node -p 'require("package0").value0'`;

function measureWorktree(program: string, ...args: string[]): Sample {
  const path = tempDir.resolvePath("worktree");
  const startedAt = performance.now();
  runProgram(workspace.root, "git", "worktree", "add", "--detach", path);
  runProgram(path, program, ...args);
  runProgram(path, "sh", "-c", COMMAND);
  const sample = { ms: performance.now() - startedAt, diskMiB: measureMiB(path, tempDir.resolvePath("home")) };
  runProgram(workspace.root, "git", "worktree", "remove", "--force", path);
  return sample;
}

async function measureChat(origin: string): Promise<Sample> {
  model.enqueueResponses(mockToolCall("run_command", { command: COMMAND }));
  const startedAt = Date.now();
  const { chatId, waitForEvent, sendCommand } = await startWatchedChat(origin, { isolated: true });
  const step = await waitForEvent("tool.finished");
  await waitForEvent("run.finished");
  if (!model.getToolResults().at(-1)?.includes("package0/part0"))
    throw new Error(`The command failed: ${JSON.stringify(step)}`);
  const [usage] = (await sendCommand({ type: "checkouts.list" })).result;
  await sendCommand({ type: "chat.delete", chatId });
  return { ms: step.at - startedAt, diskMiB: (usage?.bytes ?? Number.NaN) / 2 ** 20 };
}

async function collectMedian(label: string, measure: () => Sample | Promise<Sample>): Promise<Sample> {
  const samples = await Array.fromAsync({ length: roundCount }, async () => {
    // No sample may include the cleanup of the previous one.
    runProgram("/", "sync", "-f", tempDir.root);
    await sleep(SETTLING_MS);
    return measure();
  });
  const computeMedian = (field: keyof Sample): number =>
    computePercentile(
      samples.map((sample) => sample[field]),
      0.5,
    );
  const median = { ms: computeMedian("ms"), diskMiB: computeMedian("diskMiB") };
  const times = samples.map(({ ms }) => Math.round(ms)).join(", ");
  console.log(`${label}: ${Math.round(median.ms)} ms (${times}), ${median.diskMiB.toFixed(1)} MiB`);
  return median;
}

async function measureChats(root: string): Promise<Sample> {
  const { origin } = await testEnv.startServer([root]);
  return collectMedian("Isolated chat", () => measureChat(origin));
}

/** Returns whether the time goal is met. */
async function measureFixture(root: string): Promise<boolean> {
  if (!existsSync(root)) {
    createProject();
    runProgram("/", "cp", "-a", workspace.root, root);
  }
  return (await measureChats(root)).ms <= GOALS.maxMs;
}

/** Returns whether every goal is met. */
async function compareWithWorktrees(): Promise<boolean> {
  createProject();
  const npm = await collectMedian("git worktree add, npm ci", () =>
    measureWorktree("npm", "ci", "--offline", "--no-audit"),
  );
  await collectMedian("git worktree add, pnpm install", () =>
    measureWorktree("pnpm", "install", "--offline", "--frozen-lockfile"),
  );
  const chat = await measureChats(workspace.root);
  const [speedup, diskRatio] = [npm.ms / chat.ms, chat.diskMiB / npm.diskMiB];
  console.log(
    `Against npm: ${speedup.toFixed(1)} times sooner, with ${(diskRatio * 100).toFixed(1)}% of the disk space.`,
  );
  return chat.ms <= GOALS.maxMs && speedup >= GOALS.minSpeedup && diskRatio <= GOALS.maxDiskRatio;
}

const hasMetGoals = await (fixture ? measureFixture(resolve(fixture)) : compareWithWorktrees());
if (!hasMetGoals) console.log(`A goal was missed: ${JSON.stringify(GOALS)}`);
await testEnv.close();
process.exit(hasMetGoals ? 0 : 1);
