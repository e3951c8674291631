// Sign-in through a real OpenID Connect provider. Its site, 127.0.0.1, differs from the page's, localhost.
import { expect, getButton, getComposer, test } from "./support/fixtures.ts";
import { startOidcProvider } from "./support/oidc-provider.ts";

test("an account is refused until the owner links it, and then signs in", async ({ testEnv, page }) => {
  using _provider = await startOidcProvider(testEnv);
  const server = await testEnv.startServer();
  const signInButton = page.getByRole("button", { name: "Sign in with 127.0.0.1" });
  await page.goto(server.origin);
  await signInButton.click();
  await expect(page.getByRole("alert")).toContainText("The account ada@example.com has no access");
  expect(page.url()).not.toContain("code=");

  await page.goto(server.link);
  await page.getByTitle("Your account").click();
  await page.getByRole("button", { name: "Link your account" }).click();
  await page.getByRole("link", { name: "Back to Glassbox" }).click();
  await page.getByTitle("Your account").click();
  await expect(page.getByText("Signs in as ada@example.com")).toBeVisible();
  await getButton(page, "Sign out").click();
  await signInButton.click();
  await expect(getComposer(page)).toBeVisible();
});
