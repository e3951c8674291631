import type { Image } from "@glassbox/protocol";
import type { FileOperations, RpcResult } from "@glassbox/runner-protocol";
import { z } from "zod";
import { defineReadTool, type Tool } from "./tool.ts";

interface ReadFileDependencies {
  files: Pick<FileOperations, "readFile">;
  saveImage(image: Image): Promise<string>;
  /** Starts the file's language server in the background, if that is permitted. */
  warmTypeServer(path: string): void;
  /** Reports that no directory between the root and the file `path` has rules. */
  skipNestedRules(path: string): void;
}

const inputSchema = z.object({
  path: z.string().min(1),
  offset: z.int().min(0).optional().describe("First line, from 1"),
  limit: z.int().min(1).optional().describe("Number of lines"),
  encoding: z.string().optional().describe("Omit unless asked for"),
});

const NOTEBOOK_HINT =
  "[edit_file takes this text. To add a cell, insert a line [Cell: code] or [Cell: markdown] and its source before a cell's heading or after a source.]";

function formatPage(page: Extract<RpcResult<"readFile">, { kind: "page" }>): string {
  const { path, format, encoding, firstLine, lines, totalLines } = page;
  const lastLine = firstLine + lines.length - 1;
  const range = lines.length ? `lines ${firstLine}-${lastLine} of ${totalLines ?? "a huge file"}` : "empty";
  const [truncatedLine] = page.truncatedLines;
  return [
    `[${path}, ${format ? "as text, " : ""}${range}${encoding === "UTF-8" ? "" : `, saved as ${encoding}`}]`,
    ...lines,
    ...(page.possibleEncodings
      ? [
          `[The encoding is uncertain: ${page.possibleEncodings.join(", ")}. If the text is garbled, read it with another as encoding.]`,
        ]
      : []),
    ...(truncatedLine
      ? [
          `[For the rest of a truncated line, use search_text or a command: sed -n ${truncatedLine}p FILE | cut -c 10001-20000]`,
        ]
      : []),
    ...(format === "notebook" ? [NOTEBOOK_HINT] : []),
    ...(page.more ? [`[Continue with offset=${lastLine + 1}.]`] : []),
  ].join("\n");
}

export function createReadFileTool({ files, saveImage, warmTypeServer, skipNestedRules }: ReadFileDependencies): Tool {
  return defineReadTool({
    name: "read_file",
    description: "Read a text, PDF, Word, Excel or notebook file, or view an image. A long file is returned in pages.",
    inputSchema,
    isLocalRead: true,
    async execute(input, { signal }) {
      const content = await files.readFile({ ...input, offset: input.offset || 1 }, { signal });
      if (content.kind === "image") {
        const { path, type, width, height, base64 } = content;
        const id = await saveImage({ mediaType: `image/${type}`, base64 });
        return {
          text: `[${path}, a ${type.toUpperCase()} image of ${width}×${height}]`,
          details: { kind: "image", path, id, width, height },
        };
      }
      const { path, version, firstLine, lines, totalLines, truncatedLines } = content;
      // An edit is likely to follow, so the language server starts while the model generates it.
      warmTypeServer(path);
      if (content.mayHaveRules === false) skipNestedRules(path);
      return {
        text: formatPage(content),
        details: {
          kind: "page",
          path,
          version,
          firstLine,
          lineCount: lines.length,
          totalLines,
          cut: truncatedLines.length > 0,
        },
      };
    },
  });
}
