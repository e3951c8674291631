// The two ways in which the command line reaches the dispatcher: over a running server's socket, or in this process.
import { AppError, type ChatEvent, type ClientMessages, type ServerMessages } from "@glassbox/protocol";
import type { Socket } from "socket.io-client";
import type { ServerConnection } from "../commands/connection.ts";
import type { Environment } from "../settings/environment.ts";
import type { ServerFile } from "./server-file.ts";

const CONNECT_TIMEOUT_MS = 5000;

type EventsListener = (events: ChatEvent[]) => void;

/** Returns undefined if no server accepts the file's key. */
export async function connectToServer(
  { port, key, secure }: ServerFile,
  onEvents?: EventsListener,
): Promise<ServerConnection | undefined> {
  const { io } = await import("socket.io-client");
  const socket: Socket<ServerMessages, ClientMessages> = io(`${secure ? "https" : "http"}://127.0.0.1:${port}`, {
    auth: { token: key },
    transports: ["websocket"],
    reconnection: false,
    timeout: CONNECT_TIMEOUT_MS,
    // The certificate covers the names that teammates use, and this connection stays on loopback.
    rejectUnauthorized: false,
  });
  const isConnected = await new Promise((resolve) => {
    socket.on("connect", () => resolve(true)).on("connect_error", () => resolve(false));
  });
  if (!isConnected) return void socket.close();

  let hasReceivedEvents = false;
  socket.on("events", ({ events, fresh }) => {
    // A fresh batch after a lag repeats the open streams, whose deltas have already been passed on.
    onEvents?.(fresh && hasReceivedEvents ? events.filter((event) => "seq" in event) : events);
    hasReceivedEvents = true;
  });
  const { promise: lost, reject } = Promise.withResolvers<never>();
  socket.on("disconnect", () => reject(new AppError("server_connection_lost")));
  // A disconnect while nothing awaits `lost` must not be an unhandled rejection.
  lost.catch(() => {});
  return {
    lost,
    send: (request) => Promise.race([lost, socket.emitWithAck("command", request)]),
    [Symbol.asyncDispose]: async () => void socket.close(),
  };
}

export async function connectInProcess(environment: Environment, onEvents: EventsListener): Promise<ServerConnection> {
  const app = await (await import("../app.ts")).openApp(environment);
  return {
    lost: new Promise(() => {}),
    send: (request) => app.dispatchAsOwner(request, onEvents),
    [Symbol.asyncDispose]: () => app[Symbol.asyncDispose](),
  };
}
