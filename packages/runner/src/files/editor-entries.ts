// Creates, renames and deletes the entries of the page's file tree.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AppError } from "@glassbox/protocol";
import type { RpcOptions, RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { lstatIfExists, withDirectoryHandles } from "@glassbox/system";
import { resolvePath } from "../paths/resolve.ts";
import { commitWrites } from "./commit.ts";
import { assertContentStaysIgnored, moveFile, resolveExistingEntry } from "./move.ts";

export function createEntry(root: string, { path }: RpcParams["createEntry"]): RpcResult<"createEntry"> {
  const location = resolvePath(root, path, { forWrite: true, noFollow: true, onlySandboxRules: true });
  if (lstatIfExists(location.absolute)) throw new AppError("move_destination_taken", { path: location.path });
  if (path.endsWith("/")) withDirectoryHandles((anchorPath) => mkdirSync(anchorPath(location.absolute)));
  else commitWrites(root, [{ location, after: Buffer.alloc(0) }]);
  return { path: location.path };
}

export function renameEntry(root: string, { from, to }: RpcParams["renameEntry"]): RpcResult<"renameEntry"> {
  const source = resolveExistingEntry(root, from, true);
  const destination = resolvePath(root, to, {
    forWrite: true,
    noFollow: true,
    excludedPath: source.absolute,
    onlySandboxRules: true,
  });
  // On a case-insensitive file system, a new spelling resolves to the source itself.
  if ((lstatIfExists(destination.absolute) ?? source.stats).ino !== source.stats.ino)
    throw new AppError("move_destination_taken", { path: destination.path });
  moveFile(root, { from, to, readState: {} }, { onlySandboxRules: true });
  return { from: source.path, to: destination.path };
}

const containsRepository = (directory: string): boolean =>
  readdirSync(directory, { withFileTypes: true }).some(
    (entry) =>
      entry.name === ".git" ||
      (entry.isDirectory() && entry.name !== "node_modules" && containsRepository(join(directory, entry.name))),
  );

export function deleteEntry(
  root: string,
  { path }: RpcParams["deleteEntry"],
  { dryRun }: RpcOptions,
): RpcResult<"deleteEntry"> {
  const entry = resolveExistingEntry(root, path, true);
  // Checkpoints have no copy of a hidden file, so it could not be restored.
  if (entry.stats.isDirectory()) assertContentStaysIgnored(root, entry, entry);
  if (entry.stats.isDirectory() && containsRepository(entry.absolute))
    throw new AppError("deletion_contains_repository", { path: entry.path });
  if (!dryRun) withDirectoryHandles((anchorPath) => rmSync(anchorPath(entry.absolute), { recursive: true }));
  return { path: entry.path };
}
