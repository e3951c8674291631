// Relays HTTP requests and WebSockets through tunnels into a sandbox.
import { type ClientRequest, request as createRequest, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { AppError, isAppError } from "@glassbox/protocol";
import { joinStreams } from "@glassbox/runner-protocol";
import { type PreviewRoute, type ResponseHeaders, rewriteRequestHeaders, rewriteResponseHeaders } from "./headers.ts";
import { createScriptInjector } from "./page-script.ts";
import { TunnelAgent, type TunnelConnector } from "./tunnel-agent.ts";

const REQUEST_TIMEOUT_STATUS = 408;

export interface Relay {
  relayRequest(request: IncomingMessage, response: ServerResponse, route: PreviewRoute): void;
  relayUpgrade(request: IncomingMessage, socket: Duplex, route: PreviewRoute): void;
}

const isRepeatable = ({ method, headers }: IncomingMessage): boolean =>
  method === "GET" && !(headers["content-length"] || headers["transfer-encoding"] || headers.upgrade);

function canInjectScript(request: IncomingMessage, { headers, statusCode }: IncomingMessage): boolean {
  const isHtml = request.headers.accept?.includes("text/html") && headers["content-type"]?.startsWith("text/html");
  return Boolean(isHtml) && !headers["content-encoding"] && statusCode !== 206;
}

function formatHeaderLines(headers: ResponseHeaders): string {
  return Object.entries(headers)
    .flatMap(([name, values]) => [values ?? []].flat().map((value) => `${name}: ${value}\r\n`))
    .join("");
}

export function sendPlainError(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" }).end(text);
}

function sendBadGateway(response: ServerResponse, error: unknown): void {
  sendPlainError(response, 502, (isAppError(error) ? error : new AppError("preview_response_invalid")).message);
}

function relayResponse(upstreamResponse: IncomingMessage, response: ServerResponse, route: PreviewRoute): void {
  const headers = rewriteResponseHeaders(upstreamResponse.headers, route);
  const injectsScript = canInjectScript(response.req, upstreamResponse);
  if (injectsScript) delete headers["content-length"];
  try {
    response.writeHead(upstreamResponse.statusCode ?? 502, headers).flushHeaders();
  } catch (error) {
    // The app sent a status or a header that Node refuses to write.
    sendBadGateway(response, error);
    return;
  }
  upstreamResponse.on("error", () => response.destroy());
  (injectsScript ? upstreamResponse.pipe(createScriptInjector()) : upstreamResponse).pipe(response);
}

export function createRelay(connect: TunnelConnector): Relay {
  // The app can close an idle tunnel at any time, so only a request that can be repeated reuses one.
  const reusingAgent = new TunnelAgent(connect, true);
  const singleUseAgent = new TunnelAgent(connect, false);

  const createUpstreamRequest = (request: IncomingMessage, route: PreviewRoute): ClientRequest =>
    createRequest({
      method: request.method,
      port: route.targetPort,
      path: route.path,
      headers: rewriteRequestHeaders(request.headers, route),
      agent: isRepeatable(request) ? reusingAgent : singleUseAgent,
    });

  function relayRequest(request: IncomingMessage, response: ServerResponse, route: PreviewRoute): void {
    if (response.destroyed) return;
    let hasBeenRepeated = false;
    const upstreamRequest = createUpstreamRequest(request, route)
      .on("response", (upstreamResponse) => {
        // Some servers send this status when they close an idle connection.
        if (upstreamRequest.reusedSocket && upstreamResponse.statusCode === REQUEST_TIMEOUT_STATUS) {
          hasBeenRepeated = true;
          upstreamResponse.destroy();
          relayRequest(request, response, route);
        } else relayResponse(upstreamResponse, response, route);
      })
      .on("error", (error) => {
        // If the response has started and is incomplete, it emits an error too.
        if (response.headersSent || hasBeenRepeated) return;
        if (upstreamRequest.reusedSocket) relayRequest(request, response, route);
        else sendBadGateway(response, error);
      });
    response.on("close", () => {
      // This has no effect on a tunnel that is idle again.
      upstreamRequest.destroy();
      // A browser shows an early response only after it has sent the whole body.
      request.unpipe().resume();
    });
    if (isRepeatable(request)) upstreamRequest.end();
    else request.pipe(upstreamRequest);
  }

  function relayUpgrade(request: IncomingMessage, socket: Duplex, route: PreviewRoute): void {
    if (socket.destroyed) return;
    const closeSocket = (): void => void socket.destroy();
    const upstreamRequest = createUpstreamRequest(request, route)
      .on("error", closeSocket)
      .on("response", closeSocket)
      .on("upgrade", (upstreamResponse, tunnel, head) => {
        const headers = { ...rewriteResponseHeaders(upstreamResponse.headers, route), connection: "Upgrade" };
        socket.write(`HTTP/1.1 101 Switching Protocols\r\n${formatHeaderLines(headers)}\r\n`, "latin1");
        socket.write(head);
        joinStreams(socket, tunnel);
      });
    socket.on("close", () => upstreamRequest.destroy());
    upstreamRequest.end();
  }

  return { relayRequest, relayUpgrade };
}
