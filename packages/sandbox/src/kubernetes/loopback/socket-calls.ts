// Emulates a private loopback interface on a shared one. A TCP server gets an ephemeral port, which its container sees
// as the port that it requested. Only the supervisor connects a socket, and only to a server of the same container.
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { tryOrDefault } from "@glassbox/system";
import type { CallHandlers, CallResult, SuspendedCall } from "./notifications.ts";
import {
  coversHost,
  getFamily,
  getHost,
  getPort,
  parseProcAddress,
  replacePort,
  resolveLoopbackHost,
} from "./socket-addresses.ts";
import { createSocketTable, readId, type SupervisedSocket, selectClosedIds } from "./socket-table.ts";
import { AF_INET, AF_INET6, AF_NETLINK, AF_UNIX, invokeSyscall } from "./syscalls.ts";

const { EADDRINUSE, EAFNOSUPPORT, ECONNREFUSED, EINPROGRESS, EISCONN, ENETUNREACH } = constants.errno;
const [SOCK_STREAM, SOCK_TYPE_MASK, IPPROTO_TCP] = [1, 0xf, 6];
const [O_NONBLOCK, O_CLOEXEC, F_GETFL, F_SETFL] = [0x800, 0x80000, 3, 4];
const SOCKET_OPTIONS = { reusePort: [1, 15], listening: [1, 30], ipv6Only: [41, 26] } as const;
/** The size of `struct sockaddr_storage`. */
const MAX_ADDRESS_BYTES = 128;
/** Column indexes of `/proc/net/tcp`. */
const [ADDRESS_COLUMNS, INODE_COLUMN] = [{ local: 1, remote: 2 }, 9];

const sockets = createSocketTable();

const isIpFamily = (family: number): boolean => family === AF_INET || family === AF_INET6;
const findSocket = (call: SuspendedCall): SupervisedSocket | undefined =>
  sockets.find(call.threadId, call.getInteger(0));
const readAddress = (call: SuspendedCall): Buffer =>
  call.readMemory(1, Math.min(call.getInteger(2), MAX_ADDRESS_BYTES));

function encodeLength(length: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(length);
  return bytes;
}

function hasOption({ descriptor }: SupervisedSocket, name: keyof typeof SOCKET_OPTIONS): boolean {
  const value = Buffer.alloc(4);
  invokeSyscall("getsockopt", descriptor, ...SOCKET_OPTIONS[name], value, encodeLength(value.length));
  return value.readInt32LE() !== 0;
}

function getBoundAddress({ descriptor }: SupervisedSocket): Buffer {
  const [address, length] = [Buffer.alloc(MAX_ADDRESS_BYTES), encodeLength(MAX_ADDRESS_BYTES)];
  invokeSyscall("getsockname", descriptor, address, length);
  return address.subarray(0, length.readUInt32LE());
}

const receivesHost = (socket: SupervisedSocket, host: string, address = getBoundAddress(socket)): boolean =>
  coversHost(getHost(address), hasOption(socket, "ipv6Only"), host);

/** A port matches as the virtual one or as the assigned one, which `/proc/net/tcp` shows. */
const listServers = (port: number): SupervisedSocket[] =>
  sockets
    .listOpen(({ binding }) => Boolean(binding && [binding.virtualPort, getPort(binding.address)].includes(port)))
    .filter((socket) => hasOption(socket, "listening") && socket.binding?.address.equals(getBoundAddress(socket)));

function bindTcpSocket(socket: SupervisedSocket, requestedAddress: Buffer): number {
  const port = getPort(requestedAddress);
  const conflictsWith = (server: SupervisedSocket): boolean =>
    !(hasOption(server, "reusePort") && hasOption(socket, "reusePort")) &&
    (receivesHost(server, getHost(requestedAddress)) ||
      receivesHost(socket, getHost(getBoundAddress(server)), requestedAddress));
  if (port && listServers(port).some(conflictsWith)) return -EADDRINUSE;
  const result = invokeSyscall("bind", socket.descriptor, replacePort(requestedAddress, 0), requestedAddress.length);
  const address = getBoundAddress(socket);
  if (result === 0) socket.binding = { virtualPort: port || getPort(address), address };
  return result;
}

/** Never blocks. A blocking TCP socket waits for the handshake in its first read or write instead. */
function connectSocket(socket: SupervisedSocket, address: Buffer): number {
  const { descriptor } = socket;
  const flags = invokeSyscall("fcntl", descriptor, F_GETFL);
  invokeSyscall("fcntl", descriptor, F_SETFL, flags | O_NONBLOCK);
  const result = invokeSyscall("connect", descriptor, address, address.length);
  invokeSyscall("fcntl", descriptor, F_SETFL, flags);
  if (result !== 0 && result !== -EINPROGRESS) return result;
  // The duplicate would keep the connection open after its process has closed it.
  sockets.release(socket);
  return flags & O_NONBLOCK ? result : 0;
}

function connectTcpSocket(socket: SupervisedSocket, address: Buffer): number {
  if (getFamily(address) !== socket.family) return -EAFNOSUPPORT;
  const host = resolveLoopbackHost(address);
  if (!host) return -ENETUNREACH;
  const binding = listServers(getPort(address)).find((server) => receivesHost(server, host))?.binding;
  return binding ? connectSocket(socket, replacePort(address, getPort(binding.address))) : -ECONNREFUSED;
}

/** Abstract names belong to the network namespace, so they are shared as ports are. */
function isOwnAbstractName(name: Buffer): boolean {
  const suffix = ` ${name.toString("latin1").replaceAll("\0", "@")}`;
  const ids = readFileSync("/proc/net/unix", "latin1")
    .split("\n")
    .flatMap((line) => (line.endsWith(suffix) ? `socket:[${line.split(/ +/)[6]}]` : []));
  return selectClosedIds(ids).size < ids.length;
}

function handleConnect(call: SuspendedCall): CallResult {
  const socket = findSocket(call);
  if (!socket) return -EISCONN;
  const address = readAddress(call);
  if (isIpFamily(socket.family)) return connectTcpSocket(socket, address);
  if (socket.family === AF_UNIX && address[2] === 0 && !isOwnAbstractName(address.subarray(2))) return -ECONNREFUSED;
  // The path of a Unix socket can be relative.
  invokeSyscall("chdir", Buffer.from(`/proc/${call.threadId}/cwd\0`));
  return connectSocket(socket, address);
}

/** UDP is denied, because a datagram names its destination in memory that the caller can change after any check. */
function handleSocket(call: SuspendedCall): CallResult {
  const [family, type, protocol] = [call.getInteger(0), call.getInteger(1), call.getInteger(2)];
  const isTcp = isIpFamily(family) && (type & SOCK_TYPE_MASK) === SOCK_STREAM && [0, IPPROTO_TCP].includes(protocol);
  if (!isTcp && family !== AF_UNIX && family !== AF_NETLINK) return -ENETUNREACH;
  const descriptor = invokeSyscall("socket", family, type | O_CLOEXEC, protocol);
  if (descriptor < 0) return descriptor;
  sockets.add(descriptor, family);
  return call.addDescriptor(descriptor, type & O_CLOEXEC);
}

function handleBind(call: SuspendedCall): CallResult {
  const socket = findSocket(call);
  return socket && isIpFamily(socket.family) ? bindTcpSocket(socket, readAddress(call)) : "continue";
}

function handleListen(call: SuspendedCall): CallResult {
  const socket = findSocket(call);
  if (socket?.family === AF_UNIX) sockets.release(socket);
  else if (socket && isIpFamily(socket.family) && !socket.binding) bindTcpSocket(socket, getBoundAddress(socket));
  return "continue";
}

function writeAddress(call: SuspendedCall, address: Buffer): CallResult {
  call.writeMemory(1, address.subarray(0, call.readMemory(2, 4).readUInt32LE()));
  call.writeMemory(2, encodeLength(address.length));
  return 0;
}

/** Reads the address from `/proc`, because the supervisor has no duplicate of a connected or accepted socket. */
function findConnectionAddress(call: SuspendedCall, side: keyof typeof ADDRESS_COLUMNS): Buffer | undefined {
  const id = readId(call.threadId, call.getInteger(0));
  for (const name of ["tcp", "tcp6"]) {
    const columns = tryOrDefault(() => readFileSync(`/proc/net/${name}`, "latin1"), "")
      .split("\n")
      .map((line) => line.trim().split(/ +/))
      .find((row) => `socket:[${row[INODE_COLUMN]}]` === id);
    if (columns) return parseProcAddress(columns[ADDRESS_COLUMNS[side]] ?? "");
  }
  return undefined;
}

/** Both ends of a connection see the port that its server has requested. */
function handleConnectionName(call: SuspendedCall, side: keyof typeof ADDRESS_COLUMNS): CallResult {
  const bindings = sockets
    .list()
    .flatMap(({ binding }) => (binding && binding.virtualPort !== getPort(binding.address) ? binding : []));
  const address = bindings.length ? findConnectionAddress(call, side) : undefined;
  const binding = address && bindings.find((candidate) => getPort(candidate.address) === getPort(address));
  return binding ? writeAddress(call, replacePort(address, binding.virtualPort)) : "continue";
}

function handleGetName(call: SuspendedCall): CallResult {
  const socket = findSocket(call);
  if (!socket) return handleConnectionName(call, "local");
  const { binding } = socket;
  return binding ? writeAddress(call, replacePort(binding.address, binding.virtualPort)) : "continue";
}

export const SOCKET_CALL_HANDLERS: CallHandlers = {
  socket: handleSocket,
  bind: handleBind,
  listen: handleListen,
  connect: handleConnect,
  getsockname: handleGetName,
  getpeername: (call) => handleConnectionName(call, "remote"),
};
