// Shrinks a static model to the first rows of its table, with one signed byte for each value.
import { closeSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readEmbeddingTable } from "./embedding-table.ts";
import { TOKENIZER_FILE, WEIGHTS_FILE } from "./files.ts";

const MAX_COMPONENT = 127;
/** The number of rows that are in memory at a time. */
const BLOCK_ROW_COUNT = 256;

function writeAtomically(path: string, blocks: Iterable<string | Uint8Array>): void {
  {
    using stack = new DisposableStack();
    const descriptor = stack.adopt(openSync(`${path}.partial`, "w"), closeSync);
    for (const block of blocks) writeFileSync(descriptor, block);
    fsyncSync(descriptor);
  }
  renameSync(`${path}.partial`, path);
}

/** Yields a safetensors file in blocks. All rows share one scale, because a row's magnitude is its token's weight. */
function* quantizeWeights(path: string, rowCount: number): Generator<Uint8Array> {
  using stack = new DisposableStack();
  const { dimensionCount, readRows } = readEmbeddingTable(stack.adopt(openSync(path, "r"), closeSync), rowCount);
  function* readBlocks(): Generator<ArrayLike<number>> {
    for (let index = 0; index < rowCount; index += BLOCK_ROW_COUNT)
      yield readRows(index, Math.min(BLOCK_ROW_COUNT, rowCount - index));
  }
  let maxMagnitude = Number.MIN_VALUE;
  for (const block of readBlocks())
    for (let index = 0; index < block.length; index++)
      maxMagnitude = Math.max(maxMagnitude, Math.abs(block[index] as number));
  const scale = MAX_COMPONENT / maxMagnitude;
  const tensor = { dtype: "I8", shape: [rowCount, dimensionCount], data_offsets: [0, rowCount * dimensionCount] };
  const header = Buffer.from(JSON.stringify({ embeddings: tensor }));
  yield Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer), header]);
  for (const block of readBlocks())
    yield new Uint8Array(block.length).map((_, index) => Math.round((block[index] as number) * scale));
}

/** The weights in `sourceDirectory` may end after `rowCount` rows. Its tokenizer must be of the Unigram type. */
export function compactModel(sourceDirectory: string, targetDirectory: string, rowCount: number): void {
  const tokenizer = JSON.parse(readFileSync(join(sourceDirectory, TOKENIZER_FILE), "utf8"));
  tokenizer.model.vocab = tokenizer.model.vocab.slice(0, rowCount);
  writeAtomically(join(targetDirectory, TOKENIZER_FILE), [JSON.stringify(tokenizer)]);
  writeAtomically(join(targetDirectory, WEIGHTS_FILE), quantizeWeights(join(sourceDirectory, WEIGHTS_FILE), rowCount));
}
