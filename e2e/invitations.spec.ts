// What the owner and the invitee are told about an invitation.
import { createInvitation, getSessionCookie, startWatchedChat } from "./support/client.ts";
import { expect, getButton, getComposer, openTab, test } from "./support/fixtures.ts";

test("the owner is told when a link does not work as expected", async ({ testEnv, page, openDevicePage }) => {
  const server = await testEnv.startServer();

  await test.step("an invitation to a chat that has become private opens the start page", async () => {
    const { chatId, sendCommand } = await startWatchedChat(server.origin);
    await page.goto(server.link.replace("/#", `/chats/${chatId}#`));
    await getButton(page, "Share").click();
    await page.getByRole("textbox", { name: "Name" }).fill("Visitor");
    await getButton(page, "Create link").click();
    const link = await page.getByLabel("Invitation link").inputValue();
    expect(link).toContain(chatId);
    await sendCommand({ type: "chat.privacy", chatId, private: true });
    await expect(page.getByRole("alert")).toContainText("will not see this chat");

    const guestPage = await openDevicePage();
    await guestPage.goto(link);
    await expect(getComposer(guestPage)).toBeVisible();
    await expect(guestPage).toHaveURL(server.origin);
  });

  await test.step("the owner is warned before an unused link stops working", async () => {
    const firstLink = await createInvitation(testEnv, "editor", "Guest");
    await page.goto(server.origin);
    async function openGuestRow(): Promise<void> {
      await getButton(page, "Settings").click();
      await openTab(page, "People");
      await page.locator("summary", { hasText: "Guest" }).click();
    }
    await openGuestRow();
    await page.getByRole("textbox", { name: "Name" }).fill("guest");
    await expect(page.getByRole("alert")).toContainText("Guest has an unused invitation");

    const confirmation = getButton(page, "Confirm: the unused link for Guest stops working");
    await getButton(page, "New sign-in link").click();
    await expect(confirmation).toBeVisible();
    await getSessionCookie(firstLink);

    const createLink = async (): Promise<string> => (await testEnv.runCli("people", "--link", "Guest")).stderr;
    expect(await createLink()).not.toContain("replaces");
    expect(await createLink()).toContain("replaces the earlier link for Guest");
    await page.reload();
    await openGuestRow();
    await getButton(page, "Sign out everywhere").click();
    await confirmation.click();
    await expect(page.getByText("Sessions: 0")).toBeVisible();
  });
});
