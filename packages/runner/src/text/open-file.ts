import { closeSync, fstatSync, readSync, type Stats } from "node:fs";
import { AppError } from "@glassbox/protocol";
import { lstatIfExists, openNoFollow } from "@glassbox/system";
import type { ResolvedPath } from "../paths/resolve.ts";
import type { ReadRange } from "./analyze.ts";

/** The largest file that can be changed. A change loads the whole file into memory. */
export const MAX_FILE_BYTES = 16 * 1024 * 1024;
const OVERSIZED_SAMPLE_BYTES = 1024 * 1024;

export interface OpenFile extends Disposable {
  stats: Stats;
  /** The file is larger than `MAX_FILE_BYTES`. */
  isOversized: boolean;
  /** The number of bytes to analyze: the whole file, or the start of an oversized one. */
  sampleLength: number;
  readRange: ReadRange;
}

export const formatFileSize = (byteCount: number): string =>
  byteCount < 1e6 ? `${Math.ceil(byteCount / 1000)} KB` : `${(byteCount / 1e6).toFixed(1)} MB`;

function assertRegularFile(stats: Stats | undefined, { path }: ResolvedPath): void {
  if (!stats) throw new AppError("path_not_found", { path });
  if (stats.isDirectory()) throw new AppError("path_is_directory", { path: path || "." });
  if (!stats.isFile()) throw new AppError("path_is_special_file", { path });
}

/** Opens a regular file for reading. `linkStats` saves an `lstat` if the caller has just made one. */
export function openFile(location: ResolvedPath, linkStats = lstatIfExists(location.absolute)): OpenFile {
  assertRegularFile(linkStats, location);
  const descriptor = openNoFollow(location.absolute);
  const stats = fstatSync(descriptor);
  // The path can have been replaced between the first check and the open.
  if (!stats.isFile()) closeSync(descriptor);
  assertRegularFile(stats, location);

  function readRange(offset: number, maxLength: number): Buffer {
    const bytes = Buffer.allocUnsafe(maxLength);
    let length = 0;
    for (let bytesRead = 1; bytesRead && length < maxLength; length += bytesRead)
      bytesRead = readSync(descriptor, bytes, length, maxLength - length, offset + length);
    return bytes.subarray(0, length);
  }

  const isOversized = stats.size > MAX_FILE_BYTES;
  return {
    stats,
    isOversized,
    sampleLength: isOversized ? OVERSIZED_SAMPLE_BYTES : stats.size,
    readRange,
    [Symbol.dispose]: () => closeSync(descriptor),
  };
}

/** Reads a whole file, or the start of an oversized one. */
export function readBytes(
  location: ResolvedPath,
  linkStats?: Stats,
): Pick<OpenFile, "stats" | "isOversized"> & { bytes: Buffer } {
  using file = openFile(location, linkStats);
  return { stats: file.stats, isOversized: file.isOversized, bytes: file.readRange(0, file.sampleLength) };
}
