// Syntax checks by file type. Each parser is imported on first use, to keep the runner's startup fast.
import { dirname, join } from "node:path";
import { ECOSYSTEMS, type SyntaxParser } from "@glassbox/ecosystems";
import type { ParseError } from "jsonc-parser";
import type { CssSyntaxError } from "postcss";
import type { TomlError } from "smol-toml";
import type { TreeReader } from "../code/grammars.ts";
import { openProjectDirectory } from "../projects/project-directory.ts";
import { createLineCounter } from "../text/line-numbers.ts";
import type { LineError } from "./author-state.ts";
import { findMarkupError } from "./markup.ts";
import { findPythonSyntaxError, type PythonSetup } from "./python.ts";
import { findToolchainSyntaxError } from "./toolchain-syntax.ts";

interface SyntaxContext {
  root: string;
  python?: PythonSetup;
  readTree?: TreeReader;
}

type SyntaxChecker = (text: string, path: string, context: SyntaxContext) => Promise<LineError | undefined>;

/** JSON files whose readers accept trailing commas. */
const JSONC_PATH = /(^|\/)([tj]sconfig[^/]*|\.[^/]*rc|deno|turbo|api-extractor)\.json$|(^|\/)\.[^/]+\/|\.jsonc$/;
const SCRIPT_BLOCK = /^<script\b((?:[^>"]|"[^"]*")*)>(.*?)<\/script>/dgms;
const FLOW_PRAGMA = /^\s*(\/\/|\/?\*+) *@flow\b/m;
const TEMPLATE_TAG = /(?<!\$)\{\{|\{%|<%/;

function captureParseError<Thrown>(parse: () => unknown, convert: (error: Thrown) => LineError): LineError | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    // A stack overflow means that the nesting is too deep for the parser, not that the file is invalid.
    return error instanceof RangeError ? undefined : convert(error as Thrown);
  }
}

async function checkScript(text: string, path: string): Promise<LineError | undefined> {
  if (FLOW_PRAGMA.test(text)) return undefined;
  const { parseScript } = await import("./script-tree.ts");
  return captureParseError(
    () => parseScript(path, text),
    ({ message, loc }: Error & { loc?: { line: number } }) => ({
      line: loc?.line ?? 1,
      message: message.replace(/\.? \(\d+:\d+\)$/, ""),
    }),
  );
}

/** Checks the JavaScript and TypeScript blocks of a Vue or Svelte component, and then its markup. */
async function checkComponent(text: string, path: string): Promise<LineError | undefined> {
  for (const { 1: attributes = "", 2: code = "", indices } of text.matchAll(SCRIPT_BLOCK)) {
    if (/\btype=(?!.module)|\blang=(?!.[jt]s)/.test(attributes)) continue;
    const error = await checkScript(code, `.${attributes.match(/\blang=.(\w+)/)?.[1] ?? "js"}`);
    if (error) return { ...error, line: error.line + createLineCounter(text)(indices?.[2]?.[0] ?? 0) - 1 };
  }
  return findMarkupError(text, path);
}

async function checkJson(text: string, path: string): Promise<LineError | undefined> {
  const { parse, printParseErrorCode } = await import("jsonc-parser");
  const errors: ParseError[] = [];
  parse(text, errors, {
    disallowComments: /(^|\/)package\.json$/.test(path),
    allowTrailingComma: JSONC_PATH.test(path) || text.includes('"compilerOptions"'),
  });
  const [firstError] = errors;
  if (!firstError) return undefined;
  const message = printParseErrorCode(firstError.error).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return { line: createLineCounter(text)(firstError.offset), message };
}

async function checkYaml(text: string): Promise<LineError | undefined> {
  // A template need not be valid YAML until it is rendered.
  if (TEMPLATE_TAG.test(text)) return undefined;
  const { parseAllDocuments } = await import("yaml");
  const [firstError] = parseAllDocuments(text, { prettyErrors: false, merge: true }).flatMap(({ errors }) => errors);
  return firstError && { line: createLineCounter(text)(firstError.pos[0]), message: firstError.message };
}

async function checkToml(text: string): Promise<LineError | undefined> {
  const { parse } = await import("smol-toml");
  return captureParseError(
    () => parse(text, { integersAsBigInt: "asNeeded" }),
    ({ line, message }: TomlError) => ({ line, message: message.replace(/^Invalid TOML document: |\n.*/gs, "") }),
  );
}

async function checkCss(text: string): Promise<LineError | undefined> {
  const { parse } = await import("postcss");
  return captureParseError(
    () => parse(text, { map: false }),
    ({ line = 1, reason }: CssSyntaxError) => ({ line, message: reason }),
  );
}

type CheckerEntry = [pathPattern: RegExp, checker: SyntaxChecker];

const createToolchainEntry = (parser: SyntaxParser): CheckerEntry => [
  parser.pathPattern,
  (text, path, { root, readTree }) => {
    const directory = openProjectDirectory(root, join(root, dirname(path)));
    return findToolchainSyntaxError(parser, { path, text, directory }, readTree);
  },
];

const CHECKERS: CheckerEntry[] = [
  ...ECOSYSTEMS.flatMap(({ syntaxParser }) => syntaxParser ?? []).map(createToolchainEntry),
  [/\.[cm]?[jt]sx?$/, checkScript],
  [/\.(vue|svelte)$/, checkComponent],
  [/\.pyi?$/, (text, _, { python }) => findPythonSyntaxError(text, python)],
  [/\.jsonc?$/, checkJson],
  [/\.ya?ml$/, checkYaml],
  [/\.toml$/, checkToml],
  [/\.css$/, checkCss],
];

const findChecker = (path: string): SyntaxChecker | undefined =>
  CHECKERS.find(([pathPattern]) => pathPattern.test(path))?.[1];

export const hasSyntaxChecker = (path: string): boolean => findChecker(path) !== undefined;

/** Returns the first syntax error in `text`. A blank file is always valid. */
export async function findSyntaxError(
  path: string,
  text: string,
  context: SyntaxContext,
): Promise<LineError | undefined> {
  return text.trim() ? findChecker(path)?.(text, path, context) : undefined;
}
