import type { Server as HttpServer } from "node:http";
import {
  AppError,
  type ClientMessages,
  HEARTBEAT_INTERVAL_MS,
  isUnexpectedError,
  MAX_COMMAND_BYTES,
  type ServerMessages,
  SILENCE_TIMEOUT_MS,
  type User,
} from "@glassbox/protocol";
import { Server } from "socket.io";
import type { AddressCheck } from "../../auth/addresses.ts";
import type { Credentials } from "../../auth/credentials.ts";
import type { OpenSession } from "../../commands/connection.ts";
import type { LogError } from "../../logger.ts";
import { setSecurityHeaders } from "../security-headers.ts";
import { trackBacklog } from "./backlog.ts";

interface SocketServerDependencies {
  origins: string[];
  checkAddress: AddressCheck;
  credentials: Pick<Credentials, "authenticate" | "reauthenticate">;
  openSession: OpenSession;
  logError: LogError;
}

/** Opens a client session for each authenticated Socket.IO connection. Returns a callback that drops all connections. */
export function attachSocketServer(httpServer: HttpServer, dependencies: SocketServerDependencies): () => void {
  const { origins, checkAddress, credentials, openSession, logError } = dependencies;
  const io = new Server<ClientMessages, ServerMessages, Record<string, never>, { user: User }>(httpServer, {
    serveClient: false,
    maxHttpBufferSize: MAX_COMMAND_BYTES,
    connectTimeout: 10_000,
    pingInterval: HEARTBEAT_INTERVAL_MS,
    // A heartbeat can be queued behind a large upload or a long chat, so a silent connection is not closed early.
    pingTimeout: 120_000,
    cors: { origin: origins, credentials: true },
    allowRequest({ url = "", headers }, decide) {
      // A script tag sends no Origin, so JSONP would let a page on another port use the session cookie.
      const isJsonp = URL.parse(url, "http://host")?.searchParams.has("j") ?? true;
      const reason = isJsonp ? "JSONP is not supported." : checkAddress(headers)?.message;
      decide(reason, !reason);
    },
  });
  io.engine.use(setSecurityHeaders);

  io.use(async (socket, next) => {
    try {
      const user = await credentials.authenticate(socket.request, socket.handshake.auth);
      if (!user) throw new AppError("sign_in_required");
      socket.data.user = user;
    } catch (error) {
      if (isUnexpectedError(error)) logError(error, "authenticate a socket");
      return next(error as Error);
    }
    next();
  });

  io.on("connection", (socket) => {
    const session = openSession(socket.data.user, {
      send: (name, ...payload) => void socket.emit(name, ...payload),
      backlog: trackBacklog(socket.conn),
      reauthenticate: () => credentials.reauthenticate(socket.request, socket.handshake.auth),
      disconnect: () => void socket.disconnect(true),
    });
    const silenceTimer = setTimeout(() => session.setResponsive(false), SILENCE_TIMEOUT_MS).unref();
    function handlePacket(): void {
      silenceTimer.refresh();
      session.setResponsive(true);
    }
    socket.conn.on("packet", handlePacket);
    socket.on("disconnect", () => {
      socket.conn.off("packet", handlePacket);
      clearTimeout(silenceTimer);
      session.close();
    });
    socket.on("command", async (request, respond) => {
      const response = await session.dispatch(request);
      // A client can emit without an acknowledgement callback.
      if (typeof respond === "function") respond(response);
    });
  });

  return () => void io.engine.close();
}
