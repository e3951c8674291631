// Samples how much the sandbox's processes have written, which can prove that they did not create a path.
import fs from "node:fs/promises";
import { join } from "node:path";
import { tryOrDefault } from "@glassbox/system";
import { listRunnerThreads, listSandboxPids, readProcFile } from "./proc-filesystem.ts";

/** The newest of these samples that predates a path is its baseline. */
const MAX_SAMPLE_COUNT = 1200;
/** A write is counted only when it returns, so a large file that is being written must not count in full. */
const MAX_COUNTED_FILE_BYTES = 4096;
const MAX_COUNTED_ENTRIES = 200;

export interface WriteHistory {
  takeSample(): void;
  /** Whether the sandbox wrote too little to have created the file or directory at the absolute `path`. */
  isCreatedOutside(path: string): Promise<boolean>;
}

/** Returns the bytes that every process but the runner has passed to write calls, on any file system. */
function readWriteCallBytes(): number {
  const sumBytes = (procPaths: (string | number)[]): number =>
    procPaths.reduce<number>(
      (sum, path) => sum + tryOrDefault(() => Number(readProcFile(`/proc/${path}/io`).match(/wchar: (\d+)/)?.[1]), 0),
      0,
    );
  // Children come first, so one that exits while they are read is counted twice instead of missed.
  const totalBytes = sumBytes([...listSandboxPids().reverse(), "self", "1"]);
  return totalBytes - sumBytes(listRunnerThreads());
}

/** Returns a lower bound of the bytes that were written to create `rootPath`. */
async function countContentBytes(rootPath: string): Promise<number> {
  const paths = [rootPath];
  let byteCount = 0;
  for (let index = 0; index < Math.min(paths.length, MAX_COUNTED_ENTRIES); index++) {
    const path = paths[index] ?? "";
    const stats = await fs.lstat(path).catch(() => undefined);
    if (stats?.isFile()) byteCount += Math.min(stats.size, MAX_COUNTED_FILE_BYTES);
    if (stats?.isDirectory()) for (const name of await fs.readdir(path).catch(() => [])) paths.push(join(path, name));
  }
  return byteCount;
}

export function createWriteHistory(): WriteHistory {
  const samples: { timestamp: number; byteCount: number }[] = [];
  return {
    takeSample() {
      const byteCount = readWriteCallBytes();
      if (byteCount !== samples.at(-1)?.byteCount) samples.push({ timestamp: Date.now() + 1, byteCount });
      if (samples.length > MAX_SAMPLE_COUNT) samples.shift();
    },

    async isCreatedOutside(path) {
      const createdAt = (await fs.lstat(path).catch(() => undefined))?.birthtimeMs ?? 0;
      if (createdAt > 0 && createdAt < performance.timeOrigin) return true;
      const baseline = samples.findLast(({ timestamp }) => timestamp < createdAt);
      const contentBytes = await countContentBytes(path);
      // Halved, for the writes that are in progress.
      return readWriteCallBytes() - (baseline?.byteCount ?? 0) < contentBytes / 2;
    },
  };
}
