import { once } from "node:events";
import { OIDC_PATH, type OidcAuthorizationRequest } from "@glassbox/protocol";
import { followRedirects } from "@glassbox/testing";
import { afterEach, expect, test, vi } from "vitest";
import { startTestApp, type TestApp, type TestClient } from "../../app.fixture.ts";
import { startTestProvider, TEST_CLIENT, type TestProvider } from "./provider.fixture.ts";

const HOUR_MS = 60 * 60_000;
const POLL_OPTIONS = { timeout: 20_000, interval: 10 };

interface OidcTestEnv extends AsyncDisposable {
  testApp: TestApp;
  provider: TestProvider;
  /** Follows the redirects as a browser does, and returns the body for `finishFlow`. */
  authorize(subject: string | undefined): Promise<{ query: string; flowKey: string }>;
  finishFlow(body: object, cookie?: string): Promise<Response>;
  /** Returns the error code if the sign-in fails, or with `cookie`, if linking does. */
  getErrorCode(subject: string | undefined, cookie?: string): Promise<string | undefined>;
  signIn(subject: string): Promise<TestClient>;
}

const buildClaims = (email: string, claims?: object): object => ({ email, email_verified: true, ...claims });

async function startOidcTestEnv(options?: Parameters<typeof startTestProvider>[0]): Promise<OidcTestEnv> {
  const cleanup = new AsyncDisposableStack();
  const provider = cleanup.use(await startTestProvider(options));
  provider.accounts.set("ada", buildClaims("Ada@Example.com", { name: "Ada" }));
  const rules = { editors: ["@example.com", "group:developers"], viewers: ["kim@example.org", "group:guests"] };
  const oidc = { issuer: provider.issuer, ...TEST_CLIENT, scopes: [], ...rules, confirmationIntervalMs: 50 };
  const testApp = cleanup.use(await startTestApp({ oidc }));
  const { origin } = testApp;

  const postJson = (path: string, body: object, cookie = ""): Promise<Response> =>
    fetch(`${origin}${OIDC_PATH}${path}`, {
      method: "POST",
      headers: { origin, cookie, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  const finishFlow: OidcTestEnv["finishFlow"] = (body, cookie) => postJson("/finish", body, cookie);

  const authorize: OidcTestEnv["authorize"] = async (subject) => {
    provider.subject = subject;
    const { url, flowKey } = (await (await postJson("/start", {})).json()) as OidcAuthorizationRequest;
    return { query: (await followRedirects(url, origin)).search, flowKey };
  };

  return {
    testApp,
    provider,
    authorize,
    finishFlow,
    async getErrorCode(subject, cookie) {
      const response = await finishFlow({ ...(await authorize(subject)), isLinking: cookie !== undefined }, cookie);
      return ((await response.json()) as { info?: { code: string } }).info?.code;
    },
    async signIn(subject) {
      const response = await finishFlow(await authorize(subject));
      expect(await response.json()).toEqual({});
      return testApp.connect({
        extraHeaders: { cookie: response.headers.get("set-cookie")?.replace(/;.*/, "") ?? "" },
      });
    },
    [Symbol.asyncDispose]: () => cleanup.disposeAsync(),
  };
}

const waitForDisconnect = ({ socket }: TestClient): Promise<unknown> =>
  new Promise((resolve) => socket.once("disconnect", resolve));

afterEach(() => void vi.useRealTimers());

test.for(["client_secret_post", "client_secret_basic"] as const)(
  "a rule admits an account, which the subject then identifies (%s)",
  async (authMethod) => {
    await using testEnv = await startOidcTestEnv({ authMethod });
    const { me } = (await testEnv.signIn("ada")).overview;
    expect(me).toMatchObject({ name: "Ada", role: "editor", workspaces: null });
    testEnv.provider.accounts.set("ada", buildClaims("lovelace@example.com"));
    expect((await testEnv.signIn("ada")).overview.me.id).toBe(me.id);
    testEnv.provider.accounts.set("successor", buildClaims("ada@example.com", { name: "Ada" }));
    expect((await testEnv.signIn("successor")).overview.me.name).toBe("Ada 2");
  },
);

test("an account that matches no rule, or only with an unverified address, is refused", async () => {
  await using testEnv = await startOidcTestEnv();
  for (const claims of [
    { email: "eve@example.com" },
    { email: "eve@example.com", email_verified: false },
    buildClaims("eve@notexample.com"),
    buildClaims("\u212Aim@example.org"),
    { groups: ["Developers"], preferred_username: "eve@example.com" },
  ]) {
    testEnv.provider.accounts.set("eve", claims);
    expect(await testEnv.getErrorCode("eve")).toBe("oidc_account_not_allowed");
  }
  expect(await testEnv.getErrorCode(undefined)).toBe("oidc_provider_refused");
  expect(await testEnv.testApp.owner.send({ type: "users.list" })).toHaveLength(1);
});

test("a code works once, and only with the key of its own flow", async () => {
  await using testEnv = await startOidcTestEnv();
  const [first, second] = [await testEnv.authorize("ada"), await testEnv.authorize("ada")];
  expect((await testEnv.finishFlow({ ...first, flowKey: second.flowKey })).status).toBe(400);
  const mixedQuery = new URLSearchParams(second.query);
  mixedQuery.set("code", new URLSearchParams(first.query).get("code") ?? "");
  expect((await testEnv.finishFlow({ ...second, query: mixedQuery.toString() })).status).toBe(403);
  expect((await testEnv.finishFlow(second)).status).toBe(200);
  expect((await testEnv.finishFlow(second)).status).toBe(403);
});

test("an invited user links one account, which needs no rule and which only the owner can unlink", async () => {
  await using testEnv = await startOidcTestEnv();
  const { testApp, provider } = testEnv;
  provider.accounts.set("bo", { preferred_username: "bo" });
  const [user, otherUser] = [await testApp.addUser("Bo", "viewer"), await testApp.addUser("Cy", "viewer")];
  const userId = user.overview.me.id;
  expect(await testEnv.getErrorCode("bo", "")).toBe("session_ended");
  expect(await testEnv.getErrorCode("bo", user.cookie)).toBeUndefined();
  expect(await testEnv.getErrorCode("bo", otherUser.cookie)).toBe("oidc_account_in_use");
  expect(await testEnv.getErrorCode("ada", user.cookie)).toBe("oidc_user_already_linked");
  expect((await testEnv.signIn("bo")).overview.me).toMatchObject({ id: userId, role: "viewer" });
  expect(await testApp.owner.send({ type: "users.list" })).toContainEqual(expect.objectContaining({ account: "bo" }));
  await expect(user.send({ type: "users.unlink", userId })).rejects.toMatchObject({ code: "owner_required" });
  await testApp.owner.send({ type: "users.unlink", userId });
  expect(await testEnv.getErrorCode("bo")).toBe("oidc_account_not_allowed");
});

test("a removed user stays out until they are invited again", async () => {
  await using testEnv = await startOidcTestEnv();
  const { testApp } = testEnv;
  await testApp.owner.send({ type: "users.remove", userId: (await testEnv.signIn("ada")).overview.me.id });
  expect(await testEnv.getErrorCode("ada")).toBe("oidc_account_not_allowed");
  const { cookie, overview } = await testApp.addUser("Ada", "viewer");
  expect(await testEnv.getErrorCode("ada", cookie)).toBeUndefined();
  expect((await testEnv.signIn("ada")).overview.me.id).toBe(overview.me.id);
});

test("after an unlinked user is removed, a rule refuses that name and gives any other no workspace", async () => {
  await using testEnv = await startOidcTestEnv();
  const { owner } = testEnv.testApp;
  await owner.send({ type: "users.invite", name: "ada", role: "editor" });
  await owner.send({ type: "users.remove", userId: (await owner.send({ type: "users.list" }))[1]?.id ?? "" });
  expect(await testEnv.getErrorCode("ada")).toBe("oidc_account_not_allowed");
  testEnv.provider.accounts.set("ada", buildClaims("lovelace@example.com"));
  expect((await testEnv.signIn("ada")).overview).toMatchObject({ me: { role: "viewer" }, workspaces: [] });
});

test("an account that is disabled at the provider loses its pages and tokens", async () => {
  await using testEnv = await startOidcTestEnv();
  const { testApp, provider } = testEnv;
  const client = await testEnv.signIn("ada");
  const { token } = await client.send({ type: "me.token" });
  // The provider rotates the refresh token, and revokes the grant if an old one is sent.
  await expect.poll(() => provider.refreshCount, POLL_OPTIONS).toBeGreaterThan(2);
  await testApp.connect({ auth: { token } });
  provider.accounts.delete("ada");
  await waitForDisconnect(client);
  await expect(testApp.connect({ auth: { token } })).rejects.toThrow("Sign in");
});

test("an account whose new token gets no claims loses its session", async () => {
  await using testEnv = await startOidcTestEnv();
  const client = await testEnv.signIn("ada");
  testEnv.provider.isUserInfoHtml = true;
  await waitForDisconnect(client);
  expect(await testEnv.getErrorCode("ada")).toBe("oidc_provider_refused");
});

test("a change of groups at the provider changes the role, and then ends the session", async () => {
  await using testEnv = await startOidcTestEnv();
  const { accounts } = testEnv.provider;
  accounts.set("dev", { groups: ["developers"] });
  const client = await testEnv.signIn("dev");
  accounts.set("dev", { groups: ["guests"] });
  await new Promise<void>((resolve) => client.socket.on("overview", ({ me }) => me.role === "viewer" && resolve()));
  accounts.set("dev", { groups: [] });
  await waitForDisconnect(client);
  expect(await testEnv.getErrorCode("dev")).toBe("oidc_account_not_allowed");
});

test("a session outlasts an outage of the provider", async () => {
  await using testEnv = await startOidcTestEnv();
  const { testApp, provider } = testEnv;
  const client = await testEnv.signIn("ada");
  provider.isUnavailable = true;
  const countFailures = (): number => testApp.readLog().filter(({ code }) => code === "oidc_provider_failed").length;
  await expect.poll(countFailures, POLL_OPTIONS).toBeGreaterThan(1);
  provider.isUnavailable = false;
  provider.refreshCount = 0;
  await expect.poll(() => provider.refreshCount, POLL_OPTIONS).toBeGreaterThan(1);
  expect(client.socket.connected).toBe(true);
});

test("without a refresh token, a user's credentials are revoked within 8 hours", async () => {
  await using testEnv = await startOidcTestEnv({ issuesRefreshTokens: false });
  const { testApp } = testEnv;
  const { token } = await (await testEnv.signIn("ada")).send({ type: "me.token" });
  await testApp.connect({ auth: { token } });
  vi.setSystemTime(Date.now() + 8 * HOUR_MS - 60_000);
  await once(testApp.app.events, "access");
  await expect(testApp.connect({ auth: { token } })).rejects.toThrow("Sign in");
});
