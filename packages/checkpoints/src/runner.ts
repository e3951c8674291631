import type { CommandActivity, Head, MergeOperationName, RunnerApi } from "@glassbox/runner-protocol";

/** How often a command has started or returned. A `privileged` one can write to `.git`, or runs outside the sandbox. */
export interface CommandCounts {
  confined: number;
  privileged: number;
}

/** What checkpoints need from a checkout's sandbox. Paths and directories are encoded. */
export interface CheckpointRunner
  extends Pick<
    RunnerApi,
    "scanFiles" | "verifyFiles" | "restoreFiles" | "diffFiles" | "applyLineChange" | "maskTexts" | MergeOperationName
  > {
  /** Each new machine has other stat signatures for the same files. */
  isRemote?: boolean;
  isRunning(processId: string): Promise<boolean>;
  getCommandCounts(): CommandCounts;
  /** Returns the activity of the commands that started at `since` or later, and have returned. */
  listCommandActivity(since: number): CommandActivity[];
  /** This and `writeAttributes` run on the host, because a sandbox cannot name other users in an ACL. */
  readAttributes(path: string): Record<string, string> | undefined;
  /** Replaces the attributes of `path`. Returns false if that fails. */
  writeAttributes(path: string, attributes: Record<string, string>): boolean;
  /** Returns the files that any process has open for writing. */
  listOpenFiles(): Promise<Set<string>>;
  /** Returns paths, relative to `directory`, that differ between two commits. The list can be incomplete. */
  listCommitDifferences(directory: string, from: Head, to: Head): Promise<string[]>;
  /** Moves `branchMoves`, HEAD and the index, but no file. Returns false, having changed nothing, if that is not possible. */
  switchHead(
    directory: string,
    from: Head,
    to: Head,
    branchMoves: { ref: string; before: string; after: string }[],
  ): Promise<boolean>;
}

export type RunnerProvider = () => Promise<CheckpointRunner>;

/** Masks secrets in `paths`. Does not start a runner for an empty list. */
export async function maskPaths(getRunner: RunnerProvider, paths: string[]): Promise<string[]> {
  return paths.length ? (await getRunner()).maskTexts({ texts: paths }) : paths;
}
