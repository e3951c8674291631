import type { FileOperations } from "@glassbox/runner-protocol";
import { z } from "zod";
import { formatCount, formatPath, IGNORED_FILES_NOTE, scopeFields } from "./listing.ts";
import { defineReadTool, type Tool } from "./tool.ts";

const MAX_LISTED_FILES = 400;

const inputSchema = z.object(scopeFields);

export function createListFilesTool({ files }: { files: Pick<FileOperations, "listFiles"> }): Tool {
  return defineReadTool({
    name: "list_files",
    description: `List the files under a directory, at any depth. ${IGNORED_FILES_NOTE}`,
    inputSchema,
    isLocalRead: true,
    async execute(input, { signal }) {
      const { paths, total, omittedCounts } = await files.listFiles({ ...input, limit: MAX_LISTED_FILES }, { signal });
      const lines = [`[${formatCount(total, "file")}]`, ...paths.map(formatPath)];
      const omitted = omittedCounts.map(([directory, count]) => `${count} under ${formatPath(directory)}`).join(", ");
      if (omitted)
        lines.push(`[${total - paths.length} more are omitted: ${omitted}. Narrow the path or glob to see them.]`);
      if (input.glob && !total) lines.push(IGNORED_FILES_NOTE);
      return { text: lines.join("\n"), details: { kind: "listing", paths, total } };
    },
  });
}
