// The interface through which the host's code uses a sandboxed checkout. The sandbox package implements it.
import type { PageNote, SandboxViolation } from "@glassbox/protocol";
import type {
  FileOperations,
  LanguageServerOperations,
  RpcOptions,
  RpcParams,
  RpcResult,
  RunnerApi,
} from "./operations/table.ts";

/** `all` leaves only the dependency directories. */
export type RevertedChanges = "lockFiles" | "all";

export interface CommandSpec {
  argv: string[];
  title: string;
  cwd?: string;
  timeoutMs: number;
  background?: boolean;
  env?: Record<string, string>;
  /** If set, the result has standard output in `stdout`, and only standard error in `head` and `tail`. */
  stdin?: string;
  /** `readOnly` can write no file and has no network. `none` runs outside the sandbox, with the user's permissions. */
  policy: "workspace" | "readOnly" | "none";
  /** Lets the command run if no sandbox backend is available. Without it, such a command is rejected. */
  allowUnsandboxed?: boolean;
  /** For the install of `RemoteDependencies`: which of its changes are reverted when it ends. */
  revertedChanges?: RevertedChanges;
}

export interface GitCommandSpec {
  args: string[];
  cwd: string;
  /** Replaces the repository's index file. */
  indexFile?: string;
  /**
   * What the command can write:
   * - `files`: the same as any other command.
   * - `index`: also .git, except for its config and hooks.
   * - `repository`: the same as `index`, with hooks enabled.
   * - `config`: the same as `index`, plus the config.
   * - `tree`: the same as `index`, plus the part of the worktree that is outside the workspace.
   */
  writeScope: "nothing" | "files" | "index" | "repository" | "config" | "tree";
  allowUnsandboxed?: boolean;
}

/** A push, fetch or pull. It runs outside the sandbox. */
export interface RemoteOperation {
  action: "push" | "fetch" | "pull";
  flags: string[];
  /** For a pull: the flags of its merge or rebase step. */
  mergeFlags: string[];
  remote?: string;
  refspecs: string[];
  /** What `describeRemoteOperation` returned for the approval. The operation fails if that no longer holds. */
  approvedDescription?: string[];
  /** For a pull: its merge or rebase step runs the repository's hooks, which the caller has checked. */
  runsHooks?: boolean;
  /** Replaces the user's credential helpers. Git sends `token` only to URLs below `url`. */
  credential?: { url: string; token: string };
  cwd: string;
}

export interface RepositoryInfo {
  /** The worktree root is above the workspace root. */
  extendsBeyondWorkspace: boolean;
  hooks: { path: string; changedAt: number }[];
}

export interface ExecutionOptions extends RpcOptions {
  /** Called once for each host that is not allowed. The command's timeout is paused until it resolves. */
  requestHostAccess(host: { name: string; local: boolean }, signal: AbortSignal): Promise<boolean>;
  /** Does not save the complete output to a file, which the commands of any other chat could read. */
  skipOutputFile?: boolean;
  /** A user typed the command in a terminal, so it is no evidence for a step that runs meanwhile. */
  isFromTerminal?: boolean;
}

export type ProcessOutput = RpcResult<"readProcess"> & {
  blocked: SandboxViolation[];
  skipOutputFile?: boolean;
  unknownHosts?: string[];
};

export type CommandResult = ProcessOutput & { endReason: "exit" | "timeout" | "stop"; stdout?: string };

/** One action in a page. An element is identified by its text or label, or by `css=` and a selector. */
export interface BrowseAction {
  click?: string;
  double_click?: string;
  hover?: string;
  fill?: string;
  with?: string;
  press?: string;
  wait_for?: string;
  open?: string;
  read?: boolean;
  /** Dismisses the dialogs that this action opens. Otherwise they are accepted. */
  dismiss?: boolean;
  /** Workspace paths for the file chooser that `click` opens or, without `click`, for the page's first file input. */
  upload?: string[];
  /** The width and the height, in CSS pixels. */
  viewport?: number[];
  /** A JavaScript expression. */
  evaluate?: string;
}

export interface BrowseResult {
  url: string;
  title: string;
  /** The page's accessibility tree as text, after each `read` action and after the last action. */
  snapshots: { after: number; text: string }[];
  notes: PageNote[];
  /** `step` is the 1-based number of the action that failed, or 0 if the page did not open. */
  failedAction?: { step: number; reason: string };
  /** A JPEG, in base64. */
  screenshot?: string;
  blocked: SandboxViolation[];
}

export interface LanguageServerOptions extends RpcOptions {
  /** The server runs in a sandbox that cannot write to the workspace, and that has no network by default. */
  isReadOnly?: boolean;
  /** With `isReadOnly`, the server can reach the hosts that need no approval. */
  hasNetwork?: boolean;
}

/** The operations that can start a language server. */
export type LanguageServerClient = {
  [Name in keyof LanguageServerOperations | "getDiagnostics"]: (
    params: RpcParams[Name],
    options?: LanguageServerOptions,
  ) => Promise<RpcResult<Name>>;
};

/** `rebuild` completes an install that was `scriptless`. */
export type InstallKind = "full" | "scriptless" | "rebuild";

export interface InstallScope {
  /** Selects only the projects whose packages this file can import. */
  sourcePath?: string;
  /** The caller only reads, so it must run no install script. A later caller without this option runs them. */
  isScriptless?: boolean;
}

/** The dependencies that the workspace or an earlier machine had, and that a remote machine lacks. */
export interface RemoteDependencies {
  /** Lists their project directories, outermost first, including one that is being installed. */
  listUninstalled(scope?: InstallScope): Promise<string[]>;
  /** Waits for the installs of other callers, and then calls `install` for each directory that remains, in order. */
  installMissing(
    install: (directory: string, kind: InstallKind) => Promise<unknown>,
    signal?: AbortSignal,
    scope?: InstallScope,
  ): Promise<void>;
}

export interface SandboxClient
  extends Omit<FileOperations, keyof LanguageServerClient>,
    LanguageServerClient,
    Pick<RunnerApi, "readOutput" | "deleteSavedOutputs" | "stopProcess"> {
  /** False if no sandbox backend is available, so that commands run with the user's permissions. */
  isSandboxed(): Promise<boolean>;
  /** The runners are on another machine. */
  isRemote?: boolean;
  /** The server runs no command itself, so none can run outside the sandbox. */
  isRemoteOnly?: boolean;
  /** Present if `isRemote`. */
  remoteDependencies?: RemoteDependencies;
  executeCommand(spec: CommandSpec, options: ExecutionOptions): Promise<CommandResult>;
  browsePage(request: { url: string; steps: BrowseAction[] }, options: ExecutionOptions): Promise<BrowseResult>;
  /** Follows redirects, and requests access to each host as a command does. */
  fetchPage(
    url: string,
    options: ExecutionOptions,
  ): Promise<{ url: string; status: number; type: string; base64: string }>;
  /** Lists only the processes that are running. */
  listProcesses(): Promise<RpcResult<"listProcesses">>;
  readProcess(params: { id: string }): Promise<ProcessOutput>;
  findRepository(params: { cwd: string }): Promise<RepositoryInfo | undefined>;
  runGit(spec: GitCommandSpec, options: ExecutionOptions): Promise<CommandResult>;
  /** Returns the destination of `operation` and the repository settings that affect it. Throws if it is not allowed. */
  describeRemoteOperation(operation: RemoteOperation): Promise<string[]>;
  runRemoteOperation(
    operation: RemoteOperation & { allowUnsandboxed: boolean },
    options: ExecutionOptions,
  ): Promise<CommandResult>;
}
