// Runs Glassbox, opencode and pi through the same scenarios, and prints the table of docs/performance.md.
// Arguments can name scenarios and agents, to run only those.
import { cpus, totalmem } from "node:os";
import { createRange } from "../support/range.ts";
import { glassbox } from "./agents/glassbox.ts";
import { opencode } from "./agents/opencode.ts";
import { durableLoop, minimalLoop, pi } from "./agents/pi.ts";
import { getRoundCount, selectByArguments } from "./options.ts";
import {
  createStepScenario,
  measureConcurrency,
  measureLongChat,
  measureLongTranscript,
  measurePage,
  measureStartup,
  measureStreaming,
  type Scenario,
} from "./scenarios.ts";
import { computePercentile, formatSample } from "./statistics.ts";

const AGENTS = { Glassbox: glassbox, opencode, pi, floor: minimalLoop, durable: durableLoop };

const SCENARIOS: Record<string, [scenario: Scenario, roundCount: number]> = {
  start: [measureStartup, 5],
  small: [createStepScenario(200), 5],
  large: [createStepScenario(20_000), 2],
  stream: [measureStreaming, 3],
  concurrent: [measureConcurrency, 3],
  long: [measureLongChat, 1],
  page: [measurePage, 1],
  transcript: [measureLongTranscript, 1],
};

interface Row {
  title: string;
  metric: string;
  /** The agent whose value divides Glassbox's. Without one, `goals` limit Glassbox's value itself. */
  peer?: keyof typeof AGENTS;
  /** The maximum for each percentile. */
  goals: [percentile: number, maximum: number][];
}

const STEP_GOALS = { read: 1 / 2, write: 1 / 1.25, edit: 1 / 1.25, command: 1 / 1.25, search: 1 / 2 };

const buildStepRows = (fileCount: number): Row[] =>
  Object.entries(STEP_GOALS).map(([tool, maximum]) => ({
    title: `Step, ${fileCount.toLocaleString("en")} files: ${tool} (ms)`,
    metric: `${tool} ${fileCount}`,
    peer: "pi",
    goals: [
      [50, maximum],
      [95, 1],
    ],
  }));

const buildRow = (title: string, metric: string, peer: Row["peer"], maximum: number, percentile = 50): Row => ({
  title,
  metric,
  peer,
  goals: [[percentile, maximum]],
});

const ROWS: Row[] = [
  ...buildStepRows(200),
  ...buildStepRows(20_000),
  buildRow("Launch until the model has the first message (ms)", "launch", "pi", 1 / 2),
  buildRow("Of that, startup (ms)", "startup", "opencode", 1),
  buildRow("Chunk latency, 99th percentile (ms)", "chunkLatency", "pi", 2, 99),
  buildRow("20 concurrent chats of 20 steps (ms)", "concurrentChats", "pi", 1 / 2),
  buildRow("Peak memory in those chats, all processes (MiB)", "peakMemory", "opencode", 1 / 3),
  buildRow("Any step, after 850 steps of one chat (ms)", "lateStep", "pi", 1),
  buildRow("Growth of the main process over 900 steps (MiB)", "memoryGrowth", "pi", 1),
  buildRow("System prompt and tools (tokens)", "promptTokens", undefined, 2800),
  buildRow("JavaScript to show a chat, gzipped (KB)", "scriptSize", undefined, 267),
  buildRow("Page load until interactive (ms)", "pageLoad", "opencode", 1 / 2),
  buildRow("Opening a chat of 1,000 messages (ms)", "longChatLoad", "opencode", 1 / 2),
];

// The first call of `fetch` loads its implementation, which must not count against an agent.
await fetch("data:,");
const samples = new Map<string, number[]>();
for (const [scenarioName, [runScenario, roundCount]] of selectByArguments(SCENARIOS))
  for (const round of createRange(getRoundCount(roundCount)))
    for (const [agentName, agent] of selectByArguments(AGENTS)) {
      console.error(`${scenarioName}, round ${round + 1}: ${agentName}`);
      await runScenario(agent, (metric, value) => samples.getOrInsert(`${agentName} ${metric}`, []).push(value));
    }

const agentNames = Object.keys(AGENTS);
console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}.\n`,
);
console.log(`| Measurement | ${agentNames.join(" | ")} | Ratio | Goal | |`);
console.log(`|---|${"---:|".repeat(agentNames.length + 2)}---|`);
for (const { title, metric, peer, goals } of ROWS) {
  const listValues = (agentName: string): number[] => {
    const values = samples.get(`${agentName} ${metric}`);
    return values ? goals.map(([percentile]) => computePercentile(values, percentile / 100)) : [];
  };
  if (!agentNames.flatMap(listValues).length) continue;
  // Empty if this run lacks Glassbox or the peer.
  const results = listValues("Glassbox")
    .map((value, index) => (peer ? value / (listValues(peer)[index] ?? Number.NaN) : value))
    .filter((result) => !Number.isNaN(result));
  const cells = [
    ...agentNames.map((agentName) => listValues(agentName).map(formatSample)),
    peer ? results.map((ratio) => ratio.toFixed(2)) : [],
    [goals.map(([, maximum]) => Number(maximum.toFixed(2))).join(", ") + (peer ? ` of ${peer}` : "")],
    results.map((result, index) => (result <= (goals[index]?.[1] ?? 0) ? "met" : "**missed**")),
  ];
  console.log(`| ${title} | ${cells.map((values) => values.join(", ")).join(" | ")} |`);
}
process.exit();
