// The entry point of the thread that runs a static model. It is not the index worker, so that keyword searches do not
// wait while a model loads.
import { serveWorker, setLowThreadPriority } from "@glassbox/system";
import { compactModel } from "./compaction.ts";
import { loadStaticModel, type StaticModel } from "./model.ts";

export interface EmbeddingWorker {
  embedTexts(directory: string, modelId: string, texts: string[]): Float32Array[];
  compactModel: typeof compactModel;
}

let loaded: { modelId: string; model: StaticModel } | undefined;

setLowThreadPriority();

serveWorker({
  compactModel,
  embedTexts(directory, modelId, texts) {
    if (loaded?.modelId !== modelId) {
      const model = loadStaticModel(directory);
      loaded?.model[Symbol.dispose]();
      loaded = { modelId, model };
    }
    return texts.map(loaded.model.embedText);
  },
} satisfies EmbeddingWorker);
