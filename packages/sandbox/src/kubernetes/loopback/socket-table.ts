// The supervisor's duplicates of its descendants' sockets. A restricted pod may not call `pidfd_getfd`, so the
// supervisor creates every socket, and keeps a duplicate for as long as it may have to act on it.
import { readdirSync, readlinkSync } from "node:fs";
import { tryOrDefault } from "@glassbox/system";
import { invokeSyscall } from "./syscalls.ts";

/** The table is searched for closed sockets each time that it has grown by this many. */
const SWEEP_INTERVAL = 64;

export interface SupervisedSocket {
  /** The target of its links in `/proc`, such as `socket:[123]`. */
  id: string;
  descriptor: number;
  family: number;
  /** For a bound TCP socket, the port that its process sees, and the address that the kernel has assigned. */
  binding?: { virtualPort: number; address: Buffer };
}

export interface SocketTable {
  add(descriptor: number, family: number): void;
  find(threadId: number, descriptor: number): SupervisedSocket | undefined;
  /** Unlike `listOpen`, it can return a socket that has been closed. */
  list(): SupervisedSocket[];
  /** Returns the sockets that match `predicate` and that a descendant still has open. Releases the other matches. */
  listOpen(predicate: (socket: SupervisedSocket) => boolean): SupervisedSocket[];
  release(socket: SupervisedSocket): void;
}

export const readId = (pid: number | string, descriptor: number | string): string =>
  tryOrDefault(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`), "");

/** Returns those of `ids` that no other process of the container has open. */
export function selectClosedIds(ids: string[]): Set<string> {
  const closedIds = new Set(ids);
  for (const pid of readdirSync("/proc").filter((name) => Number(name) && Number(name) !== process.pid))
    for (const descriptor of tryOrDefault(() => readdirSync(`/proc/${pid}/fd`), [])) {
      if (!closedIds.size) return closedIds;
      closedIds.delete(readId(pid, descriptor));
    }
  return closedIds;
}

export function createSocketTable(): SocketTable {
  const socketsById = new Map<string, SupervisedSocket>();
  let sweepSize = SWEEP_INTERVAL;

  function releaseSocket({ id, descriptor }: SupervisedSocket): void {
    socketsById.delete(id);
    invokeSyscall("close", descriptor);
  }

  const listOpen: SocketTable["listOpen"] = (predicate) => {
    const matches = socketsById.values().filter(predicate).toArray();
    const closedIds = selectClosedIds(matches.map(({ id }) => id));
    for (const socket of matches) if (closedIds.has(socket.id)) releaseSocket(socket);
    return matches.filter(({ id }) => !closedIds.has(id));
  };

  return {
    list: () => [...socketsById.values()],
    listOpen,
    release: releaseSocket,
    find: (threadId, descriptor) => socketsById.get(readId(threadId, descriptor)),
    add(descriptor, family) {
      if (socketsById.size >= sweepSize) sweepSize = listOpen(() => true).length + SWEEP_INTERVAL;
      const id = readId("self", descriptor);
      socketsById.set(id, { id, descriptor, family });
    },
  };
}
