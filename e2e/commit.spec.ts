// The Commit button of the Changes tab, with a real sandbox and git.
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { startWatchedChat } from "./support/client.ts";
import { expect, getButton, sendMessage, startNewChat, test } from "./support/fixtures.ts";
import { createHostGit, writeScript } from "./support/git.ts";
import { runShell } from "./support/shell.ts";

test.beforeEach(({ testEnv }) => {
  testEnv.tempDir.writeFiles({ "home/.gitconfig": "[user]\nname = T\nemail = t@example.com\n" });
  testEnv.workspace.writeFiles({
    "a.txt": "one\n",
    "old.txt": "moved\n",
    "removed.txt": "x\n",
    ".gitignore": "*.log\n",
  });
  runShell(testEnv, "git init -q && git add -A && git commit -qm first");
});

const EDIT_STEP = mockToolCall("edit_file", { path: "a.txt", old_text: "one", new_text: "two" });
const GIT_STEPS = [
  ["mv", "old.txt", "new.txt"],
  ["rm", "removed.txt"],
].map((args) => mockToolCall("git", { args }));

test("the Changes tab commits the chat's changes and no others", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("Commit commits what the tab shows, names what it excludes, and updates the list", async () => {
    runShell(testEnv, "echo mine >> a.txt");
    testEnv.model.enqueueResponses(EDIT_STEP, ...GIT_STEPS, mockCommand("echo log > run.log"));
    await sendMessage(page, "Go.");
    const panel = page.getByRole("tabpanel", { name: "Changes" });
    await expect(panel).toContainText(/run\.log.*Excluded from the commit: git ignores this file.*Excluded: 1/);
    await page.getByLabel("Commit message").fill("Change");
    await getButton(page, "Commit").click();

    await expect(panel.getByRole("status")).toContainText(/3 files changed.*Not committed: run\.log/s);
    expect(runShell(testEnv, "git ls-tree --name-only HEAD; git show HEAD:a.txt; git status --short")).toBe(
      ".gitignore\na.txt\nnew.txt\ntwo\n M a.txt\n",
    );
    await expect(panel).toContainText("To commit: 0");
    await expect(getButton(page, "Revert a.txt")).toHaveCount(0);
    await page.getByLabel("Commit message").fill("Again");
    await expect(getButton(page, "Commit")).toBeDisabled();
    await panel.getByRole("button", { name: /^Already committed/ }).click();
    await expect(getButton(page, "Revert a.txt")).toBeVisible();
  });

  await test.step("a staged file of the user stays staged, and the message and file names are only text", async () => {
    await startNewChat(page);
    runShell(testEnv, "touch deleted && git add -A && git commit -qm base && touch staged && git add staged");
    testEnv.model.enqueueResponses(mockCommand("rm deleted; echo a > '新 *.txt'; echo b > x.log"));
    await sendMessage(page, "Go.");
    await page.getByLabel("Commit message").fill("--amend");
    await getButton(page, "Commit").click();
    await expect(page.getByRole("tabpanel").getByRole("status")).toContainText("2 files changed");
    expect(runShell(testEnv, "git log -2 --format=%s; git status --short")).toBe("--amend\nbase\nA  staged\n");
  });

  await test.step("a change that may be the user's is committed only when it is included", async () => {
    await startNewChat(page);
    testEnv.model.enqueueResponses(mockCommand("sleep 3; sh -c 'echo two > a.txt'"));
    await sendMessage(page, "Go.");
    await expect(page.getByText("To commit: 0 · Excluded: 1")).toBeVisible({ timeout: 15_000 });
    await page.getByRole("checkbox", { name: /^Include the changes/ }).check();
    await page.getByLabel("Commit message").fill("Change");
    await getButton(page, "Commit").click();
    await expect(getButton(page, "Already committed (1)")).toBeVisible();
    expect(runShell(testEnv, "git show HEAD:a.txt")).toBe("two\n");
  });
});

test("nothing that was reverted or undone stays staged, also after a hook rejects the commit", async ({ testEnv }) => {
  runShell(
    testEnv,
    "printf '#!/bin/sh\\necho rejected; exit 1' > .git/hooks/pre-commit; chmod +x .git/hooks/pre-commit",
  );
  testEnv.model.enqueueResponses(EDIT_STEP, mockToolCall("git", { args: ["add", "a.txt"] }), ...GIT_STEPS);
  const { chatId, sendCommand, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  await waitForEvent("run.finished");
  const commit = { type: "changes.commit", chatId, message: "Change" } as const;
  expect(await sendCommand({ ...commit, reviewedSeq: 3 })).toMatchObject({ code: "changes_not_reviewed" });
  expect(await sendCommand(commit)).toMatchObject({ code: "git_command_failed", params: { output: "rejected" } });

  await sendCommand({ type: "chat.restore", chatId, target: { kind: "file", path: "a.txt" } });
  expect(runShell(testEnv, "git status --short")).toBe("R  old.txt -> new.txt\nD  removed.txt\n");
  await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  expect(runShell(testEnv, "git status --short")).toBe("");
});

const SETUP_SCRIPTS_BY_REPOSITORY_KIND = {
  "SHA-1": "true",
  "SHA-256": "rm -rf .git; git init -q --object-format=sha256",
  "@lfs": "git lfs install --skip-repo; echo '*.txt filter=lfs -text' > .gitattributes",
};

for (const [kind, setupScript] of Object.entries(SETUP_SCRIPTS_BY_REPOSITORY_KIND))
  test(`a file that is too large for a diff is not committed with the user's lines (${kind})`, async ({ testEnv }) => {
    runShell(
      testEnv,
      `set -e; ${setupScript}; seq 400000 | tee clean.txt > dirty.txt
      git add -A; git commit -qm large; echo mine >> dirty.txt`,
    );
    testEnv.model.enqueueResponses(mockCommand("echo agent >> clean.txt; echo agent >> dirty.txt"));
    const { chatId, sendCommand, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
    await waitForEvent("run.finished");
    await sendCommand({ type: "changes.commit", chatId, message: "Change", includeAmbiguous: true });
    expect(runShell(testEnv, "git show --name-only --format=%s")).toBe("Change\n\nclean.txt\n");
  });

test("Commit uses the user's signing key, global hooks and LFS, in a subdirectory of a worktree @lfs", async ({
  testEnv,
}) => {
  const { tempDir } = testEnv;
  writeScript(testEnv, "home/hooks/commit-msg", 'echo hooked > "$1"');
  runShell(
    testEnv,
    `set -e; git lfs install --skip-repo; echo '*.bin filter=lfs -text' > .gitattributes
    mkdir app; echo one > app/a.bin; git add -A; git commit -qm lfs; git worktree add -q ../worktree
    ssh-keygen -q -t ed25519 -N '' -f ~/key; git config --global user.signingkey ~/key
    git config --global gpg.format ssh; git config --global commit.gpgsign true; git config --global core.hooksPath ~/hooks`,
  );
  testEnv.model.enqueueResponses(mockCommand("echo two > a.bin"));
  const { origin } = await testEnv.startServer([tempDir.resolvePath("worktree/app")]);
  const { chatId, sendCommand, waitForEvent } = await startWatchedChat(origin);
  await waitForEvent("run.finished");
  const response = await sendCommand({ type: "changes.commit", chatId, message: "Change" });
  expect(response).toMatchObject({ ok: true, result: { excluded: [] } });
  const runHostGit = createHostGit(testEnv, "worktree");
  expect(runHostGit("cat-file", "commit", "HEAD")).toMatch(/BEGIN SSH SIGNATURE.*hooked$/s);
  expect(runHostGit("show", "HEAD:app/a.bin")).toMatch(/^version https:.*size 4$/s);
  expect(runHostGit("cat-file", "--filters", "HEAD:app/a.bin")).toBe("two");
  expect(runHostGit("status", "--short")).toBe("");
});

test("Commit leaves an edit between two turns, and includes an index removal and a reversal", async ({ testEnv }) => {
  const editLine = (oldText: string, newText: string) => [
    mockToolCall("edit_file", { path: "a.txt", old_text: oldText, new_text: newText }),
    mockText("Done."),
  ];
  const untrackStep = mockToolCall("git", { args: ["rm", "--cached", "removed.txt"] });
  testEnv.model.enqueueResponses(
    ...editLine("one", "two"),
    untrackStep,
    ...editLine("two", "three"),
    ...editLine("three", "one"),
  );
  const { chatId, sendCommand, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  async function runTurn(): Promise<void> {
    await sendCommand({ type: "chat.send", chatId, text: "Go." });
    await waitForEvent("run.finished");
  }
  await waitForEvent("run.finished");
  runShell(testEnv, "echo mine >> a.txt; git rm -q --cached old.txt");
  await runTurn();
  expect((await sendCommand({ type: "changes.status", chatId })).result).toEqual([
    { path: "a.txt", status: "pending" },
    { path: "removed.txt", status: "pending", isIndexRemoval: true },
  ]);
  const commit = { type: "changes.commit", chatId, message: "Change" } as const;
  expect(await sendCommand({ ...commit, branch: "other" })).toMatchObject({ code: "git_branch_changed" });
  await sendCommand(commit);
  expect(runShell(testEnv, "git show HEAD:a.txt; git status --short")).toBe(
    "three\n M a.txt\nD  old.txt\n?? old.txt\n?? removed.txt\n",
  );

  await runTurn();
  expect((await sendCommand({ type: "changes.list", chatId })).result.files).toMatchObject([
    { hunks: [{ lines: ["-three", "+one", " mine"] }] },
  ]);
  await sendCommand(commit);
  expect(runShell(testEnv, "git show HEAD:a.txt")).toBe("one\n");
});

test("the report of a crashed turn has its commit", async ({ testEnv }) => {
  const commitStep = mockToolCall("git", { args: ["commit", "-am", "Change"] });
  testEnv.model.enqueueResponses(EDIT_STEP, commitStep, mockCommand("echo waiting; sleep 60"));
  const server = await testEnv.startServer();
  const { chatId, waitForEvent } = await startWatchedChat(server.origin);
  while (!JSON.stringify(await waitForEvent("output.delta")).includes("waiting"));
  await server.stop("SIGKILL");
  const { stdout } = await testEnv.runCli("export", "--chat", chatId, "--format", "json");
  expect(stdout).toMatch(/"outcome": ?"interrupted"[\s\S]*"subject": ?"Change"/);
});

test("changes to git's index are undone and committed with the turn", async ({ testEnv }) => {
  const { origin } = await testEnv.startServer();

  await test.step("Undo puts back an index removal, and reports an index that it cannot update", async () => {
    testEnv.model.enqueueResponses(mockToolCall("git", { args: ["rm", "-r", "--cached", "."] }), EDIT_STEP);
    const { chatId, sendCommand, waitForEvent } = await startWatchedChat(origin);
    const { turnId } = await waitForEvent("run.finished");
    const undo = { type: "chat.restore", chatId, target: { kind: "turn", turnId: turnId ?? "" } } as const;
    runShell(testEnv, "touch .git/index.lock");
    expect((await sendCommand(undo)).result).toMatchObject({
      restored: { count: 1 },
      unstageError: { code: "git_index_locked" },
    });
    runShell(testEnv, "rm .git/index.lock");
    await sendCommand(undo);
    expect(runShell(testEnv, "git status --short")).toBe("");
  });

  await test.step("changes to git's index alone are counted in the report, undone and committed", async () => {
    const steps = [
      mockToolCall("git", { args: ["rm", "--cached", "removed.txt"] }),
      mockToolCall("git", { args: ["add", "--chmod=+x", "old.txt", "a.txt"] }),
      EDIT_STEP,
      mockText("Done."),
    ];
    testEnv.model.enqueueResponses(...steps, ...steps);
    const { chatId, sendCommand, waitForEvent } = await startWatchedChat(origin);
    expect(await waitForEvent("run.finished")).toMatchObject({ changed: { count: 3 } });
    await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
    expect(runShell(testEnv, "git status --short")).toBe("");
    await sendCommand({ type: "chat.send", chatId, text: "Again." });
    await waitForEvent("run.finished");
    await sendCommand({ type: "changes.commit", chatId, message: "Change" });
    expect(runShell(testEnv, "git show --format= --summary; git diff --cached; git show HEAD:a.txt")).toBe(
      " mode change 100644 => 100755 a.txt\n mode change 100644 => 100755 old.txt\n delete mode 100644 removed.txt\ntwo\n",
    );
  });
});
