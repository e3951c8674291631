import { parseJsonLosslessly } from "@glassbox/model";
import { AppError, type ToolCall, toErrorInfo } from "@glassbox/protocol";
import { getJsonSchema } from "../tools/registry.ts";
import type { Tool, ToolInput } from "../tools/tool.ts";
import type { TurnContext } from "../turn.ts";
import { describeIssue, findUnknownArguments } from "./argument-issues.ts";

const MAX_ISSUE_COUNT = 20;

export function findTool({ tools, getState }: TurnContext, call: ToolCall): Tool | undefined {
  return tools.find(call.name, { isFromModel: getState().modelCalls.has(call.id) });
}

/** Returns the tool that `call` names and its validated input. Throws an error that tells the model what to correct. */
export function parseToolCall(turn: TurnContext, call: ToolCall): { tool: Tool; input: ToolInput } {
  const tool = findTool(turn, call);
  if (!tool)
    throw new AppError("tool_not_found", { tool: call.name, available: turn.tools.offered.map(({ name }) => name) });
  if (call.fault) throw new AppError(call.fault === "cut" ? "tool_arguments_truncated" : "tool_arguments_malformed");
  // Models often send null for an argument that they omit.
  const input = tool.keepsRawArguments
    ? parseJsonLosslessly(call.arguments)
    : Object.fromEntries(Object.entries(JSON.parse(call.arguments)).filter(([, value]) => value !== null));
  const result = tool.inputSchema.safeParse(input, { reportInput: true });
  // A replay repeats the recorded decision, because version 0.1.0 ignored unknown arguments and had other schemas.
  const wasRefused = turn.models.script?.wasRefused(call.id);
  const issues = [
    ...(wasRefused === false ? [] : findUnknownArguments(input, getJsonSchema(tool))),
    ...(result.error?.issues.flatMap(describeIssue) ?? []),
  ];
  if (!result.success || issues.length || wasRefused)
    throw new AppError("tool_arguments_invalid", { issues: issues.slice(0, MAX_ISSUE_COUNT).map(toErrorInfo) });
  return { tool, input: result.data };
}
