// Narrows a lint or test command to some files, for the programs that support it.

import { join, relative } from "node:path";
import { ECOSYSTEMS, findNodeProgram } from "@glassbox/ecosystems";
import type { RpcResult } from "@glassbox/runner-protocol";
import { isWithin, lstatIfExists } from "@glassbox/system";
import { quote } from "shell-quote";
import { readManifest } from "./lookup.ts";
import { openProjectDirectory } from "./project-directory.ts";

type Check = RpcResult<"findChecks">["checks"][number];

const MAX_PATH_COUNT = 100;
const CONFIG_FILE = /(\.config|\.setup|rc|\.d)\.[cm]?[jt]s$|\/conftest\.py$/;
const SCOPE_RULES = ECOSYSTEMS.flatMap(({ scopeRules = [] }) => scopeRules);

/** Returns the text of the package script that `command` runs, or else `command`. A script with hooks is not expanded. */
function expandScript(root: string, directory: string, command: string): string {
  const name = command.match(/^(?:npm|pnpm|yarn|bun) run (\S+)$/)?.[1];
  const scripts = (name && readManifest(root, directory)?.scripts) || {};
  return (name && !scripts[`pre${name}`] && scripts[name]) || command;
}

/**
 * Returns a command that checks only `paths`, or only the tests that import them. Returns undefined if the program is
 * unknown or has other arguments, or if a path may affect other files: it is deleted, is configuration or is not code.
 */
export function findScopedCommand(root: string, check: Check, paths: string[]): string | undefined {
  const directory = join(root, check.folder);
  const files = paths.map((path) => join(root, path)).filter((path) => isWithin(directory, path));
  const command = expandScript(root, directory, check.command);
  const rule = SCOPE_RULES.find((candidate) => candidate.command.test(command));
  if (!rule || !files.length || files.length > MAX_PATH_COUNT) return undefined;
  if (files.some((file) => !rule.files.test(file) || CONFIG_FILE.test(file) || !lstatIfExists(file)?.isFile()))
    return undefined;
  let prefix = command.replace(rule.command, rule.replacement);
  if (command !== check.command && !prefix.startsWith("node ")) {
    const [name = "", ...args] = prefix.split(" ");
    const program = findNodeProgram(openProjectDirectory(root, directory), name);
    if (!program) return undefined;
    prefix = [quote([program]), ...args].join(" ");
  }
  return `${prefix} ${quote(files.map((file) => `./${relative(directory, file)}`))}`;
}
