// The mounts that only the sandbox of an isolated checkout has.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { GitPolicy } from "@glassbox/git";
import { isWithin, tryOrDefault } from "@glassbox/system";
import type { SandboxBackend } from "../backends/backend.ts";
import { mapToCopy, type SourceTree } from "../source-tree.ts";
import { createMounts, findMount, type Mount } from "./mounts.ts";

export const isReadOnlyPolicy = ({ kind }: GitPolicy): boolean => kind === "readOnly" || kind === "readOnlyWithNetwork";

function listOverlayMounts(source: SourceTree, policy: GitPolicy): Mount[] {
  if (isReadOnlyPolicy(policy))
    return source
      .listOverlays()
      .map(({ path, ...rest }) => ({ path, access: "read", overlay: { ...rest, mode: "readOnly" } }));
  // What a git hook writes there, such as a cache, is discarded.
  const mode = policy.kind === "workspace" && !policy.repository ? "persistent" : "temporary";
  return source.listOverlays().map(({ path, ...rest }) => ({ path, access: "write", overlay: { ...rest, mode } }));
}

/**
 * Makes the paths of the source tree lead to the copy. That serves what names them and cannot be rewritten, such as an
 * editable install in a conda environment.
 */
const listAliases = ({ path, copyPath }: SourceTree): Mount[] =>
  tryOrDefault(() => readdirSync(copyPath), [])
    .filter((name) => name !== ".git")
    .map((name) => ({ path: join(path, name), access: "read", linkTarget: join(copyPath, name) }));

/**
 * Mounts the copy of each part of the source tree that `grantedPaths` make readable, such as a sibling package. It is
 * read-only, because a change outside `root` would be neither merged nor undone.
 */
export function listGrantedCopyMounts(root: string, source: SourceTree, grantedPaths: string[]): Mount[] {
  const copyPaths = grantedPaths.map((path) =>
    isWithin(path, source.path) ? source.copyPath : mapToCopy(source, path),
  );
  return createMounts(
    "read",
    copyPaths.filter((path) => isWithin(source.copyPath, path) && !isWithin(root, path)),
  );
}

/** Returns `mounts`, which are sorted, with the overlays, and with no way to write to the source tree but through git. */
export function addSourceMounts(
  mounts: Mount[],
  source: SourceTree,
  backend: SandboxBackend,
  policy: GitPolicy,
): Mount[] {
  const isVisible = (path: string): boolean => (findMount(mounts, path)?.access ?? "hidden") !== "hidden";
  const commonDir = policy.kind === "git" ? policy.repository.commonDir : undefined;
  const protectedMounts = mounts.map((mount): Mount => {
    const isOriginal = isWithin(source.path, mount.path) && !(commonDir && isWithin(commonDir, mount.path));
    return isOriginal && mount.access === "write" && !mount.source ? { ...mount, access: "read" } : mount;
  });
  const overlays = backend.canMountOverlays
    ? listOverlayMounts(source, policy).filter(({ path }) => isVisible(path))
    : [];
  if (isVisible(source.path) || policy.readsSourceTree)
    return [...protectedMounts, ...overlays, ...createMounts("read", [source.path])];
  // A hook that is a link into the source tree must not lead to a file that the chat can change unnoticed.
  const aliases = backend.canMountOverlays && policy.kind !== "git" ? listAliases(source) : [];
  const isUnused = ({ path }: Mount): boolean => !mounts.some((mount) => isWithin(path, mount.path));
  return [...protectedMounts, ...overlays, ...aliases.filter(isUnused)];
}
