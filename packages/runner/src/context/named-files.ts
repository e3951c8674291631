// What skills, commands and agent definitions have in common: a name, a description and an order of precedence.
import { AppError } from "@glassbox/protocol";
import type { SourceFile } from "./source-files.ts";
import type { SourceScope } from "./source-paths.ts";

const MAX_DESCRIPTION_LENGTH = 1024;

export interface NamedFile extends SourceFile {
  name: string;
}

/** The workspace overrides its ancestors, and they override the user's home. */
export const listNamedSourceDirectories = ({ root, outerDirectories }: SourceScope): string[] =>
  [root, outerDirectories?.ancestors.toReversed() ?? [], outerDirectories?.userHome ?? []].flat();

/** Names each file, and gives an error to one whose name an earlier file has. */
export function selectByName(files: SourceFile[], getName: (file: SourceFile) => string): NamedFile[] {
  const filesByName = new Map<string, SourceFile>();
  return files.map((file) => {
    const name = getName(file);
    const first = file.error ? file : filesByName.getOrInsert(name, file);
    const code = first.body === file.body ? "source_duplicate" : "source_name_taken";
    return { ...file, name, error: first === file ? file.error : new AppError(code, { path: first.path }) };
  });
}

export function getDescription({ frontMatter: { description }, body }: SourceFile): string {
  const text = typeof description === "string" ? description : (body.split("\n", 1)[0] ?? "");
  return text.replace(/\s+/g, " ").trim().slice(0, MAX_DESCRIPTION_LENGTH);
}
