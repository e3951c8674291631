import { EMPTY_VIEW, reduceView } from "@glassbox/protocol";
import { mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createTestChat, matchEach } from "../testing/test-chat.fixture.ts";
import type { ExternalTool } from "../tools/external.ts";

type Call = [name: string, input: object];

/** Runs `calls` in one response, and returns them as they were logged. */
async function logCalls(calls: Call[]): Promise<Call[]> {
  const { model, workspace, log, runTurn } = await createTestChat();
  workspace.client.searchText = async () => ({ files: [], more: false, literal: false });
  model.enqueueResponses(mockParallelCalls(...calls.map(([name, input]) => mockToolCall(name, input))));
  await runTurn();
  expect(log.filterEvents("tool.finished").filter(({ error }) => error)).toEqual([]);
  return log.filterEvents("reply.finished")[0]?.calls.map((call) => [call.name, JSON.parse(call.arguments)]) ?? [];
}

test("other agents' spellings are rewritten before the call is logged", async () => {
  const cases: [actual: Call, expected: Call][] = [
    [
      ["Bash", { command: "ls", workdir: "a", run_in_background: "False", timeout_ms: 1500, description: "List" }],
      ["run_command", { command: "ls", cwd: "a", background: false, timeout_s: 1.5 }],
    ],
    [
      ["shell", { command: ["echo", "a b"] }],
      ["run_command", { command: "echo 'a b'" }],
    ],
    [
      ["functions.read_file<|channel|>commentary", { filePath: "a", end_line: 9, start_line: "5" }],
      ["read_file", { path: "a", offset: 5, limit: 5 }],
    ],
    [
      ["read", { path: "a", file_path: "a" }],
      ["read_file", { path: "a" }],
    ],
    [
      ["Edit", { file_path: "a", oldString: "x", new_string: 2, replaceAll: true }],
      ["edit_file", { path: "a", old_text: "x", new_text: "2", replace_all: true }],
    ],
    [
      ["Grep", { pattern: "x", "-i": true, "-A": 3, "-B": 1, "-n": true, include: "*.ts" }],
      ["search_text", { pattern: "x", ignore_case: true, context: 3, glob: "*.ts" }],
    ],
    [
      ["Glob", { pattern: "*.ts" }],
      ["list_files", { glob: "*.ts" }],
    ],
    [
      ["git", { args: '["log", "-1"]' }],
      ["git", { args: ["log", "-1"] }],
    ],
    [
      ["git", { args: "status --short" }],
      ["git", { args: ["status", "--short"] }],
    ],
    [
      ["TodoWrite", { todos: '[{"content": "A", "status": "in_progress", "activeForm": "Doing A"}]' }],
      ["update_plan", { tasks: [{ title: "A", status: "active" }] }],
    ],
  ];
  expect(await logCalls(cases.map(([actual]) => actual))).toEqual(cases.map(([, expected]) => expected));
});

test("content that arrives as a value is written as JSON with its exact numbers, and a string is written as it is", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  const strings = await fc.sample(fc.oneof(fc.json(), fc.string()), { seed: 20, numRuns: 30 });
  model.enqueueResponses(
    mockToolCall("write_file", '{"path": "a.json", "content": {"id": 12345678901234567890, "version": 1.10}}'),
    mockParallelCalls(
      ...strings.map((content, index) => mockToolCall("write", { file_path: `${index}.json`, content })),
    ),
  );
  await runTurn();
  expect([...workspace.files.values()]).toEqual([
    '{\n  "id": 12345678901234567890,\n  "version": 1.10\n}\n',
    ...strings,
  ]);
});

test("an argument with no certain meaning is refused, with its name and the accepted ones", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  model.enqueueResponses(
    mockParallelCalls(
      mockToolCall("run_command", { command: "rm a", timeout: 1800 }),
      mockToolCall("run_command", { command: "rm a", cwd: "a", workdir: "b" }),
      mockToolCall("run_command", '{"command": "rm a", "__proto__": {"cwd": "a"}, "constructor": 1}'),
      mockToolCall("grep", { pattern: "a", "-c": true, output_mode: "count" }),
      mockToolCall("update_plan", { tasks: [{ title: "A", status: "cancelled", owner: "me" }] }),
      mockToolCall("write_file", { path: "a.py", content: ["one", "two"] }),
      mockToolCall("git", { args: 'commit -m "a b"' }),
      mockToolCall("edit_file", { path: "" }),
    ),
  );
  await runTurn();
  expect(model.getToolResults()).toEqual(
    matchEach(
      /timeout is not an argument of this tool. Accepted: command, cwd, timeout_s, background, outside/,
      /workdir is not an argument/,
      /__proto__ is not an argument.*\nconstructor is not/,
      /-c is not an argument.*\noutput_mode is not/,
      /tasks\[0\].owner is not an argument.*title, status.\ntasks\[0\].status must be one of: pending/,
      /content must be of type string/,
      /args must be of type array/,
      /path cannot be empty.\nold_text is required/,
    ),
  );
  expect(log.filterEvents("tool.finished")[0]?.error?.params).toMatchObject({ issues: [{ code: "argument_unknown" }] });
  expect([workspace.commands, workspace.files.size]).toEqual([[], 0]);
});

test("an external tool gets typed values, no aliases, and unlisted keys only if its schema allows them", async () => {
  const inputs: object[] = [];
  const createTool = (name: string, keywords: object): ExternalTool => ({
    name,
    server: "docs",
    description: "",
    readOnly: true,
    parameters: { type: "object", properties: { count: { type: ["integer", "null"] }, cwd: {} }, ...keywords },
    call: async (input) => ({ text: String(inputs.push(input)) }),
  });
  const externalTools = [createTool("closed", {}), createTool("grep", { additionalProperties: true })];
  const { model, runTurn } = await createTestChat({ externalTools });
  model.enqueueResponses(mockToolCall("closed", { workdir: "a" }), mockToolCall("grep", { count: "2", workdir: "a" }));
  await runTurn();
  expect(model.getToolResults()[0]).toContain("workdir is not an argument");
  expect(inputs).toEqual([{ count: 2, workdir: "a" }]);
});

test("the step of a text call has its format and its normalizations", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  model.enqueueResponses(mockText("<function=bash>\n<parameter=cmd>\nls\n</parameter>\n</function>"));
  await runTurn();
  expect(workspace.commands).toMatchObject([{ title: "ls" }]);
  expect(reduceView(EMPTY_VIEW, log.events).items.find(({ kind }) => kind === "step")).toMatchObject({
    name: "run_command",
    textFormat: "Qwen XML",
    normalizations: [
      { from: "bash", to: "run_command" },
      { from: "cmd", to: "command" },
    ],
  });
});

test("timeout is accepted in the unit in which its value is plausible", async () => {
  const { model, log, runTurn } = await createTestChat();
  model.enqueueResponses(...[30, 120_000].map((timeout) => mockToolCall("bash", { command: "ls", timeout })));
  await runTurn();
  const calls = log.filterEvents("reply.finished").flatMap((event) => event.calls);
  expect(calls.map((call) => JSON.parse(call.arguments).timeout_s)).toEqual([30, 120]);
});

test("dependencies is an alias of packages", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  workspace.client.inspectPackages = async () => [];
  model.enqueueResponses(mockToolCall("add_dependencies", { dependencies: ["zod"] }), mockText("Done."));
  await runTurn();
  expect(log.filterEvents("reply.finished")[0]?.calls).toMatchObject([{ arguments: '{"packages":["zod"]}' }]);
});
