import { createCommandResult, mockText, mockToolCall } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestChat, formatLastReport, mockWrite, type TestChat } from "../testing/test-chat.fixture.ts";

/** Each command fails if `outputs` has an output for it. */
async function createProject(outputs: Map<string, string> = new Map()): Promise<TestChat & { titles: string[] }> {
  const chat = await createTestChat();
  const titles: string[] = [];
  chat.workspace.client.findChecks = async ({ paths }) => ({
    root: "/",
    checks: [
      { kind: "lint", folder: "", command: "lint" },
      { kind: "tests", folder: "", command: "test", scopedCommand: paths.length ? `test ${paths}` : undefined },
    ],
  });
  chat.workspace.client.executeCommand = async ({ title }) => {
    titles.push(title);
    const head = outputs.get(title);
    return createCommandResult(head ? { exitCode: 1, head } : {});
  };
  return { ...chat, titles };
}

test("a scoped call runs only what it selects, and the end of the turn still checks every changed file", async () => {
  const { model, runTurn, titles } = await createProject();
  model.enqueueResponses(
    mockWrite("a.js", "a"),
    mockWrite("b.js", "b"),
    mockToolCall("check", { only: "tests", paths: ["a.js"] }),
  );
  await runTurn();
  expect(titles).toEqual(["test a.js", "lint", "test a.js,b.js"]);
});

test("the whole suite runs at the end of a turn if no test imports the changed files", async () => {
  const { model, runTurn, titles } = await createProject(
    new Map([["test a.js", "No affected test files found, exiting with code 0"]]),
  );
  model.enqueueResponses(mockWrite("a.js", "a"));
  await runTurn();
  expect(titles).toEqual(["lint", "test a.js", "test"]);
});

test("a scoped failure that a later run for more files does not repeat is neither a reminder nor in the report", async () => {
  const chat = await createProject(new Map([["test a.js", "a.test.js:2: wrong"]]));
  chat.model.enqueueResponses(mockWrite("a.js", "a"), mockText("Done."), mockWrite("b.js", "b"));
  await chat.runTurn();
  expect(chat.log.filterEvents("reminder.given")).toHaveLength(1);
  expect(formatLastReport(chat)).not.toMatch(/fail/i);
});

test("a scoped run that passes does not hide a failure of the whole suite", async () => {
  const chat = await createProject(new Map([["test", "b.test.js:2: wrong"]]));
  chat.model.enqueueResponses(
    mockToolCall("check", {}),
    mockWrite("a.js", "a"),
    mockToolCall("check", { paths: ["a.js"] }),
  );
  await chat.runTurn();
  expect(formatLastReport(chat)).toMatch(/fail/i);
});

test("check says that dependencies are missing, and add_dependencies without packages installs them", async () => {
  const { model, workspace, runTurn } = await createTestChat();
  workspace.client.findChecks = async () => ({ root: "/", checks: [], uninstalledDirectories: ["web"] });
  workspace.client.inspectPackages = async () => [
    {
      ecosystem: "node",
      directory: "web",
      manifest: "package.json",
      manager: "pnpm",
      dependencies: [],
      installCommand: "pnpm install",
      addCommands: { main: "pnpm add", dev: "pnpm add -D" },
    },
  ];
  model.enqueueResponses(mockToolCall("check", {}), mockToolCall("add_dependencies", { cwd: "web" }));
  await runTurn();
  expect(model.getToolResults()[0]).toContain("Dependencies are not installed in web");
  expect(workspace.commands).toMatchObject([{ title: "pnpm install" }]);
});

test("after a failed type check, only the checks that would repeat its errors are skipped", async () => {
  const { model, workspace, runTurn, titles } = await createProject(new Map([["compile", "a.go:1:1: undefined: x"]]));
  const checks = [
    { kind: "types", folder: "", command: "compile" },
    { kind: "tests", folder: "", command: "go test", prerequisite: "compile" },
    { kind: "tests", folder: "", command: "npm test" },
  ] as const;
  workspace.client.findChecks = async () => ({ root: "/", checks: [...checks] });
  model.enqueueResponses(mockToolCall("check", {}));
  await runTurn();
  expect(titles).toEqual(["compile", "npm test"]);
});

test.each([
  [
    "pytest",
    "___ test_a ___\na.py:5: in test_a\nE   KeyError: 1\n=== short test summary info ===\nFAILED a.py::test_a - KeyError: 1\n  detail\n1 failed",
    "___ test_a ___\na.py:5: in test_a\nE   KeyError: 1\n1 failed",
  ],
  [
    "Maven",
    "[ERROR] /w/A.java:[4,20] bad\n[ERROR] Failures: \n[ERROR]   ATest.a:1 bad\n[ERROR] Tests run: 1\n[ERROR] \n[ERROR] Re-run Maven using the -X switch",
    "[ERROR] /w/A.java:[4,20] bad\n[ERROR] Tests run: 1",
  ],
  ["Go", "--- FAIL: TestA (0s)\n    /w/a_test.go:6: bad", "--- FAIL: TestA (0s)\n    a_test.go:6: bad"],
])("the output of %s omits what is redundant", async (_, output, expected) => {
  const { model, workspace, runTurn } = await createProject(new Map([["test", output]]));
  workspace.client.findChecks = async () => ({ root: "/w", checks: [{ kind: "tests", folder: "", command: "test" }] });
  model.enqueueResponses(mockToolCall("check", {}));
  await runTurn();
  expect(model.getToolResults()[0]?.split("Output:\n")[1]).toBe(expected);
});

test("a check whose program is missing names the tool that installs it", async () => {
  const { model, workspace, runTurn } = await createProject();
  workspace.client.executeCommand = async () => createCommandResult({ exitCode: 127, head: "lint: command not found" });
  model.enqueueResponses(mockToolCall("check", { only: "lint" }));
  await runTurn();
  expect(model.getToolResults()[0]).toMatch(/^lint skipped.*add_dependencies/s);
});
