import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestChat, matchEach, mockRead } from "../testing/test-chat.fixture.ts";

const EXPLORE = mockToolCall("explore", { task: "Where is the fee?" });

test.each([
  ["auto", ["a.ts"]],
  ["ask", []],
  ["plan", []],
] as const)(
  "a sub-agent has its parent's mode: in %s mode its read warms the type server for %j",
  async (mode, paths) => {
    const { model, workspace, runTurn } = await createTestChat();
    model.enqueueResponses(EXPLORE, mockRead("a.ts"), mockText("In a.ts:1."));
    await runTurn({ mode });
    expect(model.getToolResults()).toEqual(["In a.ts:1."]);
    expect(workspace.warmedPaths).toEqual(paths);
  },
);

test("a sub-agent follows a change of its parent's mode", async () => {
  const { model, workspace, runTurn, appendUserEvent } = await createTestChat();
  model.enqueueResponses(EXPLORE, mockRead("before.ts"), async () => {
    await appendUserEvent({ type: "mode.changed", mode: "plan" });
    return mockRead("after.ts");
  });
  await runTurn();
  expect(workspace.warmedPaths).toEqual(["before.ts"]);
});

test("a sub-agent has only read-only tools, and its parent receives only its answer", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  workspace.files.set("a.ts", "const quince = 1;");
  model.enqueueResponses(EXPLORE, mockRead("a.ts"), mockCommand("touch a"), mockText("In a.ts:1."));
  await runTurn();
  const subAgentRequest = model.getRequest(-2);
  expect(subAgentRequest.tools?.map((tool) => tool.function?.name)).toEqual([
    "read_file",
    "list_files",
    "search_text",
    "search_code",
  ]);
  expect(subAgentRequest.raw).toMatch(/quince.*there is no tool run_command/);
  expect(model.getRequest().raw).not.toContain("quince");
  expect(workspace.commands).toEqual([]);
});

test("a sub-agent's requests count against its parent's step limit", async () => {
  const { model, runTurn } = await createTestChat();
  model.enqueueResponses(EXPLORE, ...["a", "b", "c", "d"].map(mockRead));
  expect(await runTurn({ maxSteps: 3 })).toMatchObject({ outcome: "limit", ceiling: "steps" });
  expect(model.requests).toHaveLength(3);
});

test("a sub-agent is told to answer after 15 requests, and is stopped after 18", async () => {
  const { model, runTurn } = await createTestChat();
  model.enqueueResponses(EXPLORE, ...Array.from({ length: 18 }, (_, index) => mockRead(`file${index}`)));
  expect(await runTurn()).toEqual({ outcome: "done" });
  // Request 0 is the parent's.
  expect(model.requests.findIndex(({ raw }) => raw.includes("Answer now"))).toBe(16);
  expect(model.getToolResults()).toEqual(matchEach(/^Error: the sub-agent ended with no answer.*18 requests/));
});
