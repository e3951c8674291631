// Git has its own copy of a checkout, in which nothing is installed. Its hooks get links to the installed packages.
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { decodePath } from "@glassbox/runner-protocol";
import { isPackageCacheName, resolveRealPath } from "@glassbox/system";

const MARKER_NAME = ".glassbox-links";

export const isLinkDirectory = (directory: string): boolean => existsSync(join(directory, MARKER_NAME));

/** Git's runner sees `sourceRoot` at `linkRoot`. A path at which `root` has something else is skipped. */
export function linkDependencies(root: string, paths: string[], sourceRoot: string, linkRoot: string): void {
  for (const path of paths.map(decodePath)) {
    const [directory, source] = [join(root, path), join(sourceRoot, path)];
    const isUsable = [dirname(directory), source].every((item) => existsSync(item) && resolveRealPath(item) === item);
    if (!isUsable || (existsSync(directory) && !isLinkDirectory(directory))) continue;
    rmSync(directory, { recursive: true, force: true });
    mkdirSync(directory);
    writeFileSync(join(directory, MARKER_NAME), "");
    writeFileSync(join(directory, ".gitignore"), "*\n");
    for (const name of readdirSync(source))
      if (!isPackageCacheName(name) && !existsSync(join(directory, name)))
        symlinkSync(join(linkRoot, path, name), join(directory, name));
  }
}
