// Content-defined chunking: boundaries depend on the bytes, so an edit changes one chunk and does not shift the rest.
import { readSync } from "node:fs";
import { MIN_CHUNK_BYTES } from "@glassbox/runner-protocol";

const MAX_CHUNK_BYTES = 1024 * 1024;
const MAX_READ_BYTES = 4 * MAX_CHUNK_BYTES;
/** A boundary is where this many leading bits of the rolling hash are zero: on average 64 KiB past the minimum. */
const BOUNDARY_BITS = 16;

function findChunkLength(bytes: Buffer): number {
  const maxLength = Math.min(bytes.length, MAX_CHUNK_BYTES);
  for (let offset = MIN_CHUNK_BYTES, hash = 0; offset < maxLength; offset++) {
    hash = ((hash << 1) + Math.imul((bytes[offset] as number) + 1, 0x9e3779b1)) | 0;
    if (hash >>> (32 - BOUNDARY_BITS) === 0) return offset + 1;
  }
  return maxLength;
}

/** Returns the chunks that `readFileChunks` yields for a file that contains `bytes`. */
export function splitChunks(bytes: Buffer): Buffer[] {
  const length = findChunkLength(bytes);
  return length === bytes.length ? [bytes] : [bytes.subarray(0, length), ...splitChunks(bytes.subarray(length))];
}

/** Yields one chunk for an empty file. */
export function* readFileChunks(descriptor: number, size: number): Generator<{ bytes: Buffer; hasMore: boolean }> {
  let unsplitBytes: Buffer = Buffer.alloc(0);
  for (let offset = 0, hasMore = true; hasMore;) {
    if (unsplitBytes.length < Math.min(MAX_CHUNK_BYTES, size - offset)) {
      const buffer = Buffer.allocUnsafe(Math.min(MAX_READ_BYTES, size - offset));
      unsplitBytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
    }
    const bytes = unsplitBytes.subarray(0, findChunkLength(unsplitBytes));
    unsplitBytes = unsplitBytes.subarray(bytes.length);
    offset += bytes.length;
    hasMore = bytes.length > 0 && offset < size;
    yield { bytes, hasMore };
  }
}
