import { AppError, isAppError, type ProjectSettings } from "@glassbox/protocol";
import type { RpcParams, RpcResult, SandboxClient } from "@glassbox/runner-protocol";
import { z } from "zod";
import { SERVER_TIMEOUT_MS } from "../verification/diagnostics.ts";
import type { FileToolDependencies } from "./file-tool.ts";
import { createChangeResult } from "./file-tool.ts";
import { formatCount, formatPath } from "./listing.ts";
import { formatFileMatches } from "./search-text.ts";
import { defineTool, type Tool, type ToolInput, type ToolResult } from "./tool.ts";

interface ResolveSymbolDependencies extends Omit<FileToolDependencies, "files"> {
  workspace: Pick<SandboxClient, "findReferences" | "renameSymbol" | "searchText">;
  servers: ProjectSettings["languageServers"];
}

const NAME_PATTERN = /^[\p{ID_Start}_$#@'][\p{ID_Continue}$#?!'-]*$/u;
const WORD_PATTERN = /\p{ID_Continue}+/gu;
const TEXT_MATCHES_NOTE =
  "[The language server has not answered yet. These are text matches, which can include other symbols. Repeat the call in a few seconds for exact results.]";
const TOOL_NAME = "resolve_symbol";

const inputSchema = z.object({
  path: z.string().min(1),
  line: z.int().min(1),
  symbol: z.string().trim().min(1).max(500).describe("As written on that line"),
  rename_to: z.string().trim().max(500).optional(),
});

/** Returns undefined unless the call is a rename. `input` must be valid. */
export function parseRenameCall(name: string, input: ToolInput): RpcParams["renameSymbol"] | undefined {
  if (name !== TOOL_NAME) return undefined;
  const { rename_to: newName, ...query } = inputSchema.parse(input);
  return newName ? { ...query, newName, waitMs: SERVER_TIMEOUT_MS } : undefined;
}

function createReferencesResult({ definitions, files, referenceCount }: RpcResult<"findReferences">): ToolResult {
  const listedCount = files.flatMap(({ hits }) => hits).length;
  const locations = definitions.map(({ path, line }) => `${formatPath(path)}:${line}`).join(", ");
  const more = listedCount < referenceCount;
  const summary = `${locations ? `Defined at ${locations}` : "No definition found"}. On ${formatCount(referenceCount, "line")}`;
  return {
    text: [`[${summary}${more ? `, of which ${listedCount} follow` : ""}]`, ...files.flatMap(formatFileMatches)].join(
      "\n",
    ),
    details: { kind: "hits", files, more },
  };
}

function createTextMatchesResult({ files, more }: RpcResult<"searchText">): ToolResult {
  return {
    text: [TEXT_MATCHES_NOTE, ...files.flatMap(formatFileMatches), ...(more ? ["[More files match.]"] : [])].join("\n"),
    details: { kind: "hits", files, more },
  };
}

export function createResolveSymbolTool(dependencies: ResolveSymbolDependencies): Tool {
  const { workspace, servers, getReadState, getAuthor } = dependencies;

  async function lookUpSymbol(
    query: RpcParams["findReferences"],
    signal: AbortSignal,
    isReadOnly?: boolean,
  ): Promise<ToolResult> {
    try {
      return createReferencesResult(await workspace.findReferences(query, { signal, isReadOnly }));
    } catch (error) {
      const name = query.symbol.match(WORD_PATTERN)?.at(-1);
      if (!name || !isAppError(error, "language_server_busy")) throw error;
      return createTextMatchesResult(await workspace.searchText({ pattern: `\\b${name}\\b` }, { signal }));
    }
  }

  return defineTool({
    name: TOOL_NAME,
    description:
      "List a symbol's definition and references, from the language server. With rename_to, rename it in all files.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "tool",
    declareWrites: ({ path, rename_to: newName }) => ({ paths: newName ? [path] : [] }),
    prepare({ rename_to: newName, ...input }, { signal }) {
      const query = { ...input, servers, waitMs: SERVER_TIMEOUT_MS };
      // Not every server rejects a name that would break the code.
      if (newName && !NAME_PATTERN.test(newName)) throw new AppError("symbol_name_invalid", { name: newName });
      if (!newName)
        return {
          permission: { kind: "queryLanguageServer" },
          execute: ({ isReadOnly }) => lookUpSymbol(query, signal, isReadOnly),
        };
      const params: RpcParams["renameSymbol"] = { ...query, newName, authorId: getAuthor().authorId };
      return {
        permission: { kind: "change" },
        async completeRequest() {
          const { files, plan } = await workspace.renameSymbol(params, { signal, dryRun: true, isReadOnly: true });
          // Otherwise the approved call would have to wait for a second server, in the writable sandbox.
          params.plan = plan;
          return { kind: "change", files };
        },
        execute: async () => createChangeResult(await workspace.renameSymbol(params, { signal }), getReadState()),
      };
    },
  });
}
