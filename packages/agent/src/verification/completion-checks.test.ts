import { AppError } from "@glassbox/protocol";
import { createCommandResult, mockText, mockToolCall } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import {
  createTestChat,
  formatLastReport,
  matchEach,
  mockWrite,
  type TestChat,
  type TestChatOptions,
} from "../testing/test-chat.fixture.ts";

/** The project's one test passes unless sum.js starts with "broken". */
async function createTestedProject(options?: TestChatOptions): Promise<TestChat> {
  const chat = await createTestChat(options);
  const { client, files } = chat.workspace;
  client.findChecks = async () => ({ root: "/", checks: [{ kind: "tests", folder: "", command: "npm test" }] });
  client.executeCommand = async () =>
    createCommandResult(
      files.get("sum.js")?.startsWith("broken") ? { exitCode: 1, head: "sum.test.js:2: wrong sum" } : {},
    );
  return chat;
}

function listAutomaticCalls({ log }: TestChat): string[] {
  return log.filterEvents("call.added").map(({ call }) => call.name);
}

function listReminders({ log }: TestChat): string[] {
  return log.filterEvents("reminder.given").map(({ text }) => text);
}

test("the model is asked to fix a failure at most twice, and the turn then ends with the failure", async () => {
  const chat = await createTestedProject();
  chat.model.enqueueResponses(
    ...[0, 1, 2].flatMap((index) => [mockWrite("sum.js", `broken ${index}`), mockText(`Attempt ${index}.`)]),
  );
  expect(await chat.runTurn()).toEqual({ outcome: "done" });
  expect(chat.model.requests).toHaveLength(6);
  expect(listReminders(chat)).toEqual(matchEach(/sum.test.js:2: wrong sum/, /sum.test.js:2: wrong sum/));
  expect(chat.log.filterEvents("tool.finished").at(-1)?.text).toMatch(/^tests FAILED/);
});

test("a failure from before the turn's changes causes no reminder", async () => {
  const chat = await createTestedProject();
  chat.workspace.files.set("sum.js", "broken");
  chat.model.enqueueResponses(mockToolCall("check", {}), mockWrite("other.js", "let a;"));
  await chat.runTurn();
  expect([listAutomaticCalls(chat), listReminders(chat)]).toEqual([["check"], []]);
});

test.each<[string, string, TestChatOptions]>([
  ["only prose changed", "notes.md", {}],
  ["checksAtEnd is off", "other.js", { settings: { checksAtEnd: false } }],
])("no automatic check runs when %s", async (_name, path, options) => {
  const chat = await createTestedProject(options);
  chat.model.enqueueResponses(mockWrite(path, "text"));
  await chat.runTurn();
  expect([chat.workspace.files.has(path), listAutomaticCalls(chat)]).toEqual([true, []]);
});

test("an automatic check that is resumed after a restart ends the turn without another request", async () => {
  const chat = await createTestedProject();
  chat.model.enqueueResponses(mockWrite("sum.js", "correct"));
  void chat.runTurn({ mode: "ask" });
  await chat.answerApproval(await chat.waitForApproval(), "once");
  const checkRequest = await chat.waitForApproval();
  const result = chat.restart();
  await chat.answerApproval(checkRequest, "once");
  expect(await result).toEqual({ outcome: "done" });
  expect(chat.log.filterEvents("tool.finished").at(-1)?.text).toBe("tests passed: npm test");
  expect(chat.model.requests).toHaveLength(2);
});

/** Makes every git call replace sum.js with a version that fails the test. */
function breakTestOnGitCall({ workspace }: TestChat): void {
  workspace.client.runGit = async () => {
    workspace.files.set("sum.js", "broken");
    return createCommandResult();
  };
}

test("a check is rerun after a git call that changes code, and the model is not asked to fix the repository", async () => {
  const chat = await createTestedProject();
  breakTestOnGitCall(chat);
  chat.model.enqueueResponses(mockToolCall("check", {}), mockToolCall("git", { args: ["stash"] }));
  await chat.runTurn();
  expect(formatLastReport(chat)).toContain("Checks: tests failed");
  expect(listReminders(chat)).toEqual([]);
});

test("a turn that only switches branches runs no check", async () => {
  const chat = await createTestedProject();
  breakTestOnGitCall(chat);
  chat.model.enqueueResponses(mockToolCall("git", { args: ["switch", "other"] }));
  await chat.runTurn();
  expect([chat.workspace.files.get("sum.js"), listAutomaticCalls(chat)]).toEqual(["broken", []]);
});

test.each([
  ["a data file causes a rerun", "expected.txt", ["check"]],
  ["documentation does not", "README.md", []],
])("after a check, a change of %s", async (_name, path, automaticCalls) => {
  const chat = await createTestedProject();
  chat.model.enqueueResponses(mockToolCall("check", {}), mockWrite(path, "text"));
  await chat.runTurn();
  expect(listAutomaticCalls(chat)).toEqual(automaticCalls);
  expect(formatLastReport(chat)).toContain("Checks: tests passed\n");
});

test.each([
  ["failed", "broken", "build passed"],
  ["passed", "correct", "build not rerun since the last change"],
])("after a change, a build that %s earlier in the turn", async (_outcome, content, expected) => {
  const chat = await createTestedProject();
  chat.workspace.files.set("sum.js", content);
  chat.workspace.client.findChecks = async () => ({
    root: "/",
    checks: [{ kind: "build", folder: "", command: "make" }],
  });
  chat.model.enqueueResponses(mockToolCall("check", {}), mockWrite("sum.js", "fixed"));
  await chat.runTurn();
  expect(formatLastReport(chat)).toContain(`Checks: ${expected}`);
});

test("the time that a rename has waited for its server counts against the step's wait for type errors", async () => {
  const chat = await createTestChat();
  const readClock = performance.now.bind(performance);
  let serverDelayMs = 0;
  using _clock = vi.spyOn(performance, "now").mockImplementation(() => readClock() + serverDelayMs);
  chat.workspace.client.renameSymbol = async () => {
    serverDelayMs = 1200;
    return { files: [], notes: [] };
  };
  const getDiagnostics = vi.spyOn(chat.workspace.client, "getDiagnostics");
  chat.model.enqueueResponses(mockToolCall("resolve_symbol", { path: "a.ts", line: 1, symbol: "a", rename_to: "b" }));
  await chat.runTurn();
  expect(getDiagnostics.mock.calls[0]?.[0].waitMs).toBeLessThanOrEqual(300);
});

test("an error is reported with the next step if the query for its own step fails", async () => {
  const chat = await createTestChat();
  const problem = { kind: "type", path: "a.ts", line: 1, message: "Wrong type." } as const;
  vi.spyOn(chat.workspace.client, "getDiagnostics")
    .mockRejectedValueOnce(new AppError("path_not_found", { path: "a.ts" }))
    .mockResolvedValue({ problems: [problem], pending: false });
  chat.model.enqueueResponses(mockWrite("a.ts", "a"), mockToolCall("read_file", { path: "a.ts" }));
  await chat.runTurn();
  expect(chat.model.getToolResults()[1]).toContain("a.ts:1: Wrong type.");
});

test("the report counts a type error that is found only after the last step", async () => {
  const chat = await createTestChat();
  const problem = { kind: "type", path: "a.ts", line: 1, message: "Wrong type." } as const;
  chat.workspace.client.getDiagnostics = async ({ waitForSlowCheck }) =>
    waitForSlowCheck ? { problems: [problem], pending: false } : { problems: [], pending: true };
  chat.model.enqueueResponses(mockWrite("a.ts", "wrong"));
  await chat.runTurn();
  expect(formatLastReport(chat)).toContain("Unfixed errors: 1");
});
