// Identifies the user behind a request, from a session cookie or a bearer token.
import { hash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { AppError, BROWSER_KEY_HEADER, type User } from "@glassbox/protocol";
import { generateSecret, type Store } from "@glassbox/store";
import { isLoopbackHost, isSameUserPeer } from "@glassbox/system";
import { LRUCache } from "lru-cache";
import proxyAddress from "proxy-addr";
import type { AppEvents } from "../app-events.ts";
import type { Logger } from "../logger.ts";
import type { Environment } from "../settings/environment.ts";
import { stripPort } from "./addresses.ts";
import { deriveChatsKey, generateBrowserSession, isBrowserSession, matchesChatsKey } from "./browser-sessions.ts";
import { CHATS_PATH, openSignInCookies } from "./cookies.ts";
import { createFailureLimiter } from "./failure-limiter.ts";
import { getBearerToken, matchesSecret } from "./tokens.ts";
import { SESSION_LIFETIME_MS } from "./users.ts";

const MAX_VERIFIED_SESSIONS = 10_000;

/** The unvalidated `auth` object of a Socket.IO handshake. */
interface SocketAuth {
  token?: unknown;
  browserKey?: unknown;
}

export interface Credentials {
  /** Signs the owner in for as long as this server runs. */
  ownerKey: string;
  getClientAddress(request: IncomingMessage): string;
  /** For previews: ignores any token, and accepts the cookie of a browser session without its key. */
  authenticateCookie(request: IncomingMessage): Promise<User | undefined>;
  /**
   * Identifies the sender. If `auth.token` or an Authorization header is present, the cookie is ignored.
   * An invalid token or cookie counts against a rate limit of the sender's address.
   */
  authenticate(request: IncomingMessage, auth?: SocketAuth): Promise<User | undefined>;
  /** Returns the current user of a request that was authenticated earlier. It is not rate limited. */
  reauthenticate(request: IncomingMessage, auth?: SocketAuth): Promise<User | undefined>;
  /** Redeems the key of a sign-in link. Returns the Set-Cookie values, or undefined if the key is invalid. */
  signIn(request: IncomingMessage, key: string): Promise<string[] | undefined>;
  /** Issues a session to `user`, whose identity the caller has verified. Returns the Set-Cookie values. */
  startSession(request: IncomingMessage, user: User): Promise<string[]>;
  /** Converts the request's session to a browser session. Returns undefined if it has none, or it is already one. */
  exchangeCookie(request: IncomingMessage): Promise<{ cookies: string[]; browserKey: string } | undefined>;
  /** Ends the request's session, or all sessions of its user. Returns the Set-Cookie values that clear the cookies. */
  signOut(request: IncomingMessage, everywhere: boolean): Promise<string[]>;
}

interface CredentialsDependencies {
  store: Pick<Store, "users" | "settings">;
  environment: Pick<Environment, "token" | "publicOrigin" | "proxyHopCount" | "tlsFiles">;
  getOwner(): Promise<User>;
  events: AppEvents;
  logger: Logger;
}

function getToken(request: IncomingMessage, token: unknown): string | undefined {
  return token === undefined || token === null ? getBearerToken(request) : String(token);
}

export async function openCredentials(dependencies: CredentialsDependencies): Promise<Credentials> {
  const { store, environment, getOwner, events, logger } = dependencies;
  const signInCookies = await openSignInCookies(store.settings, environment.tlsFiles.length > 0);
  const ownerKey = generateSecret();
  const failedKeys = createFailureLimiter(logger);
  /** Separate, so that a browser which keeps sending an expired cookie can still sign in with a link. */
  const failedCookies = createFailureLimiter(logger);
  /** Hashes of the session secrets that this process has accepted or issued. Using one is not a guess. */
  const verifiedSessions = new LRUCache<string, true>({ max: MAX_VERIFIED_SESSIONS });

  /** X-Forwarded-For is trusted only for `proxyHopCount` hops, or else from a configured proxy on this machine. */
  function getClientAddress(request: IncomingMessage): string {
    const { proxyHopCount, publicOrigin } = environment;
    if (proxyHopCount) return proxyAddress(request, (_address, hopIndex) => hopIndex < proxyHopCount);
    return proxyAddress(request, publicOrigin ? "loopback" : []);
  }

  /** A process of the server's own user can read the home, so a cookie that it has captured gives it nothing more. */
  const isFromServerUser = (request: IncomingMessage): boolean =>
    isLoopbackHost(stripPort(request.headers.host ?? "")) &&
    isLoopbackHost(getClientAddress(request)) &&
    isSameUserPeer(request.socket);

  /** Returns the session secrets in the request's cookies, except those of browser sessions whose key it lacks. */
  function listSessionSecrets(request: IncomingMessage & { originalUrl?: string }, auth?: SocketAuth): string[] {
    const secrets = signInCookies.listValues(request, "session");
    const browserKey = auth?.browserKey ?? request.headers[BROWSER_KEY_HEADER];
    // The page must exchange an ordinary session before it can use it.
    if (typeof browserKey === "string")
      return secrets.filter((secret) => matchesChatsKey(secret, deriveChatsKey(browserKey)));
    const acceptsChatsKey = request.originalUrl?.startsWith(CHATS_PATH) && isFromServerUser(request);
    const chatsKeys = acceptsChatsKey ? signInCookies.listValues(request, "chats") : [];
    return secrets.filter(
      (secret) => !isBrowserSession(secret) || chatsKeys.some((chatsKey) => matchesChatsKey(secret, chatsKey)),
    );
  }

  async function findUserBySessions(secrets: string[]): Promise<User | undefined> {
    for (const secret of secrets) {
      const user = await store.users.findBySession(secret);
      if (!user) continue;
      verifiedSessions.set(hash("sha256", secret), true);
      return user;
    }
    return undefined;
  }

  /** A blocked address can still use verified sessions, so that one client does not lock out others behind its NAT. */
  async function verifySessions(request: IncomingMessage, secrets: string[]): Promise<User | "blocked" | undefined> {
    if (!secrets.length) return undefined;
    const address = getClientAddress(request);
    if (await failedCookies.isBlocked(address)) {
      const verifiedSecrets = secrets.filter((secret) => verifiedSessions.has(hash("sha256", secret)));
      return (await findUserBySessions(verifiedSecrets)) ?? "blocked";
    }
    const user = await findUserBySessions(secrets);
    if (!user) await failedCookies.recordFailures(address, secrets.length);
    return user;
  }

  async function authenticateSessions(request: IncomingMessage, secrets: string[]): Promise<User | undefined> {
    const user = await verifySessions(request, secrets);
    if (user === "blocked") throw new AppError("sign_in_rate_limited");
    return user;
  }

  async function findUserByToken(token: string): Promise<User | undefined> {
    const isOwnerToken = matchesSecret(ownerKey, token) || matchesSecret(environment.token, token);
    if (isOwnerToken) return getOwner();
    return isBrowserSession(token) ? undefined : store.users.findBySession(token);
  }

  /** Looks `key` up, unless the address has failed too often. `ownerKey` is exempt, so the owner cannot be locked out. */
  async function verifyKey(
    request: IncomingMessage,
    key: string,
    findUser: (key: string) => Promise<User | undefined>,
  ): Promise<User | undefined> {
    if (matchesSecret(ownerKey, key)) return getOwner();
    const address = getClientAddress(request);
    if (await failedKeys.isBlocked(address)) throw new AppError("sign_in_rate_limited");
    const user = await findUser(key);
    if (user) return user;
    await failedKeys.recordFailures(address, 1);
    return undefined;
  }

  async function startSession(request: IncomingMessage, user: User): Promise<string[]> {
    logger.info({ event: "signin", actorId: user.id, actorName: user.name, address: getClientAddress(request) });
    events.emit("overview");
    const secret = await store.users.issueCredential(user.id, "session", SESSION_LIFETIME_MS);
    verifiedSessions.set(hash("sha256", secret), true);
    return [signInCookies.formatHeader(request, "session", secret)];
  }

  return {
    ownerKey,
    getClientAddress,
    startSession,
    authenticateCookie: (request) => authenticateSessions(request, signInCookies.listValues(request, "session")),

    authenticate(request, auth) {
      const token = getToken(request, auth?.token);
      if (token !== undefined) return verifyKey(request, token, findUserByToken);
      return authenticateSessions(request, listSessionSecrets(request, auth));
    },

    reauthenticate(request, auth) {
      const token = getToken(request, auth?.token);
      return token === undefined ? findUserBySessions(listSessionSecrets(request, auth)) : findUserByToken(token);
    },

    async signIn(request, key) {
      const currentUser = await verifySessions(request, listSessionSecrets(request));
      if (currentUser && currentUser !== "blocked") {
        // Someone else's invitation neither replaces the session nor is consumed. The owner's own link always works.
        const invitee = await store.users.findByLink(key);
        if (invitee && invitee.id !== currentUser.id && invitee.role !== "owner")
          throw new AppError("sign_in_link_for_other_user");
        if (currentUser.role === "owner") return [];
      }
      const user = await verifyKey(request, key, store.users.redeemLink);
      return user && startSession(request, user);
    },

    async exchangeCookie(request) {
      const secrets = signInCookies.listValues(request, "session").filter((secret) => !isBrowserSession(secret));
      for (const oldSecret of secrets) {
        if (!(await authenticateSessions(request, [oldSecret]))) continue;
        const { secret, browserKey, chatsKey } = generateBrowserSession();
        if (!(await store.users.replaceSessionSecret(oldSecret, secret))) continue;
        verifiedSessions.set(hash("sha256", secret), true);
        // Closes any connection that uses a copy of the old cookie.
        events.emit("access");
        const cookies = [signInCookies.formatHeader(request, "session", secret)];
        if (isFromServerUser(request)) cookies.push(signInCookies.formatHeader(request, "chats", chatsKey));
        return { cookies, browserKey };
      }
      return undefined;
    },

    async signOut(request, everywhere) {
      const secrets = listSessionSecrets(request);
      const user = await authenticateSessions(request, secrets);
      for (const secret of secrets) await store.users.endSession(secret);
      if (user) {
        if (everywhere) await store.users.revokeCredentials(user.id);
        logger.info({ event: "signout", everywhere, actorId: user.id, actorName: user.name });
        events.emit("access");
      }
      return (["session", "chats"] as const).map((kind) => signInCookies.formatHeader(request, kind, ""));
    },
  };
}
