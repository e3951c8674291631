import type { TurnOptions, UsageLimit, UsageLimits } from "@glassbox/protocol";
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestChat, mockRead, type TestChat } from "./testing/test-chat.fixture.ts";

const NO_LIMITS: UsageLimits = { steps: null, chatTokens: null, chatCost: null, dayTokens: null, dayCost: null };

/** Each token costs $0.0001. The chat is the only one that spends today. */
async function createLimitedChat(limits: Partial<UsageLimits>): Promise<TestChat> {
  const chat: TestChat = await createTestChat({
    modelSettings: { price: { input: 100, output: 100 } },
    async getUsageStatus() {
      const tokens = chat.log.filterEvents("reply.finished").reduce((sum, event) => sum + (event.tokens ?? 0), 0);
      return { ceilings: { ...NO_LIMITS, ...limits }, today: { tokens, cost: tokens / 10_000 } };
    },
  });
  return chat;
}

/** Uses 10,000 tokens, and so costs $1. */
const COSTLY_RESPONSE = mockToolCall("list_files", {}, { usage: { input: 9000, cached: 0, output: 1000 } });

test.each<[TurnOptions, number, string]>([
  [{ maxSteps: 2 }, 2, "usage_limit_reached"],
  [{ tokenBudget: 16_000 }, 2, "token_budget_reached"],
  [{ contextWindow: 1000 }, 0, "chat_exceeds_context_window"],
])("the option %j ends the turn before the request that would exceed it", async (options, requestCount, code) => {
  const { model, runTurn } = await createTestChat();
  model.setDefaultResponse(mockCommand("x".repeat(20_000)));
  expect(await runTurn(options)).toMatchObject({ outcome: "limit", error: { code } });
  expect(model.requests).toHaveLength(requestCount);
});

const LIMIT_CASES: [UsageLimit, number][] = [
  ["steps", 3],
  ["chatTokens", 35_000],
  ["chatCost", 3.5],
  ["dayTokens", 35_000],
  ["dayCost", 3.5],
];

test.each(LIMIT_CASES)("the limit %s ends the turn before the request that would exceed it", async (limit, max) => {
  const { model, runTurn } = await createLimitedChat({ [limit]: max });
  model.setDefaultResponse(COSTLY_RESPONSE);
  expect(await runTurn()).toMatchObject({ outcome: "limit", ceiling: limit, error: { params: { limit, max } } });
  expect(model.requests).toHaveLength(3);
});

test.each(LIMIT_CASES.filter(([limit]) => limit.startsWith("chat")))(
  "raising %s allows the same amount again, and does not affect a new chat",
  async (limit, max) => {
    const { model, runTurn, appendUserEvent } = await createLimitedChat({ [limit]: max });
    model.setDefaultResponse(COSTLY_RESPONSE);
    await runTurn();
    await appendUserEvent({ type: "ceiling.raised", ceiling: limit });
    expect([(await runTurn({}, null)).ceiling, model.requests.length]).toEqual([limit, 6]);

    const newChat = await createLimitedChat({ [limit]: max });
    newChat.model.setDefaultResponse(COSTLY_RESPONSE);
    await newChat.runTurn({}, "Work. ".repeat(5000));
    expect(newChat.model.requests).toHaveLength(3);
  },
);

test("estimated tokens count against a limit when the provider reports no usage", async () => {
  const { model, runTurn } = await createLimitedChat({ chatTokens: 20_000 });
  model.setDefaultResponse(
    mockToolCall("list_files", {}, { chunks: [{ choices: [{ finish_reason: "tool_calls" }] }] }),
  );
  expect(await runTurn()).toMatchObject({ outcome: "limit", ceiling: "chatTokens" });
  expect(model.requests.reduce((sum, { raw }) => sum + raw.length / 4, 0)).toBeLessThan(25_000);
});

test("a model that repeats a call is warned, and then stopped", async () => {
  const { model, runTurn } = await createTestChat();
  model.setDefaultResponse(mockRead("a"));
  expect(await runTurn()).toMatchObject({ outcome: "limit", error: { code: "loop_detected" } });
  const firstWarningIndex = model.requests.findIndex(({ raw }) => raw.includes("repeating calls"));
  expect([firstWarningIndex, model.requests.length]).toEqual([5, 9]);
});

test("a model that makes progress between repeated calls is not warned", async () => {
  const { model, log, runTurn } = await createTestChat();
  model.enqueueResponses(...Array.from({ length: 30 }, (_, index) => mockRead(index % 3 ? "a" : `new${index}`)));
  expect(await runTurn()).toEqual({ outcome: "done" });
  expect(log.filterEvents("circle.noticed")).toEqual([]);
});
