import { readdirSync, readFileSync } from "node:fs";

export interface Footprint {
  processCount: number;
  /** The sum of resident set sizes. */
  memoryMiB: number;
  descriptorCount: number;
}

export const readResidentMiB = (pid: number): number =>
  Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1] ?? 0) / 1024;

/** Measures the processes in `pids` and all their descendants. Linux only. */
export function measureFootprint(pids: number[]): Footprint {
  const footprint = { processCount: 0, memoryMiB: 0, descriptorCount: 0 };
  const queue = [...pids];
  for (const pid of queue) {
    const directory = `/proc/${pid}`;
    try {
      footprint.memoryMiB += readResidentMiB(pid);
      footprint.descriptorCount += readdirSync(`${directory}/fd`).length;
      footprint.processCount++;
      for (const threadId of readdirSync(`${directory}/task`))
        queue.push(...(readFileSync(`${directory}/task/${threadId}/children`, "utf8").match(/\d+/g) ?? []).map(Number));
    } catch (error) {
      // A process can exit between two reads, and the descriptors of one that is exiting are unreadable.
      if (!["ENOENT", "ESRCH", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    }
  }
  return footprint;
}
