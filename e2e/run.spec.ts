import { mockCommand, mockHttpError, mockParallelCalls, mockText, mockToolCall } from "@glassbox/testing";
import { expect, test } from "./support/fixtures.ts";
import { API_KEY, REPOSITORY_ROOT } from "./support/test-env.ts";

test("run prints the answer to standard output, and the steps to standard error", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(
    mockToolCall("write_file", { path: "src/a.js", content: "console.log(6 * 6);\n" }, { text: "Writing it." }),
    mockParallelCalls(
      mockToolCall("edit_file", { path: "src/a.js", old_text: "6)", new_text: "7)" }),
      mockToolCall("read_file", { path: "src/a.js" }),
      mockToolCall("list_files", {}),
      mockCommand("node a.js", { cwd: "src" }),
    ),
    mockText("It prints \u001b[31m42."),
  );
  const { code, stdout, stderr } = await testEnv.runCli("run", "Multiply.");
  expect([code, stdout]).toEqual([0, "It prints 42.\n"]);
  expect(stderr).toMatch(/Writing it\.[\s\S]*write_file src\/a\.js[\s\S]*run_command node a\.js/);
  expect(testEnv.model.getToolResults().slice(2)).toEqual([
    "[src/a.js, lines 1-1 of 1]\nconsole.log(6 * 7);",
    "[1 file]\nsrc/a.js",
    "Exit code 0.\n42",
  ]);
});

test("a chat's history persists in a new process, and each request extends the previous one", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(
    mockToolCall("write_file", { path: "a.txt", content: "一" }, { reasoning: "先写文件" }),
    mockText("写好了"),
  );
  const { chatId } = await testEnv.runTurn("写一个文件");
  testEnv.model.enqueueResponses(mockToolCall("write_file", { path: "a.txt", content: "二" }));
  await testEnv.runTurn("再改一下", "--chat", chatId);
  expect(testEnv.workspace.readText("a.txt")).toBe("二");
  const [second, third] = [testEnv.model.getRequest(1), testEnv.model.getRequest(2)];
  expect(third.messages).toEqual([
    ...second.messages,
    { role: "assistant", content: "写好了" },
    { role: "user", content: "再改一下" },
  ]);
  expect(third.tools).toEqual(second.tools);
});

test("after SIGKILL during a command, the chat continues without rerunning that command", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(
    mockParallelCalls(mockCommand("echo once >> count; sleep 60"), mockCommand("touch never")),
  );
  const killed = testEnv.spawnCli(["run", "Count.", "--json"]);
  await expect.poll(() => testEnv.workspace.exists("count")).toBe(true);
  await killed.stop("SIGKILL");
  expect((await testEnv.runTurn("Go on.", "--chat", killed.getEvents()[0]?.chatId ?? "")).code).toBe(0);
  expect(testEnv.model.getToolResults()).toEqual([
    expect.stringContaining("interrupted"),
    expect.stringContaining("interrupted"),
  ]);
  expect([testEnv.workspace.readText("count"), testEnv.workspace.exists("never")]).toEqual(["once\n", false]);
});

test("SIGINT stops the turn, and records it as stopped", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(mockCommand("touch started; sleep 60"));
  const run = testEnv.spawnCli(["run", "Wait.", "--json"]);
  await expect.poll(() => testEnv.workspace.exists("started")).toBe(true);
  expect((await run.stop("SIGINT")).code).toBe(1);
  expect(run.getEvents().at(-1)).toMatchObject({ type: "run.finished", outcome: "stopped" });
});

test("a second process cannot append to a running turn", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(mockText("Thinking", { interruption: "hang" }));
  const first = testEnv.spawnCli(["run", "One.", "--json"]);
  await expect.poll(() => testEnv.model.requests.length).toBe(1);
  const second = await testEnv.runCli("run", "Two.", "--chat", first.getEvents()[0]?.chatId ?? "");
  expect([second.code, second.stderr]).toEqual([2, expect.stringContaining("A terminal is running this chat")]);
});

test("a limit exits with 3, and a provider error exits with 1 and does not print the key", async ({ testEnv }) => {
  testEnv.model.enqueueResponses(
    mockToolCall("list_files", {}),
    mockHttpError(401, { error: { message: `Bad key ${API_KEY}` } }),
  );
  expect((await testEnv.runTurn("Go.", "--max-steps", "1")).code).toBe(3);
  const failed = await testEnv.runTurn();
  expect([failed.code, failed.stderr]).toEqual([1, expect.stringMatching(/401: Bad key \[key\]\nCheck the API key/)]);
  expect(failed.stdout).not.toContain(API_KEY);
});

test("a usage or setup error exits with 2, and prints a hint but no stack", async ({ testEnv }) => {
  async function expectUsageError(args: string[], pattern: RegExp, cwd?: string): Promise<void> {
    const { code, stderr } = await testEnv.spawnCli(args, cwd).exited;
    expect([code, stderr]).toEqual([2, expect.stringMatching(pattern)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  await expectUsageError(["run"], /missing required argument/);
  await expectUsageError(["run", " "], /empty/);
  await expectUsageError(["run", "x", "--max-steps", "many"], /Expected an integer/);
  await expectUsageError(["run", "x", "--chat", "nope"], /no chat nope/);
  await expectUsageError(["run", "x", "--model", "absent"], /absent.*small/);
  await expectUsageError(["run", "x"], /Glassbox's own directory/, REPOSITORY_ROOT);
  await expectUsageError(["absent"], /directory .*absent does not exist/);
  for (const directory of ["/", "~", testEnv.tempDir.root])
    await expectUsageError([directory], /cannot be a workspace/);
  await expectUsageError([testEnv.tempDir.resolvePath("data")], /Glassbox's data/);
  await expectUsageError(["--port", new URL(testEnv.model.baseUrl).port], /is in use.*--port/);
  testEnv.env.OPENAI_MODEL = undefined;
  await expectUsageError(["run", "x"], /No model is set/);
  testEnv.tempDir.writeFiles({ file: "" });
  testEnv.env.GLASSBOX_HOME = testEnv.tempDir.resolvePath("file/data");
  await expectUsageError([], /cannot write to its home.*GLASSBOX_HOME/);
});

test("settings are read from the home's .env, with a BOM and CRLF, and never from the workspace's", async ({
  testEnv,
}) => {
  testEnv.env.OPENAI_MODEL = undefined;
  testEnv.workspace.writeFiles({ ".env": "OPENAI_MODEL=small\n" });
  testEnv.tempDir.writeFiles({ "data/.env": "\uFEFFOPENAI_MODEL=large\r\nOTHER=1\r\n" });
  await testEnv.runTurn();
  expect(testEnv.model.getRequest(0).model).toBe("large");
});

test("doctor reports each check, with a hint for a failed one", async ({ testEnv }) => {
  testEnv.tempDir.writeFiles({ "data/config.json": '{ "mcpserver": {} }' });
  const healthy = await testEnv.runCli("doctor");
  expect([healthy.code, healthy.stdout]).toEqual([
    0,
    expect.stringMatching(/✓ model +small[\s\S]*✓ sandbox[\s\S]*browser[\s\S]*✓ git/),
  ]);
  expect(healthy.stdout).toContain("unknown keys: mcpserver");
  testEnv.model.enqueueResponses(mockHttpError(404, { error: "no such model" }));
  const unhealthy = await testEnv.runCli("doctor");
  expect([unhealthy.code, unhealthy.stdout]).toEqual([
    2,
    expect.stringMatching(/✗ model.*no such model\n +Check the model's name/),
  ]);
});

test("the shell's API key is not sent to a base URL from a .env file", async ({ testEnv }) => {
  testEnv.env.OPENAI_BASE_URL = undefined;
  for (const key of ["", "OPENAI_API_KEY=from-file"]) {
    testEnv.tempDir.writeFiles({ "data/.env": `OPENAI_BASE_URL=${testEnv.model.baseUrl}\n${key}` });
    await testEnv.runTurn();
  }
  expect(testEnv.model.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, "Bearer from-file"]);
});

test("LangChain's tracing variables do not upload a chat", async ({ testEnv }) => {
  const { url, requestUrls } = await testEnv.startHttpServer();
  Object.assign(testEnv.env, { LANGSMITH_TRACING: "true", LANGSMITH_API_KEY: "k", LANGSMITH_ENDPOINT: url });
  // With this, LangChain would finish each upload before it returns the model's response.
  testEnv.env.LANGCHAIN_CALLBACKS_BACKGROUND = "false";
  expect(await testEnv.runToolCalls(mockCommand("true"))).toEqual(["Exit code 0."]);
  expect(requestUrls).toEqual([]);
});

test("chats lists each chat with its id, and doctor validates config.json", async ({ testEnv }) => {
  const { chatId } = await testEnv.runTurn("Peel \u001b[31mpears.");
  expect((await testEnv.runCli("chats")).stdout).toMatch(new RegExp(`^${chatId}\\t\\S+\\tPeel pears\\.\\n$`));

  testEnv.tempDir.writeFiles({ "data/config.json": "{" });
  expect(await testEnv.runCli("doctor")).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/✗ config +Fix .*config\.json and try again/),
  });
});
