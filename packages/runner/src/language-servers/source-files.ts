// Searches the files that a language server reads. Every path is relative to the workspace root.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { RunnerConfig } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { listMatchingFiles } from "../files/ripgrep.ts";
import { isIgnoredPath } from "../paths/ignored.ts";
import { measureCommonAffixes } from "../text/edit.ts";
import type { ServerDefinition } from "./definitions/definition.ts";

export type SearchConfig = Pick<RunnerConfig, "root" | "ripgrepPath">;

export const IDENTIFIER = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;

/** Returns the files of the whole workspace that ripgrep prints with `args`. */
const searchWorkspace = ({ root, ripgrepPath }: SearchConfig, args: string[], input?: string): Promise<string[]> =>
  listMatchingFiles({ ripgrepPath, directory: { absolute: root, path: "" }, input }, [...args, "."]);

/** Returns `paths`, those with the longest prefix in common with `target` first. */
export function sortByProximity(paths: string[], target: string): string[] {
  const measureProximity = (path: string): number => measureCommonAffixes(path, target).prefixLength;
  return paths.toSorted((a, b) => measureProximity(b) - measureProximity(a));
}

/** Returns the files that contain one of `words`, those nearest to `path` first. `definition` limits their type. */
export async function findMentions(
  config: SearchConfig,
  words: string[],
  path: string,
  definition?: ServerDefinition,
): Promise<string[]> {
  if (!words.length) return [];
  const extensions = Object.keys(definition?.languages ?? {});
  const typeArgs = extensions.flatMap((extension) => [`--type-add=source:*${extension}`, "--type=source"]);
  const args = ["--files-with-matches", "--word-regexp", "--fixed-strings", "--file=-", ...typeArgs];
  const matches = await searchWorkspace(config, args, words.join("\n"));
  return sortByProximity(
    matches.filter((match) => !isIgnoredPath(config.root, match)),
    path,
  );
}

/** Returns the time of the last change to each file for which `isRelevant` is true. */
export async function readChangeTimes(
  config: SearchConfig,
  isRelevant: (path: string) => boolean,
): Promise<Map<string, number>> {
  const paths = (await searchWorkspace(config, ["--files"])).filter(isRelevant);
  return new Map(paths.map((path) => [path, tryOrDefault(() => statSync(join(config.root, path)).ctimeMs, 0)]));
}
