import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { MAX_ISOLATED_CHATS } from "@glassbox/protocol";
import type { StoredChat } from "@glassbox/store";
import { createTestDirectory } from "@glassbox/testing";
import { afterEach, expect, test, vi } from "vitest";
import { type AgentApp, startAgentApp } from "../agent-app.fixture.ts";
import { assertBelowCheckoutLimit } from "../chats/checkout-limit.ts";
import { getCheckoutDirectory, getSharedCacheDirectory, listCheckoutIds, writeManifest } from "./manifests.ts";

const ISOLATED = { options: { isolated: true } };

afterEach(() => void vi.restoreAllMocks());

/** Makes the app's workspace a repository, and returns a function that runs git in it. */
function createRepository(app: AgentApp, hasCommit = true): (...args: string[]) => string {
  const project = createTestDirectory(join(app.home.root, "../project"));
  project.writeFiles({ "a.txt": "a\n" });
  const options = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  const runGit = (...args: string[]): string =>
    execFileSync("git", [...options, ...args], { cwd: project.root, encoding: "utf8" }).trim();
  runGit("init", "--quiet", "--initial-branch=main");
  runGit("add", "a.txt");
  if (hasCommit) runGit("commit", "--quiet", "--message=first");
  return runGit;
}

test.each([true, false])(
  "a checkout records its branch and survives a restart (has a commit: %s)",
  async (hasCommit) => {
    await using app = await startAgentApp();
    const runGit = createRepository(app, hasCommit);
    const { chatId, events } = await app.runTurn(ISOLATED);
    const branch = `glassbox/${chatId.slice(0, 8)}`;
    const baseCommit = hasCommit ? runGit("rev-parse", "HEAD") : undefined;
    expect(events[0]).toHaveProperty("checkout", { branch, baseBranch: "main", baseCommit });
    expect(runGit("worktree", "list")).toContain(`[${branch}] locked`);
    await app.restart();
    expect((await app.runTurn({ chatId })).result.outcome).toBe("done");
    expect(await app.owner.send({ type: "chat.list" })).toMatchObject([{ isolated: true }]);
  },
);

test.each([
  ["ENOSPC", "checkout_disk_full"],
  ["EIO", "checkout_failed"],
])("%s during the copy gives %s, and leaves no chat, branch or directory", async (errno, code) => {
  await using app = await startAgentApp();
  const runGit = createRepository(app);
  vi.spyOn(fs, "futimesSync").mockImplementation(() => {
    throw Object.assign(new Error(errno), { code: errno });
  });
  await expect(app.sendMessage(ISOLATED)).rejects.toMatchObject({ code });
  expect([await app.owner.send({ type: "chat.list" }), listCheckoutIds(app.home.root)]).toEqual([[], []]);
  expect(runGit("branch", "--format=%(refname:short)")).toBe("main");
});

test("a message that is refused after the copy leaves no branch, worktree or directory", async () => {
  await using app = await startAgentApp();
  const runGit = createRepository(app);
  await expect(app.sendMessage({ ...ISOLATED, model: "unknown" })).rejects.toThrow("unknown");
  expect(listCheckoutIds(app.home.root)).toEqual([]);
  expect([runGit("branch", "--format=%(refname:short)"), runGit("worktree", "list").split("\n").length]).toEqual([
    "main",
    1,
  ]);
});

test("isolation options that cannot apply are refused", async () => {
  await using app = await startAgentApp();
  createRepository(app);
  const { chatId } = await app.runTurn();
  for (const [message, code] of [
    [{ chatId, ...ISOLATED }, "chat_isolation_fixed"],
    [{ options: { baseBranch: "main" } }, "checkout_branch_requires_isolation"],
    [{ options: { isolated: true, baseBranch: "main~0" } }, "checkout_branch_not_found"],
  ] as const)
    await expect(app.sendMessage(message)).rejects.toMatchObject({ code });
});

test("a chat that becomes private hides its checkout, and ends the subscriptions to it", async () => {
  await using app = await startAgentApp();
  const [author, teammate] = [await app.addUser("author", "editor"), await app.addUser("teammate", "editor")];
  const { chatId } = await app.waitForTurn(await app.sendMessage(ISOLATED, author));
  const query = { type: "processes.list", workspaceId: app.workspaceId, chatId } as const;
  const failure = Promise.withResolvers();
  teammate.socket.on("subscription", ({ response }) => response.ok || failure.resolve(response));
  await teammate.send({ type: "subscription.start", subscriptionId: "panel", query });
  await author.send({ type: "chat.privacy", chatId, private: true });
  expect(await failure.promise).toMatchObject({ code: "chat_not_found" });
  expect(await teammate.sendRaw({ type: "subscription.start", subscriptionId: "panel", query })).toMatchObject({
    ok: false,
  });
  // The checkout's id is not accepted in place of a workspace's.
  expect(await teammate.sendRaw({ type: "files.list", workspaceId: chatId })).toMatchObject({
    code: "workspace_not_found",
  });
  expect(await app.owner.send({ type: "checkouts.list" })).toMatchObject([{ chatId, title: null, orphaned: false }]);
});

test("the checkout of a killed creation is removed by the next, and an orphan only on request", async () => {
  await using app = await startAgentApp();
  const [abandonedId, orphanId] = ["a".repeat(16), "b".repeat(16)];
  const manifest = { workspaceId: app.workspaceId, sourceTree: "/project", subdirectory: "", origin: {} };
  for (const [id, ownerPid] of [
    [abandonedId, spawnSync("true").pid],
    [orphanId, undefined],
  ] as const)
    writeManifest(createTestDirectory(getCheckoutDirectory(app.home.root, id)).root, { ...manifest, ownerPid });
  const { chatId } = await app.runTurn(ISOLATED);
  expect(listCheckoutIds(app.home.root).sort()).toEqual([chatId, orphanId].sort());
  expect((await app.owner.send({ type: "checkouts.clean" })).freedBytes).toBeGreaterThan(0);
  expect(listCheckoutIds(app.home.root)).toEqual([chatId]);
});

test("cleaning removes the downloads of isolated chats that no longer exist", async () => {
  await using app = await startAgentApp();
  const cache = createTestDirectory(getSharedCacheDirectory(app.home.root, app.workspaceId));
  cache.writeFiles({ "package.zip": "content" });
  await app.owner.send({ type: "checkouts.clean" });
  expect(cache.exists("package.zip")).toBe(false);
});

test("only the owner may exceed the limit on isolated chats", async () => {
  const chats = Array<StoredChat>(MAX_ISOLATED_CHATS).fill({ isolated: true, createdBy: "a" } as StoredChat);
  const checkLimit = (id: string, role: "owner" | "editor"): Promise<void> =>
    assertBelowCheckoutLimit({ list: async () => chats }, { id, role });
  await expect(checkLimit("a", "editor")).rejects.toMatchObject({ code: "checkout_limit_reached" });
  await expect(checkLimit("a", "owner")).resolves.toBeUndefined();
  await expect(checkLimit("b", "editor")).resolves.toBeUndefined();
});
