import type { ServerResponse } from "node:http";
import type { AskUser } from "@glassbox/agent";
import { createGate } from "@glassbox/testing";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  createTestRegistry,
  HANDBOOK_PATH,
  listNames,
  POLLING,
  sendHandbookResponse,
  startHttpServer,
} from "./registry.fixture.ts";
import { createTrackerServer } from "./tracker-server.fixture.ts";

const TRACKER = { command: process.execPath, args: [`${import.meta.dirname}/tracker-server.fixture.ts`] };

function sendResult(response: ServerResponse, id: unknown, result: object): void {
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, result }));
}

test("a tool that deviates from the specification does not remove the server's other tools", async () => {
  const tools = [
    { name: "union", inputSchema: { anyOf: [{ type: "object", properties: { id: { type: "integer" } } }] } },
    { name: "bare", description: null, annotations: { readOnlyHint: "yes" } },
    { name: "lookup", inputSchema: { type: "object", properties: [], required: null }, outputSchema: { type: "list" } },
    { description: "It has no name." },
  ];
  const { url } = await startHttpServer((_, response, message) =>
    message?.method === "tools/list"
      ? sendResult(response, message.id, { tools })
      : sendHandbookResponse(response, message),
  );
  const { registry, callTool } = await createTestRegistry({ mcpServers: { book: { url } } });
  expect((await callTool("lookup", { topic: "x" })).text).toMatch(/^About x/);
  expect(await registry.getTools()).toMatchObject([
    { name: "book__union", parameters: { type: "object", properties: { id: { type: "integer" } } } },
    { name: "book__bare", readOnly: false },
    { name: "book__lookup" },
  ]);
});

test.each([
  [404, ""],
  [400, "Bad Request: No valid session ID provided"],
])("a session that expires with %i is renewed, and the call runs once", async (status, body) => {
  let sessionId = 0;
  let callCount = 0;
  const { url } = await startHttpServer((request, response, message) => {
    if (message?.method === "initialize") response.setHeader("mcp-session-id", String(++sessionId));
    else if (message && sessionId && request.headers["mcp-session-id"] !== String(sessionId))
      return response.writeHead(status).end(body);
    if (message?.method === "tools/call") callCount++;
    return sendHandbookResponse(response, message);
  });
  const { waitForState, callTool } = await createTestRegistry({ mcpServers: { book: { url } } });
  await waitForState("ready");
  sessionId++;
  expect((await callTool("lookup", { topic: "x" })).text).toMatch(/^About x/);
  expect(callCount).toBe(1);
});

test("a call fails when its response stream ends without a result", async () => {
  const { url } = await startHttpServer((_, response, message) =>
    message?.method === "tools/call"
      ? response.writeHead(200, { "content-type": "text/event-stream" }).end()
      : sendHandbookResponse(response, message),
  );
  const { callTool } = await createTestRegistry({ mcpServers: { book: { url } } });
  expect(await callTool("lookup")).toMatchObject({ failed: true, text: expect.stringContaining("stream ended") });
});

test("the legacy notification stream is reopened", async () => {
  const streams: ServerResponse[] = [];
  const { url } = await startHttpServer((_, response, message) => {
    if (message) return sendHandbookResponse(response, message);
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    if (streams.push(response) < 3) response.end();
  });
  await (await createTestRegistry({ mcpServers: { book: { url } } })).waitForState("ready");
  await expect.poll(() => streams.length, POLLING).toBe(3);
});

test("a subscription is reopened, and delivers later changes of the tools", async () => {
  const streams: ServerResponse[] = [];
  const toolNames: string[] = [];
  const handler = createMcpHandler(() => createTrackerServer(toolNames));
  const { url } = await startHttpServer((request, response, message) => {
    if (message?.method === "subscriptions/listen") streams.push(response);
    return toNodeHandler(handler)(request, response, message);
  });
  const { registry, waitForState } = await createTestRegistry({ mcpServers: { tracker: { url } } });
  const waitForTool = (name: string): Promise<void> =>
    expect.poll(async () => listNames(await registry.getTools()), POLLING).toContain(`tracker__${name}`);
  await waitForState("ready");
  toolNames.push("missed");
  streams[0]?.destroy();
  await waitForTool("missed");
  await expect.poll(() => streams[1]?.headersSent, POLLING).toBe(true);
  toolNames.push("notified");
  handler.notify.toolsChanged();
  await waitForTool("notified");
});

test("a connection is not reused, even if the server offers to keep it alive", async () => {
  const sockets: unknown[] = [];
  const { url } = await startHttpServer(({ socket }, response, message) => {
    sockets.push(socket);
    sendHandbookResponse(response.setHeader("connection", "keep-alive"), message);
  });
  const { callTool } = await createTestRegistry({ mcpServers: { book: { url } } });
  expect((await callTool("lookup", { topic: "x" })).text).toMatch(/^About x/);
  expect(new Set(sockets).size).toBe(sockets.length);
});

test("a remote server is reached through the proxy", async () => {
  const requestUrls = new Set<string | undefined>();
  const { url } = await startHttpServer((request, response, message) => {
    requestUrls.add(request.url);
    sendHandbookResponse(response, message);
  });
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  vi.stubEnv("http_proxy", url);
  const { callTool } = await createTestRegistry({ mcpServers: { book: { url: "http://book.invalid/mcp" } } });
  expect((await callTool("lookup", { topic: "x" })).text).toMatch(/^About x/);
  expect([...requestUrls]).toEqual(["http://book.invalid/mcp"]);
});

test.each([
  ["exits on", 'read -r line; case "$line" in *server/discover*) exit 1;; esac; { echo "$line"; cat; } | "$0" "$1"'],
  ["ignores", 'read -r line; cat | "$0" "$1"'],
])("a legacy command that %s the discovery request connects", async (_, script) => {
  const book = { command: "sh", args: ["-c", script, process.execPath, HANDBOOK_PATH] };
  const { callTool } = await createTestRegistry({ mcpServers: { book } });
  expect((await callTool("lookup", { topic: "x" })).text).toMatch(/^About x/);
});

test("a command with only the current protocol connects, and each of its questions reaches the turn that caused it", async () => {
  const { callTool } = await createTestRegistry({ mcpServers: { tracker: TRACKER } });
  const bothAsked = createGate();
  const messages: string[] = [];
  const createAnswerer =
    (days: string): AskUser =>
    async ({ elicitation }) => {
      if (messages.push(`${days}: ${elicitation?.message}`) === 2) bothAsked.open();
      await bothAsked;
      return [days, "api"];
    };
  const results = await Promise.all(
    ["1", "2"].map((days) => callTool("assign", { ticket: `T${days}` }, createAnswerer(days))),
  );
  expect(messages.sort()).toEqual(["1: Assign T1", "2: Assign T2"]);
  expect(results.map(({ text }) => JSON.parse(text))).toEqual([1, 2].map((days) => ({ days, team: "api" })));
});
