// Code search in one checkout: by keywords, and also by embeddings if a model is configured.
import { type CodeSearchResult, getErrorMessage, isAppError } from "@glassbox/protocol";
import pTimeout from "p-timeout";
import { attachVectors, embedNextFiles } from "./embeddings.ts";
import type { RankedFile } from "./file-score.ts";
import type { IndexCaller } from "./index-client.ts";
import { createIndexer, type IndexerDependencies } from "./indexer.ts";
import { type ParsedQuery, parseQuery } from "./query.ts";
import { splitQuery } from "./query-expansion.ts";
import type { EmbeddedQuery } from "./ranking.ts";
import type { Embedder } from "./sources.ts";

const MAX_RESULT_COUNT = 8;
/** How long a search waits for indexing, and for embedding, before it uses what is there. */
const INDEXING_TIMEOUT_MS = 15_000;
const EMBEDDING_TIMEOUT_MS = 3000;
/** While more files than this lack vectors, a search that matches keywords waits for neither them nor the model. */
const MAX_AWAITED_EMBEDDING_COUNT = 10;
const INCOMPLETE_EMBEDDINGS_NOTE = "The embeddings are still being built, so some files were matched only by keywords.";
/** A checkout with fewer paths is indexed quickly enough to wait until it is first searched. */
const MIN_PATHS_FOR_BACKGROUND_INDEXING = 300;

export interface SearchIndex {
  /** `notes` tell the model why the results may be incomplete. */
  search(query: string): Promise<{ found: CodeSearchResult[]; notes: string[] }>;
  /** Builds the index ahead of the first search, pausing while tool calls run. */
  prepare(): Promise<void>;
}

export interface SearchIndexDependencies extends IndexerDependencies {
  /** Resolves to undefined if no embeddings model is configured. */
  getEmbedder(): Promise<Embedder | undefined>;
}

/** Resolves to whether `task` finished in time. It keeps running either way. */
async function waitWithTimeout(task: Promise<void>, milliseconds: number): Promise<boolean> {
  return (
    (await pTimeout(
      task.then(() => true),
      { milliseconds, message: false },
    )) ?? false
  );
}

function toSearchResult({ path, chunks }: RankedFile): Omit<CodeSearchResult, "rows"> {
  const [best = { line: 1, endLine: 1, name: "" }, ...others] = chunks.map(([line, endLine, name]) => ({
    line,
    endLine,
    name,
  }));
  return { path, ...best, others: others.filter(({ name }) => !name || name !== best.name) };
}

export function createSearchIndex(dependencies: SearchIndexDependencies): SearchIndex {
  const { snapshots, getRunner, getEmbedder } = dependencies;
  const indexer = createIndexer(dependencies);
  let activeEmbedding: { startedAt: number; completion: Promise<void> } | undefined;
  let hasEmbeddingFailed = false;

  // The worker deletes a corrupt index, so after any failure the indexer must reload what the index contains.
  const callIndex: IndexCaller = (name, ...args) =>
    dependencies.callIndex(name, ...args).catch((error: unknown) => {
      indexer.reset();
      throw error;
    });

  async function embedPendingFiles(embedder: Embedder): Promise<void> {
    try {
      await indexer.waitWhileBusy();
      while (await embedNextFiles(callIndex, getRunner, embedder)) {
        hasEmbeddingFailed = false;
        await indexer.waitWhileBusy();
      }
    } catch (error) {
      hasEmbeddingFailed = true;
      throw error;
    }
  }

  function updateVectors(embedder: Embedder): Promise<void> {
    activeEmbedding ??= {
      startedAt: performance.now(),
      completion: embedPendingFiles(embedder).finally(() => {
        activeEmbedding = undefined;
      }),
    };
    return activeEmbedding.completion;
  }

  /** Returns no files unless many lack vectors. After a failure it returns none, so that the search reports it. */
  async function rankWhileEmbedding(embedder: Embedder, query: ParsedQuery): Promise<RankedFile[]> {
    if (hasEmbeddingFailed) return [];
    const files = await callIndex("listUnembeddedFiles", embedder.modelId, MAX_AWAITED_EMBEDDING_COUNT + 1);
    if (files.length <= MAX_AWAITED_EMBEDDING_COUNT) return [];
    const ranking = await callIndex("rankFiles", query);
    if (ranking.length) updateVectors(embedder).catch(() => {});
    return ranking;
  }

  async function embedQuery(embedder: Embedder, query: ParsedQuery, notes: string[]): Promise<EmbeddedQuery> {
    const { modelId, isStatic } = embedder;
    // This comes first, so that the time to load a static model does not count against the timeout.
    const [values = []] = await embedder.embedTexts([query.text]);
    const words = isStatic ? await attachVectors(embedder, splitQuery(query.untranslatedText)) : [];
    // The timeout counts from the start of the update, so that a long one does not delay every search.
    const elapsedMs = performance.now() - (activeEmbedding?.startedAt ?? performance.now());
    const isComplete = await waitWithTimeout(updateVectors(embedder), Math.max(1, EMBEDDING_TIMEOUT_MS - elapsedMs));
    if (!isComplete) notes.push(INCOMPLETE_EMBEDDINGS_NOTE);
    return { modelId, isStatic, values, words };
  }

  async function rankFiles(query: ParsedQuery, notes: string[]): Promise<RankedFile[]> {
    try {
      const embedder = await getEmbedder();
      const ranking = embedder ? await rankWhileEmbedding(embedder, query) : [];
      if (!ranking.length)
        return await callIndex("rankFiles", query, embedder && (await embedQuery(embedder, query, notes)));
      notes.push(INCOMPLETE_EMBEDDINGS_NOTE);
      return ranking;
    } catch (error) {
      if (isAppError(error, "search_index_corrupt")) throw error;
      notes.push(
        `Only keywords were matched, because the embeddings model failed: ${getErrorMessage(error).split("\n")[0]}`,
      );
      return callIndex("rankFiles", query);
    }
  }

  return {
    async search(text) {
      using _suspension = indexer.suspendPauses();
      const notes: string[] = [];
      const query = parseQuery(text);
      const { terms } = query;
      const isUpdated = await waitWithTimeout(indexer.updateForSearch(terms), INDEXING_TIMEOUT_MS);
      if (!isUpdated || indexer.countPendingFiles())
        notes.push(`The index is still being built: ${indexer.countPendingFiles()} files are not indexed yet.`);
      const results = (await rankFiles(query, notes)).slice(0, MAX_RESULT_COUNT).map(toSearchResult);
      const excerpts = await (await getRunner()).readChunks({ chunks: results, terms });
      const matches = results.map((result, index) => ({ ...result, rows: excerpts[index] ?? [] }));
      // A file that has been ignored since it was indexed has no excerpt.
      return { found: matches.filter(({ rows }) => rows.length), notes };
    },

    async prepare() {
      indexer.invalidateFileList();
      const embedder = await getEmbedder();
      if (!embedder && (await snapshots.getSnapshot()).countPaths() < MIN_PATHS_FOR_BACKGROUND_INDEXING) return;
      // Embedding nothing loads a static model, so that the first search does not wait for it.
      await Promise.all([indexer.update(), embedder?.embedTexts([])]);
      if (embedder) await updateVectors(embedder);
    },
  };
}
