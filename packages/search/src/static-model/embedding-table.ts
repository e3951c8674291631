// Reads rows from a safetensors file that holds one matrix. A project uses few of the rows, so it is never loaded whole.
import { fstatSync, readSync } from "node:fs";
import { z } from "zod";

const ARRAY_TYPES = { F32: Float32Array, F16: Float16Array, I8: Int8Array };
const HEADER_LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 1_000_000;

const Matrix = z.object({
  dtype: z.enum(["F32", "F16", "I8"]),
  shape: z.tuple([z.int().positive(), z.int().positive()]),
  data_offsets: z.tuple([z.int().nonnegative(), z.int()]),
});

export interface EmbeddingTable {
  dimensionCount: number;
  /** Returns the values of `count` rows from the row at `index`, concatenated. */
  readRows(index: number, count: number): ArrayLike<number>;
}

/** Throws if the file that `descriptor` refers to is not a matrix of a supported type, or lacks one of its first `maxRowCount` rows. */
export function readEmbeddingTable(descriptor: number, maxRowCount = Infinity): EmbeddingTable {
  function readBytes(offset: number, length: number): Buffer<ArrayBuffer> {
    const bytes = Buffer.alloc(length);
    readSync(descriptor, bytes, 0, length, offset);
    return bytes;
  }

  const headerLength = Number(readBytes(0, HEADER_LENGTH_BYTES).readBigUInt64LE());
  if (!headerLength || headerLength > MAX_HEADER_BYTES) throw new Error("The weights are not in safetensors format.");
  const { __metadata__: _, ...tensors } = JSON.parse(readBytes(HEADER_LENGTH_BYTES, headerLength).toString());
  const [matrix] = z.tuple([Matrix]).safeParse(Object.values(tensors)).data ?? [];
  if (!matrix) throw new Error("The weights are not a single matrix of type F32, F16 or I8.");
  const [rowCount, dimensionCount] = matrix.shape;
  const ArrayType = ARRAY_TYPES[matrix.dtype];
  const rowBytes = dimensionCount * ArrayType.BYTES_PER_ELEMENT;
  const dataOffset = HEADER_LENGTH_BYTES + headerLength + matrix.data_offsets[0];
  if (fstatSync(descriptor).size < dataOffset + Math.min(rowCount, maxRowCount) * rowBytes)
    throw new Error("The weights are truncated.");
  return {
    dimensionCount,
    readRows: (index, count) => new ArrayType(readBytes(dataOffset + index * rowBytes, count * rowBytes).buffer),
  };
}
