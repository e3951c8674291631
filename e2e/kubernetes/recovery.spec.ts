// A chat survives the loss of its pod or its stream, and no pod survives its server.
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { startSession } from "../support/chat-session.ts";
import { startWatchedChat, type WatchedChat } from "../support/client.ts";
import { expect, matchEach } from "../support/fixtures.ts";
import { createRepository } from "../support/git.ts";
import { startTcpProxy } from "../support/tcp-proxy.ts";
import type { TestEnv } from "../support/test-env.ts";
import { test } from "./fixtures.ts";
import { buildServerFiles, decideServer } from "./mcp-server.ts";

const WRITE_FILES = [
  mockToolCall("write_file", { path: "tool.txt", content: "from-tool\n" }),
  mockCommand("echo from-command >> command.txt"),
];
const READ_FILES = mockCommand("cat tool.txt command.txt; echo $HOSTNAME");
const FILE_CONTENTS = /\nfrom-tool\nfrom-command\nglassbox-runner-\w+$/;

/** Runs a turn with one step, calls `interrupt` once that has printed, and returns the step's result. */
async function runInterruptedStep(
  { model }: TestEnv,
  { chatId, sendCommand, waitForEvent }: WatchedChat,
  interrupt: () => unknown,
): Promise<string> {
  model.enqueueResponses(mockCommand("echo started; sleep 600"));
  await sendCommand({ type: "chat.send", chatId, text: "Go." });
  await waitForEvent("tool.started");
  expect(await waitForEvent("output.delta", "tool.finished")).toMatchObject({ type: "output.delta" });
  await interrupt();
  const { text } = await waitForEvent("tool.finished");
  await waitForEvent("run.finished");
  return text;
}

test("after a deletion, an eviction, a dropped stream and an API restart, the next step has every file", async ({
  testEnv,
  namespace,
}) => {
  createRepository(testEnv);
  const proxy = await startTcpProxy(Number(namespace.serverUrl.port || 443), namespace.serverUrl.hostname);
  namespace.configure(testEnv, `https://127.0.0.1:${proxy.port}`);
  const { server, runTurn } = await startSession(testEnv);
  testEnv.model.enqueueResponses(...WRITE_FILES);
  const chat = await startWatchedChat(server.origin, { isolated: true });
  await chat.waitForEvent("run.finished");

  /** Checks the files, and returns the name of the pod. */
  async function verifyFiles(): Promise<string> {
    const [result = ""] = (await runTurn(chat.chatId, READ_FILES)).results;
    await chat.waitForEvent("run.finished");
    expect(result).toMatch(FILE_CONTENTS);
    return result.split("\n").at(-1) ?? "";
  }

  async function expectFailure(interrupt: () => unknown, message: string): Promise<void> {
    expect(await test.step(message, () => runInterruptedStep(testEnv, chat, interrupt))).toContain(message);
  }

  const firstPod = await verifyFiles();
  await expectFailure(() => namespace.runKubectl(["delete", "pod", firstPod]), `The pod ${firstPod} was deleted.`);

  const secondPod = await verifyFiles();
  const eviction = JSON.stringify({ apiVersion: "policy/v1", kind: "Eviction", metadata: { name: secondPod } });
  const evictionPath = `/api/v1/namespaces/${namespace.name}/pods/${secondPod}/eviction`;
  await expectFailure(
    () => namespace.runKubectl(["create", "--raw", evictionPath, "-f", "-"], eviction),
    `The pod ${secondPod} was evicted`,
  );

  const thirdPod = await verifyFiles();
  await expectFailure(() => proxy.setDisconnected(false), `The stream to the pod ${thirdPod} was dropped`);
  await verifyFiles();
  await expectFailure(() => proxy.setDisconnected(true), "is unreachable, and may be restarting");
  proxy.setDisconnected(false);
  await verifyFiles();
  expect((await runTurn(chat.chatId, mockCommand("cat /proc/*/cmdline | grep -c 'slee[p]'"))).results).toEqual(
    matchEach(/^0$/m),
  );
  await expect.poll(() => namespace.listPods()).toHaveLength(1);
});

test("an idle pod is released and comes back, and the cluster deletes the pod of a killed server", async ({
  testEnv,
  namespace,
}) => {
  createRepository(testEnv, "project", buildServerFiles());
  testEnv.env.GLASSBOX_KUBERNETES_IDLE_SECONDS = "1";
  const session = await startSession(testEnv);
  const { server, runTurn } = session;
  await decideServer(session, true);
  const { chatId, results } = await runTurn({}, mockToolCall("book__lookup", { topic: "pods" }), ...WRITE_FILES);
  expect(results[0]).toContain(chatId);
  await expect.poll(() => namespace.listPods()).toEqual([]);

  // The background process keeps the pod from being idle.
  const backgroundCommand = mockToolCall("run_command", { command: "sleep 600", background: true });
  expect((await runTurn(chatId, READ_FILES, backgroundCommand)).results[0]).toMatch(FILE_CONTENTS);
  await server.stop("SIGKILL");
  expect(await namespace.listPods()).toHaveLength(1);
  await expect.poll(() => namespace.listPods(), { intervals: [2000] }).toEqual([]);
});
