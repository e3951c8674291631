import { mockToolCall } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { createTestChat, mockRead, type TestChat } from "../testing/test-chat.fixture.ts";
import { expandSkill } from "./skill-arguments.ts";

test("a rule with a glob is sent when a matching file in a visited directory is read", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  workspace.client.findRules = async ({ paths }) => ({
    rules: paths.includes("src/b.py") ? [{ path: ".cursor/rules/a.mdc", text: "Use cents.", scope: "*.py" }] : [],
    hasGlobRules: true,
  });
  for (const path of ["src/a.ts", "src/b.py"]) {
    workspace.files.set(path, "a");
    model.enqueueResponses(mockToolCall("read_file", { path }));
  }
  await runTurn();
  expect(model.requests.map(({ raw }) => raw.includes("(Only for *.py)\\nUse cents."))).toEqual([false, false, true]);
});

/** Only the directory `ruled` may have rules. */
async function createChatWithNestedRules(): Promise<TestChat> {
  const chat = await createTestChat();
  const { client } = chat.workspace;
  const { readFile } = client;
  client.readFile = async (params) => ({ ...(await readFile(params)), mayHaveRules: params.path.startsWith("ruled/") });
  return chat;
}

test("a read queries the rules of a new directory only if it may have some", async () => {
  const { model, workspace, runTurn } = await createChatWithNestedRules();
  const findRules = vi.spyOn(workspace.client, "findRules");
  model.enqueueResponses(mockRead("plain/a.ts"), mockRead("ruled/b.ts"));
  await runTurn();
  expect(findRules.mock.calls.map(([{ paths }]) => paths)).toEqual([[], ["ruled/b.ts"]]);
});

test("the root's rules are sent after a read if the first query for them failed", async () => {
  const { model, workspace, loggedErrors, runTurn } = await createChatWithNestedRules();
  vi.spyOn(workspace.client, "findRules")
    .mockRejectedValueOnce(new Error("The runner exited."))
    .mockResolvedValue({ rules: [{ path: "AGENTS.md", text: "Use cents." }], hasGlobRules: false });
  model.enqueueResponses(mockRead("plain/a.ts"));
  await runTurn();
  expect(loggedErrors.splice(0)).toHaveLength(1);
  expect(model.requests.map(({ raw }) => raw.includes("Use cents."))).toEqual([false, true]);
});

test.each([
  [".claude/commands/a.md", "Fix $ARGUMENTS.", 'Fix 812 "a $& b".'],
  [".claude/commands/a.md", "$0, $1, $2, $ARGUMENTS[0]", "812, a $& b, $2, 812"],
  [".claude/commands/a.md", "$1 costs $1.50 or $10", "812 costs $1.50 or $10"],
  [".cursor/commands/a.md", "awk '{print $1}'", "awk '{print $1}'"],
])("the placeholders of %s in %j are filled in", (path, body, expected) => {
  expect(expandSkill({ path, body }, '812 "a $& b"')).toBe(expected);
});
