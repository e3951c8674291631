// Finds the paths of a workspace that its runners' mounts protect or hide.
import { basename, dirname } from "node:path";
import { findPaths, IGNORE_FILE_NAMES } from "@glassbox/system";
import type { SandboxHost } from "../host.ts";
import { type IgnoreRules, NO_HIDDEN_PATHS } from "../ignore-rules.ts";
import { listPathsHiddenFromGit, type WorkspaceState } from "../policies/policy.ts";

/** Each is a mount, and a sandbox with more takes seconds to start. */
export const MAX_HIDDEN_PATH_COUNT = 1000;

export interface WorkspacePaths {
  state: WorkspaceState;
  /** Finds the repositories and the ignore files. Skips node_modules, which package managers must be able to replace. */
  searchWorkspace(): Promise<void>;
  /** Returns false, and hides nothing, if there are too many paths. File operations obey the ignore files regardless. */
  updateHiddenPaths(): Promise<boolean>;
  exposesHiddenPathsToGit(): boolean;
}

export function trackWorkspacePaths(host: SandboxHost, root: string, ignoreRules: IgnoreRules): WorkspacePaths {
  const state: WorkspaceState = { worktreeRoots: [], readOnlyFiles: [] };

  async function updateHiddenPaths(): Promise<boolean> {
    const hidden = host.backend.isSandboxed ? await ignoreRules.findHiddenPaths(state.worktreeRoots) : NO_HIDDEN_PATHS;
    const isWithinLimit = hidden.paths.length <= MAX_HIDDEN_PATH_COUNT;
    state.hidden = isWithinLimit ? hidden : NO_HIDDEN_PATHS;
    return isWithinLimit;
  }

  async function searchWorkspace(): Promise<void> {
    const tests = [".git", ...IGNORE_FILE_NAMES].flatMap((name) => ["-o", "-name", name, "-prune", "-print0"]);
    // The file tools must work even on a machine without `find`.
    const matches = await findPaths([root, "-name", "node_modules", "-prune", ...tests]).catch(() => []);
    const { gitPaths = [], ignorePaths = [] } = Object.groupBy(matches, (path) =>
      basename(path) === ".git" ? "gitPaths" : "ignorePaths",
    );
    state.worktreeRoots = gitPaths.map(dirname);
    ignoreRules.resetFiles(ignorePaths);
    await updateHiddenPaths();
  }

  const exposesHiddenPathsToGit = (): boolean =>
    (state.hidden?.paths.length ?? 0) > listPathsHiddenFromGit(state).length ||
    Boolean(state.hidden?.objectDirectories.length);

  return { state, searchWorkspace, updateHiddenPaths, exposesHiddenPathsToGit };
}
