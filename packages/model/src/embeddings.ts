import { z } from "zod";
import { ModelError } from "./errors.ts";
import { type ModelSettings, normalizeBaseUrl } from "./settings.ts";
import { fetchJson } from "./transport.ts";

/** Qwen's limit on inputs in one request. */
const MAX_BATCH_SIZE = 10;
/** No token limit is below this many characters, so a shorter text was rejected for another reason. */
const MIN_TRUNCATED_LENGTH = 32;
const REQUEST_TIMEOUT_MS = 30_000;

const EmbeddingsResponse = z.object({
  data: z.array(z.object({ embedding: z.array(z.number()).min(1), index: z.int().default(0) })),
});

async function requestEmbeddings(settings: ModelSettings, input: string[]): Promise<number[][]> {
  const { model } = settings;
  const body = { model, input, encoding_format: "float" };
  const response = await fetchJson(settings, `${normalizeBaseUrl(settings)}/embeddings`, REQUEST_TIMEOUT_MS, body);
  const { data = [] } = EmbeddingsResponse.safeParse(response).data ?? {};
  if (data.length !== input.length) {
    const params = { model, expectedCount: input.length, actualCount: data.length };
    throw new ModelError({ kind: "permanent" }, "embedding_response_invalid", params);
  }
  return data.sort((left, right) => left.index - right.index).map(({ embedding }) => embedding);
}

/** Servers report a token limit with no common wording, as HTTP 400, 413 or 422, and llama.cpp as 500. */
const mayExceedTokenLimit = (error: unknown): boolean =>
  error instanceof ModelError && (["overflow", "invalid"].includes(error.kind) || error.params.status === 500);

/** Sends a rejected batch again as single texts, and halves a rejected text until the server accepts it. */
async function embedBatch(settings: ModelSettings, texts: string[]): Promise<number[][]> {
  try {
    return await requestEmbeddings(settings, texts);
  } catch (error) {
    if (!mayExceedTokenLimit(error)) throw error;
    if (texts.length > 1) return (await Array.fromAsync(texts, (text) => embedBatch(settings, [text]))).flat();
    const [text = ""] = texts;
    if (text.length <= MIN_TRUNCATED_LENGTH) throw error;
    return embedBatch(settings, [text.slice(0, text.length / 2).toWellFormed()]);
  }
}

/**
 * Returns one vector for each of `texts`, in order, from an OpenAI-compatible server. A text that exceeds the server's
 * token limit is truncated.
 */
export async function embedTexts(settings: ModelSettings, texts: string[]): Promise<number[][]> {
  const vectors: number[][] = [];
  for (let offset = 0; offset < texts.length; offset += MAX_BATCH_SIZE)
    vectors.push(...(await embedBatch(settings, texts.slice(offset, offset + MAX_BATCH_SIZE))));
  return vectors;
}
