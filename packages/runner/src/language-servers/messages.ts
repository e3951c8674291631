// The parts of the Language Server Protocol's messages that Glassbox reads.
import { z } from "zod";

export const Severity = { error: 1, warning: 2, hint: 4 };

/** Both numbers start at 0. `character` counts UTF-16 code units. */
const Position = z.object({ line: z.int(), character: z.int() });
export type Position = z.infer<typeof Position>;

const Range = z.object({ start: Position, end: Position });
export type Range = z.infer<typeof Range>;

const coerceToArray = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item));

const LspDiagnostic = z.object({ range: Range, severity: z.number().optional(), message: z.string() });
export type LspDiagnostic = z.infer<typeof LspDiagnostic>;

export const DiagnosticReport = z.object({ items: coerceToArray(LspDiagnostic) });

export const PublishedDiagnostics = z.object({
  uri: z.string(),
  version: z.int().nullish(),
  diagnostics: coerceToArray(LspDiagnostic),
});

const Location = z.object({ uri: z.string(), range: Range });
export type Location = z.infer<typeof Location>;

const LocationLink = z
  .object({ targetUri: z.string(), targetSelectionRange: Range })
  .transform((link): Location => ({ uri: link.targetUri, range: link.targetSelectionRange }));

export const Locations = coerceToArray(z.union([Location, LocationLink]));

const DocumentSymbol = z.object({
  name: z.string(),
  kind: z.int(),
  range: Range.optional(),
  selectionRange: Range.optional(),
  get children() {
    return z.array(DocumentSymbol).nullish();
  },
});
export type DocumentSymbol = z.infer<typeof DocumentSymbol>;
export const DocumentSymbols = coerceToArray(DocumentSymbol);

const TextEdit = z.object({ range: Range, newText: z.string() });
export type TextEdit = z.infer<typeof TextEdit>;

export const WorkspaceEdit = z
  .object({
    changes: z.record(z.string(), z.array(TextEdit)).nullish(),
    documentChanges: coerceToArray(
      z.union([
        z.object({ textDocument: z.object({ uri: z.string() }), edits: z.array(TextEdit) }),
        z.object({ kind: z.literal("rename"), oldUri: z.string(), newUri: z.string() }),
        z.object({ kind: z.enum(["create", "delete"]) }),
      ]),
    ).optional(),
  })
  .nullable();
export type WorkspaceEdit = z.infer<typeof WorkspaceEdit>;
