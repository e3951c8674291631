// Reports the errors that an author's changes introduced: the current errors, minus those that the files had before.
import type { FileDiagnostic, RunnerApi, RunnerConfig } from "@glassbox/runner-protocol";
import { LRUCache } from "lru-cache";
import pTimeout from "p-timeout";
import { createTreeReader } from "../code/grammars.ts";
import { findServerDefinition, type ServerSettings } from "../language-servers/definitions/index.ts";
import type { LanguageServerPool, ServerTarget } from "../language-servers/pool.ts";
import { MAX_SOURCE_LENGTH, readSourceText } from "../projects/lookup.ts";
import { type AuthorState, createAuthorState, type LineError, setErrors } from "./author-state.ts";
import { findPython } from "./python.ts";
import { findSyntaxError, hasSyntaxChecker } from "./syntax.ts";
import { createTypeChecker } from "./type-checker.ts";

/** How long to wait for a type check if the previous one took longer than the caller's `waitMs`, or is overdue. */
const SLOW_CHECK_WAIT_MS = 100;
const MAX_MESSAGE_LENGTH = 500;
const MAX_AUTHOR_COUNT = 50;

export interface DiagnosticsService extends Pick<RunnerApi, "getDiagnostics"> {
  /** Records that an author changed `path`, which had `previousText`. `movedFrom` is its previous path, if any. */
  recordChange(authorId: string, path: string, previousText: string | undefined, movedFrom?: string): void;
}

const toDiagnostics = (kind: FileDiagnostic["kind"], errorsByPath: Map<string, LineError[]>): FileDiagnostic[] =>
  [...errorsByPath].flatMap(([path, errors]) =>
    errors.map(({ line, message }) => ({ kind, path, line, message: message.slice(0, MAX_MESSAGE_LENGTH) })),
  );

/** A file with a syntax error is not type-checked. */
const isTypeCheckDue = ({ extraPaths, pendingTypePaths, syntaxErrors }: AuthorState): boolean =>
  extraPaths.size > 0 || pendingTypePaths.values().some((path) => !syntaxErrors.has(path));

export function createDiagnosticsService(config: RunnerConfig, pool: LanguageServerPool): DiagnosticsService {
  const { root, programDirectory, isSandboxed } = config;
  const authors = new LRUCache<string, AuthorState>({ max: MAX_AUTHOR_COUNT });
  const typeChecker = createTypeChecker(config, pool);
  const readTree = createTreeReader(programDirectory);

  /** Starts to check the files that are due. `onGroup` is called for each server that this involves. */
  function startTypeCheck(
    author: AuthorState,
    settings: ServerSettings | undefined,
    onGroup: (target: ServerTarget) => void,
  ): void {
    const { pendingTypePaths, retriedPaths, extraPaths, syntaxErrors, typeErrors, runningChecks } = author;
    const changedPaths = pendingTypePaths.difference(syntaxErrors);
    const paths = [...changedPaths, ...typeErrors.keys(), ...extraPaths];
    for (const path of changedPaths) pendingTypePaths.delete(path);
    extraPaths.clear();

    /** A server can be stopped during a check, whose files would then count as free of errors. */
    function scheduleRetry(groupPaths: string[]): void {
      for (const path of changedPaths.intersection(new Set(groupPaths)).difference(retriedPaths)) {
        retriedPaths.add(path);
        pendingTypePaths.add(path);
      }
    }

    async function checkTypes(): Promise<void> {
      const groups = await typeChecker.groupByServer(paths, settings);
      const servedPaths = new Set(groups.flatMap((group) => group.paths));
      for (const path of paths) if (!servedPaths.has(path)) typeErrors.delete(path);
      const checks = groups.map(async (group) => {
        onGroup(group.target);
        if (group.target.isInstalled)
          await typeChecker
            .checkGroup(group, { author, changedPaths, settings })
            .catch(() => scheduleRetry(group.paths));
        else author.missingServer = group.target.definition.name;
      });
      await Promise.allSettled(checks);
    }
    // Diagnostics are advisory, so no operation fails with a server. The next check starts it again.
    const check: Promise<void> = checkTypes()
      .catch(() => {})
      .finally(() => {
        runningChecks.delete(check);
        author.hasOverdueCheck &&= runningChecks.size > 0;
      });
    runningChecks.add(check);
  }

  async function checkSyntax({ originalTexts, syntaxErrors }: AuthorState, path: string): Promise<void> {
    const python = path.endsWith(".py") ? findPython(root, path, isSandboxed) : undefined;
    const findError = (text = ""): Promise<LineError | undefined> =>
      findSyntaxError(path, text, { root, python, readTree });
    const error = await findError(readSourceText(root, path));
    const isIntroduced = error && (syntaxErrors.has(path) || !(await findError(originalTexts.get(path))));
    setErrors(syntaxErrors, path, isIntroduced ? [error] : []);
  }

  return {
    async getDiagnostics(
      { authorId, includeTypes, waitMs, waitForSlowCheck, extraPaths = [], servers },
      { signal } = {},
    ) {
      const deadline = performance.now() + waitMs;
      const author = authors.get(authorId);
      if (!author) return { problems: [], pending: false };
      for (const path of extraPaths) author.extraPaths.add(path);
      for (const path of author.pendingTypePaths)
        if (!findServerDefinition(path, servers)) author.pendingTypePaths.delete(path);
      const syntaxPaths = new Set([...author.pendingSyntaxPaths, ...author.syntaxErrors.keys()]);
      author.pendingSyntaxPaths.clear();
      await Promise.all([...syntaxPaths].map((path) => checkSyntax(author, path)));
      const slowCheck = Promise.withResolvers<void>();
      function reduceTimeout(): void {
        if (!waitForSlowCheck) setTimeout(slowCheck.resolve, SLOW_CHECK_WAIT_MS);
      }
      if (author.hasOverdueCheck) reduceTimeout();
      if (includeTypes && (isTypeCheckDue(author) || (author.typeErrors.size && waitMs)))
        startTypeCheck(author, servers, (target) => {
          if (typeChecker.getLastDurationMs(target) > waitMs) reduceTimeout();
        });
      if (author.runningChecks.size && waitMs) {
        const milliseconds = Math.max(1, deadline - performance.now());
        const finished = Promise.race([Promise.all(author.runningChecks), slowCheck.promise]);
        await pTimeout(finished, { milliseconds, message: false, signal });
        author.hasOverdueCheck = author.runningChecks.size > 0;
      }
      return {
        problems: [...toDiagnostics("syntax", author.syntaxErrors), ...toDiagnostics("type", author.typeErrors)],
        pending: author.runningChecks.size > 0 || isTypeCheckDue(author),
        missingServer: author.missingServer,
      };
    },

    recordChange(authorId, path, previousText, movedFrom) {
      const author = authors.get(authorId) ?? createAuthorState();
      authors.set(authorId, author);
      pool.invalidatePath(path);
      if (previousText !== undefined && previousText.length > MAX_SOURCE_LENGTH) return;
      const { originalTexts } = author;
      if (!originalTexts.has(path)) {
        originalTexts.set(
          path,
          movedFrom && originalTexts.has(movedFrom) ? originalTexts.get(movedFrom) : previousText,
        );
        if (movedFrom) author.movedPaths.add(path);
      }
      if (hasSyntaxChecker(path)) author.pendingSyntaxPaths.add(path);
      if (isSandboxed) author.pendingTypePaths.add(path);
      author.retriedPaths.delete(path);
    },
  };
}
