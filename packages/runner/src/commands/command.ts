// One command, from its start until the last of its processes exits.

import { once } from "node:events";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { type AppError, formatNotice, type ProcessState, toErrorInfo } from "@glassbox/protocol";
import type { OutputExcerpt, RpcParams } from "@glassbox/runner-protocol";
import { createProcessTree, HAS_PROC_FILESYSTEM } from "@glassbox/system";
import type { StreamMasker } from "../secrets/stream-masker.ts";
import { createLegacyDecoder } from "./legacy-decoder.ts";
import { createExcerptBuffer, createThrottledSink, sliceTail } from "./output.ts";
import { createOutputDecoder } from "./output-decoder.ts";
import { createOutputFileSink } from "./saved-output.ts";
import type { ShellLauncher } from "./shell-launcher.ts";
import type { StandardStreams } from "./standard-streams.ts";

const LOCAL_URL = /http:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0):(\d{2,5})/g;

interface CommandOptions {
  workingDirectory: string;
  outputDirectory: string;
  launchShell: ShellLauncher;
  maskChunk: StreamMasker;
  streams?: StandardStreams;
  onOutput?(text: string): void;
}

export interface Command {
  workingDirectory: string;
  /** Set for a command with `hasStdioPipes`. */
  pipes?: { stdin: Writable; stdout: Readable };
  /** Resolves when the command itself exits. Its descendants may still run. */
  exited: Promise<void>;
  /** Resolves when no process holds the output pipe. */
  outputClosed: Promise<void>;
  /** Whether the command or any of its descendants is running. */
  isRunning(): boolean;
  /** Takes `running` from the caller, because `isRunning` scans every process. */
  getState(running: boolean): ProcessState;
  listPids(): number[];
  listPorts(): number[];
  /** Adds a line from Glassbox to the output. */
  addNotice(notice: AppError): void;
  /** Returns the time since the last output. */
  getIdleMs(): number;
  /** Returns the output since the previous call. */
  takeOutput(): OutputExcerpt;
  /** Stops calling `onOutput`. */
  stopStreaming(): void;
  /** Terminates every process, and waits for the command to exit. */
  stop(): Promise<void>;
  kill(): void;
}

export async function startCommand(
  { id, argv, title, env, background = false, skipOutputFile, hasStdioPipes }: RpcParams["runCommand"],
  { workingDirectory, outputDirectory, launchShell, maskChunk, streams, onOutput }: CommandOptions,
): Promise<Command> {
  const child = await launchShell({
    id,
    argv,
    env,
    workingDirectory,
    stdio: hasStdioPipes ? ["pipe", "pipe"] : streams && [streams.stdinDescriptor, streams.stdoutDescriptor],
  });
  const processTree = createProcessTree(child.pid as number, id);
  const unreadOutput = createExcerptBuffer();
  const liveOutput = createThrottledSink(onOutput);
  const outputFile = skipOutputFile ? undefined : createOutputFileSink(outputDirectory, id, background);
  const startedAt = Date.now();
  const printedPorts = new Set<number>();
  let lastOutputAt = performance.now();
  let recent = "";
  let notices: ProcessState["notices"];
  let exitCode: number | null = null;
  let wasStopped = false;
  let isOutputOpen = true;

  function recordOutput(text: string): void {
    lastOutputAt = performance.now();
    recent = sliceTail(recent + text);
    if (!HAS_PROC_FILESYSTEM)
      for (const [, port] of stripVTControlCharacters(text).matchAll(LOCAL_URL)) printedPorts.add(Number(port));
    for (const sink of [unreadOutput, liveOutput, outputFile]) sink?.write(text);
  }
  function addNotice(notice: AppError): void {
    notices = [...(notices ?? []), toErrorInfo(notice)];
    recordOutput(`${recent && !recent.endsWith("\n") ? "\n" : ""}${formatNotice(notice)}\n`);
  }
  const textDecoder = createLegacyDecoder();
  const decodeChunk = createOutputDecoder(argv, textDecoder);
  child.stdout.on("data", (chunk: Buffer) => recordOutput(maskChunk(decodeChunk(chunk))));

  const outputClosed = once(child.stdout, "close").then(() => {
    isOutputOpen = false;
    recordOutput(maskChunk(decodeChunk(Buffer.alloc(0), true), true));
    // Glassbox parses the output of the programs that it starts without a shell.
    const encodingNotice = argv[0] === "bash" && textDecoder.getNotice();
    if (encodingNotice) addNotice(encodingNotice);
    outputFile?.close();
  });
  const exited = once(child, "exit").then(([code, signal]) => {
    exitCode = wasStopped ? null : (code ?? 128 + constants.signals[signal as NodeJS.Signals]);
  });

  /** Without /proc, the ports in the URLs that the command has printed substitute for its sockets. */
  const listPorts = (): number[] => processTree.listPorts() ?? [...printedPorts];

  return {
    exited,
    outputClosed,
    workingDirectory,
    pipes: hasStdioPipes && child.stdin ? { stdin: child.stdin, stdout: child.stdio[3] as Readable } : undefined,
    listPids: processTree.listPids,
    listPorts,
    addNotice,
    isRunning: () =>
      (child.exitCode ?? child.signalCode) === null || (isOutputOpen ? processTree.isAlive() : processTree.hasDaemon()),
    getState: (running) => ({
      id,
      title,
      startedAt,
      running,
      exitCode,
      ports: running ? listPorts() : [],
      recent,
      notices,
    }),
    getIdleMs: () => performance.now() - lastOutputAt,
    takeOutput: unreadOutput.take,
    stopStreaming: liveOutput.close,
    kill: processTree.kill,
    async stop() {
      wasStopped = true;
      await processTree.terminate();
      await exited;
    },
  };
}
