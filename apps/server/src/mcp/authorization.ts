// OAuth for one remote server. A connection only sends and refreshes tokens. Registration and the authorization code
// flow start when the owner signs in.
import { randomBytes } from "node:crypto";
import { AppError, getErrorMessage, type HttpServerConfig, type McpServerStatus } from "@glassbox/protocol";
import {
  type AuthProvider,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  InsufficientScopeError,
  isStrictScopeSuperset,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { fetchThroughProxy } from "../proxy-fetch.ts";
import type { CredentialStore } from "./credentials.ts";

const REQUEST_TIMEOUT_MS = 30_000;

export interface PendingSignIn {
  url: string;
  state: string;
  /** `parameters` is the query of the authorization server's redirect. */
  finish(parameters: URLSearchParams): Promise<void>;
}

export interface McpAuthorization {
  provider: AuthProvider;
  getStatus(): McpServerStatus["signIn"];
  /** For masking. */
  listTokens(): string[];
  /** Returns whether signing in would fix `error`, and if so records that a sign-in is required. */
  recordFailure(error: unknown): boolean;
  startSignIn(redirectUrl: string): Promise<PendingSignIn>;
}

const fetchFn: typeof fetchThroughProxy = (url, init) =>
  fetchThroughProxy(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });

function throwSignInError(cause: unknown): never {
  throw new AppError("mcp_sign_in_failed", { reason: getErrorMessage(cause) }, { cause });
}

export function createAuthorization({ url, oauth = {} }: HttpServerConfig, store: CredentialStore): McpAuthorization {
  const sentTokens = new Set<string>();
  let challenge: { scope?: string; resourceMetadataUrl?: URL } = {};
  let status: McpServerStatus["signIn"];
  let activeRefresh: Promise<unknown> | undefined;

  /** The state of one flow stays in memory. Discovery is repeated for each, since the authorization server can change. */
  function createClientProvider(
    redirectUrl: string,
    state?: string,
    onRedirect: (url: URL) => void = () => {},
  ): OAuthClientProvider {
    const configuredClient = oauth.clientId
      ? { client_id: oauth.clientId, client_secret: oauth.clientSecret }
      : undefined;
    let codeVerifier = "";
    let discoveryState: OAuthDiscoveryState | undefined;
    return {
      redirectUrl,
      clientMetadataUrl: oauth.clientMetadataUrl,
      clientMetadata: {
        client_name: "Glassbox",
        redirect_uris: [redirectUrl],
        grant_types: ["authorization_code", "refresh_token"],
        response_types: ["code"],
        token_endpoint_auth_method: "none",
      },
      state: () => state ?? "",
      async clientInformation() {
        const credentials = await store.read();
        // A registration is valid for one redirect URL, which changes with Glassbox's port.
        return (credentials.redirectUrl === redirectUrl && credentials.client) || configuredClient;
      },
      saveClientInformation: (client) => store.update({ client, redirectUrl }),
      tokens: async () => (await store.read()).tokens,
      saveTokens: (tokens) => store.update({ tokens }),
      invalidateCredentials: (scope) =>
        store.update(scope === "client" ? { client: undefined } : { tokens: undefined }),
      redirectToAuthorization: onRedirect,
      codeVerifier: () => codeVerifier,
      saveCodeVerifier(value) {
        codeVerifier = value;
      },
      discoveryState: () => discoveryState,
      saveDiscoveryState(value) {
        discoveryState = value;
      },
    };
  }

  async function refreshTokens(): Promise<void> {
    const { tokens, redirectUrl } = await store.read();
    if (tokens?.refresh_token && redirectUrl) {
      const result = await auth(createClientProvider(redirectUrl), { serverUrl: url, ...challenge, fetchFn });
      if (result === "AUTHORIZED") return;
    }
    status = "required";
    throw new AppError("mcp_sign_in_required");
  }

  return {
    getStatus: () => status,
    listTokens: () => [...sentTokens],

    provider: {
      async token() {
        const token = (await store.read()).tokens?.access_token;
        if (token && !sentTokens.has(token)) {
          sentTokens.add(token);
          status = "done";
        }
        return token;
      },
      async onUnauthorized({ response }) {
        const { scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
        challenge = { scope: computeScopeUnion(challenge.scope, scope), resourceMetadataUrl };
        // Using a rotated refresh token twice revokes the whole grant.
        activeRefresh ??= refreshTokens().finally(() => {
          activeRefresh = undefined;
        });
        await activeRefresh;
      },
    },

    recordFailure(error) {
      if (error instanceof InsufficientScopeError) {
        challenge = {
          scope: computeScopeUnion(challenge.scope, error.requiredScope),
          resourceMetadataUrl: error.resourceMetadataUrl ?? challenge.resourceMetadataUrl,
        };
      } else if (!(error instanceof SdkHttpError && error.status === 401)) {
        return error instanceof AppError && error.code === "mcp_sign_in_required";
      }
      status = "required";
      return true;
    },

    async startSignIn(redirectUrl) {
      const state = randomBytes(24).toString("base64url");
      let authorizationUrl = "";
      const provider = createClientProvider(redirectUrl, state, ({ href }) => {
        authorizationUrl = href;
      });
      const { client, tokens } = await store.read();
      const scope = computeScopeUnion(oauth.scopes, tokens?.scope, challenge.scope);
      // An authorization server can limit a client to the scopes with which it registered.
      if (client && "scope" in client && isStrictScopeSuperset(scope, client.scope))
        await store.update({ client: undefined });
      await auth(provider, { serverUrl: url, ...challenge, scope, fetchFn, forceReauthorization: true }).catch(
        throwSignInError,
      );
      // The page opens this URL, so another scheme could run a script there.
      if (!/^https?:/.test(authorizationUrl)) throwSignInError("The authorization endpoint is not an HTTP URL.");
      // `finishAuth` validates the response's issuer, also for an error response. The transport never connects.
      const transport = new StreamableHTTPClientTransport(new URL(url), { authProvider: provider, fetch: fetchFn });
      return {
        url: authorizationUrl,
        state,
        async finish(parameters) {
          await transport.finishAuth(parameters).catch(throwSignInError);
          status = "done";
        },
      };
    },
  };
}
