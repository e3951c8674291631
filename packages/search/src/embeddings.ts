import type { IndexCaller } from "./index-client.ts";
import type { Embedder, SearchRunner } from "./sources.ts";
import type { Vector } from "./vectors.ts";

const MAX_TEXT_LENGTH = 1500;
const SERVER_LIMITS = { filesPerBatch: 8, chunksPerFile: 40 };
const STATIC_MODEL_LIMITS = { filesPerBatch: 50, chunksPerFile: 500 };

/** Pairs each of `items` with the vector of its `text`. */
export async function attachVectors<Item extends { text: string }>(
  { embedTexts }: Embedder,
  items: Item[],
): Promise<(Item & { values: Vector })[]> {
  const vectors = await embedTexts(items.map(({ text }) => text));
  return items.map((item, index) => ({ ...item, values: vectors[index] ?? [] }));
}

/** Computes and stores the vectors of some files that have none from `embedder`. Returns false if there are no such files. */
export async function embedNextFiles(
  callIndex: IndexCaller,
  getRunner: () => Promise<SearchRunner>,
  embedder: Embedder,
): Promise<boolean> {
  const { modelId, isStatic } = embedder;
  const { filesPerBatch, chunksPerFile } = isStatic ? STATIC_MODEL_LIMITS : SERVER_LIMITS;
  const files = await callIndex("listUnembeddedFiles", modelId, filesPerBatch);
  if (!files.length) return false;
  const ranges = files.flatMap(({ path, chunks }) =>
    chunks
      .slice(0, chunksPerFile)
      .map(([line, endLine, name], chunkIndex) => ({ path, line, endLine, name, chunkIndex })),
  );
  const chunkLines = await (await getRunner()).readChunks({ chunks: ranges });
  const chunks = ranges.map(({ path, name, chunkIndex }, index) => ({
    path,
    chunkIndex,
    text: [`${path} ${name}`, ...(chunkLines[index] ?? []).map(({ text }) => text.trim())]
      .join("\n")
      .slice(0, MAX_TEXT_LENGTH)
      .toWellFormed(),
  }));
  if (isStatic) {
    const words = await callIndex("listUnembeddedWords", modelId, chunks);
    await callIndex("saveWordVectors", modelId, await attachVectors(embedder, words));
  }
  await callIndex("saveVectors", modelId, files, await attachVectors(embedder, chunks));
  return true;
}
