// Finds the symbol that a tool call names, and its references.
import { join } from "node:path";
import { AppError, type FileMatches } from "@glassbox/protocol";
import type { RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { readSourceText } from "../projects/lookup.ts";
import { type Location, Locations, type Position } from "./messages.ts";
import type { ServerSession } from "./pool.ts";
import { createOffsetMapper, isProjectFile, resolveUri, toSymbolLocation } from "./positions.ts";
import { findMentions, IDENTIFIER, type SearchConfig } from "./source-files.ts";

const MAX_LISTED_REFERENCES = 100;
const MAX_LISTED_LINES = 10;
/** A longer line is omitted, since a part of it could be a part of a secret. */
const MAX_LINE_LENGTH = 500;
const MAX_OPENED_MENTIONS = 200;

export interface ResolvedSymbol {
  name: string;
  path: string;
  position: Position;
  definitions: Location[];
}

/** Omits the locations in files that the file tools cannot read. */
export async function requestLocations(
  root: string,
  { client }: ServerSession,
  method: "definition" | "references",
  { path, position }: Pick<ResolvedSymbol, "path" | "position">,
): Promise<Location[]> {
  const params = { position, ...(method === "references" && { context: { includeDeclaration: true } }) };
  const locations = Locations.parse(await client.queryDocument(method, join(root, path), params));
  return [...Map.groupBy(locations, ({ uri }) => uri)].flatMap(([uri, fileLocations]) => {
    const file = resolveUri(root, uri);
    return file.isExternal || readSourceText(root, file.path) !== undefined ? fileLocations : [];
  });
}

/** At a use of an imported name, a server can rename only the local alias, and search only that file's project. */
function moveToDefinition(root: string, symbol: ResolvedSymbol): ResolvedSymbol {
  for (const { uri, range } of symbol.definitions) {
    const file = resolveUri(root, uri);
    const text = (isProjectFile(file) && readSourceText(root, file.path)) || "";
    const toOffset = createOffsetMapper(text);
    if (text.slice(toOffset(range.start), toOffset(range.end)) === symbol.name)
      return { ...symbol, path: file.path, position: range.start };
  }
  return symbol;
}

export async function resolveSymbol(
  config: SearchConfig,
  session: ServerSession,
  { path, line, symbol }: RpcParams["findReferences"],
): Promise<ResolvedSymbol> {
  const lines = (await session.openFile(path))?.split(/\r\n?|\n/) ?? [];
  const { 0: name = symbol, index: nameOffset = 0 } = [...symbol.matchAll(IDENTIFIER)].at(-1) ?? {};
  // After a slash, the name is a segment of an import's path.
  const pattern = new RegExp(
    `(?<![\\p{ID_Continue}$]|["'][^\\s"']*/)${RegExp.escape(symbol)}(?![\\p{ID_Continue}$])`,
    "gu",
  );
  const findColumns = (text = ""): number[] => Array.from(text.matchAll(pattern), ({ index }) => index + nameOffset);
  const positions = findColumns(lines[line - 1]).map((character) => ({ line: line - 1, character }));
  const [firstPosition] = positions;
  if (!firstPosition) {
    const lineNumbers = lines.flatMap((text, index) => (findColumns(text).length ? index + 1 : []));
    const otherLines = lineNumbers.slice(0, MAX_LISTED_LINES).join(", ");
    throw new AppError("symbol_not_on_line", { symbol, path, line, otherLines });
  }
  // A server searches only the projects that it has loaded, and opening a file loads its project.
  const mentions = await findMentions(config, [name], path, session.definition);
  for (const mention of mentions.slice(0, MAX_OPENED_MENTIONS)) await session.openFile(mention);

  const symbolsByDefinition = new Map<string, ResolvedSymbol>();
  for (const position of positions) {
    const definitions = await requestLocations(config.root, session, "definition", { path, position });
    if (definitions.length)
      symbolsByDefinition.getOrInsert(JSON.stringify(definitions), { name, path, position, definitions });
  }
  if (symbolsByDefinition.size > 1) throw new AppError("symbol_ambiguous", { symbol, path, line });
  const [match = { name, path, position: firstPosition, definitions: [] }] = symbolsByDefinition.values();
  const resolved = moveToDefinition(config.root, match);
  await session.openFile(resolved.path);
  return resolved;
}

export function listReferences(
  root: string,
  definitionLocations: Location[],
  referenceLocations: Location[],
): RpcResult<"findReferences"> {
  const locations = [...definitionLocations, ...referenceLocations]
    .map((location) => ({ ...toSymbolLocation(root, location), range: location.range }))
    .filter(({ isExternal }) => !isExternal);
  const references = [
    ...new Map(locations.map((location) => [`${location.line} ${location.path}`, location])).values(),
  ];
  const byPath = Map.groupBy(references.slice(0, MAX_LISTED_REFERENCES), ({ path }) => path);
  const files = [...byPath].map(([path, fileReferences]): FileMatches => {
    const lines = readSourceText(root, path)?.split(/\r\n?|\n/) ?? [];
    const hits = fileReferences.map(({ line, range: { start, end } }) => {
      const text = lines[line - 1] ?? "";
      if (text.length > MAX_LINE_LENGTH) return { line, text: "[...]", start: 0, end: 0 };
      return { line, text, start: start.character, end: end.line === start.line ? end.character : text.length };
    });
    return { path, hits: hits.sort((a, b) => a.line - b.line), more: false };
  });
  const definitions = definitionLocations.map((location) => toSymbolLocation(root, location));
  return { definitions, files, referenceCount: references.length };
}
