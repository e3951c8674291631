// The interface through which this package runs git. The sandbox package implements it.
import type { Duplex } from "node:stream";
import type {
  CommandResult,
  CommandSpec,
  ExecutionOptions,
  GitCommandSpec,
  GitIndexOperation,
  RpcParams,
  RpcResult,
} from "@glassbox/runner-protocol";
import type { RepositoryPaths } from "./discovery.ts";

interface HookAccess {
  /** The user's global hooks directory, which becomes readable. */
  hookDirectory?: string;
  /** Makes the directory that an isolated checkout was copied from readable, for the hooks that are in it. */
  readsSourceTree?: boolean;
}

/** Makes parts of a repository's .git writable. `GitCommandSpec` defines the scopes. */
export interface RepositoryPolicy extends HookAccess {
  kind: "git";
  repository: RepositoryPaths;
  writeScope: Exclude<GitCommandSpec["writeScope"], "nothing" | "files">;
  /** Makes the pack files read-only. */
  protectsPacks?: boolean;
  /** Further paths in the common git directory to make read-only. */
  readOnlyPaths?: string[];
}

/** With `repository`, the whole worktree is readable, even the part outside the workspace. */
export type GitPolicy =
  | RepositoryPolicy
  | (HookAccess & { kind: CommandSpec["policy"] | "readOnlyWithNetwork"; repository?: RepositoryPaths });

export interface GitProcessSpec extends Omit<CommandSpec, "policy"> {
  /**
   * Receives each connection that the command makes to `localhost:1` through its proxy. The variable
   * GLASSBOX_PROXY_ACCESS then holds the proxy's port and the command's Basic credentials, separated by a space.
   */
  onHostConnection?(connection: Duplex): void;
}

/** What git needs from the sandbox of a workspace. */
export interface GitSandbox {
  root: string;
  /** A repository above `root` that contains one of these paths is ignored. */
  forbiddenRoots: string[];
  /** Holds the git config that applies inside the sandbox. Commands can only read it. */
  configDirectory: string;
  /** Holds the backups of history while hooks run. Commands cannot access it. */
  recoveryDirectory: string;
  isSandboxed(): Promise<boolean>;
  /** Returns the real, absolute path of the workspace directory `cwd`. */
  resolveDirectory(cwd: string): Promise<string>;
  /** Returns variables that keep git from loading config or programs from directories that commands can write. */
  getTrustedEnvironment(): Promise<Record<string, string>>;
  /** Whether the workspace or a grant lets commands write to `path`. */
  isWritableByCommands(path: string): boolean;
  /** Refreshes the mounts if possible, and returns whether running commands can still write to `path`. */
  isMountedWritable(path: string): Promise<boolean>;
  /** Returns the first of `paths` that a command cannot read under `policy`. */
  findHiddenPath(paths: string[], policy: GitPolicy): string | undefined;
  /** Runs an operation in the runner that can write the index of `repository`. `options` are git's global options. */
  invokeIndexOperation<Operation extends GitIndexOperation>(
    operation: Operation,
    params: Omit<RpcParams[Operation], "git">,
    context: { repository: RepositoryPaths; options: string[]; allowUnsandboxed: boolean },
  ): Promise<RpcResult<Operation>>;
  runCommand(command: GitProcessSpec, policy: GitPolicy, options: ExecutionOptions): Promise<CommandResult>;
  /** Like `runCommand`, for a process that runs hooks. Its output is withheld if they can read a hidden file. */
  runHooks: GitSandbox["runCommand"];
}

/** Long enough for a hook that runs the project's tests. */
export const GIT_TIMEOUT_MS = 600_000;

export const hasSucceeded = ({ exitCode }: CommandResult): boolean => exitCode === 0;

/** Returns `result` with the output of the `earlier` commands before its own. */
export const prependOutput = (earlier: CommandResult[], result: CommandResult): CommandResult => ({
  ...result,
  head: earlier.map(({ head, tail }) => head + tail).join("") + result.head,
});
