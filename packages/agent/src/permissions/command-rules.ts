// "Always allow" rules for ask mode. A rule is the words of one command, optionally followed by * for any further words.
// Rules are matched against the parsed script, so an allowed command cannot carry another command with it.
import { type Command, type CommandNode, type PipelineNode, parse, type Redirection, type Word } from "unbash";

export type ShellNode = CommandNode | PipelineNode | ReturnType<typeof parse>["commands"][number]["command"];

interface CommandRule {
  words: string[];
  hasWildcard: boolean;
}

const WILDCARD_SUFFIX = " *";
/** These merge or discard output streams, and write no file. */
const SAFE_REDIRECTIONS = [">&1", ">&2", ">/dev/null", "&>/dev/null"];

function isLiteralPart(part: NonNullable<Word["parts"]>[number]): boolean {
  if (part.type === "DoubleQuoted") return part.parts.every(isLiteralPart);
  return part.type === "Literal" || part.type === "SingleQuoted";
}

function isLiteralWord(word: Command["args"][number]): word is Word {
  return word.type === "Word" && (word.parts ?? []).every(isLiteralPart);
}

function isSafeRedirection(redirection: Redirection): boolean {
  return (
    redirection.type === "Redirect" &&
    redirection.descriptor?.type !== "FileDescriptorVariable" &&
    SAFE_REDIRECTIONS.includes(redirection.operator + redirection.target?.text)
  );
}

/** Returns undefined if the command has an assignment, an expansion or an unsafe redirection. */
function getLiteralWords({ name, prefix, args, redirects }: Command): string[] | undefined {
  const words = name && [name, ...args];
  if (prefix.length || !redirects.every(isSafeRedirection) || !words?.every(isLiteralWord)) return undefined;
  return words.map(({ value }) => value);
}

function flattenCommands(node: ShellNode): (string[] | undefined)[] {
  if (node.type === "Command") return [getLiteralWords(node)];
  const isChain = node.type === "AndOr" || (node.type === "Pipeline" && !node.prefixes.length);
  return isChain ? node.commands.flatMap(flattenCommands) : [undefined];
}

/** Returns the words of each command, or undefined unless `script` is literal commands joined by `;`, `&&`, `||` or `|`. */
function parseCommands(script: string): string[][] | undefined {
  const { commands: statements, errors } = parse(script);
  const commands = statements.flatMap(({ command, background }) =>
    background ? [undefined] : flattenCommands(command),
  );
  return commands.length && !errors?.length && commands.every((words) => words !== undefined) ? commands : undefined;
}

function quoteWord(word: string): string {
  return /^[\p{L}\d_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function parseRule(text: string): CommandRule | undefined {
  const hasWildcard = text.endsWith(WILDCARD_SUFFIX);
  const [words, secondCommand] = parseCommands(hasWildcard ? text.slice(0, -WILDCARD_SUFFIX.length) : text) ?? [];
  return words && !secondCommand ? { words, hasWildcard } : undefined;
}

export function isValidCommandRule(text: string): boolean {
  return parseRule(text) !== undefined;
}

function matchesRule(ruleText: string, words: string[]): boolean {
  const rule = parseRule(ruleText);
  if (!rule || (!rule.hasWildcard && words.length !== rule.words.length)) return false;
  return rule.words.every((word, index) => word === words[index]);
}

/** Returns the rules that `script` needs beyond `rules`: none if it is allowed, and undefined if no rule can allow it. */
export function findMissingRules(script: string, rules: readonly string[]): string[] | undefined {
  const unmatched = parseCommands(script)?.filter((words) => !rules.some((rule) => matchesRule(rule, words)));
  return unmatched && [...new Set(unmatched.map((words) => words.map(quoteWord).join(" ")))];
}
