import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FALLBACK_PROGRAMS } from "@glassbox/ecosystems";
import type { SandboxPaths } from "../paths.ts";

const preparedPaths = new WeakSet<SandboxPaths>();

/** Returns the directory of the fallback programs, to be put last on PATH. Commands cannot write to it. */
export function ensureFallbackPrograms(paths: SandboxPaths): string {
  const directory = join(paths.gitConfigDirectory, "fallbacks");
  if (preparedPaths.has(paths)) return directory;
  mkdirSync(directory, { recursive: true });
  for (const [name, script] of FALLBACK_PROGRAMS) {
    // Another process's sandbox may be reading the previous file.
    const tempPath = join(directory, randomUUID());
    writeFileSync(tempPath, `#!/usr/bin/env bash\n${script}\n`, { mode: 0o755 });
    renameSync(tempPath, join(directory, name));
  }
  preparedPaths.add(paths);
  return directory;
}
