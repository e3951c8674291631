// The client of an OpenID Connect provider: the authorization code flow with PKCE, state and nonce, and token refresh.
import { hash } from "node:crypto";
import { AppError, getErrorMessage, OIDC_CALLBACK_PATH, type OidcAuthorizationRequest } from "@glassbox/protocol";
import { generateSecret } from "@glassbox/store";
import * as openid from "openid-client";
import { fetchThroughProxy } from "../../proxy-fetch.ts";
import type { OidcSettings } from "../../settings/oidc.ts";
import { parseAccount } from "./claims.ts";
import type { OidcAccount } from "./rules.ts";

const REQUEST_TIMEOUT_SECONDS = 10;

export interface OidcGrant {
  refreshToken?: string;
  /** Separate, so that a rotated `refreshToken` is not lost when the UserInfo request fails. */
  loadAccount(): Promise<OidcAccount>;
}

/** A method throws `oidc_provider_refused` for a rejected user or grant, and `oidc_provider_failed` for other failures. */
export interface OidcProvider {
  createAuthorizationRequest(origin: string): Promise<OidcAuthorizationRequest>;
  /** `query` is the query string with which the provider redirected to the page at `origin`. */
  redeemCode(origin: string, query: string, flowKey: string): Promise<OidcGrant>;
  refreshGrant(subject: string, refreshToken: string): Promise<OidcGrant>;
}

/** The server stores nothing for an unfinished sign-in: each of its values is a hash of the browser's `flowKey`. */
const deriveFlowValue = (flowKey: string, name: "state" | "nonce" | "verifier"): string =>
  hash("sha256", `${name}:${flowKey}`, "base64url");

function throwProviderError(cause: unknown): never {
  if (cause instanceof openid.AuthorizationResponseError || cause instanceof openid.ResponseBodyError) {
    const reason = cause.error_description ? `${cause.error} (${cause.error_description})` : cause.error;
    const isRefusal = ["access_denied", "invalid_grant"].includes(cause.error);
    throw new AppError(isRefusal ? "oidc_provider_refused" : "oidc_provider_failed", { reason }, { cause });
  }
  const detail = cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause;
  throw new AppError("oidc_provider_failed", { reason: getErrorMessage(detail) }, { cause });
}

/**
 * The access token is new, so a rejection, or a response without claims, refuses the account. Gitea still refreshes a disabled user's
 * token, and then answers this request with an HTML page.
 */
function throwUserInfoError(cause: unknown): never {
  const response = cause instanceof openid.WWWAuthenticateChallengeError ? cause.response : (cause as Error).cause;
  if (response instanceof Response && [200, 401, 403].includes(response.status))
    throw new AppError("oidc_provider_refused", { reason: getErrorMessage(cause) }, { cause });
  throwProviderError(cause);
}

/** Prefers the request body: Gitea lists no methods, and does not decode the percent-encoding of Basic credentials. */
function createClientAuthentication(clientSecret: string | undefined): openid.ClientAuth {
  if (!clientSecret) return openid.None();
  return (server, ...request) => {
    const acceptsPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post") ?? true;
    (acceptsPost ? openid.ClientSecretPost : openid.ClientSecretBasic)(clientSecret)(server, ...request);
  };
}

export async function discoverProvider(settings: OidcSettings): Promise<OidcProvider> {
  const { issuer, clientId, clientSecret, editors, viewers } = settings;
  const issuerUrl = new URL(issuer);
  const config = await openid
    .discovery(issuerUrl, clientId, undefined, createClientAuthentication(clientSecret), {
      timeout: REQUEST_TIMEOUT_SECONDS,
      [openid.customFetch]: (url, options) => fetchThroughProxy(url, options as RequestInit),
      // The variable's schema accepts plain HTTP only on loopback.
      execute: issuerUrl.protocol === "http:" ? [openid.allowInsecureRequests] : [],
    })
    .catch(throwProviderError);
  const { scopes_supported: supportedScopes = [], userinfo_endpoint: userInfoEndpoint } = config.serverMetadata();
  const hasGroupRule = [...editors, ...viewers].some((rule) => rule.startsWith("group:"));
  const optionalScopes = ["offline_access", ...(hasGroupRule ? ["groups"] : [])];
  const scopes = settings.scopes.length
    ? settings.scopes
    : ["email", "profile", ...optionalScopes.filter((scope) => supportedScopes.includes(scope))];

  function toGrant(
    tokens: openid.TokenEndpointResponse & openid.TokenEndpointResponseHelpers,
    subject: string,
  ): OidcGrant {
    return {
      refreshToken: tokens.refresh_token,
      async loadAccount() {
        const userInfo =
          userInfoEndpoint &&
          (await openid.fetchUserInfo(config, tokens.access_token, subject).catch(throwUserInfoError));
        return parseAccount(subject, [tokens.claims() ?? {}, userInfo || {}]);
      },
    };
  }

  return {
    async createAuthorizationRequest(origin) {
      const flowKey = generateSecret();
      const url = openid.buildAuthorizationUrl(config, {
        redirect_uri: origin + OIDC_CALLBACK_PATH,
        scope: [...new Set(["openid", ...scopes])].join(" "),
        state: deriveFlowValue(flowKey, "state"),
        nonce: deriveFlowValue(flowKey, "nonce"),
        code_challenge: await openid.calculatePKCECodeChallenge(deriveFlowValue(flowKey, "verifier")),
        code_challenge_method: "S256",
        // OpenID Connect Core, section 11: without this, a provider may ignore offline_access.
        ...(scopes.includes("offline_access") && { prompt: "consent" }),
      });
      return { url: url.href, flowKey };
    },

    async redeemCode(origin, query, flowKey) {
      const callbackUrl = Object.assign(new URL(OIDC_CALLBACK_PATH, origin), { search: query });
      const expectedState = deriveFlowValue(flowKey, "state");
      if (callbackUrl.searchParams.get("state") !== expectedState) throw new AppError("oidc_state_mismatch");
      const tokens = await openid
        .authorizationCodeGrant(config, callbackUrl, {
          expectedState,
          expectedNonce: deriveFlowValue(flowKey, "nonce"),
          pkceCodeVerifier: deriveFlowValue(flowKey, "verifier"),
        })
        .catch(throwProviderError);
      // `expectedNonce` makes the ID token mandatory.
      return toGrant(tokens, (tokens.claims() as openid.IDToken).sub);
    },

    refreshGrant: async (subject, refreshToken) =>
      toGrant(await openid.refreshTokenGrant(config, refreshToken).catch(throwProviderError), subject),
  };
}
