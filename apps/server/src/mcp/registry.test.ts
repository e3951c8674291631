import type { ServerResponse } from "node:http";
import { expect, test } from "vitest";
import { handleMessage } from "./handbook-server.fixture.ts";
import {
  createHandbookConfig,
  createTestRegistry,
  HANDBOOK_PATH,
  listNames,
  POLLING,
  sendHandbookResponse,
  startHttpServer,
} from "./registry.fixture.ts";

test("a slow server's tools are offered once it is ready", async () => {
  const { home, registry, getStatus, waitForState } = await createTestRegistry({
    mcpServers: { book: createHandbookConfig({ READY_FILE: "ready" }) },
  });
  expect(await registry.getTools()).toEqual([]);
  expect(await getStatus()).toMatchObject({ state: "starting" });
  home.writeFiles({ ready: "" });
  await waitForState("ready");
  expect(listNames(await registry.getTools())).toEqual(["book__lookup", "book__publish", "book__crash"]);
});

test("a server with a Chinese name lists its tools by their own names", async () => {
  const { getStatus, waitForState } = await createTestRegistry({ mcpServers: { 手册: createHandbookConfig() } });
  await waitForState("ready");
  expect((await getStatus())?.tools.map(({ name }) => name)).toEqual(["lookup", "publish", "crash"]);
});

test("an editor's server starts in the home directory, to which the agent cannot write", async () => {
  const { home, registry } = await createTestRegistry({});
  const servers = { book: { command: process.execPath, args: [HANDBOOK_PATH] } };
  await registry.attachServers({ type: "mcp.attach", sessionChatId: "chat", servers });
  await expect.poll(() => registry.getTools(undefined, { id: "chat" }), POLLING).toHaveLength(3);
  const [lookup] = await registry.getTools(undefined, { id: "chat" });
  expect((await lookup?.call({ topic: "x" }))?.text).toBe(`About x, with undefined in ${home.root}`);
});

test("a crashed server reports its masked stderr, and the next turn restarts it", async () => {
  const { home, registry, getStatus, waitForState, callTool } = await createTestRegistry({
    mcpServers: { book: createHandbookConfig({ BOOK_TOKEN: "quincequince" }) },
  });
  expect(await callTool("crash")).toMatchObject({ failed: true });
  await waitForState("failed");
  const status = await getStatus();
  expect(status).toMatchObject({
    tools: [],
    error: { code: "mcp_connection_closed", params: { stderr: "Crashed with [secret:BOOK_TOKEN]" } },
  });
  expect(JSON.stringify(status)).not.toContain("quince");
  expect(home.readText("logs/mcp-book.log")).toContain("Crashed");
  await registry.getTools();
  await waitForState("ready");
});

test("a crash is detected while a child of the server is still running", async () => {
  const { waitForState, callTool } = await createTestRegistry({
    mcpServers: {
      book: { command: "sh", args: ["-c", 'sleep 60 >/dev/null & exec "$0" "$1"', process.execPath, HANDBOOK_PATH] },
    },
  });
  expect(await callTool("crash")).toMatchObject({ failed: true });
  await waitForState("failed");
});

test("the tool list is refreshed when the server reports a change", async () => {
  const { registry, callTool } = await createTestRegistry({ mcpServers: { book: createHandbookConfig() } });
  await callTool("lookup", { topic: "new tools" });
  await expect.poll(async () => listNames(await registry.getTools()), POLLING).toContain("book__added");
});

test.each([
  ["mcp_command_not_found", { command: "no-such-program" }],
  ["mcp_directory_not_found", { command: process.execPath, cwd: "missing" }],
  ["mcp_config_invalid", { serverUrl: "x" }],
])("a server that cannot start fails with %s", async (code, book) => {
  const { getStatus, waitForState } = await createTestRegistry({ mcpServers: { book } });
  await waitForState("failed");
  expect((await getStatus())?.error).toMatchObject({ code });
});

test("an HTTP server receives the configured headers", async () => {
  const { url } = await startHttpServer((request, response, message) =>
    sendHandbookResponse(response, request.headers["x-team"] === "ours" ? message : undefined),
  );
  const { callTool } = await createTestRegistry({ mcpServers: { 手册: { url, headers: { "x-team": "ours" } } } });
  expect(await callTool("lookup", { topic: "x" })).toMatchObject({
    text: expect.stringMatching(/^About x/),
    failed: false,
  });
});

test.each([
  ["is configured", "sse", "sse"],
  ["is the fallback at the same URL", "sse", undefined],
  ["is the fallback at /sse", "mcp", undefined],
])("a server is reached over SSE when that %s", async (_, path, type) => {
  let stream: ServerResponse | undefined;
  const { url } = await startHttpServer((request, response, message) => {
    if (request.headers["x-team"] !== "ours") return response.writeHead(401).end();
    if (request.method === "GET" && request.url === "/sse") {
      stream = response.writeHead(200, { "content-type": "text/event-stream" });
      return stream.write("event: endpoint\ndata: /messages\n\n");
    }
    if (!message || request.url !== "/messages") return response.writeHead(404).end();
    const body = handleMessage(message);
    if (body) stream?.write(`data: ${body}\n\n`);
    return response.writeHead(202).end();
  });
  const { callTool } = await createTestRegistry({
    mcpServers: { book: { url: url + path, type, headers: { "x-team": "ours" } } },
  });
  expect((await callTool("lookup", { topic: "x" })).text).toMatch(/^About x/);
});

test("a call fails as soon as its HTTP server dies", async () => {
  const { url, server } = await startHttpServer((_, response, message) => {
    if (message?.method !== "tools/call") return sendHandbookResponse(response, message);
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .write(": waiting\n\n", () => server.close().closeAllConnections());
  });
  const { callTool } = await createTestRegistry({ mcpServers: { book: { url } } });
  expect(await callTool("lookup", { topic: "x" })).toMatchObject({ failed: true });
});

test("an HTTP server that has lost its session is reconnected at the next turn", async () => {
  let hasSession = false;
  const { url } = await startHttpServer((_, response, message) => {
    hasSession ||= message?.method === "initialize";
    if (hasSession || !message) sendHandbookResponse(response, message);
    else response.writeHead(400, { "content-type": "application/json" }).end("{}");
  });
  const { registry, waitForState, callTool } = await createTestRegistry({ mcpServers: { book: { url } } });
  await waitForState("ready");
  hasSession = false;
  expect(await callTool("lookup", { topic: "x" })).toMatchObject({ failed: true });
  await waitForState("failed");
  await registry.getTools();
  await waitForState("ready");
});

test("web_search is offered only when a service is configured", async () => {
  const requestUrls: (string | undefined)[] = [];
  const { url } = await startHttpServer((request, response) => {
    requestUrls.push(request.url);
    const results = [{ url: "https://example.com/a", title: "A page", content: "Words." }];
    response.end(request.url?.includes("html") ? "<html>" : JSON.stringify({ results }));
  });
  const { home, registry } = await createTestRegistry({});
  expect(await registry.getTools()).toEqual([]);
  home.writeFiles({ "config.json": JSON.stringify({ searxng: url }) });
  const [tool] = await registry.getTools();
  expect(tool?.name).toBe("web_search");
  expect(await tool?.call({ query: "a&b 中" })).toEqual({ text: "- A page <https://example.com/a>\n  Words." });
  expect(requestUrls).toEqual(["/search?q=a%26b+%E4%B8%AD&format=json"]);
  await expect(tool?.call({ query: "html" })).rejects.toMatchObject({ code: "web_search_response_invalid" });
  await expect(tool?.call({ query: " " })).rejects.toMatchObject({ code: "web_search_query_invalid" });
});
