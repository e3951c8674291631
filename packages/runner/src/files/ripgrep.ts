import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { AppError } from "@glassbox/protocol";
import { listAncestors } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import split from "split2";
import type { ResolvedPath } from "../paths/resolve.ts";
import { selectOutermostPaths } from "./changed-paths.ts";

/** Skipped even if no .gitignore lists them, unless the search starts inside one. */
export const SKIPPED_DIRECTORIES = [
  "node_modules",
  "bower_components",
  ".pnpm-store",
  ".venv",
  "venv",
  ".tox",
  "site-packages",
  "__pycache__",
  "Pods",
  "**/.yarn/cache",
  ".hg",
  ".svn",
];

const BASE_ARGS = [
  "--no-config",
  "--no-messages",
  "--hidden",
  "--no-require-git",
  "--glob=!.git",
  ...SKIPPED_DIRECTORIES.map((name) => `--glob=!${name}/`),
];

/** A longer record is dropped, so that one very long line cannot exhaust memory. */
const SPLIT_OPTIONS = { maxLength: 16 * 1024 * 1024, skipOverflow: true };
const ERROR_EXIT_CODE = 2;

export interface RipgrepOptions {
  ripgrepPath: string;
  directory: ResolvedPath;
  signal?: AbortSignal;
  /** Includes the files that ignore files exclude. */
  includeIgnored?: boolean;
  /** What ripgrep reads for the path `-`. */
  input?: string;
}

/** Runs ripgrep in `directory`, and yields what `parseOutput` does. Ending the iteration kills the process. */
async function* runRipgrep(
  { ripgrepPath, directory, signal, includeIgnored, input }: RipgrepOptions,
  args: string[],
  parseOutput: (stdout: Readable) => AsyncIterable<string>,
): AsyncGenerator<string> {
  const child = spawn(ripgrepPath, [...BASE_ARGS, ...(includeIgnored ? ["--no-ignore"] : []), ...args], {
    cwd: directory.absolute,
    // With a pipe for its input and no path, ripgrep would search the pipe.
    stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    signal,
  }) as ChildProcessByStdio<Writable | null, Readable, Readable>;
  // ripgrep may exit before it has read all of its input.
  child.stdin?.on("error", () => {}).end(input);
  const exited = Promise.all([text(child.stderr), once(child, "exit")]);
  // The rejection is handled below, unless the consumer ends the iteration first.
  exited.catch(() => {});
  try {
    yield* parseOutput(child.stdout);
    const [stderr] = await exited;
    if (child.exitCode === ERROR_EXIT_CODE && /regex|pattern|not allowed/i.test(stderr))
      throw new AppError("search_pattern_invalid", { stderr: stderr.replace(/^rg: /, "").trim() });
  } catch (error) {
    throw signal?.aborted ? new AppError("search_aborted", {}, { cause: error }) : error;
  } finally {
    child.kill("SIGKILL");
    child.stdout.destroy();
  }
}

/** Yields ripgrep's output split at `separator`. Ending the iteration kills the process. */
export const streamRipgrep = (options: RipgrepOptions, args: string[], separator: string): AsyncGenerator<string> =>
  runRipgrep(options, args, (stdout) => stdout.pipe(split(separator, SPLIT_OPTIONS)));

/** Returns all of ripgrep's output split at `separator`, which for many short records is faster than streaming. */
export async function readRipgrepRecords(
  options: RipgrepOptions,
  args: string[],
  separator: string,
): Promise<string[]> {
  const chunks = await Array.fromAsync(runRipgrep(options, args, (stdout) => stdout.setEncoding("utf8")));
  return chunks.join("").split(separator).slice(0, -1);
}

/** Returns an ignore file that excludes everything but `paths` and their descendants. */
function formatScopeRules(paths: string[]): string {
  // A name with special characters is replaced by its parent directory, which needs no escaping.
  const scope = new Set(paths.map((path) => path.replace(/(?:^|\/)[\w.@+=,-]*[^\w./@+=,-].*/s, "")));
  if (scope.has("")) return "";
  const outermostPaths = selectOutermostPaths(scope);
  const ancestors = new Set(outermostPaths.flatMap(listAncestors));
  return [
    "/*",
    ...ancestors.values().map((path) => `/${path}/*`),
    ...[...ancestors, ...outermostPaths].map((path) => `!/${path}`),
  ].join("\n");
}

/**
 * Returns the workspace paths that ripgrep prints with `args`. With `scope`, whose paths are relative to the directory,
 * it may omit those outside it. Unlike a path argument or a glob, a scope does not override the ignore files.
 */
export async function listMatchingFiles(options: RipgrepOptions, args: string[], scope?: string[]): Promise<string[]> {
  if (scope?.length === 0) return [];
  using resources = new DisposableStack();
  function writeScopeFile(paths: string[]): string {
    const rulesPath = join(resources.use(mkdtempDisposableSync(join(tmpdir(), "glassbox-scope-"))).path, "rules");
    writeFileSync(rulesPath, formatScopeRules(paths));
    return rulesPath;
  }
  // If a command has filled the temporary directory, ripgrep visits every path.
  const scopeArgs = scope ? tryOrDefault(() => [`--ignore-file=${writeScopeFile(scope)}`], []) : [];
  const names = await readRipgrepRecords(options, ["--null", ...scopeArgs, ...args], "\0");
  return names.map((name) => toWorkspacePath(options.directory, name));
}

/** Converts `name`, which ripgrep printed relative to `directory`, to a path relative to the workspace root. */
export const toWorkspacePath = (directory: ResolvedPath, name: string): string =>
  (directory.path ? `${directory.path}/` : "") + name.replace(/^\.\//, "");
