import type { IncomingHttpHeaders } from "node:http";
import { hostname, networkInterfaces } from "node:os";
import { AppError } from "@glassbox/protocol";
import { isLoopbackHost } from "@glassbox/system";

const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|podman|cni|utun|tun)/;

export const stripPort = (host: string): string => host.replace(/:\d+$/, "");

/** Returns this machine's IPv4 addresses on its networks, with those of virtual interfaces last. */
export function listLanAddresses(): string[] {
  return Object.entries(networkInterfaces())
    .sort(([a], [b]) => Number(VIRTUAL_INTERFACE.test(a)) - Number(VIRTUAL_INTERFACE.test(b)))
    .flatMap(([, addresses = []]) => addresses.filter(({ family, internal }) => family === "IPv4" && !internal))
    .map(({ address }) => address);
}

/** Returns the error with which to reject a request, or undefined if its Host and Origin are allowed. */
export type AddressCheck = (headers: Pick<IncomingHttpHeaders, "host" | "origin">) => AppError | undefined;

export interface AddressPolicy {
  lan: boolean;
  /** Allowed origins besides the server's own. */
  origins: string[];
  /** Set when the server uses TLS. */
  certificate?: { coversHost(name: string): boolean };
}

/** The Host check prevents DNS rebinding. The Origin check prevents another site from using the session cookie. */
export function createAddressCheck({ lan, origins, certificate }: AddressPolicy): AddressCheck {
  const machineName = hostname().toLowerCase();
  const configuredNames = [
    ...origins.map((origin) => new URL(origin).hostname),
    ...(lan ? [machineName, `${machineName}.local`] : []),
  ];

  function isAllowedHost(name: string): boolean {
    if (isLoopbackHost(name) || configuredNames.includes(name) || certificate?.coversHost(name)) return true;
    return lan && listLanAddresses().includes(name);
  }

  return ({ host: hostHeader = "", origin }) => {
    const host = hostHeader.toLowerCase();
    if (!isAllowedHost(stripPort(host))) return new AppError("request_host_not_allowed");
    const serverOrigin = `${certificate ? "https" : "http"}://${host}`;
    if (origin !== undefined && origin !== serverOrigin && !origins.includes(origin))
      return new AppError("request_origin_not_allowed");
    return undefined;
  };
}
