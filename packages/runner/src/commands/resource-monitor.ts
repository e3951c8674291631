// Enforces the sandbox's memory and process limits by sampling /proc, which needs neither root nor a cgroup. An address
// space limit would not do: it applies to each process alone, and breaks programs that reserve more than they use.
import { readFileSync, statfsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { AppError } from "@glassbox/protocol";
import { MEMORY_BACKED_DIRECTORIES, type ResourceLimits } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import type { Command } from "./command.ts";
import { listSandboxPids } from "./proc-filesystem.ts";

const MEBIBYTE = 2 ** 20;
const MIN_SAMPLE_INTERVAL_MS = 5;
const MAX_SAMPLE_INTERVAL_MS = 100;
/** About the fastest that one CPU can touch new pages. */
const MAX_BYTES_PER_CPU_MS = 4 * MEBIBYTE;
/** Short intervals are lengthened so that sampling takes at most this fraction of the time. */
const MAX_DUTY_CYCLE = 1 / 5;

export type MonitoredCommand = Pick<Command, "listPids" | "addNotice" | "kill">;

/** The processes of one command or, without `command`, those that no command accounts for. */
interface ProcessGroup {
  command?: MonitoredCommand;
  pids: number[];
}

export interface ResourceMonitor {
  /** Samples from now on, until no command has a process left. */
  start(): void;
  /** Tells `command` if a temporary directory is full, which its own error message does not explain. */
  reportFullDirectories(command: Command): void;
}

/** Sums the `fields` of a /proc file whose values are in kB. A process that has exited counts as 0. */
function readMemoryFields(pid: number, file: string, fields: RegExp): number {
  const text = tryOrDefault(() => readFileSync(`/proc/${pid}/${file}`, "latin1"), "");
  return text.matchAll(fields).reduce((total, [, kibibytes]) => total + Number(kibibytes) * 1024, 0);
}

/** Fast, but counts a page once for each process that shares it. */
const estimateMemory = (pid: number): number =>
  readMemoryFields(pid, "status", /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm);

/** Slow, but divides a shared page among its processes. A process can hide this file, but not the estimate. */
const measureMemory = (pid: number): number =>
  readMemoryFields(pid, "smaps_rollup", /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm) || estimateMemory(pid);

const sumBy = <Item>(items: Item[], getValue: (item: Item) => number): number =>
  items.reduce((total, item) => total + getValue(item), 0);

const toMebibytes = (bytes: number): number => Math.round(bytes / MEBIBYTE);

/** Returns the time in which commands could use up `headroomBytes`, within the bounds of the sample interval. */
const computeSampleDelay = (headroomBytes: number): number =>
  Math.min(
    MAX_SAMPLE_INTERVAL_MS,
    Math.max(MIN_SAMPLE_INTERVAL_MS, headroomBytes / (availableParallelism() * MAX_BYTES_PER_CPU_MS)),
  );

/** Requires a PID namespace: it counts, and may kill, every process in /proc. */
export function createResourceMonitor(limits: ResourceLimits, listCommands: () => MonitoredCommand[]): ResourceMonitor {
  let isSampling = false;

  /** Kills only the command that uses most, so that a development server survives a runaway test. */
  function killLargestGroup(pids: number[], getUsage: (pid: number) => number, notice: AppError): void {
    const groups: ProcessGroup[] = listCommands().map((command) => ({ command, pids: command.listPids() }));
    const commandPids = new Set(groups.flatMap((group) => group.pids));
    const [largest] = [...groups, { pids: pids.filter((pid) => !commandPids.has(pid)) }]
      .map((group: ProcessGroup) => ({ ...group, usage: sumBy(group.pids, getUsage) }))
      .sort((a, b) => b.usage - a.usage);
    largest?.command?.addNotice(notice);
    largest?.command?.kill();
    for (const pid of largest?.pids ?? []) tryOrDefault(() => process.kill(pid, "SIGKILL"));
  }

  function enforceLimits(): void {
    const { maxProcesses, memoryBytes } = limits;
    const startedAt = performance.now();
    const pids = listSandboxPids();
    isSampling = pids.length > 0;
    if (!isSampling) return;
    let usedBytes = sumBy(pids, estimateMemory);
    if (usedBytes > memoryBytes) usedBytes = sumBy(pids, measureMemory);
    const minDelayMs = Math.min(MAX_SAMPLE_INTERVAL_MS, (performance.now() - startedAt) / MAX_DUTY_CYCLE);
    let delayMs = Math.max(minDelayMs, computeSampleDelay(memoryBytes - usedBytes));
    if (pids.length > maxProcesses) {
      killLargestGroup(pids, () => 1, new AppError("sandbox_process_limit_exceeded", { maxCount: maxProcesses }));
    } else if (usedBytes > memoryBytes) {
      const notice = new AppError("sandbox_memory_limit_exceeded", { mebibytes: toMebibytes(memoryBytes) });
      killLargestGroup(pids, measureMemory, notice);
    }
    // Killed processes need time to exit, or the next sample would kill another command.
    if (pids.length > maxProcesses || usedBytes > memoryBytes) delayMs = MAX_SAMPLE_INTERVAL_MS;
    setTimeout(enforceLimits, delayMs).unref();
  }

  return {
    start() {
      if (!isSampling) setTimeout(enforceLimits, computeSampleDelay(limits.memoryBytes)).unref();
      isSampling = true;
    },

    reportFullDirectories(command) {
      const hasSpaceError = /No space left on device|设备上没有空间/i.test(command.getState(false).recent);
      // A program often deletes its partial file after the error, so the directory may no longer be full.
      const hasDiskSpace = (): boolean => tryOrDefault(() => statfsSync(command.workingDirectory).bavail > 256, false);
      const isFull = (directory: string): boolean => tryOrDefault(() => statfsSync(directory).bavail === 0, false);
      if (!MEMORY_BACKED_DIRECTORIES.some(isFull) && !(hasSpaceError && hasDiskSpace())) return;
      const params = { directories: [...MEMORY_BACKED_DIRECTORIES], mebibytes: toMebibytes(limits.tempBytes) };
      command.addNotice(new AppError("sandbox_temp_limit_exceeded", params));
    },
  };
}
