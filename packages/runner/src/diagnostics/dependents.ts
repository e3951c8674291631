// Finds the files that a change can break, in any language: those that mention a symbol that the change touched.
import { join } from "node:path";
import { type DocumentSymbol, DocumentSymbols } from "../language-servers/messages.ts";
import type { ServerSession } from "../language-servers/pool.ts";
import { createOffsetMapper } from "../language-servers/positions.ts";
import { findMentions, IDENTIFIER, type SearchConfig } from "../language-servers/source-files.ts";
import { measureCommonAffixes } from "../text/edit.ts";

const MAX_DEPENDENT_COUNT = 40;
/** Method, constructor and function. Their children are local. */
const FUNCTION_KINDS = [6, 9, 12];

const listIdentifiers = (text: string): Set<string> => new Set(text.match(IDENTIFIER));

/** Returns the names of the symbols that overlap the range in which `text` differs from `originalText`. */
function listEditedNames(symbols: DocumentSymbol[], originalText: string, text: string): string[] {
  const { prefixLength, suffixLength } = measureCommonAffixes(originalText, text);
  const toOffset = createOffsetMapper(text);
  function collectNames({ name, kind, range, selectionRange, children }: DocumentSymbol): string[] {
    if (range && (toOffset(range.end) < prefixLength || toOffset(range.start) > text.length - suffixLength)) return [];
    // `name` can include a receiver or parameter types.
    const source = selectionRange ? text.slice(toOffset(selectionRange.start), toOffset(selectionRange.end)) : name;
    return [
      ...listIdentifiers(source),
      ...(FUNCTION_KINDS.includes(kind) ? [] : (children ?? []).flatMap(collectNames)),
    ];
  }
  return symbols.flatMap(collectNames);
}

export async function findSymbolDependents(
  config: SearchConfig,
  { client, definition, openFile }: ServerSession,
  path: string,
  originalText = "",
): Promise<string[]> {
  const text = (await openFile(path)) ?? "";
  // A server need not support this request.
  const response = text && (await client.queryDocument("documentSymbol", join(config.root, path)).catch(() => null));
  const editedNames = listEditedNames(DocumentSymbols.parse(response || null), originalText, text);
  const removedNames = listIdentifiers(originalText).difference(listIdentifiers(text));
  return (await findMentions(config, [...editedNames, ...removedNames], path, definition)).slice(
    0,
    MAX_DEPENDENT_COUNT,
  );
}
