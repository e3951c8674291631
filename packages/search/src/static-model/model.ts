// A static embeddings model, in Model2Vec's format. A text's vector is a sum of rows of a table, one for each token, so
// it needs no inference runtime.
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { extractWords } from "../words.ts";
import { readEmbeddingTable } from "./embedding-table.ts";
import { TOKENIZER_FILE, WEIGHTS_FILE } from "./files.ts";

const MAX_CACHED_WORDS = 50_000;

export interface StaticModel extends Disposable {
  embedText(text: string): Float32Array;
}

function addVector(sum: Float32Array, vector: ArrayLike<number>): Float32Array {
  for (let index = 0; index < sum.length; index++) (sum[index] as number) += vector[index] as number;
  return sum;
}

export function loadStaticModel(directory: string): StaticModel {
  using stack = new DisposableStack();
  const table = readEmbeddingTable(stack.adopt(openSync(join(directory, WEIGHTS_FILE), "r"), closeSync));
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(directory, TOKENIZER_FILE), "utf8")), {});
  const vectorsByWord = new Map<string, Float32Array>();
  const sumVectors = (vectors: ArrayLike<number>[]): Float32Array =>
    vectors.reduce(addVector, new Float32Array(table.dimensionCount));
  const embedWord = (word: string): Float32Array =>
    sumVectors(tokenizer.encode(word, { add_special_tokens: false }).ids.map((id) => table.readRows(id, 1)));
  const resources = stack.move();
  return {
    embedText(text) {
      if (vectorsByWord.size > MAX_CACHED_WORDS) vectorsByWord.clear();
      return sumVectors(extractWords(text).map((word) => vectorsByWord.getOrInsertComputed(word, embedWord)));
    },
    [Symbol.dispose]: () => resources.dispose(),
  };
}
