// Recognizes the files that a user is working on, and may therefore save at any moment.
import { getParentPath } from "@glassbox/runner-protocol";
import type { ChangeSet } from "./changes.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

const EDITING_SESSION_MS = 5 * 60_000;

export interface UserEditTracker {
  /** Takes note of `changes` that a user has made. */
  observeChanges(changes: ChangeSet): void;
  /** Called when a turn starts: a user who edits a file and then asks for work on it has stopped editing. */
  clear(): void;
  /** Whether a user has recently saved `path`, or has it open in Vim, Kate or Emacs. */
  isBeingEdited(path: string): boolean;
}

export function createUserEditTracker(snapshot: Pick<WorkspaceSnapshot, "getVersion">): UserEditTracker {
  const saveTimes = new Map<string, number>();
  return {
    clear: () => saveTimes.clear(),

    observeChanges(changes) {
      for (const [path, { before, after, timestamp = 0 }] of changes)
        if (before?.kind === "file" && after?.kind === "file") saveTimes.set(path, timestamp);
    },

    isBeingEdited(path) {
      const prefix = path.includes("/") ? `${getParentPath(path)}/` : "";
      const name = path.slice(prefix.length);
      const hasLockFile = [`.${name}.swp`, `.${name}.kate-swp`, `.#${name}`].some((lockName) =>
        snapshot.getVersion(prefix + lockName),
      );
      return hasLockFile || Date.now() - (saveTimes.get(path) ?? -Infinity) < EDITING_SESSION_MS;
    },
  };
}
