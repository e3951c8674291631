// The process of one language server, and the JSON-RPC connection to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, getErrorMessage } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import pTimeout from "p-timeout";
import { raceSignal } from "race-signal";
import { createMessageConnection, type MessageConnection, ResponseError } from "vscode-jsonrpc/node";
import { wrapWithCloseScript } from "../terminals/descriptors.ts";
import type { SendRequest, ServerLaunch } from "./definitions/definition.ts";
import { createProjectMirror, rebaseUris } from "./project-mirror.ts";

/** A server that leaves a request unanswered for this long is stopped. */
const REQUEST_TIMEOUT_MS = 120_000;
/** `RequestCancelled`, `ContentModified` and `ServerCancelled`: the server was processing a change. */
const RETRYABLE_CODES = [-32800, -32801, -32802];
const RETRY_DELAY_MS = 50;
/** Bounds the wait for stderr after an exit, because a child of the server can hold the pipe open. */
const DRAIN_TIMEOUT_MS = 1000;
const MAX_STDERR_LENGTH = 500;

export interface ServerConnection extends Pick<MessageConnection, "onRequest" | "onNotification"> {
  sendRequest: SendRequest;
  sendNotification(method: string, params: object): Promise<void>;
  /** Aborts with an `AppError` when the server exits or is stopped. */
  signal: AbortSignal;
  stop(): void;
}

const isWritable = (path: string): boolean => tryOrDefault(() => accessSync(path, constants.W_OK) === undefined, false);

/** `launch.env` is the whole environment. */
export function openConnection(name: string, launch: ServerLaunch): ServerConnection {
  const { directory, command, dataDirectoryOption, buildFileNames, files = {}, env } = launch;
  for (const [path, text] of Object.entries(files)) writeFileSync(path, text);
  const [program = "", ...args] = command;
  const tempDirectory = dataDirectoryOption && mkdtempSync(join(env?.TMPDIR ?? tmpdir(), "language-server-"));
  if (tempDirectory) args.push(dataDirectoryOption, join(tempDirectory, "data"));
  const mirror =
    tempDirectory && buildFileNames && !isWritable(directory) && join(tempDirectory, "mirror", basename(directory));
  if (mirror) createProjectMirror(directory, mirror, buildFileNames);
  const toServerParams = <Params>(params: Params): Params => (mirror ? rebaseUris(params, directory, mirror) : params);
  const child = spawn(...wrapWithCloseScript(program, args), { cwd: mirror || directory, env, detached: true });
  const connection = createMessageConnection(child.stdout, child.stdin, undefined, {
    messageStrategy: {
      handleMessage: (message, next) => next(mirror ? rebaseUris(message, mirror, directory) : message),
    },
  });
  const controller = new AbortController();
  const { signal } = controller;
  let stderr = "";

  function stopServer(reason: string): void {
    if (signal.aborted) return;
    controller.abort(new AppError("language_server_failed", { name, reason }));
    connection.dispose();
    // This fails if the process group has already exited.
    tryOrDefault(() => child.pid && process.kill(-child.pid, "SIGKILL"));
    if (tempDirectory) rm(tempDirectory, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }

  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-MAX_STDERR_LENGTH);
  });
  const stderrClosed = new Promise((resolve) => child.stderr.on("close", resolve));
  child.on("error", (error) => stopServer(error.message));
  child.on("exit", async (code, signalName) => {
    await pTimeout(stderrClosed, { milliseconds: DRAIN_TIMEOUT_MS, message: false });
    stopServer(`exit status ${code ?? signalName}. ${stderr}`.trim());
  });
  // A write to a server that has exited causes EPIPE, and the exit is reported above.
  child.stdin.on("error", () => {});
  connection.listen();

  async function sendMessage<Result>(send: () => Promise<Result>): Promise<Result> {
    using _timer = setTimeout(stopServer, REQUEST_TIMEOUT_MS, `no response within ${REQUEST_TIMEOUT_MS / 1000} s`);
    for (;;) {
      try {
        return await raceSignal(send(), signal);
      } catch (cause) {
        // A failed write means that the server has exited, and its exit has the reason.
        if (!child.stdin.writable && !signal.aborted)
          await once(signal, "abort", { signal: AbortSignal.timeout(2 * DRAIN_TIMEOUT_MS) }).catch(() => {});
        signal.throwIfAborted();
        if (!(cause instanceof ResponseError && RETRYABLE_CODES.includes(cause.code)))
          throw new AppError("language_server_failed", { name, reason: getErrorMessage(cause) }, { cause });
        await sleep(RETRY_DELAY_MS);
      }
    }
  }

  return {
    onRequest: connection.onRequest,
    onNotification: connection.onNotification,
    sendRequest: (method, params) => sendMessage(() => connection.sendRequest(method, toServerParams(params))),
    sendNotification: (method, params) =>
      sendMessage(() => connection.sendNotification(method, toServerParams(params))),
    signal,
    stop: () => stopServer("it was stopped, because its configuration changed or it was idle"),
  };
}
