// `node isolate-network.mjs MODE PROGRAM ARGUMENT...` runs PROGRAM so that neither it nor a descendant can reach another
// container's servers. A restricted pod cannot create a network namespace, but it can install a seccomp filter.
// - `deny` replaces this process with PROGRAM, which can open no network socket.
// - `loopback` gives PROGRAM a private loopback. This process supervises its sockets, and exits when it does.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { serveCalls } from "./notifications.ts";
import { installDenyFilter, installNotifyFilter } from "./seccomp-filters.ts";
import { SOCKET_CALL_HANDLERS } from "./socket-calls.ts";
import { invokeSyscall, type SyscallName } from "./syscalls.ts";

const [PR_SET_DUMPABLE, PR_SET_CHILD_SUBREAPER] = [4, 36];

/** Runs in a worker thread, because the main thread must stay outside the filter. */
function runProgram([program = "", ...args]: string[]): void {
  const listener = installNotifyFilter(Object.keys(SOCKET_CALL_HANDLERS) as SyscallName[]);
  if (listener === undefined) installDenyFilter();
  else parentPort?.postMessage(listener);
  const { pid } = spawn(program, args, { stdio: "inherit" });
  const status = Buffer.alloc(4);
  // This also reaps the orphans.
  for (let result = 0; result !== pid; result = invokeSyscall("wait4", -1, status))
    if (result === -constants.errno.ECHILD) throw new Error(`The program ${program} did not start.`);
  const signal = status.readUInt8(0) & 0x7f;
  // `process.exit` would end only this thread.
  invokeSyscall("exit_group", signal ? 128 + signal : status.readUInt8(1));
}

function startSupervisor(argv: string[]): void {
  // No descendant may trace this process, or take its descriptors.
  invokeSyscall("prctl", PR_SET_DUMPABLE, 0);
  // Yama lets a process read only the memory of its descendants, so a daemon must remain one.
  invokeSyscall("prctl", PR_SET_CHILD_SUBREAPER, 1);
  new Worker(new URL(import.meta.url), { workerData: argv }).once("message", (listener: number) =>
    serveCalls(listener, SOCKET_CALL_HANDLERS),
  );
}

const [mode, ...argv] = process.argv.slice(2);
if (!isMainThread) runProgram(workerData);
else if (mode === "loopback") startSupervisor(argv);
else {
  installDenyFilter();
  process.execve?.(argv[0] ?? "", argv);
}
