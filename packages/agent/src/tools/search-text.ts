import { countMatches, type FileMatches } from "@glassbox/protocol";
import type { FileOperations } from "@glassbox/runner-protocol";
import { z } from "zod";
import { formatCount, formatPath, IGNORED_FILES_NOTE, scopeFields } from "./listing.ts";
import { defineReadTool, type Tool } from "./tool.ts";

const MAX_CONTEXT_LINE_COUNT = 50;

const inputSchema = z.object({
  pattern: z.string().min(1).max(10_000),
  ...scopeFields,
  ignore_case: z.boolean().optional(),
  context: z.int().min(0).optional().describe("Lines around each match"),
});

export function formatFileMatches({ path, hits: matches, more: isTruncated }: FileMatches): string[] {
  const notice = matches.length
    ? "[More in this file. Give it as path, or narrow the pattern.]"
    : "[It matches in binary data or in a line too long to show. Use a command such as grep -ao.]";
  return [
    formatPath(path),
    ...matches.map(({ line, text, isContext }) => `${line}${isContext ? "-" : ":"}${text}`),
    ...(isTruncated ? [notice] : []),
  ];
}

export function createSearchTextTool({ files }: { files: Pick<FileOperations, "searchText"> }): Tool {
  return defineReadTool({
    name: "search_text",
    description: `Find the lines that match a regular expression (ripgrep's). ${IGNORED_FILES_NOTE}`,
    inputSchema,
    isLocalRead: true,
    async execute({ pattern, path, glob, ignore_case: ignoreCase, context }, { signal }) {
      const contextLineCount = context && Math.min(context, MAX_CONTEXT_LINE_COUNT);
      const result = await files.searchText(
        { pattern, path: path || undefined, glob, ignoreCase, contextLineCount },
        { signal },
      );
      const matchCount = countMatches(result.files);
      const fallbackNote = result.literal
        ? ", as plain text: as an expression for one line, the pattern is invalid or finds nothing"
        : "";
      const lines = [
        `[${formatCount(matchCount, "matching line")} in ${formatCount(result.files.length, "file")}${fallbackNote}]`,
        ...(result.files.length ? result.files.flatMap(formatFileMatches) : [IGNORED_FILES_NOTE]),
        ...(result.more ? ["[More files match and are omitted. Narrow the pattern, path or glob to see them.]"] : []),
      ];
      return { text: lines.join("\n"), details: { kind: "hits", files: result.files, more: result.more } };
    },
  });
}
