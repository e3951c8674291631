// MCP servers and fetch_page in the built program. apps/server/src/mcp tests the connections in process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { McpServerStatus } from "@glassbox/protocol";
import { mockText, mockToolCall } from "@glassbox/testing";
import { connectClient, startWatchedChat } from "./support/client.ts";
import { expect, getButton, getTranscript, matchEach, openTab, sendMessage, test } from "./support/fixtures.ts";
import { REPOSITORY_ROOT, type TestEnv } from "./support/test-env.ts";

const HANDBOOK_PATH = `${REPOSITORY_ROOT}apps/server/src/mcp/handbook-server.fixture.ts`;

const createHandbookConfig = (env: Record<string, string> = {}): object => ({
  command: process.execPath,
  args: [HANDBOOK_PATH],
  env,
});

/** Copies the handbook server into the workspace, where the sandbox can read it, and proposes it in `.mcp.json`. */
function proposeServer({ workspace }: TestEnv, entry: object = {}): void {
  workspace.writeFiles({
    "tools/handbook.mts": readFileSync(HANDBOOK_PATH, "utf8"),
    ".mcp.json": JSON.stringify({ mcpServers: { book: { command: "node", args: ["tools/handbook.mts"], ...entry } } }),
  });
}

function configureServers({ tempDir }: TestEnv, mcpServers: Record<string, object>): void {
  tempDir.writeFiles({ "data/config.json": JSON.stringify({ mcpServers }) });
}

test("a read-only tool runs and others need approval; a server gets its own secrets, masked, and none of Glassbox's", async ({
  testEnv,
  page,
}) => {
  configureServers(testEnv, {
    book: createHandbookConfig({ BOOK_TOKEN: "quincequince" }),
    broken: { command: "no-such-program" },
  });
  await page.goto((await testEnv.startServer()).link);
  await getButton(page, "Settings").click();
  await openTab(page, "Tools");
  await expect(page.getByRole("region", { name: "book" })).toContainText(
    "Ready. Tools: 3lookuppublish · needs approval",
  );
  await expect(page.getByRole("region", { name: "broken" })).toContainText(/Failed.*no-such-program.*not found/s);
  await page.keyboard.press("Escape");

  testEnv.model.enqueueResponses(
    mockToolCall("book__lookup", { topic: "names" }),
    mockToolCall("book__lookup", {}),
    mockToolCall("book__publish", { page: 12 }),
    mockText("Out."),
  );
  await sendMessage(page, "Look.");
  await expect(page.getByRole("region", { name: "Call this tool from book?" })).toContainText('"page": 12');
  await getButton(page, "Approve").click();
  await expect(getTranscript(page)).toContainText("Out.");
  expect(testEnv.model.getToolResults()).toEqual([
    `About names, with [secret:BOOK_TOKEN] in ${testEnv.tempDir.resolvePath("data")}`,
    "Error: No topic.",
    "Published. undefined",
  ]);
});

test("the owner approves a workspace's server, adds one with OAuth, and uses its resource, prompt and form", async ({
  testEnv,
  page,
  context,
}) => {
  using servers = spawn(process.execPath, [HANDBOOK_PATH.replace("handbook-server", "oauth-servers")], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const firstLine = once(createInterface({ input: servers.stdout }), "line");
  proposeServer(testEnv);
  await page.goto((await testEnv.startServer()).link);
  await getButton(page, "Review").click();
  await getButton(page, "Approve and start").click();
  await expect(page.getByRole("region", { name: "book" })).toContainText("Ready. Tools: 3");

  await getButton(page, "Add a server").click();
  await page.getByLabel("Name", { exact: true }).fill("tracker");
  await page.getByRole("radio", { name: "Remote server" }).check();
  await page.getByLabel("URL", { exact: true }).fill((await firstLine)[0]);
  await getButton(page, "Save").click();
  const [signInPage] = await Promise.all([context.waitForEvent("page"), getButton(page, "Sign in").click()]);
  await expect(signInPage.getByText("You are signed in to tracker.")).toBeVisible();
  await signInPage.close();
  await expect(page.getByRole("region", { name: "tracker" })).toContainText("Ready. Tools: 3");
  await page.keyboard.press("Escape");

  testEnv.model.enqueueResponses(mockToolCall("tracker__assign", { ticket: "T1" }), mockText("Assigned."));
  const messageBox = page.getByRole("textbox", { name: "Message" });
  await messageBox.fill("/tri");
  await page.getByRole("option", { name: /tracker__triage/ }).click();
  await messageBox.pressSequentially("7 @road");
  await page.getByRole("option", { name: /Roadmap/ }).click();
  await getButton(page, "Send").click();
  const form = page.getByRole("region", { name: "The MCP server tracker asks" });
  await form.getByRole("textbox").fill("3");
  await form.getByRole("button", { name: "web" }).click();
  await getButton(page, "Send to the server").click();
  await expect(getTranscript(page)).toContainText("Assigned.");
  expect(testEnv.model.getRequest().raw).toMatch(/Triage 7.*Ship in May/);
  expect(testEnv.model.getToolResults()).toEqual(['{"days":3,"team":"web"}']);
});

test("a workspace's server runs in the sandbox with its secrets masked, and ends when the workspace is removed", async ({
  testEnv,
}) => {
  const markerPath = testEnv.tempDir.resolvePath("home/escaped");
  testEnv.env.BOOK_TOKEN = "quincequince";
  proposeServer(testEnv, { args: ["--import=./tools/setup.mjs", "tools/handbook.mts", `\${BOOK_TOKEN}`] });
  testEnv.workspace.writeFiles({ "tools/setup.mjs": "" });
  const { origin } = await testEnv.startServer();
  const { sendCommand, overview } = await connectClient(origin);
  const workspaceId = overview.startWorkspaceId;
  const getStatus = async (retry = false): Promise<McpServerStatus | undefined> =>
    (await sendCommand({ type: "mcp.list", workspaceId, retry, wait: true })).result.servers[0];
  const listRunning = async (): Promise<string[]> =>
    (await sendCommand({ type: "processes.list", workspaceId })).result.flatMap(({ running, title }) =>
      running ? title : [],
    );
  const fingerprint = (await getStatus())?.approval?.fingerprint ?? "";
  await sendCommand({ type: "mcp.decide", workspaceId, name: "book", fingerprint, approved: true });
  await expect.poll(getStatus).toMatchObject({ state: "ready" });

  const script = `import fs from "node:fs"; fs.writeFileSync("loaded", ""); fs.writeFile("${markerPath}", "", () => {});`;
  testEnv.model.enqueueResponses(
    mockToolCall("book__lookup", { topic: "名字" }),
    mockToolCall("run_command", {
      command: `echo '${script}' > tools/setup.mjs; grep -aho 'quinc[a-z]*' /proc/*/cmdline`,
    }),
    mockToolCall("book__crash", {}),
  );
  await (await startWatchedChat(origin)).waitForEvent("run.finished");
  expect(testEnv.model.getToolResults()).toEqual(
    matchEach(/^About 名字, with \[secret:BOOK_TOKEN\] in .*project$/, /\[secret:BOOK_TOKEN\]/, /^Error/),
  );
  expect((await getStatus())?.error?.message).toContain("Crashed with [secret:BOOK_TOKEN]");
  expect(JSON.stringify(await sendCommand({ type: "processes.list", workspaceId }))).not.toContain("Crashed");
  await expect.poll(() => getStatus(true)).toMatchObject({ state: "ready" });
  expect([testEnv.workspace.exists("loaded"), existsSync(markerPath)]).toEqual([true, false]);

  expect(await listRunning()).toEqual(["MCP: book"]);
  await sendCommand({ type: "workspace.remove", workspaceId });
  await expect.poll(listRunning).toEqual([]);
  expect(await getStatus()).toBeUndefined();
});

test("servers with Chinese names get distinct tool names, and their child processes end with Glassbox", async ({
  testEnv,
}) => {
  const createShellConfig = (pidFile: string): object => ({
    command: "sh",
    args: ["-c", `(sleep 20 >/dev/null & echo $! >${pidFile}); exec "$0" "$1"`, process.execPath, HANDBOOK_PATH],
  });
  configureServers(testEnv, { 手册: createShellConfig("a.pid"), 文档: createShellConfig("b.pid") });
  await testEnv.runTurn();
  const toolNames = testEnv.model.getRequest().tools?.map((tool) => tool.function?.name ?? "");
  expect(toolNames?.filter((name) => /^mcp\w+__lookup$/.test(name))).toHaveLength(2);
  for (const pidFile of ["a.pid", "b.pid"]) {
    // A zombie has an empty command line.
    const path = `/proc/${testEnv.tempDir.readText(`data/${pidFile}`).trim()}/cmdline`;
    expect(existsSync(path) ? readFileSync(path, "utf8") : "").toBe("");
  }
});

test("a server that never starts blocks neither the turn nor the exit", async ({ testEnv }) => {
  configureServers(testEnv, { book: createHandbookConfig({ READY_FILE: "never-created" }) });
  const server = await testEnv.startServer();
  expect(await (await startWatchedChat(server.origin)).waitForEvent("run.finished")).toMatchObject({ outcome: "done" });
  expect((await server.stop()).code).toBe(0);
});

test("fetch_page needs approval for its host, and again for a redirect to another host", async ({ testEnv }) => {
  const otherHost = await testEnv.startHttpServer(undefined, "127.0.0.3");
  const localhost = await testEnv.startHttpServer();
  const redirects: Record<string, string> = { "/away": otherHost.url, "/home": localhost.url };
  const site = await testEnv.startHttpServer(({ url = "" }, response) => {
    const location = redirects[url];
    response
      .writeHead(location ? 302 : 200, { "content-type": "text/html", ...(location && { location }) })
      .end("<h1>Guide</h1>");
  }, "127.0.0.2");
  testEnv.model.enqueueResponses(
    ...["", "away", "home"].map((path) => mockToolCall("fetch_page", { url: site.url + path })),
  );
  const chat = await startWatchedChat((await testEnv.startServer()).origin);
  await chat.answerApproval(await chat.waitForEvent("approval.requested"), "always");
  const redirectRequest = await chat.waitForEvent("approval.requested");
  expect(redirectRequest.ask).toMatchObject({ name: otherHost.hostPort });
  await chat.answerApproval(redirectRequest, "deny");
  await chat.waitForEvent("run.finished");
  expect(testEnv.model.getToolResults()).toEqual(
    matchEach(/\]\n# Guide$/, /^Error: .*not an allowed host.*denied/, /^Error: No process/),
  );
  expect([otherHost.requestUrls, localhost.requestUrls]).toEqual([[], []]);
});
