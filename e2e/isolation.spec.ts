// Isolated chats in a real sandbox: their files, dependencies, branch, ports and lifetime.
import { existsSync, globSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { mockToolCall, type ScriptEntry } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { connectInvitedUser } from "./support/client.ts";
import { expect, getComposer, openTab, test } from "./support/fixtures.ts";
import { createRepository, mockGitCall, writeScript } from "./support/git.ts";
import type { TestEnv } from "./support/test-env.ts";

const mockCommand = (command: string, background?: boolean): ScriptEntry =>
  mockToolCall("run_command", { command, background });

/** Enough files for `directory` to be an overlay and not a copy. */
const createPadding = (directory: string): Record<string, string> =>
  Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`${directory}/padding/${index}`, ""]));

const createPackages = (version: string): Record<string, string> => ({
  "node_modules/dep/index.js": `${version}\n`,
  ...createPadding("node_modules"),
});

const getTreePath = ({ tempDir }: TestEnv, chatId: string): string =>
  tempDir.resolvePath(`data/checkouts/${chatId}/files/project`);

test("dependencies are copy-on-write, and what they link to is the chat's own", async ({ testEnv }) => {
  const { workspace, tempDir } = testEnv;
  const { root } = workspace;
  workspace.writeFiles({
    ...createPackages("v1"),
    ...createPadding(".venv"),
    "packages/lib/index.js": "original\n",
    ".venv/pyvenv.cfg": "",
    ".venv/lib/python3/site-packages/app.pth": `${root}/packages/lib\n${root}-sibling\n`,
  });
  symlinkSync("../packages/lib", workspace.resolvePath("node_modules/relative"));
  symlinkSync(`${root}/packages/lib`, workspace.resolvePath("node_modules/absolute"));
  linkSync(workspace.resolvePath("node_modules/padding/0"), tempDir.resolvePath("store-entry"));
  const { runTurn } = await startSession(testEnv);
  const { chatId, results } = await runTurn(
    {},
    mockCommand(
      `echo own > packages/lib/index.js; cat node_modules/{relative,absolute}/index.js ${root}/packages/lib/index.js`,
    ),
    mockCommand("cat .venv/lib/*/site-packages/app.pth"),
    mockCommand("echo edited > node_modules/dep/index.js; cat node_modules/dep/index.js"),
    mockCommand("rm -rf .venv && echo removed"),
    mockCommand("ls -A"),
  );
  const tree = getTreePath(testEnv, chatId);
  expect(results[0]).toMatch(/^Exit code 0\.\s+own\nown\nown\s*$/);
  expect(results[1]).toContain(`${tree}/packages/lib\n${root}-sibling`);
  expect(results[2]).toContain("edited");
  expect(results[3]).toMatch(/^Exit code 0\.\s+removed\s*$/);
  expect(results[4]).not.toContain(".venv");
  expect(readdirSync(`${tree}/node_modules`)).toEqual([]);
  expect(["node_modules/dep/index.js", "packages/lib/index.js"].map(workspace.readText)).toEqual([
    "v1\n",
    "original\n",
  ]);
  expect(existsSync(workspace.resolvePath(".venv/pyvenv.cfg"))).toBe(true);
  // A file that is hard-linked to a package store is not copied until it is written.
  expect(globSync(tempDir.resolvePath("data/checkouts/*/layers/*/upper/padding/0"))).toEqual([]);
});

test("after a reinstall, a chat has the new dependencies unless it changed its own", async ({ testEnv }) => {
  const { workspace, tempDir } = testEnv;
  workspace.writeFiles(createPackages("v1"));
  const { runTurn, sendCommand, server } = await startSession(testEnv);
  const readPackages = mockCommand("cat node_modules/*/index.js");
  const follower = await runTurn({}, readPackages);
  const installer = await runTurn(
    {},
    mockCommand("mkdir node_modules/extra; echo extra > node_modules/extra/index.js"),
  );
  await expect
    .poll(() => globSync(tempDir.resolvePath(`data/checkouts/${installer.chatId}/layers/*/base`)))
    .toHaveLength(1);
  rmSync(workspace.resolvePath("node_modules"), { recursive: true });
  workspace.writeFiles(createPackages("v2"));

  expect((await runTurn(follower.chatId, readPackages)).results[0]).toMatch(/node_modules was reinstalled.*\nv2\s*$/s);
  expect((await runTurn(installer.chatId, readPackages)).results[0]).toMatch(/\nv1\nextra\s*$/);
  const fork = (await sendCommand({ type: "chat.fork", chatId: installer.chatId })).result;
  expect((await runTurn(fork.chatId, readPackages)).results[0]).toMatch(/^Exit code 0\.\s+v1\nextra\s*$/);

  // Without a sandbox there are no overlays, so each becomes a copy.
  await server.stop();
  testEnv.env.GLASSBOX_SANDBOX = "none";
  const restarted = await startSession(testEnv);
  const readFiles = mockToolCall("read_file", { path: "node_modules/dep/index.js" });
  expect((await restarted.runTurn(follower.chatId, readFiles)).results[0]).toContain("v2");
  expect((await restarted.runTurn(installer.chatId, readFiles)).results[0]).toContain("v1");
});

test("Cargo's target is copy-on-write, until the workspace's is rebuilt", async ({ testEnv }) => {
  const { workspace } = testEnv;
  const stampPath = "target/debug/build/app/0/fingerprint/invoked.timestamp";
  workspace.writeFiles({ "Cargo.toml": "", [stampPath]: "", "target/debug/app": "v1\n", ...createPadding("target") });
  const { runTurn } = await startSession(testEnv);
  const { chatId, results } = await runTurn({}, mockCommand("echo own > target/own; cat target/debug/app"));
  expect([results[0], readdirSync(`${getTreePath(testEnv, chatId)}/target`)]).toEqual([
    expect.stringContaining("v1"),
    [],
  ]);
  rmSync(workspace.resolvePath(stampPath));
  workspace.writeFiles({ [stampPath]: "", "target/debug/app": "v2\n" });
  expect((await runTurn(chatId, mockCommand("find target -type f"))).results[0]).toMatch(/\]\s+target\/own\s*$/);
});

test("in a monorepo package, a grant for the repository shows the chat's own siblings", async ({ testEnv }) => {
  const { workspace } = testEnv;
  createRepository(testEnv, "project", { ".gitignore": "node_modules\n", "app/a.txt": "1\n", "lib/index.js": "old\n" });
  workspace.writeFiles(createPackages("v1"));
  const { runTurn, sendCommand, workspaceId } = await startSession(testEnv, [workspace.resolvePath("app")]);
  const { chatId, results } = await runTurn({}, mockCommand("cat ../lib/index.js"));
  expect(results[0]).toContain(`${workspace.root}/lib is not in the sandbox`);
  workspace.writeFiles({ "lib/index.js": "new\n" });
  await sendCommand({ type: "grants.add", workspaceId, grant: { kind: "folder", value: workspace.root } });
  const command = mockCommand("cat ../lib/index.js ../node_modules/dep/index.js; echo 2 > a.txt; git status --short");
  expect((await runTurn(chatId, command)).results[0]).toMatch(/^Exit code 0\.\s+old\nv1\n M a\.txt\s*$/);
});

test("the chat commits to its own branch, with the repository's hooks and submodules", async ({ testEnv }) => {
  const { workspace, tempDir } = testEnv;
  createRepository(testEnv, "library", { "library.txt": "1\n" });
  const runGit = createRepository(testEnv, "project", { ".gitignore": "node_modules\n.husky/_\n", "a.txt": "1\n" });
  runGit("-c", "protocol.file.allow=always", "submodule", "add", tempDir.resolvePath("library"));
  runGit("commit", "-m", "Add a submodule");
  runGit("config", "core.hooksPath", ".husky/_");
  workspace.writeFiles(createPackages("v1"));
  writeScript(
    testEnv,
    "project/.husky/_/pre-commit",
    "echo hook $(cat node_modules/dep/index.js); touch node_modules/.cache",
  );
  const { runTurn, sendCommand } = await startSession(testEnv);
  const { chatId, results } = await runTurn(
    {},
    mockCommand("echo 2 > a.txt; git status --short; git -C library log --format=%s"),
    mockGitCall("commit", "-am", "Change a"),
  );
  expect(results[0]).toMatch(/^Exit code 0\.\s+M a\.txt\nfirst\s*$/);
  expect(results[1]).toMatch(/^Exit code 0.*hook v1/s);
  const branch = `glassbox/${chatId.slice(0, 8)}`;
  expect([runGit("show", `${branch}:a.txt`), runGit("status", "--porcelain")]).toEqual(["2", ""]);

  // A hook can also be a link to a file of the workspace.
  runGit("config", "--unset", "core.hooksPath");
  writeScript(testEnv, "project/scripts/check", "echo linked hook");
  mkdirSync(workspace.resolvePath(".git/hooks"), { recursive: true });
  symlinkSync("../../scripts/check", workspace.resolvePath(".git/hooks/pre-commit"));
  const second = await runTurn({}, mockGitCall("commit", "--allow-empty", "-m", "Empty"));
  expect(second.results[0]).toMatch(/^Exit code 0.*linked hook/s);

  const unchanged = await runTurn({}, mockCommand("true"));
  for (const id of [chatId, second.chatId, unchanged.chatId])
    expect(await sendCommand({ type: "chat.delete", chatId: id, force: true })).toMatchObject({ ok: true });
  expect(runGit("branch", "--list", "glassbox/*").split(/\s+/).sort()).toEqual(
    [branch, `glassbox/${second.chatId.slice(0, 8)}`].sort(),
  );
  expect(runGit("worktree", "list").split("\n")).toHaveLength(1);
  expect(readdirSync(tempDir.resolvePath("data/checkouts"))).toEqual([]);
});

test("a chat starts from a branch, in a subdirectory, and its fork from an earlier turn", async ({ testEnv }) => {
  const { workspace } = testEnv;
  const runGit = createRepository(testEnv, "project", { ".gitignore": ".env\n", "app/a.txt": "released\n" });
  runGit("branch", "release");
  workspace.writeFiles({ "app/a.txt": "main\n", "app/b.txt": "" });
  runGit("add", "-A");
  runGit("commit", "-m", "second");
  workspace.writeFiles({ "app/a.txt": "uncommitted\n", "app/untracked.txt": "", "app/.env": "" });
  const { runTurn, sendCommand } = await startSession(testEnv, [workspace.resolvePath("app")]);
  const describe = mockCommand("ls -A; cat a.txt");
  const { chatId, results } = await runTurn({ baseBranch: "release" }, describe, mockCommand("echo first > a.txt"));
  expect(results[0]).toMatch(/^Exit code 0\.\s+\.env\na\.txt\nreleased\s*$/);

  const to = (await sendCommand({ type: "chat.export", chatId })).result.events.length;
  await runTurn(chatId, mockCommand("echo second > a.txt"), mockGitCall("commit", "-am", "Change a"));
  const fork = (await sendCommand({ type: "chat.fork", chatId, to })).result;
  const readFile = (id: string): string => readFileSync(`${getTreePath(testEnv, id)}/app/a.txt`, "utf8");
  expect([chatId, fork.chatId].map(readFile)).toEqual(["second\n", "first\n"]);
  await sendCommand({ type: "chat.restore", chatId: fork.chatId, target: { kind: "turn" } });
  expect([chatId, fork.chatId].map(readFile)).toEqual(["second\n", "released\n"]);
  expect(workspace.readText("app/a.txt")).toBe("uncommitted\n");
});

test("a merge adds an edited file that only the chat's base branch has", async ({ testEnv }) => {
  const runGit = createRepository(testEnv, "project", { "a.txt": "1\n", "notes.txt": "old\n" });
  for (const args of ["branch release", "rm notes.txt", "commit -m second"]) runGit(...args.split(" "));
  testEnv.model.enqueueResponses(mockCommand("echo new >> notes.txt"));
  const { chatId } = await testEnv.runTurn("Go.", "--isolated", "--branch", "release");
  expect(await testEnv.runCli("merge", "--chat", chatId)).toMatchObject({ code: 0 });
  expect(testEnv.workspace.readText("notes.txt")).toBe("old\nnew\n");
});

test("each chat has its own localhost and panels, and a private chat's are private", async ({ testEnv, page }) => {
  const { runTurn, sendCommand, server, workspaceId } = await startSession(testEnv);
  const previewUrls: string[] = [];
  let chatId = "";
  for (const name of ["quince", "plum"]) {
    const listen = `require("http").createServer((_, response) => response.setHeader("content-type", "text/html").end("${name}")).listen(5173)`;
    ({ chatId } = await runTurn({}, mockCommand(`touch ${name}.txt; node -e '${listen}'`, true)));
    const listPreviews = async () => (await sendCommand({ type: "previews.list", workspaceId, chatId })).result;
    await expect.poll(listPreviews).toMatchObject([{ sandboxPort: 5173 }]);
    previewUrls.push(`http://localhost:${(await listPreviews())[0]?.port}/`);
  }
  const editor = await connectInvitedUser(testEnv, server.origin, "editor");
  await sendCommand({ type: "chat.privacy", chatId, private: true });
  const responses = await Promise.all(previewUrls.map((url) => fetch(url, { headers: { cookie: editor.cookie } })));
  expect([await responses[0]?.text(), responses[1]?.status]).toEqual([expect.stringContaining("quince"), 403]);
  expect((await sendCommand({ type: "processes.list", workspaceId })).result).toEqual([]);

  await page.goto(server.link);
  await expect(getComposer(page)).toBeVisible();
  await page.goto(`${server.origin}/chats/${chatId}`);
  await openTab(page, "Preview");
  await expect(page.frameLocator("iframe").locator("body")).toHaveText("plum");
  await openTab(page, "Files");
  await expect(page.getByRole("tabpanel", { name: "Files" })).toHaveText("plum.txt");
});

test("a writable grant that contains the workspace does not let the chat write to it", async ({ testEnv }) => {
  const { tempDir } = testEnv;
  tempDir.writeFiles({ "projects/app/a.txt": "original\n" });
  const projects = tempDir.resolvePath("projects");
  const { runTurn, sendCommand, workspaceId } = await startSession(testEnv, [`${projects}/app`]);
  await sendCommand({ type: "grants.add", workspaceId, grant: { kind: "writable-folder", value: projects } });
  await runTurn({}, mockCommand(`cd ${projects}; echo granted > b.txt; echo changed > app/a.txt`));
  expect(["projects/b.txt", "projects/app/a.txt"].map(tempDir.readText)).toEqual(["granted\n", "original\n"]);
});

test("with a cluster, the page preselects isolation and remembers when it is turned off", async ({ testEnv, page }) => {
  // Without warm pods, the server does not connect to the cluster until a chat starts.
  Object.assign(testEnv.env, {
    GLASSBOX_SANDBOX: "kubernetes",
    GLASSBOX_KUBERNETES_WARM_PODS: "0",
    KUBECONFIG: testEnv.tempDir.resolvePath("missing-kubeconfig"),
  });
  await page.goto((await testEnv.startServer()).link);
  const isolationSwitch = page.getByRole("switch", { name: "Isolated" });
  await expect(isolationSwitch).toBeChecked();
  await isolationSwitch.uncheck();
  await page.reload();
  await expect(isolationSwitch).not.toBeChecked();
});
