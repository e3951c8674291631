// Search by meaning. The model has only a few words, so the times are those of Glassbox and not of a real vocabulary.
import { setTimeout as sleep } from "node:timers/promises";
import { buildStaticModel, mockToolCall } from "@glassbox/testing";
import { generateSource } from "../sample-project.ts";
import { type Feature, generateFiles } from "./session.ts";

/** Longer than the time for which a turn pauses background indexing. */
const POLL_INTERVAL_MS = 1000;

export const SEARCH_FEATURES: Record<string, Feature> = {
  embeddings: {
    usualSize: 200,
    unit: "files",
    prepare({ tempDir, workspace }, size) {
      for (const [name, content] of Object.entries(buildStaticModel([["parcel", "package"], ["value"], ["line"]])))
        tempDir.writeFiles({ [`model/${name}`]: content });
      tempDir.writeFiles({
        "data/config.json": JSON.stringify({ embeddings: { directory: tempDir.resolvePath("model") } }),
      });
      workspace.writeFiles({
        ...generateFiles(size, (index) => [`src/f${index}.ts`, generateSource(index)]),
        "src/shipping.ts": "export const parcel = 1;\n",
      });
    },
    async run(session) {
      const script = [mockToolCall("search_code", { query: "package" })];
      const { getToolResults } = session.testEnv.model;
      await session.measure("Index and embed", "API", async () => {
        await session.runTurn(script);
        while (/still being built/.test(getToolResults().at(-1) ?? "")) {
          await sleep(POLL_INTERVAL_MS);
          await session.runTurn(script);
        }
      });
      await session.measureTurns("Search by meaning", () => ({ script, expected: /shipping\.ts:1-1 parcel/ }));
    },
  },
};
