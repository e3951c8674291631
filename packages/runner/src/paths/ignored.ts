// Applies the ignore files to the runner's file operations. The host reads those files, and sends them when they change.
import { basename, relative } from "node:path";
import { AppError } from "@glassbox/protocol";
import {
  decodePath,
  HIDDEN_BY_SANDBOX,
  listAncestors,
  type RpcParams,
  type RunnerConfig,
} from "@glassbox/runner-protocol";
import {
  appliesToCommands,
  createIgnoreMatcher,
  type IgnoreFile,
  type IgnoreMatcher,
  lstatIfExists,
} from "@glassbox/system";
import { createErrnoError } from "./encoded.ts";

interface IgnoreState {
  files: IgnoreFile[];
  matchForModel: IgnoreMatcher;
  /** Matches what the sandbox hides, or will hide before the next command. */
  matchForSandbox: IgnoreMatcher;
  hiddenPaths: Set<string>;
}

const statesByRoot = new Map<string, IgnoreState>();

export function setIgnoreRules(
  { root, isSandboxed }: RunnerConfig,
  { files, hiddenPaths }: RpcParams["setIgnoreRules"],
): null {
  statesByRoot.set(root, {
    files,
    matchForModel: createIgnoreMatcher(files),
    matchForSandbox: createIgnoreMatcher(isSandboxed ? files.filter(appliesToCommands) : []),
    hiddenPaths: new Set(hiddenPaths),
  });
  return null;
}

const getMatcher = (root: string, onlySandboxRules?: boolean): IgnoreMatcher | undefined =>
  statesByRoot.get(root)?.[onlySandboxRules ? "matchForSandbox" : "matchForModel"];

export const listIgnoreFiles = (root: string): IgnoreFile[] => statesByRoot.get(root)?.files ?? [];

/** `path` is relative to `root`. That of a directory must end with a slash. */
export const isIgnoredPath = (root: string, path: string, onlySandboxRules?: boolean): boolean =>
  getMatcher(root, onlySandboxRules)?.(`${root}/${path}`, false) !== undefined;

/** Such a path can look empty or deleted, so checkpoints must not record it. */
export function isHiddenBySandbox(root: string, encodedPath: string, isDirectory: boolean): boolean {
  const state = statesByRoot.get(root);
  if (!state || (!state.files.length && !state.hiddenPaths.size)) return false;
  const absolute = `${root}/${decodePath(encodedPath)}`;
  return state.hiddenPaths.has(absolute) || state.matchForSandbox(absolute, isDirectory) !== undefined;
}

/** A path below a hidden mount looks absent, so its deletion would seem to succeed. In a pod, so would a write. */
export function assertOutsideHiddenMounts(root: string, encodedPath: string): void {
  const hiddenPaths = statesByRoot.get(root)?.hiddenPaths;
  if (!hiddenPaths?.size) return;
  if ([encodedPath, ...listAncestors(encodedPath)].some((path) => hiddenPaths.has(`${root}/${decodePath(path)}`)))
    throw createErrnoError(HIDDEN_BY_SANDBOX, `The sandbox hides ${encodedPath}.`);
}

export function assertNotIgnored(root: string, absolute: string, onlySandboxRules?: boolean): void {
  const findIgnoreFile = getMatcher(root, onlySandboxRules);
  const ignoreFile = findIgnoreFile?.(absolute, lstatIfExists(absolute)?.isDirectory() ?? false);
  if (ignoreFile)
    throw new AppError("path_ignored", { path: relative(root, absolute), ignoreFile: basename(ignoreFile.path) });
}
