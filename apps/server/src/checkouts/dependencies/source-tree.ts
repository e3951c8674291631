// The layers of one open checkout, in the form that its sandbox uses.
import { chmodSync, renameSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import type { SourceTree } from "@glassbox/sandbox";
import { isRealPath, isReinstallableDirectory, tryOrDefault, withDirectoryHandles } from "@glassbox/system";
import pLimit from "p-limit";
import type { LogError } from "../../logger.ts";
import { copyTree } from "../tree-copy.ts";
import { removeTree } from "../tree-removal.ts";
import { isOverlayEmptied } from "./installs.ts";
import {
  adoptInstall,
  clearBase,
  copyBase,
  copyLayer,
  getMountPoint,
  hasOwnBase,
  isBuildCache,
  isModified,
  isMountable,
  isStale,
  type Layer,
  loadLayers,
  toOverlay,
} from "./layers.ts";
import { relocateDependencies, type TreeMove } from "./relocation.ts";

const SHUTDOWN_TIMEOUT_MS = 10_000;

/** Disposal waits for the copies in the background. One that it cancels is repeated after the next command. */
export function openSourceTree(
  checkoutDirectory: string,
  move: TreeMove,
  logError: LogError,
): SourceTree & AsyncDisposable {
  const layers = new Set(loadLayers(checkoutDirectory, move));
  /** A layer with its own base is still mounted on the workspace's install until the runners restart. */
  const followingLayers = new Set([...layers].filter((layer) => !hasOwnBase(layer)));
  const backgroundTasks = new Map<Layer, Promise<void>>();
  const controller = new AbortController();
  const mutex = pLimit(1);

  const listMountable = (): Layer[] => [...layers].filter(isMountable);

  /** Runs `task` after the layer's earlier one. A failure, such as a full disk, leaves the layer as it is. */
  function runInBackground(layer: Layer, task: () => Promise<void>): void {
    const result = Promise.resolve(backgroundTasks.get(layer)).then(task);
    const onError = (error: unknown): void =>
      void (controller.signal.aborted || logError(error, "update a dependency layer"));
    backgroundTasks.set(layer, result.catch(onError));
  }

  /** Removing or replacing a mount point on the host also unmounts it in the running sandboxes. */
  function replaceMountPoint(layer: Layer, replacement?: string): void {
    withDirectoryHandles((anchorPath) => {
      const mountPoint = anchorPath(getMountPoint(layer));
      if (replacement) renameSync(replacement, mountPoint);
      else rmdirSync(mountPoint);
    });
    layers.delete(layer);
    runInBackground(layer, () => removeTree(layer.directory));
  }

  async function refreshOverlays(): Promise<string[]> {
    const staleLayers = listMountable().filter((layer) => followingLayers.has(layer) && isStale(layer));
    for (const layer of staleLayers) {
      await backgroundTasks.get(layer);
      backgroundTasks.delete(layer);
      if (isBuildCache(layer)) clearBase(layer);
      await adoptInstall(layer);
      if (hasOwnBase(layer)) followingLayers.delete(layer);
    }
    return staleLayers.map(getMountPoint);
  }

  async function flattenOverlays(): Promise<void> {
    for (const layer of listMountable()) {
      const target = join(layer.directory, "flattened");
      await removeTree(target);
      await copyLayer(layer, target);
      replaceMountPoint(layer, target);
    }
  }

  async function copyInstall(path: string): Promise<void> {
    const [installPath, tempPath] = [join(move.path, path), join(checkoutDirectory, "install-copy")];
    if (!isRealPath(installPath) || !isReinstallableDirectory(installPath)) return;
    await removeTree(tempPath);
    await copyTree(installPath, tempPath);
    await relocateDependencies({ move, installPath, input: tempPath, output: tempPath });
    withDirectoryHandles((anchorPath) => renameSync(tempPath, anchorPath(join(move.copyPath, path))));
  }

  return {
    ...move,
    copyInstall: (path) => mutex(copyInstall, path),
    listOverlays: () => listMountable().map(toOverlay),
    refreshOverlays: () => mutex(refreshOverlays),
    flattenOverlays: () => mutex(flattenOverlays),

    inspectOverlays() {
      for (const layer of listMountable()) {
        const {
          upperDirectory,
          lowerDirectories: [base = ""],
        } = toOverlay(layer);
        if (isOverlayEmptied(upperDirectory, base)) replaceMountPoint(layer);
        else if (!backgroundTasks.has(layer) && !hasOwnBase(layer) && !isBuildCache(layer) && isModified(layer))
          runInBackground(layer, () => copyBase(layer, controller.signal));
      }
    },

    async [Symbol.asyncDispose]() {
      using _timer = setTimeout(() => controller.abort(), SHUTDOWN_TIMEOUT_MS);
      await Promise.all(backgroundTasks.values());
      // Overlayfs leaves this directory without permissions, which stops programs that copy or delete GLASSBOX_HOME.
      for (const layer of layers) tryOrDefault(() => chmodSync(join(toOverlay(layer).workDirectory, "work"), 0o700));
    },
  };
}
