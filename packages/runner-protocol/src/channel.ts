// The connection between the host and a runner: RPC in both directions, with one JSON message on each line.
// The bytes of a result's attachment precede its message, after a line with their count.

import type { Readable, Writable } from "node:stream";
import { type BirpcReturn, createBirpc } from "birpc";
import { countAttachmentBytes } from "./attachments.ts";
import type { OuterDirectories } from "./context-sources.ts";
import type { RpcOperation } from "./operations/table.ts";
import { parseRemoteError, serializeError } from "./remote-errors.ts";
import type { TunnelRpc } from "./tunnels.ts";

/** Applies to a line and to an attachment. */
const MAX_FRAME_BYTES = 64 * 1024 * 1024;
const NEWLINE = 10;

/** The sandbox's directories that are a tmpfs, and so use memory. */
export const MEMORY_BACKED_DIRECTORIES = ["/tmp", "/var/tmp", "/dev/shm"];

/** Each limit applies to all the commands of one runner together. */
export interface ResourceLimits {
  memoryBytes: number;
  maxProcesses: number;
  /** The size of each of `MEMORY_BACKED_DIRECTORIES`. */
  tempBytes: number;
}

export interface RunnerConfig {
  /** The real path of the workspace. */
  root: string;
  ripgrepPath: string;
  /** The directory of node-pty's binaries. Undefined if this platform has none. */
  ptyDirectory?: string;
  /** A temporary directory, for saved command output and staging files. */
  outputDirectory: string;
  /** A directory that persists across runner processes. */
  cacheDirectory: string;
  /** The directory with the bundles of `parse-worker.ts` and `type-adapter.ts`, and the tree-sitter grammars. */
  programDirectory: string;
  /** Only a sandboxed runner starts the project's own programs, such as its TypeScript, without approval. */
  isSandboxed: boolean;
  /** Set if the runner must enforce limits itself, which requires that it has its own PID namespace. */
  limits?: ResourceLimits;
  /** The copy-on-write directories. A write there never reaches the file's other hard links. */
  overlayPaths?: string[];
  outerDirectories?: OuterDirectories;
}

interface RunnerSetup {
  /** Package manager configuration files, by their path in the sandbox's home directory. */
  files: Record<string, string>;
  /** The directories to link to, by the path of their link in the sandbox's home directory. */
  links: Record<string, string>;
  /** The loopback ports in the sandbox whose connections are forwarded to the host. Without it, there is no proxy. */
  ports?: number[];
}

/** The methods that the host calls on a runner. */
export interface RunnerRpc extends TunnelRpc {
  /** Must be the first call. */
  open(config: RunnerConfig): void;
  /** Returns the port of the proxy in the sandbox, or 0 without `setup.ports`. */
  configureRunner(homeDirectory: string, setup: RunnerSetup): Promise<number>;
  invokeOperation(callId: number, operation: RpcOperation, params: unknown, dryRun?: boolean): Promise<unknown>;
  cancelOperation(callId: number): void;
  /** Connects a tunnel to a loopback port in the sandbox. Rejects if nothing listens on `port`. */
  connectTunnel(tunnelId: number, port: number): Promise<void>;
}

/** The methods that a runner calls on the host. */
export interface HostRpc extends TunnelRpc {
  /** Streams the output of a running operation. */
  output(callId: number, text: string): void;
  /** Reports a connection to a forwarded port in the sandbox. Port 0 is the proxy. */
  acceptTunnel(tunnelId: number, port: number): void;
}

export interface ChannelOptions {
  input: Readable;
  output: Writable;
  /** Called for a stream error or a malformed message. */
  onBroken(error: Error): void;
  /** Sends the stack of an unexpected error. The runner sets it; the host does not reveal its own stacks. */
  includeStacks?: boolean;
}

export type Channel<Remote extends object, Local extends object> = BirpcReturn<Remote, Local>;

/** A birpc message. `e` is the reason of a rejection, and `r` is a result. */
interface Message {
  e?: unknown;
  r?: { attachment?: Buffer[] } | null;
}

/** Calls `onMessage` with each line of JSON, and the attachment that preceded it. */
function readMessages(input: Readable, onMessage: (line: string, attachment?: Buffer[]) => void): void {
  let parts: Buffer[] = [];
  let bufferedBytes = 0;
  /** The size of the attachment that is being read, or 0 within a line. */
  let attachmentBytes = 0;
  let attachment: Buffer[] | undefined;

  function handleFrame(frame: Buffer[]): void {
    if (attachmentBytes) {
      [attachment, attachmentBytes] = [frame, 0];
      return;
    }
    const line = Buffer.concat(frame).toString();
    if (/^\d+\n/.test(line)) attachmentBytes = Number(line);
    else {
      onMessage(line, attachment);
      attachment = undefined;
    }
  }

  input.on("data", (chunk: Buffer) => {
    for (let start = 0; start < chunk.length;) {
      const end = attachmentBytes
        ? start + attachmentBytes - bufferedBytes
        : chunk.indexOf(NEWLINE, start) + 1 || Infinity;
      const part = chunk.subarray(start, end);
      parts.push(part);
      bufferedBytes += part.length;
      if (Math.max(bufferedBytes, attachmentBytes) > MAX_FRAME_BYTES)
        return void input.destroy(new Error(`A channel message is longer than ${MAX_FRAME_BYTES} bytes.`));
      if (end > chunk.length) return;
      const frame = parts;
      [parts, bufferedBytes, start] = [[], 0, end];
      handleFrame(frame);
    }
  });
}

/** Serves `localMethods`, and returns the other side's methods. Their errors are rebuilt by `parseRemoteError`. */
export function openChannel<Remote extends object, Local extends object>(
  localMethods: Local,
  { input, output, onBroken, includeStacks = false }: ChannelOptions,
): Channel<Remote, Local> {
  input.on("error", onBroken);
  output.on("error", onBroken);

  function sendMessage(message: Message): void {
    const { e: error, r: result } = message;
    const byteCount = countAttachmentBytes(result?.attachment);
    const fields = result?.attachment && { r: { ...result, attachment: undefined } };
    const line = `${JSON.stringify({ ...message, ...fields, e: error && serializeError(error, includeStacks) })}\n`;
    output.cork();
    for (const part of byteCount ? [`${byteCount}\n`, ...(result?.attachment ?? [])] : []) output.write(part);
    output.write(line);
    output.uncork();
  }

  function decodeMessage(line: string, attachment?: Buffer[]): Message {
    const message: Message = JSON.parse(line);
    if (message.e) return { ...message, e: parseRemoteError(message.e) };
    return attachment ? { ...message, r: { ...message.r, attachment } } : message;
  }

  return createBirpc<Remote, Local>(localMethods, {
    post: sendMessage,
    on: (receive: (message: Message) => unknown) =>
      readMessages(input, (line, attachment) => {
        Promise.try(() => receive(decodeMessage(line, attachment))).catch(onBroken);
      }),
    timeout: -1,
  });
}
