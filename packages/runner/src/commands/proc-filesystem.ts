// Lists the sandbox's processes, and reads their files in /proc.
import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { listAllPids, type ProcessTree } from "@glassbox/system";

const buffer = Buffer.alloc(512);

/** `readFileSync` allocates a large buffer for a file of unknown size, and this runs for every thread around each command. */
export function readProcFile(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    return buffer.toString("latin1", 0, readSync(descriptor, buffer));
  } finally {
    closeSync(descriptor);
  }
}

/** Only in its own PID namespace does the runner see every process, including the one that reaps orphans. */
export const hasOwnPidNamespace = (): boolean => process.platform === "linux" && process.ppid === 1;

/** The processes of users' terminals. What they do is no evidence about the agent's commands. */
export const excludedProcessTrees = new Set<Pick<ProcessTree, "listPids">>();

/** Children come first, so one that exits while they are read is counted twice instead of missed. */
export function listPids(): string[] {
  const excludedPids = new Set(excludedProcessTrees.values().flatMap((tree) => tree.listPids()));
  return listAllPids()
    .filter((pid) => !excludedPids.has(pid))
    .sort((a, b) => b - a)
    .map(String);
}

/** Excludes the runner and the init process. */
export const listSandboxPids = (): number[] => listAllPids().filter((pid) => pid > 1 && pid !== process.pid);

/** Returns paths relative to /proc. */
export const listRunnerThreads = (): string[] => readdirSync("/proc/self/task").map((id) => `self/task/${id}`);
