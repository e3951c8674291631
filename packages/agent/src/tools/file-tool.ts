// What the tools that change files have in common: their permission, their preview and their result.
import { posix } from "node:path";
import type { FileChange } from "@glassbox/protocol";
import type { ChangeAuthor, ChangeResult, FileOperations, FileReadState, RpcOptions } from "@glassbox/runner-protocol";
import type { z } from "zod";
import { defineTool, type Tool, type ToolResult } from "./tool.ts";

export interface FileToolDependencies {
  files: FileOperations;
  getReadState(): FileReadState;
  getAuthor(): ChangeAuthor;
}

interface FileToolDefinition<Schema extends z.ZodObject>
  extends Pick<Tool<Schema>, "name" | "description" | "inputSchema"> {
  /** Must pass `options` on to the runner, since it is also called with `dryRun` to preview the change. */
  applyChange(
    input: z.output<Schema>,
    state: { readState: FileReadState; author: ChangeAuthor },
    options: RpcOptions,
  ): Promise<ChangeResult>;
}

/** The header of a file in a unified diff, or in the `*** Begin Patch` format. */
const PATCH_PATH = /^(?:(?:---|\+\+\+) (?:[ab]\/)?|\*\*\* (?:\w+ File|Move to): |rename (?:from|to) )([^\t\r\n]+)/gm;

export function listInputPaths({ path, from, to, patch }: Record<string, unknown>): string[] {
  const patchPaths = typeof patch === "string" ? Array.from(patch.matchAll(PATCH_PATH), (match) => match[1]) : [];
  return [path, from, to, ...patchPaths].filter((value) => typeof value === "string").map(posix.normalize);
}

function formatChange({ kind, path, from, base, added, removed, hunks }: FileChange, readState: FileReadState): string {
  const lineCounts = `(+${added} -${removed})`;
  const summaries = {
    created: `Created ${path} (+${added}).`,
    deleted: `Deleted ${path}.`,
    moved: `Moved ${from} to ${path}${hunks.length ? ` ${lineCounts}` : ""}.`,
    changed: hunks.length ? `Changed ${path} ${lineCounts}.` : `${path} already had this content.`,
  };
  const readVersion = readState[from ?? path]?.version;
  const wasStale = base && readVersion && readVersion !== base;
  return summaries[kind] + (wasStale ? " It had also changed since you last read it; that change was kept." : "");
}

export function createChangeResult({ files, notes }: ChangeResult, readState: FileReadState): ToolResult {
  return {
    text: [...files.map((change) => formatChange(change, readState)), ...notes].join("\n"),
    details: { kind: "changes", files },
  };
}

export function defineFileTool<Schema extends z.ZodObject>(
  { getReadState, getAuthor }: FileToolDependencies,
  { applyChange, ...tool }: FileToolDefinition<Schema>,
): Tool {
  return defineTool({
    ...tool,
    concurrency: "exclusive",
    checkpoint: "tool",
    declareWrites: (input) => ({ paths: listInputPaths(input) }),
    prepare(input, { signal }) {
      const state = { readState: getReadState(), author: getAuthor() };
      return {
        permission: { kind: "change" },
        async completeRequest() {
          const { files } = await applyChange(input, state, { signal, dryRun: true });
          return { kind: "change", files };
        },
        execute: async () => createChangeResult(await applyChange(input, state, { signal }), state.readState),
      };
    },
  });
}
