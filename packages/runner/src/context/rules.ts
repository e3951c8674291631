// Selects the rules that apply to the paths that a chat has visited.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { AppError, type ContextSourceEntry } from "@glassbox/protocol";
import {
  CONTEXT_SOURCES,
  listAncestors,
  listApplicableSources,
  MAX_RULES_LENGTH,
  type RpcParams,
  type RpcResult,
} from "@glassbox/runner-protocol";
import { isWithin } from "@glassbox/system";
import { tryFileAccess } from "../file-errors.ts";
import { createGlobFilter } from "../files/glob.ts";
import { resolvePath } from "../paths/resolve.ts";
import { listPathAndAncestors } from "../projects/lookup.ts";
import { parseBooleanField, parseGlobsField } from "./front-matter.ts";
import { listImports } from "./imports.ts";
import { createEntry, loadSourceFile, loadSourceFiles, type SourceFile } from "./source-files.ts";
import type { SourceScope } from "./source-paths.ts";

/** A dependency's rules are for that dependency's developers. */
const DEPENDENCY_PATH = /(^|\/)(node_modules|site-packages)(\/|$)/;
const MATCHES_EVERYTHING = /^\*\*?(\/\*\*?)?$/;
const MAX_IMPORT_DEPTH = 5;
/** For the rules that always apply, and again for those with a scope. */
const MAX_TOTAL_LENGTH = 64_000;

/** The entries of a directory that are, or can contain, its rules. */
const RULE_ENTRY_NAMES = [
  ...new Set(listApplicableSources(false).flatMap(({ kind, path }) => (kind === "rules" ? path.split("/", 1) : []))),
];

interface Rule extends SourceFile {
  /** Empty if the rule applies to all of `baseDirectory`. */
  globs: string[];
}

/** Returns no globs for a rule that always applies, and undefined for one that is loaded on demand. */
export function getRuleGlobs({ source, frontMatter }: SourceFile): string[] | undefined {
  if (!source.globField || parseBooleanField(frontMatter.alwaysApply)) return [];
  const globs = parseGlobsField(frontMatter[source.globField]);
  if (!globs.length && source.isOnDemand) return undefined;
  return globs.some((glob) => MATCHES_EVERYTHING.test(glob)) ? [] : globs;
}

/** A glob can be relative to the rule's base directory or to the workspace. */
function matchesGlobs(root: string, { globs, baseDirectory }: Rule, paths: string[]): boolean {
  const createFilter = (glob: string): ((path: string) => boolean) =>
    createGlobFilter({ absolute: root, path: "" }, glob.replace(/^\//, ""));
  const { exclusions = [], inclusions = [] } = Object.groupBy(globs, (glob) =>
    glob.startsWith("!") ? "exclusions" : "inclusions",
  );
  return paths
    .filter((path) => isWithin(baseDirectory, join(root, path)))
    .some((path) => {
      const names = [relative(baseDirectory, join(root, path)), ...(isWithin(root, baseDirectory) ? [path] : [])];
      return (
        (!inclusions.length || inclusions.some((glob) => names.some(createFilter(glob)))) &&
        exclusions.every((glob) => names.every(createFilter(glob)))
      );
    });
}

/** Returns each workspace directory for which `path` would be a file of a source. */
export const findBaseDirectories = (path: string): string[] =>
  CONTEXT_SOURCES.flatMap((source) => {
    const index = `/${path}/`.lastIndexOf(`/${source.path}/`);
    return index < 0 || /^(\.\.)?\//.test(path) ? [] : path.slice(0, index);
  });

function formatScope(root: string, { baseDirectory, globs }: Rule): string | undefined {
  const directory = relative(root, baseDirectory);
  if (globs.length) return globs.join(", ") + (directory && ` (${directory}/)`);
  return isWithin(baseDirectory, root) ? undefined : `${directory}/`;
}

/** Returns the rules of the user's home, of the workspace's ancestors, of its root, and of `directories` with their ancestors. */
async function loadRules(scope: SourceScope, directories: string[]): Promise<Rule[]> {
  const { root, outerDirectories } = scope;
  const nestedDirectories = directories
    .flatMap((directory) => listPathAndAncestors(root, directory).reverse())
    .filter((directory) => !DEPENDENCY_PATH.test(relative(root, directory)));
  const baseDirectories = [...new Set([...(outerDirectories?.ancestors ?? []), root, ...nestedDirectories])];
  const userFiles = await loadSourceFiles(scope, [outerDirectories?.userHome ?? []].flat(), ["rules"]);
  const files = [
    // The user's rules apply to the workspace, wherever that is.
    ...userFiles.map((file) => ({ ...file, baseDirectory: root })),
    ...(await loadSourceFiles(scope, baseDirectories, ["rules"])),
  ];
  // `.claude/CLAUDE.md` is also the CLAUDE.md of the directory `.claude`.
  return [...Map.groupBy(files, ({ path }) => path).values()].flatMap(([file]) => {
    const globs = file && (file.error ? [] : getRuleGlobs(file));
    return file && globs ? { ...file, globs } : [];
  });
}

/** Whether `rule` applies wherever `other` does. */
const includesScope = (root: string, rule: Rule, other: Rule): boolean =>
  rule.globs.length
    ? formatScope(root, rule) === formatScope(root, other)
    : isWithin(rule.baseDirectory, root) || isWithin(rule.baseDirectory, other.baseDirectory);

/** Returns `rules`, each followed by its imports, which inherit its scope. A file is repeated only for a new scope. */
async function expandImports(scope: SourceScope, rules: Rule[]): Promise<Rule[]> {
  const expandedRules: Rule[] = [];
  const visitedRules = new Map<string, Rule[]>();

  async function addRule(rule: Rule, depth: number): Promise<void> {
    const visits = visitedRules.getOrInsertComputed(rule.path, () => []);
    const isCovered = visits.some((visit) => includesScope(scope.root, visit, rule));
    if (!isCovered) expandedRules.push(rule);
    // The imports of a file such as AGENTS.md are followed only when another file imports it.
    if (isCovered && visits.some(({ source }) => source.hasImports)) return;
    visits.push(rule);
    for (const { absolute, exists } of rule.source.hasImports && !rule.error ? listImports(scope, rule) : []) {
      const file = await loadSourceFile(scope, rule.source, rule.baseDirectory, absolute);
      if (!exists || file.error?.code === "source_unreadable")
        file.error = new AppError("import_unavailable", { path: rule.path });
      if (depth >= MAX_IMPORT_DEPTH) file.error ??= new AppError("import_too_deep", { maxDepth: MAX_IMPORT_DEPTH });
      await addRule({ ...file, globs: rule.globs }, depth + 1);
    }
  }

  for (const rule of rules) await addRule(rule, 0);
  return expandedRules;
}

/** `text` is what the model gets, which is nothing for an unused file. */
type Selection = ContextSourceEntry & { text?: string };

/** Gives each text once. A repetition with another scope refers to the first. `areAllLoaded` is false for a list of every rule, of which a chat loads only some scopes. */
function selectTexts(root: string, rules: Rule[], areAllLoaded: boolean): Selection[] {
  const rulesByText = new Map<string, Rule>();
  const lengthsByBudget = new Map<string | undefined, number>();

  function selectText(rule: Rule): Selection {
    if (rule.error) return createEntry(rule, "unused", rule.error);
    const original = rulesByText.get(rule.body);
    if (original) {
      const entry = createEntry(rule, "unused", new AppError("source_duplicate", { path: original.path }));
      return includesScope(root, original, rule)
        ? entry
        : { ...entry, status: "used", text: `The same rules as in ${original.path}.` };
    }
    const scope = formatScope(root, rule);
    const budgetKey = scope && (areAllLoaded ? "scoped" : scope);
    const totalLength = (lengthsByBudget.get(budgetKey) ?? 0) + Math.min(rule.body.length, MAX_RULES_LENGTH);
    if (totalLength > MAX_TOTAL_LENGTH) {
      const reason = new AppError("rules_too_long", { maxLength: MAX_TOTAL_LENGTH });
      return { ...createEntry(rule, "partial", reason), text: "Omitted for length. Read the file if it is relevant." };
    }
    lengthsByBudget.set(budgetKey, totalLength);
    rulesByText.set(rule.body, rule);
    const truncation =
      rule.body.length > MAX_RULES_LENGTH
        ? new AppError("source_truncated", { maxLength: MAX_RULES_LENGTH })
        : undefined;
    return { ...createEntry(rule, truncation ? "partial" : "used", truncation), text: rule.body };
  }

  // A file that several rules import has all their scopes.
  return [...Map.groupBy(rules, ({ path }) => path).values()].flatMap((group) => {
    const scopes = group.map((rule) => formatScope(root, rule));
    const rule = group[scopes.indexOf(undefined)] ?? group[0];
    return rule ? { ...selectText(rule), scope: scopes.includes(undefined) ? undefined : scopes.join("; ") } : [];
  });
}

/** Whether a directory between `root` and the workspace file `path` can have rules. */
export const mayHaveNestedRules = (root: string, path: string): boolean =>
  listAncestors(path).some((directory) => RULE_ENTRY_NAMES.some((name) => existsSync(`${root}/${directory}/${name}`)));

export async function findRules(
  scope: SourceScope,
  { paths, loadedFiles }: RpcParams["findRules"],
): Promise<RpcResult<"findRules">> {
  const { root } = scope;
  const visitedPaths = paths.flatMap(
    (path) => tryFileAccess(() => resolvePath(root, path, { noFollow: true }).path) ?? [],
  );
  const rules = await loadRules(scope, [...loadedFiles.flatMap(findBaseDirectories), ...visitedPaths]);
  const isActive = (rule: Rule): boolean =>
    !rule.globs.length || loadedFiles.includes(rule.path) || matchesGlobs(root, rule, visitedPaths);
  // The file that the model already has stays the one with the text.
  const getRank = ({ path }: Rule): number =>
    loadedFiles.includes(path) ? loadedFiles.indexOf(path) : loadedFiles.length;
  const activeRules = (await expandImports(scope, rules.filter(isActive))).sort((a, b) => getRank(a) - getRank(b));
  return {
    rules: selectTexts(root, activeRules, true).flatMap(({ path, text, scope: ruleScope }) =>
      text ? { path, text, scope: ruleScope } : [],
    ),
    hasGlobRules: rules.some(({ globs }) => globs.length),
  };
}

export async function listRuleEntries(scope: SourceScope, directories: string[]): Promise<ContextSourceEntry[]> {
  const rules = await expandImports(scope, await loadRules(scope, directories));
  return selectTexts(scope.root, rules, false).map(({ text: _, ...entry }) => entry);
}
