// The session cookie is valid only together with this key. Unlike a cookie, `localStorage` is scoped by port.
import { BROWSER_KEY_HEADER } from "@glassbox/protocol";
import { PageError } from "./errors.ts";

const STORAGE_KEY = "glassbox.browserKey";

/** Returns an empty string if there is no key, with which the server rejects a cookie that is not yet exchanged. */
export const getBrowserKey = (): string => localStorage.getItem(STORAGE_KEY) ?? "";

export const clearBrowserKey = (): void => localStorage.removeItem(STORAGE_KEY);

export function onBrowserKeyChange(listener: () => void): void {
  addEventListener("storage", ({ key }) => key === STORAGE_KEY && listener());
}

export const postJson = (path: string, body: object): Promise<Response> =>
  fetch(path, {
    method: "POST",
    headers: { "content-type": "application/json", [BROWSER_KEY_HEADER]: getBrowserKey() },
    body: JSON.stringify(body),
  });

/** Exchanges the cookie of a sign-in for a browser session. Returns false if there is no such cookie, or no connection. */
export async function exchangeCookie(): Promise<boolean> {
  const response = await postJson("/signin/browser", {}).catch(() => undefined);
  if (response?.status !== 200) return false;
  localStorage.setItem(STORAGE_KEY, (await response.json()).browserKey);
  return true;
}

export const fetchWithKey = (path: string): Promise<Response> =>
  fetch(path, { headers: { [BROWSER_KEY_HEADER]: getBrowserKey() } });

/** Fetches an API route as a file. A plain link could not send the key. */
export async function fetchFile(path: string): Promise<File> {
  const response = await fetchWithKey(path);
  if (!response.ok) throw new PageError((await response.json()).error);
  const disposition = response.headers.get("content-disposition") ?? "";
  const encodedName = disposition.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  const name = encodedName ? decodeURIComponent(encodedName) : disposition.match(/filename="?([^"]+)/)?.[1];
  return new File([await response.blob()], name ?? "");
}
