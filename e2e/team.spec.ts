import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { createGate, type MockResponse, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { connectClient, connectInvitedUser, createInvitation, startWatchedChat } from "./support/client.ts";
import { getEvent } from "./support/events.ts";
import { expect, getTranscript, sendMessage, test } from "./support/fixtures.ts";

test("a private chat saves no output that another chat's commands could read", async ({ testEnv }) => {
  const { sendCommand, runTurn, runToolCalls } = await startSession(testEnv);
  const { chatId } = await runTurn({ isolated: false }, mockCommand("yes fig | head -20000"));
  await sendCommand({ type: "chat.privacy", chatId, private: true });
  for (const [word, ...flags] of [["plum", "--private"], ["pear"]]) {
    testEnv.model.enqueueResponses(mockCommand(`yes ${word} | head -20000`));
    await testEnv.runTurn("Go.", ...flags);
    expect(testEnv.model.getToolResults()[0]).toContain(flags.length ? "run it again" : "call read_output");
  }
  expect(await runToolCalls(mockCommand('cat "$TMPDIR"/output-* | sort -u'))).toEqual(["Exit code 0.\npear"]);
});

test("users persist across a restart, and removing one closes their socket and their preview", async ({ testEnv }) => {
  const first = await testEnv.startServer();
  const { cookie } = await connectInvitedUser(testEnv, first.origin, "editor", "Namesake");
  await first.stop();
  const { origin } = await testEnv.startServer();
  const editor = await connectClient(origin, { extraHeaders: { cookie } });
  expect((await connectInvitedUser(testEnv, origin, "viewer", "namesake")).overview.me.name).toBe("namesake 2");
  const { token } = (await editor.sendCommand({ type: "me.token" })).result;
  const fetchStatusWithToken = async () =>
    (await fetch(`${origin}/api/chats`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await fetchStatusWithToken()).toBe(200);

  testEnv.model.enqueueResponses(
    mockCommand(`node -e 'http.createServer((_, r) => r.write("x")).listen(5173)'`, { background: true }),
  );
  const chat = await startWatchedChat(origin);
  await chat.waitForEvent("run.finished");
  const [preview] = (await editor.sendCommand({ type: "previews.list", workspaceId: chat.workspaceId })).result;
  const streamedBody = (await fetch(`http://localhost:${preview?.port}/`, { headers: { cookie } }))
    .text()
    .catch(() => "aborted");
  const disconnected = new Promise((resolve) => editor.socket.once("disconnect", resolve));
  expect((await testEnv.runCli("people", "--remove", "Namesake")).code).toBe(0);
  await disconnected;
  expect([await streamedBody, await fetchStatusWithToken()]).toEqual(["aborted", 401]);
  expect((await testEnv.runCli("people")).stdout).toMatch(/^\S+\towner.*\nnamesake 2\tviewer\tsign-ins: 1\n$/);
});

test("a server is shared by users and by their chats", async ({ testEnv }) => {
  const { origin } = await testEnv.startServer();

  await test.step("invite --workspace restricts a user to that workspace, and usage prints a row for each user", async () => {
    testEnv.tempDir.writeFiles({ "other/a.txt": "" });
    const owner = await connectClient(origin);
    const { result: workspace } = await owner.sendCommand({
      type: "workspace.add",
      path: testEnv.tempDir.resolvePath("other"),
    });
    const guest = await connectInvitedUser(testEnv, origin, "editor", "Guest", "--workspace", workspace.path);
    expect(guest.overview.workspaces).toEqual([workspace]);
    for (const { sendCommand } of [owner, guest]) {
      const { result: receipt } = await sendCommand({ type: "chat.start", workspaceId: workspace.id, text: "Go." });
      await sendCommand({ type: "chat.wait", ...receipt });
    }
    expect((await testEnv.runCli("usage")).stdout.trim().split("\n")).toHaveLength(3);
  });

  await test.step("when two chats overwrite one file concurrently, the later write fails", async () => {
    testEnv.workspace.writeFiles({ "a.txt": "old\n" });

    const requestCount = testEnv.model.requests.length;
    const [read, midpointGate] = [mockToolCall("read_file", { path: "a.txt" }), createGate()];
    const mockWrite = (content: string, options?: MockResponse): MockResponse =>
      mockToolCall("write_file", { path: "a.txt", content }, options);
    testEnv.model.enqueueResponses(
      read,
      mockWrite("from the slower chat\n", { midpointGate }),
      read,
      mockWrite("from the quicker\n"),
    );
    const slower = await startWatchedChat(origin);
    await slower.waitForEvent("arguments.delta");
    await expect.poll(() => testEnv.model.requests).toHaveLength(requestCount + 2);
    await (await startWatchedChat(origin)).waitForEvent("run.finished");
    midpointGate.open();
    await slower.waitForEvent("run.finished");
    expect(getEvent(slower.events, "tool.finished", -1).text).toContain("has changed since");
    expect(testEnv.workspace.readText("a.txt")).toBe("from the quicker\n");
  });
});

test("with a public URL, the server prints it as a QR code and invitations use it", async ({ testEnv }) => {
  testEnv.env.GLASSBOX_PUBLIC_URL = "https://glassbox.example";
  const { output } = await testEnv.startServer();
  expect(await createInvitation(testEnv, "viewer")).toMatch(/^https:\/\/glassbox.example\/#key=/);
  expect(output.stdout).toMatch(/glassbox\.example\s+[█▀▄ ]{20}/);
  expect(testEnv.tempDir.readText("data/logs/glassbox.log")).toMatch(/^.*"event":"started"/);
});

test("with a certificate, the page, the command line and a preview use HTTPS", async ({ testEnv, openDevicePage }) => {
  const subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost";
  const files = "-keyout key.pem -out cert.pem";
  execSync(`openssl req -x509 -newkey rsa:2048 -nodes ${subject} ${files}`, {
    cwd: testEnv.tempDir.root,
    stdio: "ignore",
  });
  testEnv.env.GLASSBOX_TLS = testEnv.tempDir.resolvePath("cert.pem");
  await expect(testEnv.startServer()).rejects.toThrow("GLASSBOX_TLS cannot be used");
  testEnv.env.GLASSBOX_TLS += `,${testEnv.tempDir.resolvePath("key.pem")}`;
  await testEnv.startServer();
  const page = await openDevicePage({ ignoreHTTPSErrors: true });
  await page.goto(await createInvitation(testEnv, "editor"));
  const script = "fetch('http://localhost:3001/').then((r) => r.text()).then((t) => document.body.append(t))";
  testEnv.workspace.writeFiles({
    "app.cjs": `const { createServer } = require("http");
      createServer((_, r) => r.end("From the API")).listen(3001);
      createServer((_, r) => r.setHeader("content-type", "text/html").end("<body><script>${script}</script>")).listen(5173);`,
  });
  testEnv.model.enqueueResponses(mockCommand("node app.cjs", { background: true }), mockText("It runs."));
  await sendMessage(page, "Run it.");
  await expect(getTranscript(page)).toContainText("It runs.");
  await page.getByRole("tab", { name: "Preview" }).click();
  await expect(page.frameLocator("iframe").locator("body")).toContainText("From the API");
  expect(await page.context().cookies(page.url())).toMatchObject([{ secure: true }]);
});

test("a backup made during a turn is a home with its users, chats and checkpoints", async ({ testEnv }) => {
  const server = await testEnv.startServer();
  const { cookie } = await connectInvitedUser(testEnv, server.origin, "editor");
  testEnv.model.enqueueResponses(
    mockToolCall("write_file", { path: "a.txt", content: "a" }),
    mockCommand("touch started; sleep 60"),
  );
  const { chatId } = await startWatchedChat(server.origin);
  await expect.poll(() => testEnv.workspace.exists("started")).toBe(true);
  expect(await testEnv.runCli("backup", "copy")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("contains your keys"),
  });
  const backupPath = testEnv.tempDir.resolvePath("backups/first");
  expect([
    (await testEnv.runCli("backup", backupPath)).code,
    (await testEnv.runCli("backup", backupPath)).code,
  ]).toEqual([0, 2]);
  expect(statSync(backupPath).mode & 0o777).toBe(0o700);
  await server.stop();

  testEnv.env.GLASSBOX_HOME = backupPath;
  const { sendCommand } = await connectClient((await testEnv.startServer()).origin, { extraHeaders: { cookie } });
  expect((await sendCommand({ type: "chat.export", chatId })).result.events.at(-1)).toMatchObject({
    outcome: "interrupted",
  });
  await sendCommand({ type: "chat.restore", chatId, target: { kind: "turn" } });
  expect(testEnv.workspace.exists("a.txt")).toBe(false);
});
