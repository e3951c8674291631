import { once } from "node:events";
import { type AddressInfo, createConnection, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";

interface TcpProxy {
  port: number;
  /** Closes the open connections, and rejects new ones while `disconnected` is true. */
  setDisconnected(disconnected?: boolean): void;
}

/** Forwards a new loopback port to `port` on `host`, so that a test can simulate a lost network. */
export async function startTcpProxy(port: number, host = "127.0.0.1"): Promise<TcpProxy> {
  const upstreams = new Set<Socket>();
  let isDisconnected = false;
  const server = createServer((client) => {
    if (isDisconnected) return void client.destroy();
    const upstream = createConnection(port, host);
    upstreams.add(upstream.on("close", () => upstreams.delete(upstream)));
    pipeline(client, upstream, client, () => {});
  }).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    setDisconnected(disconnected = true) {
      isDisconnected = disconnected;
      for (const socket of upstreams) socket.destroy();
    },
  };
}
