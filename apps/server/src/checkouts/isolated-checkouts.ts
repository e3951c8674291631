// Creates and removes the checkouts of isolated chats. The checkout service opens them.
import { randomBytes } from "node:crypto";
import { lstatSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { type CheckpointSeed, openCheckpointSeed } from "@glassbox/checkpoints";
import {
  addWorktree,
  findEnclosingRepository,
  type RepositoryPaths,
  readHead,
  removeWorktree,
  resolveBranch,
  resolveRepository,
} from "@glassbox/git";
import { AppError, type CheckoutOrigin, getErrorMessage } from "@glassbox/protocol";
import { toPathBuffer } from "@glassbox/runner-protocol";
import { copyDatabase } from "@glassbox/store";
import { getErrnoCode, hasPreservedAttributes, isProcessAlive, resolveRealPath, tryOrDefault } from "@glassbox/system";
import pLimit from "p-limit";
import type { LogError } from "../logger.ts";
import { type Checkout, getDatabasePath } from "./checkout.ts";
import { copyCheckoutFiles, waitForTasks } from "./checkout-files.ts";
import type { CheckoutService } from "./checkout-service.ts";
import { isMountable, type Layer, loadLayers } from "./dependencies/layers.ts";
import {
  type CheckoutManifest,
  formatBranch,
  getCheckoutDirectory,
  getCheckoutsRoot,
  getManifestPath,
  getSandboxStateRoot,
  getTreePath,
  getWorktree,
  listCheckoutIds,
  readManifest,
  type TurnRef,
  writeManifest,
} from "./manifests.ts";
import { copyRepository } from "./private-repository.ts";
import { createSeedFilter } from "./seed-filter.ts";
import { removeTree } from "./tree-removal.ts";

interface CheckoutRequest {
  baseBranch?: string;
  /** Gives the checkout its own copy of the repository. */
  isPrivate?: boolean;
}

/** If creating a checkout fails, nothing of it is left. */
export interface IsolatedCheckouts {
  /** Copies the workspace as it is now, or with the files of `baseBranch`. */
  create(chatId: string, workspaceId: string, request: CheckoutRequest): Promise<CheckoutOrigin>;
  /** Copies the files and the checkpoints of the isolated chat `parentId`, with a new branch at its HEAD. */
  fork(chatId: string, parentId: string): Promise<CheckoutOrigin>;
  /** Like `fork`, but the copy has no chat and no branch. Disposal removes it. */
  createScratch(parentId: string): Promise<Checkout>;
  /** Copies the files of `parent` as they are now, which become the base of merges. Disposal removes the copy. */
  createTemporary(parent: Checkout, parentTurn: TurnRef): Promise<Checkout>;
  /** Removes the scratch and unfinished checkouts of processes that were killed. */
  removeAbandoned(): Promise<void>;
  /** Replaces the checkout's worktree, if it has one, with a copy of the repository. This stops its processes. */
  makePrivate(chatId: string): Promise<void>;
  /** Stops the checkout's processes, and removes its files, checkpoints and worktree. */
  remove(chatId: string): Promise<void>;
}

interface IsolatedCheckoutsDependencies {
  home: string;
  checkpointQuotaBytes: number;
  checkouts: Pick<
    CheckoutService,
    "open" | "find" | "close" | "start" | "pauseIndexing" | "hiddenPaths" | "canMountOverlays" | "isRemote"
  >;
  logError: LogError;
}

/** What a new checkout is copied from. */
interface CheckoutPlan {
  manifest: CheckoutManifest;
  tree: string;
  repository: RepositoryPaths | undefined;
  /** The new HEAD. */
  commit: string | undefined;
  parentLayers: Layer[];
}

const DISK_FULL_ERRNO = /^(ENOSPC|EDQUOT)$/;
/** Git, `cp` and SQLite report a full disk only in text. */
const DISK_FULL_MESSAGE = /No space left on device|Disk quota exceeded|disk is full/;

/**
 * Gives the checkout the files of its HEAD, and keeps the ignored ones and the first message's attachments. It runs in
 * the sandbox, because git applies the repository's filters.
 */
async function resetFiles({ sandbox }: Checkout): Promise<void> {
  for (const args of [
    ["clean", "--force", "-d", "--quiet", "--exclude=attachments/", "--exclude=node_modules/", "--", ":/"],
    ["reset", "--hard", "--quiet"],
  ]) {
    const spec = { cwd: ".", args, writeScope: "tree", allowUnsandboxed: true } as const;
    const { exitCode, head, tail } = await sandbox.client.runGit(spec, { requestHostAccess: async () => false });
    if (exitCode !== 0) throw new Error(head + tail);
  }
}

/** Tells merges which files of the checkout the workspace at `workspaceRoot` does not have. */
async function markBranchOnlyFiles({ checkpoints }: Checkout, workspaceRoot: string): Promise<void> {
  const { store, getTree } = await checkpoints.getMergeEndpoint();
  const isMissing = (path: string): boolean => !tryOrDefault(() => lstatSync(toPathBuffer(workspaceRoot, path)));
  await store.markBranchOnly([...getTree().keys()].filter(isMissing));
}

export function createIsolatedCheckouts(dependencies: IsolatedCheckoutsDependencies): IsolatedCheckouts {
  const { home, checkpointQuotaBytes, checkouts, logError } = dependencies;

  async function removeCheckout(id: string): Promise<void> {
    const directory = getCheckoutDirectory(home, id);
    const manifest = readManifest(directory);
    const worktree = manifest && getWorktree(id, manifest);
    if (worktree) await removeWorktree(worktree);
    // Without its manifest, the checkout cannot be opened again.
    await rm(getManifestPath(directory), { force: true });
    await checkouts.close(id);
    await Promise.all([join(getSandboxStateRoot(home), id), directory].map(removeTree));
  }

  async function removeAbandoned(): Promise<void> {
    for (const id of listCheckoutIds(home)) {
      const { ownerPid, parentTurn } = readManifest(getCheckoutDirectory(home, id)) ?? {};
      if (ownerPid && !parentTurn && !isProcessAlive(ownerPid)) await removeCheckout(id);
    }
  }

  function toCreationError(cause: unknown): AppError {
    const reason = getErrorMessage(cause);
    if (DISK_FULL_ERRNO.test(getErrnoCode(cause) ?? "") || DISK_FULL_MESSAGE.test(reason))
      return new AppError("checkout_disk_full", { path: getCheckoutsRoot(home) }, { cause });
    return cause instanceof AppError ? cause : new AppError("checkout_failed", { reason }, { cause });
  }

  async function runCreation<Result>(id: string, create: () => Promise<Result>): Promise<Result> {
    using _pause = checkouts.pauseIndexing();
    await removeAbandoned().catch((error: unknown) => logError(error, "remove an abandoned checkout"));
    try {
      return await create();
    } catch (error) {
      await removeCheckout(id).catch((cause: unknown) => logError(cause, "remove a failed checkout"));
      throw toCreationError(error);
    }
  }

  async function planFromWorkspace(
    id: string,
    workspaceId: string,
    { baseBranch, isPrivate }: CheckoutRequest,
  ): Promise<CheckoutPlan> {
    const { root } = await checkouts.open(workspaceId);
    const repository = findEnclosingRepository(root, root, [resolveRealPath(homedir()), home]);
    const base =
      baseBranch === undefined
        ? repository && (await readHead(repository))
        : { baseBranch, baseCommit: await resolveBranch(repository, baseBranch) };
    const origin = base ? { ...base, branch: formatBranch(id) } : {};
    const sourceTree = repository?.worktreeRoot ?? root;
    const subdirectory = relative(sourceTree, root);
    const storage = repository && isPrivate ? { hasPrivateRepository: true } : { commonDir: repository?.commonDir };
    const treePath = getTreePath(getCheckoutDirectory(home, id), { sourceTree });
    const manifest = { workspaceId, sourceTree, subdirectory, ...storage, treePath, origin };
    return { manifest, tree: sourceTree, repository, commit: base?.baseCommit, parentLayers: [] };
  }

  async function planFromCheckout(id: string, parentId: string, branch: string | undefined): Promise<CheckoutPlan> {
    const directory = getCheckoutDirectory(home, parentId);
    const parent = readManifest(directory);
    if (!parent) throw new AppError("checkout_not_found", { path: directory });
    await checkouts.find(parentId)?.sandbox.flush();
    const tree = getTreePath(directory, parent);
    const repository = parent.commonDir || parent.hasPrivateRepository ? resolveRepository(tree, tree) : undefined;
    const origin = repository ? { ...parent.origin, branch } : {};
    return {
      manifest: {
        ...parent,
        commonDir: parent.commonDir && repository?.commonDir,
        treePath: getTreePath(getCheckoutDirectory(home, id), parent),
        origin,
      },
      tree,
      repository,
      commit: repository && (await readHead(repository)).baseCommit,
      parentLayers: loadLayers(directory, { path: parent.sourceTree, copyPath: tree }).filter(isMountable),
    };
  }

  async function copyGitState(id: string, { manifest, repository, commit }: CheckoutPlan): Promise<void> {
    if (!repository) return;
    const directory = getTreePath(getCheckoutDirectory(home, id), manifest);
    const { branch } = manifest.origin;
    const worktree = getWorktree(id, manifest);
    if (worktree) await addWorktree(worktree, { source: repository, directory, commit, isDetached: !branch });
    else await copyRepository(join(directory, ".git"), { source: repository, branch, commit });
  }

  const getCheckpointsPath = (id: string): string => getDatabasePath(getCheckoutDirectory(home, id), id);

  async function createDirectory(id: string, manifest: CheckoutManifest): Promise<void> {
    const directory = getCheckoutDirectory(home, id);
    await mkdir(directory, { recursive: true, mode: 0o700 });
    writeManifest(directory, { ...manifest, ownerPid: process.pid });
  }

  /** The checkout's runner launches while the files are copied. It opens no database. */
  async function copyFiles(id: string, plan: CheckoutPlan, seed?: CheckpointSeed): Promise<void> {
    const { manifest, tree, repository, parentLayers } = plan;
    const directory = getCheckoutDirectory(home, id);
    const seedScope = { subdirectory: manifest.subdirectory, sourceTrees: [tree, manifest.sourceTree] };
    await copyCheckoutFiles({
      directory,
      move: { path: tree, copyPath: getTreePath(directory, manifest) },
      sourceTree: manifest.sourceTree,
      commonDir: repository?.commonDir,
      parentLayers,
      hiddenPaths: checkouts.hiddenPaths,
      canMountOverlays: checkouts.canMountOverlays,
      isRemote: checkouts.isRemote,
      onCopied: seed && createSeedFilter(seed, seedScope),
      async prepareCheckout(waitForDependencies) {
        await waitForTasks([copyGitState(id, plan), waitForDependencies()]);
        // A remote runner is sent the files when it starts, and which of them are hidden is not known yet.
        if (checkouts.isRemote) return;
        // This launches the runner, and scans nothing. After a failure, `checkouts.start` tries again and reports it.
        (await checkouts.open(id)).sandbox.syncSecrets().catch(() => {});
      },
    });
  }

  /** Creates a checkout with no history. Its first checkpoint is where the chat starts. */
  async function initializeCheckout(id: string, plan: CheckoutPlan, baseBranch?: string): Promise<void> {
    await createDirectory(id, plan.manifest);
    // Only a scan records the ACL that each file inherits.
    const canSeed = baseBranch === undefined && !hasPreservedAttributes(getCheckoutDirectory(home, id));
    await using seed = canSeed ? await openCheckpointSeed(getCheckpointsPath(id), checkpointQuotaBytes) : undefined;
    await copyFiles(id, plan, seed);
    const checkout = await checkouts.open(id);
    if (baseBranch !== undefined) await resetFiles(checkout);
    await checkouts.start(checkout, seed);
    await checkout.checkpoints.saveBase();
    if (baseBranch !== undefined)
      await markBranchOnlyFiles(checkout, (await checkouts.open(checkout.workspaceId)).root);
  }

  async function copyCheckout(id: string, parentId: string, branch?: string): Promise<CheckoutManifest> {
    await (await checkouts.open(parentId)).checkpoints.sync();
    const plan = await planFromCheckout(id, parentId, branch);
    await createDirectory(id, plan.manifest);
    await copyFiles(id, plan);
    await copyDatabase(getCheckpointsPath(parentId), getCheckpointsPath(id));
    const checkout = await checkouts.open(id);
    await checkouts.start(checkout);
    const parentBranch = plan.repository && (await readHead(plan.repository)).baseBranch;
    if (branch && parentBranch)
      await checkout.checkpoints.renameRef(`refs/heads/${parentBranch}`, `refs/heads/${branch}`);
    return plan.manifest;
  }

  function completeCreation(id: string, manifest: CheckoutManifest): CheckoutOrigin {
    writeManifest(getCheckoutDirectory(home, id), manifest);
    return manifest.origin;
  }

  async function makeCheckoutPrivate(id: string): Promise<void> {
    const directory = getCheckoutDirectory(home, id);
    if (!readManifest(directory)?.commonDir) return;
    const { sandbox } = await checkouts.open(id);
    // Opening may have repaired the manifest.
    const manifest = readManifest(directory);
    const worktree = manifest && getWorktree(id, manifest);
    if (!worktree) return;
    const tree = getTreePath(directory, manifest);
    const source = resolveRepository(tree, tree);
    if (!source) return;
    const { baseBranch: branch, baseCommit: commit } = await readHead(source);
    const [partialPath, gitDir] = [join(directory, "git.partial"), join(tree, ".git")];
    await removeTree(partialPath);
    await copyRepository(partialPath, { source, branch, commit }).catch(async (error: unknown) => {
      await removeTree(partialPath);
      throw toCreationError(error);
    });
    await rm(gitDir);
    await rename(partialPath, gitDir);
    writeManifest(directory, { ...manifest, commonDir: undefined, hasPrivateRepository: true });
    await removeWorktree(worktree);
    // Mounts are fixed when a sandbox starts.
    await sandbox.restart();
  }

  /** The manifest keeps its `ownerPid`, so the checkout is removed even after a crash. */
  function createDisposable(copy: (id: string) => Promise<unknown>): Promise<Checkout> {
    const id = randomBytes(8).toString("hex");
    return runCreation(id, async () => {
      await copy(id);
      return { ...(await checkouts.open(id)), [Symbol.asyncDispose]: () => removeCheckout(id) };
    });
  }

  const privacyMutex = pLimit(1);

  return {
    remove: removeCheckout,
    removeAbandoned,
    makePrivate: (chatId) => privacyMutex(makeCheckoutPrivate, chatId),

    create: (chatId, workspaceId, request) =>
      runCreation(chatId, async () => {
        const plan = await planFromWorkspace(chatId, workspaceId, request);
        await initializeCheckout(chatId, plan, request.baseBranch);
        return completeCreation(chatId, plan.manifest);
      }),

    fork: (chatId, parentId) =>
      runCreation(chatId, async () =>
        completeCreation(chatId, await copyCheckout(chatId, parentId, formatBranch(chatId))),
      ),

    createScratch: (parentId) => createDisposable((id) => copyCheckout(id, parentId)),

    createTemporary: (parent, parentTurn) =>
      createDisposable(async (id) => {
        const plan = await (parent.origin
          ? planFromCheckout(id, parent.id, undefined)
          : planFromWorkspace(id, parent.id, {}));
        plan.manifest.origin.branch = undefined;
        await initializeCheckout(id, plan);
        writeManifest(getCheckoutDirectory(home, id), { ...plan.manifest, ownerPid: process.pid, parentTurn });
      }),
  };
}
