// A teammate on another machine, which is a second network namespace.
import { execSync } from "node:child_process";
import { mockCommand, mockText } from "@glassbox/testing";
import { createInvitation } from "./support/client.ts";
import { expect, getTranscript, openTab, sendMessage, test } from "./support/fixtures.ts";
import { createLan, SERVER_ADDRESS } from "./support/lan.ts";
import { OWNER_TOKEN } from "./support/test-env.ts";

const CURL_CONNECTION_FAILED = 7;
const APP_SOURCE = `require("http").createServer((_, response) => response.end("From the app")).listen(5173);`;

test("without --lan, another machine cannot connect @netns", async ({ testEnv }) => {
  await using lan = await createLan(testEnv);
  const { port } = await testEnv.startServer();
  await expect(lan.fetchStatus(`http://${SERVER_ADDRESS}:${port}/`)).rejects.toMatchObject({
    code: CURL_CONNECTION_FAILED,
  });
});

for (const scheme of ["http", "https"]) {
  test(`with --lan over ${scheme}, only an invited teammate can chat and see the preview @netns`, async ({
    testEnv,
  }) => {
    await using lan = await createLan(testEnv);
    const isSecure = scheme === "https";
    const [certificatePath = "", keyPath] = ["cert.pem", "key.pem"].map((name) => testEnv.tempDir.resolvePath(name));
    if (isSecure) {
      const subject = `-subj /CN=glassbox -addext subjectAltName=IP:${SERVER_ADDRESS}`;
      execSync(`openssl req -x509 -newkey rsa:2048 -nodes ${subject} -keyout ${keyPath} -out ${certificatePath}`, {
        stdio: "ignore",
      });
      testEnv.env.GLASSBOX_TLS = `${certificatePath},${keyPath}`;
    }
    const fetchStatus = (url: string, ...headers: string[]): Promise<number> =>
      lan.fetchStatus(
        url,
        ...(isSecure ? ["--cacert", certificatePath] : []),
        ...headers.flatMap((header) => ["-H", header]),
      );
    testEnv.workspace.writeFiles({ "app.cjs": APP_SOURCE });
    const { port, output } = await testEnv.startServer([testEnv.workspace.root, "--lan"]);
    const origin = `${scheme}://${SERVER_ADDRESS}:${port}`;
    await expect.poll(() => output.stdout).toContain(`Teammates can connect at:\n\n  ${origin}\n`);

    const [chatsUrl, authorization] = [`${origin}/api/chats`, `Authorization: Bearer ${OWNER_TOKEN}`];
    expect(await fetchStatus(chatsUrl)).toBe(401);
    expect(await fetchStatus(chatsUrl, authorization)).toBe(200);
    expect(await fetchStatus(chatsUrl, authorization, "Host: other.test")).toBe(403);
    expect(await fetchStatus(chatsUrl, authorization, "Origin: http://other.test")).toBe(403);

    const link = await createInvitation(testEnv, "editor");
    expect(new URL(link).origin).toBe(origin);
    const page = await lan.openPage();
    const webSocketOpened = page.waitForEvent("websocket");
    await page.goto(link);
    testEnv.model.enqueueResponses(mockCommand("node app.cjs", { background: true }), mockText("It runs."));
    await sendMessage(page, "Run it.");
    await expect(getTranscript(page)).toContainText("It runs.");
    expect((await webSocketOpened).isClosed()).toBe(false);
    expect(await page.evaluate("isSecureContext")).toBe(isSecure);
    expect(await page.context().cookies(page.url())).toMatchObject([{ secure: isSecure, httpOnly: true }]);

    await openTab(page, "Preview");
    await expect(page.frameLocator("iframe").locator("body")).toContainText("From the app");
    const previewUrl = new URL((await page.locator("iframe").getAttribute("src")) ?? "");
    expect(await fetchStatus(previewUrl.origin)).toBe(403);
    await expect(fetchStatus(`http://${SERVER_ADDRESS}:5173/`)).rejects.toMatchObject({ code: CURL_CONNECTION_FAILED });
  });
}
