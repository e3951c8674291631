// Reads from a shell script which paths it writes. Checkpoints use that to tell its changes from a user's.
import { posix } from "node:path";
import type { DeclaredWrites } from "@glassbox/runner-protocol";
import { type Command, parse, type Word } from "unbash";
import type { ShellNode } from "../permissions/command-rules.ts";
import { listInstallPaths } from "./package-manager.ts";

type WordPart = NonNullable<Word["parts"]>[number];

/** These write only through a redirection. */
export const READ_ONLY_PROGRAM =
  /^(echo|printf|sleep|cat|ls|pwd|wc|head|tail|grep|date|seq|test|\[|true|false|:|exit)$/;
/** These change each of their operands. */
const OPERAND_WRITER = /^(rm|rmdir|unlink|mkdir|touch|tee|truncate|chmod)$/;
const COPYING_PROGRAM = /^(cp|mv|ln)$/;
const INSTALL_COMMAND =
  /^(yarn|(npm|pnpm|yarn|bun|uv|poetry|pdm) (i|install|ci|add|rm|remove|un|uninstall|up|update|upgrade|dedupe|sync|lock)( .*)?|(go (get|mod (tidy|download))|cargo (add|remove|update|fetch))( .*)?)$/;
const BUILD_COMMAND =
  /^((npm|pnpm|yarn|bun) (run )?(build|test)(:\S+)?|(npx )?(tsc|vite build|webpack))( .*)?$|^cmake --build \S+( -j ?\d*)?$/;
/** A target with another name can do anything, such as exporting results. */
const STANDARD_TARGETS_COMMAND =
  /^(make|(\.\/)?(mvnw?|gradlew?))( (-\S+|\d+|all|build|assemble|compile|package|clean|test|check|verify))*$/;
const WRITING_REDIRECTION = /^(>|>>|>\||&>|&>>|<>|>&)$/;

const isStaticPart = (part: WordPart): boolean =>
  part.type === "DoubleQuoted" ? part.parts.every(isStaticPart) : /^(Literal|SingleQuoted|Glob)$/.test(part.type);

/** Returns undefined if the value depends on an expansion. A glob is returned as it is. */
export const getStaticValue = (word: Command["args"][number] | undefined): string | undefined =>
  word?.type === "Word" && (word.parts ?? []).every(isStaticPart) ? word.value : undefined;

/** Returns the operands that `program` changes, or undefined if it may change other paths too. */
function listWrittenOperands(program: string, args: string[]): string[] | undefined {
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (READ_ONLY_PROGRAM.test(program)) return [];
  if (args.some((arg) => /^-(t|-target-directory|-backup|b)/.test(arg))) return undefined;
  if (program === "chmod" && args.some((arg) => /^-(\w*R|-recursive)/.test(arg))) return undefined;
  if (OPERAND_WRITER.test(program)) return operands;
  if (program === "sed" && args.includes("-i")) return operands.slice(1);
  const destination = operands.pop();
  if (!COPYING_PROGRAM.test(program) || !destination || !operands.length) return undefined;
  const copies = operands.map((source) => posix.join(destination, posix.basename(source)));
  return [...(program === "mv" ? operands : []), destination, ...copies];
}

/** `cwd` is relative to the workspace root, and so are the resulting paths. */
export function findScriptWrites(script: string, cwd = ""): DeclaredWrites {
  const { commands, errors } = parse(script);
  const writes = { paths: [] as string[], generatedPaths: [] as string[], isComplete: !errors?.length };
  /** The commands that may write paths which they do not name, except installs. */
  const otherCommands: string[] = [];
  /** Undefined once the script has changed to a directory that is not known. */
  let directory: string | undefined = cwd;

  /** Returns undefined for a path that may be outside the workspace. */
  function resolvePath(path: string | undefined): string | undefined {
    if (path === undefined || directory === undefined || /^[/~]/.test(path) || directory.startsWith("/"))
      return undefined;
    const resolved = posix.join(directory, path).replace(/\/$/, "");
    return /^\.\.(\/|$)/.test(resolved) ? undefined : resolved.replace(/^\.$/, "");
  }

  function addPath(path: string | undefined): void {
    const resolved = resolvePath(path);
    if (resolved) writes.paths.push(resolved);
    else writes.isComplete = false;
  }

  function visitCommand({ name, prefix, args, redirects }: Command): void {
    for (const redirection of redirects) {
      if (redirection.type !== "Redirect") writes.isComplete = false;
      else if (WRITING_REDIRECTION.test(redirection.operator)) {
        const target = getStaticValue(redirection.target);
        const isDescriptor = redirection.operator === ">&" && /^(\d+|-)$/.test(target ?? "");
        if (!isDescriptor && !target?.startsWith("/dev/")) addPath(target);
      }
    }
    const program = getStaticValue(name) ?? "";
    const values = args.map(getStaticValue);
    const isStatic = values.every((value) => value !== undefined);
    if (!isStatic || prefix.length) writes.isComplete = false;
    if (/^(cd|pushd|popd)$/.test(program)) {
      directory = values[0]?.startsWith("-") ? undefined : resolvePath(values[0]);
      return;
    }
    const commandLine = [program, ...values].join(" ");
    const installDirectory = INSTALL_COMMAND.test(commandLine) ? resolvePath(".") : undefined;
    if (installDirectory !== undefined) writes.generatedPaths.push(...listInstallPaths(installDirectory));
    const operands = isStatic ? listWrittenOperands(program, values) : undefined;
    if (!operands && installDirectory === undefined) otherCommands.push(commandLine);
    for (const operand of operands ?? [undefined]) addPath(operand);
  }

  function visitNode(node: ShellNode): void {
    if (node.type === "Command") visitCommand(node);
    else if (node.type === "AndOr" || node.type === "Pipeline") node.commands.forEach(visitNode);
    else {
      writes.isComplete = false;
      const source = script.slice(node.pos, node.end);
      otherCommands.push(source);
      if (/\b(cd|pushd|popd)\b/.test(source)) directory = undefined;
    }
  }

  for (const { command } of commands) visitNode(command);
  const isBuild = (line: string): boolean => BUILD_COMMAND.test(line) || STANDARD_TARGETS_COMMAND.test(line);
  return { ...writes, isBuild: otherCommands.length > 0 && otherCommands.every(isBuild) };
}
