// Receives the system calls that a seccomp filter has suspended, and sends their results. See seccomp_unotify(2).
import { closeSync, openSync, readSync, writeSync } from "node:fs";
import { constants } from "node:os";
import { getSyscallNumber, invokeSyscall, type SyscallName } from "./syscalls.ts";

const [IOCTL_RECEIVE, IOCTL_SEND, IOCTL_ADD_DESCRIPTOR] = [0xc0502100, 0xc0182101, 0x40182103];
/** The sizes of `struct seccomp_notif`, and of `seccomp_notif_resp` and `seccomp_notif_addfd`. */
const [NOTIFICATION_BYTES, REQUEST_BYTES] = [80, 24];
const FLAG_CONTINUE = 1;

export interface SuspendedCall {
  threadId: number;
  /** Returns an argument of the type `int`. */
  getInteger(argumentIndex: number): number;
  /** Copies `length` bytes from where an argument points. */
  readMemory(argumentIndex: number, length: number): Buffer;
  writeMemory(argumentIndex: number, bytes: Buffer): void;
  /** Gives the caller a duplicate of `descriptor`. Returns its number there, or a negated errno. */
  addDescriptor(descriptor: number, flags: number): number;
}

/**
 * A return value, a negated errno, or `continue` to let the kernel run the call. Another thread can replace the call's
 * descriptor and memory until then, so `continue` must be safe for any arguments.
 */
export type CallResult = number | "continue";
export type CallHandlers = Partial<Record<SyscallName, (call: SuspendedCall) => CallResult>>;

type MemoryTransfer = (descriptor: number, bytes: Buffer, offset: number, length: number, position: number) => number;

/** Returns a zeroed struct that begins with the id of `notification`. */
const createRequest = (notification: Buffer): Buffer => Buffer.concat([notification.subarray(0, 8)], REQUEST_BYTES);

function parseCall(listener: number, notification: Buffer): SuspendedCall {
  const threadId = notification.readUInt32LE(8);
  const getArgumentOffset = (argumentIndex: number): number => 32 + 8 * argumentIndex;

  function accessMemory(argumentIndex: number, bytes: Buffer, transfer: MemoryTransfer): Buffer {
    const descriptor = openSync(`/proc/${threadId}/mem`, "r+");
    try {
      const position = Number(notification.readBigUInt64LE(getArgumentOffset(argumentIndex)));
      return bytes.subarray(0, transfer(descriptor, bytes, 0, bytes.length, position));
    } finally {
      closeSync(descriptor);
    }
  }

  return {
    threadId,
    getInteger: (argumentIndex) => notification.readInt32LE(getArgumentOffset(argumentIndex)),
    readMemory: (argumentIndex, length) => accessMemory(argumentIndex, Buffer.alloc(length), readSync),
    writeMemory: (argumentIndex, bytes) => void accessMemory(argumentIndex, bytes, writeSync),
    addDescriptor(descriptor, flags) {
      const request = createRequest(notification);
      request.writeUInt32LE(descriptor, 12);
      request.writeUInt32LE(flags, 20);
      return invokeSyscall("ioctl", listener, IOCTL_ADD_DESCRIPTOR, request);
    },
  };
}

/** Blocks the thread until the process exits. */
export function serveCalls(listener: number, handlers: CallHandlers): never {
  const handlersByNumber = new Map(
    Object.entries(handlers).map(([name, handler]) => [getSyscallNumber(name as SyscallName), handler]),
  );

  function handleCall(notification: Buffer): CallResult {
    try {
      const handler = handlersByNumber.get(notification.readInt32LE(16));
      return handler?.(parseCall(listener, notification)) ?? -constants.errno.ENOSYS;
    } catch {
      // The caller has passed an invalid pointer or length, or has exited.
      return -constants.errno.EFAULT;
    }
  }

  for (;;) {
    const notification = Buffer.alloc(NOTIFICATION_BYTES);
    if (invokeSyscall("ioctl", listener, IOCTL_RECEIVE, notification) < 0) continue;
    const result = handleCall(notification);
    const response = createRequest(notification);
    if (result === "continue") response.writeUInt32LE(FLAG_CONTINUE, 20);
    else response.writeInt32LE(result, result < 0 ? 16 : 8);
    invokeSyscall("ioctl", listener, IOCTL_SEND, response);
  }
}
