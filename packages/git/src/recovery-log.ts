// Keeps a history backup on disk while hooks run, so that the next start can repair what they deleted if Glassbox is killed.
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { isProcessAlive, tryOrDefault } from "@glassbox/system";
import type { RepositoryPaths } from "./discovery.ts";
import type { SavedFile } from "./history-backup.ts";

export interface RecoveryLog {
  repository: RepositoryPaths;
  /** The object id of each ref. */
  refs: Map<string, string>;
  files: SavedFile[];
}

const LOG_NAME = "log";
/** In a container, a restarted server has the same process id, so that alone does not identify a stale log. */
const activePaths = new Set<string>();

/** Creates a directory for one log in `parent`, which no sandbox may be able to write. Disposal deletes it. */
export function createRecoveryDirectory(parent: string): Disposable & { path: string } {
  const path = join(parent, `${process.pid}.${randomUUID()}`);
  mkdirSync(path, { recursive: true });
  activePaths.add(path);
  return {
    path,
    [Symbol.dispose]() {
      rmSync(path, { recursive: true, force: true });
      activePaths.delete(path);
    },
  };
}

export function writeRecoveryLog(directory: string, log: RecoveryLog): void {
  const path = join(directory, LOG_NAME);
  writeFileSync(`${path}.tmp`, serialize(log));
  renameSync(`${path}.tmp`, path);
}

/** Passes each log in `parent` whose process has died to `repair`, and deletes it once that has succeeded. */
export async function consumeStaleRecoveryLogs(
  parent: string,
  repair: (log: RecoveryLog, directory: string) => Promise<void>,
): Promise<void> {
  for (const name of tryOrDefault(() => readdirSync(parent), [])) {
    const path = join(parent, name);
    const pid = Number.parseInt(name, 10);
    if (pid === process.pid ? activePaths.has(path) : isProcessAlive(pid)) continue;
    // Without a complete log, no hook has started.
    const log = tryOrDefault((): RecoveryLog => deserialize(readFileSync(join(path, LOG_NAME))));
    if (log) await repair(log, path);
    rmSync(path, { recursive: true, force: true });
  }
}
