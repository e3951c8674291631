// A real OpenID Connect provider (oidc-provider) on loopback. Run as a program, it has one account and prints its settings.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

export const TEST_CLIENT = { clientId: "glassbox", clientSecret: "a secret: with+reserved/characters" };

export interface TestProvider extends Disposable {
  issuer: string;
  /** The claims of each account, by subject. Deleting an account disables it. */
  accounts: Map<string, object>;
  /** The account that signs in next. Without one, the user declines. */
  subject?: string;
  /** Every request fails with status 503. */
  isUnavailable: boolean;
  /** The UserInfo endpoint responds with an HTML page, as Gitea's does for a disabled user. */
  isUserInfoHtml?: boolean;
  refreshCount: number;
}

interface TestProviderOptions {
  issuesRefreshTokens?: boolean;
  authMethod?: "client_secret_post" | "client_secret_basic";
}

export async function startTestProvider(options: TestProviderOptions = {}): Promise<TestProvider> {
  const { issuesRefreshTokens = true, authMethod = "client_secret_post" } = options;
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const state: TestProvider = {
    issuer: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    accounts: new Map(),
    isUnavailable: false,
    refreshCount: 0,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
  const provider = new Provider(state.issuer, {
    clients: [
      {
        client_id: TEST_CLIENT.clientId,
        client_secret: TEST_CLIENT.clientSecret,
        token_endpoint_auth_method: authMethod,
        // A native client's loopback redirect URI matches on any port.
        application_type: "native",
        redirect_uris: ["http://localhost/signin/oidc/callback"],
        grant_types: ["authorization_code", ...(issuesRefreshTokens ? ["refresh_token"] : [])],
      },
    ],
    clientAuthMethods: [authMethod],
    scopes: ["openid", ...(issuesRefreshTokens ? ["offline_access"] : [])],
    claims: { email: ["email", "email_verified"], profile: ["name", "preferred_username"], groups: ["groups"] },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    features: { devInteractions: { enabled: false } },
    findAccount(_context, accountId) {
      const claims = state.accounts.get(accountId);
      return claims && { accountId, claims: () => ({ ...claims, sub: accountId }) };
    },
  });
  provider.on("grant.success", ({ oidc }) => {
    if (oidc.params?.grant_type === "refresh_token") state.refreshCount++;
  });
  const handleRequest = provider.callback();
  server.on("request", async (request, response) => {
    if (state.isUnavailable) return response.writeHead(503).end();
    if (state.isUserInfoHtml && request.url === "/me")
      return response.writeHead(200, { "content-type": "text/html" }).end("<p>Disabled</p>");
    if (!request.url?.startsWith("/interaction/")) return handleRequest(request, response);
    const accountId = state.subject;
    if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: TEST_CLIENT.clientId });
    grant.addOIDCScope(String(params.scope));
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  return state;
}

if (import.meta.main) {
  const provider = await startTestProvider();
  provider.subject = "ada";
  provider.accounts.set("ada", { name: "Ada", email: "ada@example.com", email_verified: true });
  console.log(JSON.stringify({ issuer: provider.issuer, ...TEST_CLIENT }));
}
