// Git in the page: the branch bar, the scopes of Changes, Push and the report card. Also the controls of isolated chats.
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { connectInvitedUser, startWatchedChat } from "./support/client.ts";
import {
  expect,
  getButton,
  getComposer,
  getStep,
  getTranscript,
  sendMessage,
  test,
  WAIT_FOR_GO_FILE,
} from "./support/fixtures.ts";
import { createRepository, mockGitCall } from "./support/git.ts";
import { runShell } from "./support/shell.ts";

const mockWrite = (path: string, content: string): ReturnType<typeof mockToolCall> =>
  mockToolCall("write_file", { path, content });

test.beforeEach(({ testEnv }) => {
  createRepository(testEnv);
  runShell(
    testEnv,
    "git init -q --bare ../remote.git && git remote add origin ../remote.git && git push -qu origin main",
  );
});

test("a user creates a branch, commits with a drafted message, pushes, and compares with the base", async ({
  testEnv,
  page,
}) => {
  test.slow();
  runShell(testEnv, "echo mine > notes.txt");
  testEnv.model.enqueueResponses(
    mockWrite("b.txt", "feature\n"),
    mockText("Added."),
    mockText("Add b\n\nIt was missing."),
  );
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Go.");
  const panel = page.getByRole("tabpanel", { name: "Changes" });
  await expect(panel).toContainText("Commits to main");
  await page.getByRole("combobox", { name: "Branch: main" }).click();
  await page.getByRole("combobox", { name: "Find or create a branch" }).fill("feature/b");
  await expect(page.getByRole("option", { name: "Create feature/b" })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(panel).toContainText(/Not pushed.*Commits to feature\/b/);

  await getButton(page, "Draft a message").click();
  await expect(page.getByLabel("Commit message")).toHaveValue("Add b\n\nIt was missing.");
  expect(JSON.stringify(testEnv.model.requests.at(-1))).toMatch(/Recent subjects.*first.*\+feature/);
  await getButton(page, "Commit").click();
  await expect(panel.getByRole("img", { name: "1 ahead of main, 0 behind" })).toBeVisible();
  await getButton(page, "Push").click();
  await expect(page.getByRole("dialog")).toContainText("origin: ../remote.git");
  await getButton(page, "Push to origin/feature/b").click();
  await expect(panel.getByRole("img", { name: "0 ahead of origin/feature/b, 0 behind" })).toBeVisible();
  await expect(getTranscript(page)).toContainText(/committed\w+ Add b.*pushedorigin\/feature\/b/);
  expect(runShell(testEnv, "git rev-parse --abbrev-ref @{u}; git -C ../remote.git log --format=%s feature/b")).toBe(
    "origin/feature/b\nAdd b\nfirst\n",
  );

  await page.getByLabel("Scope").selectOption({ label: "Against main" });
  await expect(panel.getByRole("button", { expanded: true })).toHaveText([/b\.txt/, /notes\.txt/]);
  await page.getByLabel("Scope").selectOption({ label: "Against HEAD (uncommitted)" });
  await expect(panel.getByRole("button", { expanded: true })).toHaveText([/notes\.txt/]);
  await page.getByLabel("Commit message").fill("Add notes");
  await page.keyboard.press("Enter");
  await expect(panel.getByRole("img", { name: "1 ahead of origin/feature/b, 0 behind" })).toBeVisible();

  await getComposer(page).fill("!git switch main");
  await getButton(page, "Send").click();
  await expect(page.getByRole("combobox", { name: "Branch: main" })).toBeVisible();
  await expect(getStep(page, "git", "done").last()).toContainText("Switched to branch 'main'");
  expect(testEnv.workspace.exists("b.txt")).toBe(false);

  runShell(testEnv, "git -C ../remote.git branch -f main feature/b");
  for (const action of ["Fetch", "Pull"]) {
    await getButton(page, action).click();
    await page.getByRole("button", { name: /^Approve/ }).click();
  }
  await expect.poll(() => testEnv.workspace.exists("b.txt")).toBe(true);
});

test("a report names only the turn's commits and pushes, and only the owner pushes", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(
    mockWrite("b.txt", "b\n"),
    ...["add b.txt", "commit -m Second", "push --dry-run origin HEAD:dry", "push", "status"].map((line) =>
      mockGitCall(...line.split(" ")),
    ),
  );
  const { origin } = await testEnv.startServer();
  const { chatId, sendCommand, events, answerAllApprovals } = await startWatchedChat(origin);
  await answerAllApprovals();
  expect(events.findLast(({ type }) => type === "run.finished")).toMatchObject({
    git: { branch: "main", commits: [{ subject: "Second" }], commitCount: 1, pushes: ["origin/main"] },
  });

  const editor = await connectInvitedUser(testEnv, origin, "editor");
  const viewer = await connectInvitedUser(testEnv, origin, "viewer");
  expect(await editor.sendCommand({ type: "git.push", chatId })).toMatchObject({ code: "owner_required" });
  expect(await viewer.sendCommand({ type: "changes.list", chatId, against: "head" })).toMatchObject({
    code: "editor_required",
  });
  expect(await sendCommand({ type: "git.switch", chatId, branch: "-f" })).toMatchObject({
    code: "git_branch_name_invalid",
  });
  expect(await sendCommand({ type: "git.push", chatId, branch: "other" })).toMatchObject({
    code: "git_branch_changed",
  });
  expect(await sendCommand({ type: "git.push", chatId, approvedDestination: [] })).toMatchObject({
    code: "git_remote_changed",
  });

  // The upstream of this branch is origin/main, which must not receive its commit.
  runShell(testEnv, "git switch -qc topic origin/main && git commit -q --allow-empty -m Third");
  expect(await sendCommand({ type: "git.push", chatId })).toMatchObject({
    result: { remote: "origin", branch: "topic" },
  });
  expect(runShell(testEnv, "git rev-parse --abbrev-ref @{u}; git log -1 --format=%s origin/main")).toBe(
    "origin/topic\nSecond\n",
  );
  runShell(testEnv, "git commit -q --amend --allow-empty -m Rewritten");
  expect(await sendCommand({ type: "git.push", chatId })).toMatchObject({ code: "git_command_failed" });
});

test("isolation is preselected beside a working chat, is remembered, and warns before it loses work", async ({
  testEnv,
  page,
}) => {
  runShell(testEnv, "git switch -qc release && echo 2 > a.txt && git commit -qam release && git switch -q main");
  testEnv.model.enqueueResponses(mockCommand(WAIT_FOR_GO_FILE), mockWrite("b.txt", "b\n"));
  const { origin, link } = await testEnv.startServer();
  await page.goto(link);
  const isolationSwitch = page.getByRole("switch", { name: "Isolated" });
  await expect(isolationSwitch).not.toBeChecked();
  const otherChat = await startWatchedChat(origin, {}, "Wait.");
  await otherChat.waitForEvent("tool.started");
  await expect(isolationSwitch).toBeChecked();
  await page.getByRole("combobox", { name: "Start from: Current files" }).click();
  await page.getByRole("option", { name: "release" }).click();
  await sendMessage(page, "Add b.");
  const panel = page.getByRole("tabpanel", { name: "Changes" });
  await expect(panel).toContainText(/glassbox\/.*release↑0↓0.*Commits to glassbox\//);
  await expect(page.getByRole("link", { name: "Add b." }).getByRole("img", { name: "Isolated" })).toBeVisible();
  await page.getByLabel("Commit message").fill("Add b");
  await getButton(page, "Commit").click();
  await expect(panel.getByRole("img", { name: "1 ahead of release, 0 behind" })).toBeVisible();
  expect(runShell(testEnv, "git status --short --branch")).toBe("## main...origin/main\n");
  await otherChat.sendCommand({ type: "chat.stop", chatId: otherChat.chatId });

  await page.goto(origin);
  await isolationSwitch.check();
  await page.reload();
  await expect(isolationSwitch).toBeChecked();
  const orphanPath = "data/checkouts/0123456789abcdef";
  testEnv.tempDir.writeFiles({ [`${orphanPath}/files/a.txt`]: "x".repeat(100_000) });
  await getButton(page, "Settings").click();
  await page.getByRole("tab", { name: "Storage" }).click();
  const checkoutRows = page.getByRole("tabpanel", { name: "Storage" }).getByRole("listitem");
  await expect(checkoutRows).toHaveCount(2);
  await getButton(page, "Clean up").click();
  await expect(page.getByRole("status").filter({ hasText: /Freed [1-9]/ })).toBeVisible();
  await expect(checkoutRows).toHaveText([/Add b\./]);
  await getButton(page, "Delete Add b.").click();
  await expect(page.getByRole("alert")).toContainText(/unmerged changes.*b\.txt/);
  await getButton(page, "Delete with unmerged work").click();
  await expect(page.getByText("No isolated chat is using disk space.")).toBeVisible();
});

test("a branch switch is refused while another chat works in the same checkout", async ({ testEnv }) => {
  const { chatId } = await testEnv.runTurn();
  testEnv.model.enqueueResponses(mockCommand(WAIT_FOR_GO_FILE));
  const { sendCommand, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  await waitForEvent("tool.started");
  expect(await sendCommand({ type: "git.switch", chatId, branch: "topic", create: true })).toMatchObject({
    code: "git_checkout_busy",
  });
  expect(runShell(testEnv, "git branch")).toBe("* main\n");
});
