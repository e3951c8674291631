/**
 * Returns the files of a static embeddings model. The words of each of `synonymLists` have the same vector, which is
 * orthogonal to every other. A Chinese word must be a single character.
 */
export function buildStaticModel(synonymLists: string[][]): Record<"model.safetensors" | "tokenizer.json", Buffer> {
  const tokens = ["[UNK]", ...synonymLists.flat()];
  const values = tokens.flatMap((token) => synonymLists.map((synonyms) => Number(synonyms.includes(token))));
  const matrix = Buffer.from(Float32Array.from(values).buffer);
  const tensor = { dtype: "F32", shape: [tokens.length, synonymLists.length], data_offsets: [0, matrix.length] };
  const header = Buffer.from(JSON.stringify({ embeddings: tensor }));
  const headerLength = Buffer.alloc(8);
  headerLength.writeUInt32LE(header.length);
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: "BertNormalizer", handle_chinese_chars: true },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: {
      type: "Unigram",
      unk_id: 0,
      vocab: tokens.map((token) => [token, -1]),
    },
  };
  return {
    "model.safetensors": Buffer.concat([headerLength, header, matrix]),
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
  };
}
