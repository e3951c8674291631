// Joins the parts in which the host sends a large upload.
import { AppError } from "@glassbox/protocol";
import type { RpcParams } from "@glassbox/runner-protocol";
import { LRUCache } from "lru-cache";

const MAX_UPLOAD_COUNT = 16;
const PART_TIMEOUT_MS = 60_000;

const partsByUploadId = new LRUCache<string, Buffer[]>({
  max: MAX_UPLOAD_COUNT,
  ttl: PART_TIMEOUT_MS,
  ttlAutopurge: true,
});

/** Returns the file's content, or undefined if more parts follow. */
export function receivePart({ path, base64, part }: RpcParams["addFiles"]["files"][number]): Buffer | undefined {
  const bytes = Buffer.from(base64, "base64");
  if (!part) return bytes;
  const earlierParts = partsByUploadId.get(part.id) ?? [];
  partsByUploadId.delete(part.id);
  if (earlierParts.length !== part.index) throw new AppError("upload_incomplete", { path });
  if (part.isLast) return Buffer.concat([...earlierParts, bytes]);
  partsByUploadId.set(part.id, [...earlierParts, bytes]);
  return undefined;
}
