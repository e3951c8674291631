import {
  createTestDirectory,
  mockCommand,
  mockParallelCalls,
  mockText,
  mockToolCall,
  type TestDirectory,
} from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { getEvent } from "./support/events.ts";
import { expect, test } from "./support/fixtures.ts";
import type { CliResult, TestEnv } from "./support/test-env.ts";

/** Exports a chat and replays it with no model configured. `scratch` is the workspace of the replay. */
async function replayChat(testEnv: TestEnv, chatId: string): Promise<CliResult & { scratch: TestDirectory }> {
  testEnv.tempDir.writeFiles({ "chat.json": (await testEnv.runCli("export", "--chat", chatId)).stdout });
  testEnv.env.OPENAI_MODEL = undefined;
  const result = await testEnv.runCli("replay", testEnv.tempDir.resolvePath("chat.json"));
  const scratchPath = result.stderr.match(/This is a recording.* in (\/.*)/)?.[1];
  if (!scratchPath) throw new Error(`The replay did not print its workspace:\n${result.stderr}`);
  return { ...result, scratch: createTestDirectory(scratchPath) };
}

test("an exported chat replays without a model, and executes its tools in a scratch workspace", async ({ testEnv }) => {
  const { runTurn, server } = await startSession(testEnv);
  const writeCall = mockToolCall("write_file", { path: testEnv.workspace.resolvePath("a.txt"), content: "one" });
  const { chatId } = await runTurn({ isolated: false }, writeCall, mockText("First."));
  await runTurn({ chatId, mode: "plan" }, mockCommand("touch denied"), mockText("Not allowed."));
  await runTurn({ chatId, mode: "auto" }, mockCommand("cat a.txt a.txt > b.txt"), mockText("Second."));
  await server.stop();
  testEnv.workspace.writeFiles({ "a.txt": "edited later" });

  const { code, stdout, stderr, scratch } = await replayChat(testEnv, chatId);
  expect([code, stdout, stderr]).toEqual([
    0,
    "First.\nNot allowed.\nSecond.\n",
    expect.stringContaining("This is a recording"),
  ]);
  expect([scratch.readText("b.txt"), scratch.exists("denied"), testEnv.workspace.readText("a.txt")]).toEqual([
    "oneone",
    false,
    "edited later",
  ]);
});

test("a replay stops at a step whose result differs from the recording", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ "only-here.txt": "" });
  testEnv.model.enqueueResponses(
    mockParallelCalls(mockCommand("test -e only-here.txt"), mockCommand("touch after")),
    mockText("It is there."),
  );
  const { code, stdout, stderr, scratch } = await replayChat(testEnv, (await testEnv.runTurn()).chatId);
  expect([code, stdout, scratch.exists("after")]).toEqual([1, "", false]);
  expect(stderr).toContain('The replay stopped: run_command gave "Exit code 1.", but in the recording "Exit code 0."');
});

test("a file that is not a recording is rejected", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ "other.json": '{"format":"other"}' });
  expect(await testEnv.runCli("replay", "other.json")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("glassbox export"),
  });
});

test("a replay sets npm_config_before to the time of the recording", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(mockCommand("echo $npm_config_before > then"));
  const { chatId, events } = await testEnv.runTurn();
  expect((await replayChat(testEnv, chatId)).scratch.readText("then")).toBe(
    `${new Date(getEvent(events, "run.finished").at).toISOString()}\n`,
  );
});
