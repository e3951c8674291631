import { statSync } from "node:fs";
import { request as sendHttpRequest } from "node:http";
import { createGate, mockCommand, mockHttpError, mockText, startModelServer } from "@glassbox/testing";
import { connectClient, connectInvitedUser, startWatchedChat } from "./support/client.ts";
import { filterEvents } from "./support/events.ts";
import { expect, getButton, getTranscript, matchEach, sendMessage, startNewChat, test } from "./support/fixtures.ts";
import { API_KEY } from "./support/test-env.ts";

// apps/server/src/chats/model-requests.test.ts covers every kind of retry on every API.
test("the bundle runs a turn on the API that GLASSBOX_MODEL_API selects", async ({ testEnv }) => {
  for (const api of ["completions", "responses", "anthropic"]) {
    testEnv.env.GLASSBOX_MODEL_API = api;
    expect(await testEnv.runCli("run", "Go."), api).toMatchObject({ code: 0, stdout: "Done.\n" });
  }
  expect(testEnv.model.requests.map(({ url }) => url)).toEqual([
    "/v1/chat/completions",
    "/v1/responses",
    "/v1/messages",
  ]);
});

test("the bundle sends a request for a remote model through HTTP_PROXY", async ({ testEnv }) => {
  const proxy = await testEnv.startHttpServer((request, response) => {
    const { method, headers, url = "" } = request;
    const target = new URL(new URL(url).pathname, testEnv.model.baseUrl);
    request.pipe(
      sendHttpRequest(target, { method, headers }, (upstream) =>
        upstream.pipe(response.writeHead(upstream.statusCode ?? 502, upstream.headers)),
      ),
    );
  });
  Object.assign(testEnv.env, { HTTP_PROXY: proxy.url, OPENAI_BASE_URL: "http://model.example.test/v1" });
  expect(await testEnv.runCli("run", "Go.")).toMatchObject({ code: 0, stdout: "Done.\n" });
  expect(proxy.requestUrls).toContain("http://model.example.test/v1/chat/completions");
});

test("a stream that stalls for GLASSBOX_STALL_SECONDS is retried", async ({ testEnv }) => {
  testEnv.env.GLASSBOX_STALL_SECONDS = "0.3";
  testEnv.model.enqueueResponses(mockText("Thinking", { interruption: "hang" }));
  const { code, events } = await testEnv.runTurn();
  expect([code, filterEvents(events, "reply.failed").map(({ error }) => error?.code)]).toEqual([
    0,
    ["model_stream_stalled"],
  ]);
});

test("the page shows the retries, usage and timing of requests", async ({ testEnv, page }) => {
  testEnv.model.routes["/v1/models"] = () => ({ data: [{ id: "small", context_length: 50_000 }] });
  const { link, origin } = await testEnv.startServer();
  await page.goto(link);

  await test.step("the page counts down to a retry, shows an error's hint, and Retry repeats the same request", async () => {
    testEnv.model.enqueueResponses(
      mockHttpError(429, { error: "Slow down. ".repeat(25) }, { "retry-after": "3" }),
      mockHttpError(402, { error: "Insufficient Balance" }),
      mockText("Back."),
    );
    await sendMessage(page, "Hello.");
    for (const seconds of [2, 1]) await expect(page.getByRole("timer")).toHaveText(`Retrying in ${seconds} s`);
    await expect(page.getByRole("alert")).toContainText(/Insufficient Balance\s+Top up/);
    await getButton(page, "Retry").click();
    await expect(getTranscript(page)).toContainText("Back.");
    await expect(getButton(page, "Retry")).toBeHidden();
    await page.setViewportSize({ width: 375, height: 700 });
    await expect
      .poll(() => page.getByText("Slow down").evaluate((line) => line.scrollHeight - line.clientHeight))
      .toBe(0);
    expect(new Set(testEnv.model.requests.map(({ raw }) => raw)).size).toBe(1);
    await page.setViewportSize({ width: 1440, height: 900 });
  });

  await test.step("the Inspector shows tokens, cost, the context window, timing and new messages", async () => {
    await startNewChat(page);
    const usage = { input: 10_000, cached: 4000, output: 500 };
    testEnv.model.enqueueResponses(
      { ...mockCommand("echo from-the-tool"), usage },
      mockText("Seen.", { usage }),
      mockText("Priced.", { usage }),
    );

    await sendMessage(page, "Look.");
    await getButton(page, "context 21%").click();
    const panel = page.getByRole("tabpanel", { name: "Inspector" });
    await expect(panel).toContainText("tokens in20,000cached8,000tokens out1,000costunknown");
    await expect(panel.getByRole("region", { name: "Context window" })).toContainText(/10\.5K of 50K.*Tool results/);
    await panel.getByRole("button", { name: /run_command/ }).click();
    await expect(panel.getByRole("list", { name: "Timing" })).toContainText(/To first token.*run_command/);
    await getButton(page, "Next request").click();
    await expect(panel).toContainText(/The first 2 messages are unchanged.*Exit code 0\.↵\sfrom-the-tool/s);
    await panel.getByRole("tab", { name: "Raw response" }).click();
    await expect(panel).toContainText('"content":"Seen."');

    const price = { input: 10, cached: 1, output: 100 };
    await (await connectClient(origin)).sendCommand({
      type: "model.save",
      baseUrl: testEnv.model.baseUrl,
      model: "small",
      price,
    });
    await sendMessage(page, "Again.");
    await expect(getButton(page, "context 21% · ≥ $0.11")).toBeVisible();
  });
});

test("the owner adds a second provider, and a chat switches to it during a turn", async ({ testEnv, page }) => {
  using secondProvider = await startModelServer();
  const midpointGate = createGate();
  testEnv.model.enqueueResponses(mockCommand("echo one"), {
    ...mockCommand("echo two"),
    reasoning: "First's thought.",
    midpointGate,
  });
  await page.goto((await testEnv.startServer()).link);
  await getButton(page, "Settings").click();
  await getButton(page, "Add a model").click();
  await page.getByText("Advanced").click();
  const fieldValues = {
    "Base URL": secondProvider.baseUrl,
    "API key": "second-key-0123",
    Model: "claude",
    "Output limit": "8k",
    Headers: "X-Token: header-secret",
    "Extra body fields": "{top_k: 5}",
  };
  for (const [label, value] of Object.entries(fieldValues)) await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole("radio", { name: "Anthropic Messages" }).check();
  await getButton(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("one JSON object");
  await page.getByLabel("Extra body fields").fill('{"top_k": 5}');
  await getButton(page, "Save").click();
  // Saving with an empty key and header value retains the stored ones.
  await getButton(page, "Edit claude").click();
  await expect(page.getByLabel("Headers")).toHaveValue("X-Token: ");
  await getButton(page, "Save").click();
  await page.getByRole("tab", { name: "Instructions" }).click();
  await page.getByLabel("Instructions for all workspaces").fill("注释用中文。");
  await getButton(page, "Save").click();
  await expect(page.getByText("Saved")).toBeVisible();
  await page.keyboard.press("Escape");

  await sendMessage(page, "Begin.");
  await expect.poll(() => testEnv.model.requests.length).toBe(2);
  await getButton(page, "Model: small").click();
  await page.getByRole("menuitemradio", { name: "claude" }).click();
  await expect(getTranscript(page)).toContainText("switched the model to claude");
  midpointGate.open();
  await expect(getTranscript(page)).toContainText("Done.");
  const request = secondProvider.getRequest(0);
  expect(request).toMatchObject({
    max_tokens: 8000,
    top_k: 5,
    headers: { "x-api-key": "second-key-0123", "x-token": "header-secret" },
  });
  expect([secondProvider.getToolResults(), secondProvider.validationErrors, request.messages[0]?.content]).toEqual([
    matchEach(/one/, /two/),
    [],
    expect.stringContaining("注释用中文。"),
  ]);
  expect(JSON.stringify(request)).not.toMatch(new RegExp(`First's thought|${API_KEY}`));
});

test("keys and header values are never returned to a client or sent to another host", async ({ testEnv }) => {
  testEnv.env.OPENAI_API_KEY = undefined;
  const { origin } = await testEnv.startServer();
  const { sendCommand } = await connectClient(origin);
  const draft = { baseUrl: `${testEnv.model.baseUrl}/`, model: "large", headers: { "X-Token": "header-secret" } };
  await sendCommand({ type: "model.save", ...draft, apiKey: "saved-key-0123" });
  const settings = (await sendCommand({ type: "settings.get" })).result;
  const otherHostDraft = {
    ...draft,
    id: settings.models[1]?.id,
    baseUrl: testEnv.model.baseUrl.replace("127.0.0.1", "localhost"),
  };
  expect(await sendCommand({ type: "model.test", ...otherHostDraft, headers: { "X-Token": "" } })).toMatchObject({
    category: "invalid",
  });
  await sendCommand({ type: "model.test", ...otherHostDraft, headers: {} });
  expect(testEnv.model.getRequest(0).headers.authorization).toBeUndefined();

  testEnv.model.enqueueResponses(mockCommand("echo saved-key-$((1-1))123 header-$(echo secret)", { outside: true }));
  const chat = await startWatchedChat(origin);
  await chat.answerAllApprovals();
  const editor = await connectInvitedUser(testEnv, origin, "editor");
  expect(await editor.sendCommand({ type: "settings.get" })).toMatchObject({ category: "forbidden" });
  expect(JSON.stringify([settings, editor.overview, chat.events])).not.toMatch(
    new RegExp(`saved-key-0123|header-secret|${API_KEY}`),
  );
  expect(statSync(testEnv.tempDir.resolvePath("data/glassbox.db")).mode & 0o077).toBe(0);
});
