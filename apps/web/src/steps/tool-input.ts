import { parse } from "partial-json";

export type ToolInput = Partial<Record<string, string>>;

const LIST_ARGUMENTS = ["args", "packages", "paths"];

const quoteArgument = (argument: unknown): string =>
  /^[^\s"'\\]+$/.test(String(argument)) ? String(argument) : JSON.stringify(argument);

/** Parses the string fields of a tool call's arguments, which may be incomplete JSON. For display only. */
export function parseToolInput(json: string): ToolInput {
  try {
    const entries = Object.entries(parse(json)).flatMap(([name, value]) => {
      if (Array.isArray(value) && LIST_ARGUMENTS.includes(name)) return [[name, value.map(quoteArgument).join(" ")]];
      if (name === "questions" && Array.isArray(value))
        return [[name, value.map((entry) => entry?.question).join(" ")]];
      return typeof value === "string" && name !== "args" ? [[name, value]] : [];
    });
    return Object.fromEntries(entries);
  } catch {
    // Empty or malformed arguments have no fields to display. The step's result reports the error.
    return {};
  }
}

/** Returns the command or code that `tool` executes, ignoring any other fields that the model added. */
export function getCommandText(tool: string, { command, code, args }: ToolInput): string | undefined {
  if (tool === "git") return `git ${args?.replace(/^git /, "") ?? ""}`;
  return tool === "run_code" ? code : tool === "run_command" || tool === "hook" ? command : undefined;
}
