// Errors of merging an isolated chat.
import { defineError } from "./definition.ts";

export const MERGE_ERRORS = {
  chat_not_isolated: defineError(
    "invalid",
    () => "This chat is not isolated. Its changes are already in the workspace, so there is nothing to merge.",
  ),
  chat_unmerged: defineError(
    "conflict",
    ({ paths, count }: { paths: string[]; count: number }) =>
      `Deleting this chat would discard its unmerged changes to ${count === 1 ? "1 file" : `${count} files`}: ${paths.join(", ")}${count > paths.length ? ", …" : ""}`,
  ),
  merge_outdated: defineError(
    "conflict",
    () => "Files changed after the merge was prepared, so nothing was merged. Try again.",
  ),
  merge_has_conflicts: defineError(
    "conflict",
    ({ paths }: { paths: string[] }) => `No file was changed, because there are conflicts in: ${paths.join(", ")}`,
  ),
  merge_check_cancelled: defineError("conflict", () => "The checks of the merged result were cancelled."),
  merge_check_requires_sandbox: defineError(
    "setup",
    () => "The merged result was not checked, because no sandbox is available to run the project's checks in.",
  ),
  merge_install_failed: defineError(
    "failed",
    ({ command, output }: { command: string; output: string }) =>
      `The merged result was not checked, because ${command} failed:\n${output}`,
  ),
  merge_disk_full: defineError(
    "failed",
    () => "The disk is full, so no file was changed. Free some space, and try again.",
  ),
  merge_path_hidden: defineError(
    "conflict",
    ({ path }: { path: string }) =>
      `${path} is hidden by .glassboxignore, so no file was changed. Remove its rule, end any terminal or background process, and try again.`,
  ),
  merge_write_failed: defineError(
    "failed",
    ({ path, code }: { path: string; code: string }) =>
      `Cannot write ${path || "the files"} (${code}), so no file was changed.`,
  ),
  no_merge_to_undo: defineError("conflict", () => "This chat has no merge to undo."),
};
