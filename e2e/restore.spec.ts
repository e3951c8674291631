// Undo, redo and rewind through the CLI and the socket. packages/checkpoints tests the restore algorithm in process.

import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { mockCommand, mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { connectInvitedUser, startWatchedChat } from "./support/client.ts";
import { getEvent } from "./support/events.ts";
import { expect, test, WAIT_FOR_GO_FILE } from "./support/fixtures.ts";
import { runShell } from "./support/shell.ts";

test("undo reverts a command that deletes everything, and names a file too large to store", async ({ testEnv }) => {
  const { workspace, model } = testEnv;
  workspace.writeFiles({ "src/a.bin": Buffer.alloc(3e6, "ab\0"), ".hidden": "h" });
  runShell(testEnv, "truncate -s 101M huge");
  model.enqueueResponses(mockCommand("find . -mindepth 1 -delete"));
  const { chatId } = await testEnv.runTurn();
  expect(model.getToolResults()[0]).toContain("cannot be undone: huge");
  const { code, stdout } = await testEnv.runCli("undo", "--chat", chatId);
  expect([code, workspace.readText("src/a.bin"), workspace.readText(".hidden")]).toEqual([3, "ab\0".repeat(1e6), "h"]);
  expect(stdout).toContain("Skipped huge: a required version is not stored in the checkpoints");
  expect((await testEnv.runCli("undo", "--chat", chatId)).stderr).toContain("nothing left to undo");
});

test("a write through mmap, which no watcher reports, is undone and redone", async ({ testEnv }) => {
  const { workspace } = testEnv;
  workspace.writeFiles({ "data.bin": "before" });
  const source = 'import mmap\nwith open("data.bin", "r+b") as file: mmap.mmap(file.fileno(), 0)[:] = b"after!"';
  testEnv.model.enqueueResponses(mockToolCall("run_code", { language: "python", code: source }));
  const { chatId } = await testEnv.runTurn();
  expect(workspace.readText("data.bin")).toBe("after!");
  expect(await testEnv.runCli("undo", "--chat", chatId)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Restored data\.bin\nAttributed to a command by timing alone: data\.bin\n/),
  });
  expect(workspace.readText("data.bin")).toBe("before");
  expect(await testEnv.runCli("redo", "--chat", chatId)).toMatchObject({ code: 0 });
  expect(workspace.readText("data.bin")).toBe("after!");
});

test("undo keeps a file moved out of an excluded directory, and --overwrite restores what a background command deleted", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  workspace.writeFiles({ ".gitignore": "out\n", "out/results": "r", "out/named": "n", conf: "c" });
  testEnv.model.enqueueResponses(
    // A file that the script names is moved back. Undo cannot know where the other came from.
    mockCommand("mv out/named .; mv out/res* ."),
    mockCommand("rm conf; sleep 30", { background: true }),
  );
  const { chatId } = await testEnv.runTurn();
  const { code, stdout } = await testEnv.runCli("undo", "--chat", chatId);
  expect([code, ...["results", "out/named"].map(workspace.readText)]).toEqual([3, "r", "n"]);
  expect(stdout).toMatch(/Skipped results.*Skipped conf/s);
  await testEnv.runCli("undo", "--chat", chatId, "--overwrite");
  expect(workspace.readText("conf")).toBe("c");
});

test("a file that a user saves after a crash is not attributed to the interrupted step", async ({ testEnv }) => {
  const { workspace } = testEnv;
  testEnv.model.enqueueResponses(mockCommand(`touch created; ${WAIT_FOR_GO_FILE}`));
  const run = testEnv.spawnCli(["run", "Go.", "--json"]);
  await expect.poll(() => workspace.exists("created")).toBe(true);
  await run.stop("SIGKILL");
  // Recovery compares real file times, and attributes to the step whatever changed within 1.5 s of its last heartbeat.
  await sleep(1700);
  workspace.writeFiles({ thesis: "mine" });
  await testEnv.runCli("undo", "--chat", getEvent(run.getEvents(), "run.started").chatId);
  expect(readdirSync(workspace.root)).toEqual(["thesis"]);
});

test("a rewind applies to part of a reply, to a stopped turn and to a fork", async ({ testEnv }) => {
  const { origin } = await testEnv.startServer();

  await test.step("a fork can rewind the files of inherited steps after its parent is deleted", async () => {
    testEnv.model.enqueueResponses(mockCommand("touch created"));
    const { sendCommand, chatId, waitForEvent } = await startWatchedChat(origin);
    await waitForEvent("run.finished");
    expect(readdirSync(testEnv.workspace.root)).toEqual(["created"]);
    const fork = (await sendCommand({ type: "chat.fork", chatId })).result;
    await sendCommand({ type: "chat.delete", chatId });
    await sendCommand({ type: "chat.restore", chatId: fork.chatId, target: { kind: "rewind", to: 1 } });
    expect(readdirSync(testEnv.workspace.root)).toEqual([]);
  });

  await test.step("a rewound turn cannot be continued", async () => {
    testEnv.model.enqueueResponses(mockCommand(WAIT_FOR_GO_FILE));
    const { sendCommand, chatId, waitForEvent } = await startWatchedChat(origin);
    await waitForEvent("tool.started");
    await sendCommand({ type: "chat.stop", chatId });
    await sendCommand({ type: "chat.restore", chatId, target: { kind: "rewind", to: 1 } });
    expect((await sendCommand({ type: "chat.continue", chatId })).message).toContain("Send a message");
  });

  await test.step("a rewind can stop between two calls of one reply, and the rest of the turn can still be undone", async () => {
    testEnv.model.enqueueResponses(mockParallelCalls(mockCommand("echo 1 > a"), mockCommand("echo 2 >> a")));
    const { sendCommand, chatId, waitForEvent } = await startWatchedChat(origin);
    const { seq } = await waitForEvent("tool.finished");
    await waitForEvent("run.finished");
    await sendCommand({ type: "chat.restore", chatId, target: { kind: "rewind", to: seq } });
    expect(testEnv.workspace.readText("a")).toBe("1\n");
    await testEnv.runTurn("Go on.", "--chat", chatId);
    expect(testEnv.model.getToolResults()[1]).toContain("not run");
    for (const turn of ["the second turn", "the first turn"])
      expect((await testEnv.runCli("undo", "--chat", chatId)).code, turn).toBe(0);
    expect(testEnv.workspace.exists("a")).toBe(false);
  });
});

test("undo names a repository that it skips, and --overwrite is rejected after another turn", async ({ testEnv }) => {
  runShell(testEnv, "git init -q lib && touch lib/a");
  const { runTurn } = await startSession(testEnv);
  const { chatId } = await runTurn({ isolated: false }, mockCommand("mv lib old; mkdir lib; touch both"));
  testEnv.workspace.writeFiles({ both: "mine" });
  expect((await testEnv.runCli("undo", "--chat", chatId)).stdout).toContain(
    "Skipped old: it contains a git repository",
  );
  await runTurn(chatId);
  expect((await testEnv.runCli("undo", "--chat", chatId, "--overwrite")).stderr).toContain(
    "Another turn has run since",
  );
});

test("changes mask secrets, and undo is refused to a viewer and during a turn", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ ".env": "API_KEY=sk-0123456789abcdefghij\n" });
  const { origin } = await testEnv.startServer();

  await test.step("a secret in a file name is masked in the changes, the restore result and the export", async () => {
    testEnv.model.enqueueResponses(mockCommand('. ./.env; touch "$API_KEY.txt"'));
    const { sendCommand, chatId, waitForEvent } = await startWatchedChat(origin);
    await waitForEvent("run.finished");
    const responses = [
      await sendCommand({ type: "changes.list", chatId }),
      await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } }),
      await sendCommand({ type: "chat.export", chatId }),
    ];
    for (const response of responses) {
      expect(JSON.stringify(response)).toContain("[secret:API_KEY].txt");
      expect(JSON.stringify(response)).not.toContain("0123456789abc");
    }
    expect(readdirSync(testEnv.workspace.root)).toEqual([".env"]);
  });

  await test.step("diffs mask secrets, a viewer cannot undo, and nobody can undo during a turn", async () => {
    testEnv.model.enqueueResponses(
      mockCommand("cp .env copy.txt; echo more >> copy.txt; rm .env"),
      mockCommand(WAIT_FOR_GO_FILE),
    );

    const { sendCommand, chatId, waitForEvent } = await startWatchedChat(origin);
    const undo = { type: "chat.restore", chatId, target: { kind: "turn" } } as const;
    await waitForEvent("tool.finished");
    expect((await sendCommand(undo)).category).toBe("conflict");
    testEnv.workspace.writeFiles({ go: "" });
    await waitForEvent("run.finished");

    const ownerChanges = JSON.stringify(await sendCommand({ type: "changes.list", chatId }));
    expect(ownerChanges).toContain("API_KEY");
    expect(ownerChanges).not.toContain("0123456789abcdefghij");
    const viewer = await connectInvitedUser(testEnv, origin, "viewer");
    const viewerChanges = await viewer.sendCommand({ type: "changes.list", chatId });
    expect(viewerChanges.result.files).toContainEqual(
      expect.objectContaining({ path: "copy.txt", noDiffReason: "withheld" }),
    );
    expect(JSON.stringify(viewerChanges)).not.toContain("API_KEY");
    expect((await viewer.sendCommand(undo)).category).toBe("forbidden");
  });
});

test("GLASSBOX_CHECKPOINT_MB evicts the oldest versions, and an undo that needs one says so", async ({ testEnv }) => {
  testEnv.env.GLASSBOX_CHECKPOINT_MB = "3";
  const rewriteCommand = "head -c 500000 /dev/urandom > file";
  runShell(testEnv, rewriteCommand);
  const { origin } = await testEnv.startServer();
  const chatIds: string[] = [];
  for (let count = 0; count < 8; count++) {
    testEnv.model.enqueueResponses(mockCommand(rewriteCommand), mockText("Done."));
    const chat = await startWatchedChat(origin);
    await chat.waitForEvent("run.finished");
    chatIds.push(chat.chatId);
  }
  expect((await testEnv.runCli("undo", "--chat", chatIds[7] ?? "")).code).toBe(0);
  expect((await testEnv.runCli("undo", "--chat", chatIds[0] ?? "")).stdout).toContain("not stored in the checkpoints");
});
