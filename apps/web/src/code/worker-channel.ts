import type { ChannelOptions } from "birpc";

/** Either end of a worker's message channel: the `Worker`, or its global scope. */
interface MessageEndpoint {
  postMessage(message: unknown): void;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
}

export const createWorkerChannel = (endpoint: MessageEndpoint): ChannelOptions => ({
  post: (message) => endpoint.postMessage(message),
  on: (receive) => endpoint.addEventListener("message", ({ data }) => receive(data)),
});
