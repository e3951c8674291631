// Sub-agents that a project defines, each in a real checkout.
import { globSync, readFileSync } from "node:fs";
import { type MockResponse, mockCommand, mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import { expect, test } from "./support/fixtures.ts";
import { createRepository } from "./support/git.ts";
import type { TestEnv } from "./support/test-env.ts";

const PROJECT = {
  ".claude/agents/worker.md": "---\nname: worker\ndescription: Runs a script.\ntools: Bash\n---\nRun your task.\n",
  "shared.txt": "base\n",
};

const mockAgentCall = (task: string): MockResponse => mockToolCall("run_agent", { agent: "worker", task });
const listCheckouts = ({ tempDir }: TestEnv): string[] => globSync("data/checkouts/*", { cwd: tempDir.root });

/** Each sub-agent runs its task as a command, and answers once `getAnswer` resolves. */
function mockAgents({ model }: TestEnv, tasks: string[], getAnswer: (task: string) => Promise<MockResponse>): void {
  model.enqueueResponses(mockParallelCalls(...tasks.map(mockAgentCall)));
  model.setDefaultResponse(({ messages: [system, task, ...rest] }) => {
    if (!String(system?.content).startsWith("Run your task.")) return mockText("Done.");
    const command = String(task?.content).split("\n", 1)[0] ?? "";
    return rest.length ? getAnswer(command) : mockCommand(command);
  });
}

test("agents edit side by side, a conflict keeps both versions, and undo reverts the merges", async ({ testEnv }) => {
  const { workspace, model } = testEnv;
  const git = createRepository(testEnv, "project", PROJECT);
  const tasks = ["a", "b"].map((name) => `echo from-${name} | tee ${name}.txt > shared.txt`);
  // The agent that starts first merges last.
  const firstEdit = Promise.withResolvers<void>();
  mockAgents(testEnv, tasks, async (task) => {
    if (task === tasks[0]) {
      firstEdit.resolve();
      await expect.poll(() => workspace.exists("b.txt"), { timeout: 0 }).toBe(true);
    }
    await firstEdit.promise;
    return mockText("Ran it.");
  });
  const { chatId } = await testEnv.runTurn();
  expect([workspace.readText("a.txt"), workspace.readText("b.txt")]).toEqual(["from-a\n", "from-b\n"]);
  expect(workspace.readText("shared.txt")).toMatch(/^<{7}.*\nfrom-b\n.*={7}\nfrom-a\n>{7} sub-agent\n/s);
  expect(model.getToolResults().filter((text) => text.includes("- shared.txt: both sides"))).toHaveLength(1);
  expect(listCheckouts(testEnv)).toEqual([]);
  expect(await testEnv.runCli("undo", "--chat", chatId)).toMatchObject({ code: 0 });
  expect(git("status", "--short")).toBe("");
  expect(git("worktree", "list").split("\n")).toHaveLength(1);
});

test("an agent of an isolated chat is merged into that chat only", async ({ testEnv }) => {
  testEnv.workspace.writeFiles(PROJECT);
  mockAgents(testEnv, ["echo agent >> shared.txt"], async () => mockText("Ran it."));
  const { chatId } = await testEnv.runTurn("Go", "--isolated");
  expect(testEnv.workspace.readText("shared.txt")).toBe("base\n");
  await testEnv.runCli("merge", "--chat", chatId);
  expect(testEnv.workspace.readText("shared.txt")).toBe("base\nagent\n");
});

/** Starts a turn whose agent changes shared.txt, and then ends its process with `signal`. Returns the chat's id. */
async function interruptAgent(testEnv: TestEnv, signal: NodeJS.Signals): Promise<string> {
  const edited = Promise.withResolvers<void>();
  mockAgents(testEnv, ["echo agent > shared.txt"], async () => {
    edited.resolve();
    return mockText("Thinking", { interruption: "hang" });
  });
  const run = testEnv.spawnCli(["run", "Go", "--json"]);
  await edited.promise;
  await run.stop(signal);
  return run.getEvents()[0]?.chatId ?? "";
}

for (const signal of ["SIGINT", "SIGKILL"] as const)
  test(`after ${signal}, the agent's changes are merged and can be undone`, async ({ testEnv }) => {
    const git = createRepository(testEnv, "project", PROJECT);
    const chatId = await interruptAgent(testEnv, signal);
    if (signal === "SIGKILL") await testEnv.startServer();
    expect(testEnv.workspace.readText("shared.txt")).toBe("agent\n");
    expect(listCheckouts(testEnv)).toEqual([]);
    expect(await testEnv.runCli("undo", "--chat", chatId)).toMatchObject({ code: 0 });
    expect(git("status", "--short")).toBe("");
    expect(git("worktree", "list").split("\n")).toHaveLength(1);
  });

test("after a crash, the agent's files are saved if the user has changed the same lines", async ({ testEnv }) => {
  testEnv.workspace.writeFiles(PROJECT);
  const chatId = await interruptAgent(testEnv, "SIGKILL");
  testEnv.workspace.writeFiles({ "shared.txt": "user\n" });
  const { stdout } = await testEnv.runCli("export", "--chat", chatId);
  const savedPath = stdout.match(/Its files are saved in (\S+?)\."/)?.[1];
  expect(readFileSync(`${savedPath}/shared.txt`, "utf8")).toBe("agent\n");
  expect(testEnv.workspace.readText("shared.txt")).toBe("user\n");
});
