// Linux system calls through `node:ffi`, so that the image needs no program but Node.
import { dlopen, getInt32, getRawPointer } from "node:ffi";

/** The number of each system call on x64, and on arm64. */
const SYSCALL_NUMBERS = {
  bind: [49, 200],
  chdir: [80, 49],
  close: [3, 57],
  connect: [42, 203],
  exit_group: [231, 94],
  fcntl: [72, 25],
  getpeername: [52, 205],
  getsockname: [51, 204],
  getsockopt: [55, 209],
  io_uring_setup: [425, 425],
  ioctl: [16, 29],
  listen: [50, 201],
  prctl: [157, 167],
  seccomp: [317, 277],
  sendmmsg: [307, 269],
  sendmsg: [46, 211],
  sendto: [44, 206],
  socket: [41, 198],
  wait4: [61, 260],
} as const;
export type SyscallName = keyof typeof SYSCALL_NUMBERS;

export const [AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [1, 2, 10, 16];

export function selectForArchitecture([x64, arm64]: readonly [number, number]): number {
  if (process.arch !== "x64" && process.arch !== "arm64")
    throw new Error(`There is no seccomp filter for the architecture ${process.arch}.`);
  return process.arch === "x64" ? x64 : arm64;
}

export const getSyscallNumber = (name: SyscallName): number => selectForArchitecture(SYSCALL_NUMBERS[name]);

const { functions } = dlopen(null, {
  syscall: { arguments: ["u64", "u64", "u64", "u64", "u64", "u64"], return: "i64" },
  __errno_location: { arguments: [], return: "pointer" },
});
const errnoPointer = functions.__errno_location();

type SyscallArgument = number | NodeJS.ArrayBufferView;

const toRegister = (value: SyscallArgument = 0): bigint =>
  typeof value === "number" ? BigInt.asUintN(64, BigInt(value)) : getRawPointer(value);

/** Passes each array as a pointer. Returns the negated errno on failure, as the kernel does. */
export function invokeSyscall(name: SyscallName, ...args: SyscallArgument[]): number {
  const registers = [0, 1, 2, 3, 4].map((index) => toRegister(args[index]));
  const result = functions.syscall(
    BigInt(getSyscallNumber(name)),
    ...(registers as [bigint, bigint, bigint, bigint, bigint]),
  );
  return result < 0 ? -getInt32(errnoPointer) : Number(result);
}
