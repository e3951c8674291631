// What undo does about a user's own work, with the real sandbox, git and processes. packages/checkpoints tests the rules.

import { readdirSync, statfsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { startWatchedChat } from "./support/client.ts";
import { expect, getButton, getTranscript, sendMessage, test, WAIT_FOR_GO_FILE } from "./support/fixtures.ts";
import { mockGitCall } from "./support/git.ts";
import { runShell } from "./support/shell.ts";

const EXT4_MAGIC = 0xef53;
/** Many times the interval at which the sandbox is sampled. */
const IDLE_MARGIN_MS = 900;

test("the page asks which uncertain files to overwrite, and keeps the one that the user saved", async ({
  testEnv,
  page,
}) => {
  const { workspace } = testEnv;
  workspace.writeFiles({ "notes.md": "draft\n" });
  testEnv.model.enqueueResponses(
    mockToolCall("write_file", { path: "agent.txt", content: "agent\n" }),
    // In a nested shell the paths are not named, so only the time of each change is evidence.
    mockCommand(
      "sh -c 'echo agent >> notes.md; sleep 3; touch started; until grep -q mine notes.md; do sleep 0.05; done; echo passed > report.txt'",
    ),
    mockText("Tested."),
  );
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Run the tests.");
  await expect.poll(() => workspace.exists("started"), { timeout: 30_000 }).toBe(true);
  workspace.writeFiles({ "notes.md": "mine\n" });
  await getButton(page, "Undo").click();
  await expect(page.getByRole("alert")).toContainText(/notes\.md · changed while a command ran.*report\.txt/);
  expect(["agent.txt", "report.txt"].map(workspace.exists)).toEqual([false, true]);
  await page.getByRole("checkbox", { name: "Overwrite notes.md" }).uncheck();
  await getButton(page, "Overwrite selected").click();
  await expect(getTranscript(page)).toContainText("overwrote");
  expect([readdirSync(workspace.root), workspace.readText("notes.md")]).toEqual([["notes.md"], "mine\n"]);
});

test("a file saved during a command that wrote nothing is not the turn's, but an orphan's is", async ({ testEnv }) => {
  const { workspace } = testEnv;
  test.skip(process.platform !== "linux" || statfsSync(workspace.root).type !== EXT4_MAGIC, "needs ext4");
  testEnv.model.enqueueResponses(
    mockCommand("(echo orphan > orphan.txt &); until [ -s orphan.txt ]; do sleep 0.05; done; sleep 0.05"),
    mockCommand("echo waiting; until [ -s mine.txt ]; do sleep 0.05; done"),
  );
  const { sendCommand, chatId, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  await waitForEvent("output.delta");
  workspace.writeFiles({ "mine.txt": "mine\n" });
  await waitForEvent("run.finished");
  expect((await sendCommand({ type: "changes.list", chatId })).result.files).toMatchObject([{ path: "orphan.txt" }]);
  expect((await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } })).result.left).toEqual([]);
  expect(readdirSync(workspace.root)).toEqual(["mine.txt"]);
});

test("a save during a short command that writes is kept, and the command is still undone", async ({ testEnv }) => {
  const { workspace } = testEnv;
  test.skip(process.platform !== "linux", "needs /proc");
  workspace.writeFiles({ "notes.md": "draft\n" });
  // The pipe blocks the command until the save is done, without a process that polls.
  const pipePath = workspace.resolvePath("pipe");
  runShell(testEnv, "mkfifo pipe");
  testEnv.model.enqueueResponses(mockCommand("sh -c 'echo agent > agent.txt; echo waiting; read line < pipe'"));
  const { sendCommand, chatId, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  await waitForEvent("output.delta");
  await sleep(IDLE_MARGIN_MS);
  workspace.writeFiles({ "notes.md": "mine\n" });
  await sleep(IDLE_MARGIN_MS);
  await writeFile(pipePath, "\n");
  await waitForEvent("run.finished");
  await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  expect([workspace.exists("agent.txt"), workspace.readText("notes.md")]).toEqual([false, "mine\n"]);
});

test("undo reverts what the git tool did to the branch", async ({ testEnv }) => {
  testEnv.tempDir.writeFiles({ "home/.gitconfig": "[user]\nname = T\nemail = t@example.com\n" });

  runShell(
    testEnv,
    "git init -qb main; echo main | tee a notes; git add -A; git commit -qm base; git switch -qc other",
  );
  runShell(testEnv, "echo other | tee a b; git add -A; git commit -qm other; git switch -q main; echo user > notes");
  const readState = (): string => runShell(testEnv, "git log --format=%s; git status --short --branch");
  const { runTurn } = await startSession(testEnv);

  await test.step("undo of a merge resets the branch", async () => {
    const { chatId } = await runTurn({ isolated: false }, mockGitCall("merge", "other"));
    expect(await testEnv.runCli("undo", "--chat", chatId)).toMatchObject({ code: 0 });
    expect(readState()).toBe("base\n## main\n M notes\n");
    await testEnv.runCli("redo", "--chat", chatId);
    expect(readState()).toBe("other\nbase\n## main\n M notes\n");
  });

  await test.step("undo of a merge with a conflict abandons it, or resets the branch once it is committed", async () => {
    runShell(testEnv, "git reset -q --hard HEAD~; echo ours > a; git commit -qam ours");
    for (const resolution of [[], [mockCommand("echo both > a"), mockGitCall("commit", "-am", "Merge")]]) {
      const { chatId, results } = await runTurn({ isolated: false }, mockGitCall("merge", "other"), ...resolution);
      expect(results[0]).toContain("CONFLICT");
      expect(await testEnv.runCli("undo", "--chat", chatId)).toMatchObject({ code: 0 });
      expect([readState(), testEnv.workspace.exists(".git/MERGE_HEAD")]).toEqual(["ours\nbase\n## main\n", false]);
    }
  });

  await test.step("undo of a switch returns to the branch with the user's staged change", async () => {
    runShell(testEnv, "echo user > notes; git add notes");
    const { chatId } = await runTurn({ isolated: false }, mockGitCall("switch", "other"));
    const undo = await testEnv.runCli("undo", "--chat", chatId);
    expect(undo).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Switched back to main\./) });
    expect(runShell(testEnv, "git status --short --branch")).toBe("## main\nM  notes\n");
    await testEnv.runCli("redo", "--chat", chatId);
    expect(runShell(testEnv, "git status --short --branch")).toBe("## other\nM  notes\n");
  });
});

test("undo names a file that a running process has open, and one that a shell job deleted before the run ended", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  workspace.writeFiles({ "data.csv": "only copy\n" });
  testEnv.model.enqueueResponses(mockCommand(`(${WAIT_FOR_GO_FILE}; rm data.csv) >/dev/null 2>&1 &`), async () => {
    workspace.writeFiles({ go: "" });
    await expect.poll(() => workspace.exists("data.csv")).toBe(false);
    return mockText("Started.");
  });
  const undo = await testEnv.runCli("undo", "--chat", (await testEnv.runTurn()).chatId);
  expect(undo).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("Skipped data.csv: a process that the turn left"),
  });

  testEnv.model.enqueueResponses(
    mockCommand("echo rows > app.db"),
    mockCommand("exec 3>>app.db; sleep 60 >/dev/null 2>&1 &"),
  );
  const { sendCommand, chatId, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  await waitForEvent("run.finished");
  const { result } = await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  expect([result.left, workspace.readText("app.db")]).toEqual([
    [{ path: "app.db", why: "open", canOverwrite: true }],
    "rows\n",
  ]);
});
