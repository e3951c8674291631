import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { joinStreams, PROXY_TUNNEL_PORT } from "./tunnels.ts";

/**
 * Listens on the sandbox's localhost, and tunnels each connection to the host. The returned callback sets the forwarded
 * ports, and resolves to the port of the proxy.
 */
export function createOutboundListeners(
  openTunnel: (tunnelId: number) => Duplex,
  notifyHost: (tunnelId: number, port: number) => Promise<void>,
): (forwardedPorts: number[]) => Promise<number> {
  const serversByPort = new Map<number, Server>();
  let lastTunnelId = 0;

  async function forwardSocket(socket: Socket, port: number): Promise<void> {
    const tunnelId = ++lastTunnelId;
    const tunnel = openTunnel(tunnelId);
    // The host must be notified before the first data is sent.
    const accepted = notifyHost(tunnelId, port);
    joinStreams(socket, tunnel);
    await accepted;
  }

  async function startListener(port: number): Promise<void> {
    const server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => {
      // The client sees any failure as a closed connection.
      socket.on("error", () => {});
      forwardSocket(socket, port).catch(() => socket.destroy());
    });
    serversByPort.set(port, server);
    // A port that is in use stays with its owner: a command's own server or, on macOS, a server on the host.
    await once(server.listen(port, "127.0.0.1"), "listening").catch(() => serversByPort.delete(port));
  }

  return async (forwardedPorts) => {
    const ports = new Set([PROXY_TUNNEL_PORT, ...forwardedPorts]);
    for (const [port, server] of serversByPort) if (!ports.has(port) && serversByPort.delete(port)) server.close();
    await Promise.all([...ports.difference(serversByPort)].map(startListener));
    return ((serversByPort.get(PROXY_TUNNEL_PORT) as Server).address() as AddressInfo).port;
  };
}
