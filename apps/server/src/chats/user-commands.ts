// Converts a command that a user typed after `!` to a tool call.
import { randomUUID } from "node:crypto";
import type { ToolCall } from "@glassbox/protocol";
import { parse } from "shell-quote";

/** Quoted text in which a shell expands nothing, and escaped characters. */
const LITERAL_TEXT = /'[^']*'|"(?:[^"\\$`]|\\.)*"|\\./g;
/** Outside such text: an operator, an expansion, a comment, an unbalanced quote, or a space that is not a separator. */
const SHELL_SYNTAX = /[\n;&|<>()$`*?#'"\\]|[^\S \t]|[\s=:]~|\{[^}]*(,|\.\.)/;
/** These need the network access of a shell command, and change no existing repository. */
const SHELL_SUBCOMMANDS = ["clone", "ls-remote"];

/** Returns the arguments of `command` if it is one invocation of git that needs no shell. */
function parseGitArguments(command: string): string[] | undefined {
  if (SHELL_SYNTAX.test(command.replace(LITERAL_TEXT, "_"))) return undefined;
  const words = parse(command).map((entry) =>
    typeof entry === "string" ? entry : "pattern" in entry && entry.pattern,
  );
  const [program, ...args] = words.filter((word) => word !== false);
  const isGitCall = program === "git" && args.length === words.length - 1;
  return isGitCall && args[0] && !SHELL_SUBCOMMANDS.includes(args[0]) ? args : undefined;
}

/** A shell command cannot write to `.git`, so a git command becomes a call of the git tool. */
export function createUserCall(command: string): ToolCall {
  const args = parseGitArguments(command);
  return {
    id: `own_${randomUUID()}`,
    name: args ? "git" : "run_command",
    arguments: JSON.stringify(args ? { args } : { command }),
  };
}
