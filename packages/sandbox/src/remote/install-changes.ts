// A local checkout has its dependencies without an install, so the one on a remote machine must not add to a chat's
// changes. This selects the changes that are the install's.
import { basename } from "node:path";
import { ECOSYSTEMS } from "@glassbox/ecosystems";
import type { RevertedChanges } from "@glassbox/runner-protocol";
import type { WriteCheck } from "../mirror/replica.ts";

const LOCK_FILE_NAMES = new Set(ECOSYSTEMS.flatMap(({ lockFiles }) => lockFiles));

export interface WriteTracker {
  /** Records an operation that can change files, until the result is disposed. */
  beginWrite(): Disposable;
  /** Records input to a terminal. The command that it starts can write at any later time. */
  recordTerminalInput(): void;
  /**
   * Returns the check for an install, which must be the next write. Once another write overlaps it, a change may be a
   * user's, so the check selects nothing.
   */
  selectInstallChanges(scope: RevertedChanges): WriteCheck;
}

export function createWriteTracker(): WriteTracker {
  let [startedCount, finishedCount] = [0, 0];
  let hasTerminalInput = false;
  return {
    recordTerminalInput() {
      hasTerminalInput = true;
    },
    beginWrite() {
      startedCount++;
      return { [Symbol.dispose]: () => void finishedCount++ };
    },
    selectInstallChanges(scope) {
      const earlierCount = finishedCount;
      return (path, _before, after) => {
        if (hasTerminalInput || startedCount - earlierCount > 1) return false;
        return scope === "all" ? after?.kind !== "dependencies" : LOCK_FILE_NAMES.has(basename(path));
      };
    },
  };
}
