// Records the packages that pip has installed, which pip itself does not.
import type { Declaration, ProjectDirectory } from "../ecosystem.ts";
import { DEV_REQUIREMENTS_FILES, listInstalledVersions, normalizeName, parsePyproject } from "./packages.ts";

const TOML_STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;

const parseName = (requirement: string): string => normalizeName(requirement.match(/^["']?([\w.-]+)/)?.[1] ?? "");
const ensureFinalNewline = (text: string): string => text.replace(/[^\n]$/, "$&\n");

/** Replaces the name, extras and version of `existing`, and keeps its marker and comment. */
const replaceRequirement = (existing: string, requirement: string): string =>
  existing.replace(/^[^;#]*[^;#\s]/, () => requirement);

function addToRequirements(text: string, requirement: string): string {
  const lines = text.split("\n");
  const isSamePackage = (line: string): boolean => parseName(line) === parseName(requirement);
  if (!lines.some(isSamePackage)) return `${ensureFinalNewline(text)}${requirement}\n`;
  return lines.map((line) => (isSamePackage(line) ? replaceRequirement(line, requirement) : line)).join("\n");
}

/** `body` is the text between the brackets of a TOML array. */
function addToArray(body: string, requirement: string): string {
  const tokens = [...body.matchAll(new RegExp(String.raw`#.*|\{.*?\}|${TOML_STRING}|,`, "g"))].filter(
    ([token]) => !token.startsWith("#"),
  );
  const existing = tokens.find(([token]) => parseName(token) === parseName(requirement));
  if (existing) {
    const [start, end] = [existing.index + 1, existing.index + existing[0].length - 1];
    return body.slice(0, start) + replaceRequirement(body.slice(start, end), requirement) + body.slice(end);
  }
  const lastToken = tokens.at(-1);
  const end = lastToken ? lastToken.index + lastToken[0].length : 0;
  const items = lastToken && lastToken[0] !== "," ? `${body.slice(0, end)},${body.slice(end)}` : body;
  if (!body.includes("\n")) return `${items} "${requirement}"`.trimStart();
  return `${items.trimEnd()}\n${body.match(/\n([ \t]+)\S/)?.[1] ?? "    "}"${requirement}",\n`;
}

/** Adds `requirement` to the array `key` of `table`, and creates either if it is missing. */
function addToTable(text: string, table: string, key: string, requirement: string): string {
  const tables = text.split(/^(?=\[)/m);
  const index = tables.findIndex((candidate) => candidate.startsWith(`[${table}]`));
  const [source, newArray] = [tables[index], `${key} = ["${requirement}"]\n`];
  if (source === undefined) return `${ensureFinalNewline(text)}\n[${table}]\n${newArray}`;
  const array = new RegExp(String.raw`^( *${key} *= *\[)((?:#.*\n|${TOML_STRING}|[^\]#"'])*)\]`, "m");
  const updated = array.test(source)
    ? source.replace(array, (_, start: string, body: string) => `${start}${addToArray(body, requirement)}]`)
    : `${source.trimEnd()}\n${newArray}${index < tables.length - 1 ? "\n" : ""}`;
  return tables.with(index, updated).join("");
}

export async function declarePackages(
  project: ProjectDirectory,
  { packages, isDev }: Declaration,
): Promise<{ path: string; text: string } | undefined> {
  const versions = listInstalledVersions(project);
  const listRequirements = (operator: string): string[] =>
    packages.map(({ specifier, name }) => {
      const version = versions.get(normalizeName(name));
      return /[<>=]/.test(specifier) || !version ? specifier : specifier + operator + version;
    });
  const source = project.readText("pyproject.toml");
  const pyproject = await parsePyproject(source);
  const hasStaticTable = pyproject?.project.name && !pyproject.project.dynamic.includes("dependencies");
  const fileNames = isDev ? DEV_REQUIREMENTS_FILES : ["requirements.txt"];
  const existingFile = fileNames.find((name) => project.has(name));
  if (!hasStaticTable || (existingFile && (isDev || !pyproject.project.dependencies.length))) {
    const path = existingFile ?? (isDev ? "requirements-dev.txt" : "requirements.txt");
    return { path, text: listRequirements("==").reduce(addToRequirements, project.readText(path)) };
  }
  const devTable = pyproject.project["optional-dependencies"].dev
    ? "project.optional-dependencies"
    : "dependency-groups";
  const [table, key] = isDev ? [devTable, "dev"] : ["project", "dependencies"];
  const text = listRequirements(">=").reduce((result, entry) => addToTable(result, table, key, entry), source);
  // The edit assumes the usual layout. With another, such as dotted keys, its result is invalid.
  return (await parsePyproject(text)) && { path: "pyproject.toml", text };
}
