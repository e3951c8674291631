// Recognizes the directories that package managers install into.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";

/** Tools write these at run time, which is no change to the installed packages. */
export const isPackageCacheName = (name: string): boolean => /^(__pycache__|\.cache|\.tmp|\.vite.*)$/.test(name);

export const isCargoTarget = (path: string): boolean =>
  basename(path) === "target" && existsSync(join(path, "../Cargo.toml"));

/** Whether `path` is a `node_modules`, a Cargo target directory or a Python environment. Reads the file system. */
export const containsDependencies = (path: string): boolean =>
  basename(path) === "node_modules" || isCargoTarget(path) || existsSync(join(path, "pyvenv.cfg"));

/** A weaker test than `containsDependencies`, for a directory that may be empty. It matches a source directory `env` too. */
export const isDependencyDirectoryName = (name: string): boolean => /^(node_modules|target)$|venv|env$/.test(name);

/** Whether a remote machine installs its own copy of `path`. The name must identify it, as the host's copy is empty. */
export const isReinstallableDirectory = (path: string): boolean =>
  isDependencyDirectoryName(basename(path)) && containsDependencies(path);
