import { type ModelServer, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { expect, getButton, getTranscript, openTab, sendMessage, test } from "./support/fixtures.ts";

/** Counts each of `words` in the messages of the request at `requestIndex`. */
function countWords(model: ModelServer, requestIndex: number, words: string[]): number[] {
  const text = JSON.stringify(model.getRequest(requestIndex).messages);
  return words.map((word) => text.split(word).length - 1);
}

test("rules are sent once, later changes are sent as notes, and the system prompt stays the same", async ({
  testEnv,
}) => {
  testEnv.workspace.writeFiles({
    "AGENTS.md": "Use quince.",
    "api/AGENTS.md": "Use medlar.",
    "api/v1/a.ts": "",
    "web/AGENTS.md": "Use loquat.",
  });
  const readCall = mockToolCall("read_file", { path: "api/v1/a.ts" });
  testEnv.model.enqueueResponses(readCall, readCall, mockCommand("true", { cwd: "web" }));
  const { chatId } = await testEnv.runTurn();
  expect([0, 1, 3].map((index) => countWords(testEnv.model, index, ["quince", "medlar", "loquat"]))).toEqual([
    [1, 0, 0],
    [1, 1, 0],
    [1, 1, 1],
  ]);
  testEnv.workspace.writeFiles({ "AGENTS.md": "Use damson.", "api/AGENTS.md": "" });
  await testEnv.runTurn("More.", "--chat", chatId);
  expect(testEnv.model.getLastMessageContent()).toMatch(/^More.[\s\S]*Use damson[\s\S]*api\/AGENTS.md was removed/);
  expect(new Set(testEnv.model.requests.map(({ messages }) => messages[0]?.content)).size).toBe(1);
});

test("the page uses the workspace's skills, and lists its rules", async ({ testEnv, page }) => {
  testEnv.workspace.writeFiles({
    ".agents/skills/x/SKILL.md": "---\nname: forms\ndescription: Builds forms\n---\nUse loquat.",
    "AGENTS.md": "Use cents.",
    "CLAUDE.md": "Use cents.",
    ".cursor/rules/python.mdc": "---\nglobs: src/**/*.py\n---\nUse type hints.",
    ".claude/commands/plan.md": "Plan $ARGUMENTS.",
    ".cursorignore": "dist/",
  });
  const { link, origin } = await testEnv.startServer();
  await page.goto(link);

  await test.step("/name invokes a workspace skill or a built-in one, and a path invokes none", async () => {
    testEnv.model.enqueueResponses(mockText("One."), mockText("Two."), mockText("Three."));
    for (const [text, answer] of [
      ["/forms/a.ts is broken", "One."],
      ["/forms 登录页", "Two."],
      ["/review", "Three."],
    ] as const) {
      await sendMessage(page, text);
      await expect(getTranscript(page)).toContainText(answer);
    }
    expect([0, 1, 2].map((index) => countWords(testEnv.model, index, ["loquat", "the most severe first"]))).toEqual([
      [0, 0],
      [1, 0],
      [1, 1],
    ]);
    await expect(getTranscript(page)).toContainText("Loaded the skillforms");
  });

  await test.step("Settings lists the sources that were found, and why one is not used", async () => {
    await getButton(page, "Settings").click();
    await openTab(page, "Instructions");
    await expect(page.getByRole("list", { name: "Rules" }).getByRole("listitem")).toHaveText([
      /CLAUDE.md.*already loaded from AGENTS.md.*Not used/,
      /AGENTS.mdUsed/,
      /python.mdc.*src\/\*\*\/\*\.py.*Used/,
    ]);
    await expect(page.getByRole("list", { name: "Ignore files" })).toContainText(".cursorignore");
    expect(await (await fetch(`${origin}/config.schema.json`)).json()).toHaveProperty("properties.mcpServers");
  });
});

test("an AGENTS.md that is a symlink out of the workspace is not read", async ({ testEnv }) => {
  testEnv.tempDir.writeFiles({ "private.md": "top-private" });
  await testEnv.runToolCalls(mockCommand(`ln -s ${testEnv.tempDir.resolvePath("private.md")} AGENTS.md`));
  await testEnv.runTurn();
  expect(testEnv.model.getRequest().raw).not.toContain("top-private");
});
