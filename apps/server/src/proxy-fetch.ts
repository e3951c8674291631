// The `fetch` for MCP servers, their authorization servers and the model hub, through the same proxy as model providers.
// The global one takes no `http.Agent`, and ends a response after 300 s without data, which an answer can exceed.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { getHttpAgent } from "@glassbox/model";
import { getErrorMessage } from "@glassbox/protocol";
import type { FetchLike } from "@modelcontextprotocol/client";

const NULL_BODY_STATUSES = [204, 205, 304];

/** Follows no redirect: the MCP client follows those within an origin itself. */
export const fetchThroughProxy: FetchLike = async (address, init) => {
  const url = new URL(address);
  const signal = init?.signal ?? undefined;
  const source = new Request(url, { ...init, signal: undefined });
  const body = Buffer.from(await source.arrayBuffer());
  const headers = { "user-agent": "glassbox", ...Object.fromEntries(source.headers) };
  const options = { method: source.method, headers, signal, agent: await getHttpAgent(url) };
  const request = (url.protocol === "https:" ? https : http).request(url, options);
  // A server can close a pooled connection just as it is reused, and a tool call is not safe to send again.
  request.shouldKeepAlive = false;
  // A later error also fails the response's stream.
  request.on("error", () => {}).end(body);
  const [response] = (await once(request, "response", { signal }).catch((cause: unknown) => {
    // The MCP client tells a network failure from a missing document by this type.
    throw signal?.aborted ? cause : new TypeError(getErrorMessage(cause), { cause });
  })) as [http.IncomingMessage];
  const { statusCode: status = 0, headersDistinct } = response;
  const hasBody = !NULL_BODY_STATUSES.includes(status);
  if (!hasBody) response.resume();
  return new Response(hasBody ? (Readable.toWeb(response) as ReadableStream) : null, {
    status,
    headers: Object.entries(headersDistinct).map(([name, values = []]): [string, string] => [name, values.join(", ")]),
  });
};
