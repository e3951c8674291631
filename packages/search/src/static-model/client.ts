import { AppError, getErrorMessage } from "@glassbox/protocol";
import { createWorkerClient } from "@glassbox/system";
import type { Embedder } from "../sources.ts";
import type { EmbeddingWorker } from "./embedding-worker.ts";
import { computeModelId } from "./files.ts";

/** The embedding worker, which all checkouts share. It starts on first use, and releases its model when it is idle. */
export interface StaticModelClient extends AsyncDisposable {
  /** Throws `embedding_model_invalid` if a file is missing. A file's content is checked by the first `embedTexts`. */
  createEmbedder(directory: string): Embedder;
  compactModel(...args: Parameters<EmbeddingWorker["compactModel"]>): Promise<void>;
}

/** `workerPath` is `embedding-worker.ts` or its bundle. */
export function createStaticModelClient(workerPath: string): StaticModelClient {
  const worker = createWorkerClient<EmbeddingWorker>(workerPath);
  return {
    createEmbedder(directory) {
      function throwInvalidModel(cause: unknown): never {
        throw new AppError("embedding_model_invalid", { directory, reason: getErrorMessage(cause) }, { cause });
      }
      try {
        const modelId = computeModelId(directory);
        return {
          modelId,
          isStatic: true,
          embedTexts: (texts) =>
            worker.runTask((remote) => remote.embedTexts(directory, modelId, texts)).catch(throwInvalidModel),
        };
      } catch (cause) {
        throwInvalidModel(cause);
      }
    },
    compactModel: (...args) => worker.runTask((remote) => remote.compactModel(...args)),
    [Symbol.asyncDispose]: worker.close,
  };
}
