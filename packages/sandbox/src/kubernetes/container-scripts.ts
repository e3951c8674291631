// The bash scripts that start a container's processes. The containers of a pod share one localhost, so every process of
// the `read-only` container gets a seccomp filter that keeps it from the servers of the others.
import type { PodContainer } from "./pod-file.ts";

export const PROGRAM_DIRECTORY = "/glassbox/programs";

/** PID 1 reads a pipe that never has data, because the image may have no `sleep`. Meanwhile bash reaps orphans. */
const INIT_SCRIPT = "while :; do read -r <> <(:); done";
const LAUNCH_SCRIPT = 'exec node "$0"';

/** SIGUSR1 would open the inspector of the supervisor, which has no filter. */
const isolateNetwork = (mode: "deny" | "loopback", script: string): string =>
  `exec node --experimental-ffi --no-warnings --disable-sigusr1 ${PROGRAM_DIRECTORY}/isolate-network.mjs ${mode} "$BASH" -c ${JSON.stringify(script).replaceAll("$", "\\$")} "$0"`;

/** PID 1 gets a filter too, since a command could trace it. The signal tells it that the filter's program is there. */
export const buildInitScript = (container: PodContainer): string =>
  container === "read-only" ? `trap '${isolateNetwork("deny", INIT_SCRIPT)}' USR2; ${INIT_SCRIPT}` : INIT_SCRIPT;

/** The result runs the Node script `$0`. */
export const buildLaunchScript = (container: PodContainer): string =>
  container === "read-only" ? isolateNetwork("loopback", `kill -USR2 1; ${LAUNCH_SCRIPT}`) : LAUNCH_SCRIPT;
