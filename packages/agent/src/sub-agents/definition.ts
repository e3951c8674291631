// Parses a sub-agent's definition in Claude Code's format.
import { AppError, type ErrorInfo, toErrorInfo } from "@glassbox/protocol";
import type { RpcResult } from "@glassbox/runner-protocol";
import { z } from "zod";
import { type HookDefinition, parseHooks } from "../hooks/settings.ts";

export interface AgentDefinition {
  name: string;
  description: string;
  prompt: string;
  /** Glassbox's names of the tools. A name that ends in `*` is a prefix. Default: all of the parent's tools. */
  tools?: string[];
  disallowedTools: string[];
  /** Default: the parent's model. */
  model?: string;
  isPlanMode: boolean;
  maxRequests?: number;
  /** The names of the skills that the agent must read first. */
  skills: string[];
  hooks: HookDefinition[];
}

type AgentFile = RpcResult<"listAgentDefinitions">[number];

const MCP_PREFIX = "mcp__";
/** These only affect how Claude Code displays or schedules an agent. */
const IGNORED_FIELDS = ["color", "background", "isolation"];

const EDIT_TOOLS = ["edit_file", "apply_patch", "add_route", "resolve_symbol"];
const COMMAND_TOOLS = ["run_command", "run_code", "read_output", "stop_process", "git", "check", "add_dependencies"];

/** The Glassbox tools that each of Claude Code's tools stands for. */
const TOOLS_BY_NAME = new Map(
  Object.entries({
    Read: ["read_file"],
    NotebookRead: ["read_file"],
    Skill: ["read_file"],
    Write: ["write_file", "move_file", "delete_file"],
    Edit: EDIT_TOOLS,
    MultiEdit: EDIT_TOOLS,
    NotebookEdit: ["edit_file"],
    Glob: ["list_files"],
    LS: ["list_files"],
    Grep: ["search_text", "search_code"],
    Bash: [...COMMAND_TOOLS, "scaffold", "browse"],
    BashOutput: ["read_output"],
    KillShell: ["stop_process"],
    KillBash: ["stop_process"],
    WebFetch: ["fetch_page"],
    WebSearch: ["web_search"],
    TodoWrite: ["update_plan"],
  }),
);
const GLASSBOX_TOOLS = new Set([...TOOLS_BY_NAME.values()].flat());

/** A YAML list, or names separated by commas or spaces. A name can end in a pattern in parentheses. */
const NameList = z.union([
  z.array(z.string()),
  z.string().transform((text) => text.match(/[^\s,([\]"']+(\([^)]*\))?/g) ?? []),
]);

const FrontMatter = z.object({
  name: z
    .string()
    .trim()
    .regex(/^[^:\n]{1,256}$/),
  description: z.string().trim().min(1),
  tools: NameList.nullish(),
  disallowedTools: NameList.nullish(),
  model: z.string().trim().nullish(),
  permissionMode: z.string().nullish(),
  maxTurns: z.coerce.number().int().positive().nullish(),
  skills: NameList.nullish(),
  hooks: z.unknown().optional(),
});

/** Returns Glassbox's names for the tool `name`, or none if it has no equivalent. */
function resolveToolName(name: string): string[] {
  if (name === "*" || GLASSBOX_TOOLS.has(name)) return [name];
  if (!name.startsWith(MCP_PREFIX)) return TOOLS_BY_NAME.get(name) ?? [];
  const mcpName = name.slice(MCP_PREFIX.length);
  return [mcpName.includes("__") ? mcpName : `${mcpName}__*`];
}

export function parseAgentDefinition(file: AgentFile): { agent?: AgentDefinition; problems: ErrorInfo[] } {
  const { path, name, description, frontMatter: fields, body } = file;
  const { data, error } = FrontMatter.safeParse({ ...fields, name, description });
  if (error)
    return {
      problems: [toErrorInfo(new AppError("agent_field_invalid", { field: String(error.issues[0]?.path[0]) }))],
    };

  const { hooks, problems } = parseHooks(path, data.hooks);
  // A pattern such as Bash(git diff *) is not enforced, so it grants nothing, and it disallows the whole tool.
  const unsupportedTools = data.tools?.filter((tool) => !resolveToolName(tool).length) ?? [];
  const unsupportedFields = Object.keys(fields).filter(
    (key) => !(key in FrontMatter.shape) && !IGNORED_FIELDS.includes(key),
  );
  if (data.permissionMode && !["plan", "default"].includes(data.permissionMode))
    unsupportedFields.push("permissionMode");
  if (unsupportedTools.length)
    problems.push(toErrorInfo(new AppError("agent_tools_unsupported", { tools: unsupportedTools })));
  if (unsupportedFields.length)
    problems.push(toErrorInfo(new AppError("agent_fields_unsupported", { fields: unsupportedFields })));

  const agent: AgentDefinition = {
    name: data.name,
    description: data.description,
    prompt: body,
    tools: data.tools?.flatMap(resolveToolName),
    disallowedTools: data.disallowedTools?.flatMap((tool) => resolveToolName(tool.replace(/\(.*/s, ""))) ?? [],
    model: data.model && data.model !== "inherit" ? data.model : undefined,
    isPlanMode: data.permissionMode === "plan",
    maxRequests: data.maxTurns ?? undefined,
    skills: data.skills ?? [],
    hooks: hooks.map((hook) => (hook.event === "Stop" ? { ...hook, event: "SubagentStop" } : hook)),
  };
  return { agent, problems };
}
