import { hash } from "node:crypto";
import { once } from "node:events";
import { rmSync, statSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { EmbeddingsStatus } from "@glassbox/protocol";
import { buildStaticModel, createTempDirectory, type TestDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { createEmbeddingsService, type EmbeddingsService } from "./embeddings-service.ts";

const MODEL_FILES: Record<string, Buffer> = buildStaticModel([["fee", "费"], ["password"]]);
/** The download omits the last row, which is that of `password`. */
const ROW_COUNT = 3;
const ROW_BYTES = 8;
const WORKER_URL = new URL("../../../../packages/search/src/static-model/embedding-worker.ts", import.meta.url);

interface TestHub {
  service: EmbeddingsService;
  home: TestDirectory;
  /** Each replaces the normal response to one request for a file. */
  overrides: ((response: ServerResponse, content: Buffer) => void)[];
  rangeHeaders: (string | undefined)[];
  waitForDownload(expected: Partial<EmbeddingsStatus["download"]>): Promise<void>;
}

/** Starts a hub that redirects each file to another path, as the real one does. */
async function startHub(): Promise<TestHub> {
  const overrides: TestHub["overrides"] = [];
  const rangeHeaders: TestHub["rangeHeaders"] = [];
  const server = createServer(({ url = "", headers: { range } }, response) => {
    if (url.startsWith("/mirror/test/tiny/resolve/abc/"))
      return response.writeHead(302, { location: `/blobs/${basename(url)}` }).end();
    const content = MODEL_FILES[url.replace("/blobs/", "")] ?? Buffer.alloc(0);
    rangeHeaders.push(range);
    const override = overrides.shift();
    if (override) return override(response, content);
    return response.writeHead(range ? 206 : 200).end(content.subarray(Number(range?.match(/\d+/) ?? 0)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = createTempDirectory();
  const files = Object.entries(MODEL_FILES).map(([name, content]) => {
    const bytes = name === "model.safetensors" ? content.subarray(0, -ROW_BYTES) : content;
    return { name, size: bytes.length, sha256: hash("sha256", bytes) };
  });
  const service = createEmbeddingsService({
    environment: { home: home.root, hubEndpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mirror/` },
    models: { resolveCredentials: () => Promise.reject(new Error("No server is configured.")) },
    hubModel: { repository: "test/tiny", revision: "abc", files, rowCount: ROW_COUNT },
    workerPath: fileURLToPath(WORKER_URL),
  });
  onTestFinished(async () => {
    await service[Symbol.asyncDispose]();
    server.close().closeAllConnections();
    home.remove();
  });
  return {
    service,
    home,
    overrides,
    rangeHeaders,
    waitForDownload: (expected) =>
      vi.waitFor(async () => expect((await service.getStatus()).download).toMatchObject(expected), 30_000),
  };
}

async function embedText(service: EmbeddingsService, text: string): Promise<number[] | undefined> {
  const vector = (await (await service.getEmbedder())?.embedTexts([text]))?.[0];
  return vector && [...vector];
}

test.each(["honors", "ignores"])("an interrupted download completes from a hub that %s ranges", async (behavior) => {
  const { service, home, overrides, rangeHeaders, waitForDownload } = await startHub();
  const opened = Promise.withResolvers<ServerResponse>();
  overrides.push((response, content) => response.write(content.subarray(0, 20), () => opened.resolve(response)));
  service.startDownload();
  service.startDownload();
  await waitForDownload({ state: "running", receivedBytes: 20 });
  (await opened.promise).destroy();
  await waitForDownload({ state: "absent", error: expect.objectContaining({ code: "embedding_download_failed" }) });
  expect(await service.getEmbedder()).toBeUndefined();

  if (behavior === "ignores") overrides.push((response, content) => response.end(content));
  service.startDownload();
  await waitForDownload({ state: "complete", error: undefined });
  expect(rangeHeaders.map((range) => range?.match(/^bytes=(\d+)-\d+$/)?.[1])).toEqual(["0", "20", "0"]);
  expect(await embedText(service, "运费 password")).toEqual([127, 0]);
  expect(home.exists("models/tiny/source")).toBe(false);
  await service.removeDownload();
  expect(await service.getEmbedder()).toBeUndefined();
});

test("the status of an installed model has its size on disk", async () => {
  const { service, home, waitForDownload } = await startHub();
  service.startDownload();
  await waitForDownload({ state: "complete" });
  const sizes = Object.keys(MODEL_FILES).map((name) => statSync(home.resolvePath(`models/tiny/${name}`)).size);
  const totalBytes = sizes.reduce((total, size) => total + size);
  expect((await service.getStatus()).download).toMatchObject({ totalBytes, receivedBytes: totalBytes });
});

test("a file with the wrong checksum is deleted, even if its response never ends", async () => {
  const { service, overrides, waitForDownload } = await startHub();
  overrides.push((response, content) => response.write(Buffer.alloc(content.length + 1)));
  service.startDownload();
  await waitForDownload({ receivedBytes: 0, error: expect.objectContaining({ code: "embedding_download_corrupt" }) });
});

test("cancelling a download deletes its files, and reports no error", async () => {
  const { service, home, overrides, waitForDownload } = await startHub();
  overrides.push((response) => response.write("12345"));
  service.startDownload();
  await waitForDownload({ receivedBytes: 5 });
  await service.removeDownload();
  await waitForDownload({ state: "absent", error: undefined });
  expect(home.exists("models/tiny")).toBe(false);
});

test("a directory is saved only if it contains a model", async () => {
  const { service, home } = await startHub();
  const invalidModel = { code: "embedding_model_invalid" };
  await expect(service.setDirectory("missing")).rejects.toMatchObject(invalidModel);
  home.writeFiles({ ...MODEL_FILES, "tokenizer.json": "{}" });
  await expect(service.setDirectory(home.root)).rejects.toMatchObject(invalidModel);
  expect(home.exists("config.json")).toBe(false);

  home.writeFiles(MODEL_FILES);
  await service.setDirectory(home.root);
  expect((await service.getStatus()).configured).toEqual({ directory: home.root });
  expect(await embedText(service, "checkPassword")).toEqual([0, 1]);
  rmSync(home.resolvePath("tokenizer.json"));
  expect((await service.getStatus()).error).toMatchObject(invalidModel);
  await service.setDirectory(null);
  expect(await service.getEmbedder()).toBeUndefined();
});
