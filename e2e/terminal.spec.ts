// A user's terminal, with the real sandbox, shell and git.
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { connectInvitedUser, startWatchedChat } from "./support/client.ts";
import {
  expect,
  getBoundingBox,
  getButton,
  getComposer,
  getTranscript,
  openTab,
  sendMessage,
  test,
} from "./support/fixtures.ts";
import { createRepository, writeScript } from "./support/git.ts";
import { openTerminal } from "./support/terminal.ts";

const SECRET = "zq81Lm4vT7xw0Pd5Hh2k";

test("the page's terminals survive a reload, mask secrets, and work by keyboard and with an input method", async ({
  testEnv,
  page,
}) => {
  testEnv.workspace.writeFiles({ ".env": `API_KEY=${SECRET}\n` });
  testEnv.model.enqueueResponses(mockText("Ready."));
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Hello.");
  await expect(getTranscript(page)).toContainText("Ready.");
  await openTab(page, "Terminal");
  const input = page.getByRole("textbox", { name: "Terminal input" });
  const rows = page.locator(".xterm-rows");
  await input.focus();
  await page.keyboard.type("printf '\\e[38;2;0;90;0m%s\\e[m\\n' gr''een; grep --color=always Lm4 .env; word=");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "nihao", selectionStart: 5, selectionEnd: 5 });
  await session.send("Input.insertText", { text: "你好" });
  await expect(rows).toContainText("word=你好");
  await page.keyboard.press("Enter");
  await expect(rows).toContainText(/API_KEY=.*API_KEY/);
  await expect(rows).not.toContainText(SECRET.slice(-8));
  await expect(rows.getByText("green")).toHaveCSS("color", "rgb(0, 90, 0)");

  await getButton(page, "New terminal").click();
  await expect(getButton(page, "Shell 2")).toHaveAttribute("aria-pressed", "true");
  await getButton(page, "Shell 1").click();
  await page.reload();
  await openTab(page, "Terminal");
  await expect(rows).toContainText("green");
  await input.focus();
  await page.keyboard.type("echo [$word]\n");
  await expect(rows).toContainText("[你好]");

  await page.keyboard.press("Shift+Tab");
  await expect(getButton(page, "Add screen to message")).toBeFocused();
  // A row's element stays, but its spans are replaced whenever it is drawn.
  const { x, y } = await getBoundingBox(rows.locator("> div", { hasText: /^green/ }));
  await page.mouse.dblclick(x + 5, y + 5);
  await getButton(page, "Add selection to message").click();
  await expect(getComposer(page)).toHaveValue("```terminal\ngreen\n```\n");

  await input.focus();
  await page.keyboard.type("sleep 1000\n");
  await expect(rows).toContainText("sleep 1000");
  await page.mouse.dblclick(x + 5, y + 5);
  await expect(getButton(page, "Add selection to message")).toBeVisible();
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Control+c");
  await expect(rows).toContainText("^C");

  await getButton(page, "Screen reader mode").click();
  await expect(page.getByRole("listitem").filter({ hasText: "sleep 1000" })).toBeAttached();
});

test("a terminal is sandboxed, serves previews, and is watched only by those who can view its chat", async ({
  testEnv,
}) => {
  testEnv.model.enqueueResponses(mockText("Ready."));
  const { origin } = await testEnv.startServer();
  const { chatId, workspaceId, sendCommand } = await startWatchedChat(origin);
  const terminal = await openTerminal(sendCommand, chatId);
  await terminal.runLine("echo x > ../outside.txt");
  expect(testEnv.tempDir.exists("outside.txt")).toBe(false);
  expect(await (await openTerminal(sendCommand, chatId)).runLine("ls -l /proc/$$/fd/")).not.toContain("ptmx");
  await terminal.type(`node -e 'http.createServer((_, r) => r.end()).listen(4321, () => console.log(6 * 7, "up"))'\r`);
  await terminal.readUntil(/42 up/);
  expect((await sendCommand({ type: "previews.list", workspaceId })).result).toHaveLength(1);

  const viewer = await connectInvitedUser(testEnv, origin, "viewer");
  const { result: snapshot } = await viewer.sendCommand({ type: "terminals.read", ...terminal.ref });
  expect(snapshot.text).toContain("outside.txt");
  expect(await viewer.sendCommand({ type: "terminals.write", ...terminal.ref, text: "x" })).toMatchObject({
    code: "editor_required",
  });
  await sendCommand({ type: "chat.privacy", chatId, private: true });
  expect(await viewer.sendCommand({ type: "terminals.read", ...terminal.ref })).toMatchObject({
    code: "chat_not_found",
  });

  await sendCommand({ type: "terminals.close", ...terminal.ref });
  expect((await sendCommand({ type: "previews.list", workspaceId })).result).toEqual([]);
});

test("without a sandbox an editor can only watch, until the editor is removed", async ({ testEnv }) => {
  testEnv.env.GLASSBOX_SANDBOX = "none";
  testEnv.model.enqueueResponses(mockText("Ready."));
  const { origin } = await testEnv.startServer();
  const { chatId, sendCommand } = await startWatchedChat(origin);
  const { ref, runLine } = await openTerminal(sendCommand, chatId);
  expect(await runLine("printenv OPENAI_API_KEY GLASSBOX_TOKEN | wc -l")).toMatch(/\b0\r\nstatus=0/);

  const editor = await connectInvitedUser(testEnv, origin, "editor");
  const refusal = { code: "terminal_requires_owner" };
  expect(await editor.sendCommand({ type: "terminals.open", chatId })).toMatchObject(refusal);
  expect(await editor.sendCommand({ type: "terminals.write", ...ref, text: "x" })).toMatchObject(refusal);
  expect((await editor.sendCommand({ type: "terminals.read", ...ref })).result.text).toContain("printenv");
  await sendCommand({ type: "users.remove", userId: editor.overview.me.id });
  await expect.poll(() => editor.socket.connected).toBe(false);
});

test("git in a terminal follows the git tool's rules", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv, "project", { "src/a.txt": "1\n" });
  testEnv.model.enqueueResponses(mockText("Ready."));
  const { chatId, sendCommand } = await startWatchedChat((await testEnv.startServer()).origin);
  const { ref, runLine, getApproval } = await openTerminal(sendCommand, chatId);
  async function runWithDecision(line: string, approved: boolean, reason: string): Promise<string> {
    const output = runLine(line);
    await expect.poll(getApproval).toMatchObject({ subject: line, request: { why: [reason] } });
    await sendCommand({ type: "terminals.decide", ...ref, approvalId: (await getApproval())?.id ?? "", approved });
    return output;
  }

  expect(await runLine("touch .git/x")).toContain("status=1");
  const output = await runLine(
    "cd src; echo 2 > a.txt; git switch -c topic && git add a.txt && git commit -m '第二 次'; cd ..",
  );
  expect(output.match(/1 file changed/g)).toHaveLength(1);
  expect(runHostGit("log", "-1", "--format=%s%d")).toBe("第二 次 (HEAD -> topic)");
  expect(await runLine("echo 3 > src/a.txt; git status --short")).toContain("M src/a.txt");
  expect(await runLine("git add -p")).toContain("cannot prompt");
  expect(await runLine("git commit -a")).toContain("cannot prompt");
  const { result: summaries } = await sendCommand({ type: "terminals.list", chatId });
  expect(summaries).toMatchObject([{ gitError: { code: "terminal_git_interactive" } }]);
  await runLine("GIT_INDEX_FILE=$TMPDIR/index git add -A");
  expect(runHostGit("diff", "--cached")).toBe("");

  expect(await runWithDecision("git reset --hard", false, "discards")).toContain("status=1");
  expect(testEnv.workspace.readText("src/a.txt")).toBe("3\n");
  expect(await runWithDecision("git reset --hard", true, "discards")).toContain("status=0");
  expect(testEnv.workspace.readText("src/a.txt")).toBe("2\n");
  writeScript(testEnv, "project/.git/hooks/pre-commit", "echo checked");
  expect(await runWithDecision("git commit --allow-empty -m third", true, "hooks")).toContain("checked");
});

test("an agent's command cannot run git as the terminal, even with the shell's git function", async ({ testEnv }) => {
  const runHostGit = createRepository(testEnv, "project", { "a.txt": "1\n" });
  testEnv.model.enqueueResponses(
    mockText("Ready."),
    mockCommand(
      `. $TMPDIR/git.sh; grep -c /dev/tcp /proc/$SHELL_PID/environ; git branch own-pid; echo status=$?
       . <(sed 's/$BASHPID/$SHELL_PID/' $TMPDIR/git.sh); git branch shell-pid; echo status=$?`,
    ),
  );
  const { chatId, sendCommand, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  await waitForEvent("run.finished");
  const { runLine } = await openTerminal(sendCommand, chatId);
  await runLine("(declare -f git; echo SHELL_PID=$$) > $TMPDIR/git.sh; git branch typed");
  await sendCommand({ type: "chat.send", chatId, text: "Branch." });
  expect((await waitForEvent("tool.finished")).text).toMatch(/^0\nstatus=1\nstatus=1$/m);
  expect(runHostGit("branch", "--format=%(refname:short)")).toBe("main\ntyped");
});

test("undo keeps what a user did in a terminal during the agent's command", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ "notes.txt": "old\n", "draft.txt": "draft\n" });
  const { origin } = await testEnv.startServer();
  // The isolated chat is first, because it leaves the workspace unchanged.
  for (const isolated of [true, false])
    await test.step(`isolated: ${isolated}`, async () => {
      testEnv.model.enqueueResponses(
        mockText("Ready."),
        mockToolCall("write_file", { path: "agent.txt", content: "agent" }),
        mockCommand(
          "ls -l /proc/self/fd/; echo agent > notes.txt; sh -c 'until [ -e $TMPDIR/go ]; do sleep 0.01; done'",
        ),
        mockText("Done."),
      );
      const { chatId, sendCommand, waitForEvent } = await startWatchedChat(origin, {
        isolated,
      });
      await waitForEvent("run.finished");
      const { runLine } = await openTerminal(sendCommand, chatId);
      await sendCommand({ type: "chat.send", chatId, text: "Work." });
      await runLine(
        "until grep -q agent notes.txt; do sleep 0.01; done; echo mine | tee notes.txt > new.txt; rm draft.txt; touch $TMPDIR/go",
      );
      await waitForEvent("tool.finished");
      expect((await waitForEvent("tool.finished")).text).not.toContain("ptmx");
      await waitForEvent("run.finished");
      expect(await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } })).toMatchObject({ ok: true });
      expect(await runLine("echo [ * $(cat notes.txt) ]")).toContain("[ new.txt notes.txt mine ]");
    });
});
