// Translates between Glassbox's tool calls and the calls that a hook expects, which have Claude Code's names.
import { posix } from "node:path";
import { type EventOfType, formatGitCommand } from "@glassbox/protocol";
import { quote } from "shell-quote";
import { listInputPaths } from "../tools/file-tool.ts";
import type { ToolInput } from "../tools/tool.ts";

export interface HookCall {
  tool_name: string;
  tool_input: ToolInput;
}

interface EquivalentTool {
  name: string;
  /** Claude Code's name for each argument. Any other argument keeps its name. */
  fields: Record<string, string>;
}

const EQUIVALENT_TOOLS = new Map(
  Object.entries<EquivalentTool>({
    read_file: { name: "Read", fields: { path: "file_path", offset: "offset", limit: "limit" } },
    write_file: { name: "Write", fields: { path: "file_path", content: "content" } },
    edit_file: {
      name: "Edit",
      fields: { path: "file_path", old_text: "old_string", new_text: "new_string", replace_all: "replace_all" },
    },
    list_files: { name: "Glob", fields: { glob: "pattern", path: "path" } },
    search_text: { name: "Grep", fields: { pattern: "pattern", path: "path", glob: "glob", ignore_case: "-i" } },
    run_command: {
      name: "Bash",
      fields: { command: "command", timeout_s: "timeout", background: "run_in_background" },
    },
    fetch_page: { name: "WebFetch", fields: { url: "url" } },
    web_search: { name: "WebSearch", fields: { query: "query" } },
    update_plan: { name: "TodoWrite", fields: { tasks: "todos" } },
    ask_user: { name: "AskUserQuestion", fields: { questions: "questions" } },
    explore: { name: "Agent", fields: { task: "prompt" } },
    run_agent: { name: "Agent", fields: { agent: "subagent_type", task: "prompt" } },
  }),
);

const PATCH_SECTION_START = /^(?=diff --git |--- .*\r?\n\+\+\+ |\*\*\* \w+ File: )/m;

/** The name of an MCP tool is its server's name and its own, joined by `__`. */
const isMcpTool = (name: string): boolean => name.includes("__");

function renameFields(input: ToolInput, names: Record<string, string>): ToolInput {
  return Object.fromEntries(
    Object.entries(input).map(([key, value]) => [Object.hasOwn(names, key) ? names[key] : key, value]),
  );
}

function createBashCall(command: string): HookCall {
  return { tool_name: "Bash", tool_input: { command } };
}

/** Returns an `Edit` for each of `paths`, with the lines of `patch` before and after the change. */
export function createEditCalls(root: string, paths: string[], patch = ""): HookCall[] {
  const lines = patch.split("\n").filter((line) => !/^(---|\+\+\+) /.test(line));
  const joinLines = (marker: string): string =>
    lines.flatMap((line) => (line[0] === marker || line[0] === " " ? line.slice(1) : [])).join("\n");
  const strings = { old_string: joinLines("-"), new_string: joinLines("+") };
  return [...new Set(paths)]
    .filter((path) => path !== "/dev/null")
    .map((path) => ({ tool_name: "Edit", tool_input: { file_path: posix.resolve(root, path), ...strings } }));
}

/** Returns the calls that Claude Code would make for the same effect, so that no tool avoids a hook on `Bash` or `Edit`. */
export function toHookCalls(root: string, name: string, input: ToolInput): HookCall[] {
  const equivalent = EQUIVALENT_TOOLS.get(name);
  if (equivalent) {
    const fields = renameFields(input, equivalent.fields);
    if (typeof fields.file_path === "string") fields.file_path = posix.resolve(root, fields.file_path);
    if (typeof input.timeout_s === "number") fields.timeout = input.timeout_s * 1000;
    if (name === "explore") fields.subagent_type = "Explore";
    return [{ tool_name: equivalent.name, tool_input: fields }];
  }
  switch (name) {
    case "git": {
      const args = input.args as string[];
      return [createBashCall(formatGitCommand(args[0] === "git" ? args.slice(1) : args))];
    }
    case "run_code":
      return [
        createBashCall(`${input.language === "python" ? "python3 -c" : "node -e"} ${quote([String(input.code)])}`),
      ];
    case "move_file":
    case "delete_file": {
      const paths = listInputPaths(input);
      return [createBashCall(quote([name === "move_file" ? "mv" : "rm", ...paths])), ...createEditCalls(root, paths)];
    }
    case "apply_patch":
      return String(input.patch)
        .split(PATCH_SECTION_START)
        .flatMap((patch) => createEditCalls(root, listInputPaths({ patch }), patch));
    default:
      return [{ tool_name: isMcpTool(name) ? `mcp__${name}` : name, tool_input: input }];
  }
}

/**
 * Returns the arguments of the tool `name` for a hook's `updatedInput`, or undefined if the hook saw the call as one
 * of another tool. The arguments that only Glassbox has, such as `cwd`, are taken from `original` if it omits them.
 */
export function toToolInput(name: string, original: HookCall, updatedInput: ToolInput): ToolInput | undefined {
  const equivalent = EQUIVALENT_TOOLS.get(name);
  if (!equivalent) return original.tool_name.endsWith(name) ? updatedInput : undefined;
  const names = Object.fromEntries(Object.entries(equivalent.fields).map(([key, value]) => [value, key]));
  const ownEntries = Object.entries(original.tool_input).filter(([key]) => !Object.hasOwn(names, key));
  const { description: _, ...fields } = { ...Object.fromEntries(ownEntries), ...updatedInput };
  const { subagent_type: __, ...input } = renameFields(fields, names);
  return typeof input.timeout_s === "number" ? { ...input, timeout_s: input.timeout_s / 1000 } : input;
}

/** Returns the `tool_response` for a call's `result`. */
export function toHookResponse({ tool_name, tool_input }: HookCall, result: EventOfType<"tool.finished">): unknown {
  const { text, details } = result;
  const filePath = tool_input.file_path;
  if (tool_name === "Bash") {
    // The first line of a command's result is its status.
    const stdout = details?.kind === "command" ? text.replace(/^.*\n?/, "") : text;
    return { stdout, stderr: "", interrupted: false, isImage: false };
  }
  if (tool_name === "Read") return { type: "text", file: { filePath, content: text } };
  if (filePath && !isMcpTool(tool_name)) return { filePath, success: true };
  const content = [{ type: "text", text }];
  return isMcpTool(tool_name) ? content : { content };
}

/** Returns the text of a hook's replacement for a `tool_response`. */
export function formatHookResponse(response: unknown): string {
  if (typeof response === "string") return response;
  if (Array.isArray(response)) return response.map(formatHookResponse).join("\n");
  const { text, stdout, stderr, file, content }: Record<string, unknown> = Object(response);
  const parts = [text, stdout, stderr, file, content].filter((part) => part !== undefined);
  return parts.length ? parts.map(formatHookResponse).join("\n").trimEnd() : JSON.stringify(response);
}
