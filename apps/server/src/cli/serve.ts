import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { AppError, createCommandSender, getErrorMessage } from "@glassbox/protocol";
import { type AppServer, openApp } from "../app.ts";
import { tryLockFile } from "../file-lock.ts";
import type { LogError } from "../logger.ts";
import { type Environment, readEnvironment } from "../settings/environment.ts";
import { connectToServer } from "./connection.ts";
import { renderQrCode } from "./qr-code.ts";
import { HANDOVER_SIGNAL, readServerFile, writeServerFile } from "./server-file.ts";
import { onTerminationSignal } from "./signals.ts";

const HANDOVER_POLL_MS = 20;
const HEAP_FLAG_DELAY_MS = 2000;

interface ServeFlags {
  port: number;
  lan?: boolean;
  open: boolean;
  link: boolean;
}

interface StartServerOptions {
  port: number;
  lan: boolean;
  directory?: string;
  isEmbedded?: boolean;
}

/** Disposing of it stops the server, and releases the home. */
export interface RunningServer extends AsyncDisposable {
  server: AppServer;
  logError: LogError;
  hasRunningTurn(): Promise<boolean>;
  /** Starts `AppServer.warmUp` in the background. */
  warmUp(): void;
}

/** Throws if another server runs on `home`, even one that is suspended or still starting. */
async function lockHome(home: string): Promise<Disposable> {
  const lock = tryLockFile(join(home, "server.lock"));
  const serverFile = readServerFile(home);
  // A server of release 0.1.0 takes no lock, so it is detected by connecting to it.
  await using connection = lock && serverFile && (await connectToServer(serverFile));
  if (lock && !connection) return lock;
  lock?.[Symbol.dispose]();
  if (!serverFile) throw new AppError("home_locked", { home });
  throw new AppError("server_already_running", { port: serverFile.port, pid: serverFile.pid });
}

async function openBrowser(server: AppServer): Promise<void> {
  const { default: open } = await import("open");
  await open(await server.createBrowserLink());
}

function printAddresses({ workspace, ownerLink, listSharedOrigins }: AppServer, { lan, link }: ServeFlags): void {
  const signInHint = link ? `Open this link to sign in:\n\n  ${ownerLink}` : "Run `glassbox link` to sign in.";
  console.log(`Glassbox is ready${workspace ? ` in ${workspace.path}` : ""}. ${signInHint}\n`);
  const origins = listSharedOrigins();
  if (origins[0]) {
    // The QR code contains no key, because other people can often see a terminal.
    console.log(`Teammates can connect at:\n\n  ${origins.join("\n  ")}\n\n${renderQrCode(origins[0])}\n`);
    console.log("Each needs an invitation: use Share in the page, or glassbox invite.\n");
  } else if (lan) console.log("This machine has no network address, so nobody else can connect yet.\n");
}

/** Asks an editor's process that runs the server on `home` to stop it, and waits until it has. */
async function claimHome(home: string): Promise<void> {
  const serverFile = readServerFile(home);
  // Only a server that accepts the key proves that the file's process id has not been reused.
  await using connection = serverFile?.isEmbedded ? await connectToServer(serverFile) : undefined;
  if (!serverFile || !connection) return;
  console.error("An editor is running Glassbox on this home. Taking over once its running turns have ended.");
  process.kill(serverFile.pid, HANDOVER_SIGNAL);
  while (readServerFile(home)?.pid === serverFile.pid) await setTimeout(HANDOVER_POLL_MS);
}

export async function startServer(
  environment: Environment,
  { isEmbedded, ...options }: StartServerOptions,
): Promise<RunningServer> {
  await using cleanup = new AsyncDisposableStack();
  cleanup.use(await lockHome(environment.home));
  // Deleted last but for the lock, so that a process that waits for its deletion can take the lock.
  const serverFileCleanup = cleanup.use(new DisposableStack());
  const app = cleanup.use(await openApp(environment));
  const { logger } = app;
  process.on("uncaughtExceptionMonitor", (error, origin) => logger.logError(error, origin));
  app.events.on("sandboxFailed", ({ cause, hint }) =>
    console.error(
      `No sandbox is available, so every command needs the owner's approval. ${cause.message}\n${hint.message}`,
    ),
  );

  const server = await app.serve({ ...options, startsSandbox: true });
  const { port, secure, ownerKey: key } = server;
  serverFileCleanup.use(writeServerFile(environment.home, { pid: process.pid, port, key, secure, isEmbedded }));
  logger.info({ event: "started", port, lan: options.lan, secure });
  cleanup.defer(() => logger.info({ event: "stopped" }));

  const send = createCommandSender((command) => app.dispatchAsOwner({ id: randomUUID(), command }));
  const resources = cleanup.move();
  return {
    server,
    logError: logger.logError,
    hasRunningTurn: async () => (await send({ type: "chat.list" })).some(({ running }) => running),
    warmUp() {
      server
        .warmUp()
        .catch((error: unknown) => {
          logger.logError(error, "warm up");
          console.error(getErrorMessage(error));
        })
        // By default, V8 lets a busy heap grow to four times its live size, and does not shrink it when idle. Code
        // that is loaded after a flag has changed cannot use its code cache.
        .finally(() => setTimeout(HEAP_FLAG_DELAY_MS, undefined, { ref: false }))
        .then(() => setFlagsFromString("--heap-growing-percent=50"));
    },
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** Serves the app until a termination signal arrives. */
export async function runServer(directory: string | undefined, flags: ServeFlags): Promise<void> {
  const { port, lan = false, open } = flags;
  const environment = readEnvironment();
  await claimHome(environment.home);
  await using running = await startServer(environment, { port, lan, directory });
  const terminated = new Promise<void>((resolve) => onTerminationSignal(resolve));
  printAddresses(running.server, flags);
  // If no browser opens, the user has the printed link.
  if (open) openBrowser(running.server).catch((error: unknown) => running.logError(error, "open a browser"));
  running.warmUp();
  await terminated;
}
