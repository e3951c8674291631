// Times each tool, socket command, REST route and CLI command once in each round, on a clone of a git repository.
// The first argument is the repository's path (default: the current directory), and any others select scenarios.
import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import type { SendCommand } from "@glassbox/protocol";
import { mockCommand, mockHttpError, mockText, mockToolCall, SAMPLE_PNG } from "@glassbox/testing";
import { startWatchedChat } from "../support/client.ts";
import { getEvent } from "../support/events.ts";
import { startNpmRegistry } from "../support/npm-registry.ts";
import { createRange } from "../support/range.ts";
import { createTestEnv } from "../support/test-env.ts";
import { startServerWithClients } from "./clients.ts";
import { cloneRepository, waitForIndex } from "./cloned-repository.ts";
import { getRoundCount, selectByArguments } from "./options.ts";
import { generateSource } from "./sample-project.ts";
import { measureDuration, measureSteps, printDurations } from "./timing.ts";

const ROUNDS = createRange(getRoundCount(5));

await using testEnv = await createTestEnv();
testEnv.tempDir.writeFiles({
  "home/.npmrc": `registry=${(await startNpmRegistry(testEnv)).url}\n`,
  "data/config.json": JSON.stringify({ templates: { custom: { folder: testEnv.tempDir.resolvePath("template") } } }),
  "template/package.json": JSON.stringify({ dependencies: { one: "1" }, scripts: { test: "node -e 1" } }),
  "template/App.jsx":
    'import { Route, Routes } from "react-router";\nexport const App = () => <Routes><Route path="/" element={<p />} /></Routes>;\n',
  "template/Login.jsx": "export default () => <p />;\n",
});
const { trackedPaths, pickSourcePath } = await cloneRepository(testEnv, process.argv[2] ?? ".");

const website = await testEnv.startHttpServer(
  (_, response) => response.setHeader("content-type", "text/html").end("<p>Words.</p>".repeat(5000)),
  "127.0.0.2",
);
await testEnv.runCli("allow", "host", website.hostPort);
const clients = await startServerWithClients(testEnv);
const { origin, workspaceId, runTurn, sendCommand, requestRoute, runCli } = clients;

const measureCommand: SendCommand = (command) => measureDuration(`Socket: ${command.type}`, () => sendCommand(command));

/** Returns the id of the chat that called the tools. */
async function measureFileTools(round: number): Promise<string> {
  const [path, newPath] = [pickSourcePath(round, ROUNDS.length), `made${round}.ts`];
  const text = testEnv.workspace.readText(path);
  const uniqueLine = text.split(/\r?\n/).find((line) => line.trim() && text.split(line).length === 2);
  const { chatId } = await measureSteps(runTurn, {
    "Tool: read_file": mockToolCall("read_file", { path }),
    "Tool: write_file": mockToolCall("write_file", { path: newPath, content: generateSource(round) }),
    "Tool: edit_file": mockToolCall("edit_file", { path: newPath, old_text: "value", new_text: "worth" }),
    "Tool: apply_patch": mockToolCall("apply_patch", {
      patch: `--- a/${newPath}\n+++ b/${newPath}\n@@\n-export const worth = ${round};\n+let a;\n`,
    }),
    "Tool: edit_file, a tracked file": mockToolCall("edit_file", {
      path,
      old_text: uniqueLine,
      new_text: `${uniqueLine} `,
    }),
    "Tool: move_file": mockToolCall("move_file", { from: path, to: `${path}.moved` }),
    "Tool: delete_file": mockToolCall("delete_file", { path: `${path}.moved` }),
    "Tool: list_files": mockToolCall("list_files", {}),
    "Tool: search_text, a rare word": mockToolCall("search_text", { pattern: "let a;$" }),
    "Tool: search_text, a common word": mockToolCall("search_text", { pattern: "return" }),
    "Tool: search_code": mockToolCall("search_code", { query: `where errors are reported ${round}` }),
    "Tool: run_command": mockCommand("echo hello"),
    "Tool: run_code": mockToolCall("run_code", { language: "python", code: "print(6 * 7)" }),
    "Tool: git status": mockToolCall("git", { args: ["status", "--short"] }),
    "Tool: git diff": mockToolCall("git", { args: ["diff"] }),
    "Tool: git log": mockToolCall("git", { args: ["log", "--oneline", "-20"] }),
    "Tool: update_plan": mockToolCall("update_plan", { tasks: [{ title: "Look", status: "done" }] }),
    "Tool: fetch_page": mockToolCall("fetch_page", { url: `${website.url}${round}` }),
  });
  return chatId;
}

async function measureProjectTools(round: number): Promise<void> {
  const cwd = `app${round}`;
  const route = { file: `${cwd}/App.jsx`, route: "/login", component: "Login", import_from: "./Login" };
  await measureSteps(runTurn, {
    "Tool: scaffold, with its install": mockToolCall("scaffold", { template: "custom", path: cwd }),
    "Tool: add_dependencies": mockToolCall("add_dependencies", { packages: ["two"], cwd }),
    "Tool: add_route": mockToolCall("add_route", route),
    "Tool: check, with an empty test": mockToolCall("check", { cwd }),
    "Tool: explore, until the sub-agent's request": mockToolCall("explore", { task: "Look." }),
    "Tool: explore, after the sub-agent's response": mockText("Nothing."),
  });
}

async function findRunningProcessId(): Promise<string> {
  const runningProcess = (await measureCommand({ type: "processes.list", workspaceId })).find(({ running }) => running);
  assert(runningProcess, "No background process is running.");
  return runningProcess.id;
}

async function measureProcesses(): Promise<void> {
  const startCall = mockCommand("python3 -m http.server 0", { background: true });
  let id = "";
  await measureSteps(runTurn, {
    "Tool: run_command, a Python server": startCall,
    "Tool: read_output": async () => {
      id = await findRunningProcessId();
      return mockToolCall("read_output", { id });
    },
    "Tool: stop_process": () => mockToolCall("stop_process", { id }),
  });
  await runTurn([startCall]);
  await measureCommand({ type: "processes.stop", workspaceId, processId: await findRunningProcessId() });
}

async function measureConversationCommands(): Promise<void> {
  const tasks = [{ title: "Look", status: "pending" as const }];
  testEnv.model.enqueueResponses(
    mockToolCall("update_plan", { tasks }),
    mockText("My plan."),
    mockToolCall("ask_user", { questions: [{ question: "Which?" }] }),
    mockText("Well", { interruption: "hang" }),
  );
  const { chatId, waitForEvent } = await startWatchedChat(origin, { mode: "plan" });
  await measureCommand({ type: "chat.approvePlan", chatId, tasks, after: (await waitForEvent("run.finished")).seq });
  const { seq: question } = await waitForEvent("approval.requested");
  await measureDuration("Tool: ask_user, from the answer to the next request", async () => {
    await measureCommand({ type: "chat.answer", chatId, question, verdict: "once", replies: ["This"] });
    await waitForEvent("reply.started");
  });
  while (testEnv.model.getToolResults().length < 2) await sleep(5);
  for (const type of ["chat.stop", "chat.discardPlan", "chat.continue"] as const)
    await measureCommand({ type, chatId });
  for (const _ of ["stopped turn", "continued turn"]) await waitForEvent("run.finished");

  const images = [{ mediaType: "image/png" as const, base64: SAMPLE_PNG.toString("base64") }];
  await measureCommand({ type: "chat.model", chatId, model: null });
  await measureCommand({ type: "chat.send", chatId, text: "Look.", images });
  const { seq, imageIds } = await waitForEvent("message.sent");
  for (const type of ["chat.wait", "chat.reply"] as const) await measureCommand({ type, chatId, seq });
  await measureCommand({ type: "chat.image", chatId, imageId: imageIds?.[0] ?? "" });
  await measureCommand({ type: "chat.watch", chatId, after: 0 });
}

async function measureSettingsCommands(round: number): Promise<void> {
  for (const type of ["model.list", "model.test", "model.save"] as const)
    await measureCommand({ type, baseUrl: testEnv.model.baseUrl, model: "large" });
  const { models } = await measureCommand({ type: "settings.get" });
  await measureCommand({ type: "model.remove", id: models.find(({ model }) => model === "large")?.id ?? "" });
  await measureCommand({ type: "settings.save", instructions: "" });
  await measureCommand({ type: "me.rename", name: `Owner ${round}` });
  const { name } = await measureCommand({ type: "users.invite", name: `Editor ${round}`, role: "editor" });
  const userId = (await measureCommand({ type: "users.list" })).find((user) => user.name === name)?.id ?? "";
  await measureCommand({ type: "users.update", userId, role: "viewer" });
  for (const type of ["users.link", "users.signOut", "users.remove"] as const) await measureCommand({ type, userId });
  await measureCommand({ type: "workspace.add", path: testEnv.workspace.root });
}

async function measureChatCommands(chatId: string, round: number): Promise<void> {
  for (const type of ["chat.list", "chat.export", "chat.unwatch", "changes.list"] as const)
    await measureCommand({ type, chatId });
  const events = await measureCommand({ type: "chat.events", chatId, after: 0, limit: 1000 });
  await measureCommand({ type: "chat.trace", chatId, seq: getEvent(events, "reply.started", -1).seq });
  await measureCommand({ type: "chat.search", text: "Done" });
  await measureCommand({ type: "chat.rename", chatId, title: `Chat ${round}` });
  await measureCommand({ type: "chat.mode", chatId, mode: "auto" });
  await measureCommand({ type: "chat.privacy", chatId, private: false });
  for (const kind of ["turn", "redo", "turn"] as const)
    await measureCommand({ type: "chat.restore", chatId, target: { kind } });
  await measureCommand({ type: "chat.delete", ...(await measureCommand({ type: "chat.fork", chatId })) });
}

async function measureWorkspaceCommands(chatId: string, round: number): Promise<void> {
  const queryTypes = [
    "workspace.list",
    "workspace.browse",
    "grants.list",
    "grants.registries",
    "processes.list",
    "previews.list",
    "skills.list",
    "mcp.list",
    "files.list",
    "files.revision",
    "settings.get",
    "users.list",
    "me.link",
    "me.token",
  ] as const;
  for (const type of queryTypes) await measureCommand({ type, workspaceId });
  const path = pickSourcePath(round, ROUNDS.length);
  await measureCommand({ type: "files.read", workspaceId, path });
  const file = await measureCommand({ type: "files.open", workspaceId, path });
  assert(file, `${path} cannot be opened in the editor.`);
  const content = `${file.text}\n`;
  await measureCommand({ type: "files.save", workspaceId, chatId, path, content, version: file.version });
  const files = [{ path: `upload${round}.txt`, base64: btoa(generateSource(round)) }];
  await measureCommand({ type: "files.upload", workspaceId, chatId, files });
  for (const type of ["grants.add", "grants.revoke"] as const)
    await measureCommand({ type, workspaceId, grant: { kind: "host", value: "127.0.0.3" } });
  await measureCommand({ type: "usage.list", days: 30 });
  const writeTurn = await runTurn([mockToolCall("write_file", { path: `committed${round}.txt`, content: "x" })]);
  await measureCommand({ type: "changes.commit", chatId: writeTurn.chatId, message: "Add a file" });
}

const measureRoute = (route: string, id: string, body?: object): Promise<Buffer> =>
  measureDuration(`REST: ${body ? "POST" : "GET"} ${route}`, () =>
    requestRoute(`/api${route.replace(":id", id)}`, body),
  );

async function measureRestApi(chatId: string): Promise<void> {
  for (const route of ["/workspaces", "/chats", "/chats/:id/events", "/chats/:id/export"])
    await measureRoute(route, chatId);
  for (const route of ["/chats", "/chats/:id/messages"]) await measureRoute(route, chatId, { text: "Go.", wait: true });
  await measureRoute("/chats/:id/stop", chatId, {});
}

const measureCliCommand = (...args: string[]): Promise<string> =>
  measureDuration(`glassbox ${args[0]}`, () => runCli(...args));

async function measureCli(round: number): Promise<void> {
  testEnv.model.enqueueResponses(mockCommand(`touch touched${round}.txt`));
  const [firstLine = ""] = (await measureCliCommand("run", "Go.", "--json")).split("\n");
  const { chatId } = JSON.parse(firstLine);
  for (const command of ["undo", "redo"]) await measureCliCommand(command, "--chat", chatId);
  testEnv.tempDir.writeFiles({ "chat.json": await measureCliCommand("export", "--chat", chatId) });
  await measureCliCommand("replay", testEnv.tempDir.resolvePath("chat.json"));
  testEnv.model.enqueueResponses(mockHttpError(400, { error: { message: "No." } }));
  await measureCliCommand("continue", "--chat", (await testEnv.runTurn()).chatId);
  for (const command of ["allow", "revoke"]) await measureCliCommand(command, "host", "127.0.0.3");
  await measureCliCommand("invite", "--name", `Viewer ${round}`, "--role", "viewer");
  for (const command of ["chats", "people", "usage", "doctor"]) await measureCliCommand(command);
  await measureCliCommand("backup", testEnv.tempDir.resolvePath(`backup${round}`));
}

async function measureAllCommands(round: number): Promise<void> {
  const chatId = await measureFileTools(round);
  await measureChatCommands(chatId, round);
  await measureWorkspaceCommands(chatId, round);
  await measureRestApi(chatId);
}

await waitForIndex(clients);
// The last four leave projects, processes and changed settings behind.
for (const [, runScenario] of selectByArguments<(round: number) => Promise<void>>({
  commands: measureAllCommands,
  cli: measureCli,
  projects: measureProjectTools,
  processes: measureProcesses,
  conversation: measureConversationCommands,
  settings: measureSettingsCommands,
}))
  for (const round of ROUNDS) await runScenario(round);
console.log(`${trackedPaths.length} files.\n`);
printDurations();
