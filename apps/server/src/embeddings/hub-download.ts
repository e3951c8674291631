// Downloads a model's files from a Hugging Face hub.
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { AppError, getErrorMessage, isAppError } from "@glassbox/protocol";

const MAX_REDIRECT_COUNT = 5;
const STALL_TIMEOUT_MS = 60_000;

interface HubFile {
  name: string;
  /** The number of leading bytes to download, which `sha256` covers. */
  size: number;
  sha256: string;
}

export interface HubModel {
  repository: string;
  revision: string;
  files: HubFile[];
  /** The number of tokens whose vectors are within the downloaded bytes. */
  rowCount: number;
}

interface DownloadOptions {
  endpoint: string;
  model: HubModel;
  directory: string;
  signal: AbortSignal;
}

const getPartialPath = (path: string): string => `${path}.partial`;
const readSize = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export const isDownloaded = ({ files }: HubModel, directory: string): boolean =>
  files.every(({ name }) => existsSync(join(directory, name)));

export const countStoredBytes = ({ files }: HubModel, directory: string): number =>
  files
    .map(({ name }) => join(directory, name))
    .reduce((total, path) => total + (readSize(path) || readSize(getPartialPath(path))), 0);

async function fetchWithRedirects(url: URL, init: RequestInit, redirectCount = 0): Promise<Response> {
  const { fetchThroughProxy } = await import("../proxy-fetch.ts");
  const response = await fetchThroughProxy(url, init);
  if (response.ok) return response;
  await response.body?.cancel();
  const location = response.headers.get("location");
  if (!location || redirectCount === MAX_REDIRECT_COUNT) throw new Error(`HTTP ${response.status}`);
  return fetchWithRedirects(new URL(location, url), init, redirectCount + 1);
}

/** Appends what `path` lacks of the first `size` bytes at `url`, even if the server ignores the range. */
async function resumeFile(url: URL, path: string, size: number, signal: AbortSignal): Promise<void> {
  const stallController = new AbortController();
  using stallTimer = setTimeout(() => stallController.abort(), STALL_TIMEOUT_MS);
  const offset = readSize(path);
  if (offset >= size) return;
  const { status, body } = await fetchWithRedirects(url, {
    headers: { range: `bytes=${offset}-${size - 1}` },
    signal: AbortSignal.any([signal, stallController.signal]),
  });
  const isResumed = status === 206;
  async function* readBody(): AsyncGenerator<Uint8Array> {
    let remainingBytes = size - (isResumed ? offset : 0);
    for await (const chunk of body ?? []) {
      stallTimer.refresh();
      yield chunk.subarray(0, remainingBytes);
      remainingBytes -= chunk.length;
      if (remainingBytes <= 0) return;
    }
  }
  await pipeline(readBody, createWriteStream(path, { flags: isResumed ? "a" : "w", flush: true }));
}

async function computeSha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

/** Continues where an earlier download ended. A file gets its name only once its checksum is verified. */
export async function downloadModel({ endpoint, model, directory, signal }: DownloadOptions): Promise<void> {
  const { host } = new URL(endpoint);
  try {
    await mkdir(directory, { recursive: true });
    for (const { name, size, sha256 } of model.files) {
      const path = join(directory, name);
      if (existsSync(path)) continue;
      const url = new URL(`${endpoint.replace(/\/+$/, "")}/${model.repository}/resolve/${model.revision}/${name}`);
      const partialPath = getPartialPath(path);
      await resumeFile(url, partialPath, size, signal);
      if ((await computeSha256(partialPath)) !== sha256) {
        await rm(partialPath);
        throw new AppError("embedding_download_corrupt", { host, name });
      }
      await rename(partialPath, path);
    }
  } catch (cause) {
    if (isAppError(cause)) throw cause;
    throw new AppError("embedding_download_failed", { host, reason: getErrorMessage(cause) }, { cause });
  }
}
