// Runs one turn of opencode on the real model, and prints its usage as JSON. real-model.ts starts it without a network.
import assert from "node:assert";
import { createTestDirectory } from "@glassbox/testing";
import { createTestEnv } from "../support/test-env.ts";
import { opencode } from "./agents/opencode.ts";
import { startMeter } from "./real-model-meter.ts";

const { TASK_NAME, TASK_PROMPT, TASK_DIRECTORY } = process.env;
assert(TASK_PROMPT && TASK_DIRECTORY, "TASK_PROMPT and TASK_DIRECTORY must be set.");

await using testEnv = await createTestEnv();
const { baseUrl, totals } = await startMeter(testEnv, `opencode ${TASK_NAME}`);
const workspace = createTestDirectory(TASK_DIRECTORY);
const server = await opencode.start({ ...testEnv, workspace, model: { ...testEnv.model, baseUrl } });
await (await server.createChat()).sendMessage(TASK_PROMPT).catch(console.error);
await server.stop();
console.log(JSON.stringify(totals));
