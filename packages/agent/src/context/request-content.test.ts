import { AppError } from "@glassbox/protocol";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { createTestChat, mockWrite } from "../testing/test-chat.fixture.ts";

const MAX_PREFIX_TOKENS = 2800;

test("the system prompt and the tools stay within their token budget", async () => {
  const { model, runTurn } = await createTestChat();
  await runTurn();
  const { messages, tools } = model.getRequest();
  expect(countTokens(messages[0]?.content + JSON.stringify(tools))).toBeLessThanOrEqual(MAX_PREFIX_TOKENS);
});

test("the environment follows the user's message, and is sent again only when it changes", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  for (const branch of ["topic/one", "topic/one", "topic/two"]) {
    const git = { branch, changes: [" M a.txt"], changeCount: 3 };
    workspace.client.describeEnvironment = async () => ({ platform: "linux x64", git, uninstalledDirectories: [""] });
    await runTurn();
  }
  const [system, ...messages] = model.getRequest().messages.filter(({ role }) => role !== "assistant");
  expect(system).toEqual(model.requests[0]?.messages[0]);
  expect(system?.content).not.toContain("topic/");
  expect(messages.map(({ content }) => content)).toEqual([
    expect.stringMatching(
      /^Go\.[\s\S]*\d{4}-\d\d-\d\d.*linux x64\n.*topic\/one.*\n M a.txt\nand 2 more\nDependencies are not/,
    ),
    "Go.",
    expect.stringContaining("topic/two"),
  ]);
});

test("a small mentioned file is sent once with its message, and counts as read", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  const { files, client } = workspace;
  for (const path of ["a.ts", "my notes.md", "b.ts", "example.com", "decorator"]) files.set(path, `content of ${path}`);
  files.set("large.ts", "x".repeat(20_000));
  const { readFile, writeFile } = client;
  client.readFile = (params) =>
    files.has(params.path) ? readFile(params) : Promise.reject(new AppError("path_not_found", params));
  client.writeFile = (params, options) => {
    expect(params.readState["a.ts"]).toEqual({ version: "content of a.ts", isComplete: true });
    return writeFile(params, options);
  };
  model.enqueueResponses(mockWrite("a.ts", "new"));
  await runTurn(
    {},
    'See @a.ts, @a.ts @"my notes.md" @large.ts @missing me@example.com 和@b.ts里的代码\n```\n@decorator\n```\n````\n```\n@decorator\n````',
  );
  const items = log.filterEvents("knowledge.given").flatMap(({ topics }) => topics);
  expect(items.filter(({ kind }) => kind === "file").map(({ name }) => name)).toEqual(["a.ts", "my notes.md", "b.ts"]);
  expect(model.getRequest().raw.match(/content of b.ts/g)).toHaveLength(1);
  expect(model.getRequest().messages[0]?.content).not.toContain("content of");
  expect(files.get("a.ts")).toBe("new");
});
