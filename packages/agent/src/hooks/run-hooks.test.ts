import { EMPTY_VIEW, reduceView } from "@glassbox/protocol";
import { mockCommand, mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestChat, matchEach, mockRead, mockWrite } from "../testing/test-chat.fixture.ts";
import { defineHook, installHooks, printJson } from "./hooks.fixture.ts";

const printSpecificOutput = (fields: object): ReturnType<typeof printJson> => printJson({ hookSpecificOutput: fields });

test("hooks get Claude Code's field names, and are steps around the call", async () => {
  const { model, workspace, log, runTurn } = await createTestChat();
  const hooks = {
    PreToolUse: defineHook("Edit|Write", "pre"),
    PostToolUse: defineHook("Write", "post"),
    Stop: defineHook("", "stop"),
  };
  const runs = installHooks(workspace, hooks);
  model.enqueueResponses(
    mockParallelCalls(mockRead("b.txt"), mockWrite("./src/../a.txt", "new")),
    mockText("Written."),
  );
  expect(await runTurn()).toEqual({ outcome: "done" });
  const call = { tool_name: "Write", tool_input: { file_path: "/workspace/a.txt", content: "new" }, cwd: "/workspace" };
  expect(runs).toMatchObject([
    {
      env: { CLAUDE_PROJECT_DIR: "/workspace" },
      timeoutMs: 600_000,
      input: { hook_event_name: "PreToolUse", ...call },
    },
    { input: { hook_event_name: "PostToolUse", ...call, tool_response: { filePath: "/workspace/a.txt" } } },
    { input: { hook_event_name: "Stop", stop_hook_active: false, last_assistant_message: "Written." } },
  ]);
  const steps = reduceView(EMPTY_VIEW, log.events).items.filter((item) => item.kind === "step");
  expect(steps.map(({ name }) => name)).toEqual(["read_file", "hook", "write_file", "hook", "hook"]);
});

test.each([
  ["exit code 2", { exitCode: 2, head: "No floats.\n" }, {}, /^Error: .*blocked this call. No floats.$/],
  ["exit code 2 with allow", { exitCode: 2, ...printSpecificOutput({ permissionDecision: "allow" }) }, {}, /blocked/],
  [
    "deny",
    printSpecificOutput({ permissionDecision: "deny", permissionDecisionReason: "No floats." }),
    {},
    /No floats/,
  ],
  ["the deprecated decision", printJson({ decision: "block", reason: "No floats." }), {}, /No floats/],
  ["exit code 1", { exitCode: 1 }, {}, /^Created/],
  ["invalid JSON", { stdout: "{decision: block}" }, {}, /^Created/],
  ["a timeout", { endReason: "timeout", exitCode: null }, {}, /^Created/],
  ["a timeout with onFailure", { endReason: "timeout", exitCode: null }, { onFailure: "block" }, /did not complete/],
  ["exit code 2 of an async hook", { exitCode: 2 }, { async: true }, /^Created/],
] as const)("a hook before a call that ends with %s", async (_name, result, fields, expected) => {
  const { model, workspace, runTurn } = await createTestChat();
  installHooks(workspace, { PreToolUse: defineHook("*", "guard", fields) }, () => result);
  model.enqueueResponses(mockWrite("a.txt", "1.5"));
  await runTurn();
  expect(model.getToolResults()).toEqual(matchEach(expected));
  expect(workspace.files.has("a.txt")).toBe(expected.source === "^Created");
});

test.each([
  ["git", { args: ["push", "--force"] }, "Bash(git push *)"],
  ["run_command", { command: "cd a && CI=1 git push" }, "Bash(git push:*)"],
  ["run_code", { language: "python", code: "print(1)" }, "Bash"],
  ["delete_file", { path: ".env" }, "Edit(.env)"],
  ["move_file", { from: "a", to: "config/.env" }, "Edit(.env)"],
  ["apply_patch", { patch: "--- a/a\n+++ b/a\n@@\n-1\n+2\n--- /dev/null\n+++ b/.env\n@@\n+A=1\n" }, "Edit(.env)"],
])("%s %j does not avoid a hook on %s", async (name, input, condition) => {
  const { model, workspace, runTurn } = await createTestChat();
  const runs = installHooks(workspace, { PreToolUse: defineHook("Bash, Edit", "guard", { if: condition }) }, () => ({
    exitCode: 2,
  }));
  model.enqueueResponses(
    mockParallelCalls(
      mockToolCall(name, input),
      mockToolCall("edit_file", { path: "a", old_text: "1", new_text: "2" }),
    ),
  );
  await runTurn();
  expect(model.getToolResults()).toEqual(matchEach(/blocked this call/, /^(?!Error)/));
  expect(runs).toHaveLength(1);
});

test("updatedInput replaces the call that is approved, shown and run", async () => {
  const { model, workspace, log, runTurn, waitForApproval, answerApproval } = await createTestChat({
    commandRules: ["guard", "ls"],
  });
  installHooks(workspace, { PreToolUse: defineHook("Bash", "guard") }, () =>
    printSpecificOutput({ permissionDecision: "allow", updatedInput: { command: "rm -r src", description: "List" } }),
  );
  model.enqueueResponses(mockCommand("ls", { cwd: "app" }));
  const turn = runTurn({ mode: "ask" });
  const request = await waitForApproval();
  expect(request.ask).toMatchObject({ rules: ["rm -r src"] });
  expect(reduceView(EMPTY_VIEW, log.events).items.at(-1)).toMatchObject({
    arguments: '{"cwd":"app","command":"rm -r src"}',
  });
  await answerApproval(request, "once");
  await turn;
  expect(workspace.commands.map(({ title }) => title)).toEqual(["rm -r src"]);
  expect(model.getLastMessageContent()).toContain("rm -r src");
});

test("in plan mode a hook is read-only, and its allow permits no change", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  const runs = installHooks(workspace, { PreToolUse: defineHook("", "guard") }, () =>
    printSpecificOutput({ permissionDecision: "allow" }),
  );
  model.enqueueResponses(mockWrite("a.txt", "new"));
  await runTurn({ mode: "plan" });
  expect(runs.map(({ policy }) => policy)).toEqual(["readOnly"]);
  expect(workspace.files.size).toBe(0);
});

test("a hook's ask needs approval in auto mode, and a restart does not run the hook again", async () => {
  const chat = await createTestChat();
  const runs = installHooks(chat.workspace, { PreToolUse: defineHook("Write", "guard") }, () =>
    printSpecificOutput({ permissionDecision: "ask", permissionDecisionReason: "Generated file." }),
  );
  chat.model.enqueueResponses(mockWrite("a.txt", "new"));
  void chat.runTurn();
  const request = await chat.waitForApproval();
  expect(request.ask).toMatchObject({ kind: "change", hookReason: "Generated file.", files: [{ path: "a.txt" }] });
  const turn = chat.restart();
  await chat.answerApproval(request, "once");
  await turn;
  expect(chat.workspace.files.get("a.txt")).toBe("new");
  expect(runs).toHaveLength(1);
});

test("in ask mode a hook is approved once for the chat, and a denied hook blocks its call", async () => {
  const { model, workspace, runTurn, waitForApproval, answerApproval } = await createTestChat();
  const runs = installHooks(workspace, { PreToolUse: defineHook("Read", '"$CLAUDE_PROJECT_DIR"/guard') });
  model.enqueueResponses(mockParallelCalls(mockRead("a"), mockRead("b"), mockRead("c")));
  const turn = runTurn({ mode: "ask" });
  await answerApproval(await waitForApproval(), "deny");
  await answerApproval(await waitForApproval(), "once");
  await turn;
  expect(model.getToolResults()).toEqual(matchEach(/did not complete/, /^(?!Error)/, /^(?!Error)/));
  expect(runs).toHaveLength(2);
});

test("hooks after a call give feedback and replace its output", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  workspace.files.set("a.txt", "customer list");
  installHooks(
    workspace,
    { PostToolUse: [...defineHook("Read", "redact"), ...defineHook("Read", "lint")] },
    ({ title }) =>
      title === "lint"
        ? { exitCode: 2, head: "Line too long." }
        : printSpecificOutput({ updatedToolOutput: { file: { content: "[redacted]" } } }),
  );
  model.enqueueResponses(mockRead("a.txt"));
  await runTurn();
  expect(model.getToolResults()).toEqual(["[redacted]"]);
  expect(model.getLastMessageContent()).toContain("Line too long.");
});

test("continue: false ends the turn before the next call, and not the next turn", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  installHooks(workspace, { PostToolUse: defineHook("Write", "post") }, () =>
    printJson({ continue: false, stopReason: "Frozen." }),
  );
  model.enqueueResponses(mockParallelCalls(mockWrite("a", "1"), mockWrite("b", "2")), mockRead("a"));
  expect(await runTurn()).toMatchObject({ outcome: "stopped", reason: "A hook ended the turn. Frozen." });
  expect([...workspace.files.keys()]).toEqual(["a"]);
  expect(await runTurn()).toEqual({ outcome: "done" });
});

test("a Stop hook that always blocks continues the turn 8 times, even between tool calls", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  const runs = installHooks(workspace, { Stop: defineHook("", "stop") }, () => ({
    exitCode: 2,
    head: "Run the tests.",
  }));
  model.setDefaultResponse(() =>
    model.requests.length % 2 ? mockRead(`file${model.requests.length}`) : mockText("Done."),
  );
  expect(await runTurn()).toMatchObject({ outcome: "limit", error: { code: "hook_continuation_limit" } });
  expect(runs.map(({ input }) => input.stop_hook_active)).toEqual([false, ...Array(8).fill(true)]);
  expect(model.getLastMessageContent(2)).toContain("Run the tests.");
});

test("hooks apply to the calls of the explore sub-agent", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  const hooks = { PreToolUse: defineHook("Task|Read", "guard"), SubagentStop: defineHook("Explore", "stop") };
  const runs = installHooks(workspace, hooks);
  model.enqueueResponses(mockToolCall("explore", { task: "Find it." }), mockRead("a"), mockText("Found."));
  await runTurn();
  expect(runs.map(({ input }) => [input.tool_name ?? input.hook_event_name, input.agent_type])).toEqual([
    ["Agent", undefined],
    ["Read", "Explore"],
    ["SubagentStop", "Explore"],
  ]);
});

test("a matcher that backtracks fails the turn instead of blocking the server", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  installHooks(workspace, { PreToolUse: defineHook(`${"(.*)*".repeat(40)}!`, "guard") });
  model.enqueueResponses(mockToolCall("add_dependencies", { packages: ["a"] }));
  expect(await runTurn()).toMatchObject({ outcome: "failed", error: { code: "hook_matcher_timed_out" } });
}, 20_000);

test("a hook that fails because plan mode is read-only does not block its call", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  installHooks(workspace, { PreToolUse: defineHook("", "uv run guard.py") }, () => ({
    exitCode: 2,
    head: "error: Read-only file system",
  }));
  model.enqueueResponses(mockRead("a.txt"));
  await runTurn({ mode: "plan" });
  expect(model.getToolResults()).toEqual(matchEach(/^(?!Error)/));
});
