// Selects the embeddings model for code search: what `config.json` names, or else the downloaded one.
import { rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type EmbeddingsStatus, type ErrorInfo, toErrorInfo } from "@glassbox/protocol";
import { createStaticModelClient, type Embedder } from "@glassbox/search";
import { expandHomePath } from "../home-path.ts";
import { readConfig } from "../settings/config.ts";
import { updateConfig } from "../settings/config-update.ts";
import type { ModelRegistry } from "../settings/models.ts";
import { countStoredBytes, downloadModel, type HubModel, isDownloaded } from "./hub-download.ts";

const DEFAULT_HUB_ENDPOINT = "https://huggingface.co";

export interface EmbeddingsService extends AsyncDisposable {
  /** Returns undefined if there is no model. */
  getEmbedder(): Promise<Embedder | undefined>;
  getStatus(): Promise<EmbeddingsStatus>;
  /** Does nothing while a download is running. `getStatus` reports its progress and its failure. */
  startDownload(): void;
  removeDownload(): Promise<void>;
  setDirectory(directory: string | null): Promise<void>;
}

interface EmbeddingsDependencies {
  environment: { home: string; hubEndpoint?: string };
  models: Pick<ModelRegistry, "resolveCredentials">;
  hubModel: HubModel;
  workerPath: string;
}

export function createEmbeddingsService(dependencies: EmbeddingsDependencies): EmbeddingsService {
  const { environment, models, hubModel, workerPath } = dependencies;
  const { home, hubEndpoint: endpoint = DEFAULT_HUB_ENDPOINT } = environment;
  const downloadDirectory = join(home, "models", basename(hubModel.repository));
  const sourceDirectory = join(downloadDirectory, "source");
  const staticModels = createStaticModelClient(workerPath);
  let activeDownload: { controller: AbortController; completion: Promise<void> } | undefined;
  let downloadError: ErrorInfo | undefined;

  const createStaticEmbedder = (directory: string): Embedder =>
    staticModels.createEmbedder(resolve(home, expandHomePath(directory)));

  async function installModel(signal: AbortSignal): Promise<void> {
    if (isDownloaded(hubModel, downloadDirectory)) return;
    await downloadModel({ endpoint, model: hubModel, directory: sourceDirectory, signal });
    await staticModels.compactModel(sourceDirectory, downloadDirectory, hubModel.rowCount);
    await rm(sourceDirectory, { recursive: true });
  }

  async function cancelDownload(): Promise<void> {
    activeDownload?.controller.abort();
    await activeDownload?.completion;
    downloadError = undefined;
  }

  async function getEmbedder(): Promise<Embedder | undefined> {
    const { embeddings } = await readConfig(home);
    if (!embeddings)
      return isDownloaded(hubModel, downloadDirectory) ? createStaticEmbedder(downloadDirectory) : undefined;
    if ("directory" in embeddings) return createStaticEmbedder(embeddings.directory);
    const settings = await models.resolveCredentials(embeddings);
    return {
      // The id is stored in the index, and the URL's query may contain a key.
      modelId: `${settings.model} ${settings.baseUrl.split("?")[0]}`,
      embedTexts: async (texts) => (await import("@glassbox/model")).embedTexts(settings, texts),
    };
  }

  return {
    getEmbedder,

    async getStatus() {
      const { embeddings } = await readConfig(home);
      const storedState = isDownloaded(hubModel, downloadDirectory) ? "complete" : "absent";
      const state = activeDownload ? "running" : storedState;
      const totalBytes =
        state === "complete"
          ? countStoredBytes(hubModel, downloadDirectory)
          : hubModel.files.reduce((total, { size }) => total + size, 0);
      return {
        configured: embeddings && ("directory" in embeddings ? embeddings : { model: embeddings.model }),
        error: await getEmbedder().then(() => undefined, toErrorInfo),
        download: {
          model: hubModel.repository,
          state,
          // The source files are deleted while the state is still "running".
          receivedBytes: storedState === "complete" ? totalBytes : countStoredBytes(hubModel, sourceDirectory),
          totalBytes,
          error: downloadError,
        },
      };
    },

    startDownload() {
      if (activeDownload) return;
      downloadError = undefined;
      const controller = new AbortController();
      const completion = installModel(controller.signal)
        .catch((error: unknown) => {
          downloadError = toErrorInfo(error);
        })
        .finally(() => {
          activeDownload = undefined;
        });
      activeDownload = { controller, completion };
    },

    async removeDownload() {
      await cancelDownload();
      await rm(downloadDirectory, { recursive: true, force: true });
    },

    async setDirectory(directory) {
      if (directory) await createStaticEmbedder(directory).embedTexts(["test"]);
      updateConfig(home, ["embeddings"], directory ? { directory } : undefined);
    },

    async [Symbol.asyncDispose]() {
      await Promise.all([cancelDownload(), staticModels[Symbol.asyncDispose]()]);
    },
  };
}
