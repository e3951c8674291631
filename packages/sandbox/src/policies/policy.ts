// Resolves a sandbox policy to the list of mounts that a runner gets.
import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import {
  findEnclosingRepository,
  type GitPolicy,
  type RepositoryPaths,
  type RepositoryPolicy,
  readPointerFile,
  resolveRepository,
} from "@glassbox/git";
import { isRealPath, isWithin, lstatIfExists, tryOrDefault } from "@glassbox/system";
import type { SandboxBackend } from "../backends/backend.ts";
import { getGrantValues } from "../grants.ts";
import { getCertificateVariables } from "../host-environment.ts";
import { type HiddenPaths, NO_HIDDEN_PATHS } from "../ignore-rules.ts";
import type { SandboxPaths } from "../paths.ts";
import { findPtyDirectory } from "../pty-addon.ts";
import { listAncestorSourceMounts, listUserSourcePaths } from "./context-mounts.ts";
import { createMounts, findMount, isSystemPath, listParentMounts, type Mount, omitRedundantMounts } from "./mounts.ts";
import { addSourceMounts, isReadOnlyPolicy, listGrantedCopyMounts } from "./source-mounts.ts";
import { listToolchainPaths } from "./toolchains.ts";

/**
 * What a runner may access:
 * - `workspace` writes the workspace, except for every .git.
 * - `readOnly` writes no workspace file and has no network.
 * - `readOnlyWithNetwork` is `readOnly` plus the proxy. It runs language servers, and no command.
 * - `git` is `workspace` plus parts of one repository's .git.
 * - `none` runs outside the sandbox.
 */
export type SandboxPolicy = GitPolicy;

/** What a search of the workspace found that needs a mount. Paths are absolute. */
export interface WorkspaceState {
  /** The directories that have a .git. */
  worktreeRoots: string[];
  /** Large files with a hard link outside the workspace, and bare repositories. */
  readOnlyFiles: string[];
  hidden?: HiddenPaths;
}

const isInside = (directories: string[], path: string): boolean =>
  directories.some((directory) => `${path}/`.startsWith(`${directory}/`));

/** The Unix sockets of the host's programs must be hidden, because a read-only mount does not prevent connecting. */
function listHostSockets(isRelevant: (path: string) => boolean = () => true): string[] {
  const table = existsSync("/proc/net/unix") ? readFileSync("/proc/net/unix", "utf8") : "";
  return [...new Set(table.match(/(?<= )\/.*/g))].filter(
    (path) => isRelevant(path) && isRealPath(path) && lstatIfExists(path)?.isSocket(),
  );
}

/** Lists a hooks directory and the targets of its symbolic links, each also by its real path. */
function listHookPaths(directory: string): string[] {
  const targets = tryOrDefault(() => readdirSync(directory, { withFileTypes: true }), [])
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => resolve(directory, readlinkSync(join(directory, name))))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  return [directory, ...targets].flatMap((path) => [path, realpathSync(path)]);
}

/** Returns read-only mounts for the runner, and for the user's toolchains, certificates, skills and global git hooks. */
function listToolMounts(paths: SandboxPaths, backend: SandboxBackend, { hookDirectory }: SandboxPolicy): Mount[] {
  const certificates = Object.values(getCertificateVariables()).filter(
    (path) => path.startsWith("/") && existsSync(path),
  );
  const toolchains = backend.usesHostPrograms ? listToolchainPaths(paths.searchPath) : [];
  const agentWritable = [
    paths.root,
    ...paths.listOtherRoots(),
    ...getGrantValues(paths.listGrants(), "writable-folder"),
  ];
  const isSafePath = (path: string): boolean =>
    !agentWritable.some((directory) => isWithin(directory, path)) &&
    ![homedir(), ...paths.hiddenPaths].some((privatePath) => isWithin(path, privatePath));
  const isSafeMount = ({ path, source = path }: Mount): boolean => isSafePath(path) && isSafePath(source);
  const toMount = (path: string): Mount => ({ path, access: "read", source: realpathSync(path) });
  // The links in a directory that an agent can write to could point anywhere.
  const hasTrustedHooks =
    hookDirectory &&
    statSync(hookDirectory, { throwIfNoEntry: false })?.isDirectory() &&
    isSafeMount(toMount(hookDirectory));
  return [
    ...[paths.programDirectory, backend.ripgrepPath, findPtyDirectory() ?? ""]
      .filter((path) => path.startsWith("/"))
      .map(toMount),
    ...[
      ...certificates,
      ...toolchains,
      ...listUserSourcePaths(),
      ...(hasTrustedHooks ? listHookPaths(hookDirectory) : []),
    ]
      .map(toMount)
      .filter(isSafeMount),
  ];
}

/** Lists the metadata of each linked worktree outside the writable directories, which git would prune as deleted. */
function listHiddenWorktreeMetadata(paths: SandboxPaths, { gitDir, commonDir }: RepositoryPaths): string[] {
  const parent = join(commonDir, "worktrees");
  return tryOrDefault(() => readdirSync(parent), [])
    .map((name) => join(parent, name))
    .filter((directory) => {
      const dotGit = readPointerFile(join(directory, "gitdir"));
      return directory !== gitDir && dotGit !== undefined && !paths.isWritableByCommands(dotGit);
    });
}

/** Makes the repository's git directories writable, except for the entries that can make git run a program. */
function listRepositoryMounts(paths: SandboxPaths, policy: RepositoryPolicy): Mount[] {
  const { repository, writeScope } = policy;
  const { gitDir, commonDir } = repository;
  // Hooks are disabled in the `config` scope, so only git itself runs, and it manages submodules and worktrees there.
  const commonNames = writeScope === "config" ? ["hooks"] : ["hooks", "modules", "worktrees", "config"];
  const objectPaths = policy.protectsPacks ? [join(commonDir, "objects/pack"), ...(policy.readOnlyPaths ?? [])] : [];
  return [
    ...createMounts("write", [...new Set([commonDir, gitDir])]),
    // A mount point cannot be renamed, so a hook cannot move a read-only path away with its parent.
    ...createMounts("write", objectPaths.map(dirname)),
    ...createMounts("read", [
      ...objectPaths,
      ...commonNames.map((name) => join(commonDir, name)),
      ...["commondir", "gitdir", "config.worktree"].map((name) => join(gitDir, name)),
      ...(writeScope === "config" ? listHiddenWorktreeMetadata(paths, repository) : []),
    ]),
  ];
}

/** Lists every .git, and every directory that one points to, which `policy` keeps read-only. */
function listProtectedGitPaths(paths: SandboxPaths, policy: SandboxPolicy, worktreeRoots: string[]): string[] {
  const { root, forbiddenRoots } = paths;
  // The config of a submodule or a worktree is inside the .git of the main repository.
  const isUnprotected = (repository: RepositoryPaths | undefined): boolean =>
    policy.kind === "git" &&
    policy.writeScope === "config" &&
    repository !== undefined &&
    isWithin(policy.repository.commonDir, repository.gitDir);
  const repositories = worktreeRoots.map((worktreeRoot) => resolveRepository(root, worktreeRoot));
  return [
    ...worktreeRoots.filter((_, index) => !isUnprotected(repositories[index])).map((path) => join(path, ".git")),
    ...[findEnclosingRepository(root, root, forbiddenRoots), ...repositories].flatMap((repository) =>
      repository && !isUnprotected(repository)
        ? [join(repository.worktreeRoot, ".git"), repository.gitDir, repository.commonDir]
        : [],
    ),
  ];
}

/** Returns the read-only mounts that `state` requires. */
function listProtectiveMounts(paths: SandboxPaths, policy: SandboxPolicy, state: WorkspaceState): Mount[] {
  return createMounts("read", [
    ...listProtectedGitPaths(paths, policy, state.worktreeRoots),
    ...getGrantValues(paths.listGrants(), "writable-folder").map((directory) => join(directory, ".git")),
    ...state.readOnlyFiles,
  ]);
}

/** Returns the read-only mounts that a running `workspace` runner needs for `state`. They make nothing visible. */
export function resolveProtectiveMounts(paths: SandboxPaths, state: WorkspaceState): Mount[] {
  // The repository at the root is covered by `state`, which omits it while it belongs to the command that created it.
  const isRootExempt = (path: string): boolean =>
    path === join(paths.root, ".git") && !state.worktreeRoots.includes(paths.root);
  return sortMounts(listProtectiveMounts(paths, { kind: "workspace" }, state)).filter(
    ({ path }) =>
      paths.isWritableByCommands(path) &&
      !isRootExempt(path) &&
      !isInside(state.hidden?.paths ?? [], path) &&
      isRealPath(path),
  );
}

/** Git would take a hidden tracked path for deleted, and cannot stage the device that replaces a hidden file. */
export const listPathsHiddenFromGit = ({ hidden = NO_HIDDEN_PATHS }: WorkspaceState): string[] =>
  hidden.objectDirectories.length ? [] : hidden.paths.filter((path) => lstatIfExists(path)?.isDirectory());

/** Returns the mounts that `.glassboxignore` requires under `policy`. */
function listIgnoreMounts(state: WorkspaceState, policy: SandboxPolicy): Mount[] {
  const { ignoreFiles, paths, objectDirectories } = state.hidden ?? NO_HIDDEN_PATHS;
  const mounts = policy.repository
    ? createMounts("hidden", listPathsHiddenFromGit(state))
    : [...createMounts("read", ignoreFiles), ...createMounts("hidden", [...paths, ...objectDirectories])];
  return mounts.filter(({ path }) => isRealPath(path));
}

/** Returns those mounts of a running `workspace` runner that `.glassboxignore` requires. They make nothing visible. */
export function resolveIgnoreMounts(paths: SandboxPaths, backend: SandboxBackend, state: WorkspaceState): Mount[] {
  const policy: SandboxPolicy = { kind: "workspace" };
  const mountPaths = new Set(listIgnoreMounts(state, policy).map(({ path }) => path));
  if (!mountPaths.size) return [];
  return omitRedundantMounts(resolveMounts(paths, backend, policy, state)).filter(({ path }) => mountPaths.has(path));
}

/** Returns a mount that hides each of the host's sockets that `mounts` make visible. */
export const resolveSocketMounts = (mounts: Mount[]): Mount[] =>
  createMounts(
    "hidden",
    listHostSockets((path) => {
      // A prefix test, because this runs before every command and a desktop has hundreds of sockets.
      const parent = mounts.findLast((mount) => path.startsWith(`${mount.path}/`));
      // The sandbox's path of a remapped directory is not the host's.
      return parent !== undefined && parent.access !== "hidden" && !parent.source;
    }),
  );

/** Returns the mounts for the workspace, its grants and its sandbox state. Of two with one path, the later applies. */
function listWorkspaceMounts(paths: SandboxPaths, policy: SandboxPolicy, state: WorkspaceState): Mount[] {
  const { root } = paths;
  const workspaceAccess = isReadOnlyPolicy(policy) ? "read" : "write";
  const worktreeRoot = policy.repository?.worktreeRoot;
  const outerWorktree = worktreeRoot && !isWithin(root, worktreeRoot) ? [worktreeRoot] : [];
  const granted = getGrantValues(paths.listGrants(), "folder", "writable-folder");
  const writable = getGrantValues(paths.listGrants(), "writable-folder");
  const isVisible = (path: string): boolean =>
    [root, ...outerWorktree, ...granted].some((directory) => isWithin(directory, path));
  const isWritable = (path: string): boolean => [root, ...writable].some((directory) => isWithin(directory, path));
  const hiddenWorkspaces = paths.listOtherRoots().filter((path) => !isVisible(path));

  return [
    ...createMounts("hidden", hiddenWorkspaces),
    ...granted.map((path): Mount => ({ path, access: writable.includes(path) ? workspaceAccess : "read" })),
    ...(paths.source ? listGrantedCopyMounts(root, paths.source, granted) : []),
    ...createMounts(policy.kind === "git" && policy.writeScope === "tree" ? "write" : "read", outerWorktree),
    ...createMounts(workspaceAccess, [root]),
    ...listProtectiveMounts(paths, policy, state),
    ...(policy.kind === "git" ? listRepositoryMounts(paths, policy) : []),
    ...createMounts("read", paths.readOnlyPaths.filter(isWritable)),
    ...createMounts("hidden", paths.hiddenPaths),
    ...createMounts("read", [paths.gitConfigDirectory]),
    ...createMounts("write", [paths.homeDirectory, paths.sharedCacheDirectory ?? []].flat()),
    ...listAncestorSourceMounts(paths).filter(({ path }) => !isVisible(path)),
  ].filter(({ path, source = path }) => isRealPath(source));
}

/** Orders `mounts` from outermost to innermost, and keeps the last one for each path. */
const sortMounts = (mounts: Mount[]): Mount[] =>
  [...new Map(mounts.map((mount) => [mount.path, mount])).values()].sort((a, b) => a.path.length - b.path.length);

/** Whether `path` is usable as a mount point, and a mount there would cover none of `mounts`. */
function canMountAt(mounts: Mount[], path: string): boolean {
  const parent = findMount(mounts, path);
  const hasMountPoint = parent ? parent.access === "read" && isRealPath(path) : !isSystemPath(path) || isRealPath(path);
  return hasMountPoint && !mounts.some((mount) => isWithin(path, mount.path));
}

export function resolveMounts(
  paths: SandboxPaths,
  backend: SandboxBackend,
  policy: SandboxPolicy,
  state: WorkspaceState,
): Mount[] {
  if (!backend.isSandboxed) return [];
  const commonMounts = sortMounts([
    ...listToolMounts(paths, backend, policy),
    ...listWorkspaceMounts(paths, policy, state),
    { path: paths.getTempMountPath(backend), source: paths.tempDirectory, access: "write" },
    ...createMounts("hidden", listHostSockets()),
  ]);
  const ignoreMounts = listIgnoreMounts(state, policy);
  const ignoredPaths = ignoreMounts.map(({ path }) => path);
  const checkoutMounts = paths.source ? addSourceMounts(commonMounts, paths.source, backend, policy) : commonMounts;
  // A mount inside a hidden directory would make its path visible again.
  const baseMounts = sortMounts([
    ...checkoutMounts.filter(({ path }) => !isInside(ignoredPaths, path)),
    ...ignoreMounts,
  ]);
  const store: Mount = { path: paths.getPnpmStoreMountPath(backend), source: paths.pnpmStore, access: "write" };
  const mounts = canMountAt(baseMounts, store.path) ? sortMounts([...baseMounts, store]) : baseMounts;
  // A hidden path that would not be visible anyway is omitted, so that it does not change the mount signature.
  const parents = listParentMounts(mounts);
  return mounts.filter(
    ({ path, access }, index) => access !== "hidden" || !backend.canRemapPaths || parents[index] || isSystemPath(path),
  );
}
