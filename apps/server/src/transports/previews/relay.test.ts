import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { AppError } from "@glassbox/protocol";
import { expect, onTestFinished, test } from "vitest";
import { createRelay } from "./relay.ts";
import type { TunnelConnector } from "./tunnel-agent.ts";

async function startServer(handler: RequestListener): Promise<{ server: Server; port: number }> {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, port: (server.address() as AddressInfo).port };
}

/** Like a tunnel, the result lacks the methods of a socket, and stays writable after the app has closed its side. */
const connectTunnel: TunnelConnector = async (port) =>
  Duplex.fromWeb(Duplex.toWeb(connect({ port, host: "127.0.0.1", allowHalfOpen: true })), { allowHalfOpen: true });

/** Returns the URL of a relay to an app that `handler` serves, and the app's connections. */
async function startRelay(handler: RequestListener, connector = connectTunnel) {
  const { server, port } = await startServer(handler);
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket));
  const { relayRequest } = createRelay(connector);
  const route = { host: "localhost", sandboxPort: port, targetPort: port, allowedHosts: [] };
  const proxy = await startServer((request, response) =>
    relayRequest(request, response, { ...route, path: request.url ?? "" }),
  );
  return { url: `http://127.0.0.1:${proxy.port}`, sockets };
}

const fetchText = async (url: string, options?: RequestInit): Promise<string> => (await fetch(url, options)).text();

test("successive GET requests share a tunnel, and a request with a body gets its own", async () => {
  const { url, sockets } = await startRelay(async (request, response) =>
    response.end(request.url + (await text(request))),
  );
  for (const path of ["/a", "/b", "/c"]) expect(await fetchText(url + path)).toBe(path);
  expect(sockets).toHaveLength(1);
  expect(await fetchText(`${url}/d`, { method: "POST", body: "=1" })).toBe("/d=1");
  expect(sockets).toHaveLength(2);
});

test("a request is repeated if the app closes a reused tunnel, but not a new one", async () => {
  const usedSockets = new Set<Socket>();
  const { url, sockets } = await startRelay(({ socket, url: path }, response) => {
    if (usedSockets.has(socket) || path === "/crash") return socket.destroy();
    usedSockets.add(socket);
    return response.end(path);
  });
  for (const path of ["/a", "/b"]) expect(await fetchText(url + path)).toBe(path);
  expect((await fetch(`${url}/crash`)).status).toBe(502);
  expect(sockets).toHaveLength(3);
});

test("a request is repeated if a reused tunnel has timed out", async () => {
  const usedSockets = new Set<Socket>();
  const { url, sockets } = await startRelay(({ socket, url: path }, response) => {
    response.writeHead(usedSockets.has(socket) || path === "/slow" ? 408 : 200).end(path);
    usedSockets.add(socket);
  });
  const statuses: number[] = [];
  for (const path of ["/a", "/b", "/slow"]) statuses.push((await fetch(url + path)).status);
  expect([statuses, sockets.length]).toEqual([[200, 200, 408], 3]);
});

test("an idle tunnel that the app has closed is not reused", async () => {
  const tunnelEnded = Promise.withResolvers<void>();
  const { url, sockets } = await startRelay(
    (request, response) => response.end(request.url),
    async (port) => (await connectTunnel(port)).once("end", tunnelEnded.resolve),
  );
  expect(await fetchText(`${url}/a`)).toBe("/a");
  sockets[0]?.destroy();
  await tunnelEnded.promise;
  expect(await fetchText(`${url}/b`)).toBe("/b");
});

test("bytes that follow a complete response are discarded", async () => {
  const { url } = await startRelay(({ socket }) =>
    socket.end("HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nbody extra"),
  );
  expect(await fetchText(url)).toBe("body");
});

test("an upload can finish after the app has rejected it", async () => {
  const { url } = await startRelay((_request, response) => response.writeHead(413).end());
  // Like a browser, this client sends the whole body whatever the response.
  const body = Buffer.alloc(3e7);
  const client = connect(Number(new URL(url).port), "127.0.0.1");
  client.write(
    `POST / HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive\r\nContent-Length: ${body.length}\r\n\r\n`,
  );
  await once(client.end(body), "finish");
  expect(await text(client)).toMatch(/^HTTP\/1.1 413/);
});

test("a response that either side ends early is ended for the other side too", async () => {
  const { url, sockets } = await startRelay((_request, response) => response.write("start"));
  const controller = new AbortController();
  await fetch(url, { signal: controller.signal });
  const closed = new Promise((resolve) => sockets[0]?.once("close", resolve));
  controller.abort();
  await closed;

  const response = await fetch(url);
  sockets[1]?.destroy();
  await expect(response.text()).rejects.toThrow("terminated");
});

test("a port on which nothing listens is named in the response", async () => {
  const { url } = await startRelay(
    () => {},
    () => Promise.reject(new AppError("sandbox_port_not_listening", { port: 3000 })),
  );
  const response = await fetch(url);
  expect([response.status, await response.text()]).toEqual([502, "No process of this workspace listens on port 3000."]);
});
