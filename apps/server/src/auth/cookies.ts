// Reads and formats the two sign-in cookies: the session secret, and the key that `CHATS_PATH` accepts with it.
import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Store } from "@glassbox/store";
import { parseCookie, stringifySetCookie } from "cookie";
import { SESSION_LIFETIME_MS } from "./users.ts";

const COOKIE_PREFIX = "glassbox_";
export const CHATS_PATH = "/api/chats";

type CookieKind = "session" | "chats";

interface SignInCookies {
  /** There can be several: a previewed app can set a cookie of the same name for a longer path, which is sent first. */
  listValues(request: IncomingMessage, kind: CookieKind): string[];
  /** Returns a Set-Cookie value. An empty `value` clears the cookie. */
  formatHeader(request: IncomingMessage, kind: CookieKind, value: string): string;
}

/** Whether the `name=value` pair is the session cookie of any Glassbox. A nameless cookie is sent as its value alone. */
export const isSessionCookie = (pair: string): boolean => pair.replace(/^[\s=]+/, "").startsWith(COOKIE_PREFIX);

export async function openSignInCookies(settings: Store["settings"], usesTls: boolean): Promise<SignInCookies> {
  // Cookies are not scoped by port, so each home needs its own cookie names.
  const savedId = await settings.get("homeId");
  const homeId = savedId ?? randomBytes(4).toString("hex");
  if (!savedId) await settings.set("homeId", homeId);
  const names = { session: `${COOKIE_PREFIX}${homeId}`, chats: `${COOKIE_PREFIX}${homeId}_chats` };

  return {
    listValues: ({ headers }, kind) =>
      (headers.cookie?.split(";") ?? []).flatMap((pair) => parseCookie(pair)[names[kind]] ?? []),

    formatHeader: ({ headers }, kind, value) =>
      stringifySetCookie({
        name: names[kind],
        value,
        httpOnly: true,
        sameSite: "strict",
        path: kind === "chats" ? CHATS_PATH : "/",
        maxAge: value ? SESSION_LIFETIME_MS / 1000 : 0,
        secure: usesTls || headers.origin?.startsWith("https:"),
      }),
  };
}
