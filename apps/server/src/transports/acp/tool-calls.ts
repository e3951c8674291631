// Describes a step in the terms of the Agent Client Protocol (ACP).
import { resolve } from "node:path";
import type { ToolCall as AcpToolCall, ToolCallContent, ToolCallUpdate, ToolKind } from "@agentclientprotocol/sdk";
import {
  type EventBody,
  type FileChange,
  formatCallTarget,
  formatCodeBlock,
  type Hunk,
  isFailedResult,
  parseCallInput,
  stripTerminalCodes,
  type ToolCall,
} from "@glassbox/protocol";

const TOOL_KINDS = new Map<string, ToolKind>(
  Object.entries({
    read: ["read_file", "read_output"],
    edit: ["write_file", "edit_file", "apply_patch", "add_route", "format"],
    delete: ["delete_file"],
    move: ["move_file"],
    search: ["list_files", "search_text", "search_code", "resolve_symbol", "explore"],
    execute: ["run_command", "run_code", "git", "check", "scaffold", "add_dependencies", "stop_process"],
    fetch: ["fetch_page", "browse"],
    think: ["update_plan"],
  }).flatMap(([kind, names]) => names.map((name) => [name, kind as ToolKind])),
);

export const toTextContent = (text: string): ToolCallContent => ({ type: "content", content: { type: "text", text } });

export const toOutputContent = (text: string): ToolCallContent =>
  toTextContent(formatCodeBlock(stripTerminalCodes(text)));

/** Returns the lines of `hunk` that have `sign` or are context. */
const joinSide = ({ lines }: Hunk, sign: "-" | "+"): string =>
  lines.flatMap((line) => (line[0] === sign || line[0] === " " ? `${line.slice(1)}\n` : [])).join("");

/** The log has hunks with masked secrets, and not whole files, so each hunk is one diff. */
export function toDiffContent(files: FileChange[], root: string): ToolCallContent[] {
  return files.flatMap(({ path, kind, hunks, cut }) => [
    ...hunks.map(
      (hunk): ToolCallContent => ({
        type: "diff",
        path: resolve(root, path),
        oldText: kind === "created" ? null : joinSide(hunk, "-"),
        newText: joinSide(hunk, "+"),
      }),
    ),
    ...(cut ? [toOutputContent(`The diff of ${path} is truncated.`)] : []),
  ]);
}

export function describeCall(toolCallId: string, call: ToolCall, root: string): AcpToolCall {
  const input = parseCallInput(call);
  const kind = TOOL_KINDS.get(call.name) ?? "other";
  const hasFile = typeof input.path === "string" && (kind === "read" || kind === "edit");
  return {
    toolCallId,
    name: call.name,
    title: `${call.name} ${formatCallTarget(call)}`.trim(),
    kind,
    status: "pending",
    locations: hasFile ? [{ path: resolve(root, String(input.path)) }] : [],
    rawInput: input,
  };
}

export function describeResult(
  toolCallId: string,
  event: Extract<EventBody, { type: "tool.finished" }>,
  root: string,
): ToolCallUpdate {
  const { outcome, text, details, diagnosis } = event;
  const files = details?.kind === "changes" ? details.files : [];
  const diffs = toDiffContent(files, root);
  const locations = files
    .filter(({ kind }) => kind !== "deleted")
    .map(({ path, hunks }) => ({ path: resolve(root, path), line: hunks[0]?.newStart }));
  return {
    toolCallId,
    status: outcome === "done" && !isFailedResult(event) ? "completed" : "failed",
    content: diffs.length && !diagnosis?.fresh.length ? diffs : [...diffs, toOutputContent(text)],
    locations: locations.length ? locations : undefined,
  };
}
