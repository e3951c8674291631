// One interactive shell: pseudoterminal -> flow control -> masker -> screen -> readers.
import { EventEmitter, once } from "node:events";
import { formatNotice, type TerminalOutput, type TerminalSize } from "@glassbox/protocol";
import type { RpcParams, RunnerConfig, TerminalEvent } from "@glassbox/runner-protocol";
import {
  COMMAND_ID_VARIABLE,
  createProcessTree,
  HAS_PROC_FILESYSTEM,
  type ProcessTree,
  tryOrDefault,
} from "@glassbox/system";
import pTimeout from "p-timeout";
import { excludedProcessTrees } from "../commands/proc-filesystem.ts";
import type { MonitoredCommand } from "../commands/resource-monitor.ts";
import { buildLimitScript } from "../commands/shell-launcher.ts";
import { createGitOutputObserver } from "../secrets/git-output.ts";
import type { SecretRegistry } from "../secrets/secret-registry.ts";
import { createTerminalMasker } from "../secrets/terminal-masker.ts";
import { buildCloseScript } from "./descriptors.ts";
import { createFlowControl } from "./flow-control.ts";
import { type GitBridge, openGitBridge } from "./git-bridge.ts";
import { type Pty, startPty } from "./pty.ts";
import { createScreen } from "./screen.ts";

/** Bounds the wait for output after the shell exits, because a background job can hold the terminal open. */
const DRAIN_TIMEOUT_MS = 200;
/** A shell that runs nothing is ended after this long without a reader. */
const IDLE_TIMEOUT_MS = 12 * 60 * 60_000;

/** The history is not saved, because every chat's commands can read the sandbox's home directory. */
const STARTUP_SCRIPT = String.raw`unset HISTFILE; PS1='\[\e[1;34m\]\W\[\e[0m\] \$ '`;

export interface Terminal extends MonitoredCommand, Pick<ProcessTree, "listPorts">, Disposable {
  startedAt: number;
  /** Resolves when the shell and its jobs have ended. */
  exited: Promise<void>;
  isRunning(): boolean;
  write(text: string): void;
  /** Adds `text` to the output, as if a process had written it. */
  print(text: string): void;
  resize(size: TerminalSize): void;
  /** Waits until there is output after `offset`, the size changes, the shell exits or `signal` aborts. */
  read(offset: number | undefined, signal?: AbortSignal): Promise<TerminalOutput>;
  git: GitBridge;
  /** When a key was last typed or, if processes cannot be inspected, output last arrived. */
  getActiveAt(): number;
}

export async function startTerminal(
  { id, env, size, startsPaused }: RpcParams["openTerminal"],
  { root, limits, ptyDirectory, isSandboxed }: RunnerConfig,
  secrets: SecretRegistry,
  onEvent: (event: TerminalEvent) => void,
): Promise<Terminal> {
  using resources = new DisposableStack();
  const updates = new EventEmitter().setMaxListeners(0);
  let observer = createGitOutputObserver(secrets, []);
  const git = resources.use(
    await openGitBridge(
      () => pty.pid,
      (event) => {
        if (event.kind === "git") observer = createGitOutputObserver(secrets, ["git", ...event.args]);
        onEvent(event);
      },
    ),
  );
  // Other processes can read a shell's initial environment, so the startup script, which has the git token, leaves it.
  const launchScript = `export -n GLASSBOX_STARTUP; ${buildCloseScript()}${limits ? buildLimitScript(limits) : ""}exec bash --rcfile <(printf %s "$GLASSBOX_STARTUP") -i`;
  const GLASSBOX_STARTUP = `${STARTUP_SCRIPT}\n${isSandboxed ? git.script : ""}\n${startsPaused ? "read -rsn1" : ""}\n`;
  const pty: Pty = startPty({
    argv: ["bash", "--norc", "-c", launchScript],
    env: { LANG: "C.UTF-8", ...process.env, ...env, GLASSBOX_STARTUP, [COMMAND_ID_VARIABLE]: id },
    cwd: root,
    size,
    ptyDirectory,
  });
  resources.move();
  const processTree = createProcessTree(pty.pid, id);
  excludedProcessTrees.add(processTree);
  const screen = createScreen(size, (reply) => void tryOrDefault(() => pty.write(reply)));
  let exitCode: number | null = null;
  let activeAt = 0;
  const flow = createFlowControl(pty.output, screen.getEndOffset);

  function appendOutput(text: string): void {
    screen.write(text);
    updates.emit("update");
  }

  const masker = createTerminalMasker({
    getMasker: secrets.getMasker,
    observeLines: (text) => observer.observeLines(text),
    onOutput: appendOutput,
  });
  pty.output.on("data", (chunk: string) => {
    if (!HAS_PROC_FILESYSTEM) activeAt = Date.now();
    masker.write(chunk);
    flow.recordChunk(chunk.length);
  });
  const outputClosed = new Promise((resolve) => pty.output.once("close", resolve));
  const idleTimer = setTimeout(
    () => (processTree.listPids().length > 1 ? idleTimer.refresh() : processTree.kill()),
    IDLE_TIMEOUT_MS,
  ).unref();

  const exited = pty.exited.then(async (code) => {
    // Only the kernel's buffer is left, which must not wait for a slow reader.
    pty.output.on("pause", () => pty.output.resume()).resume();
    await pTimeout(outputClosed, { milliseconds: DRAIN_TIMEOUT_MS, message: false });
    pty.output.destroy();
    await processTree.terminate();
    excludedProcessTrees.delete(processTree);
    clearTimeout(idleTimer);
    git[Symbol.dispose]();
    masker.end();
    exitCode = code;
    updates.emit("update");
  });

  return {
    ...processTree,
    startedAt: Date.now(),
    exited,
    git,
    isRunning: () => exitCode === null,
    getActiveAt: () => activeAt,
    print: (text) => masker.write(text),
    addNotice: (notice) => appendOutput(`\r\n${formatNotice(notice)}\r\n`),

    write(text) {
      activeAt = Date.now();
      // The previous command may have created a file with secrets.
      if (text.includes("\r")) secrets.scanIfDue();
      masker.expectEcho(text);
      pty.write(text);
      flow.expectEcho();
    },

    resize(newSize) {
      pty.resize(newSize);
      screen.resize(newSize);
      updates.emit("update");
    },

    async read(offset, signal) {
      if (exitCode === null) idleTimer.refresh();
      if (offset !== undefined) flow.acknowledge(offset);
      // An abort is the host's timeout, and gets an empty result.
      if (exitCode === null && offset === screen.getEndOffset())
        await once(updates, "update", { signal }).catch(() => {});
      const output = screen.read(offset);
      return { ...output, exitCode: output.offset === screen.getEndOffset() ? exitCode : null };
    },

    [Symbol.dispose]() {
      // An interactive shell ignores SIGTERM. On SIGHUP, it ends its jobs.
      if (exitCode === null) tryOrDefault(() => process.kill(pty.pid, "SIGHUP"));
      if (exitCode === null) void processTree.terminate();
    },
  };
}
