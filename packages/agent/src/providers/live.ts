import {
  assertUsableWindow,
  type ContextWindow,
  createChatModel,
  createCostCalculator,
  type ModelSettings,
  resolveContextWindow,
} from "@glassbox/model";
import type { Mode } from "@glassbox/protocol";
import { sendAuxiliaryRequest } from "../requests/auxiliary.ts";
import type { ModelProvider } from "./provider.ts";

export interface LiveProviderOptions extends Pick<ModelProvider, "instructions" | "getUsageStatus" | "findAgentModel"> {
  /** Returns the model for a chat in `mode`. `modelId` is the model that a user selected, if any. */
  selectModel(mode: Mode, modelId: string | null): Promise<ModelSettings>;
  /** Returns the model for summaries, if one is configured. */
  getCheapModel?(): Promise<ModelSettings | undefined>;
}

/** Creates the provider of real models for one turn. Context windows are cached for its lifetime. */
export function createLiveProvider(options: LiveProviderOptions): ModelProvider {
  const { selectModel, getCheapModel, instructions, getUsageStatus, findAgentModel } = options;
  const windows = new Map<string, ContextWindow>();
  return {
    instructions,
    getUsageStatus,
    findAgentModel,
    async select({ mode, modelId }) {
      const settings = await selectModel(mode, modelId);
      const cacheKey = `${settings.baseUrl} ${settings.model} ${settings.window}`;
      const [window, pricing] = await Promise.all([
        windows.get(cacheKey) ?? resolveContextWindow(settings),
        createCostCalculator(settings),
      ]);
      assertUsableWindow(settings.model, window);
      if (!window.provisional) windows.set(cacheKey, window);
      return {
        name: settings.model,
        window,
        pricing,
        createChatModel: (listener) => createChatModel(settings, listener),
        requestSummary: async (prompt, listener) =>
          sendAuxiliaryRequest("summary", (await getCheapModel?.()) ?? settings, prompt, listener),
      };
    },
  };
}
