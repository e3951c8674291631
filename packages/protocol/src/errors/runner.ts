import { DOCUMENT_ERRORS } from "./documents.ts";
import { RUNNER_EDIT_ERRORS } from "./runner-edits.ts";
import { RUNNER_FILE_ERRORS } from "./runner-files.ts";

export type { ClosestLines } from "./runner-edits.ts";
export { DOCUMENT_ERRORS };

export const RUNNER_ERRORS = { ...RUNNER_FILE_ERRORS, ...RUNNER_EDIT_ERRORS, ...DOCUMENT_ERRORS };
