// Selects the hooks for a tool call or for the end of a turn.
import { posix } from "node:path";
import { createContext, Script } from "node:vm";
import { AppError } from "@glassbox/protocol";
import { getErrnoCode } from "@glassbox/system";
import ignore from "ignore";
import type { HookCall } from "./hook-calls.ts";
import type { HookDefinition } from "./settings.ts";

/** A project's patterns run in the server, which one that backtracks must not block. */
const MATCH_TIMEOUT_MS = 2000;
const COMMAND_SEPARATOR = /[;&|\n`(){}]/;
const COMMAND_PREFIX = /^\s*(\w+=\S*\s+|(if|then|else|do|while|time|!)\s+)*/;
/** The earlier name of a tool, which many settings still use. */
const LEGACY_NAMES = new Map([["Agent", "Task"]]);

let evaluator: { script: Script; context: { evaluate?(): unknown } } | undefined;

function runWithTimeout<Result>(evaluate: () => Result): Result {
  evaluator ??= { script: new Script("evaluate()"), context: createContext({}) };
  evaluator.context.evaluate = evaluate;
  try {
    return evaluator.script.runInContext(evaluator.context, { timeout: MATCH_TIMEOUT_MS });
  } catch (error) {
    throw getErrnoCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new AppError("hook_matcher_timed_out") : error;
  }
}

/** In `pattern`, `*` is any text, and a final ` *` or `:*` is any further words. */
function matchesWildcards(pattern: string, text: string): boolean {
  const prefix = pattern.replace(/[ :]\*$/, "");
  const source = prefix.split("*").map(RegExp.escape).join(".*");
  return new RegExp(`^${source}${prefix === pattern ? "" : "(\\s.*)?"}$`, "s").test(text);
}

function matchesCondition(condition: string, root: string, { tool_name, tool_input }: HookCall): boolean {
  const [, name, pattern = "*"] = condition.match(/^([\w-]+)(?:\((.*)\))?$/s) ?? [];
  if (name !== tool_name && !(name === "Edit" && tool_name === "Write")) return false;
  const { command, file_path: path, subagent_type: agentName } = tool_input;
  if (typeof command === "string")
    return [command, ...command.split(COMMAND_SEPARATOR)].some((part) =>
      matchesWildcards(pattern, part.replace(COMMAND_PREFIX, "").trimEnd()),
    );
  // A hook runs if its condition cannot be evaluated.
  if (typeof path !== "string") return typeof agentName !== "string" || matchesWildcards(pattern, agentName);
  const relativePath = posix.relative(root, path);
  return !ignore.isPathValid(relativePath) || ignore().add(pattern.replace(/^\.\//, "/")).ignores(relativePath);
}

function matchesName({ pattern }: HookDefinition, name: string): boolean {
  return [name, LEGACY_NAMES.get(name) ?? name].some((candidate) => new RegExp(pattern).test(candidate));
}

export function selectToolHooks(hooks: HookDefinition[], root: string, call: HookCall): HookDefinition[] {
  return runWithTimeout(() =>
    hooks.filter(
      (hook) => matchesName(hook, call.tool_name) && (!hook.condition || matchesCondition(hook.condition, root, call)),
    ),
  );
}

/** `agentName` is undefined for the main agent. */
export function selectStopHooks(hooks: HookDefinition[], agentName?: string): HookDefinition[] {
  const candidates = hooks.filter(
    ({ event, condition }) => event === (agentName ? "SubagentStop" : "Stop") && !condition,
  );
  if (!agentName || !candidates.length) return candidates;
  return runWithTimeout(() => candidates.filter((hook) => matchesName(hook, agentName)));
}
