// The process that an editor starts. Editors end it with SIGKILL, some with its process group or its descendants, so it
// only relays bytes to a detached process. That one can still stop the editor's turns, and keep serving other clients.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { finished } from "node:stream/promises";
import { onTerminationSignal } from "./signals.ts";

/** The detached process's socket to the relay. */
export const RELAY_DESCRIPTOR = 3;

/** Returns the exit code, which is 1 if the detached process disconnected before the editor did. */
export async function relayToDetachedAgent(): Promise<number> {
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1), "--detached"];
  // The shell exits at once, so that the agent is no descendant of this process.
  const child = spawn("/bin/sh", ["-c", '"$@" &', "sh", ...command], {
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const socket = child.stdio[RELAY_DESCRIPTOR] as Socket;
  child.stderr?.pipe(process.stderr);
  process.stdin.pipe(socket).pipe(process.stdout);
  let isEditorClosed = false;
  function handleEditorClose(): void {
    isEditorClosed = true;
    process.stdin.unpipe(socket);
    socket.end();
  }
  process.stdin.on("end", handleEditorClose);
  onTerminationSignal(handleEditorClose);
  await once(socket, "end").catch(() => {});
  if (isEditorClosed) return 0;
  // The cause is the last thing that the agent printed.
  await finished(child.stderr as Socket);
  return 1;
}
