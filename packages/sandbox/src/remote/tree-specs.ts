// Specifies the host directories that a remote machine has copies of.
import { readlinkSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type RepositoryPaths, readPointerFile } from "@glassbox/git";
import { decodePath, encodePath, toPathBuffer } from "@glassbox/runner-protocol";
import { isWithin } from "@glassbox/system";
import type { IgnoreRules } from "../ignore-rules.ts";
import { isDirectoryEntry } from "../mirror/protocol.ts";
import type { ReplicaOptions, WriteCheck } from "../mirror/replica.ts";
import type { SandboxPaths } from "../paths.ts";
import { createMounts, type Mount } from "../policies/mounts.ts";
import { findPtyDirectory } from "../pty-addon.ts";
import type { SourceTree } from "../source-tree.ts";
import type { HostDependencies } from "./host-dependencies.ts";
import { REMOTE_PATHS } from "./layout.ts";

export const REMOTE_GIT_DIRECTORY = join(REMOTE_PATHS.repository, "git");
const OBJECTS_NAME = "objects";
/** Git needs only these files of another worktree, to know which branch that has checked out. */
const WORKTREE_FILE = /^worktrees\/[^/]+(\/(HEAD|gitdir|commondir|locked))?$/;

export interface TreeSpec extends Omit<ReplicaOptions, "tempDirectory" | "onEvent" | "chunkSource"> {
  /** Changes whenever the results of `findSubstitute` can. */
  substituteKey?: string;
  /** Restricts what the mounts allow. */
  canWrite?: WriteCheck;
  /** Selects the mounts that decide what is hidden. Without it, they all do. */
  selectMounts?(mounts: Mount[]): Mount[];
}

export interface RemoteCheckout {
  paths: SandboxPaths;
  source: SourceTree;
  checkoutsDirectory: string;
  dependencies: HostDependencies;
  ignoreRules: Pick<IgnoreRules, "addFiles" | "createMatcher">;
  /** The repository at the root of the copy. Any other is an ordinary directory in it. */
  repository: RepositoryPaths | undefined;
}

/** A granted directory, a certificate, or a directory of skills or hooks. */
export interface ExternalPath {
  path: string;
  remotePath: string;
  spec: TreeSpec;
}

export const replacePrefix = (path: string, from: string, to: string): string => join(to, relative(from, path));

const selectNoMounts = (): Mount[] => createMounts("read", ["/"]);

/** The copy for commands. */
export function buildWorktreeSpec({
  source: { copyPath },
  repository,
  dependencies,
  ignoreRules,
}: RemoteCheckout): TreeSpec {
  const toHostPath = (path: string): string => join(copyPath, decodePath(path));
  return {
    root: copyPath,
    remoteRoot: copyPath,
    stagesInParent: true,
    exclusion: "installed",
    substituteKey: repository?.gitDir,
    isDependencyDirectory: dependencies.isPlaceholder,
    canWrite: (path) => !repository || !/^\.git(\/|$)/.test(path),
    // The mounts hide only the paths that existed before the last command.
    filterPushes(pushes) {
      ignoreRules.addFiles(pushes.map(([path]) => toHostPath(path)));
      const isHidden = ignoreRules.createMatcher();
      return pushes.filter(([path, entry]) => !entry || !isHidden(toHostPath(path), isDirectoryEntry(entry)));
    },
    findSubstitute(path, stats) {
      if (!repository || !/(^|\/)\.git$/.test(path) || (path !== ".git" && !stats.isFile())) return undefined;
      const gitDir = path === ".git" ? repository.gitDir : readPointerFile(toHostPath(path), /^gitdir:(.+)/);
      if (!gitDir || !isWithin(repository.commonDir, gitDir)) return undefined;
      return Buffer.from(`gitdir: ${replacePrefix(gitDir, repository.commonDir, REMOTE_GIT_DIRECTORY)}\n`);
    },
  };
}

/** Git's own copy also has the tracked files that commands must not read: hidden ones, and those outside the workspace. */
export function buildGitWorktreeSpec(checkout: RemoteCheckout): TreeSpec {
  const { copyPath } = checkout.source;
  return {
    ...buildWorktreeSpec(checkout),
    remoteRoot: replacePrefix(copyPath, checkout.checkoutsDirectory, REMOTE_PATHS.gitCheckouts),
    exclusion: "linked",
    filterPushes: undefined,
    selectMounts: (mounts) => [...selectNoMounts(), ...mounts.filter(({ path }) => isWithin(copyPath, path))],
  };
}

/** Git has its own copy of a writable grant, so that the host can revert what a read-only call writes there. */
export const buildGitGrantSpec = (spec: TreeSpec): TreeSpec => ({
  ...spec,
  remoteRoot: replacePrefix(spec.remoteRoot, REMOTE_PATHS.writable, REMOTE_PATHS.gitGrants),
});

export const buildSettingsSpec = ({ gitConfigDirectory }: SandboxPaths): TreeSpec => ({
  root: gitConfigDirectory,
  remoteRoot: gitConfigDirectory,
  selectMounts: selectNoMounts,
});

const isNewEntry: WriteCheck = (_path, before, after) => !before && after?.kind !== "link";

/** Returns the objects, and the rest of the repository. `toRemotePath` maps the target of a hook that is a link. */
export function buildRepositorySpecs(
  { gitDir, commonDir }: RepositoryPaths,
  isHistoryHidden: boolean,
  toRemotePath: (path: string) => string,
): [objects: TreeSpec, metadata: TreeSpec] {
  const objectsPath = isHistoryHidden ? REMOTE_PATHS.hiddenObjects : join(REMOTE_PATHS.repository, OBJECTS_NAME);
  const ownPrefix = `${encodePath(relative(commonDir, gitDir))}/`;
  const isForeign = (path: string): boolean =>
    path.startsWith("worktrees/")
      ? !WORKTREE_FILE.test(path) && !path.startsWith(ownPrefix)
      : path === "index" && gitDir !== commonDir;
  return [
    {
      root: join(commonDir, OBJECTS_NAME),
      remoteRoot: objectsPath,
      selectMounts: selectNoMounts,
      canWrite: (path, before, after) => isNewEntry(path, before, after) && !/alternates$/i.test(path),
    },
    {
      root: commonDir,
      remoteRoot: REMOTE_GIT_DIRECTORY,
      isAtomic: true,
      substituteKey: objectsPath,
      selectMounts: selectNoMounts,
      isOmitted: isForeign,
      canWrite: (path, before, after) =>
        path.startsWith("lfs/objects/")
          ? isNewEntry(path, before, after)
          : before?.kind !== "link" && after?.kind !== "link" && !/^(commondir|objects(\/.*)?)$/is.test(path),
      findSubstitute(path, stats) {
        if (path === OBJECTS_NAME) return { target: objectsPath };
        if (!stats.isSymbolicLink() || !/^hooks(\/|$)/.test(path)) return undefined;
        const link = join(commonDir, decodePath(path));
        return { target: encodePath(toRemotePath(resolve(dirname(link), readlinkSync(link)))) };
      },
    },
  ];
}

/** `writablePaths` have their own trees, to which a read-only one links. */
function buildExternalPath(
  { path, source = path }: Mount,
  prefix: string,
  { source: tree }: RemoteCheckout,
  writablePaths: string[],
): ExternalPath {
  const remotePath = join(prefix, path);
  const isFile = !statSync(source, { throwIfNoEntry: false })?.isDirectory();
  const name = encodePath(basename(source));
  const innerPaths = prefix === REMOTE_PATHS.readOnly ? writablePaths.filter((inner) => isWithin(path, inner)) : [];
  const spec: TreeSpec = {
    root: isFile ? dirname(source) : source,
    // A tree has its root for itself, so a file gets a directory.
    remoteRoot: isFile ? `${remotePath}.d` : remotePath,
    selectMounts: source === path && !isFile ? undefined : selectNoMounts,
    isOmitted: (entryPath) =>
      isFile ? entryPath !== name : source === tree.path && /(^|\/)(\.git|node_modules)$/.test(entryPath),
    substituteKey: innerPaths.join("\0"),
    findSubstitute(entryPath, stats) {
      const innerPath = innerPaths.find((candidate) => encodePath(relative(path, candidate)) === entryPath);
      if (innerPath) return { target: encodePath(join(REMOTE_PATHS.writable, innerPath)) };
      const target =
        prefix !== REMOTE_PATHS.writable &&
        stats.isSymbolicLink() &&
        readlinkSync(toPathBuffer(spec.root, entryPath), "latin1");
      // Skills and hooks are often installed as links to another of these paths.
      return typeof target === "string" && target.startsWith("/") ? { target: prefix + target } : undefined;
    },
  };
  return { path, remotePath: isFile ? join(spec.remoteRoot, basename(source)) : remotePath, spec };
}

/** Lists what `mounts` make visible outside the checkout, its repository and the sandbox's own directories. */
export function listExternalPaths(
  checkout: RemoteCheckout,
  mounts: Mount[],
  gitOnlyFrom?: ExternalPath[],
): ExternalPath[] {
  const { paths, source, repository } = checkout;
  const ownDirectories = [
    source.copyPath,
    dirname(paths.gitConfigDirectory),
    paths.programDirectory,
    findPtyDirectory(),
    repository?.commonDir,
  ];
  const isOwn = ({ path, source = path }: Mount): boolean =>
    ownDirectories.some((directory) => directory && isWithin(directory, source)) ||
    Boolean(gitOnlyFrom?.some((external) => isWithin(external.path, path)));
  const candidates = mounts.filter((mount) => mount.access !== "hidden" && !isOwn(mount));
  const isCovered = (mount: Mount): boolean =>
    candidates.some(
      (outer) =>
        outer !== mount && isWithin(outer.path, mount.path) && (outer.access === "write" || mount.access === "read"),
    );
  const getPrefix = ({ access }: Mount): string =>
    gitOnlyFrom ? REMOTE_PATHS.gitOnly : access === "write" ? REMOTE_PATHS.writable : REMOTE_PATHS.readOnly;
  const outerMounts = candidates.filter((mount) => !isCovered(mount));
  const writablePaths = outerMounts.flatMap(({ path, access }) => (access === "write" ? path : []));
  return outerMounts.map((mount) => buildExternalPath(mount, getPrefix(mount), checkout, writablePaths));
}
