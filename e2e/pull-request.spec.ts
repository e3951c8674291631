// Pull requests, from the page to a real Gitea.
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { connectClient, connectInvitedUser, startWatchedChat } from "./support/client.ts";
import { expect, getButton, getTranscript, test } from "./support/fixtures.ts";
import { createRepository, mockGitCall, SUCCESS } from "./support/git.ts";
import { GITEA_PASSWORD, type Gitea, startGitea } from "./support/gitea.ts";
import type { TestEnv } from "./support/test-env.ts";

interface GiteaPull {
  title: string;
  body: string;
  head: { ref: string; sha: string };
}

let gitea: Gitea;
test.describe.configure({ mode: "default" });
test.beforeAll(async () => {
  gitea = await startGitea();
});
test.afterAll(() => gitea[Symbol.asyncDispose]());

/** Pushes a new repository in the workspace to `owner/name`, and returns a token of `dev` with the documented scopes. */
async function publishRepository(testEnv: TestEnv, owner: "dev" | "reviewer", name: string, isPrivate = false) {
  const runGit = createRepository(testEnv, "project", {
    "tax.js": "const rate = 1;\n",
    ".gitea/PULL_REQUEST_TEMPLATE.md": "## Checklist\n",
  });
  await gitea.callApi(owner, "/user/repos", { name, private: isPrivate });
  const withPassword = (user: string): string => gitea.url.replace("//", `//${user}:${GITEA_PASSWORD}@`);
  testEnv.tempDir.writeFiles({ "home/.git-credentials": `${withPassword("dev")}\n` });
  runGit("push", `${withPassword(owner)}/${owner}/${name}.git`, "main");
  runGit("config", "--global", "credential.helper", "store");
  runGit("remote", "add", owner === "dev" ? "origin" : "upstream", `${gitea.url}/${owner}/${name}.git`);
  runGit("fetch", "--all");
  // Gitea processes a push in the background.
  await expect.poll(() => gitea.callApi(owner, `/repos/${owner}/${name}`)).toMatchObject({ empty: false });
  const scopes = ["write:repository", "read:issue"];
  const { sha1: token } = await gitea.callApi<{ sha1: string }>("dev", "/users/dev/tokens", { name, scopes });
  return { runGit, token };
}

test("an isolated chat opens a pull request, and its feedback goes to the agent @gitea", async ({ testEnv, page }) => {
  const { model } = testEnv;
  const { token } = await publishRepository(testEnv, "dev", "shop");
  // The user has only a token, which the credential helper must not receive.
  testEnv.tempDir.writeFiles({ "home/.git-credentials": "" });
  const { link, origin } = await testEnv.startServer();
  model.enqueueResponses(
    mockToolCall("edit_file", { path: "tax.js", old_text: "1", new_text: "0.2" }),
    mockGitCall("commit", "-am", "Set the tax rate"),
  );
  const { chatId } = await testEnv.runTurn("Fix the tax.", "--isolated");
  await page.goto(link);
  await page.getByRole("link", { name: /Fix the tax/ }).click();

  const { sendCommand } = await connectClient(origin);
  expect(await sendCommand({ type: "git.push", chatId })).toMatchObject({ code: "git_credentials_missing" });
  await getButton(page, "Pull request").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByLabel("Server URL")).toHaveValue(gitea.url);
  await dialog.getByLabel("Token").fill("an-expired-token");
  await getButton(page, "Save token").click();
  await expect(dialog.getByRole("alert")).toContainText("rejected the token");
  model.enqueueResponses(mockText("# Fix the tax rate\n\nIt was 100%."));
  await dialog.getByLabel("Token").fill(token);
  await getButton(page, "Save token").click();
  await expect(dialog.getByLabel("Title")).toHaveValue("Fix the tax rate");
  expect(model.getLastMessageContent()).toMatch(/Fix the tax\..*## Checklist.*Set the tax rate.*\+const rate = 0\.2/s);
  await dialog.getByLabel("Title").fill("修复税率");
  await getButton(page, "Open pull request").click();

  const bar = page.getByRole("region", { name: "Pull request" });
  await expect(bar).toContainText("#1修复税率Open");
  const pull = await gitea.callApi<GiteaPull>("dev", "/repos/dev/shop/pulls/1");
  expect(pull).toMatchObject({ title: "修复税率", body: "It was 100%." });
  expect(pull.head.ref).toMatch(/^glassbox\//);
  for (const [context, state] of Object.entries({ lint: "success", unit: "failure" }))
    await gitea.callApi("dev", `/repos/dev/shop/statuses/${pull.head.sha}`, { context, state, description: "1 run" });
  await gitea.callApi("reviewer", "/repos/dev/shop/pulls/1/reviews", {
    event: "REQUEST_CHANGES",
    body: `This leaked: ${token}`,
    comments: [{ path: "tax.js", new_position: 1, body: "Name it <b>VAT</b>." }],
  });
  await getButton(page, "Refresh the pull request").click();
  await bar.getByRole("button", { name: /^#1/ }).click();

  model.enqueueResponses(mockText("Renamed."));
  await bar.getByRole("listitem").filter({ hasText: "<b>VAT</b>" }).getByRole("button").click();
  await expect(getTranscript(page)).toContainText(/Renamed\..*Finished/s);
  expect(model.getLastMessageContent()).toMatch(/\+const rate = 0\.2.*reviewer on tax\.js:1:\nName it <b>VAT/s);
  model.enqueueResponses(mockCommand(`env; cat ${testEnv.env.GLASSBOX_HOME}/glassbox.db*`), mockText("Fixed."));
  await getButton(page, "Send all 2 to agent").click();
  await expect(getTranscript(page)).toContainText("Fixed.");
  expect(model.getLastMessageContent(-2)).toMatch(/unit \(failed\).*requested changes:\nThis leaked: \[token\]/s);

  model.enqueueResponses(mockGitCall("push", "origin", "HEAD:refs/heads/by-agent"));
  await (await startWatchedChat(origin)).answerAllApprovals();
  expect(model.getToolResults().at(-1)).toMatch(/^Exit code 0.*by-agent/s);

  const visibleTexts = [
    testEnv.tempDir.readText("home/.git-credentials"),
    JSON.stringify([await sendCommand({ type: "chat.export", chatId }), await sendCommand({ type: "forges.list" })]),
    testEnv.tempDir.readText("data/logs/glassbox.log"),
    ...model.requests.map(({ raw }) => raw),
  ];
  expect(visibleTexts.filter((text) => text.includes(token))).toEqual([]);
});

test("a fork's branch goes to the upstream repository, once, and only as reviewed @gitea", async ({ testEnv }) => {
  const { runGit, token } = await publishRepository(testEnv, "reviewer", "library");
  await gitea.callApi("dev", "/repos/reviewer/library/forks", {});
  runGit("remote", "add", "origin", `${gitea.url}/dev/library.git`);
  runGit("switch", "-c", "fix/税");
  const { origin } = await testEnv.startServer();
  const { chatId } = await testEnv.runTurn("A private remark.", "--private");
  const { sendCommand } = await connectClient(origin);
  await sendCommand({ type: "forges.save", kind: "gitea", url: `${gitea.url}/`, token });
  const repositories = { sourceRepository: "dev/library", repository: "reviewer/library" };
  const target = { serverUrl: gitea.url, ...repositories, head: "fix/税", base: "main" };
  const open = { type: "pullRequest.open", chatId, ...target, title: "Fix", body: "", isDraft: true } as const;
  expect(await sendCommand(open)).toMatchObject({ code: "pull_request_empty" });

  runGit("commit", "--allow-empty", "-m", "Fix the tax\n\nDetails.");
  testEnv.workspace.writeFiles({ "notes.txt": "" });
  const proposal = await sendCommand({ type: "pullRequest.prepare", chatId });
  expect(proposal.result).toMatchObject({ target, commits: ["Fix the tax"], uncommittedCount: 1 });
  testEnv.model.enqueueResponses(mockText(""));
  const draft = await sendCommand({ type: "pullRequest.draft", chatId });
  expect(draft.result).toMatchObject({ title: "Fix the tax", body: "Details.\n\n## Checklist", error: {} });
  expect(testEnv.model.getRequest().raw).not.toContain("private remark");

  expect(await sendCommand({ ...open, head: "other" })).toMatchObject({ code: "pull_request_target_changed" });
  expect(await sendCommand({ ...open, pushDestination: [] })).toMatchObject({ code: "git_remote_changed" });
  expect(runGit("ls-remote", "origin", "fix/税")).toBe("");
  expect((await sendCommand(open)).result).toMatchObject({ number: 1, title: "WIP: Fix" });
  expect((await sendCommand({ ...open, title: "Again" })).result).toMatchObject({ number: 1, title: "WIP: Fix" });
  await gitea.callApi("reviewer", "/repos/reviewer/library/issues/1/comments", { body: "Thanks." });
  const getStatus = { type: "pullRequest.status", chatId } as const;
  const status = await sendCommand(getStatus);
  expect(status.result).toMatchObject({ state: "draft", checks: [], comments: [{ body: "Thanks." }] });

  testEnv.workspace.writeFiles({ "notes.txt": `Before ${token} after` });
  testEnv.model.enqueueResponses(mockCommand("cat notes.txt", { outside: true }));
  await (await startWatchedChat(origin)).answerAllApprovals();
  expect(testEnv.model.getLastMessageContent()).toMatch(/Before .+ after/);
  expect(testEnv.model.getLastMessageContent()).not.toContain(token);

  const editor = await connectInvitedUser(testEnv, origin, "editor");
  expect(await editor.sendCommand(getStatus)).toMatchObject({ code: "chat_not_found" });
  await sendCommand({ type: "forges.remove", url: gitea.url });
  expect(await sendCommand(getStatus)).toMatchObject({ code: "forge_token_missing" });
});

test("fetch and pull use the saved token, whatever git's language @gitea", async ({ testEnv }) => {
  const { runGit, token } = await publishRepository(testEnv, "dev", "vault", true);
  await gitea.callApi("dev", "/repos/dev/vault/contents/new.txt", { content: btoa("from the remote\n") });
  testEnv.tempDir.writeFiles({ "home/.git-credentials": "" });
  Object.assign(testEnv.env, { LANGUAGE: "zh_CN", LC_ALL: "C.UTF-8" });
  const { origin } = await testEnv.startServer();
  const { sendCommand } = await connectClient(origin);
  await sendCommand({ type: "forges.save", kind: "gitea", url: gitea.url, token });
  testEnv.model.enqueueResponses(mockGitCall("fetch", "origin"), mockGitCall("pull", "--ff-only", "origin", "main"));
  await (await startWatchedChat(origin)).answerAllApprovals();
  expect(testEnv.model.getToolResults()).toEqual([expect.stringMatching(SUCCESS), expect.stringMatching(SUCCESS)]);
  expect(testEnv.workspace.readText("new.txt")).toBe("from the remote\n");
  const storedTexts = [
    testEnv.tempDir.readText("home/.git-credentials"),
    runGit("config", "--list"),
    testEnv.workspace.readText(".git/FETCH_HEAD"),
    testEnv.model.getRequest().raw,
  ];
  expect(storedTexts.filter((text) => text.includes(token))).toEqual([]);
});
