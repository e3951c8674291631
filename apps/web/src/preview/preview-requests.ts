// Opens the Preview tab at a `localhost` URL, which in a reply means the sandbox's localhost and not the reader's.
import { create } from "zustand";

export interface PreviewAddress {
  sandboxPort: number;
  path: string;
}

const LOCALHOST_NAMES = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"];

/** The latest link that the user followed, and the chat that contains it. */
export const usePreviewRequest = create<{ request?: PreviewAddress & { chatId: string } }>(() => ({}));

/** Returns undefined unless `text` is a web URL on localhost. With a port, it may omit the scheme. */
export function parsePreviewAddress(text: string): PreviewAddress | undefined {
  if (/\s/.test(text)) return undefined;
  const url = URL.parse(/^[\w.]+:\d/.test(text) ? `http://${text}` : text);
  if (!url || !/^https?:$/.test(url.protocol) || !LOCALHOST_NAMES.includes(url.hostname)) return undefined;
  const defaultPort = url.protocol === "https:" ? 443 : 80;
  return { sandboxPort: Number(url.port) || defaultPort, path: url.pathname + url.search + url.hash };
}
