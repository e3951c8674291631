import { followRedirects } from "@glassbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { type OAuthServers, startOAuthServers } from "./oauth-servers.fixture.ts";
import { createTestRegistry, type TestRegistry } from "./registry.fixture.ts";
import { createMcpSettings, type McpSettings } from "./server-settings.ts";

const ORIGIN = "http://localhost:4000";

interface OAuthTest extends TestRegistry {
  servers: OAuthServers;
  settings: McpSettings;
  /** Starts a sign-in, and follows its redirects as a browser would. Returns the callback URL without loading it. */
  authorize(): Promise<string>;
  finishSignIn(callbackUrl: string): Promise<unknown>;
}

async function createOAuthTest(): Promise<OAuthTest> {
  const servers = await startOAuthServers();
  onTestFinished(() => servers[Symbol.dispose]());
  const testRegistry = await createTestRegistry({ mcpServers: { tracker: { url: servers.url } } });
  const settings = createMcpSettings(testRegistry.home.root, testRegistry.registry);
  return {
    ...testRegistry,
    servers,
    settings,
    finishSignIn: (callbackUrl) => settings.finishSignIn({ type: "mcp.finishSignIn", callbackUrl }),
    async authorize() {
      const { url } = await settings.startSignIn({ type: "mcp.signIn", name: "tracker", origin: ORIGIN });
      return (await followRedirects(url, ORIGIN)).href;
    },
  };
}

test("the owner signs in, an expired token is refreshed for concurrent calls, and signing out ends the access", async () => {
  const { servers, settings, registry, authorize, finishSignIn, getStatus, waitForState, callTool } =
    await createOAuthTest();
  await waitForState("failed");
  expect(await getStatus()).toMatchObject({ signIn: "required", error: { code: "mcp_sign_in_required" } });
  expect(await finishSignIn(await authorize())).toEqual({ name: "tracker" });
  expect((await callTool("get_ticket")).text).toBe("status: open");
  expect(await getStatus()).toMatchObject({ signIn: "done" });
  const [token = ""] = servers.acceptedTokens;
  expect((await registry.getConnections()).get("tracker")?.maskSecrets(token)).toBe("[secret:ACCESS_TOKEN]");

  servers.expiredTokens.add(token);
  const results = await Promise.all([1, 2, 3].map(() => callTool("get_ticket")));
  expect(results.map(({ text }) => text)).toEqual(Array(3).fill("status: open"));
  expect([...new Set(servers.grantTypes)]).toEqual(["authorization_code", "refresh_token"]);

  await settings.signOut({ type: "mcp.signOut", name: "tracker" });
  await waitForState("failed");
  expect(await getStatus()).toMatchObject({ signIn: "required" });
});

test("a call that needs another scope asks for a new sign-in, which adds that scope", async () => {
  const { servers, authorize, finishSignIn, getStatus, callTool } = await createOAuthTest();
  await finishSignIn(await authorize());
  servers.requiredScope = "write";
  expect(await callTool("get_ticket")).toMatchObject({ failed: true, text: expect.stringContaining("sign in") });
  expect(await getStatus()).toMatchObject({ state: "ready", signIn: "required" });
  await finishSignIn(await authorize());
  expect((await callTool("get_ticket")).text).toBe("status: open");
});

test("a callback with another state or issuer, an error or a used code gives no token", async () => {
  const { servers, authorize, finishSignIn } = await createOAuthTest();
  const editCallback = async (pattern: RegExp, replacement: string): Promise<unknown> =>
    finishSignIn((await authorize()).replace(pattern, replacement));
  await expect(editCallback(/state=/, "state=x")).rejects.toMatchObject({ code: "mcp_sign_in_not_pending" });
  await expect(editCallback(/iss=[^&]+/, "iss=other")).rejects.toMatchObject({ code: "mcp_sign_in_failed" });
  await expect(editCallback(/code=[^&]+/, "error=access_denied")).rejects.toThrow("access_denied");
  expect(servers.grantTypes).toEqual([]);
  const callbackUrl = await authorize();
  await finishSignIn(callbackUrl);
  await expect(finishSignIn(callbackUrl)).rejects.toMatchObject({ code: "mcp_sign_in_not_pending" });
});

test("a token is not sent to the server's new URL", async () => {
  const { servers, settings, authorize, finishSignIn, getStatus, waitForState } = await createOAuthTest();
  await finishSignIn(await authorize());
  await waitForState("ready");
  const config = { url: `${servers.url}?v=2` };
  await settings.saveServer({ type: "mcp.save", name: "tracker", previousName: "tracker", config });
  await waitForState("failed");
  expect(await getStatus()).toMatchObject({ signIn: "required" });
});

test("removing a disabled server deletes its tokens", async () => {
  const { servers, settings, authorize, finishSignIn, getStatus, waitForState } = await createOAuthTest();
  await finishSignIn(await authorize());
  const command = { type: "mcp.save", name: "tracker", config: { url: servers.url } } as const;
  await settings.saveServer({ ...command, previousName: "tracker", config: { url: servers.url, disabled: true } });
  await settings.removeServer({ type: "mcp.remove", name: "tracker" });
  await settings.saveServer(command);
  await waitForState("failed");
  expect(await getStatus()).toMatchObject({ signIn: "required" });
});
