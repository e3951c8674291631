// MCP servers in whole turns.
import { mockToolCall } from "@glassbox/testing";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { type AgentApp, filterEvents, startAgentApp } from "../agent-app.fixture.ts";
import { POLLING, startHttpServer } from "./registry.fixture.ts";
import { createTrackerServer } from "./tracker-server.fixture.ts";

/** `onCall` receives the arguments of each tool call. */
async function startTrackerApp(
  toolNames: string[] = [],
  onCall = (_params: unknown): unknown => undefined,
): Promise<AgentApp> {
  const handleRequest = toNodeHandler(createMcpHandler(() => createTrackerServer(toolNames)));
  const { url } = await startHttpServer((request, response, message) => {
    if (message?.method === "tools/call") onCall(message.params?.arguments);
    return handleRequest(request, response, message);
  });
  const app = await startAgentApp();
  await app.owner.send({ type: "mcp.save", name: "tracker", config: { url } });
  await expect
    .poll(() => app.owner.send({ type: "mcp.list" }), POLLING)
    .toMatchObject({ servers: [{ state: "ready" }] });
  return app;
}

const getSentText = ({ model }: AgentApp): string => model.requests.findLast(({ tools }) => tools)?.raw ?? "";

test("a null argument reaches the server, and every image of a result reaches the model", async () => {
  const calls: unknown[] = [];
  await using app = await startTrackerApp([], (params) => calls.push(params));
  app.model.enqueueResponses(mockToolCall("tracker__chart", { owner: null }));
  await app.runTurn();
  expect(calls).toEqual([{ owner: null }]);
  expect(new Set(getSentText(app).match(/data:image\/png;base64,[^"]+/g)).size).toBe(2);
});

test("among 300 tools, one is offered once a search has found it, also in the next turn", async () => {
  await using app = await startTrackerApp(Array.from({ length: 300 }, (_, index) => `report_${index}`));
  const listOffered = (): string[] =>
    Array.from(
      getSentText(app).matchAll(/"function":\{"name":"(tracker__\w+|search_tools)","description"/g),
      ([, name = ""]) => name,
    );
  const { chatId } = await app.runTurn();
  expect(listOffered()).toEqual(["search_tools"]);
  app.model.enqueueResponses(
    mockToolCall("search_tools", { query: "read tickets" }),
    mockToolCall("tracker__get_ticket", {}),
  );
  await app.runTurn({ chatId });
  expect(app.model.getToolResults().at(-1)).toBe("status: open");
  expect(listOffered()).toEqual(["search_tools", "tracker__get_ticket"]);
  await app.runTurn({ chatId });
  expect(listOffered()).toEqual(["search_tools", "tracker__get_ticket"]);

  const searches = Array.from({ length: 25 }, (_, index) => mockToolCall("search_tools", { query: `${index + 1}` }));
  app.model.enqueueResponses(...searches);
  await app.runTurn({ chatId });
  expect(listOffered()).toHaveLength(49);
  expect(listOffered()).toContain("tracker__report_25");
});

test("resources and prompts are listed, and reach the model with the message", async () => {
  await using app = await startTrackerApp();
  const { owner, workspaceId } = app;
  expect(await owner.send({ type: "mcp.resources", workspaceId })).toEqual([
    { name: "tracker:docs://roadmap", title: "Roadmap" },
    { name: "tracker:tickets://{id}", title: "Ticket" },
  ]);
  expect(await owner.send({ type: "skills.list", workspaceId })).toContainEqual({
    name: "tracker__triage",
    description: "<id> [note] Triage a ticket",
  });
  await app.runTurn({ text: "看看@tracker:docs://roadmap的内容 and @tracker:tickets://7." });
  expect(getSentText(app)).toMatch(/Ship in May.*Ticket 7 is open/);
  await app.runTurn({ text: "/tracker__triage 7 it is slow" });
  expect(getSentText(app)).toContain("Triage 7: it is slow");
  await expect(app.sendMessage({ text: "/tracker__triage" })).rejects.toMatchObject({
    code: "mcp_prompt_argument_missing",
  });
  await expect(app.sendMessage({ text: "@tracker:docs://none" })).rejects.toMatchObject({ code: "mcp_request_failed" });
});

test("a server's form is asked as questions, again after an invalid reply, and is cancelled in an unattended turn", async () => {
  await using app = await startTrackerApp();
  const call = mockToolCall("tracker__assign", { ticket: "T1" });
  app.model.enqueueResponses(call, call);
  const { chatId, seq } = await app.sendMessage();
  let afterSeq = seq;
  for (const replies of [["0", ""], ["0", ""], ["3", "web"], []]) {
    afterSeq = (await app.waitForEvent({ chatId, seq: afterSeq }, "approval.requested")).seq;
    await app.owner.send({ type: "chat.answer", chatId, question: afterSeq, verdict: "once", replies });
  }
  const { events } = await app.waitForTurn({ chatId, seq });
  expect(filterEvents(events, "approval.requested")[1]?.ask).toMatchObject({
    questions: [{ question: expect.stringMatching(/^days \*: The estimate/) }, { options: ["web", "api"] }],
    elicitation: { server: "tracker", message: "Assign T1", error: { code: "mcp_answer_invalid" } },
  });
  expect(app.model.getToolResults()).toEqual(['{"days":3,"team":"web"}', '"declined"']);

  app.model.enqueueResponses(call);
  await app.runTurn({ options: { unattended: true } });
  expect(app.model.getToolResults()).toEqual([expect.stringMatching(/no user could be asked. Assign T1/)]);
});
