import type { Step } from "@glassbox/protocol";
import {
  Bot,
  Braces,
  Calculator,
  CircleStop,
  FileDiff,
  FileOutput,
  FilePen,
  FilePlus2,
  FileText,
  FileX2,
  FolderTree,
  GitBranch,
  Globe,
  ListChecks,
  type LucideIcon,
  MessageCircleQuestion,
  PackagePlus,
  Route,
  ScrollText,
  Search,
  SearchCode,
  ShieldCheck,
  Sprout,
  SquareTerminal,
  Telescope,
  WandSparkles,
  Webhook,
} from "lucide-react";
import type { ReactNode } from "react";
import { Code, type CodeRow, getFileExtension, toNumberedRows } from "../code/code.tsx";
import { Terminal } from "../code/terminal.tsx";
import type { en } from "../locales/en.ts";
import { getCommandText, type ToolInput } from "./tool-input.ts";

const MAX_PREVIEW_LINES = 12;

/**
 * Describes how a tool's step is displayed before it has a result. Tools without a view, such as MCP tools, get a
 * generic row.
 */
interface ToolView {
  icon: LucideIcon;
  getTarget(input: ToolInput): string | undefined;
  renderProgress?(input: ToolInput, step: Step): ReactNode;
}

const toMarkedRows = (text: string | undefined, marker: CodeRow["marker"]): CodeRow[] =>
  text?.split("\n").map((line) => ({ text: line, marker })) ?? [];

const PATCH_PATH_PATTERN = /^(?:--- a\/|\+\+\+ b\/|\+\+\+ (?!\/dev\/null)|\*\*\* \w+ File: )([^\t\n]+)(?=[\t\n])/gm;

function toPatchRow(line: string): CodeRow {
  if (/^(@@|--- |\+\+\+ |\*\*\* |diff )/.test(line)) return { text: line, marker: "gap" };
  return { text: line.slice(1), marker: line[0] === "+" || line[0] === "-" ? line[0] : undefined };
}

function renderCodePreview(rows: CodeRow[], path: string | undefined): ReactNode {
  const visibleRows = rows.slice(-MAX_PREVIEW_LINES).map((row) => ({ ...row, text: row.text.slice(0, 500) }));
  return visibleRows.length > 0 && <Code rows={visibleRows} language={getFileExtension(path)} />;
}

const createCommandView = (tool: string, icon: LucideIcon): ToolView => ({
  icon,
  getTarget: (input) => getCommandText(tool, input)?.slice(0, 300),
  renderProgress: (input, { output }) => output && <Terminal command={getCommandText(tool, input)} output={output} />,
});

const renderOutput: ToolView["renderProgress"] = (_, { output }) => output && <Terminal output={output} />;

export type BuiltInToolName = keyof typeof en.step.verbs;

export const TOOL_VIEWS: Record<BuiltInToolName, ToolView> = {
  read_file: { icon: FileText, getTarget: ({ path }) => path },
  list_files: { icon: FolderTree, getTarget: ({ path, glob }) => [path, glob].filter(Boolean).join(" ") || "." },
  write_file: {
    icon: FilePlus2,
    getTarget: ({ path }) => path,
    renderProgress: ({ path, content }) => renderCodePreview(toNumberedRows(content?.split("\n") ?? []), path),
  },
  edit_file: {
    icon: FilePen,
    getTarget: ({ path }) => path,
    renderProgress: ({ path, old_text, new_text }) =>
      renderCodePreview([...toMarkedRows(old_text, "-"), ...toMarkedRows(new_text, "+")], path),
  },
  apply_patch: {
    icon: FileDiff,
    getTarget: ({ patch = "" }) =>
      [...new Set([...patch.matchAll(PATCH_PATH_PATTERN)].map((match) => match[1]))].join(", "),
    renderProgress: ({ patch }) => renderCodePreview(patch?.split("\n").map(toPatchRow) ?? [], undefined),
  },
  move_file: { icon: FileOutput, getTarget: ({ from, to }) => [from, to].filter(Boolean).join(" → ") },
  delete_file: { icon: FileX2, getTarget: ({ path }) => path },
  search_text: {
    icon: Search,
    getTarget: ({ pattern, path, glob }) => [pattern, path, glob].filter(Boolean).join("  ·  "),
  },
  run_command: createCommandView("run_command", SquareTerminal),
  run_code: createCommandView("run_code", Calculator),
  git: { ...createCommandView("git", GitBranch), getTarget: (input) => getCommandText("git", input)?.slice(4, 300) },
  read_output: { icon: ScrollText, getTarget: ({ id }) => id },
  stop_process: { icon: CircleStop, getTarget: ({ id }) => id },
  update_plan: { icon: ListChecks, getTarget: () => undefined },
  ask_user: { icon: MessageCircleQuestion, getTarget: ({ questions }) => questions },
  scaffold: {
    icon: Sprout,
    getTarget: ({ template, path }) => [template, path].filter(Boolean).join(" → "),
    renderProgress: renderOutput,
  },
  add_dependencies: { icon: PackagePlus, getTarget: ({ packages }) => packages, renderProgress: renderOutput },
  add_route: { icon: Route, getTarget: ({ route, component }) => [route, component].filter(Boolean).join(" → ") },
  check: { icon: ShieldCheck, getTarget: ({ cwd }) => cwd, renderProgress: renderOutput },
  format: { icon: WandSparkles, getTarget: ({ paths }) => paths, renderProgress: renderOutput },
  search_code: { icon: SearchCode, getTarget: ({ query }) => query },
  resolve_symbol: {
    icon: Braces,
    getTarget: ({ symbol, rename_to }) => [symbol, rename_to].filter(Boolean).join(" → "),
  },
  fetch_page: { icon: Globe, getTarget: ({ url }) => url },
  search_tools: { icon: SearchCode, getTarget: ({ query }) => query },
  web_search: { icon: Globe, getTarget: ({ query }) => query },
  explore: { icon: Telescope, getTarget: ({ task }) => task?.slice(0, 300) },
  hook: {
    ...createCommandView("hook", Webhook),
    getTarget: ({ event, command }) => `${event}  ·  ${command?.slice(0, 300)}`,
  },
  run_agent: { icon: Bot, getTarget: ({ agent, task }) => [agent, task?.slice(0, 300)].filter(Boolean).join("  ·  ") },
  browse: { icon: Globe, getTarget: ({ url }) => url },
};

export const isBuiltInTool = (name: string): name is BuiltInToolName => Object.hasOwn(TOOL_VIEWS, name);
