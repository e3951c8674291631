import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { SandboxPaths } from "../paths.ts";

/**
 * `rm -rf node_modules && npm install` would stop at the mount point, which cannot be removed. This wrapper succeeds if
 * that is the only failure. The host removes the emptied overlay after the command.
 */
const buildRemoveWrapper = (namePattern: string): string => `#!/bin/sh
{ errors=$(LC_ALL=C command -p rm "$@" 2>&1 >&3); status=$?; } 3>&1
[ -n "$errors" ] || exit $status
printf '%s\\n' "$errors" | grep -Ev "['/](${namePattern})/?': Device or resource busy$" >&2 || exit 0
exit $status
`;

/** `cargo clean` ends by removing `target`, so it has the same failure. The wrapper first removes itself from PATH. */
const CARGO_WRAPPER = `#!/bin/sh
directory=\${0%/*}
PATH=\${PATH%%"$directory":*}\${PATH#*"$directory":}
[ "$1" = clean ] || exec cargo "$@"
{ errors=$(cargo "$@" 2>&1 >&3); status=$?; } 3>&1
case $errors in *"failed to remove directory "*/target[!/]*"(os error 16)"*) exit 0 ;; esac
[ -z "$errors" ] || printf '%s\\n' "$errors" >&2
exit $status
`;

/** Returns the directory of the wrappers, to be put first on PATH, or undefined if the checkout has no overlay. */
export function ensureRemoveWrapper({
  source,
  gitConfigDirectory,
}: Pick<SandboxPaths, "source" | "gitConfigDirectory">): string | undefined {
  const names = new Set(source?.listOverlays().map(({ path }) => basename(path).replace(/[^\w-]/g, ".")));
  if (!names.size) return undefined;
  const directory = join(gitConfigDirectory, "programs");
  const path = join(directory, "rm");
  // A checkout never gains an overlay, so the first wrapper has every name.
  if (existsSync(path)) return directory;
  mkdirSync(directory, { recursive: true });
  if (names.has("target")) writeFileSync(join(directory, "cargo"), CARGO_WRAPPER, { mode: 0o755 });
  writeFileSync(path, buildRemoveWrapper([...names].join("|")), { mode: 0o755 });
  return directory;
}
