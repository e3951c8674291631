// The reasons for which a rule, a skill or a command is not used, and the errors of ignore files.
import { defineError } from "./definition.ts";

export const CONTEXT_SOURCE_ERRORS = {
  source_empty: defineError("invalid", () => "The file has no instructions."),
  source_unreadable: defineError(
    "invalid",
    () => "The file cannot be read, or is a link to a path that the sandbox hides.",
  ),
  source_excludes_agents: defineError("invalid", () => "Its excludeAgent field excludes coding agents."),
  source_duplicate: defineError("conflict", ({ path }: { path: string }) => `Its text is already loaded from ${path}.`),
  source_name_taken: defineError(
    "conflict",
    ({ path }: { path: string }) => `${path} has the same name, and is used instead.`,
  ),
  source_name_reserved: defineError(
    "conflict",
    ({ name }: { name: string }) =>
      `In the page, /${name} is a command of Glassbox. Rename the file to invoke it there.`,
  ),
  source_truncated: defineError(
    "invalid",
    ({ maxLength }: { maxLength: number }) => `The model gets only the first ${maxLength} characters.`,
  ),
  source_in_subdirectory: defineError(
    "invalid",
    () => "Skills, commands and agents in a subdirectory apply only if that directory is the workspace.",
  ),
  source_too_many_files: defineError(
    "invalid",
    ({ maxCount }: { maxCount: number }) => `Only the first ${maxCount} entries of this directory are searched.`,
  ),
  rules_too_long: defineError(
    "invalid",
    ({ maxLength }: { maxLength: number }) =>
      `The rules would exceed ${maxLength} characters, so the model gets only the path of this file.`,
  ),
  import_too_deep: defineError(
    "invalid",
    ({ maxDepth }: { maxDepth: number }) => `Imports can be nested at most ${maxDepth} levels deep.`,
  ),
  import_unavailable: defineError(
    "not_found",
    ({ path }: { path: string }) => `${path} imports it, but it does not exist or the sandbox hides it.`,
  ),
  skill_not_listed: defineError(
    "invalid",
    ({ maxCount }: { maxCount: number }) =>
      `The model is told about only ${maxCount} skills. You can still invoke this one by its name.`,
  ),

  path_ignored: defineError(
    "forbidden",
    ({ path, ignoreFile }: { path: string; ignoreFile: string }) =>
      `${path} is hidden by ${ignoreFile}. Work without it, or ask the user.`,
  ),
  ignore_file_protected: defineError(
    "forbidden",
    ({ path }: { path: string }) => `${path} decides what is hidden from the model, so only a user can change it.`,
  ),
  ignore_file_unenforced: defineError(
    "setup",
    () => "There is no sandbox, so shell commands can read these paths. They are hidden only from the other tools.",
  ),
  ignore_file_unreadable: defineError(
    "setup",
    ({ path }: { path: string }) =>
      `${path} must be a readable file of at most 1 MiB, and not a link out of the project. Fix or delete it.`,
  ),
  ignored_paths_too_many: defineError(
    "setup",
    ({ maxCount }: { maxCount: number }) =>
      `No command can run, because .glassboxignore matches more than ${maxCount} separate paths. List their directories instead.`,
  ),
  git_history_hidden: defineError(
    "forbidden",
    () =>
      "The repository contains files that .glassboxignore hides, or its history took too long to search, so shell commands cannot read its objects. Use the git tool.",
  ),
  git_hook_output_withheld: defineError(
    "forbidden",
    () =>
      "The output is withheld, because git hooks can read files that .glassboxignore hides. If git failed, check git status, and run the hook's commands in the shell.",
  ),
  git_argument_exposes_ignored: defineError(
    "forbidden",
    ({ argument }: { argument: string }) =>
      `With ${argument}, git could print or copy a file that an ignore file hides. Use diff, log or show with commits and paths.`,
  ),
};
