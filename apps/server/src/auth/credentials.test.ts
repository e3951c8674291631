import { BROWSER_KEY_HEADER } from "@glassbox/protocol";
import { HAS_PROC_FILESYSTEM } from "@glassbox/system";
import { expect, test, vi } from "vitest";
import { startTestApp, type TestApp } from "../app.fixture.ts";

test("a signed-in user neither consumes another user's invitation nor becomes that user", async () => {
  await using testApp = await startTestApp();
  const { cookie } = await testApp.addUser("Editor", "editor");
  const { link } = await testApp.owner.send({ type: "users.invite", name: "Viewer", role: "viewer" });
  const response = await testApp.signIn(link, { cookie });
  expect([response.status, response.headers.getSetCookie()]).toEqual([409, []]);
  expect((await testApp.signIn(link)).headers.getSetCookie()).toHaveLength(1);
});

const exchangeCookie = ({ origin }: TestApp, cookie: string): Promise<Response> =>
  fetch(`${origin}/signin/browser`, { method: "POST", headers: { cookie } });

async function readBrowserSession(response: Response): Promise<Record<"cookie" | "allCookies" | "browserKey", string>> {
  const cookies = response.headers.getSetCookie().map((header) => header.replace(/;.*/, ""));
  const { browserKey } = (await response.json()) as { browserKey: string };
  return { cookie: cookies[0] ?? "", allCookies: cookies.join("; "), browserKey };
}

test("a browser session needs both its cookie and its key, except for /api/chats from the server's user", async () => {
  await using testApp = await startTestApp();
  const editor = await testApp.addUser("Editor", "editor");
  const { cookie, allCookies, browserKey } = await readBrowserSession(await exchangeCookie(testApp, editor.cookie));
  const fetchStatuses = (headers: Record<string, string>): Promise<number[]> =>
    Promise.all(
      ["chats", "workspaces"].map(async (path) => (await fetch(`${testApp.origin}/api/${path}`, { headers })).status),
    );

  expect(await fetchStatuses({ cookie, [BROWSER_KEY_HEADER]: browserKey })).toEqual([200, 200]);
  expect(await fetchStatuses({ cookie: allCookies })).toEqual([HAS_PROC_FILESYSTEM ? 200 : 401, 401]);
  const incompleteCredentials: Record<string, string>[] = [
    { cookie },
    { cookie: editor.cookie },
    { [BROWSER_KEY_HEADER]: browserKey },
    { cookie, [BROWSER_KEY_HEADER]: allCookies.replace(/.*=/, "") },
    { authorization: `Bearer ${cookie.replace(/.*=/, "")}` },
  ];
  for (const headers of incompleteCredentials) expect(await fetchStatuses(headers)).toEqual([401, 401]);
  await expect(testApp.connect({ extraHeaders: { cookie: allCookies } })).rejects.toThrow();
  expect((await exchangeCookie(testApp, allCookies)).status).toBe(204);

  const signOut = (headers: Record<string, string>): Promise<Response> =>
    fetch(`${testApp.origin}/signout`, { method: "POST", headers });
  await signOut({ cookie: allCookies });
  await testApp.connect({ extraHeaders: { cookie }, auth: { browserKey } });
  await signOut({ cookie, [BROWSER_KEY_HEADER]: browserKey });
  expect(await fetchStatuses({ cookie: allCookies, [BROWSER_KEY_HEADER]: browserKey })).toEqual([401, 401]);
});

test("a process of another user cannot use the cookies that it has captured", async () => {
  await using testApp = await startTestApp();
  const editor = await testApp.addUser("Editor", "editor");
  const { allCookies } = await readBrowserSession(await exchangeCookie(testApp, editor.cookie));
  using _serverUserId = vi.spyOn(process, "geteuid").mockReturnValue(-1);
  expect((await fetch(`${testApp.origin}/api/chats`, { headers: { cookie: allCookies } })).status).toBe(401);
});

test("concurrent exchanges of one cookie create one browser session", async () => {
  await using testApp = await startTestApp();
  const { cookie } = await testApp.addUser("Editor", "editor");
  const responses = await Promise.all([exchangeCookie(testApp, cookie), exchangeCookie(testApp, cookie)]);
  expect(responses.map(({ status }) => status).sort()).toEqual([200, 204]);
});
