// The seccomp filters of Plan mode's container. Each applies to the calling thread and its descendants.
import { getRawPointer } from "node:ffi";
import { constants } from "node:os";
import {
  AF_NETLINK,
  AF_UNIX,
  getSyscallNumber,
  invokeSyscall,
  type SyscallName,
  selectForArchitecture,
} from "./syscalls.ts";

const AUDIT_ARCHITECTURES = [0xc000003e, 0xc00000b7] as const;
const FIRST_X32_SYSCALL = 0x40000000;
const MSG_FASTOPEN = 0x20000000;
const [PR_SET_NO_NEW_PRIVS, SECCOMP_SET_MODE_FILTER] = [38, 1];
const [FLAG_NEW_LISTENER, FLAG_WAIT_KILLABLE_RECV] = [8, 32];
/** Offsets in `struct seccomp_data`. */
const [SYSCALL_OFFSET, ARCHITECTURE_OFFSET, ARGUMENTS_OFFSET] = [0, 4, 16];
const [LOAD, JUMP_IF_EQUAL, JUMP_IF_AT_LEAST, JUMP_IF_SET, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const ACTIONS = { allow: 0x7fff0000, notify: 0x7fc00000, deny: 0x50000 | constants.errno.ENETUNREACH };

/** An action, or the number of instructions to skip. */
type JumpTarget = keyof typeof ACTIONS | number;
type Instruction = [opcode: number, operand: number, ifTrue?: JumpTarget, ifFalse?: JumpTarget];

/** Returns an array of `struct sock_filter`. `rules` start with the system call's number loaded. The default is to allow. */
function assembleFilter(rules: Instruction[]): BigUint64Array<ArrayBuffer> {
  const body: Instruction[] = [
    [LOAD, ARCHITECTURE_OFFSET],
    [JUMP_IF_EQUAL, selectForArchitecture(AUDIT_ARCHITECTURES), 0, "deny"],
    [LOAD, SYSCALL_OFFSET],
    [JUMP_IF_AT_LEAST, FIRST_X32_SYSCALL, "deny"],
    // A ring can create and connect sockets without a system call.
    [JUMP_IF_EQUAL, getSyscallNumber("io_uring_setup"), "deny"],
    ...rules,
  ];
  const returns = Object.values(ACTIONS).map((action): Instruction => [RETURN, action]);
  return BigUint64Array.from([...body, ...returns], ([opcode, operand, ifTrue = 0, ifFalse = 0], index) => {
    const getOffset = (target: JumpTarget): number =>
      typeof target === "number" ? target : body.length + Object.keys(ACTIONS).indexOf(target) - index - 1;
    return (BigInt(operand) << 32n) | BigInt((getOffset(ifFalse) << 24) | (getOffset(ifTrue) << 16) | opcode);
  });
}

function installFilter(rules: Instruction[], flags: number): number {
  const filter = assembleFilter(rules);
  /** A `struct sock_fprog`. */
  const program = BigUint64Array.of(BigInt(filter.length), getRawPointer(filter.buffer));
  return (
    invokeSyscall("prctl", PR_SET_NO_NEW_PRIVS, 1) || invokeSyscall("seccomp", SECCOMP_SET_MODE_FILTER, flags, program)
  );
}

/** Denies every socket that could reach a network. */
export function installDenyFilter(): void {
  const rules: Instruction[] = [
    [JUMP_IF_EQUAL, getSyscallNumber("socket"), 0, "allow"],
    [LOAD, ARGUMENTS_OFFSET],
    [JUMP_IF_EQUAL, AF_UNIX, "allow"],
    [JUMP_IF_EQUAL, AF_NETLINK, "allow", "deny"],
  ];
  const result = installFilter(rules, 0);
  if (result) throw new Error(`The kernel rejected the seccomp filter that denies network sockets (errno ${-result}).`);
}

const denyFlag = (name: SyscallName, argumentIndex: number, flag: number): Instruction[] => [
  [JUMP_IF_EQUAL, getSyscallNumber(name), 0, 2],
  [LOAD, ARGUMENTS_OFFSET + 8 * argumentIndex],
  [JUMP_IF_SET, flag, "deny", "allow"],
];

/** Returns the descriptor that receives each call of `names`, or undefined if the kernel is older than Linux 5.19. */
export function installNotifyFilter(names: SyscallName[]): number | undefined {
  const rules = [
    ...names.map((name): Instruction => [JUMP_IF_EQUAL, getSyscallNumber(name), "notify"]),
    // TCP Fast Open connects without `connect`.
    ...denyFlag("sendto", 3, MSG_FASTOPEN),
    ...denyFlag("sendmsg", 2, MSG_FASTOPEN),
    ...denyFlag("sendmmsg", 3, MSG_FASTOPEN),
    // The listener of a later filter would get the calls instead.
    ...denyFlag("seccomp", 1, FLAG_NEW_LISTENER),
  ];
  const descriptor = installFilter(rules, FLAG_NEW_LISTENER | FLAG_WAIT_KILLABLE_RECV);
  return descriptor < 0 ? undefined : descriptor;
}
