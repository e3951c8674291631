// The interface to an engine that runs an isolated chat's runners on another machine, with no shared file system.
import type { AppError } from "@glassbox/protocol";
import type { RunnerProcess } from "../backends/backend.ts";

/**
 * The containers of a machine. They share its network and the volumes that they mount, but not their processes.
 * - `main` runs file operations, shell commands and terminals.
 * - `read-only` runs Plan mode's commands, and language servers. Its processes can open no network socket.
 * - `editor` runs the editor's language servers that need the package registries.
 * - `git` runs git calls and their hooks.
 * - `mirror` exchanges files with the host, and runs no code of the project.
 */
export const REMOTE_CONTAINERS = ["main", "read-only", "editor", "git", "mirror"] as const;
export type RemoteContainer = (typeof REMOTE_CONTAINERS)[number];

export interface RemoteMount {
  /** An absolute path. It may be inside another mount. */
  path: string;
  /** A DNS label. A volume starts empty, and has the same content wherever it is mounted. */
  volume: string;
  /** The directory in the volume that is mounted. Default: its root. */
  subPath?: string;
  access: "read" | "write";
}

/** The mounts of each container, from outermost to innermost. The backend adds a private `/tmp` and `programs`. */
export type RemoteLayout = Record<RemoteContainer, RemoteMount[]>;

/** Paths on the machine. Only the `mirror` container can write to them. */
export interface RemotePrograms {
  /** Has the scripts of the host's program directory that a sandbox runs. */
  directory: string;
  ripgrepPath: string;
  /** Undefined if the host has no binary of node-pty for the machine's platform. */
  ptyDirectory: string | undefined;
}

export interface RemoteMachine {
  name: string;
  programs: RemotePrograms;
  /**
   * Runs `node` on a script in `programs.directory`. If the machine or the stream fails, `exited` has the `cause`.
   * Ending the stream ends the script's input.
   */
  start(container: RemoteContainer, scriptName: string): Promise<RunnerProcess>;
  /** Resolves with the cause once the machine is deleted, evicted or released. A dropped stream does not resolve it. */
  lost: Promise<AppError>;
  /** Deletes the machine, and resolves `lost` with `cause`. Never rejects, and may be called more than once. */
  release(cause?: AppError): Promise<void>;
}

export interface RemoteBackend {
  name: string;
  /** How long a machine without a call or a running process is kept. */
  idleTimeoutMs: number;
  /** Keeps machines with `layout` ready for `acquire`. */
  prewarm(layout: RemoteLayout): void;
  /** Resolves to a running machine that no checkout has used. Rejects with an `AppError` that names the cause. */
  acquire(checkoutId: string, layout: RemoteLayout): Promise<RemoteMachine>;
  /** Present if `browse` runs on a machine of its own. The process serves `BrowserRpc`, and the machine ends with it. */
  startBrowser?(checkoutId: string): Promise<RunnerProcess>;
  /** Releases every machine. */
  close(): Promise<void>;
}
