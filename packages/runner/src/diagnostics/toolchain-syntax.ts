// Syntax checks by a language's own parser. A tree-sitter grammar accepts some invalid code and lags behind the
// language, so it decides only if that parser does not run.
import { execFile } from "node:child_process";
import type { ProjectDirectory, SyntaxParser } from "@glassbox/ecosystems";
import type { SyntaxNode, TreeReader } from "../code/grammars.ts";
import { wrapWithCloseScript } from "../terminals/descriptors.ts";
import type { LineError } from "./author-state.ts";

const PARSE_TIMEOUT_MS = 5000;

function findErrorNode(node: SyntaxNode): SyntaxNode | undefined {
  if (!node.hasError) return undefined;
  const child = node.children.find((candidate) => candidate?.hasError);
  return (child && findErrorNode(child)) ?? node;
}

function describeError(root: SyntaxNode): LineError | undefined {
  const node = findErrorNode(root);
  return (
    node && { line: node.startPosition.row + 1, message: node.isMissing ? `Expected ${node.type}` : "Invalid syntax" }
  );
}

/** Resolves to undefined if the program succeeds, and otherwise to its standard error. */
function runParser([program = "", ...args]: string[], text: string): Promise<string | undefined> {
  const { promise, resolve } = Promise.withResolvers<string | undefined>();
  // In the root directory, a project's configuration cannot select the toolchain.
  const env = { ...process.env, RUSTUP_AUTO_INSTALL: "0" };
  const options = { cwd: "/", env, timeout: PARSE_TIMEOUT_MS, maxBuffer: Infinity };
  const { stdin } = execFile(...wrapWithCloseScript(program, args), options, (error, _stdout, stderr) =>
    resolve(error ? stderr : undefined),
  );
  // A program that fails may exit before it has read its input.
  stdin?.on("error", () => {}).end(text);
  return promise;
}

export async function findToolchainSyntaxError(
  { buildArgv, errorPattern, isSlow }: SyntaxParser,
  { path, text, directory }: { path: string; text: string; directory: ProjectDirectory },
  readTree?: TreeReader,
): Promise<LineError | undefined> {
  const findGrammarError = async (): Promise<LineError | undefined> => readTree?.(path, text, describeError);
  if (isSlow && readTree && !(await findGrammarError())) return undefined;
  const stderr = await runParser(buildArgv(directory), text);
  if (stderr === undefined) return undefined;
  const { line, message } = stderr.match(errorPattern)?.groups ?? {};
  return message ? { line: Number(line), message } : findGrammarError();
}
