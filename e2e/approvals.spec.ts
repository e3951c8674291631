import { mockCommand, mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import { startWatchedChat } from "./support/client.ts";
import {
  expect,
  getButton,
  getStep,
  getTranscript,
  matchEach,
  selectMode,
  sendMessage,
  startNewChat,
  test,
  WAIT_FOR_GO_FILE,
  waitForFinishedTurns,
} from "./support/fixtures.ts";

test("in ask mode, the user decides on each step", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("ask mode shows the diff first, sends a denial's note to the model, and can be switched off during a turn", async () => {
    testEnv.workspace.writeFiles({ "a.txt": "old line\n" });
    testEnv.model.enqueueResponses(
      mockToolCall("edit_file", { path: "a.txt", old_text: "old", new_text: "fresh" }),
      mockToolCall("delete_file", { path: "a.txt" }),
      mockCommand("touch b"),
      mockText("All done."),
    );
    await selectMode(page, "Ask");
    await sendMessage(page, "Edit it.");
    await expect(getStep(page, "edit_file", "waiting").getByRole("region")).toContainText("fresh line");
    await expect(page.getByRole("img", { name: "Needs your input" })).toBeVisible();
    expect(testEnv.workspace.readText("a.txt")).toBe("old line\n");
    await getButton(page, "Approve").click();

    await getStep(page, "delete_file", "waiting").getByRole("textbox").fill("Keep it, please.");
    await selectMode(page, "Auto");
    await getButton(page, "Deny").click();
    await expect(getTranscript(page)).toContainText("All done.");
    expect([testEnv.workspace.readText("a.txt"), testEnv.workspace.exists("b")]).toEqual(["fresh line\n", true]);
    expect(testEnv.model.getToolResults()[1]).toMatch(/^Error: denied by .*Keep it, please\.$/);
  });

  await test.step("answers and a note survive a reload and reach the model, and a message before Stop is marked unread", async () => {
    await startNewChat(page);
    testEnv.model.enqueueResponses(
      mockToolCall("ask_user", { questions: [{ question: "Which name?" }] }),
      mockToolCall("run_command", { command: "touch c.txt" }),
      mockText("Created."),
      mockToolCall("run_command", { command: WAIT_FOR_GO_FILE }),
    );
    await selectMode(page, "Ask");
    await sendMessage(page, "Create a file.");
    await page.getByRole("textbox", { name: "Which name?" }).fill("c.txt");
    await page.reload();
    await getButton(page, "Answer").click();
    await page.getByRole("textbox", { name: /^Note/ }).fill("Then stop.");
    await page.reload();
    await expect(getButton(page, "Always allow")).toHaveAccessibleDescription(/every chat and user.*touch c.txt/s);
    await getButton(page, "Approve").click();
    await waitForFinishedTurns(page, 1);
    expect(testEnv.model.getLastMessageContent()).toContain("Then stop.");

    await selectMode(page, "Auto");
    await sendMessage(page, "Wait.");
    await expect(getStep(page, "run_command", "running")).toBeVisible();
    await sendMessage(page, "One more thing.");
    await getButton(page, "Stop").click();
    await expect(getTranscript(page).getByText(/^Not read yet/)).toHaveCount(1);
    await sendMessage(page, "Continue.");
    await waitForFinishedTurns(page, 2);
    await expect(getTranscript(page).getByText(/^Not read yet/)).toHaveCount(0);
  });
});

test("a pending approval survives a restart after SIGTERM and after SIGKILL, and the turn resumes", async ({
  testEnv,
  page,
}) => {
  testEnv.model.enqueueResponses(
    mockParallelCalls(...["one", "SIGTERM", "SIGKILL"].map((word) => mockCommand(`echo ${word} >> log`))),
    mockText("All done."),
  );
  let server = await testEnv.startServer();
  await page.goto(server.link);
  await selectMode(page, "Ask");
  await sendMessage(page, "Log it.");
  await getButton(page, "Approve").click();
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    await expect(page.getByRole("region", { name: "Run this?" })).toContainText(`echo ${signal}`);
    await server.stop(signal);
    await testEnv.runCli("export", "--chat", page.url().replace(/.*\//, ""));
    server = await testEnv.startServer(undefined, server.port);
    await page.reload();
    await getButton(page, "Approve").click();
  }
  await expect(getTranscript(page)).toContainText("All done.");
  expect([testEnv.workspace.readText("log"), testEnv.model.requests.length]).toEqual(["one\nSIGTERM\nSIGKILL\n", 2]);
});

test("the sandbox enforces plan mode while another chat writes", async ({ testEnv }) => {
  const httpServer = await testEnv.startHttpServer();
  await testEnv.runCli("allow", "port", String(httpServer.port));
  const { origin } = await testEnv.startServer();
  testEnv.model.enqueueResponses(mockCommand(`echo early > other.txt; ${WAIT_FOR_GO_FILE}; echo late >> other.txt`));
  const writer = await startWatchedChat(origin);
  await expect.poll(() => testEnv.workspace.exists("other.txt")).toBe(true);
  testEnv.model.enqueueResponses(
    mockCommand("cat other.txt"),
    mockCommand("touch denied.txt"),
    mockToolCall("run_code", { language: "javascript", code: "fs.writeFileSync('denied.txt', '')" }),
    mockToolCall("write_file", { path: "denied.txt", content: "" }),
    mockToolCall("git", { args: ["init"] }),
    mockCommand(`curl -sS ${httpServer.url}`),
  );
  await testEnv.runTurn("Look.", "--mode", "plan");
  expect(testEnv.model.getToolResults()).toEqual(
    matchEach(/early/, ...Array(4).fill(/^Error: denied/), /^Exit code 7/),
  );
  testEnv.workspace.writeFiles({ go: "" });
  await writer.waitForEvent("run.finished");
  expect([
    testEnv.workspace.exists("denied.txt"),
    testEnv.workspace.readText("other.txt"),
    httpServer.requestUrls,
  ]).toEqual([false, "early\nlate\n", []]);
});

test("without a sandbox the page shows an alert, and a command runs once the owner approves", async ({
  testEnv,
  page,
}) => {
  testEnv.env.GLASSBOX_SANDBOX = "none";
  testEnv.model.enqueueResponses(mockCommand("touch ran"));
  await page.goto((await testEnv.startServer()).link);
  await expect(page.getByRole("alert")).toContainText("No sandbox is available");
  await sendMessage(page, "Run it.");
  await expect(getStep(page, "run_command", "waiting")).toContainText("outside the sandbox");
  expect(testEnv.workspace.exists("ran")).toBe(false);
  await getButton(page, "Approve").click();
  await expect(getStep(page, "run_command", "done")).toBeVisible();
  expect(testEnv.workspace.exists("ran")).toBe(true);
});
