// Finds and terminates all the processes of one command. Only Linux shows other processes to a sandbox, so on macOS a
// command is its process group.
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { tryOrDefault } from "./try-or-default.ts";

/** The environment variable that identifies a command's processes, even after they leave its session. */
export const COMMAND_ID_VARIABLE = "GLASSBOX_COMMAND";
export const HAS_PROC_FILESYSTEM = existsSync("/proc/self/stat");

/** The time between SIGTERM and SIGKILL, in which git, for example, removes its lock files. */
const GRACE_PERIOD_MS = 500;
const POLL_INTERVAL_MS = 10;
const MAX_KILL_ROUNDS = 20;
const TCP_LISTEN_STATE = "0A";

interface ProcessEntry {
  pid: number;
  parentPid: number;
  sessionId: number;
}

interface TcpSocketEntry {
  inode: string;
  userId: number;
  localPort: number;
  remotePort: number;
  isListening: boolean;
}

export interface ProcessTree {
  /** Without /proc, the only item is the negated id of the process group. */
  listPids(): number[];
  isAlive(): boolean;
  /** Whether a process with the command's id is running. Detects daemons, which close the command's output. */
  hasDaemon(): boolean;
  /** Sends SIGKILL to every process. */
  kill(): void;
  /** Sends SIGTERM to every process, then SIGKILL to those that outlive the grace period. */
  terminate(): Promise<void>;
  /** Returns the listening TCP ports in ascending order, or undefined on a system without /proc. */
  listPorts(): number[] | undefined;
}

/** Returns "" for a process that has exited or belongs to another user. */
const readProcFile = (path: string): string => tryOrDefault(() => readFileSync(`/proc/${path}`, "latin1"), "");

const sendSignal = (pid: number, signal: NodeJS.Signals | 0): boolean =>
  tryOrDefault(() => process.kill(pid, signal), false);

/** Whether `pid` exists and this user may signal it. */
export function isProcessAlive(pid: number): boolean {
  if (!sendSignal(pid, 0)) return false;
  // Linux also accepts a thread's id. In a restarted container, a saved process id is often that of a new thread.
  const threadGroupId = readProcFile(`${pid}/status`).match(/^Tgid:\s*(\d+)/m)?.[1];
  return threadGroupId === undefined || Number(threadGroupId) === pid;
}

/** Returns undefined for a process that has exited. */
function readProcessEntry(pid: number): ProcessEntry | undefined {
  const stat = readProcFile(`${pid}/stat`);
  const [state, parentPid, , sessionId] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return stat && state !== "Z" ? { pid, parentPid: Number(parentPid), sessionId: Number(sessionId) } : undefined;
}

/** Requires /proc. */
export const listAllPids = (): number[] => readdirSync("/proc").map(Number).filter(Number.isInteger);

const listLiveProcesses = (): ProcessEntry[] => listAllPids().flatMap((pid) => readProcessEntry(pid) ?? []);

function listOpenFiles(pid: number): string[] {
  const descriptors = tryOrDefault(() => readdirSync(`/proc/${pid}/fd`), []);
  return descriptors.map((descriptor) => tryOrDefault(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`), ""));
}

/** Returns the TCP sockets in this process's network namespace. */
function listTcpSockets(): TcpSocketEntry[] {
  const parsePort = (address = ""): number => Number.parseInt(address.split(":")[1] ?? "", 16);
  return ["tcp", "tcp6"]
    .flatMap((table) => readProcFile(`net/${table}`).split("\n"))
    .map((row) => row.trim().split(/\s+/))
    .map((cells) => ({
      inode: cells[9] ?? "",
      userId: Number(cells[7]),
      localPort: parsePort(cells[1]),
      remotePort: parsePort(cells[2]),
      isListening: cells[3] === TCP_LISTEN_STATE,
    }));
}

/** Returns the port of each listening TCP socket in this process's network namespace, keyed by inode. */
export function readListeningSockets(): Map<string, number> {
  const listeners = listTcpSockets().filter(({ isListening }) => isListening);
  return new Map(listeners.map(({ inode, localPort }) => [inode, localPort]));
}

/** Whether the other end of the loopback `socket` satisfies `predicate`. False without /proc. */
function matchesPeer(socket: Socket, predicate: (peer: TcpSocketEntry) => boolean): boolean {
  const peers = listTcpSockets().filter(
    ({ localPort, remotePort }) => localPort === socket.remotePort && remotePort === socket.localPort,
  );
  // Another loopback address can use the same pair of ports, so every candidate must match.
  return peers.length > 0 && peers.every(predicate);
}

/** Whether `pid` holds the other end of the loopback `socket`, and is in the session `sessionId`, which no process can join. */
export function isSessionPeer(socket: Socket, pid: number, sessionId: number): boolean {
  if (readProcessEntry(pid)?.sessionId !== sessionId) return false;
  const openFiles = listOpenFiles(pid);
  return matchesPeer(socket, ({ inode }) => openFiles.includes(`socket:[${inode}]`));
}

/** Whether this process's user opened the other end of the loopback `socket`. A closed end has inode 0, and user 0. */
export const isSameUserPeer = (socket: Socket): boolean =>
  matchesPeer(socket, ({ inode, userId }) => inode !== "0" && userId === process.geteuid?.());

/**
 * Tracks the processes that are in the session of `leaderPid` or have `commandId` in their environment, and their
 * descendants. Without `leaderPid`, it tracks only those with `commandId` in this process's session: a program that
 * has left the session, such as a browser opened for a sign-in, belongs to the user.
 */
export function createProcessTree(leaderPid: number | undefined, commandId: string): ProcessTree {
  const hasCommandId = (pid: number): boolean =>
    readProcFile(`${pid}/environ`).includes(`${COMMAND_ID_VARIABLE}=${commandId}\0`);

  function listPids(): number[] {
    if (!HAS_PROC_FILESYSTEM) return leaderPid && isProcessAlive(-leaderPid) ? [-leaderPid] : [];
    const entries = listLiveProcesses();
    if (!leaderPid) {
      const sessionId = entries.find(({ pid }) => pid === process.pid)?.sessionId;
      return entries.filter((entry) => entry.sessionId === sessionId && hasCommandId(entry.pid)).map(({ pid }) => pid);
    }
    const pids = new Set(
      entries.filter((entry) => entry.sessionId === leaderPid || hasCommandId(entry.pid)).map(({ pid }) => pid),
    );
    for (const pid of pids) for (const entry of entries) if (entry.parentPid === pid) pids.add(entry.pid);
    return [...pids];
  }

  function killAll(): void {
    // Each round kills the processes that were forked during the previous one.
    for (let round = 0; round < MAX_KILL_ROUNDS; round++) {
      const pids = listPids();
      if (!pids.length) return;
      // Signalling the group is atomic, so its processes cannot fork faster than they are killed.
      if (leaderPid) sendSignal(-leaderPid, "SIGKILL");
      for (const pid of pids) sendSignal(pid, "SIGKILL");
    }
  }

  return {
    listPids,
    isAlive: () => listPids().length > 0,
    // A process that has exited has no environment.
    hasDaemon: () => HAS_PROC_FILESYSTEM && listAllPids().some(hasCommandId),
    kill: killAll,

    async terminate() {
      const signaledPids = listPids();
      for (const pid of signaledPids) sendSignal(pid, "SIGTERM");
      for (let elapsedMs = 0; elapsedMs < GRACE_PERIOD_MS && listPids().length; elapsedMs += POLL_INTERVAL_MS)
        await sleep(POLL_INTERVAL_MS);
      // An orphan that has left the session and cleared its environment is only in the earlier list.
      for (const pid of signaledPids) sendSignal(pid, "SIGKILL");
      killAll();
    },

    listPorts() {
      if (!HAS_PROC_FILESYSTEM) return undefined;
      const portsByInode = readListeningSockets();
      const ports = listPids()
        .flatMap(listOpenFiles)
        .flatMap((target) => portsByInode.get(target.match(/^socket:\[(\d+)\]$/)?.[1] ?? "") ?? []);
      return [...new Set(ports)].sort((a, b) => a - b);
    },
  };
}
