// Errors of the databases, checkpoints and the search index.
import { defineError } from "./definition.ts";

export const STORAGE_ERRORS = {
  database_open_failed: defineError(
    "setup",
    ({ path, reason }: { path: string; reason: string }) =>
      `Cannot open the database ${path}: ${reason}. Check that it is writable and the disk is not full, or set GLASSBOX_HOME to another directory.`,
  ),
  database_too_new: defineError(
    "setup",
    ({ path }: { path: string }) => `The database ${path} was written by a newer Glassbox. Update Glassbox to open it.`,
  ),

  deletion_not_recoverable: defineError(
    "conflict",
    ({ paths, count }: { paths: string[]; count: number }) =>
      `Nothing was deleted, because the checkpoints could not restore ${paths.join(", ")}${count > paths.length ? ` and ${count - paths.length} more` : ""}.`,
  ),
  deletion_contains_repository: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} contains a git repository, whose history could not be restored. Nothing was deleted.`,
  ),
  trash_item_not_found: defineError("not_found", () => "This item has already been restored, or is no longer stored."),
  trash_path_in_use: defineError(
    "conflict",
    ({ path }: { path: string }) => `${path} exists, and was not replaced. Rename it, and restore again.`,
  ),
  trash_content_missing: defineError(
    "not_found",
    ({ path }: { path: string }) => `The files were restored, except those that are not stored, such as ${path}.`,
  ),

  checkpoint_failed: defineError(
    "failed",
    ({ reason }: { reason: string }) => `The step was not run, because no checkpoint could be taken first: ${reason}`,
  ),
  checkpoint_quota_exceeded: defineError(
    "failed",
    ({ quotaBytes }: { quotaBytes: number }) =>
      `The runner sent more file content than the checkpoint quota of ${quotaBytes} bytes allows.`,
  ),
  checkpoint_scan_interrupted: defineError(
    "failed",
    () => "The sandbox restarted repeatedly while the files were being scanned.",
  ),
  checkpoint_content_evicted: defineError(
    "conflict",
    () => "Another Glassbox process evicted part of this checkpoint during the restore.",
  ),
  checkpoints_closed: defineError("conflict", () => "Checkpoints are unavailable because Glassbox is shutting down."),

  search_index_corrupt: defineError("failed", () => "The search index was corrupt and will be rebuilt. Search again."),
  embedding_dimension_mismatch: defineError(
    "failed",
    ({ storedCount, queryCount }: { storedCount: number; queryCount: number }) =>
      `The model returned a vector of ${queryCount} dimensions, but the index has vectors of ${storedCount}.`,
  ),
};
