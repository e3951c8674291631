// Commits the changes that a user reviewed in the page. The commit is built in a temporary index, so it contains
// nothing else that is staged, and a commit that fails leaves the repository's index as it was.
import { closeSync, existsSync, openSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, type CommitStatus, stripTerminalCodes } from "@glassbox/protocol";
import type {
  CommitIndexes,
  FileHistory,
  GitIndexOperation,
  RepositoryInfo,
  ReviewedChange,
  RpcParams,
  RpcResult,
} from "@glassbox/runner-protocol";
import { getErrnoCode } from "@glassbox/system";
import type { GitClient } from "./client.ts";
import { findEnclosingRepository, type RepositoryPaths } from "./discovery.ts";
import type { GitSandbox } from "./git-sandbox.ts";

/** While one of these exists, `git commit` would complete that operation instead of making a plain commit. */
const OPERATIONS_BY_STATE_FILE = { MERGE_HEAD: "merge", CHERRY_PICK_HEAD: "cherry-pick", REVERT_HEAD: "revert" };

/** An editor's background `git status` holds the lock of the index for a moment. */
const LOCK_RETRY = { count: 10, intervalMs: 50 };

interface StatusRequest {
  /** In batches, each of which fits in one message to the runner. */
  changes: AsyncIterable<ReviewedChange[]>;
  /** When the chat began. A commit has no approval step, so it fails if a hook has changed since. */
  startedAt: number;
  allowUnsandboxed: boolean;
}

interface CommitRequest extends StatusRequest {
  /** Called first, if the repository has a hook. */
  installHookDependencies?(): Promise<void>;
}

interface UnstageRequest {
  /** Nothing is unstaged if the index has not been written since this time. */
  stagedAfter: number;
  /** Given the paths that are staged, yields batches of the files to unstage, with the versions that may be staged. */
  selectFiles(stagedPaths: Set<string>): AsyncIterable<FileHistory[]>;
  allowUnsandboxed: boolean;
}

interface CommitResult {
  output: string;
  /** The status that each change had. */
  statuses: CommitStatus[];
  /** The paths that a hook changed in the commit. */
  hookPaths: string[];
  /** The paths to which a hook added unreviewed changes, which the commit does not contain. */
  rejectedHookPaths: string[];
}

/** Works on the repository that contains the workspace. */
export interface CommitClient {
  /** Returns the status of each change, in order. */
  getStatuses(request: StatusRequest): Promise<CommitStatus[]>;
  /** Commits the changes that are `pending`. */
  commit(request: CommitRequest, message: string): Promise<CommitResult>;
  /** Returns the files whose change is in the index only, as after `git rm --cached` or `git add --chmod`. */
  listIndexChanges(params: Omit<RpcParams["listIndexChanges"], "git">, allowUnsandboxed: boolean): Promise<string[]>;
  listWorktreeChanges(
    params: Omit<RpcParams["listWorktreeChanges"], "git">,
    allowUnsandboxed: boolean,
  ): Promise<RpcResult<"listWorktreeChanges">>;
  unstage(request: UnstageRequest): Promise<void>;
}

type InvokeOperation = <Operation extends GitIndexOperation>(
  operation: Operation,
  params: Omit<RpcParams[Operation], "git">,
) => Promise<RpcResult<Operation>>;

async function waitForUnlockedIndex(gitDir: string): Promise<void> {
  const path = join(gitDir, "index.lock");
  for (let attempt = 0; existsSync(path); attempt++) {
    if (attempt === LOCK_RETRY.count) throw new AppError("git_index_locked", { path });
    await sleep(LOCK_RETRY.intervalMs);
  }
}

/** Takes the lock that git itself takes, so that no other commit, checkout or `git add` runs meanwhile. */
function lockIndex(gitDir: string): Disposable & { indexes: CommitIndexes } {
  const path = join(gitDir, "index.lock");
  try {
    closeSync(openSync(path, "wx"));
  } catch (cause) {
    if (getErrnoCode(cause) === "EEXIST") throw new AppError("git_index_locked", { path }, { cause });
    throw cause;
  }
  const indexes = { commit: join(gitDir, "glassbox-commit-index"), next: join(gitDir, "glassbox-next-index") };
  function removeIndexes(): void {
    for (const indexFile of Object.values(indexes))
      for (const suffix of ["", ".lock"]) rmSync(indexFile + suffix, { force: true });
  }
  removeIndexes();
  return {
    indexes,
    [Symbol.dispose]() {
      removeIndexes();
      rmSync(path, { force: true });
    },
  };
}

export function createCommitClient(
  sandbox: Pick<GitSandbox, "root" | "forbiddenRoots" | "invokeIndexOperation">,
  git: Pick<GitClient, "findRepository" | "runGit"> & { isSandboxed(): Promise<boolean> },
): CommitClient {
  const { root, forbiddenRoots } = sandbox;
  const findRepositoryPaths = (): RepositoryPaths | undefined => findEnclosingRepository(root, root, forbiddenRoots);

  /** Git runs the filters that a repository's config names, so even reading needs a sandbox or the owner. */
  async function openRepository(
    allowUnsandboxed: boolean,
  ): Promise<RepositoryInfo & { gitDir: string; invoke: InvokeOperation }> {
    if (!(await git.isSandboxed()) && !allowUnsandboxed) throw new AppError("git_commit_requires_owner");
    // This also brings the git config inside the sandbox up to date.
    const info = await git.findRepository({ cwd: "." });
    const repository = findRepositoryPaths();
    if (!info || !repository) throw new AppError("git_commit_without_repository");
    const { gitDir, worktreeRoot } = repository;
    const options = [
      `--git-dir=${gitDir}`,
      `--work-tree=${worktreeRoot}`,
      "-c",
      "core.hooksPath=/dev/null",
      "-c",
      "core.fsmonitor=false",
    ];
    return {
      ...info,
      gitDir,
      invoke: (operation, params) =>
        sandbox.invokeIndexOperation(operation, params, { repository, options, allowUnsandboxed }),
    };
  }

  return {
    async getStatuses({ changes: batches, startedAt, allowUnsandboxed }) {
      const { invoke } = await openRepository(allowUnsandboxed);
      const results = await Array.fromAsync(batches, (changes) =>
        invoke("applyReviewedChanges", { changes, startedAt }),
      );
      return results.flatMap(({ statuses }) => statuses);
    },

    async commit({ changes: batches, startedAt, allowUnsandboxed, installHookDependencies }, message) {
      const { gitDir, hooks, invoke } = await openRepository(allowUnsandboxed);
      const changedHook = hooks.find(({ changedAt }) => changedAt > startedAt);
      if (changedHook) throw new AppError("git_commit_hook_changed", { path: changedHook.path });
      if (hooks.length) await installHookDependencies?.();
      await waitForUnlockedIndex(gitDir);
      using lock = lockIndex(gitDir);
      for (const [stateFile, operation] of Object.entries(OPERATIONS_BY_STATE_FILE))
        if (existsSync(join(gitDir, stateFile))) throw new AppError("git_operation_in_progress", { operation });

      const { indexes } = lock;
      const { head } = await invoke("beginCommit", { indexes });
      const results = await Array.fromAsync(batches, (changes) =>
        invoke("applyReviewedChanges", { changes, startedAt, indexes }),
      );
      const statuses = results.flatMap((result) => result.statuses);
      const tree = results.at(-1)?.tree;
      if (!tree || !statuses.includes("pending")) throw new AppError("git_commit_empty");

      async function runCommit(writeScope: "repository" | "index", ...options: string[]): Promise<string> {
        const result = await git.runGit(
          { cwd: ".", args: ["commit", ...options], writeScope, indexFile: indexes.commit, allowUnsandboxed },
          { requestHostAccess: async () => false },
        );
        return stripTerminalCodes(result.head + result.tail).trim();
      }

      const unreviewedFiles = hooks.length ? await invoke("listUnreviewedFiles", { indexes }) : [];
      let output = await runCommit(hooks.length ? "repository" : "index", "-m", message);
      const additions = unreviewedFiles.length
        ? await invoke("removeHookAdditions", { indexes, head, tree, unreviewedFiles })
        : null;
      // The hooks have run, and are disabled now. The message is the one that they may have edited.
      if (additions) output = await runCommit("index", "--cleanup=verbatim", "-C", additions.commit);
      const { isCommitted, hookPaths } = await invoke("finishCommit", { indexes, head, tree });
      if (!isCommitted) throw new AppError("git_command_failed", { subcommand: "commit", output });
      renameSync(indexes.next, join(gitDir, "index"));
      return { output, statuses, hookPaths, rejectedHookPaths: additions?.paths ?? [] };
    },

    listIndexChanges: async (params, allowUnsandboxed) =>
      params.pathspecs.length ? (await openRepository(allowUnsandboxed)).invoke("listIndexChanges", params) : [],

    listWorktreeChanges: async (params, allowUnsandboxed) =>
      (await openRepository(allowUnsandboxed)).invoke("listWorktreeChanges", params),

    async unstage({ stagedAfter, selectFiles, allowUnsandboxed }) {
      const repository = findRepositoryPaths();
      const indexStats = repository && statSync(join(repository.gitDir, "index"), { throwIfNoEntry: false });
      // This avoids starting a runner for most restores.
      if (!indexStats || indexStats.ctimeMs < stagedAfter) return;
      const { gitDir, invoke } = await openRepository(allowUnsandboxed);
      const stagedPaths = new Set(await invoke("listStagedPaths", {}));
      for await (const files of selectFiles(stagedPaths)) {
        await waitForUnlockedIndex(gitDir);
        await invoke("unstageVersions", { files });
      }
    },
  };
}
