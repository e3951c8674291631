// The loader of the table of context sources.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AppError, type ContextSourceEntry, type ContextSourceKind, isAppError, toErrorInfo } from "@glassbox/protocol";
import { type ContextSource, listApplicableSources } from "@glassbox/runner-protocol";
import { getErrnoCode, lstatIfExists } from "@glassbox/system";
import { LRUCache } from "lru-cache";
import { tryFileAccess } from "../file-errors.ts";
import { loadTextFile } from "../text/text-file.ts";
import { type MarkdownDocument, parseFrontMatter } from "./front-matter.ts";
import { formatSourcePath, resolveReadablePath, type SourceScope } from "./source-paths.ts";

/** These also end a cycle of symlinks. */
const MAX_ENTRY_COUNT = 5000;
const MAX_DEPTH = 5;
/** More than the model gets of any file, so that a secret at the point of truncation is masked first. */
const MAX_TEXT_LENGTH = 80_000;
/** Timestamps are coarse, so a file changed this recently could change again and keep its stat signature. */
const RECENT_CHANGE_MS = 50;

export interface SourceFile extends MarkdownDocument {
  source: ContextSource;
  /** The absolute path of the directory to which `source.path` is relative. */
  baseDirectory: string;
  /** The result of `formatSourcePath`. */
  path: string;
  realPath: string;
  /** Why the file is not used. */
  error?: AppError;
}

const documentCache = new LRUCache<string, MarkdownDocument>({
  maxSize: 20_000_000,
  sizeCalculation: ({ body }) => body.length + 1000,
});

export function createEntry(
  { path, source }: SourceFile,
  status: ContextSourceEntry["status"],
  reason?: AppError,
): ContextSourceEntry {
  return { path, kind: source.kind, status, reason: reason && toErrorInfo(reason) };
}

function findExclusion({ kind }: ContextSource, { body, frontMatter }: MarkdownDocument): AppError | undefined {
  if (!body && kind !== "agent") return new AppError("source_empty");
  // Copilot's instructions can be for its code review alone.
  return /(cloud|coding)-agent/.test(String(frontMatter.excludeAgent))
    ? new AppError("source_excludes_agents")
    : undefined;
}

export async function loadSourceFile(
  scope: SourceScope,
  source: ContextSource,
  baseDirectory: string,
  absolute: string,
): Promise<SourceFile> {
  const path = formatSourcePath(scope, absolute);
  const file = { source, baseDirectory, path, realPath: absolute, frontMatter: {}, body: "" };
  try {
    const location = resolveReadablePath(scope, absolute);
    const { ino, ctimeMs, size } = statSync(location.absolute);
    const key = `${ino} ${ctimeMs} ${size} ${location.absolute}`;
    const document =
      documentCache.get(key) ?? (await parseFrontMatter(loadTextFile(location).text.slice(0, MAX_TEXT_LENGTH)));
    if (Date.now() - ctimeMs > RECENT_CHANGE_MS) documentCache.set(key, document);
    return { ...file, ...document, realPath: location.absolute, error: findExclusion(source, document) };
  } catch (error) {
    if (!isAppError(error) && !getErrnoCode(error)) throw error;
    const isExplained = isAppError(error, "path_ignored") || isAppError(error, "file_is_binary");
    return { ...file, error: isExplained ? error : new AppError("source_unreadable") };
  }
}

/** Returns the absolute paths of the files of `source`, and of its broken links. A skill's own files are skipped. */
function listSourceFiles(
  { kind, filePattern }: ContextSource,
  sourcePath: string,
): { paths: string[]; isComplete: boolean } {
  const paths: string[] = [];
  let entryCount = 0;

  function collectFiles(path: string, depth: number): void {
    if (++entryCount > MAX_ENTRY_COUNT) return;
    const stats = tryFileAccess(() => statSync(path));
    if (!stats?.isDirectory()) {
      if (!stats || !filePattern || filePattern.test(path)) paths.push(path);
      return;
    }
    const names = (filePattern && depth < MAX_DEPTH && tryFileAccess(() => readdirSync(path))) || [];
    const isSkill = kind === "skill" && depth > 0 && names.includes("SKILL.md");
    for (const name of isSkill ? ["SKILL.md"] : names.sort())
      if (!name.startsWith(".") && name !== "node_modules") collectFiles(join(path, name), depth + 1);
  }

  if (tryFileAccess(() => lstatIfExists(sourcePath))) collectFiles(sourcePath, 0);
  return { paths, isComplete: entryCount <= MAX_ENTRY_COUNT };
}

/** Loads the files of `kinds` in each of `baseDirectories`, in that order and then in the order of the table. */
export async function loadSourceFiles(
  scope: SourceScope,
  baseDirectories: string[],
  kinds: ContextSourceKind[],
): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  for (const baseDirectory of baseDirectories)
    for (const source of listApplicableSources(baseDirectory === scope.outerDirectories?.userHome)) {
      if (!kinds.includes(source.kind)) continue;
      const sourcePath = join(baseDirectory, source.path);
      const { paths, isComplete } = listSourceFiles(source, sourcePath);
      for (const path of paths) files.push(await loadSourceFile(scope, source, baseDirectory, path));
      if (isComplete) continue;
      const error = new AppError("source_too_many_files", { maxCount: MAX_ENTRY_COUNT });
      files.push({ ...(await loadSourceFile(scope, source, baseDirectory, sourcePath)), error });
    }
  return files;
}
