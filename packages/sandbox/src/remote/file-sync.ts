// Exchanges the files that commands use with one machine. The host's files are authoritative: they outlive the machine.
import { join } from "node:path";
import { AppError } from "@glassbox/protocol";
import { decodePath, type RevertedChanges } from "@glassbox/runner-protocol";
import { isWithin } from "@glassbox/system";
import pLimit from "p-limit";
import { TREE_LIMITS } from "../mirror/remote-entries.ts";
import type { WriteCheck } from "../mirror/replica.ts";
import { createMounts, findMount, type Mount } from "../policies/mounts.ts";
import type { RemoteMachine } from "./backend.ts";
import { createWriteTracker, type WriteTracker } from "./install-changes.ts";
import { REMOTE_PATHS } from "./layout.ts";
import { createMirrorClient, type MirrorClient } from "./mirror-client.ts";
import type { PullOptions, SharedTree } from "./shared-tree.ts";
import { listSyncNotices } from "./sync-notices.ts";
import { createTreeSet, type TreeSet } from "./tree-set.ts";
import type { RemoteCheckout } from "./tree-specs.ts";

const BACKGROUND_DELAY_MS = 500;
const MAX_QUEUED_NOTICES = 5;

export interface FileSync extends Pick<WriteTracker, "beginWrite" | "recordTerminalInput"> {
  trees: Omit<TreeSet, "setMounts" | "close">;
  withMirror: MirrorClient["withMirror"];
  /**
   * Applies the main runner's mounts. Call it again whenever they change. Hiding a file deletes its remote copy, which
   * would lose a process's later writes, so those of the encoded `openPaths` that are writable now stay.
   */
  setMounts(mounts: Mount[], openPaths?: string[]): Promise<void>;
  /** Whether a hidden file has stayed because it was open. */
  hasRetainedFiles(): boolean;
  /** Sends the host's changes. Only a command waits for the repository's objects. */
  pushChanges(isForCommand?: boolean): Promise<void>;
  /** Receives the changes of the main runner. Resolves to notices about those that were reverted. */
  pullChanges(isFull?: boolean): Promise<AppError[]>;
  /** Like `pullChanges`, but queues the notices for `takeNotices`. */
  flushChanges(isFull?: boolean): Promise<void>;
  takeNotices(): AppError[];
  /** Runs `install`, which is one command. Its changes in `scope` never reach the host, and are reverted when it ends. */
  runInstall<Result>(scope: RevertedChanges, install: () => Promise<Result>): Promise<Result>;
  close(reason: AppError): void;
}

export function createFileSync(machine: RemoteMachine, getCheckout: () => RemoteCheckout): FileSync {
  const client = createMirrorClient(machine, scheduleSync);
  const trees = createTreeSet(client, getCheckout, scheduleSync);
  const configurationMutex = pLimit(1);
  const writes = createWriteTracker();
  let isInstallChange: WriteCheck | undefined;
  let backgroundTimer: NodeJS.Timeout | undefined;
  let queuedNotices: AppError[] = [];
  let retainedPaths: string[] = [];

  async function pushChanges(isForCommand?: boolean): Promise<void> {
    await configurationMutex(() => {});
    const [objects, metadata] = trees.listRepositoryTrees();
    const requiredTrees = [...trees.listCommandTrees(), metadata, isForCommand ? objects : undefined];
    await Promise.all(requiredTrees.map((tree) => tree?.pushChanges(isForCommand)));
  }

  async function pullChanges(options: PullOptions): Promise<AppError[]> {
    await configurationMutex(() => {});
    const { copyPath } = trees.getCheckout().source;
    const writableTrees = trees
      .listCommandTrees()
      .filter(({ replica }) => replica.root === copyPath || isWithin(REMOTE_PATHS.writable, replica.remoteRoot));
    return (await Promise.all(writableTrees.map((tree) => pullTree(tree, options)))).flat();
  }

  /** Every operation starts with a sync, so none could shrink a tree that exceeds the limits. Its machine is released. */
  async function pullTree(tree: SharedTree, options: PullOptions): Promise<AppError[]> {
    const { root } = tree.replica;
    try {
      const report = await tree.pullChanges(trees.getMounts(), options);
      return listSyncNotices(root, report, trees.getCheckout().paths.root);
    } catch (error) {
      if (!(error instanceof AppError) || error.code !== "remote_tree_too_large") throw error;
      const cause = new AppError("remote_machine_too_large", { path: root, ...TREE_LIMITS });
      void machine.release(cause);
      throw cause;
    }
  }

  const isDeferred: WriteCheck = (...change) => isInstallChange?.(...change) ?? false;

  async function runInstall<Result>(scope: RevertedChanges, install: () => Promise<Result>): Promise<Result> {
    await flushChanges();
    const isReverted = writes.selectInstallChanges(scope);
    isInstallChange = isReverted;
    try {
      return await install();
    } finally {
      // The next operation reports a failure of the machine.
      await pullChanges({ isReverted }).catch(() => {});
      isInstallChange = undefined;
    }
  }

  async function flushChanges(isFull?: boolean): Promise<void> {
    const notices = await pullChanges({ isFull, isDeferred });
    queuedNotices = [...queuedNotices, ...notices].slice(-MAX_QUEUED_NOTICES);
  }

  async function syncInBackground(): Promise<void> {
    await flushChanges();
    await pushChanges();
    await trees.listRepositoryTrees()[0]?.pushChanges();
  }

  function scheduleSync(): void {
    backgroundTimer ??= setTimeout(() => {
      backgroundTimer = undefined;
      // The next call of a runner repeats the sync, and reports its failure.
      syncInBackground().catch(() => {});
    }, BACKGROUND_DELAY_MS).unref();
  }

  return {
    trees,
    pushChanges,
    pullChanges: (isFull) => pullChanges({ isFull, isDeferred }),
    flushChanges,
    runInstall,
    beginWrite: writes.beginWrite,
    recordTerminalInput: writes.recordTerminalInput,
    withMirror: client.withMirror,
    takeNotices: () => queuedNotices.splice(0),

    hasRetainedFiles: () => retainedPaths.length > 0,

    setMounts(mounts, openPaths) {
      scheduleSync();
      return configurationMutex(() => {
        const { root } = getCheckout().paths;
        retainedPaths = (openPaths?.map((path) => join(root, decodePath(path))) ?? retainedPaths).filter(
          (path) =>
            findMount(mounts, path)?.access === "hidden" && findMount(trees.getMounts(), path)?.access === "write",
        );
        return trees.setMounts([...mounts, ...createMounts("write", retainedPaths)]);
      });
    },

    close(reason) {
      clearTimeout(backgroundTimer);
      client.close(reason);
      trees.close(reason);
    },
  };
}
