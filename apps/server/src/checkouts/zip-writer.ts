// Encodes a zip archive (PKWARE's APPNOTE 6.3) from complete files. For many small files, yazl takes twice the CPU time.
// fflate cannot write more than 65,535 entries, and `zlib.createZipArchive` is experimental and prints a warning.
import { promisify } from "node:util";
import { constants, crc32, deflateRaw, deflateRawSync } from "node:zlib";

/** A larger file is compressed in the thread pool, so that it does not block the event loop. */
const MAX_SYNCHRONOUS_BYTES = 256 * 1024;
/** Half the time of the default level, for about 5% more bytes. */
const COMPRESSION_OPTIONS = { level: 3 };
const MIN_WINDOW_BITS = 9;
/** Node takes a buffer of this size from its pool. */
const POOLED_CHUNK_BYTES = 4000;
const ZIP64_VERSION = 45;
const CREATED_BY_UNIX = (3 << 8) | ZIP64_VERSION;
const UTF8_NAME_FLAG = 1 << 11;
const METHODS = { stored: 0, deflated: 8 };
const EXTRA_FIELD_IDS = { zip64: 0x0001, timestamp: 0x5455 };
const MIN_DOS_TIME_MS = new Date(1980, 0).getTime();
const MAX_DOS_TIME_MS = new Date(2107, 0).getTime();
const MAX_UINT16 = 0xffff;
const MAX_UINT32 = 0xffffffff;

export interface ZipWriter {
  /** Returns the bytes of one entry. Calls must not overlap. The `path` of a directory ends with a slash. */
  encodeEntry(path: string, content: Buffer, metadata: { mode: number; mtimeMs: number }): Promise<Buffer[]>;
  /** Returns the central directory, which ends the archive. */
  encodeEnd(): Buffer;
}

/** Encodes unsigned little-endian integers. */
function encodeFields(...fields: [byteCount: 1 | 2 | 4 | 8, value: number][]): Buffer {
  const bytes = Buffer.allocUnsafe(fields.reduce((sum, [byteCount]) => sum + byteCount, 0));
  let offset = 0;
  for (const [byteCount, value] of fields)
    offset =
      byteCount === 8 ? bytes.writeBigUInt64LE(BigInt(value), offset) : bytes.writeUIntLE(value, offset, byteCount);
  return bytes;
}

const clampValue = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

function encodeDosTimestamp(mtimeMs: number): number {
  const date = new Date(clampValue(mtimeMs, MIN_DOS_TIME_MS, MAX_DOS_TIME_MS));
  const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return day * 2 ** 16 + ((date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1));
}

/** Clearing the default window takes a fifth of the time for a typical source file, which fits in a smaller one. */
function compressContent(content: Buffer): Buffer | Promise<Buffer> {
  if (content.length > MAX_SYNCHRONOUS_BYTES) return promisify(deflateRaw)(content, COMPRESSION_OPTIONS);
  const windowBits = clampValue(Math.ceil(Math.log2(content.length)) + 1, MIN_WINDOW_BITS, constants.Z_MAX_WINDOWBITS);
  return deflateRawSync(content, { ...COMPRESSION_OPTIONS, windowBits, chunkSize: POOLED_CHUNK_BYTES });
}

export function createZipWriter(): ZipWriter {
  const centralHeaders: Buffer[] = [];
  let offset = 0;

  return {
    async encodeEntry(path, content, { mode, mtimeMs }) {
      const name = Buffer.from(path);
      const compressed = content.length ? await compressContent(content) : content;
      const data = compressed.length < content.length ? compressed : content;
      const needsZip64 = offset >= MAX_UINT32;
      const commonFields = encodeFields(
        [2, needsZip64 ? ZIP64_VERSION : 20],
        [2, UTF8_NAME_FLAG],
        [2, data === content ? METHODS.stored : METHODS.deflated],
        [4, encodeDosTimestamp(mtimeMs)],
        [4, crc32(content)],
        [4, data.length],
        [4, content.length],
        [2, name.length],
      );
      const seconds = clampValue(Math.floor(mtimeMs / 1000), 0, 2 ** 31 - 1);
      const timestampField = encodeFields([2, EXTRA_FIELD_IDS.timestamp], [2, 5], [1, 1], [4, seconds]);
      const offsetField = needsZip64 ? encodeFields([2, EXTRA_FIELD_IDS.zip64], [2, 8], [8, offset]) : encodeFields();
      centralHeaders.push(
        Buffer.concat([
          encodeFields([4, 0x02014b50], [2, CREATED_BY_UNIX]),
          commonFields,
          // The zeros are the comment's length, the disk number and the internal attributes.
          encodeFields([2, timestampField.length + offsetField.length], [2, 0], [2, 0], [2, 0]),
          encodeFields([4, (mode & MAX_UINT16) * 2 ** 16], [4, Math.min(offset, MAX_UINT32)]),
          name,
          timestampField,
          offsetField,
        ]),
      );
      const extraLength = encodeFields([2, timestampField.length]);
      const parts = [encodeFields([4, 0x04034b50]), commonFields, extraLength, name, timestampField, data];
      for (const { length } of parts) offset += length;
      return parts;
    },

    encodeEnd() {
      const directory = Buffer.concat(centralHeaders);
      const count = centralHeaders.length;
      // The zeros are disk numbers, and the length of the archive's comment.
      const zip64Records = [
        encodeFields([4, 0x06064b50], [8, 44], [2, CREATED_BY_UNIX], [2, ZIP64_VERSION], [4, 0], [4, 0]),
        encodeFields([8, count], [8, count], [8, directory.length], [8, offset]),
        encodeFields([4, 0x07064b50], [4, 0], [8, offset + directory.length], [4, 1]),
      ];
      const shortCount = Math.min(count, MAX_UINT16);
      return Buffer.concat([
        directory,
        ...(count >= MAX_UINT16 || offset >= MAX_UINT32 ? zip64Records : []),
        encodeFields([4, 0x06054b50], [2, 0], [2, 0], [2, shortCount], [2, shortCount]),
        encodeFields([4, directory.length], [4, Math.min(offset, MAX_UINT32)], [2, 0]),
      ]);
    },
  };
}
