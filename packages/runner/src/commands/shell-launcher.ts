// Starts each command through a wrapper shell. Forking the runner and starting that shell take longer than a short
// command does, so the next command's shell is started while the current command runs.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import type { ResourceLimits } from "@glassbox/runner-protocol";
import { COMMAND_ID_VARIABLE, tryOrDefault } from "@glassbox/system";
import { buildCloseScript } from "../terminals/descriptors.ts";
import { hasOwnPidNamespace } from "./proc-filesystem.ts";

// Node connects a child through sockets, on which `> /dev/stderr` fails. One real pipe fixes that, and preserves the
// order of stdout and stderr. GLASSBOX_OUTPUT names the pipe, so that a program can detect redirection.
const OUTPUT_SCRIPT = "exec > >(exec cat) 2>&1; export GLASSBOX_OUTPUT=/proc/$!/fd/0; ";
/** Runs its standard input once that ends. Without `-N`, bash would read one byte at a time. */
const STANDBY_SCRIPT = 'read -r -N 2000000000; eval "$REPLY"';
const STANDBY_TIMEOUT_MS = 10_000;
/** The names that `export` accepts. Bash's own variables are read-only, or take effect only at its start. */
const EXPORTABLE_NAME = /^(?!BASH|(?:E?UID|PPID|SHELLOPTS|REPLY)$)[A-Za-z_]\w*$/;

/** A process can have this many threads on average before the kernel's limit applies. */
const THREADS_PER_PROCESS = 4;

/**
 * Makes the command the kernel's first choice if the machine runs out of memory, and bounds what it can fork between
 * two samples of the resource monitor. Either setting may be refused, and the monitor still applies then.
 */
export const buildLimitScript = ({ maxProcesses }: ResourceLimits): string =>
  `{ echo 1000 > /proc/self/oom_score_adj; ulimit -u ${Math.max(maxProcesses * THREADS_PER_PROCESS, 8192)}; } 2> /dev/null; `;

type Shell = ChildProcessByStdio<Writable | null, Readable, null>;

interface LaunchOptions {
  id: string;
  argv: string[];
  env?: Record<string, string>;
  workingDirectory: string;
  /** The command's stdin and stdout. The shell's `stdout` then has only stderr, and its descriptor 3 has stdout. */
  stdio?: [stdin: "pipe" | number, stdout: "pipe" | number];
}

/** Resolves to the leader of a new session, which replaces itself with `argv`. */
export type ShellLauncher = (options: LaunchOptions) => Promise<Shell>;

const quoteWords = (words: string[]): string => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");

/** The braces make a truncated script a syntax error. */
function buildStandbyInput({ id, argv, env, workingDirectory }: LaunchOptions): string {
  const assignments = Object.entries({ ...env, [COMMAND_ID_VARIABLE]: id }).map((entry) => entry.join("="));
  return `{ cd ${quoteWords([workingDirectory])} || exit; unset OLDPWD; set -- ${quoteWords(argv)}; export ${quoteWords(assignments)} 2> /dev/null; exec "$@" < /dev/null; }`;
}

const canUseStandby = ({ env = {}, stdio }: LaunchOptions): boolean =>
  !stdio && Object.entries(env).every(([name, value]) => EXPORTABLE_NAME.test(name) && !value.includes("\0"));

/** `hasStandby` requires bash 4.1, and a sandbox that ends with the runner. */
export function createShellLauncher(limits?: ResourceLimits, hasStandby = hasOwnPidNamespace()): ShellLauncher {
  let standby: { shell: Shell; timer: NodeJS.Timeout } | undefined;

  const buildSetupScript = (): string => buildCloseScript() + (limits ? buildLimitScript(limits) : "") + OUTPUT_SCRIPT;

  async function spawnShell({ id, argv, env, workingDirectory, stdio }: LaunchOptions): Promise<Shell> {
    const script = `${buildSetupScript()}export ${COMMAND_ID_VARIABLE}=$1; shift; exec "$@"${stdio ? " >&3 3>&-" : ""}`;
    // Without a terminal or stdin, a prompt fails at once instead of waiting.
    const shell = spawn("bash", ["--norc", "-c", script, "bash", id, ...argv], {
      cwd: workingDirectory,
      env: { ...process.env, ...env },
      stdio: [stdio?.[0] ?? "ignore", "pipe", "ignore", stdio?.[1] ?? "ignore"],
      detached: true,
    }) as Shell;
    await once(shell, "spawn");
    // A write fails if the command has exited, which its exit event reports.
    shell.stdin?.on("error", () => {});
    return shell;
  }

  /** Returns undefined if a command has killed the standby shell or its `cat`. */
  function takeStandby(): Shell | undefined {
    const { shell, timer } = standby ?? {};
    standby = undefined;
    clearTimeout(timer);
    if (shell?.pid && (shell.exitCode ?? shell.signalCode) === null && shell.stdout.readable) return shell;
    shell?.stdin?.destroy();
    return undefined;
  }

  function startStandby(): void {
    if (standby) return;
    const shell = spawn("bash", ["--norc", "-c", buildSetupScript() + STANDBY_SCRIPT], {
      cwd: "/",
      stdio: ["pipe", "pipe", "ignore"],
      detached: true,
    });
    // If the spawn fails, the next command's own spawn reports the cause.
    shell.on("error", () => {}).stdin?.on("error", () => {});
    standby = { shell, timer: setTimeout(() => takeStandby()?.stdin?.end(), STANDBY_TIMEOUT_MS).unref() };
  }

  return async (options) => {
    if (!hasStandby || !canUseStandby(options)) return spawnShell(options);
    const shell = takeStandby();
    shell?.stdin?.end(buildStandbyInput(options));
    // The end of the input is sent in a later tick, and must not wait for the fork.
    setImmediate(() => tryOrDefault(startStandby));
    return shell ?? spawnShell(options);
  };
}
