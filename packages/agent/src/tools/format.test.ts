import { createCommandResult } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestChat, mockWrite } from "../testing/test-chat.fixture.ts";

test("a fixer's own timeout overrides the default", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  const timeouts: (number | undefined)[] = [];
  workspace.client.findFixers = async () =>
    ["gofmt", "maven-spotless"].map((program) => ({ directory: "", argv: [program] }));
  workspace.client.executeCommand = async ({ timeoutMs }) => {
    timeouts.push(timeoutMs);
    return createCommandResult();
  };
  model.enqueueResponses(mockWrite("A.java", "class A {}"));
  await runTurn();
  expect(timeouts).toEqual([60_000, 300_000]);
});
