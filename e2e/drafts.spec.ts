// The page keeps what a user has typed or chosen, and acts on nothing else.
import { existsSync } from "node:fs";
import { createTestDirectory } from "@glassbox/testing";
import { connectClient, createInvitation } from "./support/client.ts";
import {
  dropFile,
  expect,
  getButton,
  getComposer,
  getModePicker,
  getTranscript,
  openTab,
  selectMode,
  test,
  waitForFinishedTurns,
} from "./support/fixtures.ts";

test("a new chat's draft keeps its settings and attachment across workspaces and a reload, for its user only", async ({
  testEnv,
  page,
}) => {
  const server = await testEnv.startServer();
  const otherProject = createTestDirectory(testEnv.tempDir.resolvePath("other"));
  otherProject.writeFiles({ "attachments/notes.txt": "older" });
  await (await connectClient(server.origin)).sendCommand({ type: "workspace.add", path: otherProject.root });
  const inviteEditor = async (name: string): Promise<string> =>
    (await testEnv.runCli("invite", "--name", name, "--role", "editor")).stdout.trim();
  await page.goto(await inviteEditor("First"));
  await page.getByRole("checkbox", { name: /^Private/ }).check();
  await selectMode(page, "Ask");
  await dropFile(getComposer(page), "notes.txt", "newer");
  await expect(getComposer(page)).toHaveValue("@attachments/notes.txt ");
  await page.getByTitle("Workspace", { exact: true }).click();
  await page.getByRole("menuitem", { name: otherProject.root }).click();
  await page.getByRole("button", { name: "1 attempt" }).click();
  await page.getByRole("menuitemradio", { name: /^2 attempts/ }).click();
  await page.reload();
  await expect(getButton(page, "2 attempts")).toBeVisible();
  await page.getByRole("switch").uncheck();

  const secondLink = await inviteEditor("Second");
  await page.goto(secondLink);
  await expect(page.getByRole("alert")).toContainText("still signed in as First");
  await getButton(page, "Stay signed in").click();
  await getComposer(page).press("Enter");
  await waitForFinishedTurns(page, 1);
  await expect(getTranscript(page)).toContainText("@attachments/notes-2.txt");
  expect(otherProject.readText("attachments/notes-2.txt")).toBe("newer");
  expect(existsSync(testEnv.workspace.resolvePath("attachments"))).toBe(false);
  await expect(getButton(page, "Private")).toBeVisible();
  await expect(getModePicker(page)).toHaveText("Ask");

  await page.goto(new URL(secondLink).origin);
  await getComposer(page).fill("Confidential.");
  await page.goto((await testEnv.runCli("link")).stdout.trim());
  await expect(getComposer(page)).toHaveValue("");
});

test("Settings does not discard or confirm anything by accident", async ({ testEnv, page }) => {
  const server = await testEnv.startServer();
  await (await connectClient(server.origin)).sendCommand({
    type: "model.save",
    baseUrl: testEnv.model.baseUrl,
    model: "spare",
  });
  await page.goto(server.link);

  await test.step("Escape and Close ask before they discard a half-filled form", async () => {
    await getButton(page, "Settings").click();
    await getButton(page, "Add a model").click();
    await page.getByLabel("API key").fill("half");
    await page.keyboard.press("Escape");
    await expect(getButton(page, "Keep editing")).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(page.getByLabel("API key")).toBeFocused();
    await expect(page.getByLabel("API key")).toHaveValue("half");
    await getButton(page, "Close").click();
    await getButton(page, "Close without saving").click();
    await expect(page.getByRole("dialog")).toBeHidden();
  });

  await test.step("text survives a click outside and a reload, and a double click confirms nothing", async () => {
    await getButton(page, "Settings").click();
    await getButton(page, "Remove spare").dblclick();
    await expect(getButton(page, "Confirm removal")).toBeVisible();
    await openTab(page, "Instructions");
    await page.getByRole("dialog").getByRole("textbox").fill("Answer briefly.");
    await page.mouse.click(2, 2);
    await expect(page.getByRole("dialog")).toContainText("Not saved");
    await page.reload();
    await getButton(page, "Settings").click();
    await getButton(page, "Remove spare").click();
    await getButton(page, "Confirm removal").click();
    await expect(getButton(page, "Remove spare")).toHaveCount(0);
    await openTab(page, "Instructions");
    await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue("Answer briefly.");
  });
});

test("a removed main model is reported, and an editor can list and remove a rule", async ({
  testEnv,
  page,
  openDevicePage,
}) => {
  testEnv.env.OPENAI_MODEL = undefined;
  const server = await testEnv.startServer();
  const { sendCommand, overview } = await connectClient(server.origin);
  for (const baseUrl of [testEnv.model.baseUrl, `${testEnv.model.baseUrl}/`])
    await sendCommand({ type: "model.save", baseUrl, model: "twin" });
  await page.goto(server.link);
  await getButton(page, "Settings").click();
  await getButton(page, `Remove twin (${new URL(testEnv.model.baseUrl).host})`).click();
  await getButton(page, "Confirm removal").click();
  await expect(page.getByRole("alert")).toContainText("Main model: the model has been removed");

  const grant = { kind: "command", value: "touch a.txt" } as const;
  await sendCommand({ type: "grants.add", workspaceId: overview.startWorkspaceId, grant });
  const editorPage = await openDevicePage({ locale: "zh-CN" });
  await editorPage.goto(await createInvitation(testEnv, "editor"));
  await editorPage.getByRole("textbox", { name: "消息" }).fill("你好");
  await getButton(editorPage, "发送").click();
  await expect(editorPage.getByRole("alert")).toContainText("默认模型已被移除");
  expect(testEnv.model.requests).toEqual([]);
  await editorPage.getByRole("button", { name: /^沙箱：/ }).click();
  await getButton(editorPage, "移除 touch a.txt").click();
  await expect(editorPage.getByRole("dialog")).toContainText("暂无授权");
});
