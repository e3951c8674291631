import { basename } from "node:path";
import type { ContextSourceEntry } from "@glassbox/protocol";
import type { RpcResult } from "@glassbox/runner-protocol";
import { getDescription, listNamedSourceDirectories, type NamedFile, selectByName } from "./named-files.ts";
import { createEntry, loadSourceFiles } from "./source-files.ts";
import type { SourceScope } from "./source-paths.ts";

async function loadAgentFiles(scope: SourceScope): Promise<NamedFile[]> {
  const files = await loadSourceFiles(scope, listNamedSourceDirectories(scope), ["agent"]);
  return selectByName(files, ({ frontMatter, path }) => String(frontMatter.name ?? basename(path, ".md")));
}

export async function listAgentDefinitions(scope: SourceScope): Promise<RpcResult<"listAgentDefinitions">> {
  return (await loadAgentFiles(scope)).flatMap((file) => {
    const { name, path, frontMatter, body, error } = file;
    return error ? [] : { name, description: getDescription(file), path, frontMatter, body };
  });
}

export async function listAgentEntries(scope: SourceScope): Promise<ContextSourceEntry[]> {
  const files = await loadAgentFiles(scope);
  return files.map((file) => ({ ...createEntry(file, file.error ? "unused" : "used", file.error), name: file.name }));
}
