// Sends commands over one connection. If the server goes away, the next command connects again.
import { randomUUID } from "node:crypto";
import { type ChatEvent, createCommandSender, type SendCommand } from "@glassbox/protocol";
import type { ServerConnection } from "../../commands/connection.ts";

/** Connects as the owner. `onEvents` receives the events of `chat.watch`. */
export type ConnectToServer = (onEvents?: (events: ChatEvent[]) => void) => Promise<ServerConnection>;

export interface ServerLocator {
  /** Starts a server if none is running. */
  connect: ConnectToServer;
  isServerRunning(): Promise<boolean>;
}

export interface CommandChannel extends AsyncDisposable {
  send: SendCommand;
}

interface ChannelListeners {
  onEvents?(events: ChatEvent[]): void;
  onLost?(error: unknown): void;
}

export function createCommandChannel(connect: ConnectToServer, listeners: ChannelListeners = {}): CommandChannel {
  let connection: Promise<ServerConnection> | undefined;

  function openConnection(): Promise<ServerConnection> {
    const opening = connect(listeners.onEvents);
    opening
      .then(({ lost }) => lost)
      .catch((error: unknown) => {
        connection = undefined;
        listeners.onLost?.(error);
      });
    return opening;
  }

  return {
    send: createCommandSender(async (command) => {
      connection ??= openConnection();
      return (await connection).send({ id: randomUUID(), command });
    }),
    [Symbol.asyncDispose]: async () => (await connection)?.[Symbol.asyncDispose](),
  };
}
