// Parses and edits JSON with comments and trailing commas. jsonc-parser's own `modify` deletes the comments next to a
// removed property and those inside a replaced value, so the edits are computed here from its syntax tree.
import { AppError } from "@glassbox/protocol";
import {
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";

const INDENT = "  ";
/** Matches whitespace and comments, and then a comma. */
const NEXT_COMMA = /^(?:\s|\/\/.*(?!.)|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/;

/** Returns undefined for a text that has only whitespace and comments. */
function parseSyntaxTree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return tree;
  const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/);
  const column = (lines.at(-1)?.length ?? 0) + 1;
  throw new AppError("json_syntax_invalid", {
    line: lines.length,
    column,
    problem: printParseErrorCode(errors[0].error),
  });
}

export function parseJsonc(text: string): unknown {
  const tree = parseSyntaxTree(text);
  // The objects from `getNodeValue` have no prototype.
  return tree && structuredClone(getNodeValue(tree));
}

const getEndOffset = ({ offset, length }: Node): number => offset + length;

const getLinePrefix = (text: string, offset: number): string =>
  text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);

const getIndent = (text: string, { offset }: Node): string => getLinePrefix(text, offset).match(/^[ \t]*/)?.[0] ?? "";

const getLineTerminator = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

const serializeValue = (text: string, value: unknown, indent: string): string =>
  JSON.stringify(value, null, INDENT).replaceAll("\n", getLineTerminator(text) + indent);

function findCommaOffset(text: string, member: Node): number | undefined {
  const match = NEXT_COMMA.exec(text.slice(getEndOffset(member)));
  return match ? getEndOffset(member) + match[0].length - 1 : undefined;
}

const deleteCharacter = (text: string, offset: number | undefined): string =>
  offset === undefined ? text : text.slice(0, offset) + text.slice(offset + 1);

/** Removes a property or an array element with one comma, and its line if nothing else is on it. */
function removeMember(text: string, member: Node): string {
  const commaOffset = findCommaOffset(text, member);
  const previous = member.parent?.children?.findLast(({ offset }) => offset < member.offset);
  const before = text.slice(0, member.offset);
  const after = deleteCharacter(text, commaOffset).slice(getEndOffset(member));
  const isOnOwnLine = !getLinePrefix(text, member.offset).trim() && /^[ \t]*\r?\n/.test(after);
  const result = isOnOwnLine ? before.replace(/[ \t]*$/, "") + after.slice(after.indexOf("\n") + 1) : before + after;
  return commaOffset === undefined && previous ? deleteCharacter(result, findCommaOffset(text, previous)) : result;
}

/** Adds a last member to `container`. It gets a trailing comma if the previous last member has one. */
function appendMember(text: string, container: Node, key: string | number, value: unknown): string {
  const lastMember = container.children?.at(-1);
  const hasTrailingComma = lastMember && findCommaOffset(text, lastMember) !== undefined;
  const outerIndent = getIndent(text, container);
  const isOnOwnLine = lastMember && !getLinePrefix(text, lastMember.offset).trim();
  const indent = isOnOwnLine ? getIndent(text, lastMember) : outerIndent + INDENT;
  const label = container.type === "object" ? `${JSON.stringify(key)}: ` : "";
  const closingOffset = getEndOffset(container) - 1;
  const separatorOffset = lastMember ? getEndOffset(lastMember) : container.offset + 1;
  const separator = lastMember && !hasTrailingComma ? "," : "";
  return [
    text.slice(0, separatorOffset) + separator + text.slice(separatorOffset, closingOffset).trimEnd(),
    indent + label + serializeValue(text, value, indent) + (hasTrailingComma ? "," : ""),
    outerIndent + text.slice(closingOffset),
  ].join(getLineTerminator(text));
}

/** Returns the keys to update one by one, or undefined if `node` and `value` are not containers of the same type. */
function listMemberKeys(node: Node, value: unknown): JSONPath | undefined {
  if (node.type === "array" && Array.isArray(value)) {
    const surplusIndexes = [...(node.children ?? []).keys()].slice(value.length);
    return [...surplusIndexes.reverse(), ...value.keys()];
  }
  if (node.type !== "object" || !value || typeof value !== "object" || Array.isArray(value)) return undefined;
  return [...new Set([...Object.keys(value), ...Object.keys(getNodeValue(node))])];
}

/** Returns `text` with `value` at `path`, creating missing parent objects. Undefined removes the member. */
export function setJsoncValue(text: string, path: JSONPath, value: unknown): string {
  const tree = parseSyntaxTree(text);
  if (!tree) return setJsoncValue(`${text.trim() && text.trimEnd() + getLineTerminator(text)}{}\n`, path, value);
  const node = findNodeAtLocation(tree, path);
  if (value === undefined)
    return node ? removeMember(text, node.parent?.type === "property" ? node.parent : node) : text;
  if (!node) {
    const [parentPath, key = ""] = [path.slice(0, -1), path.at(-1)];
    const parent = findNodeAtLocation(tree, parentPath);
    return parent?.children
      ? appendMember(text, parent, key, value)
      : setJsoncValue(text, parentPath, { [key]: value });
  }
  const keys = listMemberKeys(node, value);
  if (keys) {
    const members = new Map(Object.entries(value as object));
    return keys.reduce<string>((result, key) => setJsoncValue(result, [...path, key], members.get(String(key))), text);
  }
  if (getNodeValue(node) === value) return text;
  return (
    text.slice(0, node.offset) + serializeValue(text, value, getIndent(text, node)) + text.slice(getEndOffset(node))
  );
}
