// Reads a workspace's ignore files on the host, where no command can interfere, and finds what they hide from commands.
import { isUtf8 } from "node:buffer";
import { closeSync, existsSync, fstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import {
  createIgnoredPathspecFinder,
  excludeIgnoredPaths,
  findEnclosingRepository,
  resolveRepository,
} from "@glassbox/git";
import { AppError } from "@glassbox/protocol";
import {
  appliesToCommands,
  createIgnoreMatcher,
  findPaths,
  IGNORE_FILE_NAMES,
  type IgnoreFile,
  isTempName,
  isWithin,
  listIgnoreGlobs,
  lstatIfExists,
  openNoFollow,
  tryOrDefault,
} from "@glassbox/system";
import type { SandboxPaths } from "./paths.ts";
import { findOuterDirectories } from "./policies/context-mounts.ts";

const MAX_FILE_BYTES = 1024 * 1024;

/** What the `.glassboxignore` files require of a sandbox. Paths are absolute. */
export interface HiddenPaths {
  ignoreFiles: string[];
  paths: string[];
  /** The object directories of the repositories that have a copy of a hidden file. */
  objectDirectories: string[];
}

export const NO_HIDDEN_PATHS: HiddenPaths = { ignoreFiles: [], paths: [], objectDirectories: [] };

export interface IgnoreRules {
  /** Takes the ignore files that a search of the workspace found, and forgets those that were deleted. */
  resetFiles(paths: string[]): void;
  /** Applies each `.glassboxignore` among the changed `paths` of the workspace. Returns whether one is new. */
  addFiles(paths: string[]): boolean;
  /** Lists the paths at which `listFiles` looks for a file. */
  listLocations(): string[];
  /** Returns a test of whether the current rules hide an absolute path from commands. */
  createMatcher(): (path: string, isDirectory: boolean) => boolean;
  /** Returns the same array while no file has changed. A deleted file applies until `resetFiles`. */
  listFiles(): IgnoreFile[];
  findHiddenPaths(worktreeRoots: string[]): Promise<HiddenPaths>;
  /** Returns the arguments with which git, run in the absolute `directory`, prints no hidden file. */
  restrictGitArguments(args: string[], directory: string): Promise<string[]>;
}

function decodeIgnoreFile(bytes: Buffer): string {
  const wideEncoding = bytes[0] === 0xfe ? "utf-16be" : "utf-16le";
  const encoding = bytes.includes(0) ? wideEncoding : isUtf8(bytes) ? "utf-8" : "gb18030";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** A link is followed only within `directory`, because the text is sent into the sandbox. */
export function readIgnoreFile(path: string, directory: string): string {
  using openFiles = new DisposableStack();
  const bytes = tryOrDefault(() => {
    const realPath = realpathSync(path);
    const descriptor = openFiles.adopt(openNoFollow(realPath), closeSync);
    const stats = fstatSync(descriptor);
    return isWithin(directory, realPath) && stats.isFile() && stats.size <= MAX_FILE_BYTES
      ? readFileSync(descriptor)
      : undefined;
  });
  if (!bytes) throw new AppError("ignore_file_unreadable", { path });
  return decodeIgnoreFile(bytes);
}

/** Returns the outermost existing paths under `root` that `files` hide. `find` only preselects them. */
async function findIgnoredPaths(root: string, files: IgnoreFile[]): Promise<string[]> {
  const findIgnoreFile = createIgnoreMatcher(files);
  const globs = files.flatMap((file) => listIgnoreGlobs(file, root));
  const { literals = [], patterns = [] } = Object.groupBy(globs, (glob) =>
    /[*?[\\]/.test(glob) ? "patterns" : "literals",
  );
  // In `find`, * also matches a slash.
  const tests = patterns
    .flatMap((glob) => [glob.normalize("NFC"), glob.normalize("NFD")])
    .map((glob) => `*/${glob.replace(/^(\*\*\/)+/, "").replaceAll("**/", "*")}`);
  const testArgs = [...new Set(tests)].flatMap((test) => ["-o", "-path", test]).slice(1);
  const pruneArgs = ["(", "-name", ".git", "-o", "-name", "node_modules", ")", "-prune"];
  const matches = testArgs.length
    ? await findPaths([
        root,
        "-mindepth",
        "1",
        "(",
        ...testArgs,
        ")",
        "-print0",
        "-false",
        "-o",
        ...pruneArgs,
        "-false",
      ])
    : [];
  return [...new Set([...literals.map((path) => join(root, path)), ...matches])].filter((path) => {
    if (findIgnoreFile(dirname(path), true) && dirname(path) !== root) return false;
    if (relative(root, path).split("/").some(isTempName)) return false;
    const stats = tryOrDefault(() => lstatIfExists(path));
    const isMountable =
      stats && (stats.isFile() || stats.isDirectory()) && isWithin(root, path) && !path.endsWith("/.git");
    return isMountable && findIgnoreFile(path, stats.isDirectory());
  });
}

export function createIgnoreRules(paths: Pick<SandboxPaths, "root" | "source" | "forbiddenRoots">): IgnoreRules {
  const { root, source, forbiddenRoots } = paths;
  const findPathspecs = createIgnoredPathspecFinder();
  /** `location` is the file that is read, and must lead into `directory`. It applies as if it were at `path`. */
  let candidates: { path: string; location: string; directory: string; signature?: string; text?: string }[] = [];
  let files: IgnoreFile[] = [];
  let outerDirectory = root;

  function listFiles(): IgnoreFile[] {
    for (const candidate of candidates) {
      const stats = tryOrDefault(() => statSync(candidate.location, { throwIfNoEntry: false }));
      const signature = stats && `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      if (!signature || signature === candidate.signature) continue;
      Object.assign(candidate, { text: readIgnoreFile(candidate.location, candidate.directory), signature });
    }
    const currentFiles = candidates.flatMap(({ path, text }) => (text === undefined ? [] : { path, text }));
    const isUnchanged = ({ path, text }: IgnoreFile, index: number): boolean =>
      path === files[index]?.path && text === files[index].text;
    if (currentFiles.length !== files.length || !currentFiles.every(isUnchanged)) files = currentFiles;
    return files;
  }

  // An isolated checkout also obeys what its workspace has started to hide since it was copied.
  const createCandidates = (path: string): typeof candidates => [
    { path, location: path, directory: outerDirectory },
    ...(source ? [{ path, location: join(source.path, relative(source.copyPath, path)), directory: source.path }] : []),
  ];

  return {
    listFiles,
    listLocations: () => candidates.map(({ location }) => location),

    addFiles(changedPaths) {
      const newPaths = changedPaths.filter(
        (path) =>
          appliesToCommands({ path }) &&
          isWithin(root, path) &&
          !candidates.some((candidate) => candidate.path === path),
      );
      candidates.push(...newPaths.flatMap(createCandidates));
      return newPaths.length > 0;
    },

    createMatcher() {
      const findIgnoreFile = createIgnoreMatcher(listFiles().filter(appliesToCommands));
      return (path, isDirectory) =>
        path.startsWith(`${root}/`) &&
        !/\/\.git(\/|$)/.test(path.slice(root.length)) &&
        Boolean(findIgnoreFile(path, isDirectory));
    },

    resetFiles(foundPaths) {
      const directories = [...findOuterDirectories(paths).ancestors, root];
      const knownPaths = directories.flatMap((directory) => IGNORE_FILE_NAMES.map((name) => join(directory, name)));
      outerDirectory = directories[0] ?? root;
      candidates = [...new Set([...knownPaths, ...foundPaths.toSorted()])].flatMap(createCandidates);
    },

    async findHiddenPaths(worktreeRoots) {
      const commandFiles = listFiles().filter(appliesToCommands);
      if (!commandFiles.length) return NO_HIDDEN_PATHS;
      const repositories = [
        findEnclosingRepository(root, root, forbiddenRoots),
        ...worktreeRoots.map((worktreeRoot) => resolveRepository(root, worktreeRoot)),
      ].filter((repository) => repository !== undefined);
      const [ignoredPaths, ...pathspecLists] = await Promise.all([
        findIgnoredPaths(root, commandFiles),
        ...repositories.map((repository) => findPathspecs(repository, commandFiles)),
      ]);
      return {
        ignoreFiles: commandFiles.map(({ path }) => path).filter((path) => isWithin(root, path) && existsSync(path)),
        paths: ignoredPaths,
        objectDirectories: repositories.flatMap(({ commonDir }, index) =>
          pathspecLists[index]?.length ? join(commonDir, "objects") : [],
        ),
      };
    },

    async restrictGitArguments(args, directory) {
      const ignoreFiles = listFiles();
      const repository = ignoreFiles.length ? findEnclosingRepository(root, directory, forbiddenRoots) : undefined;
      if (!repository) return args;
      const pathspecs = await findPathspecs(repository, ignoreFiles);
      return excludeIgnoredPaths(args, { directory, repository, ignoreFiles, pathspecs });
    },
  };
}
