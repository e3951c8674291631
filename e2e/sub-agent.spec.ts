import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import {
  expect,
  getButton,
  getStep,
  getTranscript,
  matchEach,
  sendMessage,
  startNewChat,
  test,
} from "./support/fixtures.ts";

const EXPLORE = mockToolCall("explore", { task: "Where is the fee?" });
const READ = mockToolCall("read_file", { path: "a.ts" });

test.beforeEach(({ testEnv }) => testEnv.workspace.writeFiles({ "a.ts": "const quince = 1;\n".repeat(30) }));

test("a sub-agent runs inside a step", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("a sub-agent can only read, shows its steps nested, and returns only its answer", async () => {
    testEnv.model.enqueueResponses(
      EXPLORE,
      READ,
      mockCommand("touch created"),
      mockText("In **a.ts:1**."),
      mockToolCall("write_file", { path: "a.ts", content: "" }),
      mockText("Found."),
    );
    await sendMessage(page, "Find it.");
    await expect(getTranscript(page)).toContainText("Found.");
    await page.reload();
    const exploreStep = getStep(page, "explore", "done");
    await expect(exploreStep.locator("[data-step]")).toHaveCount(2);
    await exploreStep.locator('[data-step="read_file"] > button').click();
    await exploreStep.getByRole("button", { name: "Inspect request" }).first().click();
    await expect(page.getByRole("tabpanel", { name: "Inspector" })).toContainText("Where is the fee?");
    expect(testEnv.model.getToolResults()).toEqual(matchEach(/^In \*\*a.ts:1/, /you have not read it/));
    expect([
      testEnv.workspace.exists("created"),
      JSON.stringify(testEnv.model.getRequest().messages).includes("quince"),
    ]).toEqual([false, false]);
  });

  await test.step("Stop ends a sub-agent, and the chat can continue", async () => {
    await startNewChat(page);
    const requestCount = testEnv.model.requests.length;
    testEnv.model.enqueueResponses(EXPLORE, READ, mockText("Thinking", { interruption: "hang" }));
    await sendMessage(page, "Find it.");
    await expect.poll(() => testEnv.model.requests.length).toBe(requestCount + 3);
    await getButton(page, "Stop").click();
    await expect(getStep(page, "explore", "failed")).toContainText("stopped");
    await sendMessage(page, "Never mind.");
    await expect(getTranscript(page)).toContainText("Done.");
  });
});
