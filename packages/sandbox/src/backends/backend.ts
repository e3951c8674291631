import type { Duplex } from "node:stream";
import type { AppError, ErrorInfo } from "@glassbox/protocol";
import type { ResourceLimits } from "@glassbox/runner-protocol";
import type { Mount } from "../policies/mounts.ts";

/** A sandbox policy in the form that a backend enforces. */
interface ResolvedPolicy {
  mounts: Mount[];
  /** The runner's bundle, which one of `mounts` contains. */
  runnerPath: string;
}

export interface RunnerExit {
  /** The exit code, or the name of the signal. */
  status: number | string;
  /** The tail of the runner's stderr. */
  stderr: string;
  /** Present if the backend knows why the runner ended, such as an evicted pod. */
  cause?: AppError;
}

export interface RunnerProcess {
  /** The runner's stdin and stdout. It is the only connection to the sandbox; ending it makes the runner exit. */
  stream: Duplex;
  /** Never rejects. */
  exited: Promise<RunnerExit>;
  /** Ends the runner and its descendants without its cooperation. */
  kill(): void;
  /** Adds read-only or hidden mounts while the runner runs. Resolves to false on failure. Not every backend can. */
  addMounts?(mounts: Mount[]): Promise<boolean>;
  /** Until this resolves, the start of the process depends on the host's event loop. */
  handshake?: Promise<unknown>;
}

export interface Diagnosis {
  cause: AppError;
  hint: AppError;
}

/** Starts runners. Everything else is the same for every backend. */
export interface SandboxBackend {
  name: string;
  isSandboxed: boolean;
  /** Whether commands run the host's programs, as opposed to those of an image. */
  usesHostPrograms: boolean;
  /** Whether a host directory can be mounted at a different path. */
  canRemapPaths: boolean;
  /** Whether it supports `Mount.overlay` and `Mount.linkTarget`. */
  canMountOverlays?: boolean;
  ripgrepPath: string;
  /** Present if the runner is on a machine with its own copies of these. */
  programs?: { directory: string; ripgrepPath: string; ptyDirectory: string | undefined };
  /** The limits that the runner enforces. Undefined if the backend has its own, or cannot support any. */
  limits?: ResourceLimits;
  start(policy: ResolvedPolicy): Promise<RunnerProcess>;
  /** Explains why a runner failed to start with `reason`, and how to fix it. */
  diagnose(reason: ErrorInfo): Diagnosis;
}
