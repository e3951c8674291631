// Runs a process in a container, with its standard streams on a WebSocket to the API server.
import { Duplex, PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { Exec, type V1Status } from "@kubernetes/client-node";
import type { RunnerProcess } from "../backends/backend.ts";
import { captureStderr } from "../backends/spawn-runner.ts";
import type { ClusterClient } from "./client.ts";

/** Pings keep a load balancer from closing an idle stream, and detect a connection that was lost without a reset. */
const PING_INTERVAL_MS = 10_000;
const MAX_UNANSWERED_PING_COUNT = 3;

/** The `status` of a process whose stream closed before its exit code arrived. */
export const STREAM_CLOSED = "stream closed";

type ExecSocket = Awaited<ReturnType<Exec["exec"]>>;

function startHeartbeat(socket: ExecSocket): void {
  let unansweredCount = 0;
  const resetCount = (): void => {
    unansweredCount = 0;
  };
  const sendPing = (): void => (unansweredCount++ < MAX_UNANSWERED_PING_COUNT ? socket.ping() : socket.terminate());
  const timer = setInterval(sendPing, PING_INTERVAL_MS).unref();
  socket.on("pong", resetCount).on("message", resetCount);
  socket.once("close", () => clearInterval(timer));
}

function getExitStatus({ status, details }: V1Status): number | string {
  const exitCode = details?.causes?.find(({ reason }) => reason === "ExitCode")?.message;
  if (exitCode) return Number(exitCode);
  // Any other failure is that of a connection between the API server and the container.
  return status === "Success" ? 0 : STREAM_CLOSED;
}

/** The result's `kill` only closes the stream. Kubernetes cannot signal the process. */
export async function startExec(
  { config, namespace, awaitResponse }: ClusterClient,
  podName: string,
  container: string,
  command: string[],
): Promise<RunnerProcess> {
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  const getStderr = captureStderr(stderr);
  const { promise: status, resolve: setStatus } = Promise.withResolvers<number | string>();
  const onStatus = (result: V1Status): void => setStatus(getExitStatus(result));
  const socket = await awaitResponse(
    "create pods/exec",
    new Exec(config).exec(namespace, podName, container, command, stdout, stderr, stdin, false, onStatus),
  );
  startHeartbeat(socket);
  socket.once("close", () => {
    setStatus(STREAM_CLOSED);
    stdout.end();
  });
  return {
    // Node accepts a pair of Node streams here, but its type declarations list only web streams.
    stream: Duplex.from({ readable: stdout, writable: stdin } as never),
    exited: status.then((exitStatus) => ({ status: exitStatus, stderr: getStderr() })),
    kill: () => socket.terminate(),
  };
}

/** Reads the output of `process` until it exits. Throws its `cause`, or else `createError`, unless it succeeded. */
export async function collectOutput(
  { stream, exited }: RunnerProcess,
  createError: (reason: string) => Error,
): Promise<string> {
  const [stdout, { status, stderr, cause }] = await Promise.all([text(stream), exited]);
  if (status !== 0) throw cause ?? createError(stderr || `Exit code ${status}`);
  return stdout.trim();
}
