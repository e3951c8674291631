// Starts and stops the agents that install-peers.ts installs.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { rgPath } from "@vscode/ripgrep";
import type { TestEnv } from "../../support/test-env.ts";

export type PeerProcess = ChildProcessByStdio<Writable, Readable, null>;

/** Runs a command in a network namespace that has only loopback. */
export const OFFLINE_BWRAP_FLAGS = ["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"];

export const resolvePeerPath = (path: string): string => join(process.env.PEER_MODULES_DIRECTORY ?? "", path);

/** A peer has no sandbox, so a real model's commands are limited to the test's directory and see no other process. */
function buildSandboxCommand({ tempDir: { root }, workspace }: TestEnv): string[] {
  if (!process.env.PEER_NEEDS_SANDBOX) return [];
  const flags = "--ro-bind / / --dev /dev --unshare-pid --proc /proc --die-with-parent".split(" ");
  return [
    "bwrap",
    ...flags,
    ...[root, workspace.root].flatMap((path) => ["--bind", path, path]),
    "--setenv",
    "TMPDIR",
    root,
  ];
}

/** Puts ripgrep on PATH, because a peer cannot download it without a network. */
export function spawnPeer(testEnv: TestEnv, program: string, args: string[], extraEnv: object): PeerProcess {
  const env = {
    HOME: testEnv.env.HOME,
    PATH: `${dirname(rgPath)}:${process.env.PATH}`,
    ...extraEnv,
  };
  const [file = program, ...fileArgs] = [...buildSandboxCommand(testEnv), program, ...args];
  const child = spawn(file, fileArgs, { cwd: testEnv.workspace.root, env, stdio: ["pipe", "pipe", "inherit"] });
  process.on("exit", () => child.kill("SIGKILL")).setMaxListeners(0);
  return child;
}

export async function killPeer(child: PeerProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}
