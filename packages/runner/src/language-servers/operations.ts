// The RPC operations that query a language server on behalf of the model or the editor.
import { join } from "node:path";
import { AppError, type EditorDiagnostic, type TextPosition } from "@glassbox/protocol";
import type {
  ChangeAuthor,
  LanguageServerOperations,
  RenamePlan,
  RpcOptions,
  RpcParams,
} from "@glassbox/runner-protocol";
import pTimeout from "p-timeout";
import type { ChangeOptions } from "../files/change.ts";
import { resolvePath } from "../paths/resolve.ts";
import { loadTextFile } from "../text/text-file.ts";
import { type Position, Severity } from "./messages.ts";
import type { LanguageServerPool, ServerSession } from "./pool.ts";
import { toSymbolLocation } from "./positions.ts";
import { applyRenamePlan, requestRenamePlan } from "./rename.ts";
import type { SearchConfig } from "./source-files.ts";
import { listReferences, requestLocations, resolveSymbol } from "./symbols.ts";

const QUERY_TIMEOUT_MS = 90_000;
const MAX_DIAGNOSTIC_COUNT = 500;

type Query<Result> = (session: ServerSession, path: string, signal: AbortSignal) => Promise<Result>;

/** Caches a result that arrives after its caller's timeout, for the next query with the same `key`. */
function cacheLateResult<Result>(key: unknown[], query: Query<Result>, isDryRun?: boolean): Query<Result> {
  return async (session, path, signal) => {
    const cacheKey = JSON.stringify([path, ...key]);
    const result = session.resultCache.getOrInsertComputed(cacheKey, () => query(session, path, signal));
    const [{ status }] = await Promise.allSettled([result]);
    // The call that follows a dry run needs the same result.
    if (!signal.aborted && !(isDryRun && status === "fulfilled")) session.resultCache.delete(cacheKey);
    return result as Promise<Result>;
  };
}

const toTextPosition = ({ line, character }: Position): TextPosition => ({ line: line + 1, column: character });

export function createLanguageServerOperations(
  config: SearchConfig,
  pool: LanguageServerPool,
  createChangeOptions: (author: ChangeAuthor, options: RpcOptions) => ChangeOptions,
): LanguageServerOperations {
  const { root } = config;

  /** `query` gets the normalized path, and a signal that aborts after `waitMs`. The timeout does not cancel it. */
  async function runQuery<Result>(
    { path: requestedPath, servers, waitMs = QUERY_TIMEOUT_MS }: RpcParams["findLanguageServer"] & { waitMs?: number },
    { signal }: RpcOptions = {},
    query: Query<Result>,
  ): Promise<Result> {
    const { path } = loadTextFile(resolvePath(root, requestedPath));
    const controller = new AbortController();
    async function queryServer(): Promise<Result> {
      const target = await pool.findTarget(path, servers, true);
      if (!target) throw new AppError("language_server_unavailable", { path });
      if (!target.isInstalled) throw new AppError("language_server_missing", { name: target.definition.name });
      return pool.withSession(target, (session) => query(session, path, controller.signal), { rescans: true });
    }
    const message = new AppError("language_server_busy", { path });
    return pTimeout(queryServer(), { milliseconds: waitMs, message, signal }).finally(() => controller.abort());
  }

  function planRename(params: RpcParams["renameSymbol"], options: RpcOptions): Promise<RenamePlan> {
    const { line, symbol, newName } = params;
    const query: Query<RenamePlan> = async (session, path) =>
      requestRenamePlan(root, session, await resolveSymbol(config, session, { line, symbol, path }), newName);
    return runQuery(params, options, cacheLateResult([line, symbol, newName], query, options.dryRun));
  }

  return {
    async findLanguageServer({ path, servers }) {
      const target = await pool.findTarget(resolvePath(root, path).path, servers, true);
      if (!target) return null;
      const { name, needsNetwork } = target.definition;
      return { name, isInstalled: target.isInstalled, needsNetwork };
    },

    async warmTypeServer({ path, servers }) {
      async function startServer(): Promise<void> {
        const target = await pool.findTarget(path, servers);
        if (!target?.isInstalled) return;
        await pool.withSession(target, async ({ client, isColdStart, openFile }) => {
          await openFile(path);
          if (isColdStart) await client.getDiagnostics(join(root, path));
        });
      }
      // The first query that needs the server reports its failure.
      startServer().catch(() => {});
      return null;
    },

    getDocumentDiagnostics: (params, options) =>
      runQuery(params, options, async ({ client, overrideFile }, path, signal) => {
        signal.throwIfAborted();
        await overrideFile(path, params.content);
        return (await client.getDiagnostics(join(root, path))).slice(0, MAX_DIAGNOSTIC_COUNT).map(
          ({ range, severity, message }): EditorDiagnostic => ({
            start: toTextPosition(range.start),
            end: toTextPosition(range.end),
            severity: severity === Severity.error ? "error" : "warning",
            message,
          }),
        );
      }),

    findDefinitions: (params, options) =>
      runQuery(params, options, async (session, path, signal) => {
        signal.throwIfAborted();
        await session.overrideFile(path, params.content);
        const position = { line: params.position.line - 1, character: params.position.column };
        const locations = await requestLocations(root, session, "definition", { path, position });
        return locations.map((location) => toSymbolLocation(root, location));
      }),

    async findReferences(params, options) {
      const { line, symbol } = params;
      const query = cacheLateResult([line, symbol], async (session, path) => {
        const resolved = await resolveSymbol(config, session, { line, symbol, path });
        return { ...resolved, references: await requestLocations(root, session, "references", resolved) };
      });
      const { definitions, references } = await runQuery(params, options, query);
      return listReferences(root, definitions, references);
    },

    async renameSymbol(params, options = {}) {
      const plan = params.plan ?? (await planRename(params, options));
      const result = await applyRenamePlan(config, plan, createChangeOptions(params, options));
      return options.dryRun ? { ...result, plan } : result;
    },
  };
}
