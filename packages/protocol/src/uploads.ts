// Uploads a large file in parts, because a single message would be copied several times in the server's memory.
import type { CheckoutRef } from "./checkouts.ts";
import type { SendCommand } from "./commands/client.ts";
import { UPLOAD_PART_BYTES } from "./limits.ts";

export interface UploadSource {
  path: string;
  size: number;
  /** Returns the bytes from `start` up to `end`. */
  readBase64(start: number, end: number): string | Promise<string>;
}

/** Returns the path at which the file was created. */
export async function uploadInParts(send: SendCommand, checkout: CheckoutRef, source: UploadSource): Promise<string> {
  const { path, size, readBase64 } = source;
  const partIds: string[] = [];
  let offset = 0;
  for (; size - offset > UPLOAD_PART_BYTES; offset += UPLOAD_PART_BYTES) {
    const base64 = await readBase64(offset, offset + UPLOAD_PART_BYTES);
    partIds.push(await send({ type: "files.stage", ...checkout, base64 }));
  }
  const files = [{ path, partIds, base64: await readBase64(offset, size) }];
  const [finalPath = path] = await send({ type: "files.upload", ...checkout, files });
  return finalPath;
}
