import assert from "node:assert";
import { mockCommand, mockText } from "@glassbox/testing";
import { createInvitation, getSessionCookie, startWatchedChat } from "./support/client.ts";
import { expect, getButton, getTranscript, openTab, sendMessage, test } from "./support/fixtures.ts";
import type { GlassboxServer, TestEnv } from "./support/test-env.ts";

/** A page on port 5173 that receives a WebSocket message, and an API on port 3001 that echoes requests. */
const APP_SOURCE = String.raw`
const { createServer } = require("http");
const page = ${"`"}<!doctype html><html><head><title>App</title></head><body><p id="api"></p><p id="live"></p><script>
  fetch(new Request("http://localhost:3001/echo?a=1", { method: "POST", body: "posted", headers: { authorization: "Bearer app-token" } }))
    .then((response) => response.text()).then((text) => (api.textContent = text));
  new WebSocket("ws://" + location.host + "/hot").onmessage = ({ data }) => (live.textContent = data);
</script>${"`"};
createServer(async (request, response) => {
  const { url, headers: { cookie, origin, authorization } } = request;
  response.end(JSON.stringify({ url, cookie, origin, authorization, body: await require("stream/consumers").text(request) }));
}).listen(3001);
createServer(({ url }, response) => {
  if (url === "/go") return response.writeHead(302, { location: "http://localhost:5173/there?x=1" }).end();
  const name = require("fs").readFileSync("cookie-name", "utf8");
  response.writeHead(200, {
    "content-type": "text/html",
    "x-frame-options": "DENY",
    "clear-site-data": '"cookies"',
    "set-cookie": ["app=1; Domain=localhost", name + "=overwritten; Path=/", "=" + name + "=overwritten"],
  }).end(page + require("fs").readFileSync("extra.html"));
}).on("upgrade", ({ headers }, socket) => {
  const key = require("crypto").createHash("sha1").update(headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
  socket.on("error", () => {}).write("HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " + key.digest("base64") + "\r\n\r\n");
  socket.write(Buffer.from([0x81, 3, ...Buffer.from("hot")]));
}).listen(5173, "localhost");`;

/** Starts Glassbox, and scripts the model to run the app. `extraHtml` is appended to the app's page. */
async function startServerWithApp(testEnv: TestEnv, extraHtml = ""): Promise<GlassboxServer & { cookie: string }> {
  const server = await testEnv.startServer();
  const cookie = await getSessionCookie(server.link);
  testEnv.workspace.writeFiles({
    "app.cjs": APP_SOURCE,
    "cookie-name": cookie.replace(/=.*/, ""),
    "extra.html": extraHtml,
  });
  testEnv.model.enqueueResponses(mockCommand("node app.cjs", { background: true }), mockText("It runs."));
  return { ...server, cookie };
}

test("a previewed app works, and is separated from Glassbox", async ({ testEnv, page, openDevicePage }) => {
  const remoteHost = await testEnv.startHttpServer(undefined, "127.0.0.2");
  const { link, origin, port } = await startServerWithApp(testEnv, `<img src="${remoteHost.url}picture">`);

  await test.step("the app cannot use the viewer's session, or reach a host until it is granted", async () => {
    await page.goto(link);
    await sendMessage(page, "Run it.");
    await openTab(page, "Preview");
    await expect(page.getByText(`blocked a connection to ${remoteHost.hostPort}`)).toBeVisible();
    expect(remoteHost.requestUrls).toEqual([]);
    await getButton(page, "Allow the host").click();
    await expect.poll(() => remoteHost.requestUrls).toEqual(["/picture"]);

    const sessionCookie = (await page.context().cookies(origin)).find(({ httpOnly }) => httpOnly);
    const previewFrame = page.frames()[1];
    assert(sessionCookie && previewFrame);
    const { name, value } = sessionCookie;
    const headers = { cookie: `${name}=injected; ${name}=${value}` };
    const previewOrigin = new URL(previewFrame.url()).origin;
    const fetchStatus = async (path: string, options: RequestInit): Promise<number> =>
      (await fetch(origin + path, options)).status;
    expect([
      await fetchStatus("/api/chats", { headers }),
      await fetchStatus(`/api${new URL(page.url()).pathname}/messages`, {
        method: "POST",
        headers: { ...headers, origin: previewOrigin },
      }),
      await fetchStatus("/socket.io/?EIO=4&transport=polling&j=0", { headers }),
      await fetchStatus("/socket.io/?EIO=4&transport=polling&x=?&%6a=0", { headers }),
      (await fetch(`${previewOrigin}/?__glassbox_port=${port}`, { headers })).status,
    ]).toEqual([401, 403, 403, 403, 502]);
  });

  await test.step("a viewer can use the app's page, WebSocket and API, which receive the app's cookies but not Glassbox's", async () => {
    const viewerPage = await openDevicePage();
    await viewerPage.goto(await createInvitation(testEnv, "viewer"));
    await viewerPage.getByRole("link", { name: "Run it." }).click();
    await openTab(viewerPage, "Preview");
    const app = viewerPage.frameLocator("iframe");
    await expect(app.locator("#live")).toHaveText("hot");
    await expect(app.locator("#api")).not.toBeEmpty();
    expect(JSON.parse(await app.locator("#api").innerText())).toEqual({
      url: "/echo?a=1",
      cookie: "app=1",
      origin: "http://localhost:5173",
      authorization: "Bearer app-token",
      body: "posted",
    });
    await viewerPage.reload();
    await expect(getTranscript(viewerPage)).toContainText("It runs.");
  });
});

test("a preview uses a port in GLASSBOX_PREVIEW_PORTS, requires sign-in, and rejects other origins", async ({
  testEnv,
}) => {
  const placeholder = await testEnv.startHttpServer();
  await new Promise((resolve) => placeholder.server.close(resolve));
  testEnv.env.GLASSBOX_PREVIEW_PORTS = String(placeholder.port);
  const { origin, cookie } = await startServerWithApp(testEnv);
  const chat = await startWatchedChat(origin);
  await chat.waitForEvent("run.finished");
  const listResponse = await chat.sendCommand({ type: "previews.list", workspaceId: chat.workspaceId });
  expect(listResponse.message).toContain("Widen GLASSBOX_PREVIEW_PORTS");

  const fetchPreview = (path: string, headers?: HeadersInit): Promise<Response> =>
    fetch(`http://localhost:${placeholder.port}${path}`, { headers, redirect: "manual" });
  const redirect = await fetchPreview("/go?__glassbox_port=5173", { cookie });
  expect(redirect.headers.get("location")).toBe("/there?x=1&__glassbox_port=5173");
  expect([
    (await fetchPreview("/")).status,
    (await fetchPreview("/", { cookie, origin: "http://localhost:1" })).status,
  ]).toEqual([403, 403]);
});
