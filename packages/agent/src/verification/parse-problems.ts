// Extracts file, line and message from the output of compilers, linters and test runners.

import { posix } from "node:path";
import { ECOSYSTEMS, type OutputFormats } from "@glassbox/ecosystems";
import type { FileMatches, Problem } from "@glassbox/protocol";

const MAX_PROBLEM_COUNT = 50;
const MAX_MESSAGE_LENGTH = 400;
/** Bounds the backtracking of the patterns below. */
const MAX_LINE_LENGTH = 600;
const EXTERNAL_PATH = /^\.\.\/|^node:|^<|(^|\/)(node_modules|site-packages|\.venv)\//;

const PATH = String.raw`(?<path>(?!\[[A-Z]+\] )[^\s:(][^:\n]*?\.\w+)`;
const LOCATION = String.raw`${PATH}:(?<line>\d+)(?::\d+)?`;

function compilePattern(source: string): RegExp {
  return new RegExp(source, "gm");
}

const OUTPUT_FORMATS = ECOSYSTEMS.flatMap(({ outputFormats }) => outputFormats ?? []);

/** Formats that print a location next to its message. */
const DIAGNOSTIC_PATTERNS = [
  // TypeScript
  String.raw`^${PATH}\((?<line>\d+),\d+\): error (?<message>.*(?:\n {2}.*){0,2})`,
  // mypy, Ruff, Pyright, Go, GCC, TypeScript with --pretty
  String.raw`^ *${LOCATION}(?::| -) (?!in \S+$|note:|warning:|information:)(?:error:? )?(?<message>.+)`,
  // Biome
  String.raw`^${LOCATION} (?<title>[\w/]+).*━\n\s*[×✖] (?<message>.+)`,
  // oxlint, Vite, Cargo, Ruff's full format
  String.raw`^ *(?:[×x] |(?=\[[A-Z_]+\] |error|[A-Z]+\d+ ))(?<message>.+)\n *(?:[╭,][─-]\[ ?|--> )${LOCATION}`,
  // svelte-check, Next.js
  String.raw`^${LOCATION}\n(?:Error|Type error): (?<message>.+)`,
]
  .map(compilePattern)
  .concat(OUTPUT_FORMATS.flatMap(({ diagnostics = [] }) => diagnostics));

/** ESLint prints a file's path once, followed by one row for each problem. */
const ESLINT_FILE = compilePattern(String.raw`^${PATH}\n(?<rows>(?: +\d+:\d+ .*\n?)+)`);
const ESLINT_ROW = /^ +(?<line>\d+):\d+ +(?:error|Error:) +(?<message>.+)/gm;

/** For Vitest, Jest, Node's TAP and spec reporters, Mocha, pytest and unittest. */
const FAILED_TEST_HEADING =
  /^(?: FAIL {2}(?:\S.*? > )?| +● (?!Console$)| *not ok \d+ - | *✖ (?=.*ms\)$)| {2}\d+\) |_{3,} |(?:FAIL|ERROR): )(.+)/m;
/** JavaScript's frames, which are printed innermost first, and then Python's two forms, which are printed innermost last. */
const STACK_FRAME_PATTERNS = [
  String.raw`^ +(?:at |❯ )?(?:[^\n]*? \(|[\w.$<>]+ )?(?:file:\/\/)?${PATH}:(?<line>\d+):\d+\)?$`,
  String.raw`^${LOCATION}: (?:in \S+|\w*)$`,
  String.raw`^ +File "(?<path>[^"]+)", line (?<line>\d+)`,
].map(compilePattern);
const FAILURE_MESSAGE = /^(?:E {3}| *error: (?:\|-\n)?| *(?=[\w.]*(?:Error|Exception)\b|expect\()) *(.+)/m;

type ProblemMatch = Partial<
  Record<"path" | "line" | "message" | "title" | "rows" | "fileName" | "qualifiedName" | "className", string>
>;

function findMatches(text: string, pattern: RegExp): ProblemMatch[] {
  return [...text.matchAll(pattern)].map(({ groups }) => groups ?? {});
}

function findDiagnostics(output: string): ProblemMatch[] {
  return [
    ...DIAGNOSTIC_PATTERNS.flatMap((pattern) => findMatches(output, pattern)),
    ...findMatches(output, ESLINT_FILE).flatMap(({ path, rows = "" }) =>
      findMatches(rows, ESLINT_ROW).map((row) => ({ ...row, path })),
    ),
  ];
}

/** Locates each failed test at its innermost project frame. Output without a test heading is treated as one crash. */
function* findTestFailures(output: string, isInProject: (match: ProblemMatch) => boolean): Generator<ProblemMatch> {
  const [leadingText = "", ...headingsAndBodies] = output.split(FAILED_TEST_HEADING);
  const sections = headingsAndBodies.length ? headingsAndBodies : ["", leadingText];
  for (let index = 0; index < sections.length; index += 2) {
    const [heading = "", body = ""] = sections.slice(index, index + 2);
    const [javaScriptFrames = [], ...pythonFrames] = STACK_FRAME_PATTERNS.map((pattern) =>
      findMatches(body, pattern).filter(isInProject),
    );
    const innermostFrame = javaScriptFrames[0] ?? pythonFrames.flat().at(-1);
    const title = heading.replace(/ _{3,}$| \([\d.]+ ?m?s\)$|:$/, "");
    const message = body.match(FAILURE_MESSAGE)?.[1]?.replace(/^(['"])(.*)\1$/, "$2");
    if (innermostFrame && (title || message)) yield { ...innermostFrame, title, message };
  }
}

/** Without a file's name, it is assumed to be that of the outermost class. */
const getFileName = ({ fileName, className }: ProblemMatch): string | undefined =>
  fileName ?? className?.replace(/^.*\.|\$.*/g, "").concat(".java");

/** The JVM's tools print only a class or a file's name, so the path must end with the directories of its package. */
function findSourcePath(match: ProblemMatch, sourcePaths: string[], declarations: FileMatches[]): string | undefined {
  const { className, qualifiedName } = match;
  const fileName = getFileName(match);
  const packageNames = className?.split(".").slice(0, -1) ?? qualifiedName?.split(".").slice(0, -2) ?? [];
  const hasName = (path: string, name: string): boolean => `/${path}`.endsWith(`/${[...packageNames, name].join("/")}`);
  // PMD names a nested class as if it were directly in its package.
  const declaresClass = ({ path, hits }: FileMatches): boolean =>
    hasName(path, posix.basename(path)) &&
    hits.some(({ text }) => text.split(/\W+/).includes(className?.split(".").at(-1) ?? "."));
  return fileName && (sourcePaths.find((path) => hasName(path, fileName)) ?? declarations.find(declaresClass)?.path);
}

/** Like `findTestFailures`, for the test format of one ecosystem. */
function* findFormatFailures(
  output: string,
  { failedTest, stackFrame, failureStart, failureMessage }: OutputFormats,
  locateFrames: (frames: ProblemMatch[]) => ProblemMatch[],
): Generator<ProblemMatch> {
  if (!failedTest || !stackFrame) return;
  const sections = output.split(failedTest).slice(1);
  for (let index = 0; index < sections.length; index += 2) {
    const [title, body = ""] = sections.slice(index, index + 2);
    for (const failure of failureStart ? body.split(failureStart) : [body]) {
      const [frame] = locateFrames(findMatches(failure, stackFrame));
      if (frame) yield { ...frame, title, message: failureMessage && failure.match(failureMessage)?.[1] };
    }
  }
}

const truncateLines = (text: string): string =>
  text
    .split("\n")
    .map((line) => line.slice(0, MAX_LINE_LENGTH))
    .join("\n");

/** Lists the files that the failed tests and the diagnostics in `rawOutput` name without a path. */
export function listFrameFileNames(rawOutput: string): string[] {
  const output = truncateLines(rawOutput);
  return OUTPUT_FORMATS.flatMap(({ failedTest, stackFrame, diagnostics = [] }) =>
    [...diagnostics, ...(stackFrame && failedTest?.test(output) ? [stackFrame] : [])].flatMap((pattern) =>
      findMatches(output, pattern).flatMap((match) => getFileName(match) ?? []),
    ),
  );
}

/**
 * Parses the output of a command that ran in `directory`. `sourcePaths` are the files whose names `listFrameFileNames`
 * returns, and `declarations` are those of the classes that have no such file. All paths are relative to the workspace `root`.
 */
export function parseProblems(
  rawOutput: string,
  root: string,
  directory: string,
  sourcePaths: string[] = [],
  declarations: FileMatches[] = [],
): Problem[] {
  const output = truncateLines(rawOutput);
  const toWorkspacePath = (path: string): string =>
    posix.relative(root, posix.resolve(root, directory, path.replaceAll("%20", " ")));
  const isInProject = ({ path = "" }: ProblemMatch): boolean =>
    !EXTERNAL_PATH.test(path.replace(/^(\.\.\/)+/, "")) && !EXTERNAL_PATH.test(toWorkspacePath(path));

  const locateFrames = (frames: ProblemMatch[]): ProblemMatch[] =>
    frames
      .flatMap((frame) => {
        const sourcePath = findSourcePath(frame, sourcePaths, declarations);
        const path = sourcePath ? posix.resolve(root, sourcePath) : frame.path;
        return path ? { ...frame, path } : [];
      })
      .filter(isInProject);
  const diagnostics = locateFrames(findDiagnostics(output));
  let testFailures = OUTPUT_FORMATS.flatMap((formats) => [...findFormatFailures(output, formats, locateFrames)]);
  if (!testFailures.length && (FAILED_TEST_HEADING.test(output) || !diagnostics.length))
    testFailures = [...findTestFailures(output, isInProject)];
  const problems = (testFailures.length ? testFailures : diagnostics).map(
    ({ path = "", line = "1", title, message }) => ({
      path: toWorkspacePath(path),
      line: Number(line),
      message: [title, message]
        .filter(Boolean)
        .join(": ")
        .replace(/\s+/g, " ")
        .slice(0, MAX_MESSAGE_LENGTH)
        .toWellFormed(),
    }),
  );
  const uniqueProblems = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return [...uniqueProblems.values()].slice(0, MAX_PROBLEM_COUNT);
}
