import { mockCommand, mockParallelCalls, mockToolCall } from "@glassbox/testing";
import { connectClient, startWatchedChat } from "./support/client.ts";
import { expect, test, WAIT_FOR_GO_FILE } from "./support/fixtures.ts";

test("after a crash the turn's end lists the same files as Changes", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(
    mockParallelCalls(
      mockToolCall("write_file", { path: "scratch.js", content: "" }),
      mockCommand(`rm scratch.js; touch a.js b.js; ${WAIT_FOR_GO_FILE}`),
    ),
  );
  const server = await testEnv.startServer();
  const { chatId } = await startWatchedChat(server.origin);
  await expect.poll(() => testEnv.workspace.exists("b.js")).toBe(true);
  await server.stop("SIGKILL");

  const { sendCommand } = await connectClient((await testEnv.startServer()).origin);
  const turnEnd = (await sendCommand({ type: "chat.export", chatId })).result.events.at(-1);
  const { files } = (await sendCommand({ type: "changes.list", chatId, turnId: turnEnd?.turnId ?? "" })).result;
  expect(files.map(({ path }) => path)).toEqual(["a.js", "b.js"]);
  expect(turnEnd).toMatchObject({ outcome: "interrupted", changed: { paths: ["a.js", "b.js"], count: 2 } });
});

for (const [path, expected] of [
  ["a.js", "tests not rerun since the last change"],
  ["README.md", "tests passed"],
] as const) {
  test(`after another program saves ${path} during a turn, the report says "${expected}"`, async ({ testEnv }) => {
    testEnv.tempDir.writeFiles({ "data/config.json": '{ "checks": { "Makefile": { "tests": "true" } } }' });
    testEnv.workspace.writeFiles({ Makefile: "", [path]: "old" });
    testEnv.model.enqueueResponses(mockToolCall("check", {}), () => {
      testEnv.workspace.writeFiles({ [path]: "saved by the user" });
      return mockCommand("ls");
    });
    expect((await testEnv.runCli("run", "Go.")).stderr).toContain(`Checks: ${expected}\n`);
  });
}
