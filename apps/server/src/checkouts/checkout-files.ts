// Fills a new checkout: it copies the files, and gives each dependency directory a layer or a relocated copy.
import type { Dirent } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { embedGitDirectory, resolveRepository } from "@glassbox/git";
import { mapToCopy } from "@glassbox/sandbox";
import { containsDependencies, isReinstallableDirectory, isWithin } from "@glassbox/system";
import { copyLayer, createLayer, isTracked, type Layer, matchesWorkspace } from "./dependencies/layers.ts";
import { relocateDependencies, type TreeMove } from "./dependencies/relocation.ts";
import { type CopyListener, copyTree } from "./tree-copy.ts";

export interface CheckoutFilesRequest {
  /** The checkout's directory, which holds its layers. */
  directory: string;
  /** From the tree to copy, which is the source tree or another checkout's copy of it, to the new copy. */
  move: TreeMove;
  sourceTree: string;
  /** The git directory of the repository at the root of the tree. */
  commonDir: string | undefined;
  /** The layers of the checkout that is copied, if it is one. */
  parentLayers: Layer[];
  hiddenPaths: string[];
  canMountOverlays: boolean;
  /** Leaves each untracked dependency directory empty, because a remote machine installs its own. */
  isRemote?: boolean;
  onCopied?: CopyListener;
  /** Runs once the directories exist, while the files are copied. */
  prepareCheckout?(waitForDependencies: () => Promise<void>): Promise<void>;
}

/** Waits for every task, so that none is still writing when a failure is cleaned up. */
export async function waitForTasks(tasks: Promise<unknown>[]): Promise<void> {
  const failure = (await Promise.allSettled(tasks)).find((outcome) => outcome.status === "rejected");
  if (failure) throw failure.reason;
}

export async function copyCheckoutFiles(request: CheckoutFilesRequest): Promise<void> {
  const { directory, move, sourceTree, commonDir, parentLayers, hiddenPaths, canMountOverlays } = request;
  const skippedPaths = new Set([".git", ...hiddenPaths.map((path) => relative(move.path, path))]);
  const tasks: Promise<void>[] = [];

  async function copyDependencies(path: string): Promise<void> {
    const [installPath, target] = [join(move.path, path), join(move.copyPath, path)];
    if (request.isRemote && isReinstallableDirectory(installPath) && !(await isTracked(move, installPath))) return;
    const parentLayer = parentLayers.find((layer) => layer.path === path);
    const isShared = parentLayer ? matchesWorkspace(parentLayer) : move.path === sourceTree;
    if (isShared && canMountOverlays && (await createLayer(directory, { ...move, path: sourceTree }, path))) return;
    if (parentLayer) {
      const tempPath = join(directory, `dependencies-${parentLayers.indexOf(parentLayer)}`);
      await copyLayer(parentLayer, tempPath);
      await rename(tempPath, target);
    } else await copyTree(installPath, target);
    await relocateDependencies({ move, installPath, input: target, output: target });
  }

  /** The `.git` of a submodule points into the repository's, which the copy must not share. */
  async function copySubmoduleGitDirectory(path: string): Promise<void> {
    const repository = resolveRepository(move.path, join(move.path, dirname(path)));
    if (!repository || repository.gitDir !== repository.commonDir) return;
    const target = join(move.copyPath, path);
    await copyTree(repository.gitDir, target, { selectAction: (name) => (name === "modules" ? "skip" : "copy") });
    await embedGitDirectory(target);
  }

  /** Other tools keep worktrees of the repository inside it. */
  const isNestedWorktree = (path: string): boolean =>
    commonDir !== undefined && resolveRepository(move.path, path)?.commonDir === commonDir;

  function selectAction(path: string, entry: Dirent<Buffer>): "copy" | "skip" | "empty" {
    const absolutePath = join(move.path, path);
    if (skippedPaths.has(path)) return "skip";
    if (entry.isFile() && path.endsWith("/.git")) {
      startTask(() => copySubmoduleGitDirectory(path));
      return "skip";
    }
    if (!entry.isDirectory()) return "copy";
    if (isNestedWorktree(absolutePath)) return "skip";
    if (!containsDependencies(absolutePath) && !parentLayers.some((layer) => layer.path === path)) return "copy";
    startTask(() => copyDependencies(path));
    return "empty";
  }

  /** The task starts once the entry's directory exists, and runs alongside the rest of the copy. */
  function startTask(task: () => Promise<void>): void {
    const result = Promise.resolve().then(task);
    // `waitForTasks` reports the failure later.
    result.catch(() => {});
    tasks.push(result);
  }

  const mapLinkTarget = (target: string): string | undefined =>
    target.startsWith("/") && isWithin(move.path, target) ? mapToCopy(move, target) : undefined;

  function onStructureCopied(): void {
    const earlierTasks = [...tasks];
    startTask(async () => request.prepareCheckout?.(() => waitForTasks(earlierTasks)));
  }

  const options = { selectAction, mapLinkTarget, onStructureCopied, onCopied: request.onCopied };
  await copyTree(move.path, move.copyPath, options).finally(() => waitForTasks(tasks));
}
