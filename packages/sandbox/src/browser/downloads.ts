// Describes a page's download. Playwright deletes the file when the browser context closes.
import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { getErrorMessage } from "@glassbox/protocol";
import type { Download } from "playwright-core";

/** Also bounds how much a page can write to the host's temporary directory. */
const DOWNLOAD_TIMEOUT_MS = 5000;
const MAX_TEXT_BYTES = 200_000;

/** Returns the file's name and size, and the content of a small text file. Never rejects. */
export async function describeDownload(download: Download): Promise<string> {
  const name = download.suggestedFilename();
  // Cancelling fails only if the context has closed.
  using _timer = setTimeout(() => download.cancel().catch(() => {}), DOWNLOAD_TIMEOUT_MS);
  try {
    const path = await download.path();
    const { size } = await stat(path);
    const content = size <= MAX_TEXT_BYTES ? await readFile(path) : undefined;
    const isText = content?.length && isUtf8(content) && !content.includes(0);
    return `${name}, ${size} bytes${isText ? `\n${content}` : ""}`;
  } catch (error) {
    return `${name} failed, or was not complete after ${DOWNLOAD_TIMEOUT_MS / 1000} s (${getErrorMessage(error)})`;
  }
}
