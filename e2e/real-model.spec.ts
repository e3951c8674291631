// Runs the first layers of a real model under llama-server. What they write is meaningless, and is not asserted.
import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { getModelPath, OPENBLAS_ENV, PROGRAM_ENV, TEST_LAYER_COUNT, TEST_MODEL } from "./real-model/paths.ts";
import { filterEvents } from "./support/events.ts";
import { expect, test } from "./support/fixtures.ts";

const MODEL_PATH = getModelPath(TEST_MODEL, TEST_LAYER_COUNT);
const WINDOW_TOKENS = 8192;
const MAX_OUTPUT_TOKENS = 2;
/** More than the system prompt has without the tools. */
const MIN_PROMPT_TOKENS = 1500;

function findSkipReason(): string | undefined {
  if (spawnSync("sh", ["-c", "command -v llama-server"], { env: PROGRAM_ENV }).status !== 0)
    return "llama-server is not installed";
  return existsSync(MODEL_PATH) ? undefined : "no model; run node e2e/real-model/download.ts";
}

async function startLlamaServer(cleanup: DisposableStack): Promise<string> {
  // One thread, because several wait for each other on a loaded machine.
  const flags = `--port 0 --ctx-size ${WINDOW_TOKENS} --predict ${MAX_OUTPUT_TOKENS} --temp 0 --parallel 1 --threads 1`;
  // Attention takes most of the time, and is about twice as fast on a CPU with these.
  const attentionFlags = "--flash-attn on --cache-type-k f32 --cache-type-v f32";
  const child = spawn(
    "llama-server",
    ["--model", MODEL_PATH, "--no-warmup", ...`${flags} ${attentionFlags}`.split(" ")],
    {
      env: { ...PROGRAM_ENV, ...OPENBLAS_ENV },
    },
  );
  cleanup.defer(() => child.kill("SIGKILL"));
  const lines: string[] = [];
  for await (const line of createInterface({ input: child.stderr })) {
    lines.push(line);
    const origin = line.match(/server is listening on (http:\S+)/)?.[1];
    if (!origin) continue;
    // The server would block on a full pipe.
    setImmediate(() => child.stderr.resume());
    return `${origin}/v1`;
  }
  throw new Error(`llama-server exited during startup:\n${lines.join("\n")}`);
}

const skipReason = findSkipReason();

// The reason is in the title, because the list reporter does not print annotations.
test(`a real llama-server gets the tools, reports usage and reuses the prompt${skipReason ? ` (${skipReason})` : ""}`, async ({
  testEnv,
}) => {
  test.skip(skipReason !== undefined, skipReason);
  test.setTimeout(300_000);
  using cleanup = new DisposableStack();
  testEnv.env.OPENAI_BASE_URL = await startLlamaServer(cleanup);
  const firstTurn = await testEnv.runTurn("Say hello.", "--max-steps", "1");
  // llama.cpp uses its fast kernels only for 64 new tokens or more, so a shorter message would take longer.
  const secondTurn = await testEnv.runTurn("Say it again. ".repeat(20), "--max-steps", "1", "--chat", firstTurn.chatId);
  const events = [...firstTurn.events, ...secondTurn.events];

  expect(filterEvents(events, "reply.failed")).toEqual([]);
  expect(filterEvents(events, "reply.started").map(({ window }) => window)).toEqual(
    Array(2).fill({ tokens: WINDOW_TOKENS, source: "provider" }),
  );
  const [first, second] = filterEvents(events, "reply.finished");
  // This model's chat template has no tools, so they reach the prompt only through the text protocol.
  expect(first?.usage?.input).toBeGreaterThan(MIN_PROMPT_TOKENS);
  expect(first?.usage?.output).toBeLessThanOrEqual(MAX_OUTPUT_TOKENS);
  expect(first?.cost).toBeUndefined();
  expect(second?.usage?.cached).toBeGreaterThan(MIN_PROMPT_TOKENS);
});
