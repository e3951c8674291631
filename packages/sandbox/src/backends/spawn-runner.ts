import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { Duplex, type Readable } from "node:stream";
import { tryOrDefault } from "@glassbox/system";
import type { RunnerProcess } from "./backend.ts";

const MAX_STDERR_LENGTH = 2000;
const O_CLOEXEC = 0o2000000;

interface SpawnRunnerOptions {
  env: NodeJS.ProcessEnv;
  /** Open files and new pipes that the child gets as descriptors 3 and up. */
  descriptors?: (number | "pipe")[];
  kill(child: ChildProcess): void;
}

let inheritedDescriptors: number[] | undefined;

/**
 * Lists, in ascending order, the descriptors that every child would inherit, such as that of `glassbox 200> file`. Node
 * marks those of its parent close-on-exec only up to the first gap above 15. On macOS it passes none on.
 */
function listInheritedDescriptors(): number[] {
  const isInherited = (name: string): boolean => {
    const flags = tryOrDefault(
      () => readFileSync(`/proc/self/fdinfo/${name}`, "latin1").match(/^flags:\s+(\d+)/m)?.[1],
    );
    return flags !== undefined && !(Number.parseInt(flags, 8) & O_CLOEXEC);
  };
  return tryOrDefault(() => readdirSync("/proc/self/fdinfo"), [])
    .filter(isInherited)
    .map(Number)
    .sort((a, b) => a - b);
}

/** Returns a function that gives the tail of what `stream` has delivered so far. */
export function captureStderr(stream: Readable): () => string {
  let tail = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-MAX_STDERR_LENGTH);
  });
  return () => tail.trim();
}

/** Spawns a program that starts a runner on its stdin and stdout. Rejects if `program` cannot be executed. */
export async function spawnRunner(
  program: string,
  args: string[],
  { env, descriptors = [], kill }: SpawnRunnerOptions,
): Promise<RunnerProcess & { pipes: Duplex[] }> {
  using openFiles = new DisposableStack();
  const stdio: (number | "pipe" | "ignore")[] = ["pipe", "pipe", "pipe", ...descriptors];
  inheritedDescriptors ??= listInheritedDescriptors();
  // Node cannot close a descriptor in the child, but it can replace one.
  for (const descriptor of inheritedDescriptors.filter((candidate) => candidate >= stdio.length)) {
    while (stdio.length < descriptor) stdio.push("ignore");
    stdio.push(openFiles.adopt(openSync("/dev/null", "r"), closeSync));
  }
  const child = spawn(program, args, {
    env,
    cwd: "/",
    stdio,
    // Ctrl-C must reach only the server, so that it can record how the turn ended.
    detached: true,
  }) as ChildProcessWithoutNullStreams;
  await once(child, "spawn");
  const getStderr = captureStderr(child.stderr);
  return {
    // Node accepts a pair of Node streams here, but its type declarations list only web streams.
    stream: Duplex.from({ readable: child.stdout, writable: child.stdin } as never),
    exited: Promise.allSettled([once(child, "exit"), once(child.stderr, "close")]).then(() => ({
      status: child.exitCode ?? child.signalCode ?? "unknown",
      stderr: getStderr(),
    })),
    kill: () => kill(child),
    pipes: child.stdio.slice(3).filter((stream) => stream instanceof Duplex),
  };
}
