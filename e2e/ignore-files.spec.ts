import { renameSync } from "node:fs";
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { connectClient, startWatchedChat } from "./support/client.ts";
import { expect, test } from "./support/fixtures.ts";
import { createRepository, mockGitCall, runApprovedTurn, writeScript } from "./support/git.ts";
import { openTerminal } from "./support/terminal.ts";

const IGNORED_FILES = {
  ".glassboxignore": "customers/\n*.csv\n!public.csv\n",
  "customers/a.txt": "quince 1\n",
  "data/b.csv": "quince 2\n",
};

test(".glassboxignore hides files from commands, also those that appear during a turn, and undo keeps them", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  workspace.writeFiles({
    ...IGNORED_FILES,
    "data/public.csv": "loquat\n",
    "notes/c.txt": "medlar\n",
    "web/.glassboxignore": "d.txt",
    "web/d.txt": "quince 3\n",
  });
  testEnv.model.enqueueResponses(
    mockCommand("grep -r -e quince -e loquat .; rm -rf customers data/b.csv .glassboxignore; echo > .glassboxignore"),
    () => {
      workspace.writeFiles({
        "late.csv": "quince 4\n",
        "data/customers/e.txt": "quince 5\n",
        "notes/.cursorignore": "",
      });
      return mockCommand("cat late.csv data/customers/* data/b.csv; touch new.txt");
    },
    () => {
      workspace.writeFiles({ ".glassboxignore": `${IGNORED_FILES[".glassboxignore"]}notes/\n` });
      return mockCommand("cat notes/c.txt");
    },
  );
  const { chatId } = await testEnv.runTurn();
  expect(testEnv.model.getRequest().raw).toContain("public.csv:loquat");
  expect(testEnv.model.getRequest().raw.replace("-e quince", "")).not.toMatch(/quince|medlar/);
  expect(await testEnv.runCli("undo", "--chat", chatId)).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("new.txt"),
  });
  const paths = ["customers/a.txt", "data/b.csv", "late.csv", "notes/c.txt"];
  expect(paths.map((path) => workspace.readText(path))).toEqual(["quince 1\n", "quince 2\n", "quince 4\n", "medlar\n"]);
});

test("a running process loses access to a new, a replaced and a newly listed path without another command", async ({
  testEnv,
}) => {
  const { workspace } = testEnv;
  workspace.writeFiles({ "data/b.csv": "quince 1\n", "notes.txt": "quince 3\n" });
  // A command waits for the first checkpoint, which starts the runner's watcher.
  testEnv.model.enqueueResponses(mockCommand("true"));
  const { chatId, sendCommand, waitForEvent } = await startWatchedChat((await testEnv.startServer()).origin);
  await waitForEvent("run.finished");
  const terminal = await openTerminal(sendCommand, chatId);
  const waitUntilHidden = (path: string) => terminal.runLine(`until [ -c ${path} ]; do sleep 0.01; done; cat ${path}`);
  workspace.writeFiles({ "data/.glassboxignore": "*.csv\n" });
  expect(await waitUntilHidden("data/b.csv")).not.toContain("quince");
  workspace.writeFiles({ "data/new/c.csv": "quince 4\n" });
  expect(await waitUntilHidden("data/new/c.csv")).not.toContain("quince");
  workspace.writeFiles({ "data/b.tmp": "quince 5\n" });
  renameSync(workspace.resolvePath("data/b.tmp"), workspace.resolvePath("data/b.csv"));
  expect(await waitUntilHidden("data/b.csv")).not.toContain("quince");
  workspace.writeFiles({ ".glassboxignore": "notes.txt\n" });
  expect(await waitUntilHidden("notes.txt")).not.toContain("quince");
});

test("a command can use a matching path that it creates, but not one that a user saves meanwhile", async ({
  testEnv,
}) => {
  const { workspace, model } = testEnv;
  workspace.writeFiles({ ".glassboxignore": "*.csv\n" });
  const waitForUser = "touch ready; until [ -c user.csv ]; do sleep 0.05; done";
  model.enqueueResponses(
    mockCommand(`echo loquat > own.csv; ${waitForUser}; mv own.csv own.txt; cat own.txt user.csv`),
  );
  const turn = testEnv.runTurn();
  await expect.poll(() => workspace.exists("ready")).toBe(true);
  workspace.writeFiles({ "user.csv": "quince\n".repeat(1000) });
  await turn;
  expect(model.getToolResults()).toEqual([expect.stringMatching(/loquat\n.*user.csv: Permission denied/)]);
});

test("git prints no version of a hidden file, and does not commit its deletion", async ({ testEnv }) => {
  const git = createRepository(testEnv, "project", { ...IGNORED_FILES, "old.csv": "quince 0\n", "a.txt": "loquat\n" });
  git("rm", "old.csv");
  git("commit", "-m", "second");
  writeScript(testEnv, "project/.git/hooks/pre-commit", "cat data/b.csv");
  testEnv.workspace.writeFiles({ "data/b.csv": "quince 3\n", "a.txt": "loquat 2\n" });
  const [diff, log, grep, ...others] = await testEnv.runToolCalls(
    mockGitCall("diff", "HEAD"),
    mockGitCall("log", "-p"),
    mockGitCall("grep", "-h", "qu", "HEAD~"),
    mockGitCall("show", "HEAD~:old.csv"),
    mockGitCall("show", git("rev-parse", "HEAD:data/b.csv")),
    mockGitCall("blame", "customers/a.txt"),
    mockGitCall("diff", "HEAD:data", "HEAD^{tree}"),
    mockGitCall("diff", "--no-index", "/dev/null", "data"),
    mockCommand("git log -p | cat; git show HEAD:data/b.csv"),
    mockGitCall("commit", "-am", "third"),
  );
  expect([diff, log, grep]).toEqual([
    expect.stringContaining("loquat 2"),
    expect.stringMatching(/second.*loquat/s),
    expect.stringContaining("loquat"),
  ]);
  expect(others.at(-2)).toContain("Use the git tool");
  expect(testEnv.model.getRequest().raw).not.toContain("quince");
  expect(git("show", "--name-status", "--format=%s")).toBe("third\n\nM\ta.txt\nM\tdata/b.csv");
});

test("approved git calls, and the hooks of a pull and a push, reveal no hidden file", async ({ testEnv }) => {
  const { model, tempDir } = testEnv;
  const git = createRepository(testEnv, "project", { ...IGNORED_FILES, "a.txt": "loquat\n" });
  git("commit", "--allow-empty", "-m", "second");
  git("clone", "--bare", ".", tempDir.resolvePath("remote.git"));
  git("remote", "add", "origin", tempDir.resolvePath("remote.git"));
  git("reset", "HEAD~");
  for (const name of ["post-merge", "pre-push"])
    writeScript(testEnv, `project/.git/hooks/${name}`, `cat data/b.csv; touch ${name}`);
  model.enqueueResponses(
    mockGitCall("archive", "-o", "a.tar", "HEAD"),
    mockGitCall("format-patch", "--root", "-o", "patches", "HEAD"),
    mockGitCall("fast-export", "--all"),
    mockGitCall("pull", "origin", "main"),
    mockGitCall("push", "origin", "main:other"),
    mockCommand("grep -arho -e 'qu.nce' -e 'l.quat' a.tar patches; ls post-merge pre-push"),
  );
  await runApprovedTurn(testEnv);
  expect(model.getToolResults().at(-1)).toMatch(/\nloquat\nloquat\npost-merge\npre-push/);
  expect(model.getRequest().raw).not.toContain("quince");
});

test("a user can change and delete .glassboxignore in the Files tab", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ ".glassboxignore": "a.txt\n", "a.txt": "loquat", "data/b.txt": "quince" });
  const { overview, sendCommand } = await connectClient((await testEnv.startServer()).origin);
  const file = { workspaceId: overview.startWorkspaceId, path: ".glassboxignore" };
  const openFile = (path: string) => sendCommand({ type: "files.open", ...file, path });
  const version = (await openFile(file.path)).result?.version ?? "";
  expect(await sendCommand({ type: "files.save", ...file, content: "b.txt\n", version })).toMatchObject({ ok: true });
  expect((await openFile("a.txt")).result?.text).toBe("loquat");
  expect(await openFile("data/b.txt")).toMatchObject({ code: "path_ignored" });
  const upload = { workspaceId: file.workspaceId, files: [{ path: "b.txt", base64: "" }] };
  expect(await sendCommand({ type: "files.upload", ...upload })).toMatchObject({ code: "path_ignored" });
  expect(await sendCommand({ type: "files.create", ...file, path: "b.txt" })).toMatchObject({ code: "path_ignored" });
  expect(await sendCommand({ type: "files.delete", ...file, path: "data" })).toMatchObject({ code: "path_ignored" });
  expect(await sendCommand({ type: "files.delete", ...file })).toMatchObject({ ok: true });
  expect((await openFile("data/b.txt")).result?.text).toBe("quince");
});

test("an isolated chat sees no hidden file, and its merge keeps them", async ({ testEnv }) => {
  createRepository(testEnv, "project", IGNORED_FILES);
  testEnv.model.enqueueResponses(
    mockCommand("grep -r quin .; echo 1 > new.txt"),
    mockToolCall("read_file", { path: "data/b.csv" }),
  );
  const { chatId } = await testEnv.runTurn("Go.", "--isolated");
  expect(testEnv.model.getRequest().raw).not.toContain("quince");
  expect((await testEnv.runCli("merge", "--chat", chatId)).code).toBe(0);
  const paths = ["new.txt", "customers/a.txt", "data/b.csv"];
  expect(paths.map((path) => testEnv.workspace.readText(path))).toEqual(["1\n", "quince 1\n", "quince 2\n"]);
});

test("the paths of a removed rule are visible to the next turn, and to a merge", async ({ testEnv }) => {
  const { workspace } = testEnv;
  createRepository(testEnv, "project", { ".glassboxignore": "", "data/a.txt": "loquat\n" });
  const { runTurn, sendCommand } = await startSession(testEnv);
  const { chatId } = await runTurn({}, mockCommand("echo medlar > data/b.txt"));
  const terminal = await openTerminal(sendCommand, chatId);
  workspace.writeFiles({ ".glassboxignore": "data/\n" });
  await terminal.runLine("while [ -e data/a.txt ]; do sleep 0.05; done");
  await sendCommand({ type: "terminals.close", ...terminal.ref });
  workspace.writeFiles({ ".glassboxignore": "" });
  expect((await runTurn(chatId, mockCommand("cat data/*"))).results).toEqual(["Exit code 0.\nloquat\nmedlar"]);

  workspace.writeFiles({ ".glassboxignore": "data/\n" });
  // A command waits until the workspace's runner hides the directory.
  await runTurn({ isolated: false }, mockCommand("true"));
  expect(await sendCommand({ type: "merge.apply", chatId })).toMatchObject({ code: "merge_path_hidden" });
  workspace.writeFiles({ ".glassboxignore": "" });
  expect(await sendCommand({ type: "merge.apply", chatId })).toMatchObject({ ok: true });
  expect(workspace.readText("data/b.txt")).toBe("medlar\n");
});

test(".cursorignore hides a file from the index and from a mention, but not from a command", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ ".cursorignore": "vendor/\n", "vendor/a.ts": "export const priceList = 'quince';\n" });
  testEnv.model.enqueueResponses(
    mockToolCall("search_code", { query: "price list" }),
    mockCommand("cat a.ts", { cwd: "vendor" }),
  );
  await testEnv.runTurn("See @vendor/a.ts");
  expect(testEnv.model.requests.map(({ raw }) => raw.includes("quince"))).toEqual([false, false, true]);
});

test("a new nested .glassboxignore applies to the mentions of the next message", async ({ testEnv }) => {
  testEnv.workspace.writeFiles({ "notes/a.txt": "quince\n", "notes/b.txt": "loquat\n" });
  const { origin } = await testEnv.startServer();
  const { chatId, sendCommand, waitForEvent } = await startWatchedChat(origin);
  await waitForEvent("run.finished");
  testEnv.workspace.writeFiles({ "notes/.glassboxignore": "a.txt\n" });
  await sendCommand({ type: "chat.send", chatId, text: "See @notes/a.txt and @notes/b.txt" });
  await waitForEvent("run.finished");
  expect(testEnv.model.getRequest().raw).toContain("loquat");
  expect(testEnv.model.getRequest().raw).not.toContain("quince");
});

test("a new nested .glassboxignore applies to the first file tool of the next turn", async ({ testEnv }) => {
  const { workspace, model } = testEnv;
  // A slow search for ignore files, as in a large repository.
  writeScript(testEnv, "slow/find", 'sleep 0.3; exec /usr/bin/find "$@"');
  testEnv.env.PATH = `${testEnv.tempDir.resolvePath("slow")}:${testEnv.env.PATH}`;
  workspace.writeFiles({ "notes/a.txt": "quince\n" });
  const { origin } = await testEnv.startServer();
  const { chatId, sendCommand, waitForEvent } = await startWatchedChat(origin);
  await waitForEvent("run.finished");
  workspace.writeFiles({ "notes/.glassboxignore": "a.txt\n" });
  model.enqueueResponses(mockToolCall("move_file", { from: "notes/a.txt", to: "visible.txt" }));
  await sendCommand({ type: "chat.send", chatId, text: "Go." });
  await waitForEvent("run.finished");
  expect(model.getToolResults()).toEqual([expect.stringContaining(".glassboxignore")]);
  expect(workspace.readText("notes/a.txt")).toBe("quince\n");
});

test("a workspace's first .glassboxignore, in a subdirectory, applies to the next command of a turn", async ({
  testEnv,
}) => {
  const { workspace, model } = testEnv;
  workspace.writeFiles({ "notes/a.txt": "quince\n" });
  model.enqueueResponses(mockToolCall("list_files", {}), () => {
    workspace.writeFiles({ "notes/.glassboxignore": "a.txt\n" });
    return mockCommand("cat notes/a.txt");
  });
  await testEnv.runTurn();
  expect(model.getToolResults().at(-1)).toContain("Permission denied");
});

test("renaming its parent does not reveal a hidden file, to a command or in plan mode", async ({ testEnv }) => {
  const { workspace, model } = testEnv;
  workspace.writeFiles({ ".glassboxignore": "data/eu/b.csv\n", "data/eu/b.csv": "quince\n", "data/c.txt": "loquat\n" });
  await testEnv.runToolCalls(mockCommand("mv data moved"), mockCommand("cat data/eu/* moved/eu/*"));
  model.enqueueResponses(mockCommand("grep -r qu ."));
  await testEnv.runTurn("Go.", "--mode", "plan");
  expect(model.getRequest().raw).toContain("moved/c.txt:loquat");
  expect(model.requests.map(({ raw }) => raw).join()).not.toContain("quince");
  expect(workspace.readText("data/eu/b.csv")).toBe("quince\n");
});

test("git outside the sandbox gets no notice that the history is hidden", async ({ testEnv }) => {
  createRepository(testEnv, "project", IGNORED_FILES);
  testEnv.model.enqueueResponses(mockCommand("git rev-list --count HEAD", { outside: true }));
  await (await startWatchedChat((await testEnv.startServer()).origin)).answerAllApprovals();
  expect(testEnv.model.getToolResults()).toEqual(["Exit code 0.\n1"]);
});
