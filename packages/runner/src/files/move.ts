import { existsSync, readdirSync, renameSync, rmdirSync, type Stats, unlinkSync } from "node:fs";
import { join } from "node:path";
import { AppError } from "@glassbox/protocol";
import type { ChangeResult, FileReadState, RpcParams } from "@glassbox/runner-protocol";
import { isWithin, lstatIfExists, resolveRealPath, withDirectoryHandles } from "@glassbox/system";
import { summarizeDiff } from "../edits/diff.ts";
import { assertNotIgnored, isIgnoredPath, listIgnoreFiles } from "../paths/ignored.ts";
import { type ResolvedPath, resolvePath } from "../paths/resolve.ts";
import { readSourceText } from "../projects/lookup.ts";
import { analyzeBytes } from "../text/analyze.ts";
import { readBytes } from "../text/open-file.ts";
import { decodeTextFile } from "../text/text-file.ts";
import { type ChangeOptions, summarizeDeletion } from "./change.ts";
import { assertFullyRead, assertUnchangedSinceRead, type VersionedFile } from "./read-state.ts";

/** The files of a moved directory with more entries than this are not reported to `onChange`. */
const MAX_REPORTED_ENTRY_COUNT = 100;

interface ExistingEntry extends ResolvedPath {
  stats: Stats;
}

export function resolveExistingEntry(root: string, path: string, onlySandboxRules?: boolean): ExistingEntry {
  const location = resolvePath(root, path, { forWrite: true, noFollow: true, onlySandboxRules });
  const stats = lstatIfExists(location.absolute);
  if (!stats) throw new AppError("path_not_found", { path: location.path });
  return { ...location, stats };
}

/** Unlike `loadTextFile`, accepts binary and oversized files. */
function inspectFile(location: ResolvedPath): VersionedFile & { encoding: string | undefined } {
  const { bytes, isOversized } = readBytes(location);
  const { version, encoding } = analyzeBytes(location, bytes);
  return { path: location.path, bytes, encoding, version: isOversized ? undefined : version };
}

/** Throws if moving `source` to `destination` would destroy anything that the caller has not read. */
function assertReplaceable(source: ExistingEntry, destination: ResolvedPath, readState: FileReadState): void {
  const stats = lstatIfExists(destination.absolute);
  if (!stats) return;
  const isSameInode = stats.ino === source.stats.ino;
  // On a case-insensitive file system, a new spelling resolves to the source itself.
  if (isSameInode && (source.stats.isDirectory() || source.stats.nlink === 1)) return;
  if (!stats.isFile() || isSameInode) throw new AppError("move_destination_taken", { path: destination.path });
  if (source.stats.isSymbolicLink() && resolveRealPath(source.absolute) === destination.absolute)
    throw new AppError("move_symlink_onto_target", { path: source.path, target: destination.path });
  const file = inspectFile(destination);
  if (!file.encoding) throw new AppError("move_destination_exists", { path: destination.path });
  assertFullyRead(readState, file);
}

/** Throws if the directory `source` contains a path that the sandbox hides, or one that the move would reveal. */
export function assertContentStaysIgnored(root: string, source: ResolvedPath, destination: ResolvedPath): void {
  if (!listIgnoreFiles(root).length) return;
  for (const name of readdirSync(source.absolute, { recursive: true, encoding: "utf8" }))
    assertNotIgnored(root, join(source.absolute, name), isIgnoredPath(root, join(destination.path, name)));
}

export function moveFile(
  root: string,
  params: RpcParams["moveFile"],
  { dryRun, beforeWrite, onChange, onlySandboxRules }: ChangeOptions & { onlySandboxRules?: boolean },
): ChangeResult {
  const source = resolveExistingEntry(root, params.from, onlySandboxRules);
  const destination = resolvePath(root, params.to, {
    forWrite: true,
    noFollow: true,
    excludedPath: source.absolute,
    onlySandboxRules,
  });
  const isDirectory = source.stats.isDirectory();
  if (isWithin(source.absolute, destination.absolute)) throw new AppError("move_into_itself", { path: source.path });
  if (params.to.endsWith("/") && !isDirectory) throw new AppError("path_has_trailing_slash", { path: params.to });
  if (isDirectory) assertContentStaysIgnored(root, source, destination);
  assertReplaceable(source, destination, params.readState);
  beforeWrite?.([source.path, destination.path]);
  if (!dryRun)
    withDirectoryHandles((anchorPath) => renameSync(anchorPath(source.absolute), anchorPath(destination.absolute)));
  if (onChange) {
    const names = isDirectory ? readdirSync(destination.absolute, { recursive: true, encoding: "utf8" }) : [""];
    for (const name of names.length > MAX_REPORTED_ENTRY_COUNT ? [] : names) {
      const [oldPath, newPath] = [join(source.path, name), join(destination.path, name)];
      const text = readSourceText(root, newPath);
      onChange(oldPath, text);
      onChange(newPath, text, oldPath);
    }
  }
  const isDangling = !dryRun && !existsSync(destination.absolute);
  return {
    files: [{ path: destination.path, kind: "moved", from: source.path, ...summarizeDiff([]) }],
    notes: isDangling ? [`${destination.path} is a symlink whose target does not exist from its new location.`] : [],
  };
}

export function deleteFile(
  root: string,
  { path, readState }: RpcParams["deleteFile"],
  { dryRun, beforeWrite, onChange }: ChangeOptions,
): ChangeResult {
  const entry = resolveExistingEntry(root, path);
  const isDirectory = entry.stats.isDirectory();
  if (isDirectory && readdirSync(entry.absolute).length)
    throw new AppError("directory_not_empty", { path: entry.path });
  const file = entry.stats.isFile() ? inspectFile(entry) : undefined;
  if (file) assertUnchangedSinceRead(readState, file);
  const text = file?.version && file.encoding ? decodeTextFile(entry.path, file.bytes, file.encoding).text : "";
  beforeWrite?.([entry.path]);
  if (!dryRun) withDirectoryHandles((anchorPath) => (isDirectory ? rmdirSync : unlinkSync)(anchorPath(entry.absolute)));
  onChange?.(entry.path, text);
  return { files: [{ ...summarizeDeletion(entry.path, text), base: file?.version }], notes: [] };
}
