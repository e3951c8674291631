// Finds the `@path` imports of a rules file, as Claude Code and Gemini CLI define them.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { lstatIfExists } from "@glassbox/system";
import { tryFileAccess } from "../file-errors.ts";
import type { SourceFile } from "./source-files.ts";
import { expandUserHome, type SourceScope } from "./source-paths.ts";

const CODE_OR_COMMENT =
  /^[ \t]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t]*\1|$(?![\s\S]))|`[^`\n]*`|<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm;
/** The @ of an email address is not an import. A space in a path is escaped with a backslash. */
const IMPORT = /(?<![\w@./\\-])@((?:\\ |[^\s@#*，。；：！？、）])+)/g;
/** Without a file, any other word is taken for a package, a decorator or a user name. */
const EVIDENT_PATH = /^[.~]+\/|\.(mdc?|txt)$/;

interface Import {
  absolute: string;
  exists: boolean;
}

export function listImports(scope: SourceScope, { body, realPath, baseDirectory, source }: SourceFile): Import[] {
  // Cursor resolves a reference against the project's directory.
  const directories = source.isOnDemand ? [dirname(realPath), baseDirectory] : [dirname(realPath)];
  return [...body.replace(CODE_OR_COMMENT, " ").matchAll(IMPORT)].flatMap(([, word = ""]): Import | Import[] => {
    const path = word.replaceAll("\\ ", " ").replace(/[.,;:!?)\]"']{1,5}$/, "");
    const candidates = directories.map((directory) => resolve(directory, expandUserHome(scope, path)));
    const absolute = candidates.find(existsSync);
    if (absolute) return tryFileAccess(() => lstatIfExists(absolute))?.isDirectory() ? [] : { absolute, exists: true };
    return EVIDENT_PATH.test(path)
      ? candidates.slice(0, 1).map((missing) => ({ absolute: missing, exists: false }))
      : [];
  });
}
