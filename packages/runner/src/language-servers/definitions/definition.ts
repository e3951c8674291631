import type { InstallableServerName } from "@glassbox/protocol";
import type { RunnerConfig } from "@glassbox/runner-protocol";
import type { LspDiagnostic } from "../messages.ts";

export type Environment = Record<string, string | undefined>;

interface LaunchContext {
  root: string;
  /** The file that needs the server, relative to `root`. */
  path: string;
  env: Environment;
  /** The directory with the runner's bundle. */
  programDirectory: string;
}

/** How to start the server of one project. Files with equal launches share a process. Every path is absolute. */
export interface ServerLaunch {
  directory: string;
  command: string[];
  /** An option that `command` gets with the path of an empty temporary directory. */
  dataDirectoryOption?: string;
  /** With `dataDirectoryOption`: the server writes beside these files, so it gets a mirror of a read-only project. */
  buildFileNames?: string[];
  /** Written before the server starts, by path. */
  files?: Record<string, string>;
  env?: Environment;
  initializationOptions?: unknown;
  /** The answer to `workspace/configuration`. */
  settings?: Record<string, unknown>;
  /** Installing a package changes its modification time, which restarts the server. */
  dependencyDirectory?: string;
}

export type SendRequest = (method: string, params: unknown) => Promise<unknown>;

/** Everything that is particular to one language server. */
export interface ServerDefinition {
  name: InstallableServerName | (string & {});
  /** The LSP language id of each file extension that the server checks. */
  languages: Record<string, string>;
  /** Like `languages`, for the files that those can import. */
  importedLanguages?: Record<string, string>;
  /** A change to a file with one of these names restarts the server. */
  configFileName?: RegExp;
  /** It serves the editor and `resolve_symbol`, but checks no edit. */
  isQueryOnly?: boolean;
  /** Returns undefined if the file is in no project that the server can load. */
  resolveLaunch(context: LaunchContext): ServerLaunch | undefined;
  /** The program counts as installed only if it succeeds with these arguments. */
  probeArgs?: string[];
  /** Until this notification, the server answers as if the project were empty. */
  readiness?: { method: string; isReady(params: Record<string, unknown>): boolean };
  /** Resolves to false if the server has failed to load the project, which it would not report otherwise. */
  isProjectLoaded?(sendRequest: SendRequest, directory: string, readiness?: Record<string, unknown>): Promise<boolean>;
  /** Loading a project can download dependencies, so the editor's sandbox gets the proxy. */
  needsNetwork?: boolean;
  /** Resolves to false for a file whose diagnostics would not be the project's. */
  isChecked?(sendRequest: SendRequest, uri: string): Promise<boolean>;
  /** For a server without `textDocument/diagnostic`: makes it publish the file's diagnostics before it responds. */
  publishDiagnostics?(sendRequest: SendRequest, uri: string): Promise<unknown>;
  /** Overrides the severity that the server gave. */
  getSeverity?(diagnostic: LspDiagnostic): number | undefined;
  /** Lists the files that a change to each of `paths` can break. Default: those that mention a symbol that it touched. */
  findImporters?(config: Pick<RunnerConfig, "root" | "ripgrepPath">, paths: string[]): Promise<Map<string, string[]>>;
}
