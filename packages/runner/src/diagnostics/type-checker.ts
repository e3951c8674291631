// Finds the type errors that an author introduced, in the changed files and in the files that depend on them.
import { extname, join } from "node:path";
import type { ServerSettings } from "../language-servers/definitions/index.ts";
import { Severity } from "../language-servers/messages.ts";
import type { LanguageServerPool, ServerSession, ServerTarget } from "../language-servers/pool.ts";
import type { SearchConfig } from "../language-servers/source-files.ts";
import { readSourceText } from "../projects/lookup.ts";
import { type AuthorState, type ErrorWithSource, type LineError, setErrors } from "./author-state.ts";
import { findSymbolDependents } from "./dependents.ts";
import { getImportName } from "./importers.ts";

const MISSING_IMPORT_ERROR = /^(Cannot find module|Import ".*" could not be resolved)/;

/** The files for which one server is responsible. */
interface ServerGroup {
  target: ServerTarget;
  paths: string[];
}

interface TypeCheck {
  author: AuthorState;
  /** The files whose dependents must be checked too. */
  changedPaths: Set<string>;
  settings: ServerSettings | undefined;
}

export interface TypeChecker {
  /** Omits the files for which no server is responsible. */
  groupByServer(paths: Iterable<string>, settings?: ServerSettings): Promise<ServerGroup[]>;
  /** Updates `check.author.typeErrors`. */
  checkGroup(group: ServerGroup, check: TypeCheck): Promise<void>;
  getLastDurationMs(target: ServerTarget): number;
}

/**
 * Each baseline error cancels one error with the same message or, because a message changes with the types that it
 * names, with the same source line.
 */
function subtractBaseline(errors: ErrorWithSource[], baseline: ErrorWithSource[]): LineError[] {
  const unmatched = new Set(baseline);
  function consumeMatch(error: ErrorWithSource, field: "message" | "sourceLine"): boolean {
    const match = unmatched.values().find((candidate) => candidate[field] === error[field]);
    return match !== undefined && unmatched.delete(match);
  }
  return errors
    .filter((error) => !consumeMatch(error, "message"))
    .filter((error) => !consumeMatch(error, "sourceLine"));
}

/** The server must have `text` as the content of `path`. */
async function fetchErrors(
  root: string,
  { client }: ServerSession,
  path: string,
  text = "",
): Promise<ErrorWithSource[]> {
  const errors = (await client.getDiagnostics(join(root, path))).filter(({ severity }) => severity === Severity.error);
  const lines = errors.length ? text.split("\n") : [];
  return errors.map(({ range: { start }, message }) => ({
    line: start.line + 1,
    message,
    sourceLine: lines[start.line]?.trim(),
  }));
}

/** Records the errors that `paths` had before the author's changes, by temporarily giving the server the originals. */
async function recordBaseline(
  root: string,
  session: ServerSession,
  author: AuthorState,
  paths: string[],
): Promise<void> {
  const { originalTexts, baselineErrors, movedPaths } = author;
  const originals = [...originalTexts].filter(([path]) => Object.hasOwn(session.definition.languages, extname(path)));
  for (const [path, text = ""] of originals) await session.overrideFile(path, text);
  for (const path of paths) {
    const errors = await fetchErrors(root, session, path, originalTexts.get(path) ?? readSourceText(root, path));
    // The relative imports that a move breaks are the author's errors.
    baselineErrors.set(
      path,
      errors.filter(({ message }) => !(movedPaths.has(path) && MISSING_IMPORT_ERROR.test(message))),
    );
  }
  for (const [path] of originals) await session.openFile(path);
}

/** Updates `author.typeErrors` for `paths`, all of which the session's server is responsible for. */
async function checkFiles(root: string, session: ServerSession, author: AuthorState, paths: string[]): Promise<void> {
  const { originalTexts, baselineErrors, syntaxErrors, typeErrors } = author;
  const texts = new Map<string, string | undefined>();
  // Opening a document can make a server discard what it has computed, so all are opened first.
  for (const path of paths) texts.set(path, syntaxErrors.has(path) ? undefined : await session.openFile(path));
  const currentErrors = new Map<string, ErrorWithSource[]>();
  for (const [path, text] of texts)
    currentErrors.set(path, text === undefined ? [] : await fetchErrors(root, session, path, text));
  const isCreated = (path: string): boolean => originalTexts.has(path) && originalTexts.get(path) === undefined;
  const pathsWithoutBaseline = paths.filter(
    (path) => currentErrors.get(path)?.length && !isCreated(path) && !baselineErrors.has(path),
  );
  if (pathsWithoutBaseline.length) await recordBaseline(root, session, author, pathsWithoutBaseline);
  for (const [path, errors] of currentErrors)
    setErrors(typeErrors, path, subtractBaseline(errors, baselineErrors.get(path) ?? []));
}

export function createTypeChecker(config: SearchConfig, pool: LanguageServerPool): TypeChecker {
  const { root } = config;
  /** For each server, the duration of the last check that did not have to start it. */
  const durationsMs = new Map<string, number>();

  /** A search for importers is cached, so the result is supplemented with the files that the author has changed. */
  async function listDependents(session: ServerSession, author: AuthorState, paths: string[]): Promise<string[]> {
    const { importersByPath, originalTexts } = author;
    const { findImporters } = session.definition;
    if (!paths.length) return [];
    if (!findImporters) {
      const dependents: string[] = [];
      for (const path of paths)
        dependents.push(...(await findSymbolDependents(config, session, path, originalTexts.get(path))));
      return dependents;
    }
    const uncachedPaths = paths.filter((path) => !importersByPath.has(path));
    for (const [path, importers] of await findImporters(config, uncachedPaths)) importersByPath.set(path, importers);
    const importNames = paths.map(getImportName);
    const changedImporters = originalTexts.keys().filter((changedPath) => {
      const text = readSourceText(root, changedPath);
      return importNames.some((importName) => text?.includes(importName));
    });
    return [...paths.flatMap((path) => importersByPath.get(path) ?? []), ...changedImporters];
  }

  async function groupByServer(paths: Iterable<string>, settings?: ServerSettings): Promise<ServerGroup[]> {
    const groups = new Map<string, ServerGroup>();
    for (const path of new Set(paths)) {
      const target = await pool.findTarget(path, settings);
      if (target) groups.getOrInsert(target.key, { target, paths: [] }).paths.push(path);
    }
    return [...groups.values()];
  }

  return {
    groupByServer,
    getLastDurationMs: ({ key }) => durationsMs.get(key) ?? 0,

    async checkGroup({ target, paths }, { author, changedPaths, settings }) {
      let startTime: number | undefined;
      const dependents = await pool.withSession(target, async (session) => {
        if (!session.isColdStart) startTime = performance.now();
        await checkFiles(root, session, author, paths);
        const editedPaths = paths.filter((path) => changedPaths.has(path));
        return new Set(await listDependents(session, author, editedPaths)).difference(new Set(paths));
      });
      for (const group of await groupByServer(dependents, settings))
        if (group.target.isInstalled)
          await pool.withSession(group.target, (session) => checkFiles(root, session, author, group.paths));
      if (startTime !== undefined) durationsMs.set(target.key, performance.now() - startTime);
    },
  };
}
