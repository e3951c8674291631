// Commits, branches and pull requests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mockCommand, mockText } from "@glassbox/testing";
import { getButton } from "../../support/fixtures.ts";
import { createHostGit, createRepository, startGitServer } from "../../support/git.ts";
import { createRange } from "../../support/range.ts";
import type { TestEnv } from "../../support/test-env.ts";
import { generateSource } from "../sample-project.ts";
import { type Feature, generateFiles, generateLines, type Session } from "./session.ts";

const FORGE_TOKEN = "a-forge-token-for-tests";

/** `buildCommand` returns a shell command that writes `word` into the files. */
async function measureCommit(session: Session, buildCommand: (word: string) => string): Promise<void> {
  const { measure, sendCommand, runTurn, testEnv } = session;
  const assertCommitted = (word: string): void => {
    const runGit = createHostGit(testEnv, "project");
    assert(runGit("grep", "-c", word, "HEAD"));
    assert.doesNotMatch(runGit("diff", "-U0"), new RegExp(`^\\+${word}`, "m"));
  };
  const { chatId } = await runTurn([mockCommand(buildCommand("first"))]);
  await measure("Changes", "API", () => sendCommand({ type: "changes.list", chatId }));
  await measure("Changes against HEAD", "API", () => sendCommand({ type: "changes.list", chatId, against: "head" }));
  await measure("Status", "API", () => sendCommand({ type: "changes.status", chatId }));
  await measure("Draft a message", "API", () => sendCommand({ type: "changes.draftMessage", chatId }));
  await measure("Commit", "API", () => sendCommand({ type: "changes.commit", chatId, message: "Edit" }));
  assertCommitted("first");

  const pageTurn = await runTurn([mockCommand(buildCommand("second"))]);
  const page = await session.openPage();
  const chatLink = page.locator(`a[href$="${pageTurn.chatId}"]`);
  await session.measurePage("Changes", () => chatLink.click(), "[role=tabpanel]", "To commit");
  await page.getByLabel("Commit message").fill("Edit");
  await session.measurePage("Commit", () => getButton(page, "Commit").click(), "[role=tabpanel]", "Already committed");
  assertCommitted("second");
}

/** Serves a git remote, and the part of GitHub's API that a pull request with `commentCount` comments needs. */
async function startForge(testEnv: TestEnv, commentCount: number): Promise<string> {
  const gitServer = await startGitServer(testEnv, FORGE_TOKEN);
  const head = { ref: "feature", sha: "abc123", repo: { full_name: "team/shop" } };
  const pull = { number: 1, html_url: gitServer.url, title: "Edit", state: "open", head, base: { ref: "main" } };
  const comments = createRange(commentCount).map((id) => ({
    id,
    user: { login: "reviewer" },
    body: `Please **rename** \`value${id}\`.`,
    created_at: "2026-01-01T00:00:00Z",
  }));
  const responses: Record<string, object> = {
    user: { login: "user" },
    shop: { id: 1, default_branch: "main" },
    1: pull,
    "check-runs": { check_runs: [] },
    status: { statuses: [] },
  };
  const { url } = await testEnv.startHttpServer((request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    if (!path.startsWith("/api/")) return gitServer.server.emit("request", request, response);
    const list = path.endsWith("/issues/1/comments") ? comments : [];
    return response.end(
      JSON.stringify(request.method === "POST" ? pull : (responses[path.replace(/.*\//, "")] ?? list)),
    );
  });
  return url;
}

export const GIT_FEATURES: Record<string, Feature> = {
  commit: {
    usualSize: 50,
    unit: "changed files",
    prepare: (testEnv, size) =>
      createRepository(
        testEnv,
        "project",
        generateFiles(size, (index) => [`src/f${index}.txt`, generateSource(index)]),
      ),
    run: (session) => measureCommit(session, (word) => `sed -i '1s/^/${word} /' src/*`),
  },

  "commit-lines": {
    usualSize: 2000,
    unit: "lines, with the user's edits",
    prepare(testEnv, size) {
      createRepository(testEnv, "project", { "long.txt": generateLines(size, (index) => `line ${index}`) });
      execFileSync("sed", ["-i", "9~20s/^/user /", testEnv.workspace.resolvePath("long.txt")]);
    },
    run: (session) => measureCommit(session, (word) => `sed -i '1~20s/^/${word} /' long.txt`),
  },

  branches: {
    usualSize: 100,
    unit: "branches",
    prepare(testEnv, size) {
      createRepository(testEnv);
      const input = generateLines(size, (index) => `create refs/heads/topic${index} HEAD`);
      execFileSync("git", ["update-ref", "--stdin"], { cwd: testEnv.workspace.root, input });
    },
    async run(session, size) {
      const { measure, sendCommand, workspaceId } = session;
      const { chatId } = await session.runTurn([]);
      const branches = await measure("List", "API", () => sendCommand({ type: "git.branches", workspaceId }));
      assert(branches.length >= size);
      await measure("Switch", "API", async () => {
        const receipt = await sendCommand({ type: "git.switch", chatId, branch: "topic1" });
        await sendCommand({ type: "chat.wait", ...receipt });
      });
      const page = await session.openPage(`/chats/${chatId}`);
      await page.getByRole("combobox", { name: "Branch: topic1" }).focus();
      await session.measurePage("List", () => page.keyboard.press("Enter"), "[role=option]", "topic");
    },
  },

  "pull-requests": {
    usualSize: 30,
    unit: "files and comments",
    async prepare(testEnv, size) {
      const runGit = createRepository(testEnv);
      const url = await startForge(testEnv, size);
      testEnv.tempDir.writeFiles({ "home/.git-credentials": url.replace("//", `//user:${FORGE_TOKEN}@`) });
      runGit("config", "--global", "credential.helper", "store");
      runGit("clone", "--bare", ".", "../team/shop.git");
      runGit("remote", "add", "origin", `${url}team/shop.git`);
      runGit("update-ref", "refs/remotes/origin/main", "HEAD");
      runGit("switch", "-c", "feature");
      testEnv.workspace.writeFiles(generateFiles(size, (index) => [`src/f${index}.txt`, generateSource(index)]));
      runGit("add", "-A");
      runGit("commit", "-m", "Add the sources");
    },
    async run(session, size) {
      const { measure, sendCommand, testEnv } = session;
      const { chatId } = await session.runTurn([]);
      const url = new URL(createHostGit(testEnv, "project")("remote", "get-url", "origin")).origin;
      await sendCommand({ type: "forges.save", kind: "github", url, token: FORGE_TOKEN });
      const proposal = await measure("Prepare", "API", () => sendCommand({ type: "pullRequest.prepare", chatId }));
      assert.equal(proposal.kind, "ready");
      testEnv.model.enqueueResponses(mockText("# Edit\n\nIt adds the sources."));
      const draft = await measure("Draft", "API", () => sendCommand({ type: "pullRequest.draft", chatId }));
      await measure("Push and open", "API", () =>
        sendCommand({ type: "pullRequest.open", chatId, ...proposal.target, ...draft }),
      );
      const { comments } = await measure("Comments", "API", () => sendCommand({ type: "pullRequest.status", chatId }));
      assert.equal(comments.length, size);
      const itemIds = comments.map(({ id }) => id);
      await measure("Forward the comments", "API", () =>
        sendCommand({ type: "pullRequest.forward", chatId, text: "Fix these.", itemIds }),
      );
      await session.measurePage("Comments", () => session.openPage(`/chats/${chatId}`), "main", `value${size - 1}`);
    },
  },
};
