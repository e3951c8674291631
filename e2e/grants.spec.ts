import { execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { createTempDirectory, mockCommand, mockToolCall, type ScriptEntry } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { connectInvitedUser, startWatchedChat } from "./support/client.ts";
import { expect, getButton, getStep, getTranscript, matchEach, sendMessage, test } from "./support/fixtures.ts";
import { startNpmRegistry } from "./support/npm-registry.ts";
import { POSTGRES_BIN_DIRECTORY } from "./support/optional-programs.ts";

/** A loopback address that the sandbox treats as a remote host. */
const REMOTE_HOST = "127.0.0.2";

const mockFetchCommand = (url: string, options?: { timeout_s: number }): ScriptEntry =>
  mockCommand(`node -e 'fetch("${url}").then((r) => r.text()).then(console.log)'`, options);

test("an npm mirror and its download host are allowed without a grant, and no other host is", async ({ testEnv }) => {
  const downloadServer = await startNpmRegistry(testEnv, { host: "127.0.0.3" });
  const mirror = await startNpmRegistry(testEnv, { host: REMOTE_HOST, downloadUrl: downloadServer.url });
  const otherServer = await testEnv.startHttpServer(undefined, REMOTE_HOST);
  testEnv.tempDir.writeFiles({ "home/.npmrc": `registry=${mirror.url}\n`, "project/package.json": "{}" });
  const results = await testEnv.runToolCalls(
    mockCommand(`npm install one && node -p 'require("one").name'`),
    mockCommand(`curl -sS ${otherServer.url}`),
  );
  expect(results).toEqual(
    matchEach(/^Exit code 0[\s\S]*\none$/, new RegExp(`${otherServer.hostPort} is not an allowed host`)),
  );
  expect(otherServer.requestUrls).toEqual([]);
});

test("uv's mirror is allowed, and is written to the sandbox's uv configuration", async ({ testEnv }) => {
  const { url } = await testEnv.startHttpServer(undefined, REMOTE_HOST);
  testEnv.tempDir.writeFiles({
    "home/.config/uv/uv.toml": `[[index]]\nurl = "${url}other"\n[[index]]\nurl = "${url}simple"\ndefault = true\n`,
  });
  expect(await testEnv.runToolCalls(mockCommand(`cat ~/.config/uv/uv.toml; curl -sS ${url}`))).toEqual([
    `Exit code 0.\nindex-url = "${url}simple"\nfrom-host`,
  ]);
});

test("a registry's token enters the sandbox only with a grant, and is then masked", async ({ testEnv }) => {
  const token = "registry-token-0123456789";
  const { url, hostPort } = await startNpmRegistry(testEnv, { token });
  testEnv.tempDir.writeFiles({
    "home/.npmrc": `registry=${url}\n//${hostPort}/:_authToken=${token}\n`,
    "project/package.json": "{}",
  });
  const { runToolCalls } = await startSession(testEnv);
  const [failedInstall, reversedConfig] = await runToolCalls(
    mockCommand("npm install one"),
    mockCommand("(env; cat ~/.npmrc) | rev"),
  );
  expect(failedInstall).toContain(`credentials for ${hostPort} are not in the sandbox`);
  // Reversing the output bypasses masking, so this shows that the token is absent.
  const config = [...(reversedConfig ?? "")].reverse().join("");
  expect(config).toContain(`registry=${url}`);
  expect(config).not.toContain(token);
  await testEnv.runCli("allow", "registry", hostPort);
  const [install, grantedConfig] = await runToolCalls(mockCommand("npm install one"), mockCommand("env; cat ~/.npmrc"));
  expect([install, grantedConfig]).toEqual(matchEach(/^Exit code 0/, /=\[secret:REGISTRY/));
  expect(grantedConfig).not.toContain(token);
});

test("a pnpm project that was installed on the host works both inside and outside the sandbox", async ({ testEnv }) => {
  const { url } = await startNpmRegistry(testEnv);
  testEnv.tempDir.writeFiles({ "home/.npmrc": `registry=${url}\n`, "project/package.json": "{}" });
  const runHostPnpm = (...args: string[]): Promise<unknown> =>
    promisify(execFile)("pnpm", args, { cwd: testEnv.workspace.root, env: testEnv.env });
  await runHostPnpm("add", "one");
  const [result] = await testEnv.runToolCalls(
    mockCommand(`pnpm add two && node -p 'require("one").name + require("two").name'; ls -A`),
  );
  expect(result).toMatch(/^Exit code 0[\s\S]*\nonetwo\nnode_modules\npackage.json\npnpm-lock.yaml$/);
  await runHostPnpm("remove", "one");
  expect(["one", "two"].map((name) => testEnv.workspace.exists(`node_modules/${name}`))).toEqual([false, true]);
});

test("a new host needs approval, which pauses the timeout: once applies to one command, always until it is revoked", async ({
  testEnv,
}) => {
  const api = await testEnv.startHttpServer(undefined, REMOTE_HOST);
  testEnv.model.enqueueResponses(
    mockFetchCommand(api.url, { timeout_s: 2 }),
    mockFetchCommand(api.url),
    mockCommand(`curl -sS ${api.url}`),
  );
  const chat = await startWatchedChat((await testEnv.startServer()).origin);
  const request = await chat.waitForEvent("approval.requested");
  expect([request.ask, api.requestUrls]).toEqual([{ kind: "host", name: api.hostPort, local: true }, []]);
  // The approval must take longer than timeout_s.
  await sleep(2200);
  await chat.answerApproval(request, "once");
  expect(await chat.answerAllApprovals("always")).toHaveLength(1);
  expect(testEnv.model.getToolResults()).toEqual(Array(3).fill("Exit code 0.\nfrom-host"));
  expect((await testEnv.runCli("revoke", "host", api.url)).stdout).toBe("No grants.\n");
  expect(await testEnv.runToolCalls(mockFetchCommand(api.url))).toEqual(matchEach(/not an allowed host/));
});

test("only the owner approves a local host or a command outside the sandbox", async ({ testEnv }) => {
  const { origin } = await testEnv.startServer();
  const editor = await connectInvitedUser(testEnv, origin, "editor");

  await test.step("an editor can deny a local host, with a note, but cannot approve it or add a grant", async () => {
    const api = await testEnv.startHttpServer(undefined, REMOTE_HOST);

    testEnv.model.enqueueResponses(mockCommand(`curl -sS ${api.url}`));
    const chat = await startWatchedChat(origin);
    const request = await chat.waitForEvent("approval.requested");
    const grant = { kind: "host", value: api.hostPort } as const;
    expect([
      await chat.answerApproval(request, "once", "", editor.sendCommand),
      await editor.sendCommand({ type: "grants.add", workspaceId: chat.workspaceId, grant }),
    ]).toMatchObject(Array(2).fill({ category: "forbidden" }));
    await chat.answerApproval(request, "deny", "Use the mock.", editor.sendCommand);
    await chat.waitForEvent("run.finished");
    expect([testEnv.model.getToolResults(), api.requestUrls]).toEqual([
      matchEach(/denied by The editor, who says: Use the mock/),
      [],
    ]);
  });

  await test.step("a command outside the sandbox needs the owner's approval, and the next command is sandboxed again", async () => {
    testEnv.tempDir.writeFiles({ "home/note": "home-content" });
    const command = `cat ${testEnv.tempDir.resolvePath("home/note")}; env | grep -c 'GLASSBOX_TOKEN\\|OPENAI_API_KEY'`;

    testEnv.model.enqueueResponses(mockToolCall("run_command", { command, outside: true }), mockCommand(command));
    const chat = await startWatchedChat(origin);
    const request = await chat.waitForEvent("approval.requested");
    expect(await chat.answerApproval(request, "once", "", editor.sendCommand)).toMatchObject({ category: "forbidden" });
    expect(await chat.answerApproval(request, "always")).toMatchObject({ category: "invalid" });
    await chat.answerApproval(request, "once");
    await chat.waitForEvent("run.finished");
    expect(testEnv.model.getToolResults()).toEqual(matchEach(/home-content0$/, /No such file/));
  });
});

test("an allowed host is reached through the user's upstream proxy, and large transfers are intact in both directions", async ({
  testEnv,
}) => {
  const echo = await testEnv.startHttpServer((request, response) => request.pipe(response));
  const proxy = await testEnv.startHttpServer();
  proxy.server.on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket
      .on("error", () => {})
      .pipe(connect(echo.port, "127.0.0.1").on("error", () => {}))
      .pipe(socket);
  });
  testEnv.env.HTTPS_PROXY = proxy.url;
  testEnv.workspace.writeFiles({ sent: randomBytes(30e6) });
  await testEnv.runCli("allow", "host", "*.example.test");
  const results = await testEnv.runToolCalls(
    mockCommand("curl -sSp -T sent http://api.example.test/ -o back && cmp sent back && echo same"),
  );
  expect(results).toEqual(["Exit code 0.\nsame"]);
});

test("the page reports a blocked port, and one click forwards it", async ({ testEnv, page }) => {
  const { url, port, requestUrls } = await testEnv.startHttpServer();
  testEnv.model.enqueueResponses(mockCommand(`curl -sS ${url}`), {}, mockCommand(`curl -sS ${url}`));
  await page.goto((await testEnv.startServer()).link);
  await sendMessage(page, "Ask my server.");
  await expect(getStep(page, "run_command", "done")).toContainText(`port ${port} is not forwarded`);
  await expect(getButton(page, "Stop")).toBeHidden();
  expect(requestUrls).toEqual([]);
  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  await expect(getButton(otherTab, "Forward the port")).toBeVisible();
  await getButton(page, "Forward the port").click();
  await expect(getTranscript(otherTab)).toContainText("Now allowed");
  await otherTab.close();
  await expect(getTranscript(page)).toContainText("Done.");
  expect(testEnv.model.getToolResults()).toEqual(matchEach(/Blocked by the sandbox/, /from-host/));
  await expect(getTranscript(page)).toContainText("Now allowed");
  await expect(getButton(page, "Forward the port")).toBeHidden();

  await getButton(page, "Sandbox: bubblewrap").click();
  await getButton(page, `Remove ${port}`).click();
  await page.getByLabel("Host name").fill("no such host");
  await getButton(page, "Add").click();
  await expect(page.getByRole("alert")).toContainText("is not a valid host");
  expect(await testEnv.runToolCalls(mockCommand(`curl -sS ${url}`))).toEqual(matchEach(/^Exit code 7/));
});

test("a real PostgreSQL is reached through a forwarded port @postgres", async ({ testEnv }) => {
  using directory = createTempDirectory();
  chmodSync(directory.root, 0o777);
  // PostgreSQL does not run as root.
  const spawnOptions = { cwd: directory.root, ...(process.getuid?.() === 0 && { uid: 65_534, gid: 65_534 }) };
  const { port, server } = await testEnv.startHttpServer();
  server.close();
  execFileSync(
    `${POSTGRES_BIN_DIRECTORY}/initdb`,
    ["-D", "data", "-U", "app", "-A", "trust", "--no-sync"],
    spawnOptions,
  );
  const postgres = spawn(
    `${POSTGRES_BIN_DIRECTORY}/postgres`,
    ["-D", "data", "-p", String(port), "-h", "127.0.0.1", "-k", ""],
    {
      ...spawnOptions,
      stdio: "ignore",
    },
  );
  try {
    await promisify(execFile)("sh", [
      "-c",
      `until ${POSTGRES_BIN_DIRECTORY}/pg_isready -h 127.0.0.1 -p ${port}; do sleep 0.1; done`,
    ]);
    const query = mockCommand(
      `${POSTGRES_BIN_DIRECTORY}/psql -h 127.0.0.1 -p ${port} -U app postgres -Atc 'select generate_series(1, 200000)' | tail -n 1`,
    );
    const { runToolCalls } = await startSession(testEnv);
    expect(await runToolCalls(query)).toEqual(matchEach(new RegExp(`the host's port ${port} cannot be reached`)));
    await testEnv.runCli("allow", "port", String(port));
    expect(await runToolCalls(query)).toEqual(["Exit code 0.\n200000"]);
  } finally {
    postgres.kill("SIGINT");
    await once(postgres, "exit");
  }
});

test("a grant passes a variable or a directory, unless it is too broad", async ({ testEnv }) => {
  Object.assign(testEnv.env, { REGION: "north", SERVICE_TOKEN: "service-token-0123456789", OTHER: "other" });
  const { runToolCalls } = await startSession(testEnv);

  // apps/server/src/checkouts/grants.test.ts covers the other kinds of invalid grant.
  await test.step("a grant that is too broad or invalid is rejected", async () => {
    const grants = [
      ["folder", "~"],
      ["folder", testEnv.tempDir.resolvePath("data")],
      ["port", "x"],
    ];
    for (const grant of grants) expect((await testEnv.runCli("allow", ...grant)).code, grant.join(" ")).toBe(2);
    expect((await testEnv.runCli("allow")).stdout).toBe("No grants.\n");
  });

  await test.step("a directory grant gives read or write access, and the prompt lists it", async () => {
    testEnv.tempDir.writeFiles({ "lib/a.txt": "from-lib", "lib/.git/config": "original" });
    const lib = testEnv.tempDir.resolvePath("lib");
    const script = [
      mockCommand("cat ../lib/a.txt"),
      mockCommand("echo new > ../lib/b.txt; echo x > ../lib/.git/config"),
    ];

    expect((await runToolCalls(...script))[0]).toContain(`${lib} is not in the sandbox`);
    await testEnv.runCli("allow", "folder", "../lib");
    expect(await runToolCalls(...script)).toEqual(matchEach(/from-lib/, /lib cannot be written to/));
    expect(testEnv.model.requests.at(-1)?.messages[1]?.content).toContain(lib);
    await testEnv.runCli("allow", "writable-folder", lib);
    await runToolCalls(...script);
    expect(["lib/b.txt", "lib/.git/config"].map(testEnv.tempDir.readText)).toEqual(["new\n", "original"]);
  });

  await test.step("a granted variable is passed, and masked if it is a secret", async () => {
    for (const name of ["REGION", "SERVICE_TOKEN"]) await testEnv.runCli("allow", "variable", name);
    const results = await runToolCalls(
      mockCommand("echo $REGION $SERVICE_TOKEN $(printf $SERVICE_TOKEN | wc -c) $OTHER"),
    );
    expect(results).toEqual(["Exit code 0.\nnorth [secret:SERVICE_TOKEN] 24"]);
  });
});
