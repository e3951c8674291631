// Merging an isolated chat, in a real sandbox: from the page, the CLI and the REST API.
import { globSync, readdirSync, readlinkSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { mockText, mockToolCall, type ScriptEntry } from "@glassbox/testing";
import { connectClient } from "./support/client.ts";
import { expect, getButton, getComposer, getTranscript, test } from "./support/fixtures.ts";
import { OWNER_TOKEN, type TestEnv } from "./support/test-env.ts";

const mockCommand = (command: string): ScriptEntry => mockToolCall("run_command", { command });

/** Its test passes unless both `chat.flag` and `user.flag` exist. It leaves `test.out` behind. */
const PROJECT = {
  "package.json": JSON.stringify({ scripts: { test: "touch test.out; ! ls chat.flag user.flag" } }),
  "greeting.txt": "hello\n",
};

async function runIsolatedCommand(testEnv: TestEnv, command: string): Promise<string> {
  testEnv.tempDir.writeFiles({ "data/config.json": JSON.stringify({ checksAtEnd: false }) });
  testEnv.model.enqueueResponses(mockCommand(command));
  return (await testEnv.runTurn("Change the greeting", "--isolated")).chatId;
}

test("the page has the agent resolve a conflict, checks the result, merges it and undoes that", async ({
  testEnv,
  page,
}) => {
  const { workspace, model } = testEnv;
  workspace.writeFiles(PROJECT);
  const server = await testEnv.startServer();
  const chatId = await runIsolatedCommand(testEnv, "echo chat > greeting.txt; touch chat.flag");
  workspace.writeFiles({ "greeting.txt": "user\n", "user.flag": "" });
  await page.goto(server.link);
  await expect(getComposer(page)).toBeVisible();
  await page.goto(`${server.origin}/chats/${chatId}`);
  const dialog = page.getByRole("dialog");

  await getButton(page, "Merge").click();
  await expect(dialog.getByRole("alert")).toContainText("greeting.txt both sides changed the same");
  model.enqueueResponses(mockCommand("cat greeting.txt; echo both > greeting.txt"), mockText("Resolved it."));
  await getButton(page, "Have the agent resolve").click();
  await expect(getTranscript(page)).toContainText("Resolved it.");
  expect(model.getToolResults().at(-1)).toContain("=======\nuser\n>>>>>>> workspace");
  expect(JSON.stringify(model.requests.at(-1))).toContain("- greeting.txt: both sides changed");

  await getButton(page, "Merge").click();
  await expect(getButton(page, "Have the agent fix")).toBeVisible();
  rmSync(workspace.resolvePath("user.flag"));
  await getButton(page, "Try again").click();
  const mergeButton = dialog.getByRole("button", { name: "Merge", exact: true });
  await expect(mergeButton).toBeVisible();
  expect(readdirSync(workspace.root).sort()).toEqual(["greeting.txt", "package.json"]);
  await mergeButton.click();
  await expect(dialog).toContainText("Merged 2 files");
  expect(workspace.readText("greeting.txt")).toBe("both\n");
  await expect
    .poll(() => globSync("data/checkouts/*", { cwd: testEnv.tempDir.root }))
    .toEqual([`data/checkouts/${chatId}`]);

  await page.keyboard.press("Escape");
  await getTranscript(page).getByRole("button", { name: "Undo the merge" }).click();
  await expect(getTranscript(page)).toContainText("undid the merge");
  expect([workspace.readText("greeting.txt"), workspace.exists("chat.flag")]).toEqual(["user\n", false]);
});

test("the CLI and the API check, merge and undo, and an unmerged chat is deleted only by force", async ({
  testEnv,
}) => {
  const { workspace, model, runCli } = testEnv;
  workspace.writeFiles(PROJECT);
  symlinkSync(workspace.resolvePath("greeting.txt"), workspace.resolvePath("old-link"));
  const { origin } = await testEnv.startServer();
  const { sendCommand } = await connectClient(origin);
  const chatId = await runIsolatedCommand(
    testEnv,
    'echo chat > greeting.txt; touch chat.flag package-lock.json; ln -s "$PWD/greeting.txt" new-link',
  );
  const headers = { authorization: `Bearer ${OWNER_TOKEN}` };
  const postMerge = (): Promise<Response> => fetch(`${origin}/api/chats/${chatId}/merge`, { method: "POST", headers });

  workspace.writeFiles({ "greeting.txt": "user\n", "user.flag": "" });
  const conflict = await postMerge();
  expect([conflict.status, await conflict.text()]).toEqual([409, expect.stringContaining("greeting.txt")]);
  model.enqueueResponses(mockCommand("echo both > greeting.txt"));
  expect(await runCli("merge", "--chat", chatId, "--resolve", "--check")).toMatchObject({
    code: 4,
    stdout: expect.stringContaining("tests failed: npm run test"),
  });
  expect(workspace.readText("greeting.txt")).toBe("user\n");

  expect(await (await postMerge()).json()).toMatchObject({ fileCount: 4, installCommand: "npm install" });
  for (const name of ["old-link", "new-link"])
    expect(readlinkSync(workspace.resolvePath(name))).toBe(workspace.resolvePath("greeting.txt"));
  expect((await runCli("undo", "--chat", chatId)).stdout).toContain("Undid the merge.");
  expect(workspace.readText("greeting.txt")).toBe("user\n");

  expect(await sendCommand({ type: "chat.delete", chatId })).toMatchObject({
    code: "chat_unmerged",
    params: { count: 4 },
  });
  expect(await sendCommand({ type: "chat.delete", chatId, force: true })).toMatchObject({ ok: true });
});

test("a file over the checkpoint quota blocks a merge until the quota is raised", async ({ testEnv }) => {
  const { workspace, env, runCli } = testEnv;
  workspace.writeFiles({ "greeting.txt": "hello\n", "large.bin": "0".repeat(3e6) });
  // Truncating this time to milliseconds and rounding it give different results.
  utimesSync(workspace.resolvePath("large.bin"), 1000, 1000.0007);
  env.GLASSBOX_CHECKPOINT_MB = "2";
  const chatId = await runIsolatedCommand(testEnv, "echo chat > greeting.txt; echo chat >> large.bin");
  expect(await runCli("merge", "--chat", chatId)).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^Conflict in large.bin: .*GLASSBOX_CHECKPOINT_MB.*\nNo file was changed.\n$/),
  });
  expect(workspace.readText("greeting.txt")).toBe("hello\n");
  env.GLASSBOX_CHECKPOINT_MB = "100";
  expect(await runCli("merge", "--chat", chatId)).toMatchObject({ code: 0 });
  expect([workspace.readText("greeting.txt"), workspace.readText("large.bin").slice(3e6)]).toEqual([
    "chat\n",
    "chat\n",
  ]);
});
