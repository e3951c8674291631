import { createFakeWorkspace } from "@glassbox/testing";
import { expect, test } from "vitest";
import { defineHook } from "../hooks/hooks.fixture.ts";
import { parseHookSettings } from "../hooks/settings.ts";
import { listDefinitionEntries } from "./definition-entries.ts";

const VALID_SETTINGS = JSON.stringify({
  hooks: { PreToolUse: defineHook("Bash", "guard", { if: "Bash(rm *)", timeout: 5 }) },
});

async function listSettingsEntries(...texts: string[]): Promise<unknown[]> {
  const { client } = createFakeWorkspace();
  client.readHookSettings = async () => texts.map((text, index) => ({ path: `${index}.json`, text }));
  return (await listDefinitionEntries(client, () => true)).map(({ status, reason }) => [status, reason?.message]);
}

test("each hook that does not run is listed with its reason", async () => {
  const hooks = {
    PreToolUse: [
      ...defineHook("Bash", "guard"),
      ...defineHook("(", "guard"),
      ...defineHook("", "guard", { timeout: "5" }),
    ],
    Stop: [{ hooks: [{ type: "prompt", prompt: "Done?" }] }],
    SessionStart: defineHook("", "setup"),
  };
  expect(await listSettingsEntries(JSON.stringify({ hooks }), '{"env": {"A": hunter2}}', "{}", VALID_SETTINGS)).toEqual(
    [
      [
        "partial",
        expect.stringMatching(/PreToolUse.1.matcher.*\n.*PreToolUse.2.hooks.0.timeout.*\n.*prompt.*\n.*SessionStart/),
      ],
      ["unused", expect.stringMatching(/^(?!.*hunter2).*not a valid JSON/)],
      ["used", undefined],
    ],
  );
});

test("disableAllHooks in the local settings disables the shared hooks", async () => {
  expect(await listSettingsEntries(VALID_SETTINGS, '{"disableAllHooks": true}')).toEqual([
    ["unused", expect.stringContaining("disableAllHooks")],
  ]);
});

test("replacing any value of valid settings gives a hook or a problem, and never throws", () => {
  const keys = ["hooks", "PreToolUse", "0", "matcher", "type", "command", "if", "timeout"];
  for (const key of keys)
    for (const value of [null, true, -1, "", "(", [false], { hooks: 1 }]) {
      const text = JSON.stringify(JSON.parse(VALID_SETTINGS), (name, original) =>
        name === key && original && original !== 1 ? value : original,
      );
      const { hooks, problems } = parseHookSettings("settings.json", text);
      expect(hooks.length + problems.length, text).toBe(text === '{"hooks":null}' ? 0 : 1);
    }
});

test("an agent's unsupported tools and fields, and an invalid field, are listed", async () => {
  const { client } = createFakeWorkspace();
  const frontMatters = [{ tools: "Read, Bash(git diff *), Task", memory: "user", color: "red" }, { maxTurns: "many" }];
  client.listAgentDefinitions = async () =>
    frontMatters.map((frontMatter) => ({ name: "a", description: "d", path: "a.md", frontMatter, body: "" }));
  expect(await listDefinitionEntries(client, () => true)).toMatchObject([
    {
      status: "partial",
      reason: { message: expect.stringMatching(/tools: Bash\(git diff \*\), Task.\n.*: memory.$/) },
    },
    { status: "unused", reason: { message: expect.stringContaining("maxTurns") } },
  ]);
});

test("an agent whose model is not saved is listed with that reason", async () => {
  const { client } = createFakeWorkspace();
  client.listAgentDefinitions = async () =>
    ["haiku", "opus", "inherit"].map((model) => ({
      name: model,
      description: "A",
      path: model,
      frontMatter: { model },
      body: "",
    }));
  expect(await listDefinitionEntries(client, (name) => name === "opus")).toMatchObject([
    { status: "partial", reason: { message: expect.stringContaining("no saved model haiku") } },
    { status: "used" },
    { status: "used" },
  ]);
});
