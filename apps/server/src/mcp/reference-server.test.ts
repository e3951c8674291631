// Uses every tool, resource and prompt that the protocol's reference server offers to Glassbox.
import { fileURLToPath } from "node:url";
import type { AskUser } from "@glassbox/agent";
import { expect, test } from "vitest";
import { createMcpMessageContent } from "./message-content.ts";
import { createTestRegistry, listNames, POLLING } from "./registry.fixture.ts";

const SERVER_PATH = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js"));

const TOOL_CASES: Record<string, [input: Record<string, unknown>, expected: RegExp]> = {
  echo: [{ message: "你好" }, /你好/],
  "get-annotated-message": [{ messageType: "success", includeImage: true }, /\[image 1\]/],
  "get-env": [{}, /"DEMO_TOKEN": "\[secret:DEMO_TOKEN\]"/],
  "get-resource-links": [{ count: 1 }, /\[resource_link demo:\S+\] \w+ Resource 1/],
  "get-resource-reference": [{ resourceType: "Blob" }, /Resource 1/],
  "get-structured-content": [{ location: "Chicago" }, /^\{"temperature"[^\n]+$/],
  "get-sum": [{ a: 2, b: 3 }, /is 5/],
  "get-tiny-image": [{}, /\[image 1\]/],
  "gzip-file-as-resource": [{ name: "a.gz", data: "data:text/plain,a" }, /\[resource_link \S+\] a\.gz/],
  "toggle-simulated-logging": [{}, /Started/],
  "toggle-subscriber-updates": [{}, /Started/],
  "trigger-elicitation-request": [{}, /"name": "Ada"[\s\S]*"untitledMultipleSelectEnum": \[\s*"Guitar",\s*"Piano"/],
  "trigger-long-running-operation": [{ duration: 0.01, steps: 1 }, /completed/],
  "trigger-url-elicitation": [{ url: "https://example.invalid/", errorPath: true }, /accept/],
  // This tool needs the tasks extension, which Glassbox does not declare.
  "simulate-research-query": [{ topic: "x" }, /requires task/],
};

const askUser: AskUser = async ({ questions }) => [
  ...questions.map(({ question, options = [], isMultiSelect }) =>
    isMultiSelect ? options.slice(0, 2).join("\n") : question.includes(" *") ? "Ada" : "",
  ),
  "",
];

test("the reference server's tools, resources and prompts work", async () => {
  const demo = { command: process.execPath, args: [SERVER_PATH], env: { DEMO_TOKEN: "quincequince" } };
  const { registry, callTool } = await createTestRegistry({ mcpServers: { demo } });
  const expectedNames = Object.keys(TOOL_CASES).map((name) => `demo__${name}`);
  await expect.poll(async () => listNames(await registry.getTools()).sort(), POLLING).toEqual(expectedNames.sort());
  for (const [name, [input, expected]] of Object.entries(TOOL_CASES))
    expect.soft((await callTool(name, input, askUser)).text).toMatch(expected);

  const content = createMcpMessageContent(registry);
  const resources = await content.listResources("", "");
  const prompts = await content.listPrompts("", "");
  expect([resources.length, prompts.length]).toEqual([10, 4]);
  const argumentsByPrompt: Record<string, string> = {
    "demo__args-prompt": "Paris",
    "demo__completable-prompt": "Sales Eve",
    "demo__resource-prompt": "Text 1",
  };
  for (const text of [
    ...resources.map(({ name }) => `@${name.replace(/\{.*\}/, "1")}`),
    ...prompts.map(({ name }) => `/${name} ${argumentsByPrompt[name] ?? ""}`),
  ]) {
    const loaded = await content.loadContent({ id: "chat", workspaceId: "" }, text);
    expect(loaded.content, text).toMatchObject([{ text: expect.stringMatching(/\w{4}/) }]);
  }
});
