// Prepares the sandbox's home directory. The host must not, because a command can have replaced any path with a symlink.
import { mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tryOrDefault } from "@glassbox/system";

function clearPath(path: string): void {
  rmSync(path, { force: true, recursive: true });
  mkdirSync(dirname(path), { recursive: true });
}

/** The keys of `files` and `links` are relative to `homeDirectory`. */
export function prepareHome(homeDirectory: string, files: Record<string, string>, links: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(homeDirectory, name);
    clearPath(path);
    writeFileSync(path, content);
  }
  for (const [name, target] of Object.entries(links)) {
    const path = join(homeDirectory, name);
    // Without the link, the directory is only an unshared cache.
    tryOrDefault(() => {
      mkdirSync(target, { recursive: true });
      // If a link in a parent of `path` leads to `target`, clearing `path` would delete the target.
      if (tryOrDefault(() => realpathSync(path)) === realpathSync(target)) return;
      clearPath(path);
      symlinkSync(target, path);
    });
  }
}
