// The owner's commands for `config.json` and a workspace's `.mcp.json`.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import type { McpServerConfig, McpServerStatus } from "@glassbox/protocol";
import { createTestDirectory, type TestDirectory } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { type AgentApp, startAgentApp } from "../agent-app.fixture.ts";
import { POLLING, sendHandbookResponse, startHttpServer } from "./registry.fixture.ts";

const getProject = ({ home }: AgentApp): TestDirectory => createTestDirectory(home.resolvePath("../project"));

async function getStatus({ owner, workspaceId }: AgentApp): Promise<McpServerStatus | undefined> {
  return (await owner.send({ type: "mcp.list", workspaceId })).servers[0];
}

function decideServer(
  { owner, workspaceId }: AgentApp,
  status: McpServerStatus | undefined,
  approved = true,
): Promise<null> {
  const { name = "", approval } = status ?? {};
  return owner.send({ type: "mcp.decide", workspaceId, name, fingerprint: approval?.fingerprint ?? "", approved });
}

test("a server is added, edited, renamed and removed, and its secret stays on the server", async () => {
  await using app = await startAgentApp();
  const entry = '{ "command": "a", "disabled": true, "env": { "API_TOKEN": "quincequince" }, "autoApprove": [] }';
  app.home.writeFiles({ "config.json": `{\n  // Ours.\n  "mcpServers": { "book": ${entry} }\n}` });
  const { config } = (await getStatus(app)) ?? {};
  expect(config).toMatchObject({ env: { API_TOKEN: "[secret:API_TOKEN]" } });
  const edited = { ...config, command: "b" } as McpServerConfig;
  await app.owner.send({ type: "mcp.save", name: "book", previousName: "book", config: edited });
  expect(app.home.readText("config.json")).toMatch(/Ours.*"command": "b".*quincequince.*autoApprove/s);
  await expect(app.owner.send({ type: "mcp.save", name: "book", config: edited })).rejects.toMatchObject({
    code: "mcp_name_in_use",
  });
  await app.owner.send({ type: "mcp.save", name: "手册", previousName: "book", config: edited });
  expect(app.home.readText("config.json")).toMatch(/Ours.*"mcpServers": \{\s*"手册".*quincequince/s);
  await app.owner.send({ type: "mcp.remove", name: "手册" });
  expect(await getStatus(app)).toBeUndefined();
});

test("a workspace's server starts only once approved, only for that workspace, and asks again after a change", async () => {
  await using app = await startAgentApp();
  const project = getProject(app);
  const handleRequest = vi.fn<Parameters<typeof startHttpServer>[0]>((_, response, message) =>
    sendHandbookResponse(response, message),
  );
  const { url } = await startHttpServer(handleRequest);
  const writeEntry = (path: string): void =>
    project.writeFiles({ ".mcp.json": JSON.stringify({ mcpServers: { book: { url: url + path } } }) });
  writeEntry("first");
  await app.runTurn();
  const proposed = await getStatus(app);
  expect(proposed).toMatchObject({ state: "unapproved", approval: { isRemote: true, hasChanged: false } });
  expect(handleRequest).not.toHaveBeenCalled();

  await decideServer(app, proposed);
  await app.restart();
  await expect.poll(() => getStatus(app), POLLING).toMatchObject({ state: "ready" });
  await app.runTurn();
  expect(app.model.requests.filter(({ raw }) => raw.includes("book__lookup"))).toHaveLength(1);
  expect((await app.owner.send({ type: "mcp.list", workspaceId: await app.addWorkspace("other") })).servers).toEqual(
    [],
  );

  writeEntry("second");
  expect(await getStatus(app)).toMatchObject({ state: "unapproved", approval: { hasChanged: true }, tools: [] });
  await expect(decideServer(app, proposed)).rejects.toMatchObject({ code: "mcp_server_changed" });
  await decideServer(app, await getStatus(app), false);
  expect(await getStatus(app)).toMatchObject({ state: "declined" });
});

test("an unusable .mcp.json or entry is reported, and does not fail the turn", async () => {
  await using app = await startAgentApp();
  const project = getProject(app);
  const getMessage = async (): Promise<string | undefined> => (await getStatus(app))?.error?.message;
  symlinkSync("target", project.resolvePath(".mcp.json"));
  execFileSync("mkfifo", [project.resolvePath("target")]);
  expect(await getMessage()).toMatch(/\.mcp\.json.*regular file/s);
  expect((await app.runTurn()).result.outcome).toBe("done");
  project.remove();
  project.writeFiles({
    ".mcp.json": `{ "servers": { "a": { "command": "\${UNSET_A:-a}", "args": ["\${UNSET_B}"] } } }`,
  });
  expect(await getMessage()).toContain("the variable UNSET_B");
});
