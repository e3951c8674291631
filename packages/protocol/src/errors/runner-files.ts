// Errors in resolving paths, and in reading, writing, moving and deleting files.
import { defineError } from "./definition.ts";

export const RUNNER_FILE_ERRORS = {
  // System errors
  disk_full: defineError(
    "failed",
    () => "There is no space left on the disk. Nothing was changed. Free some space, or tell the user.",
  ),
  file_permission_denied: defineError(
    "invalid",
    () => "The file system denied permission. Nothing was changed. Check the file modes with ls -l, or tell the user.",
  ),
  file_system_read_only: defineError("invalid", () => "The path is on a read-only file system. Nothing was changed."),
  path_busy: defineError("conflict", () => "The path is protected or in use. Nothing was changed."),
  path_removed: defineError(
    "not_found",
    () => "A file or directory was removed during the operation. List the files and try again.",
  ),
  path_component_not_directory: defineError(
    "invalid",
    () => "A component of the path is a file, not a directory. List the files to find the correct path.",
  ),
  symlink_loop: defineError(
    "invalid",
    () =>
      "The symlinks in the path form a loop, or changed during the operation. Check them with ls -l, and try again.",
  ),
  file_name_too_long: defineError("invalid", () => "The file name is too long. Choose a shorter one."),
  runner_operation_aborted: defineError("failed", () => "The operation timed out or was cancelled."),

  // Paths
  path_invalid_character: defineError(
    "invalid",
    () => "The path contains a NUL character or a lone surrogate, which no file name can contain.",
  ),
  path_outside_workspace: defineError("invalid", ({ path }: { path: string }) => {
    // Without an example, a small model guesses another absolute path.
    const name = path.split(/[/\\]/).at(-1) ?? "";
    return `${path} is outside the workspace. Use a relative path${/\w/.test(name) ? `, such as ${name}` : " inside it"}.`;
  }),
  path_is_workspace_root: defineError("invalid", () => "The path is the workspace root. Specify a file in it."),
  path_in_git_directory: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is part of a .git directory, which cannot be changed.`,
  ),
  directory_not_found: defineError(
    "not_found",
    ({ path }: { path: string }) =>
      `the directory \`${path}\` does not exist. List the files to find the correct name.`,
  ),
  path_not_found: defineError(
    "not_found",
    ({ path }: { path: string }) => `${path} does not exist. List the files to find the correct name.`,
  ),
  path_not_directory: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is not a directory. Specify a directory.`,
  ),
  path_is_directory: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is a directory. List its files, or specify one of them.`,
  ),
  path_has_trailing_slash: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} ends in a slash, so it names a directory. Specify the file's full path; missing directories are created.`,
  ),
  path_is_special_file: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is a pipe, socket or device, not a regular file.`,
  ),
  similar_name_exists: defineError(
    "invalid",
    ({ path, candidates }: { path: string; candidates: string }) =>
      `${path} does not exist, but a similar name does: ${candidates}. Use the exact name, or a clearly different one.`,
  ),

  // Reading and searching
  file_is_binary: defineError(
    "invalid",
    ({ path, size }: { path: string; size: string }) =>
      `${path} is a binary file of ${size}. Use a command to work with it.`,
  ),
  image_too_large_to_read: defineError(
    "invalid",
    ({ path, size, maxSize }: { path: string; size: string; maxSize: string }) =>
      `${path} is an image of ${size}, and the limit is ${maxSize}. Make a smaller copy with a command.`,
  ),
  read_offset_out_of_range: defineError(
    "invalid",
    ({ path, lineCount }: { path: string; lineCount: number }) =>
      `${path} has only ${lineCount} lines. Use a smaller offset.`,
  ),
  search_pattern_multiline: defineError(
    "invalid",
    () => "The pattern must be a single line, because the search matches line by line.",
  ),
  search_pattern_invalid: defineError(
    "invalid",
    ({ stderr }: { stderr: string }) => `ripgrep rejected the pattern: ${stderr}`,
  ),
  search_aborted: defineError("failed", () => "The search timed out or was cancelled. Narrow the path."),

  // Writing
  file_too_large_to_edit: defineError(
    "invalid",
    ({ path, size }: { path: string; size: string }) =>
      `${path} is ${size}, and only files of up to 16 MiB can be changed. Use a command such as sed.`,
  ),
  content_too_large: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} would be larger than 16 MiB. Create it with a command.`,
  ),
  upload_incomplete: defineError(
    "conflict",
    ({ path }: { path: string }) => `The upload of ${path} was interrupted, and nothing was saved. Upload it again.`,
  ),
  uploaded_file_too_large: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is larger than 16 MiB. Copy it into the workspace directory instead.`,
  ),
  file_read_only: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is read-only. If it should change, run chmod u+w on it first.`,
  ),
  file_not_read: defineError(
    "conflict",
    ({ path }: { path: string }) =>
      `${path} exists and you have not read it. Read it first, in an earlier response, so that no changes are lost.`,
  ),
  file_partially_read: defineError(
    "conflict",
    ({ path }: { path: string }) =>
      `You have read only part of ${path}, and the rest would be lost. Read the rest first. If a line is too long to read, use edit_file.`,
  ),
  file_changed_since_read: defineError(
    "conflict",
    ({ path }: { path: string }) =>
      `${path} has changed since you last read or wrote it. Read it again first, so that no changes are lost.`,
  ),
  file_changed_since_opened: defineError(
    "conflict",
    ({ path }: { path: string }) =>
      `${path} has changed since you opened it, so nothing was saved. Merge the two versions, or discard yours.`,
  ),
  file_changed_during_write: defineError(
    "conflict",
    ({ path }: { path: string }) =>
      `${path} changed while the write was being prepared, so nothing was written. Read it and try again.`,
  ),
  hard_links_in_one_change: defineError(
    "invalid",
    () => "Two of the paths are hard links to the same file. Use only one of them.",
  ),
  hard_link_loses_metadata: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} has a hard link outside the workspace, and its owner or ACL cannot be copied to a separate file. Nothing was changed. Tell the user.`,
  ),
  hard_link_search_failed: defineError(
    "failed",
    ({ path, reason }: { path: string; reason: string }) =>
      `${path} has hard links, and the search for them failed (${reason}). Use a command.`,
  ),
  encoding_uncertain: defineError(
    "invalid",
    ({ path, candidates }: { path: string; candidates: string[] }) =>
      `${path} has too little non-ASCII text to tell its encoding, so this change could save the wrong bytes, and nothing was changed. Find the encoding in which the file reads correctly (such as ${candidates.join(", ")}): pass it as encoding to read_file, and then to edit_file or write_file. If none is clearly right, ask the user.`,
  ),
  encoding_mismatch: defineError(
    "invalid",
    ({ path, encoding, detected }: { path: string; encoding: string; detected: string }) =>
      `${path} is not valid ${encoding}. It appears to be ${detected}. Name another encoding, or none.`,
  ),
  encoding_not_supported: defineError(
    "invalid",
    ({ name, supported }: { name: string; supported: string[] }) =>
      `${JSON.stringify(name)} is not a supported encoding. Name none, or one of: ${supported.join(", ")}.`,
  ),
  editor_encoding_uncertain: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `The encoding of ${path} is uncertain, so nothing was saved. Choose the encoding in which its text is correct, and save again.`,
  ),
  text_lone_surrogate: defineError(
    "invalid",
    () => "The text contains a lone surrogate (half of a character). Send it again with complete characters.",
  ),
  text_not_encodable: defineError(
    "invalid",
    ({ path, encoding, characters }: { path: string; encoding: string; characters: string }) =>
      `${path} is saved as ${encoding}, which cannot encode ${characters}. Use other characters or escapes, or ask the user whether to convert the file with iconv.`,
  ),

  // Moving and deleting
  move_into_itself: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} cannot be moved onto or into itself. Specify another destination.`,
  ),
  move_destination_taken: defineError(
    "conflict",
    ({ path }: { path: string }) => `${path} exists. Specify the full new path, with a name that is not in use.`,
  ),
  move_destination_exists: defineError(
    "conflict",
    ({ path }: { path: string }) => `${path} exists. Delete it first to replace it.`,
  ),
  move_symlink_onto_target: defineError(
    "invalid",
    ({ path, target }: { path: string; target: string }) =>
      `${path} is a symlink to ${target}, which would be lost. Delete the symlink instead.`,
  ),
  directory_not_empty: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} is a directory that is not empty. Delete its files one by one, or run rm -r to delete all of them.`,
  ),
};
