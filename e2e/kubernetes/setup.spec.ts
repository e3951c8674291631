// Each fault in the setup of a cluster has a message that names it.
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { startSession } from "../support/chat-session.ts";
import { expect, matchEach } from "../support/fixtures.ts";
import { createRepository, writeScript } from "../support/git.ts";
import { startNpmRegistry } from "../support/npm-registry.ts";
import type { TestEnv } from "../support/test-env.ts";
import { test } from "./fixtures.ts";
import { buildServerFiles, decideServer, getServerStatus } from "./mcp-server.ts";

/** Runs a step in a new isolated chat, and returns everything that the user sees of it. */
async function runIsolatedStep(testEnv: TestEnv): Promise<string> {
  testEnv.model.setDefaultResponse(({ messages }) =>
    messages.at(-1)?.role === "tool" ? mockText("Done.") : mockCommand("true"),
  );
  const { stdout, stderr } = await testEnv.runTurn("Go.", "--isolated");
  return stdout + stderr;
}

test("an unpullable image, a full quota and a missing permission are named", async ({ testEnv, namespace }) => {
  createRepository(testEnv);
  const image = testEnv.env.GLASSBOX_CONTAINER_IMAGE;
  testEnv.env.GLASSBOX_CONTAINER_IMAGE = "localhost/absent:1";
  expect(await runIsolatedStep(testEnv)).toContain("cannot pull the image localhost/absent:1");
  await expect.poll(() => namespace.listPods()).toEqual([]);
  testEnv.env.GLASSBOX_CONTAINER_IMAGE = image;

  const quota = {
    apiVersion: "v1",
    kind: "ResourceQuota",
    metadata: { name: "full" },
    spec: { hard: { "limits.cpu": 10 } },
  };
  await namespace.applyObjects(quota);
  await namespace.runKubectl(["wait", "--for=jsonpath={.status.hard.limits\\.cpu}=10", "resourcequota/full"]);
  expect(await runIsolatedStep(testEnv)).toContain(`quota of the Kubernetes namespace ${namespace.name} is full`);
  expect((await testEnv.runCli("doctor")).stdout).toMatch(/✗ cluster .*quota/);

  await namespace.revokeAccess("jobs");
  expect(await runIsolatedStep(testEnv)).toContain("lacks permission to create jobs");
  expect(await testEnv.runCli("doctor")).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/✗ cluster +Glassbox lacks permission to create jobs, patch jobs, delete jobs/),
  });
});

test("without a local sandbox only isolated chats and their MCP servers run, and doctor tests the NetworkPolicy", async ({
  testEnv,
  namespace,
}) => {
  const registry = await startNpmRegistry(testEnv, { host: "127.0.0.2" });
  testEnv.tempDir.writeFiles({ "home/.npmrc": `registry=${registry.url}\naudit=false\n` });
  createRepository(testEnv, "project", {
    ...buildServerFiles('import "one";\n'),
    "package.json": JSON.stringify({ dependencies: { one: "*" } }),
    ".gitignore": "node_modules\n",
  });
  testEnv.workspace.writeFiles({ "node_modules/local.txt": "" });
  writeScript(testEnv, "bin/bwrap", "echo 'No permissions to create a new namespace' >&2; exit 1");
  testEnv.env.PATH = `${testEnv.tempDir.resolvePath("bin")}:${testEnv.env.PATH}`;
  const { stdout } = await testEnv.runCli("doctor");
  expect(stdout).toContain("only isolated chats can run");
  expect(stdout).toContain(`✓ cluster  started pods in the namespace ${namespace.name}`);
  expect(stdout).toMatch(/✓ network +NetworkPolicy is enforced|✗ network +NetworkPolicy is not enforced/);

  const session = await startSession(testEnv);
  const { runTurn, sendCommand, workspaceId } = session;
  const refusal = { code: "kubernetes_local_sandbox_unavailable" };
  expect(await sendCommand({ type: "chat.start", workspaceId, text: "Go.", options: {} })).toMatchObject(refusal);
  expect(await sendCommand({ type: "processes.start", workspaceId, command: "true" })).toMatchObject(refusal);
  await decideServer(session, true);
  expect(await getServerStatus(session)).toMatchObject({ state: "standby" });
  const { chatId, results } = await runTurn(
    {},
    mockCommand("echo $HOSTNAME | tee host.txt"),
    mockCommand("true", { outside: true }),
    mockToolCall("book__crash", {}),
    mockToolCall("book__lookup", { topic: "pods" }),
  );
  expect(results).toEqual(
    matchEach(/glassbox-runner-/, /outside/, /closed/, new RegExp(`About pods.*checkouts/${chatId}`)),
  );
  expect(await getServerStatus(session)).toMatchObject({ state: "ready" });
  await decideServer(session, false);
  const listProcesses = async () => (await sendCommand({ type: "processes.list", workspaceId, chatId })).result;
  await expect.poll(listProcesses).not.toContainEqual(expect.objectContaining({ running: true }));
  expect(await sendCommand({ type: "merge.apply", chatId })).toMatchObject({ ok: true });
  expect(testEnv.workspace.readText("host.txt")).toContain("glassbox-runner-");
});
