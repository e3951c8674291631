// Reports the remote changes that a sync has reverted.
import { join, relative } from "node:path";
import { AppError } from "@glassbox/protocol";
import { decodePath } from "@glassbox/runner-protocol";
import { isWithin } from "@glassbox/system";
import type { SyncReport } from "../mirror/replica.ts";

const MAX_NAMED_PATHS = 5;

/** `root` is that of the synced tree. Throws the report's `error`. */
export function listSyncNotices(
  root: string,
  { deniedPaths, conflictingPaths, error }: SyncReport,
  workspaceRoot: string,
): AppError[] {
  if (error) throw error;
  const codes = [
    ["remote_changes_denied", deniedPaths],
    ["remote_changes_conflict", conflictingPaths],
  ] as const;
  return codes.flatMap(([code, encodedPaths]) => {
    const paths = [...new Set(encodedPaths)].sort().map((path) => join(root, decodePath(path)));
    const names = paths
      .slice(0, MAX_NAMED_PATHS)
      .map((path) => (isWithin(workspaceRoot, path) ? relative(workspaceRoot, path) : path));
    return paths.length ? new AppError(code, { paths: names, omittedCount: paths.length - names.length }) : [];
  });
}
