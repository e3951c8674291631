import { decodePath, getParentPath } from "@glassbox/runner-protocol";
import type { WorkspaceSnapshot } from "./snapshot.ts";

/** Returns decoded paths that end with a slash. */
export function listEmptyDirectories(snapshot: WorkspaceSnapshot): string[] {
  const directories = new Set<string>();
  const parents = new Set<string>();
  let lastParent = "";
  for (const [path, { kind }] of snapshot.listEntries()) {
    if (kind === "folder") directories.add(path);
    // Most paths follow a sibling, and hashing each one's parent would take most of the time.
    const parent = getParentPath(path);
    if (parent !== lastParent) parents.add(parent);
    lastParent = parent;
  }
  return Array.from(directories.difference(parents), (path) => `${decodePath(path)}/`);
}
