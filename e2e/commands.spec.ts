import { readFileSync } from "node:fs";
import { type MockResponse, mockCommand, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { startWatchedChat } from "./support/client.ts";
import {
  expect,
  getButton,
  getStep,
  matchEach,
  sendMessage,
  startNewChat,
  test,
  WAIT_FOR_GO_FILE,
} from "./support/fixtures.ts";

const SERVER_COMMAND = `node -e 'http.createServer((request, response) => { console.log("GET", request.url); response.end("up") }).listen(5000, () => console.log("ready"))'`;

const findProcessId = ({ messages }: { messages: unknown[] }): string | undefined =>
  JSON.stringify(messages).match(/(?:process |id=)([\da-f]{6})/)?.[1];

test("commands run without a terminal, and the model can read and stop them", async ({ testEnv }) => {
  const { runToolCalls } = await startSession(testEnv);

  await test.step("the model starts a server, reads its new output, and stops it", async () => {
    const results = await runToolCalls(
      mockCommand(SERVER_COMMAND, { background: true }),
      mockCommand("curl -s localhost:5000/page"),
      (request) => mockToolCall("read_output", { id: findProcessId(request) }),
      (request) => mockToolCall("stop_process", { id: findProcessId(request) }),
      mockCommand("curl -s localhost:5000"),
    );
    expect(results).toEqual(
      matchEach(/listening on port 5000\.\nready$/, /up$/, /5000\.\nGET \/page$/, /^Stopped/, /^Exit code 7\.$/),
    );
  });

  await test.step("the omitted part of a long output can be read from the reported offset", async () => {
    const [excerpt = "", nextPage = ""] = await runToolCalls(mockCommand("seq 1 50000"), (request) =>
      mockToolCall("read_output", {
        id: findProcessId(request),
        offset: Number(String(request.messages.at(-1)?.content).match(/offset=(\d+)/)?.[1]),
      }),
    );
    const lastHeadLine = Number(excerpt.match(/(\d+)\n\[\d+ characters omitted/)?.[1]);
    expect(nextPage.split("\n").slice(0, 2)).toEqual([
      `[Lines ${lastHeadLine + 1}-${lastHeadLine + 500} of 50000]`,
      String(lastHeadLine + 1),
    ]);
  });

  await test.step("run_code runs JavaScript and Python", async () => {
    const mockRunCode = (language: string, code: string): MockResponse => mockToolCall("run_code", { language, code });
    const results = await runToolCalls(
      mockRunCode("javascript", 'import { sep } from "node:path"; console.log(await Promise.resolve(sep), 2n ** 64n)'),
      mockRunCode("python", "print('你好', 7 // 2)"),
      mockRunCode("javascript", "-1"),
      mockRunCode("python", "2**100"),
      mockRunCode("python", "import nope"),
    );
    expect(results).toEqual([
      "Exit code 0.\n/ 18446744073709551616n",
      "Exit code 0.\n你好 3",
      "Exit code 0.\n-1",
      "Exit code 0.\n1267650600228229401496703205376",
      expect.stringMatching(/No module named 'nope'$/),
    ]);
  });

  await test.step("a Node program that is started through a symbolic link, as npm's binaries are, resolves its own modules", async () => {
    testEnv.workspace.writeFiles({ "real/bin/cli.js": 'require("../lib.js")', "real/lib.js": 'console.log("found")' });
    expect(await runToolCalls(mockCommand("ln -s real/bin/cli.js link.js; node link.js"))).toEqual([
      "Exit code 0.\nfound",
    ]);
  });

  await test.step("no command waits for a terminal, a pager or an editor", async () => {
    const commit = "git init -q . && git -c user.name=T -c user.email=t@example.com commit --allow-empty";
    const results = await runToolCalls(
      mockCommand("read a < /dev/tty"),
      mockCommand("seq 500 | $PAGER | tail -n 1"),
      mockCommand(commit),
    );
    expect(results).toEqual(matchEach(/^Exit code 1/, /500$/, /empty commit message/));
  });
});

test("the page shows a command's output and its background process", async ({ testEnv, page }) => {
  await page.goto((await testEnv.startServer()).link);

  await test.step("output has colors in the page, but not for the model or when it is redirected", async () => {
    testEnv.model.enqueueResponses(
      mockCommand(`node -p 41 > n; echo $(node -p 42) | cat -v; node -p 43; ${WAIT_FOR_GO_FILE}`),
    );
    await sendMessage(page, "Count.");
    await expect(getStep(page, "run_command", "running").locator(".text-warning")).toHaveText("43");
    testEnv.workspace.writeFiles({ go: "" });
    await getStep(page, "run_command", "done").getByRole("button").click();
    await expect(getStep(page, "run_command", "done").locator(".text-warning")).toHaveText("43");
    await expect.poll(testEnv.model.getToolResults).toEqual(["Exit code 0.\n42\n43"]);
    expect(testEnv.workspace.readText("n")).toBe("41\n");
  });

  await test.step("a background process outlives its turn, appears in the Processes tab, and can be stopped there", async () => {
    await startNewChat(page);
    testEnv.model.enqueueResponses(
      mockCommand(SERVER_COMMAND, { background: true }),
      {},
      mockCommand("git init -q made"),
      {},
      mockCommand("curl -s localhost:5000/later"),
    );
    for (const text of ["Serve.", "Make a repository.", "Ask it."]) {
      await sendMessage(page, text);
      await expect(getButton(page, "Stop")).toBeHidden();
    }
    await page.getByRole("tab", { name: "Processes" }).click();
    const panel = page.getByRole("tabpanel", { name: "Processes" });
    await expect(panel).toContainText("GET /later");
    await expect(panel).toContainText("port 5000");
    await getButton(page, "End").click();
    await expect(panel).toContainText("stopped");
  });
});

test("a secret is masked in every event and command response, however it is printed", async ({ testEnv }) => {
  const secret = "pay_0123456789abcdefghij";
  testEnv.workspace.writeFiles({ "api/.env.local": `PAYMENT_KEY=${secret}\n` });
  testEnv.model.enqueueResponses(
    mockCommand("cut -d= -f2 api/.env.local | fold -w 5 | while read part; do printf $part; sleep 0.05; done"),
    mockCommand("git init -q . && git add -A"),
    mockToolCall("git", { args: ["diff", "--cached"] }),
    mockCommand("grep -r PAYMENT api", { outside: true }),
    mockCommand("grep -r PAYMENT api; sleep 30", { background: true }),
  );
  const chat = await startWatchedChat((await testEnv.startServer()).origin);
  await chat.answerAllApprovals();
  const { workspaceId } = chat;
  const responses = [
    await chat.sendCommand({ type: "files.read", workspaceId, path: "api/.env.local" }),
    await chat.sendCommand({ type: "processes.list", workspaceId }),
  ];
  for (const text of [
    ...testEnv.model.getToolResults().toSpliced(1, 1),
    ...responses.map((response) => JSON.stringify(response)),
  ])
    expect(text).toContain("[secret:PAYMENT_KEY]");
  expect(JSON.stringify([chat.events, responses])).not.toMatch(/pay_|56789/);
});

test("without a PID namespace, the runner kills its children when Glassbox is killed", async ({ testEnv }) => {
  testEnv.env.GLASSBOX_SANDBOX = "none";
  testEnv.model.enqueueResponses(mockCommand("echo $$ > pid; exec sleep 60", { background: true }));
  const server = await testEnv.startServer();
  await (await startWatchedChat(server.origin)).answerAllApprovals();
  const isAlive = (): boolean => {
    try {
      return !readFileSync(`/proc/${testEnv.workspace.readText("pid").trim()}/stat`, "utf8").includes(" Z ");
    } catch {
      // The entry in /proc disappears when the process is reaped.
      return false;
    }
  };
  expect(isAlive()).toBe(true);
  await server.stop("SIGKILL");
  await expect.poll(isAlive).toBe(false);
});

test("a replaced secret and a granted variable are masked by every runner, from the first step", async ({
  testEnv,
}) => {
  testEnv.env.SERVICE_TOKEN = "service-token-0123456789";
  testEnv.workspace.writeFiles({ ".env": "API_KEY=old_0123456789abcdef\n", note: testEnv.env.SERVICE_TOKEN });
  await testEnv.runCli("allow", "variable", "SERVICE_TOKEN");
  const results = await testEnv.runToolCalls(
    mockToolCall("read_file", { path: "note" }),
    mockCommand("git init -q . && git add .env && echo API_KEY= > .env"),
    mockToolCall("git", { args: ["diff"] }),
  );
  expect(results).toEqual(matchEach(/\[secret:SERVICE_TOKEN\]$/, /^Exit code 0/, /-API_KEY=\[secret:API_KEY\]/));
});
