// Reads and writes `struct sockaddr_in` and `struct sockaddr_in6`.
import { AF_INET, AF_INET6 } from "./syscalls.ts";

/** A host is an IPv6 address in hexadecimal. An IPv4 address is mapped, which gives it this prefix. */
const IPV4_PREFIX = "ffff".padStart(24, "0");
const [IPV4_ANY, IPV4_LOOPBACK] = [`${IPV4_PREFIX}00000000`, `${IPV4_PREFIX}7f000001`];
const [IPV6_ANY, IPV6_LOOPBACK] = ["0".repeat(32), "1".padStart(32, "0")];

export const getFamily = (address: Buffer): number => address.readUInt16LE(0);
export const getPort = (address: Buffer): number => address.readUInt16BE(2);
export const getHost = (address: Buffer): string =>
  getFamily(address) === AF_INET ? IPV4_PREFIX + address.toString("hex", 4, 8) : address.toString("hex", 8, 24);

export function replacePort(address: Buffer, port: number): Buffer {
  const copy = Buffer.from(address);
  copy.writeUInt16BE(port, 2);
  return copy;
}

/** Parses `HOST:PORT` of `/proc/net/tcp` or `tcp6`, where the host is in little-endian words of 32 bits. */
export function parseProcAddress(text: string): Buffer {
  const [hostText = "", portText = ""] = text.split(":");
  const host = Buffer.from(hostText, "hex").swap32();
  const [family, length, hostOffset] = host.length === 4 ? [AF_INET, 16, 4] : [AF_INET6, 28, 8];
  const address = Buffer.alloc(length);
  address.writeUInt16LE(family);
  host.copy(address, hostOffset);
  return replacePort(address, Number.parseInt(portText, 16));
}

/** Returns the host that a connection to `address` reaches, or undefined if that is not on the loopback interface. */
export function resolveLoopbackHost(address: Buffer): string | undefined {
  const host = getHost(address);
  if (host === IPV4_ANY) return IPV4_LOOPBACK;
  if (host === IPV6_ANY || host === IPV6_LOOPBACK) return IPV6_LOOPBACK;
  return host.startsWith(`${IPV4_PREFIX}7f`) ? host : undefined;
}

/** Whether a socket that is bound to `boundHost` receives the connections to `host`. */
export const coversHost = (boundHost: string, isIpv6Only: boolean, host: string): boolean =>
  boundHost === host ||
  (host.startsWith(IPV4_PREFIX)
    ? boundHost === IPV4_ANY || (boundHost === IPV6_ANY && !isIpv6Only)
    : boundHost === IPV6_ANY);
