// The five tools of the minimal loop, with no validation.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

export const TOOL_NAMES = ["read", "write", "edit", "grep", "bash"] as const;

export interface ToolCall {
  id: string;
  type: "function";
  function: { name: (typeof TOOL_NAMES)[number]; arguments: string };
}

interface ToolInput {
  path: string;
  content: string;
  edits: [{ oldText: string; newText: string }];
  pattern: string;
  command: string;
}

/** Ignores the exit code: ripgrep reports an error if another chat renames its temporary file during the search. */
const runProgram = (program: string, ...args: string[]): string =>
  spawnSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).stdout;

/** Returns the result for the model. `writeFile` stores the new content of a file. */
export function runTool(call: ToolCall, writeFile: (path: string, content: string) => void): string {
  const { name, arguments: json } = call.function;
  const { path, content, edits, pattern, command }: ToolInput = JSON.parse(json);
  if (name === "read") return readFileSync(path, "utf8");
  if (name === "grep") return runProgram("rg", pattern, ".");
  if (name === "bash") return runProgram("bash", "-c", command);
  if (name === "write") mkdirSync(dirname(path), { recursive: true });
  writeFile(path, name === "write" ? content : readFileSync(path, "utf8").replace(edits[0].oldText, edits[0].newText));
  return "Done.";
}
