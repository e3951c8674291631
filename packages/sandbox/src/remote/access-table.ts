// A remote machine cannot enforce a policy's mounts. The host applies them instead: it sends no path that they hide,
// and accepts no change to a path that they do not make writable.
import { relative } from "node:path";
import { encodePath, getParentPath, listAncestors } from "@glassbox/runner-protocol";
import { isWithin } from "@glassbox/system";
import { findMount, type Mount } from "../policies/mounts.ts";

/** Paths are encoded, and relative to the table's root. */
export interface AccessTable {
  isHidden(path: string): boolean;
  isWritable(path: string): boolean;
  /** Changes whenever the results of `isHidden` can. */
  visibilityKey: string;
}

export function createAccessTable(root: string, mounts: Mount[]): AccessTable {
  const accessByPath = new Map<string, Mount["access"]>([["", findMount(mounts, root)?.access ?? "hidden"]]);
  for (const { path, access } of mounts)
    if (isWithin(root, path)) accessByPath.set(encodePath(relative(root, path)), access);
  const getAccess = (path: string): Mount["access"] => accessByPath.get(path) ?? getAccess(getParentPath(path));
  const boundaryPaths = [...accessByPath.keys()].filter(
    (path) => (getAccess(path) === "hidden") !== (getAccess(getParentPath(path)) === "hidden"),
  );
  /** The directories that lead to a visible path exist, although their other entries do not. */
  const parentPaths = new Set(boundaryPaths.flatMap(listAncestors));
  return {
    isHidden: (path) => getAccess(path) === "hidden" && !parentPaths.has(path),
    isWritable: (path) => getAccess(path) === "write",
    visibilityKey: boundaryPaths.sort().join("\0"),
  };
}
