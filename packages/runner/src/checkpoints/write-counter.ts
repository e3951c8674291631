// Reads the kernel's count of the bytes that the sandbox's processes have written to disk.
import { randomUUID } from "node:crypto";
import { statfsSync } from "node:fs";
import { getErrnoCode, tryOrDefault } from "@glassbox/system";
import { hasOwnPidNamespace, listPids, readProcFile } from "../commands/proc-filesystem.ts";

/** Only on ext4 does new content always count. tmpfs has no count, and a copy on Btrfs or XFS writes no data. */
const EXT4_MAGIC = 0xef53;
const RUSAGE_BLOCK_BYTES = 512;
/** The counts of two runners must not compare as equal. */
const RUNNER_ID = randomUUID();

/** Returns 0 for a process that has exited: its parent has its count. */
function readWrittenBytes(pid: string): number {
  try {
    return Number(readProcFile(`/proc/${pid}/io`).match(/^write_bytes: (\d+)/m)?.[1]);
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(getErrnoCode(error) ?? "")) return 0;
    throw error;
  }
}

export const supportsWriteCounter = (root: string): boolean => statfsSync(root).type === EXT4_MAGIC;

/**
 * Returns a value that stays the same while no process but the runner writes to disk, or undefined if that is unknown.
 * It proves nothing about deletions, renames, or writes to a page that is still waiting to be flushed.
 */
export function readWriteCounter(root: string): string | undefined {
  if (!hasOwnPidNamespace()) return undefined;
  const byteCount = tryOrDefault(() => {
    if (!supportsWriteCounter(root)) return Number.NaN;
    const totalBytes = listPids().reduce((sum, pid) => sum + readWrittenBytes(pid), 0);
    // Unlike the runner's file in /proc, this omits its exited children.
    return totalBytes - process.resourceUsage().fsWrite * RUSAGE_BLOCK_BYTES;
  }, Number.NaN);
  return Number.isNaN(byteCount) ? undefined : `${RUNNER_ID} ${byteCount}`;
}
