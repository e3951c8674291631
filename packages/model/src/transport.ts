// Sends every request to a provider.
// It uses node:http, because the global `fetch` takes no `http.Agent` (needed for SOCKS) and times out after 300 s
// without data, which is shorter than the first-token timeout.
import http from "node:http";
import https from "node:https";
import { json, text } from "node:stream/consumers";
import type { ModelEndpoint } from "@glassbox/protocol";
import { ModelError, toModelError } from "./errors.ts";
import { getHttpAgent } from "./http-agents.ts";
import { parseErrorResponse } from "./provider-errors.ts";
import { redactSecrets } from "./secrets.ts";
import { getHost, parseBaseUrl, resolveApi } from "./settings.ts";

const CONNECT_TIMEOUT_MS = 10_000;

interface ProviderRequest {
  /** The parts of a POST request's body. Without it, the method is GET. */
  body?: Buffer[];
  /** Destroys the request and its response. */
  signal: AbortSignal;
}

async function sendRequest(
  url: URL,
  headers: Record<string, string>,
  { body, signal }: ProviderRequest,
): Promise<http.IncomingMessage> {
  const agent = await getHttpAgent(url);
  signal.throwIfAborted();
  const request = (url.protocol === "https:" ? https : http).request(url, {
    method: body ? "POST" : "GET",
    headers: { ...headers, ...(body && { "content-length": body.reduce((sum, { length }) => sum + length, 0) }) },
    agent,
    // Closes the socket of a proxy tunnel that is never established.
    timeout: CONNECT_TIMEOUT_MS,
  });
  const { promise, resolve, reject } = Promise.withResolvers<http.IncomingMessage>();
  /** A request that is waiting for a proxy tunnel emits no error when it is destroyed. */
  function abortRequest(reason: Error): void {
    reject(reason);
    request.destroy();
  }
  signal.addEventListener("abort", () => abortRequest(signal.reason));
  const connectTimer = setTimeout(
    () => abortRequest(new Error(`no connection after ${CONNECT_TIMEOUT_MS / 1000} s`)),
    CONNECT_TIMEOUT_MS,
  );
  request.once("socket", (socket) =>
    socket.connecting ? socket.once("connect", () => clearTimeout(connectTimer)) : clearTimeout(connectTimer),
  );
  // An error after the response also fails the response stream.
  request.on("error", reject).once("response", resolve);
  for (const part of body ?? []) request.write(part);
  request.end();
  try {
    return await promise;
  } catch (error) {
    // The server had closed the idle pooled connection.
    if (request.reusedSocket && (error as NodeJS.ErrnoException).code === "ECONNRESET")
      return sendRequest(url, headers, { body, signal });
    throw error;
  } finally {
    clearTimeout(connectTimer);
  }
}

/** Returns all request headers, with lowercase names. The user's headers override the defaults. */
export function buildHeaders(endpoint: ModelEndpoint): Record<string, string> {
  const { apiKey, headers = {} } = endpoint;
  const apiHeaders: Record<string, string | undefined> =
    resolveApi(endpoint) === "anthropic"
      ? { "x-api-key": apiKey, "anthropic-version": "2023-06-01" }
      : { authorization: apiKey && `Bearer ${apiKey}` };
  const entries = [
    ...Object.entries({ "content-type": "application/json", "user-agent": "glassbox", ...apiHeaders }),
    ...Object.entries(headers),
  ];
  return Object.fromEntries(entries.flatMap(([name, value]) => (value ? [[name.toLowerCase(), value]] : [])));
}

async function readErrorResponse(response: http.IncomingMessage, endpoint: ModelEndpoint): Promise<ModelError> {
  const { statusCode: status = 0, statusMessage = "", headers } = response;
  const body = (await text(response)) || statusMessage;
  if (!headers.location) return parseErrorResponse({ status, body, headers }, endpoint);
  // Following a redirect would send the key and the chat to a host that the user did not configure.
  const location = redactSecrets(headers.location.replace(/\?.*/, ""), endpoint);
  return new ModelError({ kind: "permanent" }, "model_redirected", { host: getHost(endpoint), location });
}

/** Adds the query of the base URL to `url`. Throws `ModelError` if the connection fails or the status is 300 or more. */
export async function sendProviderRequest(
  endpoint: ModelEndpoint,
  url: string,
  request: ProviderRequest,
): Promise<http.IncomingMessage> {
  try {
    const target = new URL(url);
    const { search } = parseBaseUrl(endpoint.baseUrl).url;
    if (search) target.search = [search.slice(1), target.search.slice(1)].filter(Boolean).join("&");
    const response = await sendRequest(target, buildHeaders(endpoint), request);
    if ((response.statusCode ?? 0) >= 300) throw await readErrorResponse(response, endpoint);
    return response;
  } catch (error) {
    throw toModelError(error, endpoint);
  }
}

/**
 * Sends a GET request, or a POST request if `body` is set. Returns the parsed response, or undefined if it is not
 * complete JSON. Throws `ModelError` if the connection fails or the status is 300 or more.
 */
export async function fetchJson(
  endpoint: ModelEndpoint,
  url: string,
  timeoutMs: number,
  body?: object,
): Promise<unknown> {
  const response = await sendProviderRequest(endpoint, url, {
    body: body && [Buffer.from(JSON.stringify(body))],
    signal: AbortSignal.timeout(timeoutMs),
  });
  // Each caller validates the result, and reports undefined as an invalid response.
  return json(response).catch(() => undefined);
}
