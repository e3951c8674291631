import { once } from "node:events";
import { pathToFileURL } from "node:url";
import {
  type AnyMessage,
  type ClientCapabilities,
  type ClientContext,
  type ClientRequestContext,
  type ContentBlock,
  client,
  type McpServer,
  PROTOCOL_VERSION,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  type StopReason,
} from "@agentclientprotocol/sdk";
import {
  createCommandResult,
  createGate,
  mockCommand,
  mockHttpError,
  mockParallelCalls,
  mockText,
  mockToolCall,
  SAMPLE_PNG,
} from "@glassbox/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { type AgentApp, startAgentApp } from "../../agent-app.fixture.ts";
import { OWNER_TOKEN } from "../../app.fixture.ts";
import { connectToServer } from "../../cli/connection.ts";
import type { ServerFile } from "../../cli/server-file.ts";
import { serveEditor } from "./agent.ts";

type PermissionHandler = (context: ClientRequestContext<RequestPermissionRequest>) => Promise<string> | string;
type UpdateOfType<Type> = Extract<SessionUpdate, { sessionUpdate: Type }>;

interface TestEditor {
  agent: ClientContext;
  cwd: string;
  sessionId: string;
  permissionRequests: RequestPermissionRequest[];
  /** Returns the id of the option to select. */
  onPermission: PermissionHandler;
  listUpdates<Type extends SessionUpdate["sessionUpdate"]>(type: Type): UpdateOfType<Type>[];
  readChunks(type: "agent_message_chunk" | "agent_thought_chunk" | "user_message_chunk"): string;
  waitForUpdate(type: SessionUpdate["sessionUpdate"]): Promise<unknown>;
  sendPrompt(prompt?: string | ContentBlock[]): Promise<StopReason>;
  setMode(modeId: string): Promise<unknown>;
}

/** Connects the SDK's client to `app`, and opens a session. */
async function openEditor(app: AgentApp, clientCapabilities: ClientCapabilities = {}): Promise<TestEditor> {
  const [toAgent, toEditor] = [new TransformStream<AnyMessage>(), new TransformStream<AnyMessage>()];
  const getServerFile = (): ServerFile => ({
    pid: process.pid,
    port: Number(app.owner.socket.io.opts.port),
    key: OWNER_TOKEN,
  });
  void serveEditor(
    { readable: toAgent.readable, writable: toEditor.writable },
    {
      connect: async (onEvents) => (await connectToServer(getServerFile(), onEvents)) ?? expect.unreachable(),
      isServerRunning: async () => app.owner.socket.connected,
    },
    () => {},
  );
  const updates: SessionUpdate[] = [];
  const notifications = new EventTarget();
  const connection = client()
    .onNotification("session/update", ({ params: { update } }) => {
      updates.push(update);
      notifications.dispatchEvent(new Event(update.sessionUpdate));
    })
    .onRequest("session/request_permission", async (context): Promise<RequestPermissionResponse> => {
      editor.permissionRequests.push(context.params);
      return { outcome: { outcome: "selected", optionId: await editor.onPermission(context) } };
    })
    .onRequest("elicitation/create", () => ({ action: "accept", content: { answer1: "DuckDB" } }))
    .connect({ readable: toEditor.readable, writable: toAgent.writable });
  onTestFinished(() => connection.close());

  const { agent } = connection;
  const cwd = app.home.resolvePath("../project");
  await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities });
  const { sessionId } = await agent.request("session/new", { cwd, mcpServers: [] });
  const editor: TestEditor = {
    agent,
    cwd,
    sessionId,
    permissionRequests: [],
    onPermission: () => "once",
    listUpdates: (type) =>
      updates.filter((update): update is UpdateOfType<typeof type> => update.sessionUpdate === type),
    readChunks: (type) =>
      editor
        .listUpdates(type)
        .map(({ content }) => (content.type === "text" ? content.text : ""))
        .join(""),
    waitForUpdate: (type) => once(notifications, type),
    async sendPrompt(input = "Go.") {
      const prompt = typeof input === "string" ? [{ type: "text" as const, text: input }] : input;
      return (await agent.request("session/prompt", { sessionId, prompt })).stopReason;
    },
    setMode: (modeId) => agent.request("session/set_mode", { sessionId, modeId }),
  };
  return editor;
}

const mockWrite = (content: string): ReturnType<typeof mockToolCall> =>
  mockToolCall("write_file", { path: "a.txt", content });

/** Adds a hook that asks for approval before each call of the tool `matcher`. */
function installAskingHook({ workspace }: AgentApp, matcher: string): void {
  const hooks = { PreToolUse: [{ matcher, hooks: [{ type: "command", command: "./guard.sh" }] }] };
  const hookSpecificOutput = { permissionDecision: "ask", permissionDecisionReason: "Generated file." };
  workspace.client.readHookSettings = async () => [{ path: ".claude/settings.json", text: JSON.stringify({ hooks }) }];
  workspace.client.executeCommand = async () => createCommandResult({ stdout: JSON.stringify({ hookSpecificOutput }) });
}

describe("the Agent Client Protocol", () => {
  it("streams a turn with its reasoning and diffs, in a chat that has the session's id", async () => {
    await using app = await startAgentApp();
    const editor = await openEditor(app);
    expect(await app.owner.send({ type: "chat.list" })).toEqual([]);
    const midpointGate = editor.waitForUpdate("agent_message_chunk");
    const answer = "已写入。".repeat(40);
    app.model.enqueueResponses({ ...mockWrite("a"), reasoning: "Think." }, mockText(answer, { midpointGate }));

    expect(await editor.sendPrompt()).toBe("end_turn");
    expect(editor.readChunks("agent_message_chunk")).toBe(answer);
    expect(editor.readChunks("agent_thought_chunk")).toBe("Think.");
    expect(editor.readChunks("user_message_chunk")).toBe("");
    const path = `${editor.cwd}/a.txt`;
    expect(editor.listUpdates("tool_call")).toMatchObject([{ title: "write_file a.txt", kind: "edit" }]);
    expect(editor.listUpdates("tool_call_update")).toMatchObject([
      { status: "in_progress" },
      { status: "completed", locations: [{ path }], content: [{ type: "diff", path, oldText: null, newText: "a\n" }] },
    ]);
    expect(await app.owner.send({ type: "chat.list" })).toMatchObject([{ id: editor.sessionId }]);
  });

  it("asks before a change with its diff, and before a command with its whole text", async () => {
    await using app = await startAgentApp();
    const editor = await openEditor(app);
    await editor.setMode("ask");
    editor.onPermission = ({ params }) => (params.toolCall.kind === "edit" ? "once" : "deny");
    app.model.enqueueResponses(mockWrite("a"), mockCommand("make\nrm -r \u202esrc"), mockText("Done."));

    await editor.sendPrompt();
    expect(editor.permissionRequests.map(({ toolCall }) => toolCall.content)).toMatchObject([
      [{ type: "diff", newText: "a\n" }],
      [{ content: { text: "```\nmake\nrm -r \\u{202e}src\n```" } }],
    ]);
    expect([app.workspace.files.get("a.txt"), app.workspace.commands]).toEqual(["a", []]);
    expect(editor.listUpdates("tool_call_update").at(-1)).toMatchObject({ status: "failed" });
  });

  it("withdraws a request that is answered in the page, and shows the page's messages and mode", async () => {
    await using app = await startAgentApp();
    const editor = await openEditor(app);
    const chatId = editor.sessionId;
    await editor.setMode("ask");
    const withdrawn = createGate();
    editor.onPermission = async ({ signal }) => {
      signal.addEventListener("abort", withdrawn.open);
      const { seq } = await app.waitForEvent({ chatId, seq: 0 }, "approval.requested");
      await app.owner.send({ type: "chat.answer", chatId, question: seq, verdict: "once" });
      return withdrawn.then(() => "deny");
    };
    app.model.enqueueResponses(mockWrite("a"), mockText("Done."));
    await Promise.all([editor.sendPrompt(), withdrawn]);
    expect(app.workspace.files.get("a.txt")).toBe("a");

    const modeUpdate = editor.waitForUpdate("current_mode_update");
    await app.runTurn({ chatId, text: "From the page." });
    await app.owner.send({ type: "chat.mode", chatId, mode: "plan" });
    await modeUpdate;
    expect(editor.readChunks("user_message_chunk")).toBe("From the page.");
    expect(editor.listUpdates("current_mode_update")).toMatchObject([{ currentModeId: "plan" }]);
  });

  it("shows a proposed plan, and carries it out once it is approved", async () => {
    await using app = await startAgentApp();
    const editor = await openEditor(app);
    await editor.setMode("plan");
    editor.onPermission = () => "approve";
    const mockPlan = (status: string): ReturnType<typeof mockToolCall> =>
      mockToolCall("update_plan", { tasks: [{ title: "Write a.txt", status }] });
    app.model.enqueueResponses(mockPlan("pending"), mockText("A plan."), mockWrite("a"), mockPlan("done"));

    expect(await editor.sendPrompt()).toBe("end_turn");
    expect(editor.listUpdates("plan").at(0)?.entries).toMatchObject([{ content: "Write a.txt", status: "pending" }]);
    expect(editor.listUpdates("plan").at(-1)?.entries).toMatchObject([{ status: "completed" }]);
    expect(editor.listUpdates("current_mode_update")).toMatchObject([{ currentModeId: "auto" }]);
    expect(app.workspace.files.get("a.txt")).toBe("a");
  });

  it.each([
    ["options", {}, "Postgres"],
    ["a form", { elicitation: { form: {} } }, "DuckDB"],
  ])("asks the agent's question with %s", async (_, capabilities, expected) => {
    await using app = await startAgentApp();
    const editor = await openEditor(app, capabilities);
    editor.onPermission = () => "1";
    const questions = [{ question: "Which database?", options: ["SQLite", "Postgres"] }];
    app.model.enqueueResponses(mockToolCall("ask_user", { questions }), mockText("Done."));
    await editor.sendPrompt();
    expect(app.model.getToolResults()).toEqual([expect.stringContaining(expected)]);
  });

  it("cancels a turn while it streams, and before its chat exists", async () => {
    await using app = await startAgentApp();
    app.model.setDefaultResponse(mockText("Working", { interruption: "hang" }));
    for (const waitsForText of [true, false]) {
      const editor = await openEditor(app);
      const stopReason = editor.sendPrompt();
      if (waitsForText) await editor.waitForUpdate("agent_message_chunk");
      await editor.agent.notify("session/cancel", { sessionId: editor.sessionId });
      expect(await stopReason).toBe("cancelled");
    }
  });

  it("lists a chat of the page, loads its history, and asks for its pending approval", async () => {
    await using app = await startAgentApp();
    app.model.enqueueResponses(mockWrite("a"), mockText("First."), mockCommand("make"));
    const { chatId } = await app.runTurn({ text: "One." });
    const receipt = await app.sendMessage({ chatId, text: "Two.", options: { mode: "ask" } });
    await app.waitForEvent(receipt, "approval.requested");
    const editor = await openEditor(app);
    const { agent, cwd } = editor;

    expect((await agent.request("session/list", { cwd })).sessions).toMatchObject([{ sessionId: chatId, cwd }]);
    expect((await agent.request("session/list", { cwd: `${cwd}2` })).sessions).toEqual([]);
    const { modes } = await agent.request("session/load", { sessionId: chatId, cwd, mcpServers: [] });
    expect(modes?.currentModeId).toBe("ask");
    expect(editor.readChunks("user_message_chunk")).toBe("One.Two.");
    expect(editor.readChunks("agent_message_chunk")).toMatch(/^First\./);
    await app.waitForTurn(receipt);
    expect(editor.permissionRequests).toMatchObject([{ toolCall: { title: "run_command make" } }]);
    expect(app.workspace.commands).toMatchObject([{ title: "make" }]);
  });

  it("sends linked files and selections to the model that the editor selected", async () => {
    await using app = await startAgentApp();
    app.workspace.files.set("说 明.md", "Linked text");
    await app.owner.send({ type: "model.save", baseUrl: app.model.baseUrl, model: "large" });
    const editor = await openEditor(app);
    const { models } = await app.owner.send({ type: "settings.get" });
    const value = models.find(({ model }) => model === "large")?.id ?? "";
    await editor.agent.request("session/set_config_option", { sessionId: editor.sessionId, configId: "model", value });

    await editor.sendPrompt([
      { type: "text", text: "Compare" },
      { type: "resource_link", name: "说 明.md", uri: pathToFileURL(`${editor.cwd}/说 明.md`).href },
      { type: "resource", resource: { uri: `${pathToFileURL(editor.cwd)}/b.ts#L3:4`, text: "let unsaved;" } },
    ]);
    const request = JSON.stringify(app.model.getRequest());
    for (const expected of ['"large"', "Linked text", "b.ts#L3:4", "let unsaved;"]) expect(request).toContain(expected);
    expect(editor.readChunks("user_message_chunk")).toBe("");
  });

  it("sends an image, and saves a binary attachment in the workspace", async () => {
    await using app = await startAgentApp();
    app.workspace.client.addFiles = async ({ files }) => {
      for (const { path, base64 } of files) app.workspace.files.set(path, atob(base64));
      return { files };
    };
    const editor = await openEditor(app);
    const data = SAMPLE_PNG.toString("base64");
    await editor.sendPrompt([
      { type: "image", mimeType: "image/png", data },
      {
        type: "resource",
        resource: { uri: "file:///downloads/%E5%90%88%E5%90%8C%201.pdf", blob: btoa("Attached text") },
      },
    ]);
    expect([...app.workspace.files.keys()]).toEqual(["attachments/合同 1.pdf"]);
    for (const expected of [data, "Attached text"]) expect(JSON.stringify(app.model.getRequest())).toContain(expected);
    await expect(editor.sendPrompt([{ type: "image", mimeType: "image/tiff", data }])).rejects.toMatchObject({
      code: -32602,
    });
  });

  it("asks before a hook runs, and again with the reason if the hook asks", async () => {
    await using app = await startAgentApp();
    installAskingHook(app, "Write");
    const editor = await openEditor(app);
    await editor.setMode("ask");
    app.model.enqueueResponses(mockWrite("a"), mockText("Done."));

    await editor.sendPrompt();
    expect(editor.permissionRequests.map(({ toolCall }) => toolCall)).toMatchObject([
      { title: expect.stringContaining("Runs a hook"), content: [{ content: { text: "```\n./guard.sh\n```" } }] },
      { title: expect.stringContaining("Generated file."), content: [{ type: "diff" }] },
    ]);
    expect(app.workspace.files.get("a.txt")).toBe("a");
  });

  it("asks for each of a sub-agent's concurrent steps, with that step's call", async () => {
    await using app = await startAgentApp();
    app.workspace.client.listAgentDefinitions = async () => [
      { name: "reader", description: "Reads.", path: "reader.md", frontMatter: { tools: "Read" }, body: "Read." },
    ];
    const editor = await openEditor(app);
    installAskingHook(app, "Read");
    app.model.enqueueResponses(
      mockToolCall("run_agent", { agent: "reader", task: "Summarize it." }),
      mockParallelCalls(...["a.txt", "b.txt"].map((path) => mockToolCall("read_file", { path }))),
    );

    expect(await editor.sendPrompt()).toBe("end_turn");
    const contents = editor.permissionRequests.map(({ toolCall }) => JSON.stringify(toolCall.content)).toSorted();
    expect(contents).toEqual([expect.stringMatching(/read_file.*a\.txt/), expect.stringMatching(/read_file.*b\.txt/)]);
  });

  it("shows the page's messages again after the server is replaced", async () => {
    await using app = await startAgentApp();
    const editor = await openEditor(app);
    await editor.sendPrompt();
    await app.restart();
    const update = editor.waitForUpdate("user_message_chunk");
    await app.runTurn({ chatId: editor.sessionId, text: "From the page." });
    await update;
    expect(editor.readChunks("user_message_chunk")).toBe("From the page.");
  });

  it("gives the editor's MCP servers to its chat only", async () => {
    await using app = await startAgentApp();
    const { agent, cwd } = await openEditor(app);
    const args = [`${import.meta.dirname}/../../mcp/handbook-server.fixture.ts`];
    const mcpServers: McpServer[] = [{ name: "handbook", command: process.execPath, args, env: [] }];
    const { sessionId } = await agent.request("session/new", { cwd, mcpServers });
    const offersTools = (): boolean => JSON.stringify(app.model.getRequest()).includes("handbook");
    // A turn waits only briefly for a server that is starting.
    do await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text: "Go." }] });
    while (!offersTools());
    await app.runTurn();
    expect(offersTools()).toBe(false);
  });

  it("responds with the cause of a failure", async () => {
    await using app = await startAgentApp();
    const editor = await openEditor(app);
    app.model.enqueueResponses(mockHttpError(401, { error: { message: "Bad key" } }));
    await expect(editor.sendPrompt()).rejects.toThrow(/key/);
    await expect(editor.sendPrompt(" ")).rejects.toMatchObject({ code: -32602 });
    await expect(editor.setMode("other")).rejects.toMatchObject({ code: -32602 });
    const unknownSession = { sessionId: "missing", cwd: editor.cwd, mcpServers: [] };
    await expect(editor.agent.request("session/load", unknownSession)).rejects.toThrow(/not found/i);
  });

  it("lets only the owner choose a chat's id, and only an unused one", async () => {
    await using app = await startAgentApp();
    const { chatId: newChatId } = await app.runTurn();
    const command = { type: "chat.start", workspaceId: app.workspaceId, text: "Go.", newChatId } as const;
    await expect(app.owner.send(command)).rejects.toMatchObject({ code: "chat_id_in_use" });
    await expect((await app.addUser("editor", "editor")).send(command)).rejects.toMatchObject({
      category: "forbidden",
    });
  });
});
