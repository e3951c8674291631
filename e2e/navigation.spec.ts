import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { connectClient, createInvitation, startWatchedChat } from "./support/client.ts";
import { expect, getButton, getComposer, getTranscript, openTab, sendMessage, test } from "./support/fixtures.ts";

const PHONE_VIEWPORT = { width: 390, height: 700 };
const MENU_SCRIPT = /\/assets\/menu-[\w-]{8}\.js$/;

test("the sidebar scrolls to the open chat, search results update, and a deleted chat has no menu", async ({
  testEnv,
  page,
}) => {
  const server = await testEnv.startServer();
  const { sendCommand } = await connectClient(server.origin);
  const { chatId, waitForEvent } = await startWatchedChat(server.origin);
  await waitForEvent("run.finished");
  for (let count = 0; count < 12; count++) await sendCommand({ type: "chat.fork", chatId });
  await page.setViewportSize({ width: 1280, height: 360 });
  await page.goto(server.link.replace("/#", `/chats/${chatId}#`));
  const chatList = page.getByRole("navigation", { name: "Chats" });
  await expect(chatList.locator("[aria-current]")).toBeInViewport();

  await page.getByLabel("Search chats").fill("echo plum");
  await expect(chatList).toHaveText("No matching chats.");
  await sendCommand({ type: "chat.send", chatId, text: "echo plum", run: true });
  await expect(chatList.getByRole("link")).toHaveCount(1);

  await expect(getButton(page, "Chat actions")).toBeVisible();
  await sendCommand({ type: "chat.delete", chatId });
  await expect(getButton(page, "Chat actions")).toBeHidden();
});

test("an editor is told who can add a grant, and keeps a panel after being demoted", async ({ testEnv, page }) => {
  const { url } = await testEnv.startHttpServer();
  testEnv.model.enqueueResponses(mockCommand(`curl -sS ${url}`));
  const { sendCommand } = await connectClient((await testEnv.startServer()).origin);
  await page.goto(await createInvitation(testEnv, "editor"));
  await sendMessage(page, "Ask my server.");
  await expect(getTranscript(page)).toContainText("The owner can allow this.");

  await openTab(page, "Files");
  const editor = (await sendCommand({ type: "users.list" })).result.find(({ role }) => role === "editor");
  await sendCommand({ type: "users.update", userId: editor?.id ?? "", role: "viewer" });
  await expect(page.getByRole("tabpanel", { name: "Changes" })).toBeVisible();
});

test("on a phone, results and errors are in view", async ({ testEnv, page }) => {
  await page.setViewportSize({ ...PHONE_VIEWPORT, height: 480 });
  await page.goto((await testEnv.startServer()).link);

  await test.step("the composer flags an unknown command, and dialogs reveal their errors", async () => {
    const hint = page.getByText("is not a command or a skill");
    await getComposer(page).fill("/deploy now");
    await expect(hint).toBeVisible();
    await getComposer(page).fill("/plan now");
    await expect(hint).toBeHidden();
    await getComposer(page).fill("/help me");
    await expect(page.getByText("/help runs only with nothing after it")).toBeVisible();

    await getButton(page, "Sandbox: bubblewrap").click();
    await page.getByLabel("Host name").fill("no such host");
    await page.getByLabel("Host name").press("Enter");
    await expect(page.getByRole("alert")).toBeInViewport({ ratio: 0.9 });
  });

  await test.step("the Changes tab shows the result of a revert", async () => {
    testEnv.model.enqueueResponses(mockToolCall("write_file", { path: "a.txt", content: "a" }), mockText("Written."));
    await page.setViewportSize(PHONE_VIEWPORT);
    await page.reload();
    await sendMessage(page, "Write it.");
    await expect(getTranscript(page)).toContainText("Written.");
    await getButton(page, "Side panel").click();
    await getButton(page, "Revert a.txt").click();
    await expect(page.getByRole("tabpanel").getByText("reverted a file")).toBeInViewport();
  });
});

test("a menu's script can be late or fail", async ({ testEnv, page }) => {
  const { link } = await testEnv.startServer();

  await test.step("a menu that loads late leaves the focus in the composer, and then works by keyboard", async () => {
    const release = Promise.withResolvers<void>();
    await page.route(MENU_SCRIPT, (route) => release.promise.then(() => route.continue()));
    await page.goto(link);
    const menuButton = page.locator("nav, aside").locator("[aria-haspopup=menu]").first();
    await menuButton.click();
    await getComposer(page).click();
    const response = page.waitForResponse(MENU_SCRIPT);
    release.resolve();
    await page.evaluate((url) => import(url).then(() => new Promise(requestAnimationFrame)), (await response).url());
    await expect(getComposer(page)).toBeFocused();
    await expect(page.getByRole("menu")).toBeHidden();

    await menuButton.press("Enter");
    await expect(page.getByRole("menuitem").first()).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(menuButton).toBeFocused();
  });

  await test.step("a menu that fails to load reports it, and the page stays", async () => {
    await page.route(MENU_SCRIPT, (route) => route.fulfill({ contentType: "text/javascript", body: "throw 0" }));
    await page.reload();
    await page.locator("main [aria-haspopup=menu]").first().click();
    await expect(page.getByRole("alert")).toContainText("Reload the page");
    await expect(getComposer(page)).toBeEditable();
  });
});
