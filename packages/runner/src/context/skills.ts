// Loads skills, commands and the rules that apply on demand. A user invokes each of them as /name.
import { basename, dirname, join, relative, resolve } from "node:path";
import { AppError, type ContextSourceEntry, findInvokedSkill, RESERVED_COMMAND_NAMES } from "@glassbox/protocol";
import type { RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { parseBooleanField } from "./front-matter.ts";
import { getDescription, listNamedSourceDirectories, type NamedFile, selectByName } from "./named-files.ts";
import { getRuleGlobs } from "./rules.ts";
import { createEntry, loadSourceFiles, type SourceFile } from "./source-files.ts";
import type { SourceScope } from "./source-paths.ts";

const MAX_LISTED_SKILL_COUNT = 100;
const VALID_NAME = /^[\p{L}\d_.:-]{1,64}$/u;

interface Skill extends NamedFile {
  isUserOnly: boolean;
  /** Why the skill is available only in part. */
  limitation?: AppError;
}

/** A command in a subdirectory is named `directory:file`. */
function getSkillName(root: string, { source, baseDirectory, path, frontMatter }: SourceFile): string {
  const declaredName = String(frontMatter.name ?? "");
  if (source.kind === "skill" && VALID_NAME.test(declaredName)) return declaredName;
  const relativePath = relative(join(baseDirectory, source.path), resolve(root, path));
  const name =
    source.kind === "skill" ? basename(dirname(path)) : relativePath.replace(/(\.(prompt|instructions))?\.mdc?$/, "");
  return name.replaceAll("/", ":").replace(/[^\p{L}\d_.:-]+/gu, "-");
}

function isHiddenFromModel({ source, frontMatter }: SourceFile): boolean {
  if (source.kind === "rules") return !frontMatter.description;
  return source.kind === "command" || parseBooleanField(frontMatter["disable-model-invocation"]) === true;
}

async function loadSkills(scope: SourceScope): Promise<Skill[]> {
  const files = await loadSourceFiles(scope, listNamedSourceDirectories(scope), ["skill", "command", "rules"]);
  const { rules = [], others = [] } = Object.groupBy(files, ({ source }) =>
    source.kind === "rules" ? "rules" : "others",
  );
  const onDemandRules = rules.filter((file) => !file.error && !getRuleGlobs(file));
  let listedCount = 0;
  return selectByName([...others, ...onDemandRules], (file) => getSkillName(scope.root, file)).map((file) => {
    const isUserOnly = Boolean(file.error) || isHiddenFromModel(file);
    if (!isUserOnly && ++listedCount > MAX_LISTED_SKILL_COUNT)
      return {
        ...file,
        isUserOnly: true,
        limitation: new AppError("skill_not_listed", { maxCount: MAX_LISTED_SKILL_COUNT }),
      };
    const isReserved = RESERVED_COMMAND_NAMES.includes(file.name);
    return {
      ...file,
      isUserOnly,
      limitation: isReserved ? new AppError("source_name_reserved", { name: file.name }) : undefined,
    };
  });
}

export async function listSkills(
  scope: SourceScope,
  { invokedNames = [] }: RpcParams["listSkills"],
): Promise<RpcResult<"listSkills">> {
  const skills = (await loadSkills(scope)).filter(({ error }) => !error);
  const invokedSkills = invokedNames.map((name) => findInvokedSkill(skills, name));
  return skills.map((skill) => ({
    name: skill.name,
    description: getDescription(skill),
    path: skill.path,
    body: invokedSkills.includes(skill) ? skill.body : "",
    isUserOnly: skill.isUserOnly,
    isModelOnly: parseBooleanField(skill.frontMatter["user-invocable"]) === false,
  }));
}

export async function listSkillEntries(scope: SourceScope): Promise<ContextSourceEntry[]> {
  return (await loadSkills(scope)).map((skill) => {
    const { name, error, limitation } = skill;
    return error
      ? createEntry(skill, "unused", error)
      : { ...createEntry(skill, limitation ? "partial" : "used", limitation), name };
  });
}
