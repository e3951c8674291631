// Downloads a file for the sandbox from a URL that redirects to a host that is not allowed. A tunnel to that host would
// carry any request. Here the sandbox selects only the URL, and sends no header or body.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type Duplex, duplexPair } from "node:stream";
import { pipeline } from "node:stream/promises";
import { getErrorMessage } from "@glassbox/protocol";
import { type Dispatcher, ProxyAgent, request } from "undici";

const MAX_REDIRECTS = 5;

interface DownloadRelayDependencies {
  urlPatterns: RegExp[];
  /** Opens access to the public hosts through a proxy. */
  openProxy(): { url: string } & Disposable;
}

/** Follows redirects, except to another protocol. */
async function requestFinalUrl(url: URL, dispatcher: Dispatcher, redirectCount = 0): Promise<Dispatcher.ResponseData> {
  const response = await request(url, { dispatcher });
  const { location } = response.headers;
  const target = typeof location === "string" ? URL.parse(location, url) : null;
  if (target?.protocol !== url.protocol || redirectCount === MAX_REDIRECTS) return response;
  await response.body.dump();
  return requestFinalUrl(target, dispatcher, redirectCount + 1);
}

/** Returns a connection to an HTTP server that answers `GET /URL` with the content of `URL`. */
export function connectDownloadRelay({ urlPatterns, openProxy }: DownloadRelayDependencies): Duplex {
  async function relayDownload({ method, url: path = "" }: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = path.slice(1);
    if (method !== "GET" || !urlPatterns.some((pattern) => pattern.test(url)))
      return void response.writeHead(403).end(`Blocked by the sandbox: ${method} ${url} is not a known download.\n`);
    await using cleanup = new AsyncDisposableStack();
    const proxy = cleanup.use(openProxy());
    const dispatcher = cleanup.adopt(new ProxyAgent(proxy.url), (agent) => agent.destroy());
    const { statusCode, body } = await requestFinalUrl(new URL(url), dispatcher);
    if (statusCode !== 200) return void response.writeHead(502).end(`${url} responded with status ${statusCode}.\n`);
    await pipeline(body, response);
  }

  const [clientSide, serverSide] = duplexPair();
  createServer((incoming, response) =>
    relayDownload(incoming, response).catch((error: unknown) => {
      if (!response.destroyed) response.writeHead(502).end(`${getErrorMessage(error)}\n`);
    }),
  ).emit("connection", serverSide);
  return clientSide;
}
