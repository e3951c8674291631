import { getSessionCookie } from "./support/client.ts";
import { expect, getComposer, test } from "./support/fixtures.ts";

test("two tabs exchange an existing cookie, and the cookie that another port receives is no credential", async ({
  testEnv,
  page,
}) => {
  const { link, origin } = await testEnv.startServer();
  const oldCookie = await getSessionCookie(link);
  const [name = "", value = ""] = oldCookie.split("=");
  await page.context().addCookies([{ name, value, url: origin }]);
  const tabs = [page, await page.context().newPage()];
  await Promise.all(tabs.map((tab) => tab.goto(origin)));
  for (const tab of tabs) await expect(getComposer(tab)).toBeVisible();

  const otherServer = await testEnv.startHttpServer(({ headers }, response) => response.end(headers.cookie));
  const receivedCookie = (await (await page.goto(`http://localhost:${otherServer.port}/`))?.text()) ?? "";
  expect(receivedCookie).toContain(`${name}=`);
  for (const cookie of [oldCookie, receivedCookie])
    expect((await fetch(`${origin}/api/chats`, { headers: { cookie } })).status).toBe(401);
  await page.goto(origin);
  await expect(getComposer(page)).toBeVisible();
});
