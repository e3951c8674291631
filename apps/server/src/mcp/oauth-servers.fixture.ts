// An authorization server (oidc-provider) and an MCP server that accepts only its tokens, both on loopback. Run as a
// program, it prints the MCP server's URL.
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import Provider from "oidc-provider";
import { createTrackerServer } from "./tracker-server.fixture.ts";

export interface OAuthServers extends Disposable {
  url: string;
  /** The grant type of each successful token request. */
  grantTypes: string[];
  /** The access tokens that the MCP server has accepted. */
  acceptedTokens: Set<string>;
  /** The MCP server rejects these as expired. */
  expiredTokens: Set<string>;
  /** A tool call needs this scope. */
  requiredScope: string;
}

async function startListening(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function startOAuthServers(): Promise<OAuthServers> {
  const [authorizationServer, resourceServer] = [createServer(), createServer()];
  const issuer = await startListening(authorizationServer);
  const origin = await startListening(resourceServer);
  const url = `${origin}/mcp`;
  const servers: OAuthServers = {
    url,
    grantTypes: [],
    acceptedTokens: new Set(),
    expiredTokens: new Set(),
    requiredScope: "read",
    [Symbol.dispose]() {
      for (const server of [authorizationServer, resourceServer]) server.close().closeAllConnections();
    },
  };

  const provider = new Provider(issuer, {
    scopes: ["offline_access", "read", "write"],
    rotateRefreshToken: true,
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_context, audience) => ({ audience, scope: "read write", accessTokenFormat: "opaque" }),
      },
    },
  });
  provider.on("grant.success", ({ oidc }) => servers.grantTypes.push(String(oidc.params?.grant_type)));
  const handleOAuthRequest = provider.callback();
  authorizationServer.on("request", async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return handleOAuthRequest(request, response);
    // The user signs in and consents at once.
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: "user", clientId: String(params.client_id) });
    grant.addOIDCScope(String(params.scope));
    grant.addResourceScope(url, String(params.scope));
    const result = { login: { accountId: "user" }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });

  const handleMcpRequest = toNodeHandler(createMcpHandler(() => createTrackerServer()));
  resourceServer.on("request", async (request, response) => {
    if (request.url === "/metadata")
      return response.end(JSON.stringify({ resource: url, authorization_servers: [issuer] }));
    const sendChallenge = (status: number, parameters: string): unknown =>
      response
        .writeHead(status, { "www-authenticate": `Bearer ${parameters}, resource_metadata="${origin}/metadata"` })
        .end();
    const value = request.headers.authorization?.replace("Bearer ", "") ?? "none";
    const token = await provider.AccessToken.find(value);
    if (token?.aud !== url || servers.expiredTokens.has(value)) return sendChallenge(401, 'scope="read"');
    if (request.headers["mcp-method"] === "tools/call" && !token.scopes.has(servers.requiredScope))
      return sendChallenge(403, `error="insufficient_scope", scope="${servers.requiredScope}"`);
    servers.acceptedTokens.add(value);
    return handleMcpRequest(request, response);
  });
  return servers;
}

if (import.meta.main) console.log((await startOAuthServers()).url);
