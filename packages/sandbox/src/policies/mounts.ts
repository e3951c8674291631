import { statSync } from "node:fs";
import { isWithin } from "@glassbox/system";
import type { Overlay } from "../source-tree.ts";

/** A list of mounts is ordered from outermost to innermost. A path that no mount or system directory contains is hidden. */
export interface Mount {
  path: string;
  access: "write" | "read" | "hidden";
  /** The real path on the host, if it differs from `path`. */
  source?: string;
  /** Makes `path` copy-on-write. With the mode `temporary`, writes are discarded when the runner exits. */
  overlay?: Omit<Overlay, "path"> & { mode: "persistent" | "temporary" | "readOnly" };
  /** Makes `path` a symbolic link to this path. */
  linkTarget?: string;
}

/** The host directories that every sandbox on Linux can read. */
export const SYSTEM_DIRECTORIES = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/opt", "/sys"],
  ...["/snap", "/nix/store", "/gnu/store", "/run/current-system", "/var/lib/dpkg", "/var/lib/ca-certificates"],
];

export const isSystemPath = (path: string): boolean =>
  SYSTEM_DIRECTORIES.some((directory) => isWithin(directory, path));

export const createMounts = (access: Mount["access"], paths: string[]): Mount[] =>
  paths.map((path) => ({ path, access }));

/** Returns the innermost mount that contains `path`. The prefix test is much faster than `isWithin`. */
export const findMount = (mounts: Mount[], path: string): Mount | undefined =>
  mounts.findLast((mount) => path.startsWith(mount.path) && isWithin(mount.path, path));

/** Returns, for each of `mounts`, the last earlier one that contains it. There can be a thousand, so it takes linear time. */
export function listParentMounts(mounts: Mount[]): (Mount | undefined)[] {
  const indexesByPath = new Map<string, number>();
  return mounts.map(({ path }, index) => {
    let parentIndex = indexesByPath.get("/") ?? -1;
    for (let prefix = path; prefix; prefix = prefix.slice(0, prefix.lastIndexOf("/")))
      parentIndex = Math.max(parentIndex, indexesByPath.get(prefix) ?? -1);
    indexesByPath.set(path, index);
    return mounts[parentIndex];
  });
}

/** Removes each hidden mount whose path no earlier mount makes visible. */
export function omitRedundantMounts(mounts: Mount[]): Mount[] {
  const parents = listParentMounts(mounts);
  return mounts.filter(({ access }, index) => access !== "hidden" || (parents[index]?.access ?? "hidden") !== "hidden");
}

/** The signature changes when the mounts do, or when a mounted file is deleted and created again. */
export const computeMountSignature = (mounts: Mount[]): string =>
  mounts
    .filter(({ linkTarget }) => !linkTarget)
    .map(({ path, access, source = path }) => {
      const stats = statSync(source, { throwIfNoEntry: false });
      return `${access} ${stats?.ino} ${stats?.birthtimeMs} ${path}`;
    })
    .join("\0");
