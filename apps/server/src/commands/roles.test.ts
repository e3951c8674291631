// Sends every command and route as every role. Each handler is replaced, so a success means that it was authorized.
import type { CommandType } from "@glassbox/protocol";
import { afterAll, expect, test } from "vitest";
import { OWNER_TOKEN, startTestApp } from "../app.fixture.ts";
import { ROUTES } from "../transports/http/routes.ts";

const testApp = await startTestApp();
afterAll(() => testApp[Symbol.asyncDispose]());
const { app, origin, workspaceId } = testApp;

const teammates = {
  viewer: await testApp.addUser("viewer", "viewer"),
  editor: await testApp.addUser("editor", "editor"),
  author: await testApp.addUser("author", "editor"),
  outsider: await testApp.addUser("outsider", "editor", []),
};
const clients = { ...teammates, owner: testApp.owner };
await testApp.addChat("shared", teammates.author.overview.me);
await testApp.addChat("private", teammates.author.overview.me, true);
const tokens: Record<string, string> = { owner: OWNER_TOKEN };
for (const [name, { send }] of Object.entries(teammates)) tokens[name] = (await send({ type: "me.token" })).token;
for (const definition of Object.values(app.commands)) Object.assign(definition, { handle: () => [] });

const splitTypes = (text: string): string[] => text.split(/\s+/);
const excludeTypes = (types: string[], ...excluded: string[][]): string[] =>
  types.filter((type) => !excluded.flat().includes(type));

const ALL = Object.keys(app.commands);
const VIEWER = splitTypes(`chat.list chat.watch chat.unwatch chat.wait chat.reply chat.events chat.export chat.image
  git.status chat.search chat.trace changes.list previews.list processes.list workspace.list me.rename me.link me.token usage.list
  attempts.compare subscription.start subscription.stop terminals.list terminals.read`);
const EDITOR = splitTypes(`chat.start chat.send chat.stop chat.continue chat.model chat.mode chat.answer
  git.branches git.switch chat.approvePlan chat.discardPlan chat.restore chat.fork chat.rename changes.commit changes.draftMessage previews.resolveElement processes.start processes.stop changes.status skills.list skills.sources
  merge.status merge.preview merge.check merge.apply merge.update merge.undo
  terminals.open terminals.write terminals.resize terminals.decide terminals.close
  grants.list files.list files.read files.revision files.open files.save files.stage files.upload files.zip
  mcp.resources attempts.start pullRequest.status pullRequest.forward files.zipOmissions
  languageServers.find languageServers.installed languageServers.install languageServers.progress languageServers.diagnostics languageServers.definitions
  files.tree files.find files.search files.create files.rename files.delete files.trash files.restore`).concat(VIEWER);
const AUTHOR = [...EDITOR, "chat.delete", "chat.privacy", "attempts.keep"];

const WITH_CHAT = excludeTypes(
  ALL.filter((type) =>
    /^(attempts\.keep|mcp\.resources)$|^(pullRequest|terminals|chat|git|changes|merge|files|languageServers|processes|previews|skills)\./.test(
      type,
    ),
  ),
  splitTypes("chat.list chat.search chat.start chat.unwatch chat.replay"),
);
const WITH_WORKSPACE = ALL.filter((type) =>
  /^grants\.list$|^mcp\.resources$|^(files|languageServers|processes|previews|skills)\.|^(chat|attempts)\.start$/.test(
    type,
  ),
);

/** A valid value for every required field of every command. */
const FIELDS = {
  ...Object.fromEntries(
    splitTypes("text branch content version title message path model id imageId processId userId subscriptionId").map(
      (name) => [name, "x"],
    ),
  ),
  ...{ seq: 1, after: 1, limit: 1, days: 1, question: 1, private: true, paced: false, files: [], workspaceId },
  ...{ mode: "auto", verdict: "once", role: "viewer", baseUrl: "http://model.invalid", target: { kind: "redo" } },
  ...{ serverUrl: "x", sourceRepository: "x", repository: "x", head: "x", base: "x", itemIds: ["x"] },
  ...{ kind: "gitea", url: "x", token: "x".repeat(8), groupId: "x", count: 2 },
  ...{ newPath: "y", directory: "x", command: "true", itemId: "x", sources: [], screenshotText: "" },
  ...{ config: { command: "x" }, servers: {}, sessionChatId: "x", fingerprint: "x" },
  ...{ name: "pyright", position: { line: 1, column: 0 } },
  ...{ origin: "http://localhost", callbackUrl: "x", base64: "" },
  ...{ terminalId: "x", approvalId: "x", approved: true, size: { columns: 80, rows: 24 } },
  ...{ grant: { kind: "host", value: "x" }, tasks: [{ title: "x", status: "pending" }], query: { type: "mcp.list" } },
};

const CASES: [user: keyof typeof clients, chatId: string, allowedTypes: string[]][] = [
  ["viewer", "shared", VIEWER],
  ["editor", "shared", EDITOR],
  ["author", "shared", AUTHOR],
  ["owner", "shared", excludeTypes(ALL, ["chat.privacy"])],
  ["outsider", "shared", excludeTypes(EDITOR, WITH_CHAT, WITH_WORKSPACE)],
  ["viewer", "private", excludeTypes(VIEWER, WITH_CHAT)],
  ["editor", "private", excludeTypes(EDITOR, WITH_CHAT)],
  ["author", "private", AUTHOR],
  ["owner", "private", excludeTypes(ALL, WITH_CHAT)],
];

test.each(CASES)("the %s, naming a %s chat, may run exactly the expected commands", async (user, chatId, expected) => {
  const allowedTypes: string[] = [];
  for (const type of ALL) {
    const response = await clients[user].sendRaw({
      ...FIELDS,
      ...(type === "files.find" && { query: "x", scope: "all" }),
      chatId,
      type,
    });
    if (response.ok) allowedTypes.push(type);
    else expect(response.category, `${type}: ${response.message}`).toMatch(/^(forbidden|not_found)$/);
  }
  expect(allowedTypes.sort()).toEqual(expected.toSorted());
});

test.each(["chat.start", "chat.send", "chat.continue", "attempts.start"])(
  "%s with maxSteps requires the owner",
  async (type) => {
    const command = { ...FIELDS, chatId: "shared", type, options: { maxSteps: 1000 } };
    expect(await clients.author.sendRaw(command)).toMatchObject({ code: "owner_required" });
    expect(await clients.owner.sendRaw(command)).toMatchObject({ ok: true });
  },
);

const COMMANDS_BY_ROUTE: Record<string, CommandType> = {
  "get /workspaces": "workspace.list",
  "get /workspaces/:id/zip": "files.zip",
  "post /attempts": "attempts.start",
  "get /attempts/:id": "attempts.compare",
  "post /chats/:id/discard-others": "attempts.keep",
  "get /chats/:id/merge": "merge.preview",
  "post /chats/:id/merge": "merge.apply",
  "post /chats/:id/merge/check": "merge.check",
  "post /chats/:id/merge/update": "merge.update",
  "post /chats/:id/merge/undo": "merge.undo",
  "get /chats": "chat.list",
  "post /chats": "chat.start",
  "post /chats/:id/messages": "chat.send",
  "post /chats/:id/stop": "chat.stop",
  "get /chats/:id/events": "chat.events",
  "get /chats/:id/export": "chat.export",
  "get /chats/:id/reply": "chat.reply",
};

async function fetchRouteStatuses(credential: Record<string, string>, chatId: string): Promise<Map<string, number>> {
  const statuses = new Map<string, number>();
  for (const { method, path } of ROUTES) {
    const id = path.startsWith("/chats") ? chatId : workspaceId;
    const { status } = await fetch(`${origin}/api${path.replace(":id", id)}?seq=1&chatId=${chatId}`, {
      method,
      headers: { "content-type": "application/json", ...credential },
      body: method === "post" ? JSON.stringify({ text: "x", workspaceId, count: 2 }) : undefined,
    });
    statuses.set(COMMANDS_BY_ROUTE[`${method} ${path}`] ?? `${method} ${path}`, status);
  }
  return statuses;
}

test.each(CASES)(
  "the %s, naming a %s chat, may use exactly the routes of those commands",
  async (user, chatId, expected) => {
    const credentials: Record<string, string>[] = [{ authorization: `Bearer ${tokens[user]}` }];
    if (user !== "owner") credentials.push({ cookie: teammates[user].cookie });
    const statusMaps = await Promise.all(credentials.map((credential) => fetchRouteStatuses(credential, chatId)));
    for (const [type, status] of statusMaps.flatMap((statuses) => [...statuses])) {
      expect(ALL).toContain(type);
      expect(String(status), type).toMatch(expected.includes(type) ? /^20/ : /^40[34]/);
    }
  },
);

test("every route responds 401 without a credential", async () => {
  expect([...(await fetchRouteStatuses({}, "shared")).values()]).toEqual(ROUTES.map(() => 401));
});
