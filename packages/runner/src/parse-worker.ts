// The runner's worker thread, for CPU-bound parsing that would otherwise delay other operations.
// Every method must be idempotent: see `WorkerClient.runTask`.
import { workerData } from "node:worker_threads";
import { type FileChunks, hashChunk, type RpcParams, type RunnerConfig, type Secret } from "@glassbox/runner-protocol";
import { serveWorker, setLowThreadPriority } from "@glassbox/system";
import { chunkFile } from "./code/chunk-file.ts";
import { createTreeReader } from "./code/grammars.ts";
import { createMasker } from "./secrets/masker.ts";

export interface ParseWorkerMethods {
  /** `cleanHashes` are those of the texts that needed no mask. */
  chunkFiles(paths: string[], secrets: Secret[]): Promise<{ files: FileChunks[]; cleanHashes: string[] }>;
  convertToMarkdown(page: RpcParams["convertToMarkdown"]): Promise<string>;
}

const { root, programDirectory }: RunnerConfig = workerData;
const readTree = createTreeReader(programDirectory);
setLowThreadPriority();

serveWorker({
  async chunkFiles(paths, secrets) {
    const masker = createMasker(secrets);
    const files: FileChunks[] = [];
    const cleanHashes: string[] = [];
    function maskText(text: string): string {
      const maskedText = masker.mask(text);
      if (maskedText === text) cleanHashes.push(hashChunk(Buffer.from(text)));
      return maskedText;
    }
    // A file that crashes its grammar is not indexed, and must not keep the rest of the batch out of the index.
    for (const path of paths) files.push(await chunkFile(root, path, { mask: maskText }, readTree).catch(() => []));
    return { files, cleanHashes };
  },
  convertToMarkdown: async (page) => (await import("./context/markdown.ts")).convertToMarkdown(page),
} satisfies ParseWorkerMethods);
