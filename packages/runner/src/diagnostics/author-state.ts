import type { Problem } from "@glassbox/protocol";

export type LineError = Omit<Problem, "path">;

/** An error with the trimmed text of its line. */
export type ErrorWithSource = LineError & { sourceLine?: string };

/** What is known about the changes of one author. Every key is a workspace path. */
export interface AuthorState {
  /** The text of each file before the author first changed it; undefined if the author created it. */
  originalTexts: Map<string, string | undefined>;
  /** Files whose original text comes from another path. */
  movedPaths: Set<string>;
  pendingSyntaxPaths: Set<string>;
  pendingTypePaths: Set<string>;
  /** Files whose type check has failed since their last change. Each is checked once more. */
  retriedPaths: Set<string>;
  /** Files that the caller has asked to include in the next type check. */
  extraPaths: Set<string>;
  importersByPath: Map<string, string[]>;
  /** The type errors that each file had before the author's changes. */
  baselineErrors: Map<string, ErrorWithSource[]>;
  /** These two contain only errors that the author introduced, and no empty list. */
  syntaxErrors: Map<string, LineError[]>;
  typeErrors: Map<string, LineError[]>;
  /** The type checks that are queued or running. None rejects. */
  runningChecks: Set<Promise<void>>;
  /** A caller has stopped waiting for one of `runningChecks`. */
  hasOverdueCheck?: boolean;
  /** A server that a changed file needs, and that is not installed. */
  missingServer?: string;
}

export const createAuthorState = (): AuthorState => ({
  originalTexts: new Map(),
  movedPaths: new Set(),
  pendingSyntaxPaths: new Set(),
  pendingTypePaths: new Set(),
  retriedPaths: new Set(),
  extraPaths: new Set(),
  importersByPath: new Map(),
  baselineErrors: new Map(),
  syntaxErrors: new Map(),
  typeErrors: new Map(),
  runningChecks: new Set(),
});

export function setErrors(errorsByPath: Map<string, LineError[]>, path: string, errors: LineError[]): void {
  if (errors.length) errorsByPath.set(path, errors);
  else errorsByPath.delete(path);
}
