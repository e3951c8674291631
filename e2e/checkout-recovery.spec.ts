// Isolated checkouts after a backup, a move or a kill, and the repository of a private one.
import { readdirSync, renameSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { mockToolCall, type ScriptEntry } from "@glassbox/testing";
import { connectClient } from "./support/client.ts";
import { expect, test } from "./support/fixtures.ts";
import { createRepository, mockGitCall, SUCCESS } from "./support/git.ts";
import type { TestEnv } from "./support/test-env.ts";

const mockCommand = (command: string): ScriptEntry => mockToolCall("run_command", { command });

async function runSteps(
  testEnv: TestEnv,
  flags: string[],
  ...script: ScriptEntry[]
): Promise<{ chatId: string; results: string[] }> {
  testEnv.model.enqueueResponses(...script);
  const { chatId, stderr } = await testEnv.runTurn("Go.", ...flags);
  expect(chatId, stderr).not.toBe("");
  return { chatId, results: testEnv.model.getToolResults().slice(-script.length) };
}

test("a backup has a chat's unmerged files, dependencies and branch, even after the chat is deleted", async ({
  testEnv,
}) => {
  const { workspace, tempDir, env, runCli } = testEnv;
  const runGit = createRepository(testEnv, "project", { "a.txt": "1\n", ".gitignore": "node_modules\n.venv\n" });
  for (const directory of ["node_modules", ".venv"])
    workspace.writeFiles(Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`${directory}/${index}`, ""])));
  workspace.writeFiles({ ".venv/pyvenv.cfg": "", ".venv/app.pth": `${workspace.root}/src\n` });
  const edit = mockCommand('echo unmerged > a.txt; echo patched > node_modules/0; ln -s "$PWD/a.txt" link');
  const { chatId } = await runSteps(testEnv, ["--isolated"], edit);
  expect(await runCli("backup", tempDir.resolvePath("backup"))).toMatchObject({ code: 0 });
  const server = await testEnv.startServer();
  const { sendCommand } = await connectClient(server.origin);
  expect(await sendCommand({ type: "chat.delete", chatId, force: true })).toMatchObject({ ok: true });
  await server.stop();

  env.GLASSBOX_HOME = tempDir.resolvePath("restored");
  renameSync(tempDir.resolvePath("backup"), env.GLASSBOX_HOME);
  const inspect = mockCommand("cat link node_modules/0 .venv/app.pth; git status --short");
  const { results } = await runSteps(testEnv, ["--chat", chatId], inspect, mockGitCall("commit", "-am", "restored"));
  const tree = `${env.GLASSBOX_HOME}/checkouts/${chatId}/files/project`;
  expect(results[0]).toContain(`unmerged\npatched\n${tree}/src\n M a.txt\n?? link`);
  expect(runGit("show", `glassbox/${chatId.slice(0, 8)}:a.txt`)).toBe("unmerged");
  expect(await runCli("merge", "--chat", chatId)).toMatchObject({ code: 0 });
  expect(workspace.readText("a.txt")).toBe("unmerged\n");
});

test("a private chat stores nothing in the shared repository", async ({ testEnv }) => {
  const runGit = createRepository(testEnv);
  const objectCounts = runGit("count-objects");
  const { sendCommand, overview } = await connectClient((await testEnv.startServer()).origin);
  for (const isPrivateAtStart of [true, false])
    await test.step(`private at its start: ${isPrivateAtStart}`, async () => {
      async function runTurn(chatId: string | undefined, ...script: ScriptEntry[]): Promise<string> {
        testEnv.model.enqueueResponses(...script);
        const { result } = await (chatId
          ? sendCommand({ type: "chat.send", chatId, text: "Go." })
          : sendCommand({
              type: "chat.start",
              workspaceId: overview.startWorkspaceId,
              text: "Go.",
              options: { isolated: true },
              private: isPrivateAtStart,
            }));
        await sendCommand({ type: "chat.wait", ...result });
        expect(testEnv.model.getToolResults().at(-1)).toMatch(SUCCESS);
        return result.chatId;
      }
      const chatId = await runTurn(undefined, mockCommand(`echo private-${isPrivateAtStart} > a.txt`));
      if (!isPrivateAtStart) await sendCommand({ type: "chat.privacy", chatId, private: true });
      await runTurn(chatId, mockGitCall("commit", "-am", "private subject"));
      const { result: fork } = await sendCommand({ type: "chat.fork", chatId });
      await runTurn(
        fork.chatId,
        mockCommand("git status --short --branch; git log --format=%s; touch .git/hooks/x; true"),
      );

      const output = testEnv.model.getToolResults().at(-1);
      expect(output).toContain(`## glassbox/${fork.chatId.slice(0, 8)}\nprivate subject\nfirst`);
      expect(output).toContain("Read-only file system");
      expect([runGit("count-objects"), runGit("branch")]).toEqual([objectCounts, "* main"]);
      expect(await sendCommand({ type: "merge.apply", chatId })).toMatchObject({ result: { fileCount: 1 } });
      expect(testEnv.workspace.readText("a.txt")).toBe(`private-${isPrivateAtStart}\n`);
    });
});

test("a server recovers an interrupted merge in a workspace that it was not started in", async ({ testEnv }) => {
  const { workspace, tempDir } = testEnv;
  const fileCount = 3;
  const command = `for name in $(seq ${fileCount}); do echo $name > $name.txt; done`;
  const { chatId } = await runSteps(testEnv, ["--isolated"], mockCommand(command));
  expect(await testEnv.runCli("merge", "--chat", chatId)).toMatchObject({ code: 0 });
  using database = new DatabaseSync(tempDir.resolvePath(`data/checkouts/${chatId}/${chatId}.db`), { timeout: 5000 });
  // This is the state after a kill between the last rename and the record of it.
  database.exec("update merges set is_pending = 1");
  tempDir.writeFiles({ "other/a.txt": "" });
  await testEnv.startServer([tempDir.resolvePath("other")]);
  await expect.poll(() => database.prepare("select is_pending from merges").get()?.is_pending).toBe(0);
  expect(readdirSync(workspace.root)).toHaveLength(fileCount);
});
