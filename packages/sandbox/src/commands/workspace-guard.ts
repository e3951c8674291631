// Runs before each command that can write, and whenever the runner reports an unprotected path. Mounts are computed
// when a runner starts, and this protects what has appeared in the workspace since then: repositories, files with a
// hard link outside it, ignore files, and the host's sockets.
import { lstatSync } from "node:fs";
import { join, relative } from "node:path";
import { wasCreatedInSandbox } from "@glassbox/git";
import { AppError } from "@glassbox/protocol";
import type { RpcOptions, RpcResult } from "@glassbox/runner-protocol";
import { isWithin, tryOrDefault } from "@glassbox/system";
import type { WorkspaceState } from "../policies/policy.ts";
import type { RunnerClient } from "../runners/client.ts";
import type { RunnerPool } from "../runners/pool.ts";

export interface WorkspaceGuard {
  /** Ends the commands' ownership of the repositories that they created, and has hard links searched for again. */
  beginTurn(): void;
  /** Resolves to the notices that must precede the command's output. */
  protectWorkspace(options: RpcOptions): Promise<AppError[]>;
  /** Records that a command that can write ran from `startedAt` until now. */
  recordCommand(startedAt: number): void;
}

const MAX_NAMED_FILES = 5;
/** A .git that appears during a shorter command is taken to be its work, even if git did not make it (`cargo new`). */
const SHORT_COMMAND_MS = 1000;

const createCopyNotice = (paths: string[]): AppError =>
  new AppError("sandbox_hard_links_copied", {
    paths: paths.slice(0, MAX_NAMED_FILES),
    omittedCount: Math.max(0, paths.length - MAX_NAMED_FILES),
  });

export function createWorkspaceGuard(root: string, pool: RunnerPool): WorkspaceGuard {
  let shortCommands: [startedAt: number, endedAt: number][] = [];
  let turnStartedAt = Date.now();
  let isNewTurn = true;
  const monitoredRunners = new WeakSet<RunnerClient>();
  /** The copied files that no command's output has named yet. */
  const copiedFiles: string[] = [];

  /**
   * A repository that a command of this turn created, such as a temporary clone, stays writable for the turn. One that
   * `isDisposable` stays writable after that too, because its test suite or package manager will replace it.
   */
  function wasCreatedByCommand(gitDir: string, isDisposable: boolean): boolean {
    const createdAt = tryOrDefault(() => lstatSync(gitDir).birthtimeMs, 0);
    if ((isDisposable || createdAt >= turnStartedAt) && wasCreatedInSandbox(gitDir)) return true;
    return shortCommands.some(([startedAt, endedAt]) => startedAt <= createdAt && createdAt <= endedAt);
  }

  function selectProtectedPaths(unprotectedPaths: RpcResult<"prepareWorkspace">): WorkspaceState {
    // The runner is untrusted, so its paths must not cause a mount outside the workspace.
    const isInWorkspace = (path: string): boolean => isWithin(root, path);
    const userRepositories = unprotectedPaths.bareRepositories.filter(
      (path) => path !== root && !wasCreatedByCommand(path, true),
    );
    return {
      worktreeRoots: [...new Set(unprotectedPaths.worktreeRoots)].filter(
        (path) =>
          isInWorkspace(path) &&
          !wasCreatedByCommand(join(path, ".git"), relative(root, path).includes("node_modules/")),
      ),
      readOnlyFiles: [...unprotectedPaths.sharedFiles, ...userRepositories].filter(isInWorkspace),
    };
  }

  /** Runs until a call fails, as when `runner` exits. The next command protects what is left, and calls this again. */
  async function monitorRunner(runner: RunnerClient): Promise<void> {
    if (monitoredRunners.has(runner)) return;
    monitoredRunners.add(runner);
    try {
      while (true) {
        const unprotectedPaths = await runner.invoke("waitForUnprotectedPaths", {});
        pool.addIgnoreFiles(unprotectedPaths.ignoreFiles);
        for (const path of unprotectedPaths.copiedFiles) copiedFiles.push(path);
        await pool.addProtectiveMounts(runner, selectProtectedPaths(unprotectedPaths));
      }
    } catch {
      monitoredRunners.delete(runner);
    }
  }

  return {
    beginTurn() {
      shortCommands = [];
      turnStartedAt = Date.now();
      isNewTurn = true;
    },

    async protectWorkspace(options) {
      const params = { isNewTurn };
      isNewTurn = false;
      const unprotectedPaths = await pool
        .withMainRunner((runner) => {
          void monitorRunner(runner);
          return runner.invoke("prepareWorkspace", params, options);
        })
        .catch((error: unknown) => {
          isNewTurn ||= params.isNewTurn;
          throw error;
        });
      pool.addIgnoreFiles(unprotectedPaths.ignoreFiles);
      const worktreeRoots = [root, ...unprotectedPaths.worktreeRoots];
      const hasEndedProcesses = await pool.protectPaths(selectProtectedPaths({ ...unprotectedPaths, worktreeRoots }));
      const copiedPaths = [...copiedFiles.splice(0), ...unprotectedPaths.copiedFiles];
      return [
        ...(copiedPaths.length ? [createCopyNotice(copiedPaths)] : []),
        ...(hasEndedProcesses ? [new AppError("sandbox_restarted_for_protection")] : []),
      ];
    },

    recordCommand(startedAt) {
      if (Date.now() - startedAt < SHORT_COMMAND_MS) shortCommands.push([startedAt, Date.now()]);
    },
  };
}
