// Prepares git's own copy of the checkout for a call, and stores on the host what that call may write.
import { dirname, join } from "node:path";
import { linkGitDirectory } from "@glassbox/git";
import { AppError } from "@glassbox/protocol";
import { decodePath } from "@glassbox/runner-protocol";
import { STALE_CODE } from "../mirror/protocol.ts";
import type { Mount } from "../policies/mounts.ts";
import type { FileSync } from "./file-sync.ts";
import { REMOTE_PATHS } from "./layout.ts";
import type { SharedTree } from "./shared-tree.ts";
import { listSyncNotices } from "./sync-notices.ts";
import { REMOTE_GIT_DIRECTORY, type RemoteCheckout, replacePrefix } from "./tree-specs.ts";

export interface GitCall {
  mounts: Mount[];
  runsHooks: boolean;
  /** Whatever the call writes is discarded without a notice. */
  isReadOnly: boolean;
}

function revertGitChanges({ trees }: FileSync): Promise<unknown> {
  const copies = trees.listGitCopies();
  return Promise.all(
    (copies.length ? [...copies, ...trees.listRepositoryTrees()] : []).map((tree) => tree.pullChanges([])),
  );
}

async function linkHookDependencies({ trees, withMirror }: FileSync, { replica }: SharedTree): Promise<void> {
  const { source, checkoutsDirectory } = trees.getCheckout();
  const paths = trees.listDependencies().flatMap(({ path, isInstalled }) => (isInstalled ? path : []));
  const linkRoot = replacePrefix(source.copyPath, checkoutsDirectory, REMOTE_PATHS.commandCheckouts);
  if (paths.length)
    await withMirror((mirror) => mirror.linkDependencies(replica.remoteRoot, paths, source.copyPath, linkRoot));
}

/** Returns git's copy of the checkout, once it is current. */
export async function prepareGitCall(files: FileSync, { mounts, runsHooks }: GitCall): Promise<SharedTree> {
  // A process that an earlier call left behind may have written since.
  await Promise.all([files.flushChanges(), revertGitChanges(files)]);
  const gitTrees = files.trees.setGitMounts(mounts);
  await Promise.all([files.pushChanges(true), ...gitTrees.map((tree) => tree.pushChanges(true))]);
  const [worktree] = gitTrees;
  if (runsHooks) await linkHookDependencies(files, worktree);
  return worktree;
}

/** The files that link a new submodule to its git directory have the machine's paths. */
async function relinkGitDirectories({ repository, source }: RemoteCheckout, changedPaths: string[]): Promise<void> {
  if (!repository) return;
  for (const path of changedPaths.filter((changedPath) => changedPath.endsWith("/.git")))
    await linkGitDirectory(
      join(source.copyPath, dirname(decodePath(path))),
      REMOTE_GIT_DIRECTORY,
      repository.commonDir,
    );
}

/** Objects come first, then the refs that name them, and then the files. After a failure, the rest is reverted. */
async function finishGitCall(
  files: FileSync,
  { mounts, isReadOnly }: GitCall,
  worktree: SharedTree,
): Promise<AppError[]> {
  const repositoryTrees = files.trees.listRepositoryTrees();
  // The next call reverts whatever this one has written.
  if (isReadOnly) return [];
  const checkout = files.trees.getCheckout();
  const notices: AppError[] = [];
  let failure: AppError | undefined;
  for (const tree of [...repositoryTrees, ...files.trees.listGitCopies()]) {
    const { root } = tree.replica;
    const report = await tree.pullChanges(failure ? [] : mounts);
    if (failure) continue;
    failure =
      report.error ??
      (report.isComplete ? undefined : new AppError("remote_transfer_failed", { path: root, code: STALE_CODE }));
    // An object that git has packed or pruned is kept without a notice.
    if (failure || tree === repositoryTrees[0]) continue;
    notices.push(...listSyncNotices(root, report, checkout.paths.root));
    if (tree === worktree) await relinkGitDirectories(checkout, report.acceptedPaths);
    else if (repositoryTrees.includes(tree) && report.conflictingPaths.length) failure = notices.at(-1);
  }
  await files.pushChanges(true);
  if (failure) throw failure;
  return notices;
}

/** Runs `execute` on git's copy of the checkout. Calls must not overlap. */
export async function runWithGitSync<Result>(
  files: FileSync,
  call: GitCall,
  execute: () => Promise<Result>,
): Promise<{ result: Result; notices: AppError[] }> {
  const worktree = await prepareGitCall(files, call);
  const [outcome] = await Promise.allSettled([execute()]);
  const finished = finishGitCall(files, call, worktree);
  if (outcome.status === "fulfilled") return { result: outcome.value, notices: await finished };
  await Promise.allSettled([finished]);
  throw outcome.reason;
}
