// A result can carry file content as raw bytes, in its top-level field `attachment`, which the channel sends outside the
// JSON. Its items say how many of those bytes are theirs. In base64, content would take longer to send than to read.
import { z } from "zod";

/** The division into buffers has no meaning, and changes in transit. Joining them would copy every byte. */
export const Attachment = z.array(z.instanceof(Buffer)).optional();

export const countAttachmentBytes = (attachment: Buffer[] = []): number =>
  attachment.reduce((sum, { length }) => sum + length, 0);

/** Returns a function that takes the next `byteLength` bytes of `attachment`. */
export function createAttachmentReader(attachment: Buffer[] = []): (byteLength: number) => Buffer {
  let index = 0;
  let offset = 0;
  return (byteLength) => {
    const parts: Buffer[] = [];
    for (let missingBytes = byteLength; missingBytes > 0;) {
      const buffer = attachment[index];
      if (!buffer) throw new RangeError(`An attachment lacks ${missingBytes} of an item's ${byteLength} bytes.`);
      const part = buffer.subarray(offset, offset + missingBytes);
      parts.push(part);
      missingBytes -= part.length;
      offset += part.length;
      if (offset === buffer.length) [index, offset] = [index + 1, 0];
    }
    return (parts.length === 1 && parts[0]) || Buffer.concat(parts);
  };
}
