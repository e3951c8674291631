// Browsers send a cookie to every port of its host, so a browser's session also needs a key that only the page's origin
// can read. The secrets form a hash chain: the key hashes to the chats key, whose hash ends the session's secret.
import { hash } from "node:crypto";
import { generateSecret } from "@glassbox/store";

/** `generateSecret` never produces this character. */
const SEPARATOR = ".";

export interface BrowserSession {
  /** The value of the session cookie. Alone, it authenticates only previews. */
  secret: string;
  /** Stored in the page's `localStorage`. */
  browserKey: string;
  /** The value of a second cookie, which replaces `browserKey` for `/api/chats` in requests of the server's own user. */
  chatsKey: string;
}

const hashKey = (key: string): string => hash("sha256", key, "base64url");

export const deriveChatsKey = hashKey;

export function generateBrowserSession(): BrowserSession {
  const browserKey = generateSecret();
  const chatsKey = deriveChatsKey(browserKey);
  return { secret: generateSecret() + SEPARATOR + hashKey(chatsKey), browserKey, chatsKey };
}

export const isBrowserSession = (secret: string): boolean => secret.includes(SEPARATOR);

export const matchesChatsKey = (secret: string, chatsKey: string): boolean =>
  secret.endsWith(SEPARATOR + hashKey(chatsKey));
