// The trees that one machine has copies of. They are opened and removed to match the mounts of its runners.
import { basename, join } from "node:path";
import type { AppError } from "@glassbox/protocol";
import { isWithin } from "@glassbox/system";
import type { Replica } from "../mirror/replica.ts";
import { findMount, type Mount } from "../policies/mounts.ts";
import { REMOTE_PATHS } from "./layout.ts";
import type { MirrorClient } from "./mirror-client.ts";
import { createSharedTree, type SharedTree } from "./shared-tree.ts";
import {
  buildGitGrantSpec,
  buildGitWorktreeSpec,
  buildRepositorySpecs,
  buildSettingsSpec,
  buildWorktreeSpec,
  type ExternalPath,
  listExternalPaths,
  REMOTE_GIT_DIRECTORY,
  type RemoteCheckout,
  replacePrefix,
  type TreeSpec,
} from "./tree-specs.ts";

export interface TreeSet {
  /** Applies the main runner's mounts. */
  setMounts(mounts: Mount[]): Promise<void>;
  /** Applies the mounts of a git call. Returns git's copy of the checkout, and then the other trees that only git has. */
  setGitMounts(mounts: Mount[]): [worktree: SharedTree, ...others: SharedTree[]];
  getMounts(): Mount[];
  /** Returns the checkout as of the last `setMounts`. */
  getCheckout(): RemoteCheckout;
  /** Lists the trees that commands can read, apart from the repository. */
  listCommandTrees(): SharedTree[];
  /** Lists the objects and then the metadata, or nothing if the checkout has no repository. */
  listRepositoryTrees(): SharedTree[];
  /** Lists git's copies of the checkout and of the writable grants, which the first git call creates. */
  listGitCopies(): SharedTree[];
  listExternalPaths(): ExternalPath[];
  /** Omits Cargo's `target`, which a build creates without an install. */
  listDependencies: Replica["listDependencies"];
  /** Prepares the host's dependency directories for a command that runs there. */
  fillPlaceholders(): Promise<void>;
  /** Returns the path on the machine of a host path, which is the same unless that is in a directory that has moved. */
  toRemotePath(path: string): string;
  close(reason: AppError): void;
}

export function createTreeSet(
  client: MirrorClient,
  getCurrentCheckout: () => RemoteCheckout,
  onHostEvent: () => void,
): TreeSet {
  const treesByRemoteRoot = new Map<string, SharedTree>();
  let checkout = getCurrentCheckout();
  let mounts: Mount[] = [];
  let externalPaths: ExternalPath[] = [];
  let gitOnlyPaths: ExternalPath[] = [];
  let repositorySpecs: TreeSpec[] = [];
  let closeReason: AppError | undefined;

  function getTree(spec: TreeSpec, chunkSource?: Replica): SharedTree {
    if (closeReason) throw closeReason;
    const { tempDirectory } = checkout.paths;
    return treesByRemoteRoot.getOrInsertComputed(spec.remoteRoot, () => {
      const tree = createSharedTree(spec, { client, tempDirectory, onHostEvent, chunkSource });
      tree.configure(spec, mounts);
      return tree;
    });
  }

  const getWorktreeReplica = (): Replica => getTree(buildWorktreeSpec(checkout)).replica;
  const listCommandSpecs = (): TreeSpec[] => [
    buildWorktreeSpec(checkout),
    buildSettingsSpec(checkout.paths),
    ...externalPaths.map(({ spec }) => spec),
  ];

  const listGrantSpecs = (): TreeSpec[] =>
    externalPaths.flatMap(({ spec }) => (isWithin(REMOTE_PATHS.writable, spec.remoteRoot) ? spec : []));
  const listGitCopySpecs = (): TreeSpec[] => [
    buildGitWorktreeSpec(checkout),
    ...listGrantSpecs().map(buildGitGrantSpec),
  ];

  function toRemotePath(path: string): string {
    const commonDir = checkout.repository?.commonDir;
    if (commonDir && isWithin(commonDir, path)) return replacePrefix(path, commonDir, REMOTE_GIT_DIRECTORY);
    const external = [...gitOnlyPaths, ...externalPaths].findLast((candidate) => isWithin(candidate.path, path));
    return external ? replacePrefix(path, external.path, external.remotePath) : path;
  }

  /** Closes each tree that `specs` lack, and returns its remote root. */
  function closeOtherTrees(specs: TreeSpec[]): string[] {
    const closedRoots: string[] = [];
    for (const [remoteRoot, tree] of treesByRemoteRoot) {
      if (specs.some((spec) => spec.remoteRoot === remoteRoot && spec.root === tree.replica.root)) continue;
      treesByRemoteRoot.delete(remoteRoot);
      tree[Symbol.dispose]();
      closedRoots.push(remoteRoot);
    }
    return closedRoots;
  }

  return {
    toRemotePath,
    getMounts: () => mounts,
    getCheckout: () => checkout,
    listCommandTrees: () => listCommandSpecs().map((spec) => getTree(spec)),
    listRepositoryTrees: () => repositorySpecs.map((spec) => getTree(spec)),
    listGitCopies: () => listGitCopySpecs().flatMap(({ remoteRoot }) => treesByRemoteRoot.get(remoteRoot) ?? []),
    listExternalPaths: () => externalPaths,
    listDependencies: () =>
      getWorktreeReplica()
        .listDependencies()
        .filter(({ path }) => basename(path) !== "target"),
    fillPlaceholders: () =>
      checkout.dependencies.fillPlaceholders(
        getWorktreeReplica()
          .listDependencies()
          .map(({ path }) => path),
      ),

    async setMounts(newMounts) {
      checkout = getCurrentCheckout();
      mounts = newMounts;
      externalPaths = listExternalPaths(checkout, mounts);
      const { repository } = checkout;
      const isHistoryHidden =
        repository && findMount(mounts, join(repository.commonDir, "objects"))?.access === "hidden";
      repositorySpecs = repository ? buildRepositorySpecs(repository, Boolean(isHistoryHidden), toRemotePath) : [];
      const specs = [...listCommandSpecs(), ...repositorySpecs];
      const gitSpecs = [...listGitCopySpecs(), ...gitOnlyPaths.map(({ spec }) => spec)];
      const closedRoots = closeOtherTrees([...specs, ...gitSpecs]);
      for (const spec of specs) getTree(spec).configure(spec, mounts);
      for (const remoteRoot of closedRoots) await client.withMirror((mirror) => mirror.removeTree(remoteRoot));
    },

    setGitMounts(gitMounts) {
      function configureTree(spec: TreeSpec, chunkSource?: Replica): SharedTree {
        const tree = getTree(spec, chunkSource);
        tree.configure(spec, gitMounts);
        return tree;
      }
      gitOnlyPaths = listExternalPaths(checkout, gitMounts, externalPaths);
      return [
        configureTree(buildGitWorktreeSpec(checkout), getWorktreeReplica()),
        ...listGrantSpecs().map((spec) => configureTree(buildGitGrantSpec(spec), getTree(spec).replica)),
        ...gitOnlyPaths.map(({ spec }) => configureTree(spec)),
      ];
    },

    close(reason) {
      closeReason ??= reason;
      for (const tree of treesByRemoteRoot.values()) tree[Symbol.dispose]();
    },
  };
}
