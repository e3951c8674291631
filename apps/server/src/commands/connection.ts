// The contract between a transport with persistent connections and the server.
import type { CommandRequest, CommandResponse, ServerMessages, User } from "@glassbox/protocol";

/** The data that is queued for a client and not yet written to the network. */
export interface SendBacklog {
  isLagging(): boolean;
  /** Resolves once `isLagging()` is false. */
  waitForDrain(): Promise<void>;
}

/** The transport's side of one connection. */
export interface ClientChannel {
  send<Name extends keyof ServerMessages>(name: Name, ...payload: Parameters<ServerMessages[Name]>): void;
  backlog: SendBacklog;
  /** Returns the connection's user with their current access, or undefined if the session has ended. */
  reauthenticate(): Promise<User | undefined>;
  disconnect(): void;
}

/** The server's side of one connection. */
export interface ClientSession {
  dispatch(request: unknown): Promise<CommandResponse>;
  /** A client that has stopped answering heartbeats is omitted from presence. */
  setResponsive(isResponsive: boolean): void;
  /** Ends the connection's subscriptions. The transport calls it on disconnect. */
  close(): void;
}

/** A client's side of one connection. */
export interface ServerConnection extends AsyncDisposable {
  send(request: CommandRequest): Promise<CommandResponse>;
  /** Rejects if the connection is lost. */
  lost: Promise<never>;
}

export type OpenSession = (user: User, channel: ClientChannel) => ClientSession;
