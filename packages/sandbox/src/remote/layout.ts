// Where a checkout's files are on a remote machine. The layout is the same for every checkout, so a machine can be
// started before its checkout is known. The checkout and its git config have the same paths as on the host.

import { homedir } from "node:os";
import { join, relative } from "node:path";
import { isWithin, resolveRealPath } from "@glassbox/system";
import { TEMP_MOUNT_PATH } from "../paths.ts";
import type { RemoteLayout, RemoteMount } from "./backend.ts";

export const REMOTE_PATHS = {
  home: "/glassbox/home",
  /** Has the directories `git` and `objects` of the checkout's repository. */
  repository: "/glassbox/repository",
  /** Has the objects instead if they contain a hidden file. Commands see an empty directory. */
  hiddenObjects: "/glassbox/objects",
  /** These three have other directories of the host, each under its absolute path. */
  readOnly: "/glassbox/host",
  writable: "/glassbox/grants",
  gitOnly: "/glassbox/private",
  /** Where the mirror sees git's own copy of the checkout. */
  gitCheckouts: "/glassbox/git-checkouts",
  /** Where the mirror sees git's own copies of the writable grants. */
  gitGrants: "/glassbox/git-grants",
  /** Where git sees the copy that commands use, which has the installed dependencies. */
  commandCheckouts: "/glassbox/installed",
};

/** Commands can create entries in these, so a granted directory there gets a link at its path on the host. */
const listLinkDirectories = (): string[] =>
  [...new Set([resolveRealPath(homedir()), "/tmp", "/srv", "/mnt", "/data"])].filter((path) => path !== "/");

/** A directory that leads to a mount point belongs to root, so commands cannot create a link in it. */
export function isLinkablePath({ main }: RemoteLayout, path: string): boolean {
  const parent = listLinkDirectories()
    .filter((directory) => isWithin(directory, path))
    .sort((a, b) => b.length - a.length)[0];
  const topDirectory = parent && join(parent, relative(parent, path).replace(/\/.*/s, ""));
  return Boolean(topDirectory && !main.some((mount) => isWithin(topDirectory, mount.path)));
}

export const sortMounts = (mounts: RemoteMount[]): RemoteMount[] =>
  mounts.toSorted((a, b) => a.path.length - b.path.length);

export interface HostDirectories {
  /** Contains every isolated checkout. */
  checkoutsDirectory: string;
  /** Contains the state of every sandbox. */
  stateDirectory: string;
}

const createMount = (volume: string, path: string, access: RemoteMount["access"]): RemoteMount => ({
  path,
  volume,
  access,
});

export function buildRemoteLayout({ checkoutsDirectory, stateDirectory }: HostDirectories): RemoteLayout {
  const linkDirectories = listLinkDirectories().filter((path) => path !== "/tmp");
  const listLinkMounts = (prefix: string): RemoteMount[] =>
    linkDirectories.map((path, index) => createMount(`${prefix}-${index}`, path, "write"));
  const listHostMounts = (access: RemoteMount["access"]): RemoteMount[] => [
    createMount("settings", stateDirectory, access),
    createMount("host", REMOTE_PATHS.readOnly, access),
  ];
  const runnerMounts = [
    ...listHostMounts("read"),
    createMount("home", REMOTE_PATHS.home, "write"),
    createMount("output", TEMP_MOUNT_PATH, "write"),
  ];
  const listCommandMounts = (access: RemoteMount["access"]): RemoteMount[] => [
    ...listLinkMounts("links"),
    ...runnerMounts,
    createMount("checkouts", checkoutsDirectory, access),
    createMount("grants", REMOTE_PATHS.writable, access),
    createMount("repository", REMOTE_PATHS.repository, "read"),
    createMount("empty", REMOTE_PATHS.hiddenObjects, "read"),
  ];
  const gitMounts = [
    createMount("repository", REMOTE_PATHS.repository, "write"),
    createMount("objects", REMOTE_PATHS.hiddenObjects, "write"),
  ];
  return {
    main: sortMounts(listCommandMounts("write")),
    "read-only": sortMounts(listCommandMounts("read")),
    editor: sortMounts(listCommandMounts("read")),
    git: sortMounts([
      ...listLinkMounts("git-links"),
      ...runnerMounts,
      ...gitMounts,
      createMount("git-checkouts", checkoutsDirectory, "write"),
      createMount("checkouts", REMOTE_PATHS.commandCheckouts, "read"),
      createMount("git-grants", REMOTE_PATHS.writable, "write"),
      createMount("private", REMOTE_PATHS.gitOnly, "read"),
    ]),
    mirror: sortMounts([
      ...listHostMounts("write"),
      ...gitMounts,
      createMount("checkouts", checkoutsDirectory, "write"),
      createMount("git-checkouts", REMOTE_PATHS.gitCheckouts, "write"),
      createMount("grants", REMOTE_PATHS.writable, "write"),
      createMount("git-grants", REMOTE_PATHS.gitGrants, "write"),
      createMount("private", REMOTE_PATHS.gitOnly, "write"),
    ]),
  };
}
