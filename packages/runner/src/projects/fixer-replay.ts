// Runs fixers on a text through standard input, under the name of a real file. Unlike a copy of that file, the text then
// gets the settings for that path, and nothing is written. oxlint cannot read standard input, so it gets a mirror of the
// workspace in which the text has that path.

import { execFile } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { FIXERS } from "@glassbox/ecosystems";
import type { RpcResult } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { wrapWithCloseScript } from "../terminals/descriptors.ts";

const TIMEOUT_MS = 10_000;

export type FixerCommand = RpcResult<"findFixers">[number];

/** Fills `mirrorRoot` with links to the entries of `root`, except for `path`, which gets `text`, and its ancestors. */
function createMirror(root: string, mirrorRoot: string, path: string, text: string): void {
  const [name = "", ...descendants] = path.split("/");
  for (const entry of readdirSync(root, { withFileTypes: true }).filter((candidate) => candidate.name !== name)) {
    // A configuration's patterns are relative to its real location.
    const isConfig = entry.isFile() && entry.name.includes("oxlint");
    (isConfig ? copyFileSync : symlinkSync)(join(root, entry.name), join(mirrorRoot, entry.name));
  }
  if (descendants.length) {
    mkdirSync(join(mirrorRoot, name));
    createMirror(join(root, name), join(mirrorRoot, name), descendants.join("/"), text);
  } else writeFileSync(join(mirrorRoot, name), text, { flag: "wx" });
}

/** Returns the program's output. A linter exits with an error if problems remain, but still fixes the text. */
function runFixer(executable: string, args: string[], cwd: string, input: string): Promise<string> {
  const output = Promise.withResolvers<string>();
  const options = { cwd, timeout: TIMEOUT_MS, maxBuffer: Infinity };
  const { stdin } = execFile(...wrapWithCloseScript(executable, args), options, (_error, stdout) =>
    output.resolve(stdout),
  );
  // A fixer that fails may exit before it has read its input.
  stdin?.on("error", () => {}).end(input);
  return output.promise;
}

/** Returns `text` unchanged if the fixer fails. */
async function replayFixer(
  root: string,
  { directory, argv }: FixerCommand,
  path: string,
  text: string,
): Promise<string> {
  const [executable = "", ...args] = argv;
  const program = basename(executable);
  const cwd = join(root, directory);
  const operand = relative(cwd, join(root, path));
  // ESLint rejects `--fix` with standard input.
  const flags = args.filter((arg) => !arg.startsWith("./") && !(program === "eslint" && arg === "--fix"));
  if (program === "oxlint") {
    using mirror = mkdtempDisposableSync(join(tmpdir(), "glassbox-mirror-"));
    createMirror(root, mirror.path, path, text);
    await runFixer(resolve(cwd, executable), [...flags, `./${operand}`], join(mirror.path, directory), "");
    return readFileSync(join(mirror.path, path), "utf8");
  }
  const stdinFlags = FIXERS.find((fixer) => fixer.program === program)?.buildStdinFlags?.(operand);
  if (!stdinFlags) return text;
  const stdout = await runFixer(executable, [...flags, ...stdinFlags], cwd, text);
  const output: unknown = program === "eslint" ? tryOrDefault(() => JSON.parse(stdout)[0].output) : stdout;
  return typeof output === "string" && output ? output.replaceAll("\r\n", "\n") : text;
}

/** Returns what `fixers` make of `text` as the content of `path`, which is relative to `root`. */
export async function replayFixers(root: string, fixers: FixerCommand[], path: string, text: string): Promise<string> {
  let result = text;
  for (const fixer of fixers) result = await replayFixer(root, fixer, path, result);
  return result;
}
