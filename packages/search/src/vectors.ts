// An embedding is stored as one signed byte for each dimension. Cosine similarity ignores scale, so none is stored.
import { AppError } from "@glassbox/protocol";

const MAX_COMPONENT = 127;

export type Vector = number[] | Float32Array;

const toSignedBytes = ({ buffer, byteOffset, length }: Uint8Array): Int8Array =>
  new Int8Array(buffer, byteOffset, length);

export function encodeVector(values: Vector): Uint8Array {
  let maxMagnitude = Number.MIN_VALUE;
  for (const value of values) maxMagnitude = Math.max(maxMagnitude, Math.abs(value));
  return new Uint8Array(values.length).map((_, index) =>
    Math.round(((values[index] as number) / maxMagnitude) * MAX_COMPONENT),
  );
}

/** Takes two results of `encodeVector`. Returns a number from -1 to 1, and 0 if either vector is zero. */
export function computeCosineSimilarity(stored: Uint8Array, query: Uint8Array): number {
  if (stored.length !== query.length)
    throw new AppError("embedding_dimension_mismatch", { storedCount: stored.length, queryCount: query.length });
  const a = toSignedBytes(stored);
  const b = toSignedBytes(query);
  let dotProduct = 0;
  let squaredNormA = 0;
  let squaredNormB = 0;
  for (let index = 0; index < a.length; index++) {
    const x = a[index] as number;
    const y = b[index] as number;
    dotProduct += x * y;
    squaredNormA += x * x;
    squaredNormB += y * y;
  }
  return dotProduct / (Math.sqrt(squaredNormA * squaredNormB) || 1);
}
