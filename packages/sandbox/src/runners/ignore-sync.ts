import { type IgnoreFile, isWithin } from "@glassbox/system";
import type { RunnerClient } from "./client.ts";

/** Returns a callback that sends the ignore files and its hidden mounts to a runner, if they have changed. */
export function createIgnoreSync(
  root: string,
  listFiles: () => IgnoreFile[],
): (runner: RunnerClient) => Promise<unknown> {
  const lastSyncs = new WeakMap<RunnerClient, { files: IgnoreFile[]; mountCount: number; done: Promise<unknown> }>();
  return async (runner) => {
    const files = listFiles();
    const lastSync = lastSyncs.get(runner);
    if (lastSync ? lastSync.files === files && lastSync.mountCount === runner.mounts.length : !files.length)
      return lastSync?.done;
    const hiddenPaths = runner.mounts.flatMap(({ path, access }) =>
      access === "hidden" && isWithin(root, path) ? path : [],
    );
    const done = runner.invoke("setIgnoreRules", { files, hiddenPaths });
    lastSyncs.set(runner, { files, mountCount: runner.mounts.length, done });
    return done;
  };
}
