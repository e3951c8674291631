import {
  type ClientMessages,
  type Command,
  type CommandResponse,
  type CommandResults,
  MAX_COMMAND_BYTES,
  type ServerMessages,
} from "@glassbox/protocol";
import { t } from "i18next";
import { nanoid } from "nanoid";
import { io, type Socket } from "socket.io-client";
import { getBrowserKey } from "./browser-key.ts";
import { CommandError, PageError } from "./errors.ts";

/** An upper bound on what Socket.IO's framing adds to a request. */
const FRAMING_BYTES = 100;
const LARGE_COMMAND_BYTES = 1e6;
const MAX_LARGE_COMMAND_ATTEMPTS = 3;

export const socket: Socket<ServerMessages, ClientMessages> = io({
  autoConnect: false,
  auth: (sendAuth) => sendAuth({ browserKey: getBrowserKey() }),
  transports: ["websocket", "polling"],
  tryAllTransports: true,
  reconnectionDelay: 300,
  reconnectionDelayMax: 2000,
});

/** The send callback of each command that has no response yet, with the command's size in bytes. */
const pendingSends = new Map<() => void, number>();

export const getPendingBytes = (): number => [...pendingSends.values()].reduce((sum, size) => sum + size, 0);

socket.on("connect", () => {
  for (const sendRequest of pendingSends.keys()) sendRequest();
});

/**
 * Sends `command` and resolves with its result, or rejects with a `CommandError`. Until it has a response, the command
 * is sent again on every reconnect; the server deduplicates by request id.
 */
export function sendCommand<Sent extends Command>(command: Sent): Promise<CommandResults[Sent["type"]]> {
  return new Promise((resolve, reject) => {
    const request = { id: nanoid(), command };
    // The server closes the connection on an oversized message, which would cause an endless resend loop.
    const { size } = new Blob([JSON.stringify(request)]);
    if (size > MAX_COMMAND_BYTES - FRAMING_BYTES)
      throw new PageError(t("connection.tooLarge", { megabytes: MAX_COMMAND_BYTES / 2 ** 20 }));

    let attemptCount = 0;
    function sendRequest(): void {
      // On a slow network, a large command may itself be the cause of the disconnects.
      if (size > LARGE_COMMAND_BYTES && ++attemptCount > MAX_LARGE_COMMAND_ATTEMPTS) {
        pendingSends.delete(sendRequest);
        reject(new PageError(t("connection.sendFailed")));
        return;
      }
      socket.emit("command", request, (response) => {
        pendingSends.delete(sendRequest);
        if (response.ok) resolve(response.result as CommandResults[Sent["type"]]);
        else reject(new CommandError(response));
      });
    }
    pendingSends.set(sendRequest, size);
    if (socket.connected) sendRequest();
  });
}

/**
 * Sends a command whose effect lasts only as long as the current connection, such as `chat.watch`. Does nothing while
 * disconnected: the caller sends a new command on `connect`.
 */
export function sendIfConnected(command: Command, onResponse: (response: CommandResponse) => void = () => {}): void {
  if (socket.connected) socket.emit("command", { id: nanoid(), command }, onResponse);
}
