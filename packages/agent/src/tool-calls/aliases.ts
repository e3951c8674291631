// The spellings that models learn from other agents' tools. None is sent to a model. Names match regardless of case,
// `_` and `-`, except flags such as `-C`. A spelling whose meaning differs between agents is not listed, and is refused.
import { quote } from "shell-quote";
import type { ToolInput } from "../tools/tool.ts";

/** Returns the arguments that an alias with `value` stands for, or undefined if it has no certain meaning. */
type ArgumentConverter = (value: unknown, input: ToolInput) => ToolInput | undefined;

export interface ToolAliases {
  names?: string[];
  /** The other names of each argument, at any depth. */
  arguments?: Record<string, string[]>;
  /** Arguments that need more than a new name. */
  converters?: Record<string, ArgumentConverter>;
  /** Converts a value of the wrong type. Returns undefined if it has no certain meaning. */
  coercions?: Record<string, (value: unknown, input: ToolInput) => unknown>;
}

const MAX_TIMEOUT_SECONDS = 600;
const MIN_TIMEOUT_MS = 5000;

const toInteger = (value: unknown): number | undefined => (/^\d+$/.test(String(value)) ? Number(value) : undefined);
const toBoolean = (value: unknown): boolean | undefined =>
  /^(true|false)$/i.test(String(value)) ? /true/i.test(String(value)) : undefined;
const isStringList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === "string");

/** The argument only explains the call to the user. */
const acceptComment: ArgumentConverter = () => ({});

/** The argument asks for what the tool does anyway, if its value is `expected`. */
function acceptDefault(expected: string): ArgumentConverter {
  return (value) => (String(value).toLowerCase() === expected ? {} : undefined);
}

const convertEndLine: ArgumentConverter = (value, { offset = 1 }) => {
  const [start, end] = [toInteger(offset), toInteger(value)];
  if (String(value) === "-1") return {};
  return start && end && end >= start ? { limit: end - start + 1 } : undefined;
};

/** `context` applies to both sides, so it takes the larger of the two counts. */
const convertContextFlag: ArgumentConverter = (_value, input) => {
  const counts = ["-A", "-B"].map((flag) => toInteger(input[flag] ?? 0) ?? Number.NaN);
  return counts.some(Number.isNaN) ? undefined : { context: Math.max(...counts) };
};

const convertMilliseconds: ArgumentConverter = (value) => {
  const milliseconds = toInteger(value);
  return milliseconds ? { timeout_s: milliseconds / 1000 } : undefined;
};

/** Agents differ in the unit of `timeout`, so it is accepted only if the value is implausible in one of the two. */
const convertTimeout: ArgumentConverter = (value, input) => {
  const timeout = toInteger(value) ?? 0;
  if (timeout >= MIN_TIMEOUT_MS) return convertMilliseconds(value, input);
  return timeout > 0 && timeout <= MAX_TIMEOUT_SECONDS ? { timeout_s: timeout } : undefined;
};

function formatScalar(value: unknown): string | undefined {
  return typeof value !== "object" || JSON.isRawJSON(value) ? JSON.stringify(value) : undefined;
}

/** A server's parser turns JSON text into a value. A list of strings may be lines instead, unless the file is JSON. */
function formatFileContent(value: unknown, { path }: ToolInput): string | undefined {
  if (isStringList(value) && !/\.json[c5]?$/i.test(String(path))) return undefined;
  return formatScalar(value) ?? `${JSON.stringify(value, null, 2)}\n`;
}

/** Splits a command line that has no quoting and no shell syntax. */
function splitWords(value: unknown): string[] | undefined {
  return typeof value === "string" && /^[\p{L}\d _=./:@^~,%+-]+$/u.test(value) ? value.trim().split(/ +/) : undefined;
}

const FILE_PATH = ["file_path", "file", "filename", "target_file", "absolute_path", "relative_path"];
const DIRECTORY_PATH = ["directory", "dir", "dir_path", "directory_path", "target_directory"];
const PROCESS_ID = ["process_id", "bash_id", "shell_id"];

/** These apply to every built-in tool that has the argument. */
export const COMMON_ALIASES: ToolAliases = {
  arguments: { cwd: ["workdir", "working_directory", "working_dir", ...DIRECTORY_PATH] },
  converters: { description: acceptComment, explanation: acceptComment, justification: acceptComment },
};

export const ENUM_ALIASES: Record<string, string[]> = {
  pending: ["todo", "not_started"],
  active: ["in_progress"],
  done: ["completed", "complete"],
  javascript: ["js", "node"],
  python: ["py", "python3"],
};

export const TOOL_ALIASES: Record<string, ToolAliases> = {
  read_file: {
    names: ["read", "view_file", "open_file", "cat"],
    arguments: { path: FILE_PATH, offset: ["start_line", "line_offset"], limit: ["line_count", "n_lines"] },
    converters: { end_line: convertEndLine },
  },
  write_file: {
    names: ["write", "write_to_file", "create_file"],
    arguments: { path: FILE_PATH, content: ["contents", "file_text", "text"] },
    coercions: { content: formatFileContent },
  },
  edit_file: {
    names: ["edit", "str_replace", "search_replace", "replace"],
    arguments: { path: FILE_PATH, old_text: ["old_string", "old_str"], new_text: ["new_string", "new_str"] },
    coercions: { old_text: formatScalar, new_text: formatScalar },
  },
  apply_patch: { names: ["patch"], arguments: { patch: ["input", "patch_text", "diff"] } },
  move_file: {
    names: ["rename_file"],
    arguments: { from: ["source", "source_path", "old_path"], to: ["destination", "destination_path", "new_path"] },
  },
  delete_file: { names: ["remove_file"], arguments: { path: FILE_PATH } },
  list_files: {
    names: ["ls", "glob", "list_dir", "list_directory"],
    arguments: { path: DIRECTORY_PATH, glob: ["pattern", "glob_pattern"] },
    converters: { recursive: acceptDefault("true") },
  },
  search_text: {
    names: ["grep", "rg", "grep_search", "search_file_content"],
    arguments: {
      pattern: ["query", "regex"],
      path: [...DIRECTORY_PATH, "file_path"],
      glob: ["include", "include_pattern", "file_pattern"],
      ignore_case: ["-i", "case_insensitive"],
      context: ["-C", "context_lines"],
    },
    converters: {
      "-A": convertContextFlag,
      "-B": convertContextFlag,
      "-n": acceptDefault("true"),
      output_mode: acceptDefault("content"),
      case_sensitive: (value) => (toBoolean(value) === undefined ? undefined : { ignore_case: !toBoolean(value) }),
    },
  },
  search_code: { names: ["codebase_search"] },
  run_command: {
    names: [
      "bash",
      "shell",
      "shell_command",
      "exec_command",
      "execute_command",
      "run_shell_command",
      "run_terminal_cmd",
    ],
    arguments: { command: ["cmd"], background: ["run_in_background", "is_background"], timeout_s: ["timeout_seconds"] },
    converters: { timeout_ms: convertMilliseconds, timeout: convertTimeout },
    coercions: { command: (value) => (isStringList(value) && value.length > 1 ? quote(value) : undefined) },
  },
  run_code: { arguments: { language: ["lang"] } },
  read_output: { names: ["bash_output"], arguments: { id: PROCESS_ID }, coercions: { id: formatScalar } },
  stop_process: { names: ["kill_shell"], arguments: { id: PROCESS_ID }, coercions: { id: formatScalar } },
  git: { arguments: { args: ["command"] }, coercions: { args: splitWords } },
  update_plan: {
    names: ["todo_write", "write_todos"],
    arguments: { tasks: ["todos", "plan"], title: ["content", "step"] },
    converters: { id: acceptComment, active_form: acceptComment, priority: acceptComment },
  },
  run_agent: { names: ["agent", "task"], arguments: { agent: ["subagent_type"], task: ["prompt"] } },
  ask_user: { names: ["ask_user_question"] },
  add_dependencies: { arguments: { packages: ["dependencies"] }, coercions: { packages: splitWords } },
  fetch_page: { names: ["web_fetch"], converters: { format: acceptDefault("markdown") } },
};
