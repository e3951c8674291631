// A generator runs in a staging directory, so that it can neither reject a non-empty target nor overwrite a file.
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { AppError } from "@glassbox/protocol";
import type { RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { encodePath } from "@glassbox/runner-protocol";
import { isWithin, lstatIfExists } from "@glassbox/system";
import { isHiddenBySandbox } from "../paths/ignored.ts";
import { type ResolvedPath, resolvePath } from "../paths/resolve.ts";
import { loadTextFile } from "../text/text-file.ts";
import { readSourceText } from "./lookup.ts";

/** If the target already has one of these files, the generated one is skipped instead of being a conflict. */
const SKIPPABLE_FILE = /^(readme|license|agents|claude)(\.\w+)?$|^\.(gitignore|editorconfig|vscode)/i;
const EXCLUDED_NAMES = [".git", "node_modules"];

type ScaffoldResult = RpcResult<"commitScaffold">;

function listGeneratedFiles(stagingDirectory: string, subdirectory = ""): string[] {
  return readdirSync(join(stagingDirectory, subdirectory), { withFileTypes: true })
    .filter(({ name }) => !EXCLUDED_NAMES.includes(name))
    .flatMap((entry) => {
      const path = join(subdirectory, entry.name);
      return entry.isDirectory() ? listGeneratedFiles(stagingDirectory, path) : path;
    });
}

function resolveTarget(root: string, path: string): ResolvedPath {
  // `forWrite` rejects the workspace root, which is a valid target.
  const target = resolvePath(root, path, { forWrite: resolvePath(root, path).path !== "" });
  if (lstatIfExists(target.absolute) && !statSync(target.absolute).isDirectory())
    throw new AppError("path_not_directory", { path: target.path });
  if (lstatIfExists(join(target.absolute, "package.json")))
    throw new AppError("scaffold_project_exists", { path: target.path });
  return target;
}

function describeFile(root: string, path: string): ScaffoldResult["files"][number] {
  const isText = readSourceText(root, path) !== undefined;
  return { path, version: isText ? loadTextFile(resolvePath(root, path)).version : undefined };
}

function copyGeneratedFiles(root: string, stagingDirectory: string, target: ResolvedPath): ScaffoldResult {
  const files = listGeneratedFiles(stagingDirectory)
    .filter((name) => !isHiddenBySandbox(root, encodePath(join(target.path, name)), false))
    .map((name) => ({
      name,
      ...resolvePath(root, join(target.absolute, name), { forWrite: true, noFollow: true, onlySandboxRules: true }),
    }));
  if (!files.length) throw new AppError("scaffold_empty");
  const { existing = [], created = [] } = Object.groupBy(files, ({ absolute }) =>
    lstatIfExists(absolute) ? "existing" : "created",
  );
  const conflicts = existing.filter(({ name }) => !SKIPPABLE_FILE.test(name)).map(({ path }) => path);
  if (conflicts.length) throw new AppError("scaffold_would_overwrite", { paths: conflicts.join(", ") });
  for (const { name, absolute } of created)
    cpSync(join(stagingDirectory, name), absolute, { force: false, verbatimSymlinks: true });
  const gitignorePath = existing.find(({ name }) => name === ".gitignore")?.path;
  if (gitignorePath) {
    const existingLines = readSourceText(root, gitignorePath)?.split("\n") ?? [];
    const generatedLines = readSourceText(stagingDirectory, ".gitignore")?.split("\n") ?? [];
    const addition = generatedLines.filter((line) => !line || !existingLines.includes(line)).join("\n");
    if (addition.trim())
      appendFileSync(resolvePath(root, gitignorePath, { onlySandboxRules: true }).absolute, `\n${addition}`);
  }
  return {
    directory: target.path,
    files: created.map(({ path }) => describeFile(root, path)),
    skippedPaths: existing.map(({ path }) => path),
  };
}

export function beginScaffold(
  root: string,
  outputDirectory: string,
  { path, files = {} }: RpcParams["beginScaffold"],
): string {
  // Generators name the package after the directory, and reject a name that npm would reject.
  const packageName =
    basename(resolveTarget(root, path).absolute)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "app";
  const stagingDirectory = join(mkdtempSync(join(outputDirectory, "scaffold-")), packageName);
  mkdirSync(stagingDirectory);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(stagingDirectory, name)), { recursive: true });
    writeFileSync(join(stagingDirectory, name), content.replaceAll("{{name}}", packageName));
  }
  return stagingDirectory;
}

export function commitScaffold(
  root: string,
  outputDirectory: string,
  { from, path }: RpcParams["commitScaffold"],
): ScaffoldResult {
  if (!isWithin(outputDirectory, dirname(from))) throw new Error(`${from} is not a directory from beginScaffold.`);
  try {
    return copyGeneratedFiles(root, from, resolveTarget(root, path));
  } finally {
    rmSync(dirname(from), { recursive: true, force: true });
  }
}
