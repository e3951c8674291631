import { rmSync } from "node:fs";
import type { ChatEvent } from "@glassbox/protocol";
import {
  type MockResponse,
  type ModelServer,
  mockCommand,
  mockParallelCalls,
  mockText,
  mockToolCall,
} from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { connectClient, startWatchedChat } from "./support/client.ts";
import { filterEvents } from "./support/events.ts";
import { expect, getStep, getTranscript, matchEach, sendMessage, startNewChat, test } from "./support/fixtures.ts";
import { installLocalPackage } from "./support/packages.ts";

function mockWrite(path: string, content: string): MockResponse {
  return mockToolCall("write_file", { path, content });
}

function mockEdit(path: string, oldText: string, newText: string): MockResponse {
  return mockToolCall("edit_file", { path, old_text: oldText, new_text: newText });
}

/** Adds a no-op command to `calls`, because on a busy machine their diagnostics can arrive one step late. */
function withExtraStep(...calls: MockResponse[]): MockResponse {
  return mockParallelCalls(...calls, mockCommand("true"));
}

/** Runs short commands until the last tool result matches `pattern`. */
function* pollUntil(model: ModelServer, pattern: RegExp): Generator<MockResponse> {
  for (let attempt = 0; !pattern.test(model.getToolResults().at(-1) ?? ""); attempt++)
    yield mockCommand(`sleep 0.1 # attempt ${attempt}`);
}

/** Takes one response from `script` for each request, so that the script can depend on earlier results. */
function setScript(model: ModelServer, script: () => Generator<MockResponse, void>): void {
  const responses = script();
  model.setDefaultResponse(() => responses.next().value ?? mockText("Done."));
}

function listAutomaticCalls(events: ChatEvent[]): string[] {
  return filterEvents(events, "call.added").map(({ call }) => call.name);
}

function listReminders(events: ChatEvent[]): string[] {
  return filterEvents(events, "reminder.given").map(({ text }) => text);
}

const TYPESCRIPT_PROJECT = {
  "tsconfig.json": '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
  "tsconfig.app.json": '{ "compilerOptions": { "strict": true, "noEmit": true, "lib": ["es5"] }, "include": ["src"] }',
  "src/price.ts": 'export const old: number = "wrong before";\nexport const price = (): number => 1;\n',
  "src/cart.ts": 'import { price } from "./price";\nexport const total: number = price();\n',
};

for (const version of ["typescript 6", "typescript 7"] as const) {
  test(`${version} reports only the errors that an edit causes, in other files too`, async ({ testEnv }) => {
    installLocalPackage(testEnv, version);
    testEnv.workspace.writeFiles(TYPESCRIPT_PROJECT);
    const { model } = testEnv;
    setScript(model, function* () {
      // Waits for the type server to start, by causing an error and resolving it.
      yield mockWrite("src/probe.ts", 'export const probe: number = "";\n');
      yield* pollUntil(model, /Type errors/);
      yield mockToolCall("delete_file", { path: "src/probe.ts" });
      yield* pollUntil(model, /Resolved/);

      yield withExtraStep(mockEdit("src/price.ts", "(): number => 1", '(): string => "1"'));
      yield withExtraStep(mockEdit("src/cart.ts", "total: number", "total: string"));
      yield withExtraStep(
        mockWrite("src/a.ts", 'import { b } from "./b";\nexport const a: number = b;\n'),
        mockWrite("src/b.ts", "export const b = 1;\n"),
      );
      yield withExtraStep(mockWrite("outside.ts", 'export const c: number = "in no project";\n'));
      yield mockCommand(`echo 'export const b = true;' > src/b.ts`);
      yield withExtraStep(mockEdit("src/a.ts", "const a", "const aa"));
      yield withExtraStep(mockToolCall("delete_file", { path: "src/price.ts" }));
    });
    const { events } = await testEnv.runTurn();
    const reports = filterEvents(events, "tool.finished").flatMap(({ diagnosis }) => diagnosis ?? []);
    expect(
      reports.map(({ fresh, open }) => [open, ...fresh.map(({ path, line, message }) => `${path}:${line} ${message}`)]),
    ).toEqual([
      [1, expect.stringMatching(/^src\/probe.ts:1 /)],
      [0],
      [1, "src/cart.ts:2 Type 'string' is not assignable to type 'number'."],
      [0],
      [1, "src/a.ts:2 Type 'boolean' is not assignable to type 'number'."],
      [2, expect.stringMatching(/^src\/cart.ts:1 Cannot find module '.\/price'/)],
    ]);
    expect(listReminders(events)).toEqual(matchEach(/src\/a.ts:2[\s\S]*src\/cart.ts:1/));
  });

  test(`${version} reports the imports that moving a directory breaks`, async ({ testEnv }) => {
    installLocalPackage(testEnv, version);
    testEnv.workspace.writeFiles({
      ...TYPESCRIPT_PROJECT,
      "src/lib/p.ts": "export const p = 1;\n",
      "src/a.ts": 'export { p } from "./lib/p";\n',
    });
    testEnv.model.enqueueResponses(mockToolCall("move_file", { from: "src/lib", to: "src/core" }));
    expect(listReminders((await testEnv.runTurn()).events)).toEqual(matchEach(/src\/a.ts:1: Cannot find module/));
  });
}

test("a slow type check delays no step, and is reported with a later one", async ({ testEnv }) => {
  installLocalPackage(testEnv, "typescript 6");
  const entryPath = "node_modules/typescript/lib/typescript.js";
  const blockingCode =
    'while (!require("fs").existsSync("go")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);';
  testEnv.workspace.writeFiles({
    ...TYPESCRIPT_PROJECT,
    [entryPath]: blockingCode + testEnv.workspace.readText(entryPath),
  });
  const { model } = testEnv;
  setScript(model, function* () {
    yield mockWrite("src/a.ts", 'export const a: number = "x";\n');
    yield mockCommand("touch go");
    yield* pollUntil(model, /Type errors/);
  });
  const results = await testEnv.runToolCalls();
  expect([results[0], results.at(-1)]).toEqual(
    matchEach(/^Created src\/a.ts \(\+1\).$/, /^Exit code 0.\nType errors.*\nsrc\/a.ts:1: Type 'string'/),
  );
});

test("without a sandbox, none of the project's programs runs automatically", async ({ testEnv }) => {
  const markerScript = `require("fs").writeFileSync(${JSON.stringify(testEnv.workspace.resolvePath("ran"))}, "")`;
  testEnv.env.GLASSBOX_SANDBOX = "none";
  testEnv.workspace.writeFiles({
    ...TYPESCRIPT_PROJECT,
    "package.json": '{ "scripts": { "test": "touch ran" }, "prettier": {} }',
    "node_modules/typescript/bin/tsc": markerScript,
    "node_modules/.bin/prettier": markerScript,
  });
  testEnv.model.enqueueResponses(
    mockToolCall("read_file", { path: "src/cart.ts" }),
    mockWrite("src/a.ts", "export {};\n"),
  );
  const { events } = await testEnv.runTurn();
  expect([listAutomaticCalls(events), testEnv.workspace.exists("ran")]).toEqual([[], false]);
});

test("a written file is formatted, an edit of its unformatted text applies in a later process, and undo reverts both", async ({
  testEnv,
}) => {
  installLocalPackage(testEnv, "prettier");
  testEnv.workspace.writeFiles({ ".prettierrc": "{}", "user.js": "let  user" });
  testEnv.model.enqueueResponses(mockWrite("a.js", "const list=[1,2].map(x=>x*2)\n"), mockEdit("a.js", "x*2", "x*3"));
  const { chatId, events } = await testEnv.runTurn();
  expect([listAutomaticCalls(events), testEnv.workspace.readText("a.js")]).toEqual([
    ["format"],
    "const list = [1, 2].map((x) => x * 3);\n",
  ]);

  const { runTurn, sendCommand } = await startSession(testEnv);
  await runTurn(chatId, mockEdit("a.js", "[1,2].map(x=>x*3)", "[1,2,3].map(x=>x*3)"));
  expect(testEnv.workspace.readText("a.js")).toBe("const list = [1, 2, 3].map((x) => x * 3);\n");
  for (const _ of [1, 2]) await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  expect([testEnv.workspace.exists("a.js"), testEnv.workspace.readText("user.js")]).toEqual([false, "let  user"]);
});

const TESTED_PROJECT = {
  "package.json": '{ "scripts": { "test": "node --test --test-isolation=none", "build": "touch built" } }',
  "sum.js": "exports.sum = (a, b) => a + b;\n",
  "sum.test.js":
    'require("node:test")("adds", () => {\n  require("assert").equal(require("./sum").sum(1, 2), 3);\n});\n',
};

test("the turn report is built from the turn's events", async ({ testEnv, page }) => {
  testEnv.workspace.writeFiles(TESTED_PROJECT);
  await page.goto((await testEnv.startServer()).link);

  await test.step("a turn that breaks a test is asked to fix it", async () => {
    testEnv.model.enqueueResponses(
      mockEdit("sum.js", "a + b", "a - b"),
      mockText("All tests pass!"),
      mockEdit("sum.js", "a - b", "b + a"),
      mockText("Fixed."),
    );
    await sendMessage(page, "Tidy sum.");
    const turnReport = page.getByRole("region", { name: "Turn report" });
    await expect(turnReport).toContainText(/1 changedsum.js.*Tests passed.*Finished.*4 requests/);
    await expect(getStep(page, "check", "done").first()).toContainText(/automatic.*sum.test.js:2 adds: .*-1 == 3/);
    await expect(getTranscript(page)).toContainText("asked to fix");
    expect(testEnv.model.getLastMessageContent(2)).toMatch(/tests FAILED.*\nsum.test.js:2: adds/);
    expect(testEnv.workspace.exists("built")).toBe(false);
  });

  await test.step("the report omits scratch files and reverted edits, and leaves an unfinished task open", async () => {
    await startNewChat(page);
    // Without package.json, the turn ends with no check.
    rmSync(testEnv.workspace.resolvePath("package.json"));
    testEnv.workspace.writeFiles({ "a.js": "one\n" });
    const tasks = [
      { title: "Write the form", status: "done" },
      { title: "Connect the database", status: "active" },
    ];
    testEnv.model.enqueueResponses(
      mockParallelCalls(
        mockToolCall("update_plan", { tasks }),
        mockToolCall("write_file", { path: "scratch.js", content: "" }),
        mockToolCall("edit_file", { path: "a.js", old_text: "one", new_text: "two" }),
        mockCommand("rm scratch.js; echo one > a.js; echo form > form.js"),
      ),
      mockText("I could not connect it."),
    );
    await sendMessage(page, "Add a form.");
    const report = page.getByRole("region", { name: "Turn report" });
    await expect(report).toContainText(/1 of 2 doneConnect the databaseunfinished.*1 changedform.jsChecks/);
    await report.getByRole("button", { name: "1 changed" }).click();
    const changes = page.getByRole("tabpanel", { name: "Changes" });
    await expect(changes).toContainText("form.js");
    await expect(changes).not.toContainText(/scratch\.js|a\.js/);
  });
});

test("after two failed fixes the command line prints the last response, and reports the failure", async ({
  testEnv,
}) => {
  testEnv.workspace.writeFiles(TESTED_PROJECT);
  testEnv.model.enqueueResponses(
    mockEdit("sum.js", "a + b", "a - b"),
    mockText("Attempt 1."),
    mockEdit("sum.js", "a - b", "a * b"),
    mockText("Attempt 2."),
    mockEdit("sum.js", "a * b", "a / b"),
    mockText("Attempt 3."),
  );
  const { code, stdout, stderr } = await testEnv.runCli("run", "Change it.");
  expect([code, stdout, testEnv.model.requests.length]).toEqual([0, "Attempt 3.\n", 6]);
  expect(stderr).toContain("Checks: tests failed");
});

test("config.json defines checks, and a check that could not start is skipped", async ({ testEnv }) => {
  const checks = {
    Makefile: { lint: "echo './main.go:7:2: undefined: x'; exit 1", tests: "no-such-program" },
    "pyproject.toml": {
      lint: "echo 'Error: ERR_PNPM_BAD_CONFIG_DEP'; exit 1",
      tests: "echo 'Usage Error: no'; echo 'error: Failed to download `x`'; exit 1",
    },
  };
  testEnv.tempDir.writeFiles({ "data/config.json": `\ufeff${JSON.stringify({ checks })}` });
  const { runToolCalls, server } = await startSession(testEnv);

  await test.step("config.json defines checks for other languages", async () => {
    testEnv.workspace.writeFiles({ "svc/Makefile": "" });

    expect(await runToolCalls(mockToolCall("check", {}))).toEqual(
      matchEach(/^lint FAILED.*\nsvc\/main.go:7: undefined: x\ntests skipped/),
    );
  });

  await test.step("a check that could not start is skipped, and mypy checks only the files that its settings name", async () => {
    rmSync(testEnv.workspace.resolvePath("svc"), { recursive: true });
    testEnv.workspace.writeFiles({ "pyproject.toml": '[tool.mypy]\nstrict = true\nfiles = ["src"]\n' });
    expect(await runToolCalls(mockToolCall("check", {}))).toEqual(
      matchEach(/^types \w+: mypy \S+\n[\s\S]*lint skipped[\s\S]*tests FAILED/),
    );
    testEnv.workspace.writeFiles({ "mypy.ini": "[mypy]\nstrict = true\n" });
    expect(await runToolCalls(mockToolCall("check", {}))).toEqual(matchEach(/^types \w+: mypy \S+ \.\n/));
  });

  await test.step("an invalid key is named", async () => {
    await server.stop();
    testEnv.tempDir.writeFiles({ "data/config.json": '{ "checks": { "Makefile": { "test": "x" } } }' });
    expect(await testEnv.runCli("run", "Go.")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/config.json[\s\S]*test/),
    });
  });
});

test("in ask mode the automatic check requests approval for its commands, and resumes after a restart", async ({
  testEnv,
}) => {
  testEnv.workspace.writeFiles(TESTED_PROJECT);
  testEnv.model.enqueueResponses(mockEdit("sum.js", "a + b", "b + a"), mockText("Swapped."));
  const server = await testEnv.startServer();
  const chat = await startWatchedChat(server.origin, { mode: "ask" });
  await chat.answerApproval(await chat.waitForEvent("approval.requested"), "once");
  const checkRequest = await chat.waitForEvent("approval.requested");
  expect(checkRequest.ask).toMatchObject({ kind: "command", program: "npm run test" });
  await server.stop();

  const { sendCommand } = await connectClient((await testEnv.startServer()).origin);
  await chat.answerApproval(checkRequest, "once", undefined, sendCommand);
  const getLastEvents = async () =>
    (await sendCommand({ type: "chat.export", chatId: chat.chatId })).result.events.slice(-2);
  await expect.poll(getLastEvents).toMatchObject([{ text: "tests passed: npm run test" }, { outcome: "done" }]);
  expect(testEnv.model.requests).toHaveLength(2);
});

test("an error two imports away causes a reminder, and a moved file's existing error does not", async ({ testEnv }) => {
  installLocalPackage(testEnv, "typescript 7");
  testEnv.workspace.writeFiles({
    ...TYPESCRIPT_PROJECT,
    "package.json": "{}",
    "src/cart.ts": 'import { price } from "./price";\nexport const total = price();\n',
    "src/page.ts": 'import { total } from "./cart";\nexport const shown: number = total;\n',
    "src/lone/old.ts": 'export const wrong: number = "before";\n',
  });
  const { runTurn, sendCommand } = await startSession(testEnv);
  async function listTurnReminders(call: MockResponse): Promise<string[]> {
    const { chatId } = await runTurn({ isolated: false }, call);
    return listReminders((await sendCommand({ type: "chat.export", chatId })).result.events);
  }
  expect(await listTurnReminders(mockToolCall("move_file", { from: "src/lone", to: "src/alone" }))).toEqual([]);
  expect(await listTurnReminders(mockEdit("src/price.ts", "(): number => 1", '(): string => "1"'))).toEqual(
    matchEach(/problems:\nsrc\/page.ts:2: Type 'string'.*\nFix/),
  );
});

test("a check of one project does not cover another", async ({ testEnv }) => {
  for (const directory of ["api", "web"])
    testEnv.workspace.writeFiles(
      Object.fromEntries(Object.entries(TESTED_PROJECT).map(([name, text]) => [`${directory}/${name}`, text])),
    );
  testEnv.model.enqueueResponses(
    mockEdit("api/sum.js", "a + b", "a - b"),
    mockEdit("web/sum.js", "a + b", "b + a"),
    mockToolCall("check", { cwd: "web" }),
  );
  expect(listReminders((await testEnv.runTurn()).events)).toEqual(matchEach(/api\/sum.test.js:2/));
});
