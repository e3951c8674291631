// On the host, an empty directory stands for each dependency directory of a remote machine. A command outside the
// sandbox runs on the host and needs them filled, so a record keeps their content from being sent to the machine.
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodePath, toPathBuffer } from "@glassbox/runner-protocol";
import { isDependencyDirectoryName, tryOrDefault } from "@glassbox/system";
import type { SandboxPaths } from "../paths.ts";
import type { SourceTree } from "../source-tree.ts";

/** Paths are encoded, and relative to the copy. */
export interface HostDependencies {
  isPlaceholder(path: string): boolean;
  /** Records `paths`, and gives each that is empty a copy of the workspace's install. */
  fillPlaceholders(paths: string[]): Promise<void>;
}

export function createHostDependencies(
  { gitConfigDirectory }: Pick<SandboxPaths, "gitConfigDirectory">,
  source: Pick<SourceTree, "copyPath" | "copyInstall">,
): HostDependencies {
  const recordPath = join(dirname(gitConfigDirectory), "placeholders.json");
  let recordedPaths = new Set<string>(tryOrDefault(() => JSON.parse(readFileSync(recordPath, "utf8")), []));
  const isEmpty = (path: string): boolean =>
    tryOrDefault(() => readdirSync(toPathBuffer(source.copyPath, path)).length === 0, false);

  return {
    isPlaceholder: (path) => isDependencyDirectoryName(basename(path)) && (recordedPaths.has(path) || isEmpty(path)),
    async fillPlaceholders(paths) {
      recordedPaths = recordedPaths.union(new Set(paths));
      writeFileSync(`${recordPath}.new`, JSON.stringify([...recordedPaths]));
      renameSync(`${recordPath}.new`, recordPath);
      // A build recreates Cargo's `target`.
      for (const path of paths)
        if (basename(path) !== "target" && isEmpty(path)) await source.copyInstall(decodePath(path));
    },
  };
}
