// Makes the copies of host directories available at their own paths: as links where commands can create one, and
// otherwise as mounts, which a machine must have from its start.
import { join } from "node:path";
import type { SandboxGrant } from "@glassbox/protocol";
import { isWithin } from "@glassbox/system";
import { SYSTEM_DIRECTORIES } from "../policies/mounts.ts";
import type { RemoteLayout, RemoteMount } from "./backend.ts";
import { isLinkablePath, REMOTE_PATHS, sortMounts } from "./layout.ts";
import type { ExternalPath } from "./tree-specs.ts";

export const listDirectoryGrants = (grants: SandboxGrant[]): SandboxGrant[] =>
  grants.filter(({ kind }) => kind === "folder" || kind === "writable-folder");

/** A mount at one of these would hide the image's programs, or the kernel's file systems. */
const RESERVED_PATTERNS = [
  /^\/(dev|proc|sys|glassbox|etc\/(alternatives|ssl))(\/|$)/,
  /^\/usr(\/local)?(\/(s?bin|include|lib\w*|share))?$/,
  /^(\/usr(\/local)?)?\/lib\w*\/(\w+-linux-\w+|git-core|locale|node_modules)(\/|$)/,
];

const isReservedPath = (path: string): boolean =>
  SYSTEM_DIRECTORIES.includes(path) || RESERVED_PATTERNS.some((pattern) => pattern.test(path));

/** Returns where commands find the copy of the granted directory `path`. */
export const getRemoteGrantPath = (path: string, isWritable: boolean): string =>
  isReservedPath(path) ? join(isWritable ? REMOTE_PATHS.writable : REMOTE_PATHS.readOnly, path) : path;

/** `sourcePath` is the directory that the checkout is a copy of. A read-only grant in it applies to the copy. */
export function listGrantMounts(layout: RemoteLayout, grants: SandboxGrant[], sourcePath: string): RemoteMount[] {
  const directoryGrants = listDirectoryGrants(grants);
  const paths = [...new Set(directoryGrants.map(({ value }) => value))].filter((path) => !isReservedPath(path));
  return paths.flatMap((path): RemoteMount | [] => {
    const isWritable = directoryGrants.some(({ kind, value }) => value === path && kind === "writable-folder");
    const isNested = paths.some((outer) => outer !== path && isWithin(outer, path));
    if (isNested || isLinkablePath(layout, path) || (!isWritable && isWithin(sourcePath, path))) return [];
    return {
      path,
      subPath: path.slice(1),
      volume: isWritable ? "grants" : "host",
      access: isWritable ? "write" : "read",
    };
  });
}

export function addGrantMounts(layout: RemoteLayout, mounts: RemoteMount[]): RemoteLayout {
  const readOnlyMounts = mounts.map((mount): RemoteMount => ({ ...mount, access: "read" }));
  const gitMounts = mounts.map((mount) => (mount.access === "write" ? { ...mount, volume: "git-grants" } : mount));
  return {
    ...layout,
    main: sortMounts([...layout.main, ...mounts]),
    "read-only": sortMounts([...layout["read-only"], ...readOnlyMounts]),
    editor: sortMounts([...layout.editor, ...readOnlyMounts]),
    git: sortMounts([...layout.git, ...gitMounts]),
  };
}

/** Creating a link deletes what is at its path, so no link may overlap one of `grantMounts`. */
export const selectLinkedPaths = (externalPaths: ExternalPath[], grantMounts: RemoteMount[]): ExternalPath[] =>
  externalPaths.filter(
    ({ path }) =>
      !externalPaths.some((outer) => outer.path !== path && isWithin(outer.path, path)) &&
      !grantMounts.some((mount) => isWithin(mount.path, path) || isWithin(path, mount.path)),
  );
