// Errors in reading documents, and in reading and editing notebooks.
import { defineError } from "./definition.ts";

export const DOCUMENT_ERRORS = {
  document_damaged: defineError(
    "invalid",
    ({ path, reason }: { path: string; reason: string }) =>
      `${path} is damaged, or is not in the format that its name says (${reason}). Another copy is needed.`,
  ),
  document_encrypted: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is encrypted. A copy without a password is needed.`,
  ),
  document_has_no_text: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} has no text: it is blank, or consists of scanned images. Use OCR, or convert its pages to image files.`,
  ),
  document_legacy_word: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is in the format of Word 97-2003, which cannot be read. Save it as .docx.`,
  ),
  document_too_large: defineError(
    "invalid",
    ({ path, size, maxSize }: { path: string; size: string; maxSize: string }) =>
      `${path} is too large to read: it is ${size}, and the limit is ${maxSize}. Extract a part with a command.`,
  ),
  document_content_too_large: defineError(
    "invalid",
    ({ path }: { path: string }) => `${path} is too large to read once decompressed. Extract a part with a command.`,
  ),
  document_parse_timeout: defineError(
    "failed",
    ({ path }: { path: string }) => `Parsing ${path} timed out. Extract a part with a command.`,
  ),
  notebook_damaged: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} is damaged, or is not a notebook of format 4. To see its JSON, read it with encoding UTF-8.`,
  ),
  notebook_edit_outside_cells: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `The edit would change text of ${path} that is not a cell's source, so nothing was changed. Outputs cannot be edited, and each cell starts with a line such as [Cell: code].`,
  ),
  notebook_would_be_invalid: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `${path} would no longer be a valid notebook, so nothing was changed. Use edit_file with a cell's text as read_file shows it.`,
  ),
};
