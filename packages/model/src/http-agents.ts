import http from "node:http";
import https from "node:https";
import { isLoopbackHost } from "@glassbox/system";
import { getProxyForUrl } from "proxy-from-env";
import { ModelError } from "./errors.ts";

/** Without connection reuse, every request would need a TLS handshake. */
const AGENT_OPTIONS = { keepAlive: true };
const agentCache = new Map<string, Promise<http.Agent>>();

async function createAgent(protocol: string, proxy: string): Promise<http.Agent> {
  const { Agent } = protocol === "https:" ? https : http;
  if (!proxy) return new Agent(AGENT_OPTIONS);
  const { href, protocol: proxyProtocol } = new URL(proxy);
  if (proxyProtocol.startsWith("socks"))
    return new (await import("socks-proxy-agent")).SocksProxyAgent(href, AGENT_OPTIONS);
  // Node ignores a proxy with any other scheme, and would connect directly.
  if (!/^https?:$/.test(proxyProtocol))
    throw new ModelError({ kind: "permanent" }, "model_proxy_unsupported", { scheme: proxyProtocol.slice(0, -1) });
  return new Agent({ ...AGENT_OPTIONS, proxyEnv: { HTTP_PROXY: href, HTTPS_PROXY: href } });
}

/**
 * Returns the shared agent for `url`. `getProxyForUrl` selects the proxy, because `proxyEnv` does not read ALL_PROXY
 * and cannot apply NO_PROXY to a SOCKS proxy. A loopback host is never proxied, even if NO_PROXY omits it.
 */
export function getHttpAgent({ hostname, href, protocol }: URL): Promise<http.Agent> {
  const proxy = isLoopbackHost(hostname) ? "" : getProxyForUrl(href);
  return agentCache.getOrInsertComputed(protocol + proxy, () => createAgent(protocol, proxy));
}
