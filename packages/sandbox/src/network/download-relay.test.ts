// Every request ends at one loopback server, which stands in for the user's own proxy.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { DOWNLOAD_RELAY_HOST } from "@glassbox/ecosystems";
import { fetch, ProxyAgent, type RequestInit, type Response } from "undici";
import { expect, onTestFinished, test, vi } from "vitest";
import { createSandboxNetwork } from "./network.ts";

const ORIGIN = "http://downloads.example.test";
const CONTENT = "zip".repeat(100_000);

interface TestRelay {
  requests: IncomingMessage[];
  requestedHosts: string[];
  fetchUrl(url: string, init?: RequestInit): Promise<Response>;
}

const toRelayUrl = (url: string): string => `http://${DOWNLOAD_RELAY_HOST}/${url}`;

async function startRelay(): Promise<TestRelay> {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const redirect = (location: string): void => void response.writeHead(307, { location }).end();
    if (request.url?.endsWith("/tool.zip")) redirect("http://assets.example.test/content");
    else if (request.url?.endsWith("/local.zip")) redirect(`http://127.0.0.1:${port}/content`);
    else if (request.url?.endsWith("/loop.zip")) redirect("/loop.zip");
    else if (request.url?.endsWith("/truncated.zip")) response.write(CONTENT, () => response.destroy());
    else response.end(CONTENT);
  }).on("connect", (_, socket) => socket.write("HTTP/1.1 200 OK\r\n\r\n", () => server.emit("connection", socket)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  vi.stubEnv("http_proxy", `http://127.0.0.1:${port}`);
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  const network = createSandboxNetwork(
    () => [],
    async () => ({ addresses: [], files: {} }),
    [/^http:\/\/downloads\.example\.test\/\w+\.zip$/],
  );
  const requestedHosts: string[] = [];
  const session = network.openSession(async ({ name }) => {
    requestedHosts.push(name);
    return false;
  });
  const dispatcher = new ProxyAgent(session.getProxyUrl(await network.getProxyPort()));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await dispatcher.destroy();
    server.close().closeAllConnections();
  });
  return { requests, requestedHosts, fetchUrl: (url, init) => fetch(url, { ...init, dispatcher }) };
}

test("a known download follows its redirect without approval or the sandbox's headers, and opens no host", async () => {
  const { fetchUrl, requests, requestedHosts } = await startRelay();
  const response = await fetchUrl(toRelayUrl(`${ORIGIN}/tool.zip`), { headers: { "x-data": "private" } });
  expect(await response.text()).toBe(CONTENT);
  expect(requests.map(({ headers }) => headers["x-data"])).toEqual([undefined, undefined]);
  await Promise.allSettled([fetchUrl("http://assets.example.test/content")]);
  expect([requestedHosts, requests.length]).toEqual([["assets.example.test"], 2]);
});

test.each([
  ["GET", "http://assets.example.test/content"],
  ["GET", `${ORIGIN}/tool.zip?data=private`],
  ["POST", `${ORIGIN}/tool.zip`],
])("%s %s is refused", async (method, url) => {
  const { fetchUrl, requests } = await startRelay();
  expect([(await fetchUrl(toRelayUrl(url), { method })).status, requests]).toEqual([403, []]);
});

test.each(["local.zip", "loop.zip"])("the redirect of %s fails the download", async (name) => {
  const { fetchUrl, requests } = await startRelay();
  expect((await fetchUrl(toRelayUrl(`${ORIGIN}/${name}`))).status).toBe(502);
  expect(requests.filter(({ url }) => url?.endsWith("/content"))).toEqual([]);
});

test("a truncated download fails", async () => {
  const { fetchUrl } = await startRelay();
  await expect(fetchUrl(toRelayUrl(`${ORIGIN}/truncated.zip`)).then((response) => response.text())).rejects.toThrow();
});
