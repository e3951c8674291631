// A language server reads the files that `.cursorignore` lists, so its errors can be in one, or quote from one.
import type { FileDiagnostic } from "@glassbox/runner-protocol";
import { streamRipgrep, toWorkspacePath } from "../files/ripgrep.ts";
import type { SearchConfig } from "../language-servers/source-files.ts";
import { isIgnoredPath, listIgnoreFiles } from "../paths/ignored.ts";

const LITERAL = new RegExp(
  [
    // A text in double quotes, which a long message can truncate.
    /"(?:[^"\\\n]|\\.)+"?/,
    /\b\d{3,}\b/,
    // A name in single quotes or backticks, or a property of an object type.
    /(?<=['`])[\p{ID_Continue}$]+(?=['`])|(?<=[{;] (?:readonly )?)[\p{ID_Continue}$]+(?=\??[:(])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
/** What a message adds to a value, or can spell differently from the source. */
const LITERAL_SYNTAX = /\\.|\.{3}.*|Literal\[|["'\]]/;
const SOURCE_TYPES = ["ts", "js", "json", "py", "go", "rust", "java"];
const DEPENDENCY_ARGS = ["--glob=!node_modules", "--glob=!site-packages"];

const compareLengths = (a: string, b: string): number => b.length - a.length;
const getSearchText = (literal: string): string => literal.split(LITERAL_SYNTAX).sort(compareLengths)[0] ?? "";

/** Returns those of `texts` that are in an ignored source file, and in no other. */
async function findIgnoredTexts({ root, ripgrepPath }: SearchConfig, texts: string[]): Promise<Set<string>> {
  const directory = { absolute: root, path: "" };
  // Of two texts that match at one offset, ripgrep prints the first.
  const options = { ripgrepPath, directory, includeIgnored: true, input: texts.toSorted(compareLengths).join("\n") };
  const typeArgs = SOURCE_TYPES.map((type) => `--type=${type}`);
  const args = ["--only-matching", "--null", "--fixed-strings", "--file=-", ...typeArgs, ...DEPENDENCY_ARGS, "."];
  const [ignoredTexts, visibleTexts] = [new Set<string>(), new Set<string>()];
  for await (const line of streamRipgrep(options, args, "\n")) {
    const [name = "", text = ""] = line.split("\0");
    (isIgnoredPath(root, toWorkspacePath(directory, name)) ? ignoredTexts : visibleTexts).add(text);
    if (visibleTexts.size === texts.length) break;
  }
  return ignoredTexts.difference(visibleTexts);
}

export async function omitIgnoredContent(config: SearchConfig, problems: FileDiagnostic[]): Promise<FileDiagnostic[]> {
  if (!listIgnoreFiles(config.root).length) return problems;
  const visibleProblems = problems.filter(({ path }) => !isIgnoredPath(config.root, path));
  const texts = visibleProblems
    .flatMap(({ message }) => message.match(LITERAL)?.map(getSearchText) ?? [])
    .filter(Boolean);
  if (!texts.length) return visibleProblems;
  const ignoredTexts = await findIgnoredTexts(config, [...new Set(texts)]);
  return visibleProblems.map((problem) => ({
    ...problem,
    message: problem.message.replace(LITERAL, (literal) => (ignoredTexts.has(getSearchText(literal)) ? "…" : literal)),
  }));
}
