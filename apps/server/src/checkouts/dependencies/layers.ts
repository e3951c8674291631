// A layer makes one dependency directory of a checkout copy-on-write. Its directory in <checkout>/layers has:
// - `layer.json`, its state;
// - `patches`, the relocated files, which cover those of the workspace;
// - `upper` and `work`, which overlayfs writes;
// - `base`, once the chat has changed its dependencies: a copy of the workspace's, which it uses from then on.

import { hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { findEnclosingRepository, hasTrackedFiles } from "@glassbox/git";
import { canMountOverlay, copyOverlay, type Overlay } from "@glassbox/sandbox";
import { isCargoTarget, isRealPath, lstatIfExists, tryOrDefault } from "@glassbox/system";
import { z } from "zod";
import { readJsonFile, writeJsonFile } from "../json-files.ts";
import { copyTree } from "../tree-copy.ts";
import { removeTree } from "../tree-removal.ts";
import { computeInstallSignature, hasFiles } from "./installs.ts";
import { listCandidates, relocateDependencies, type SampledTest, type TreeMove } from "./relocation.ts";

/** A smaller directory is copied, which takes less time than a mount. */
const MIN_LAYER_FILES = 100;

const LayerState = z.object({
  /** Relative to the source tree. */
  path: z.string(),
  /** The install in the workspace for which `patches` was made. */
  signature: z.string(),
});

export interface Layer extends z.infer<typeof LayerState> {
  directory: string;
  move: TreeMove;
}

const getStatePath = (directory: string): string => join(directory, "layer.json");
const getLayersRoot = (checkoutDirectory: string): string => join(checkoutDirectory, "layers");
const getInstallPath = ({ move, path }: Layer): string => join(move.path, path);
export const getMountPoint = ({ move, path }: Layer): string => join(move.copyPath, path);
export const hasOwnBase = ({ directory }: Layer): boolean => existsSync(join(directory, "base"));
export const isModified = ({ directory }: Layer): boolean => hasFiles(join(directory, "upper"));

/** False once the mount point has been removed, or filled from outside the sandbox. */
export function isMountable(layer: Layer): boolean {
  const path = getMountPoint(layer);
  return isRealPath(path) && tryOrDefault(() => readdirSync(path))?.length === 0;
}

export function toOverlay(layer: Layer): Overlay {
  const { directory } = layer;
  const base = hasOwnBase(layer) ? join(directory, "base") : getInstallPath(layer);
  return {
    path: getMountPoint(layer),
    lowerDirectories: [base, join(directory, "patches")].filter(isRealPath),
    upperDirectory: join(directory, "upper"),
    workDirectory: join(directory, "work"),
  };
}

export const loadLayers = (checkoutDirectory: string, move: TreeMove): Layer[] =>
  tryOrDefault(() => readdirSync(getLayersRoot(checkoutDirectory)), []).flatMap((name) => {
    const directory = join(getLayersRoot(checkoutDirectory), name);
    const state = readJsonFile(getStatePath(directory), LayerState);
    return state ? { ...state, directory, move } : [];
  });

/** Relocates the workspace's current install, unless the layer has its own, and records that it has been seen. */
export async function adoptInstall(layer: Layer, candidates?: Promise<string[]>): Promise<void> {
  const { directory, move, path } = layer;
  const installPath = getInstallPath(layer);
  const signature = computeInstallSignature(installPath);
  if (!hasOwnBase(layer)) {
    const output = join(directory, "patches");
    await removeTree(output);
    mkdirSync(output);
    await relocateDependencies({ move, installPath, input: installPath, output, candidates });
  }
  writeJsonFile(getStatePath(directory), { path, signature });
  layer.signature = signature;
}

/** A test for `find`. It samples, because reading the owner of every file would take most of a checkout's time. */
const FOREIGN_OWNER_TEST: SampledTest = {
  fileNames: ["package.json", "__init__.py"],
  test: `( ! -uid ${process.getuid?.()} -o ! -gid ${process.getgid?.()} )`.split(" "),
};

/** A sandbox maps only one user and one group, and overlayfs cannot copy up a file that has another. */
function hasForeignOwner(path: string): boolean {
  const stats = lstatIfExists(path);
  return stats !== undefined && (stats.uid !== process.getuid?.() || stats.gid !== process.getgid?.());
}

export async function isTracked(move: TreeMove, path: string): Promise<boolean> {
  const repository = findEnclosingRepository(move.path, path, [move.path]);
  return repository !== undefined && hasTrackedFiles(repository, path);
}

/** Returns false, and leaves nothing, if the dependency directory `path` must be copied instead. */
export async function createLayer(checkoutDirectory: string, move: TreeMove, path: string): Promise<boolean> {
  const directory = join(getLayersRoot(checkoutDirectory), hash("sha256", path).slice(0, 12));
  const layer: Layer = { directory, move, path, signature: "" };
  const installPath = getInstallPath(layer);
  if (!hasFiles(installPath, MIN_LAYER_FILES)) return false;
  for (const name of ["upper", "work"]) mkdirSync(join(directory, name), { recursive: true });
  // One traversal serves both the relocation and the check of owners.
  const candidates = listCandidates(installPath, FOREIGN_OWNER_TEST);
  const [, canMount, isForeign, hasTracked] = await Promise.all([
    adoptInstall(layer, candidates),
    canMountOverlay(toOverlay(layer)),
    candidates.then((paths) => paths.some(hasForeignOwner)),
    // Git in a sandbox of its own cannot write to an overlay.
    isTracked(move, installPath),
  ]);
  if (canMount && !isForeign && !hasTracked) return true;
  await removeTree(directory);
  return false;
}

/** Cargo can rebuild such a layer. It would take the workspace's newer output for that of the chat's own sources. */
export const isBuildCache = (layer: Layer): boolean => isCargoTarget(getInstallPath(layer));

/** Whether the workspace has been reinstalled since `adoptInstall`. */
export const isStale = (layer: Layer): boolean => computeInstallSignature(getInstallPath(layer)) !== layer.signature;

/** Whether a new layer over the workspace's directory can stand for `layer`. */
export const matchesWorkspace = (layer: Layer): boolean =>
  !isModified(layer) && !hasOwnBase(layer) && !(isBuildCache(layer) && isStale(layer));

/** Stops the layer from using the workspace's files. */
export const clearBase = ({ directory }: Layer): void => void mkdirSync(join(directory, "base"), { recursive: true });

/** Copies the workspace's install to `base`. Nothing is kept if it is reinstalled before the copy is complete. */
export async function copyBase(layer: Layer, signal: AbortSignal): Promise<void> {
  const { directory, signature } = layer;
  const partialPath = join(directory, "base.partial");
  await removeTree(partialPath);
  try {
    await copyTree(getInstallPath(layer), partialPath, { signal });
    if (computeInstallSignature(getInstallPath(layer)) === signature)
      await rename(partialPath, join(directory, "base"));
  } finally {
    await removeTree(partialPath);
  }
}

/** Copies what the checkout sees in the layer to the new directory `target`. */
export async function copyLayer(layer: Layer, target: string): Promise<void> {
  if (isBuildCache(layer) && isStale(layer)) clearBase(layer);
  if (isModified(layer) || hasOwnBase(layer)) return copyOverlay(layer.move.path, toOverlay(layer), target);
  // This needs no bubblewrap, which may be what the checkout has lost.
  const installPath = getInstallPath(layer);
  if (!isRealPath(installPath)) return void mkdirSync(target);
  await copyTree(installPath, target);
  await relocateDependencies({ move: layer.move, installPath, input: target, output: target });
}
