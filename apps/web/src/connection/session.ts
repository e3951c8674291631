// Signs in, connects the socket, and tracks the connection status and the overview in `useServerState`.
import { type ChatSummary, OIDC_CALLBACK_PATH } from "@glassbox/protocol";
import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import { clearDrafts } from "../drafts/message-drafts.ts";
import { clearBrowserKey, exchangeCookie, onBrowserKeyChange, postJson } from "./browser-key.ts";
import { startLivenessCheck } from "./liveness.ts";
import { getPendingBytes, socket } from "./socket.ts";
import { type ConnectionStatus, useServerState } from "./state.ts";

/** The connection status for each HTTP status with which `/signin` rejects a key. */
const SIGN_IN_FAILURES: Partial<Record<number, ConnectionStatus>> = { 401: "invalidLink", 429: "rateLimited" };

const setStatus = (status: ConnectionStatus): void => useServerState.setState({ status });

/** The key of a sign-in link that the server left unused, because it is not for the signed-in user. */
export const useUnusedLink = create<{ key?: string }>(() => ({}));

/** Reloads the page afterwards, which discards the chat data that this tab holds in memory. */
export async function signOut({ everywhere, nextKey }: { everywhere?: boolean; nextKey?: string }): Promise<null> {
  await postJson("/signout", { everywhere });
  clearBrowserKey();
  if (nextKey) await postJson("/signin", { key: nextKey });
  await clearDrafts();
  location.replace("/");
  return null;
}

/** An invitation can name a chat that has since been deleted or made private. */
function redirectFromHiddenChat(chats: ChatSummary[]): void {
  const chatId = location.pathname.match(/^\/chats\/([^/]+)/)?.[1];
  if (chatId && !chats.some(({ id }) => id === chatId)) navigate("/", { replace: true });
}

/** Signs in if the URL fragment has a key, removes the key from the address bar, and connects. */
async function signInAndConnect(): Promise<void> {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    history.replaceState(null, "", location.pathname);
    // A network failure is reported through the socket, which then fails to connect too.
    const response = await postJson("/signin", { key }).catch(() => undefined);
    useUnusedLink.setState({ key: response?.status === 409 ? key : undefined });
    if (response?.ok) await exchangeCookie();
    socket.disconnect();
    if (response?.ok) socket.once("chats", redirectFromHiddenChat);
    setStatus(SIGN_IN_FAILURES[response?.status ?? 0] ?? "connecting");
  }
  socket.connect();
}

const reconnectSocket = (): void => void socket.disconnect().connect();

export function startSession(): void {
  // That page navigates away, which would lose the response to a cookie exchange.
  if (location.pathname === OIDC_CALLBACK_PATH) return;
  startLivenessCheck(socket, getPendingBytes);
  socket.on("connect", () => setStatus("online"));
  socket.on("disconnect", (reason) => {
    setStatus("offline");
    // The server ended the session, but another tab may have signed in again and replaced the cookie.
    if (reason === "io server disconnect") socket.connect();
  });
  socket.on("connect_error", async () => {
    // An active socket retries by itself; an inactive one was rejected by the server.
    if (socket.active) setStatus("offline");
    else if (await exchangeCookie()) reconnectSocket();
    else if (!socket.active && !Object.values(SIGN_IN_FAILURES).includes(useServerState.getState().status))
      setStatus("signedOut");
  });
  // Of several tabs that load at once, only one can exchange the cookie.
  onBrowserKeyChange(reconnectSocket);
  socket.on("overview", (overview) => useServerState.setState({ overview }));
  // Pasting a sign-in link into an open tab changes only the fragment, which does not reload the page.
  addEventListener("hashchange", signInAndConnect);
  void signInAndConnect();
}
