// Collects durations by name, and prints them as a Markdown table.
import type { ChatEvent } from "@glassbox/protocol";
import type { RecordedRequest, ScriptEntry } from "@glassbox/testing";
import { connectClient } from "../support/client.ts";
import { OWNER_TOKEN, type TestEnv } from "../support/test-env.ts";
import { computePercentile, formatSample } from "./statistics.ts";

/** Unlike `true`, it is not recognized as harmless, so it waits for the first checkpoint. */
export const NO_OP_SCRIPT = "eval true";

interface TurnTiming {
  chatId: string;
  stepDurationsMs: number[];
  /** From sending the message until the model received the first request. */
  firstRequestMs: number;
}

/** Runs a turn in a new chat. Rejects unless the turn and each of its steps succeeded. */
export type RunTurn = (script: ScriptEntry[]) => Promise<TurnTiming>;

const durationsByName = new Map<string, number[]>();

export function recordDuration(name: string, durationMs: number): void {
  durationsByName.getOrInsert(name, []).push(durationMs);
}

export async function measureDuration<Result>(name: string, action: () => Promise<Result>): Promise<Result> {
  const startedAt = performance.now();
  const result = await action();
  recordDuration(name, performance.now() - startedAt);
  return result;
}

/** Runs the values of `script` as one turn, and records the duration of each step under its key. */
export async function measureSteps(runTurn: RunTurn, script: Record<string, ScriptEntry>): Promise<TurnTiming> {
  const timing = await runTurn(Object.values(script));
  for (const [index, name] of Object.keys(script).entries())
    recordDuration(name, timing.stepDurationsMs[index] ?? Number.NaN);
  return timing;
}

/** A step lasts from the end of one model response until the next request has arrived. */
export const computeStepDurations = (requests: RecordedRequest[]): number[] =>
  requests.slice(1).map(({ arrivedAt }, index) => arrivedAt - (requests[index]?.answeredAt ?? Number.NaN));

function isFailure(event: ChatEvent): boolean {
  if ("outcome" in event && event.outcome !== "done") return true;
  return event.type === "tool.finished" && event.details?.kind === "command" && Boolean(event.details.exitCode);
}

export async function createTurnRunner(testEnv: TestEnv, origin: string): Promise<RunTurn> {
  const { socket, overview, sendCommand } = await connectClient(origin, {
    auth: { token: OWNER_TOKEN },
    transports: ["websocket"],
  });
  const workspaceId = overview.startWorkspaceId;

  return async (script) => {
    const { requests } = testEnv.model;
    requests.length = 0;
    testEnv.model.enqueueResponses(...script);
    const sentAt = performance.now();
    const response = await sendCommand({ type: "chat.start", workspaceId, text: "Go.", options: { maxSteps: 5000 } });
    if (!response.ok) throw new Error(`chat.start failed: ${response.message}`);
    const { chatId } = response.result;
    await new Promise<void>((resolve, reject) => {
      socket.off("events").on("events", ({ events }: { events: ChatEvent[] }) => {
        for (const event of events) {
          if (isFailure(event)) reject(new Error(`The turn failed: ${JSON.stringify(event)}`));
          if (event.type === "run.finished") resolve();
        }
      });
      void sendCommand({ type: "chat.watch", chatId, after: 0 });
    });
    return {
      chatId,
      stepDurationsMs: computeStepDurations(requests),
      firstRequestMs: (requests[0]?.arrivedAt ?? Number.NaN) - sentAt,
    };
  };
}

/** Returns the median of each name's durations, and forgets them. */
export function takeMedianDurations(): Map<string, number> {
  const medians = new Map(
    Array.from(durationsByName, ([name, durations]) => [name, computePercentile(durations, 0.5)]),
  );
  durationsByName.clear();
  return medians;
}

export function printDurations(): void {
  console.log("| Measurement | Median (ms) | Maximum (ms) |\n|---|---:|---:|");
  for (const [name, durations] of durationsByName) {
    const cells = [0.5, 1].map((fraction) => formatSample(computePercentile(durations, fraction)));
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }
}
