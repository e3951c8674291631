// Holds the parts of uploads until their last part arrives, and then passes them to a runner one at a time.
import { randomUUID } from "node:crypto";
import { AppError, isAppError, MAX_UPLOAD_BYTES } from "@glassbox/protocol";
import type { RpcParams, SandboxClient } from "@glassbox/runner-protocol";
import { LRUCache } from "lru-cache";

const MAX_STAGED_BYTES = 8 * MAX_UPLOAD_BYTES;
const MAX_STAGED_PART_COUNT = 1000;
const PART_TIMEOUT_MS = 30 * 60_000;
const MAX_ATTEMPT_COUNT = 3;

interface UploadedFile {
  path: string;
  /** The parts that precede `base64`. */
  partIds?: string[];
  base64: string;
}

type UploadClient = Pick<SandboxClient, "addFiles">;

export interface UploadParts {
  /** Returns the part's id, which cannot be guessed. */
  stagePart(base64: string): string;
  /** Creates the files, and yields their paths. A file's parts are released, even if its creation fails. */
  addFiles(client: UploadClient, files: UploadedFile[]): AsyncGenerator<string>;
}

async function createFiles(client: UploadClient, files: RpcParams["addFiles"]["files"]): Promise<string[]> {
  return (await client.addFiles({ files })).files.map(({ path }) => path);
}

/** A runner that is replaced loses the parts that it has received. Nothing is written before the last one. */
async function transferParts(client: UploadClient, { path, base64 }: UploadedFile, parts: Buffer[]): Promise<string[]> {
  for (let attemptCount = 1; ; attemptCount++) {
    const id = randomUUID();
    let index = 0;
    try {
      for (const part of parts) {
        await createFiles(client, [{ path, base64: part.toString("base64"), part: { id, index, isLast: false } }]);
        index++;
      }
      return await createFiles(client, [{ path, base64, part: { id, index, isLast: true } }]);
    } catch (error) {
      const canRetry = index < parts.length || isAppError(error, "upload_incomplete");
      if (!canRetry || attemptCount >= MAX_ATTEMPT_COUNT) throw error;
    }
  }
}

export function createUploadParts(): UploadParts {
  const partsById = new LRUCache<string, Buffer>({
    max: MAX_STAGED_PART_COUNT,
    maxSize: MAX_STAGED_BYTES,
    sizeCalculation: ({ length }) => length || 1,
    ttl: PART_TIMEOUT_MS,
    ttlAutopurge: true,
  });
  return {
    stagePart(base64) {
      const id = randomUUID();
      partsById.set(id, Buffer.from(base64, "base64"));
      return id;
    },

    async *addFiles(client, files) {
      if (files.every(({ partIds }) => !partIds?.length)) return yield* await createFiles(client, files);
      for (const file of files) {
        const { path, partIds = [] } = file;
        const parts = partIds.flatMap((id) => partsById.get(id) ?? []);
        for (const id of partIds) partsById.delete(id);
        if (parts.length < partIds.length) throw new AppError("upload_incomplete", { path });
        yield* await transferParts(client, file, parts);
      }
    },
  };
}
