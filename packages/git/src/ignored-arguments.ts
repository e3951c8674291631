// Keeps the git tool from printing the files that ignore files hide. Git itself must see them, or it would commit their
// deletion.
import { existsSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { AppError } from "@glassbox/protocol";
import {
  createIgnoreMatcher,
  IGNORE_FILE_NAMES,
  type IgnoreFile,
  isWithin,
  lstatIfExists,
  tryOrDefault,
} from "@glassbox/system";
import { SAFE_CONFIG_OPTION } from "./arguments.ts";
import type { RepositoryPaths } from "./discovery.ts";
import { parseFlags, skipGlobalOptions, splitWords } from "./flags.ts";
import { queryGit } from "./query.ts";

/** These print content by default. */
const CONTENT_COMMANDS = splitWords("diff show grep archive format-patch");
/** These print content with a flag that asks for a patch. */
const PATCH_COMMANDS = splitWords("log whatchanged diff-tree diff-index diff-files");
/** These can read or rename a file that an argument names. */
const FILE_COMMANDS = [
  ...PATCH_COMMANDS,
  ...splitWords("diff show blame annotate cat-file config commit tag merge mv archive apply am notes"),
];
const PATCH_FLAG =
  /^(-[pucU]|--(patch.*|unified|cc|dd|word-diff.*|color-words|remerge-diff|diff-merges|binary|check))$/;
const VALUE_FLAGS = splitWords("-m -F -S -G -L -e -n -O");
/** Every subcommand that can be kept from revealing content. Others, such as bundle or an alias, can copy any file. */
const RESTRICTABLE_COMMANDS = [
  ...CONTENT_COMMANDS,
  ...FILE_COMMANDS,
  ...splitWords(`status shortlog describe range-diff cherry show-branch ls-files ls-tree rev-parse rev-list merge-base
    name-rev show-ref for-each-ref check-ignore check-attr count-objects version add rm branch switch checkout restore
    reset stash cherry-pick revert rebase bisect clean init clone remote submodule worktree sparse-checkout ls-remote
    reflog update-ref symbolic-ref read-tree gc prune repack fsck`),
];
/** The arguments with which one of those shows hunks, runs a program, or checks files out at another path. */
const COPYING_ARGUMENTS = new Map<string, RegExp>([
  ...splitWords("add checkout restore reset stash commit").map((name): [string, RegExp] => [
    name,
    /^(-p|--patch|--interactive|--pathspec-from.*)$/,
  ]),
  ["rebase", /^(-x|--ex|--show)/],
  ["am", /^--show/],
  ["bisect", /^(run|view|visualize)$/],
  ["submodule", /^(add|foreach)$/],
  ["worktree", /^(add|move)$/],
  ["read-tree", /^--pre/],
  ["archive", /^--(rem|ex)/],
  ["format-patch", /^--(interdiff|range-diff)/],
]);

export interface GitCallContext {
  /** The absolute path of the directory in which git runs. */
  directory: string;
  repository: RepositoryPaths;
  ignoreFiles: IgnoreFile[];
  /** The result of an `IgnoredPathspecFinder`. */
  pathspecs: string[];
}

function rejectArgument(argument: string | undefined): void {
  if (argument) throw new AppError("git_argument_exposes_ignored", { argument });
}

/** An argument can be a path, or end with one as in `HEAD:path`, `--contents=path` and `-Fpath`. */
function assertNoIgnoredPath(args: string[], { directory, repository, ignoreFiles }: GitCallContext): void {
  const findIgnoreFile = createIgnoreMatcher(ignoreFiles);
  for (const argument of args) {
    const revisionPath = argument.match(/^(?:(?::\d|[^:\s]*):)([^:]+)$/)?.[1];
    const absolute = revisionPath
      ? resolve(
          /^(\.\.?\/)/.test(revisionPath) || argument.startsWith("-") ? directory : repository.worktreeRoot,
          revisionPath,
        )
      : resolve(directory, argument.replace(/^--[\w-]+=|^-\w/, ""));
    const stats = tryOrDefault(() => lstatIfExists(absolute));
    const ignoreFile = (stats || revisionPath) && findIgnoreFile(absolute, stats?.isDirectory() ?? false);
    if (ignoreFile)
      throw new AppError("path_ignored", {
        path: relative(directory, absolute),
        ignoreFile: basename(ignoreFile.path),
      });
  }
}

/** A blob or a subtree has no path, so no pathspec would exclude it. */
async function assertNoAnonymousObject(
  subcommand: string,
  operands: string[],
  { gitDir }: RepositoryPaths,
): Promise<void> {
  for (const operand of operands.filter((word) => /^[\da-f]{4,}|:/i.test(word))) {
    const types = await Promise.all(
      operand.split(/\.{2,3}(?!\/)/).map((name) => queryGit(["cat-file", "-t", name], gitDir)),
    );
    const isExposed = (type: string): boolean =>
      type === "blob\n"
        ? !operand.includes(":")
        : type === "tree\n" && ["diff", "grep", "archive"].includes(subcommand);
    if (types.some(isExposed)) rejectArgument(operand);
  }
}

/** For a git that can read hidden files. Throws for a call whose effect `excludeIgnoredPaths` cannot restrict. */
export function assertCannotCopyContent(args: string[]): void {
  const commandArgs = skipGlobalOptions(args);
  const [subcommand = "", ...subcommandArgs] = commandArgs;
  const { flags, operands } = parseFlags(subcommandArgs, VALUE_FLAGS);
  const isSafeOption = (option: string): boolean =>
    ["-c", "--version", "branch.autoSetupMerge=false"].includes(option) || SAFE_CONFIG_OPTION.test(option);
  const isLocalClone = subcommand === "clone" && !operands.some((operand) => /^https?:/.test(operand));
  rejectArgument(args.slice(0, -commandArgs.length).find((option) => !isSafeOption(option)));
  if (isLocalClone || !(isSafeOption(subcommand) || RESTRICTABLE_COMMANDS.includes(subcommand)))
    rejectArgument(subcommand);
  rejectArgument([...flags, ...operands.slice(0, 1)].find((word) => COPYING_ARGUMENTS.get(subcommand)?.test(word)));
}

/** Returns `args` with pathspecs that exclude the hidden paths. Throws for a call from which they cannot be excluded. */
export async function excludeIgnoredPaths(args: string[], context: GitCallContext): Promise<string[]> {
  const { directory, repository, pathspecs } = context;
  const [subcommand = "", ...subcommandArgs] = skipGlobalOptions(args);
  const { flags, operands, paths = [] } = parseFlags(subcommandArgs, VALUE_FLAGS);
  const words = [...operands, ...paths];

  if (FILE_COMMANDS.includes(subcommand)) assertNoIgnoredPath(subcommandArgs, context);
  const ignoreFile =
    ["mv", "rm"].includes(subcommand) && words.find((word) => IGNORE_FILE_NAMES.includes(basename(word)));
  if (ignoreFile) throw new AppError("ignore_file_protected", { path: ignoreFile });
  // These compare or search files that git does not track.
  if (CONTENT_COMMANDS.includes(subcommand))
    rejectArgument(flags.find((flag) => /^--(no-ind|unt|no-exclude)/.test(flag)));
  if (subcommand === "diff")
    rejectArgument(words.find((word) => !isWithin(repository.worktreeRoot, resolve(directory, word))));
  if (!pathspecs.length) return args;

  const patchFlag = flags.find((flag) => PATCH_FLAG.test(flag));
  // The index would get the hidden file under a name that no pattern matches.
  const containsHiddenPath = (word: string): boolean =>
    pathspecs.some((pathspec) => pathspec.includes(`)${relative(repository.worktreeRoot, resolve(directory, word))}/`));
  if (subcommand === "mv") rejectArgument(words.slice(0, -1).find(containsHiddenPath));
  if (subcommand === "range-diff") rejectArgument(subcommand);
  if (subcommand === "status" || subcommand === "commit") rejectArgument(flags.find((flag) => /^(-v|--v)/.test(flag)));
  if ((subcommand === "stash" && ["show", "list"].includes(operands[0] ?? "")) || subcommand === "reflog")
    rejectArgument(patchFlag);
  if ([...CONTENT_COMMANDS, "cat-file"].includes(subcommand))
    await assertNoAnonymousObject(subcommand, operands, repository);

  const isContentDefault = CONTENT_COMMANDS.includes(subcommand) && !flags.some((flag) => flag.startsWith("--name-"));
  if (!isContentDefault && !(patchFlag && [...CONTENT_COMMANDS, ...PATCH_COMMANDS].includes(subcommand))) return args;
  rejectArgument(flags.find((flag) => flag === "--full-diff" || flag === "--follow"));
  const namesPath = paths.length > 0 || operands.some((word) => existsSync(resolve(directory, word)));
  // Without these, a pathspec would also omit the commits that change only hidden files.
  const historyFlags = ["log", "show"].includes(subcommand) && !namesPath ? ["--full-history", "--sparse"] : [];
  const subcommandEnd = args.length - subcommandArgs.length;
  return [
    ...args.toSpliced(subcommandEnd, 0, ...historyFlags),
    ...pathspecs.map((pathspec) => `:(exclude,${pathspec}`),
  ];
}
