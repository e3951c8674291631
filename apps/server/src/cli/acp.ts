// The detached process of `glassbox acp`: connects an editor to the server on this home. If there is none, this process runs one.
import { Socket } from "node:net";
import { Readable, Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { ndJsonStream } from "@agentclientprotocol/sdk";
import { getErrorMessage, isAppError } from "@glassbox/protocol";
import pLimit from "p-limit";
import type { ServerConnection } from "../commands/connection.ts";
import { type Environment, readEnvironment } from "../settings/environment.ts";
import { serveEditor } from "../transports/acp/agent.ts";
import type { ConnectToServer } from "../transports/acp/command-channel.ts";
import { RELAY_DESCRIPTOR } from "./acp-relay.ts";
import { connectToServer } from "./connection.ts";
import type { RunningServer } from "./serve.ts";
import { HANDOVER_SIGNAL, readServerFile } from "./server-file.ts";
import { onTerminationSignal } from "./signals.ts";

const RETRY_INTERVAL_MS = 200;
const MAX_ATTEMPT_COUNT = 50;
/** Longer than a page takes to reload. */
const IDLE_TIMEOUT_MS = 3000;

function printError(error: unknown): void {
  console.error(`glassbox: ${getErrorMessage(error)}`);
}

/** If `port` is in use, any other will do, since the user opens the page by a link. */
async function startEmbeddedServer(environment: Environment, port: number): Promise<RunningServer> {
  const { startServer } = await import("./serve.ts");
  const options = { port, lan: false, isEmbedded: true };
  return startServer(environment, options).catch((error: unknown) => {
    if (!isAppError(error, "port_in_use")) throw error;
    return startServer(environment, { ...options, port: 0 });
  });
}

export async function runEditorAgent(port: number): Promise<void> {
  // Nothing reads it once the relay has exited.
  process.stderr.on("error", () => {});
  const environment = readEnvironment();
  const mutex = pLimit(1);
  let embedded: RunningServer | undefined;

  const connectIfRunning = async (...args: Parameters<ConnectToServer>): Promise<ServerConnection | undefined> => {
    const serverFile = readServerFile(environment.home);
    return serverFile && connectToServer(serverFile, ...args);
  };

  async function isServerRunning(): Promise<boolean> {
    await using connection = await connectIfRunning();
    return Boolean(connection);
  }

  /** Another process can hold the home's lock while its server is starting or stopping. */
  const connect: ConnectToServer = (onEvents) =>
    mutex(async () => {
      for (let attemptCount = 1; ; attemptCount++) {
        const connection = await connectIfRunning(onEvents);
        if (connection) return connection;
        try {
          embedded = await startEmbeddedServer(environment, port);
          embedded.warmUp();
        } catch (error) {
          const isLocked = isAppError(error, "home_locked") || isAppError(error, "server_already_running");
          if (!isLocked || attemptCount >= MAX_ATTEMPT_COUNT) throw error;
          await setTimeout(RETRY_INTERVAL_MS);
        }
      }
    });

  const stopServer = (): Promise<void> =>
    mutex(async () => {
      await embedded?.[Symbol.asyncDispose]();
      embedded = undefined;
    });

  async function releaseHome(): Promise<void> {
    const server = embedded;
    while (await server?.hasRunningTurn()) await setTimeout(RETRY_INTERVAL_MS);
    if (server === embedded) await stopServer();
  }

  const isServerInUse = (): Promise<boolean> =>
    mutex(async () => Boolean(embedded && (embedded.server.countClients() || (await embedded.hasRunningTurn()))));

  const termination = new AbortController();
  const socket = new Socket({ fd: RELAY_DESCRIPTOR, allowHalfOpen: true });

  /** Lets the relay exit, and serves the other clients and turns for as long as there are any. */
  async function serveUntilIdle(): Promise<void> {
    // The editor's own connections are still closing.
    if (embedded) await setTimeout(RETRY_INTERVAL_MS);
    if (!(await isServerInUse())) return;
    socket.destroy();
    for (let idleMs = 0; embedded && idleMs < IDLE_TIMEOUT_MS && !termination.signal.aborted;) {
      await setTimeout(RETRY_INTERVAL_MS);
      idleMs = (await isServerInUse()) ? 0 : idleMs + RETRY_INTERVAL_MS;
    }
  }

  process.on(HANDOVER_SIGNAL, () => releaseHome().catch(printError));
  onTerminationSignal(() => {
    termination.abort();
    socket.destroy();
  });
  const stream = ndJsonStream(Writable.toWeb(socket), Readable.toWeb(socket));
  await serveEditor(stream, { connect, isServerRunning }, printError).then(serveUntilIdle).finally(stopServer);
}
