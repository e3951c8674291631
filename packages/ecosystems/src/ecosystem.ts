// The interface between Glassbox and a language's toolchain. A definition reads files and runs programs only through
// its arguments, because the host, the agent and the runner each use a part of it.
import type { CheckKind } from "@glassbox/protocol";

/** The sandbox's proxy answers `GET http://HOST/URL` for this host, if `URL` matches a registry's `downloadUrl`. */
export const DOWNLOAD_RELAY_HOST = "download-relay.invalid";

/** Read-only access to a directory of the workspace. Paths are relative to it. */
export interface ProjectDirectory {
  absolutePath: string;
  workspaceRoot: string;
  /** Whether any of `paths` exists. */
  has(...paths: string[]): boolean;
  /** Returns "" for a file that is missing, binary or very long. */
  readText(path: string): string;
  /** Returns no names for a missing directory. */
  listNames(path?: string, options?: { recursive: boolean }): string[];
  /** Returns the path of the first of `names` that exists here or in the nearest ancestor. */
  findNearest(...names: string[]): string | undefined;
  /** Lists the ancestors inside the workspace, nearest first. */
  listParents(): ProjectDirectory[];
}

export interface Dependency {
  name: string;
  range: string;
  /** Also true if the next build downloads it. */
  installed: boolean;
}

/** How a new pod gets the dependencies that its checkout had. */
export interface PodInstall {
  /** Replaces `installCommand`, and writes no lock file. */
  command?: string;
  /** Installs what it can without running an install script, a build, or other code of the project. */
  scriptlessCommand?: string;
  /** Runs before `scriptlessCommand`, in its shell, and is no part of its title. */
  scriptlessSetup?: string;
  /** Replaces the full install after `scriptlessCommand`, if that would not run the skipped scripts. */
  rebuildCommand?: string;
}

/** Commands are shell text, and run in the project's directory. */
export interface PackageInfo {
  manager: string;
  dependencies: Dependency[];
  installCommand: string;
  /** The package specifiers are appended to one of these. Absent if no package can be added automatically. */
  addCommands?: { main: string; dev: string };
  /** The add commands do not change the manifest, so `declarePackages` and the install command must follow them. */
  needsDeclaration?: boolean;
}

export interface RequestedPackage {
  specifier: string;
  name: string;
  /** Empty if the specifier is only a name. */
  version: string;
}

export interface Declaration {
  packages: RequestedPackage[];
  isDev: boolean;
  /** The output of the add command. */
  output: string;
}

export type CheckCommands = Partial<Record<CheckKind, string>>;

/** Narrows a check to some files, whose paths are appended to `replacement`. */
export interface ScopeRule {
  /** Matches a whole command. */
  command: RegExp;
  /** Must match every path. */
  files: RegExp;
  replacement: string;
}

/** A formatter, or a linter that fixes files. */
export interface Fixer {
  program: string;
  pathPattern: RegExp;
  /** A file is fixed from the nearest directory for which this is true. */
  isConfigured(project: ProjectDirectory): boolean;
  /** The paths are appended to the result. Returns undefined if the fixer cannot run. */
  buildArgv(project: ProjectDirectory): string[] | undefined;
  /** Overrides the default timeout. */
  timeoutMs?: number;
  /** The flags that replace the paths, to fix standard input as the content of `path`. */
  buildStdinFlags?(path: string): string[];
}

/** The toolchain's parser, for a language that also has a tree-sitter grammar. It must run no code of the project. */
export interface SyntaxParser {
  pathPattern: RegExp;
  /** Returns a command that reads the source from standard input. `directory` contains the file. */
  buildArgv(directory: ProjectDirectory): string[];
  /** Matches the first error on standard error, with the groups `line` and `message`. */
  errorPattern: RegExp;
  /** The parser only confirms an error that the grammar has found. */
  isSlow?: boolean;
}

export interface OutputFormats {
  /**
   * Each matches one problem, with the groups `path` and `line`, and `title` or `message` or both. On the JVM, a
   * qualified `className` or a `fileName` or both can replace `path`. Flags: `gm`.
   */
  diagnostics?: RegExp[];
  /** Splits the output of tests. Its only group is the name of a failed test. Flags: `m`. */
  failedTest?: RegExp;
  /** Matches a frame, with the groups `line` and either `path` or `fileName` and `qualifiedName`. Innermost first. */
  stackFrame?: RegExp;
  /** Matches a line that begins one failure, if a test can have several. Flags: `m`. */
  failureStart?: RegExp;
  /** Its only group is the message of a failed test. */
  failureMessage?: RegExp;
  /** Matches the command, a newline and the output of a check that did not run, or that found no tests. */
  skipped?: RegExp[];
  /** Matches boilerplate, and summaries that repeat the failures before them. Flags: `gm`. */
  redundant?: RegExp[];
}

/** Runs before each simple command of the model's shell script that contains `word`, in that command's directory. */
export interface CommandHook {
  word: string;
  /** A bash script that takes the command's text. Its output and exit status are ignored. */
  script: string;
}

export interface Starter {
  /** Written into an empty directory before `argv` runs. `{{name}}` stands for the project's name. */
  files?: Record<string, string>;
  argv?: string[];
  /** Added after the files are in the workspace, so that they get their latest versions. */
  packages?: string[];
  devPackages?: string[];
  /** Runs after the install, and writes `paths`. */
  postInstall?: { argv: string[]; paths: string[] };
  /** Starts the web server. */
  startCommand?: string;
}

/** Access to the user's own configuration, outside the sandbox. */
export interface HostConfiguration {
  /** Resolves to the program's stdout, or to "" if it is not installed or fails. */
  queryProgram(program: string, ...args: string[]): Promise<string>;
  /** `path` is absolute, or relative to the user's home. Resolves to "" for a missing file. */
  readFile(path: string): Promise<string>;
  variables: Record<string, string | undefined>;
}

export interface RegistrySettings {
  /** Configuration files, by their path in the sandbox's home directory. Every URL in them is allowed. */
  files: Record<string, string>;
  urls?: string[];
  /** The path of the user's .npmrc, which has the tokens. */
  npmrc?: string;
}

export interface Registry {
  /** Allowed whether or not the user has a mirror. */
  defaultUrls: string[];
  /** Matches the whole URL of a file that redirects to a host that is not allowed. See `DOWNLOAD_RELAY_HOST`. */
  downloadUrl?: RegExp;
  /** The files in the user's home that `discover` depends on. */
  configFiles: string[];
  configVariable?: RegExp;
  discover?(host: HostConfiguration): Promise<RegistrySettings>;
}

export interface Ecosystem {
  name: string;
  /** A directory with one of these files is a project. */
  manifests: string[];
  /** A directory with one of these files is standalone. Any other can be a member of the project above it. */
  lockFiles: string[];
  /** The manifest of another build of the same sources. Next to it, this build is not installed or checked by default. */
  supersededBy?: string;
  /** The other names that an install writes, in the project or in an ancestor. */
  installOutputs?: string[];
  /** A directory next to the manifest that has only build output. */
  outputDirectory?: string;

  /** `pattern` has the groups name and version. It must not match a flag, a path or a URL. */
  specifier: { pattern: RegExp; example: string; normalizeName?(name: string): string };
  inspectPackages(project: ProjectDirectory): Promise<PackageInfo>;
  planPodInstall?(project: ProjectDirectory): Promise<PodInstall>;
  /** Returns the new text of a manifest, or undefined if its structure is not recognized. */
  declarePackages?(
    project: ProjectDirectory,
    declaration: Declaration,
  ): Promise<{ path: string; text: string } | undefined>;

  /** Also called for a workspace root that has no manifest. */
  findChecks(project: ProjectDirectory): Promise<CheckCommands>;
  /** The other checks compile the code too, so after a failed type check they would only repeat its errors. */
  isCompiled?: boolean;
  scopeRules?: ScopeRule[];
  outputFormats?: OutputFormats;
  /** In execution order. Formatters run after linters, so that they also format the linters' fixes. */
  fixers: Fixer[];
  syntaxParser?: SyntaxParser;
  starters: Record<string, Starter>;

  registry: Registry;
  /** The caches that isolated chats share, relative to the home directory. Each must be safe for concurrent use. */
  sharedCaches: string[];
  /** Bash scripts, by name, that run if no program of that name is installed. */
  fallbackPrograms?: Record<string, string>;
  commandHook?: CommandHook;
  /** Set for every command. */
  variables?: Record<string, string>;
  /** For a toolchain that ignores `HOME` or `HTTPS_PROXY`. */
  buildSandboxVariables?(sandbox: { homeDirectory: string; proxyUrl?: URL }): Record<string, string>;
}
