import { expect, test } from "vitest";
import { selectAgentModel } from "./agent-models.ts";

const local = { id: "local", baseUrl: "http://localhost:8080/v1", model: "qwen" };
const opus = { id: "opus", baseUrl: "https://provider.test/v1", model: "claude-opus-5" };
const sonnet = { ...opus, id: "sonnet", model: "claude-sonnet-5" };
const mini = { ...opus, id: "mini", model: "mini" };

test.each([
  ["sonnet", opus, { id: "sonnet" }],
  ["claude-opus-5", sonnet, { id: "opus" }],
  ["haiku", opus, { id: "mini" }],
  ["opus", opus, {}],
  ["unknown", opus, undefined],
  ["claude-opus-5", local, undefined],
  ["haiku", local, undefined],
])("the model %s in a chat on %j selects %j", (name, chatModel, expected) => {
  const settings = { models: [local, opus, sonnet, mini], roles: { cheap: "mini" } };
  expect(selectAgentModel(name, settings, chatModel)).toEqual(expected);
});
