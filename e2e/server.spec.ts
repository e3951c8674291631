import type { CommandResponse, MessageReceipt, TurnReply } from "@glassbox/protocol";
import { createGate, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { connectClient, startWatchedChat } from "./support/client.ts";
import { runEnduranceTest } from "./support/endurance.ts";
import { expect, test } from "./support/fixtures.ts";
import { OWNER_TOKEN } from "./support/test-env.ts";

/** Sends a POST if `body` is given, and otherwise a GET. */
async function callApi<Body>(url: string, body?: object): Promise<{ status: number; body: Body }> {
  const headers = { authorization: `Bearer ${OWNER_TOKEN}`, "content-type": "application/json" };
  const response = await fetch(url, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  return { status: response.status, body: (await response.json()) as Body };
}

test("the server serves the page and the REST API", async ({ testEnv }) => {
  const { origin } = await testEnv.startServer();

  await test.step("the page is served with a content security policy", async () => {
    const { status, headers } = await fetch(origin);
    expect(status).toBe(200);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'none';script-src 'self';style-src 'self';/);
  });

  await test.step("the REST API starts, steers and stops a chat, and returns its reply and events", async () => {
    testEnv.model.enqueueResponses(
      mockCommand("true"),
      mockText("One."),
      mockToolCall("git", { args: ["reset", "--hard"] }),
    );
    const first = await callApi<TurnReply>(`${origin}/api/chats`, { text: "Go.", wait: true });
    expect(first).toMatchObject({ status: 200, body: { outcome: "done", reply: "One." } });
    const chatUrl = `${origin}/api/chats/${first.body.chatId}`;
    const { status, body: receipt } = await callApi<MessageReceipt>(`${chatUrl}/messages`, { text: "More." });
    const fetchOutcome = async () => (await callApi<TurnReply>(`${chatUrl}/reply?seq=${receipt.seq}`)).body.outcome;
    expect([status, await fetchOutcome()]).toEqual([202, "asking"]);
    expect(await callApi(`${chatUrl}/stop`, {})).toEqual({ status: 200, body: null });
    expect(await fetchOutcome()).toBe("stopped");
    expect((await callApi(`${chatUrl}/events?after=${receipt.seq - 1}&limit=1`)).body).toMatchObject([
      { text: "More." },
    ]);
  });

  await test.step("a message that is sent during the last response continues the turn", async () => {
    const midpointGate = createGate();
    testEnv.model.enqueueResponses(
      mockText("The first answer, at some length.", { midpointGate }),
      mockText("The second."),
    );
    const run = testEnv.spawnCli(["run", "One.", "--json"]);
    await expect.poll(() => run.getEvents().some(({ type }) => type === "text.delta")).toBe(true);
    const messagesUrl = `${origin}/api/chats/${run.getEvents()[0]?.chatId}/messages`;
    expect((await callApi(messagesUrl, { text: "Two." })).status).toBe(202);
    midpointGate.open();
    expect((await run.exited).code).toBe(0);
    expect(
      testEnv.model
        .getRequest()
        .messages.slice(1)
        .map(({ content }) => content),
    ).toEqual([expect.stringMatching(/^One\.\n\n\[Environment:/), "The first answer, at some length.", "Two."]);
    expect(run.getEvents().filter(({ type }) => type === "run.finished")).toHaveLength(1);
  });
});

test("subscriptions report a background process, its preview and an external file change", async ({ testEnv }) => {
  const { origin } = await testEnv.startServer();
  const { socket, overview, sendCommand } = await connectClient(origin);
  const workspaceId = overview.startWorkspaceId;
  const results: Record<string, unknown> = {};
  socket.on("subscription", ({ subscriptionId, response }: { subscriptionId: string; response: CommandResponse }) => {
    results[subscriptionId] = response.ok ? response.result : response.message;
  });
  for (const type of ["processes.list", "previews.list", "files.revision"] as const)
    await sendCommand({ type: "subscription.start", subscriptionId: type, query: { type, workspaceId } });
  await expect
    .poll(() => results)
    .toEqual({ "processes.list": [], "previews.list": [], "files.revision": expect.any(Number) });

  testEnv.model.enqueueResponses(
    mockCommand("node -e 'http.createServer((_, r) => r.end()).listen(5173)'", { background: true }),
  );
  await (await startWatchedChat(origin)).waitForEvent("run.finished");
  await expect
    .poll(() => results)
    .toMatchObject({
      "processes.list": [{ running: true, ports: [5173] }],
      "previews.list": [{ sandboxPort: 5173 }],
    });
  const revision = Number(results["files.revision"]);
  testEnv.workspace.writeFiles({ "new.txt": "new" });
  await expect.poll(() => results["files.revision"]).toBeGreaterThan(revision);
});

test("clients that reconnect while the model fails all end with the stored transcript", async ({ testEnv }) => {
  const { origin } = await testEnv.startServer();
  const { eventCount } = await runEnduranceTest(testEnv, origin, { chats: 4, clients: 12, ms: 5000 });
  expect(eventCount).toBeGreaterThan(20);
});

test("a command that is sent twice runs once, also across a restart", async ({ testEnv }) => {
  const server = await testEnv.startServer();
  const first = await connectClient(server.origin);
  const command = { type: "chat.start", workspaceId: first.overview.startWorkspaceId, text: "Once." } as const;
  const [response, duplicateResponse] = await Promise.all([
    first.sendCommand(command, "same"),
    first.sendCommand(command, "same"),
  ]);
  expect(response.ok).toBe(true);
  expect(duplicateResponse).toEqual(response);
  await server.stop();
  const second = await connectClient((await testEnv.startServer()).origin);
  expect(await second.sendCommand(command, "same")).toEqual(response);
  expect((await second.sendCommand({ type: "chat.list" })).result).toHaveLength(1);
});

test("an API key is sent only to the base URL that it was set for", async ({ testEnv }) => {
  testEnv.env.OPENAI_MODEL = undefined;
  testEnv.env.OPENAI_BASE_URL = `${testEnv.model.baseUrl}/elsewhere`;
  const { sendCommand } = await connectClient((await testEnv.startServer()).origin);
  const settings = { baseUrl: testEnv.model.baseUrl, model: "small" };
  await sendCommand({ type: "model.test", ...settings });
  await sendCommand({ type: "model.save", ...settings, apiKey: "saved-key" });
  await sendCommand({ type: "model.save", ...settings, model: "large" });
  await testEnv.runTurn();
  // The model test sends two requests: one for a tool call, and one with its result.
  const authorizations = testEnv.model.requests.map(({ headers }) => headers.authorization ?? "none");
  expect(authorizations).toEqual(["none", "none", "Bearer saved-key"]);
});

test("a second server on the same home fails, but a stale server.json is ignored", async ({ testEnv }) => {
  const first = await testEnv.startServer();
  await expect(testEnv.startServer()).rejects.toThrow(`already running on this home, on port ${first.port}`);
  await first.stop("SIGKILL");
  expect((await testEnv.runTurn()).code).toBe(0);
  expect((await fetch(`${(await testEnv.startServer()).origin}/health`)).status).toBe(200);
});

test("a second server fails while the first is suspended, and when both start together", async ({ testEnv }) => {
  const starts = await Promise.allSettled([testEnv.startServer(), testEnv.startServer(), testEnv.startServer()]);
  const servers = starts.flatMap((start) => (start.status === "fulfilled" ? start.value : []));
  expect(servers).toHaveLength(1);
  servers[0]?.child.kill("SIGSTOP");
  try {
    await expect(testEnv.startServer()).rejects.toThrow(`already running on this home, on port ${servers[0]?.port}`);
  } finally {
    servers[0]?.child.kill("SIGCONT");
  }
});

test("shutdown records the running step as interrupted, not as stopped", async ({ testEnv }) => {
  const server = await testEnv.startServer();
  testEnv.model.enqueueResponses(mockCommand("touch started; sleep 60"));
  const run = testEnv.spawnCli(["run", "Wait.", "--json"]);
  await expect.poll(() => testEnv.workspace.exists("started")).toBe(true);
  expect((await server.stop("SIGINT")).code).toBe(0);
  expect((await run.exited).code).toBe(1);
  const { events } = JSON.parse((await testEnv.runCli("export", "--chat", run.getEvents()[0]?.chatId ?? "")).stdout);
  expect(events.slice(-2)).toMatchObject([{ outcome: "interrupted" }, { outcome: "interrupted" }]);
});
