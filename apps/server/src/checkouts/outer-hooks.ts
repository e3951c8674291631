import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { AppError, type ContextSourceEntry, toErrorInfo } from "@glassbox/protocol";
import { HOOK_SETTINGS_PATHS } from "@glassbox/runner-protocol";
import { findOuterDirectories } from "@glassbox/sandbox";
import { tryOrDefault } from "@glassbox/system";

const MAX_FILE_BYTES = 2 ** 20;

function hasHooks(path: string): boolean {
  const stats = statSync(path);
  return (
    stats.isFile() &&
    stats.size <= MAX_FILE_BYTES &&
    Object.keys(JSON.parse(readFileSync(path, "utf8")).hooks).length > 0
  );
}

/** Lists the settings files with hooks in the user's home and above `root`. The sandbox has neither them nor their scripts. */
export function listOuterHookEntries(root: string): ContextSourceEntry[] {
  const { ancestors, userHome = [] } = findOuterDirectories({ root, forbiddenRoots: [] });
  const reason = toErrorInfo(new AppError("hooks_outside_workspace"));
  return [...new Set(ancestors.concat(userHome))]
    .flatMap((directory) => HOOK_SETTINGS_PATHS.map((path) => join(directory, path)))
    .filter((path) => tryOrDefault(() => hasHooks(path), false))
    .map((path) => ({ kind: "hook", path, status: "unused", reason }));
}
