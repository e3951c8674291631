import { AppError, getPendingApprovals, type MergeReport } from "@glassbox/protocol";
import { createFakeWorkspace, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { defineHook, installHooks } from "../hooks/hooks.fixture.ts";
import type { ModelProvider } from "../providers/provider.ts";
import { createReplayProvider } from "../providers/replay.ts";
import { createTestChat, matchEach, mockRead, mockWrite, type TestChat } from "../testing/test-chat.fixture.ts";
import type { SubAgentCheckout } from "../turn.ts";

const RUN_AGENT = mockToolCall("run_agent", { agent: "worker", task: "Change /workspace/a.txt" });
const EMPTY_REPORT: MergeReport = {
  fingerprint: "",
  files: [],
  fileCount: 0,
  conflicts: [],
  conflictCount: 0,
  skipped: [],
  skippedCount: 0,
  manifests: [],
};

interface AgentChat extends TestChat {
  /** The workspace of the sub-agent's own checkout. */
  copy: TestChat["workspace"];
  checkout: SubAgentCheckout;
}

async function createAgentChat(frontMatter: Record<string, unknown>, provider?: ModelProvider): Promise<AgentChat> {
  const copy = createFakeWorkspace();
  const checkout: SubAgentCheckout = {
    access: {
      root: "/copy",
      workspace: copy.client,
      searchCode: async () => ({ found: [], notes: [] }),
      isFirstCheckpointPending: () => false,
      runWithCheckpoint: async (_seq, _source, execute) => ({
        result: await execute(),
        changed: { paths: [], count: 0 },
      }),
    },
    merge: vi.fn(async () => ({ report: EMPTY_REPORT })),
    saveFiles: async () => "/unmerged",
    [Symbol.asyncDispose]: vi.fn(async () => {}),
  };
  const chat = await createTestChat({ provider, createSubAgentCheckout: async () => checkout });
  chat.workspace.client.listAgentDefinitions = async () => [
    { name: "worker", description: "Does the work.", path: "worker.md", frontMatter, body: "You count in cents." },
  ];
  return Object.assign(chat, { copy, checkout });
}

test("an agent has its own prompt and tools, and one that only reads has no checkout", async () => {
  const { model, checkout, runTurn } = await createAgentChat({
    tools: "Read, Grep, WebFetch",
    disallowedTools: ["WebFetch(domain:a)"],
  });
  model.enqueueResponses(RUN_AGENT, mockWrite("a.txt", "new"), mockText("Reviewed."));
  await runTurn();
  expect(model.getRequest(0).raw).toContain("worker: Does the work.");
  const { messages, tools } = model.getRequest(2);
  expect(messages.map(({ content }) => content)).toEqual(
    expect.arrayContaining(matchEach(/^You count in cents/, /^Change a.txt/, /no tool write_file/)),
  );
  expect(tools?.map((tool) => tool.function?.name)).toEqual(["read_file", "search_text", "search_code"]);
  expect(model.getToolResults()).toEqual(["Reviewed."]);
  expect(checkout.merge).not.toHaveBeenCalled();
});

test.each([
  ["its parent is in plan mode", "plan", "bypassPermissions"],
  ["it asks for plan mode", "auto", "plan"],
] as const)("an agent changes nothing if %s", async (_name, mode, permissionMode) => {
  const { model, workspace, copy, runTurn } = await createAgentChat({ permissionMode });
  model.enqueueResponses(RUN_AGENT, mockWrite("a.txt", "new"), mockCommand("ls"));
  await runTurn({ mode });
  expect(workspace.files.size + copy.files.size).toBe(0);
  expect(workspace.commands).toEqual([{ title: "ls", policy: "readOnly" }]);
});

test("in ask mode an agent's command is approved on the parent's step", async () => {
  const { model, copy, log, runTurn, waitForApproval, answerApproval } = await createAgentChat({
    permissionMode: "bypassPermissions",
  });
  model.enqueueResponses(RUN_AGENT, mockCommand("make clean"), mockCommand("make"));
  const turn = runTurn({ mode: "ask" });
  const request = await waitForApproval();
  expect(getPendingApprovals(log.events)).toMatchObject([
    { callId: log.filterEvents("tool.started")[0]?.callId, ask: { program: "make clean" } },
  ]);
  await answerApproval(request, "deny");
  await answerApproval(await waitForApproval(), "once");
  await turn;
  expect(copy.commands.map(({ title }) => title)).toEqual(["make"]);
});

test("an agent cannot commit, and has the project's hooks and its own in its checkout", async () => {
  const { model, workspace, copy, runTurn } = await createAgentChat({ hooks: { Stop: defineHook("", "own") } });
  installHooks(workspace, { PreToolUse: defineHook("Bash", "shared") });
  const runs = installHooks(copy, {});
  model.enqueueResponses(RUN_AGENT, mockToolCall("git", { args: ["commit", "-m", "Change"] }));
  await runTurn();
  expect(model.getRequest(2).raw).toContain("can only read with git");
  expect(runs.map(({ title, input }) => [title, input.cwd, input.agent_type])).toEqual([
    ["shared", "/copy", "worker"],
    ["own", "/copy", "worker"],
  ]);
});

test("the work of an agent that reaches maxTurns is merged", async () => {
  const { model, checkout, runTurn } = await createAgentChat({ maxTurns: 2 });
  model.enqueueResponses(RUN_AGENT, mockWrite("a.txt", "new"), mockRead("a.txt"));
  await runTurn();
  expect(model.getToolResults()).toEqual(matchEach(/^Error: .*2 requests/));
  expect(checkout.merge).toHaveBeenCalledOnce();
});

test("files that cannot be merged are saved, and the agent's answer is kept", async () => {
  const { model, checkout, runTurn } = await createAgentChat({});
  checkout.merge = () => Promise.reject(new AppError("merge_disk_full"));
  model.enqueueResponses(RUN_AGENT, mockText("Changed."));
  await runTurn();
  expect(model.getToolResults()).toEqual(matchEach(/^Error: .*saved for the user in \/unmerged.*Changed.$/s));
});

test("Stop merges the agent's changes, and removes its checkout", async () => {
  const { model, checkout, runTurn, stop } = await createAgentChat({});
  model.enqueueResponses(RUN_AGENT, () => {
    stop();
    return mockText("Changed.");
  });
  expect(await runTurn()).toEqual({ outcome: "stopped" });
  expect(checkout.merge).toHaveBeenCalledOnce();
  expect(checkout[Symbol.asyncDispose]).toHaveBeenCalledOnce();
});

test("the step says so if the agent's model is not available", async () => {
  const { model, runTurn } = await createAgentChat({ model: "haiku", tools: "Read" });
  model.enqueueResponses(RUN_AGENT, mockText("Reviewed."));
  await runTurn();
  expect(model.getToolResults()).toEqual(matchEach(/^Reviewed.*no saved model haiku/s));
});

test("a replay repeats an agent's edits", async () => {
  const { model, log, runTurn } = await createAgentChat({});
  model.enqueueResponses(RUN_AGENT, mockWrite("a.txt", "new"), mockText("Changed."));
  await runTurn();
  const recording = { format: "glassbox-chat", version: 1, title: "", workspace: "/workspace" } as const;
  const replay = await createAgentChat(
    {},
    createReplayProvider({ ...recording, events: [...log.events] }, "/workspace", false),
  );
  expect(await replay.runTurn({}, null)).toEqual({ outcome: "done" });
  expect(replay.copy.files.get("a.txt")).toBe("new");
});
