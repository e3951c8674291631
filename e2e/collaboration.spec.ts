import { createGate, mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import type { Page } from "@playwright/test";
import { createInvitation } from "./support/client.ts";
import {
  expect,
  getButton,
  getComposer,
  getStep,
  getTranscript,
  type OpenDevicePage,
  openTab,
  sendMessage,
  test,
  WAIT_FOR_GO_FILE,
} from "./support/fixtures.ts";
import { startTcpProxy } from "./support/tcp-proxy.ts";
import type { GlassboxServer, TestEnv } from "./support/test-env.ts";

interface TeamServer {
  server: GlassboxServer;
  owner: Page;
  /** Opens a sign-in link on a new device, over plain HTTP. */
  openLink(link: string, port?: number): Promise<Page>;
}

/** playwright.config.ts resolves team.test to loopback. */
async function startTeamServer(testEnv: TestEnv, openDevicePage: OpenDevicePage): Promise<TeamServer> {
  testEnv.env.GLASSBOX_ORIGINS = "http://team.test";
  const server = await testEnv.startServer();
  async function openLink(link: string, port = server.port): Promise<Page> {
    const page = await openDevicePage({ viewport: { width: 1280, height: 1400 } });
    await page.goto(link.replace(/localhost:\d+/, `team.test:${port}`));
    await expect(page.getByRole("navigation")).toBeVisible();
    return page;
  }
  return { server, openLink, owner: await openLink(server.link) };
}

/** Omits action buttons, which differ by role. */
const readTranscriptText = (page: Page): Promise<string> =>
  getTranscript(page).evaluate((element) => {
    const copy = element.cloneNode(true) as Element;
    for (const button of copy.querySelectorAll("button:not([aria-expanded])")) button.remove();
    return copy.textContent;
  });

test("three roles share a chat over plain HTTP, and a user who reconnects sees the same transcript", async ({
  testEnv,
  openDevicePage,
}) => {
  const { server, openLink, owner } = await startTeamServer(testEnv, openDevicePage);
  expect(await owner.evaluate(() => [isSecureContext, "randomUUID" in crypto, "clipboard" in navigator])).toEqual([
    false,
    false,
    false,
  ]);
  const midpointGate = createGate();
  testEnv.model.enqueueResponses(
    mockCommand(`echo begun; ${WAIT_FOR_GO_FILE}`),
    mockToolCall("git", { args: ["reset", "--hard"] }),
    mockText("The shed is blue now, as was asked.", { midpointGate }),
    mockCommand("sleep 60"),
  );
  await sendMessage(owner, "Paint the shed.");
  await getButton(owner, "Share").click();
  await owner.getByLabel("Name").fill("编辑");
  await getButton(owner, "Create link").click();
  await expect(owner.getByRole("img", { name: "QR code for the link" })).toBeVisible();
  await owner.getByRole("dialog").getByRole("button", { name: "Copy" }).click();
  await expect(getButton(owner, "Copied")).toBeVisible();
  const editor = await openLink(await owner.getByLabel("Invitation link").inputValue());
  await getButton(owner, "Close").first().click();
  expect(editor.url()).toBe(owner.url());

  const proxy = await startTcpProxy(server.port);
  const viewer = await openLink(await createInvitation(testEnv, "viewer"), proxy.port);
  await viewer.getByRole("link", { name: "Paint the shed." }).click();
  const avatars = owner.getByRole("list", { name: "In this chat" }).getByRole("img");
  await expect(avatars).toHaveCount(3);
  await expect(getStep(viewer, "run_command", "running")).toContainText("begun");
  await expect(getComposer(viewer)).toHaveCount(0);

  proxy.setDisconnected();
  await expect(viewer.getByRole("alert")).toContainText("Connection lost");
  await expect(avatars).toHaveCount(2);
  await sendMessage(editor, "Make it blue.");
  testEnv.workspace.writeFiles({ go: "" });
  await expect(owner).toHaveTitle("(1) Paint the shed. · Glassbox");
  await getButton(editor, "Deny").click();
  await expect(getTranscript(owner)).toContainText("The shed is");
  proxy.setDisconnected(false);
  await expect(getTranscript(viewer)).toContainText("The shed is");
  midpointGate.open();
  await expect(getTranscript(owner)).toContainText("Finished");
  await sendMessage(owner, "Now the fence.");
  await expect(getStep(editor, "run_command", "running")).toBeVisible();
  await getButton(editor, "Stop").click();

  for (const page of [owner, editor, viewer]) await expect(getTranscript(page)).toContainText("Stopped by 编辑");
  const ownerText = await readTranscriptText(owner);
  expect(ownerText).toMatch(/编辑Make it blue\..*Denied by 编辑.*The shed is blue now, as was asked\./s);
  await expect.poll(() => Promise.all([editor, viewer].map(readTranscriptText))).toEqual([ownerText, ownerText]);
  await expect(owner).toHaveTitle("Paint the shed. · Glassbox");
});

test("a chat made private disappears from other users' pages, signing out ends one session, and removal ends all", async ({
  testEnv,
  openDevicePage,
}) => {
  const { openLink, owner } = await startTeamServer(testEnv, openDevicePage);
  const editor = await openLink(await createInvitation(testEnv, "editor"));
  await sendMessage(editor, "A surprise.");
  await owner.getByRole("link", { name: "A surprise." }).click();
  await expect(getTranscript(owner)).toContainText("A surprise.");
  await getButton(editor, "Share").click();
  await editor.getByLabel("Only me").click();
  await expect(editor.getByRole("dialog")).toContainText("stay shared");
  await expect(owner.getByRole("alert")).toContainText("There is no chat");
  await expect(owner.locator("body")).not.toContainText("A surprise.");
  await editor.getByLabel("Workspace members").click();
  await expect(getTranscript(owner)).toContainText("A surprise.");
  await getButton(editor, "Close").first().click();

  await getButton(editor, "The editor").click();
  await getButton(editor, "Add a device").click();
  const phone = await openLink(await editor.getByLabel("Link for your other device").inputValue());
  await getButton(owner, "Settings").click();
  await openTab(owner, "Usage");
  await expect(owner.getByRole("table")).toContainText("The editor");
  await openTab(owner, "People");
  const row = owner.locator("details");
  await expect(row).toContainText("Sessions: 2");
  await row.locator("summary").click();
  await row.getByLabel("Viewer").click();
  await expect(getComposer(phone)).toHaveCount(0);

  const laptop = await openLink((await testEnv.runCli("people", "--link", "The editor")).stdout.trim());
  await getButton(laptop, "The editor").click();
  await getButton(laptop, "Sign out").click();
  await expect(laptop.getByRole("heading")).toHaveText("Sign in with your link");
  await phone.reload();
  await expect(getButton(phone, "The editor")).toBeVisible();

  await getButton(owner, "Remove").click();
  await getButton(owner, "Confirm removal of The editor").click();
  for (const page of [editor, phone]) await expect(page.getByRole("heading")).toHaveText("Sign in with your link");
});
