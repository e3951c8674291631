// The operations that the index worker performs on one index.
import { extractTerms, type FileChunks } from "@glassbox/runner-protocol";
import type { FileVersion, IndexDatabase, IndexedFile, WordVector } from "./database.ts";
import type { RankedFile } from "./file-score.ts";
import type { ParsedQuery } from "./query.ts";
import { expandWords, extractVocabulary } from "./query-expansion.ts";
import { addSimilarities, type EmbeddedQuery, rankByTerms } from "./ranking.ts";

interface ChunkedFile extends FileVersion {
  chunks: FileChunks;
}

export interface IndexOperations
  extends Pick<IndexDatabase, "listFiles" | "purge" | "listUnembeddedFiles" | "saveVectors" | "saveWordVectors"> {
  updateFiles(files: ChunkedFile[], deletedPaths: string[]): Promise<void>;
  listUnembeddedWords(modelId: string, chunks: { path: string; text: string }[]): Promise<Omit<WordVector, "values">[]>;
  rankFiles(query: ParsedQuery, embedding?: EmbeddedQuery): Promise<RankedFile[]>;
}

function toIndexedFile({ path, signature, chunks }: ChunkedFile): IndexedFile & FileVersion {
  return {
    path,
    signature,
    pathTerms: extractTerms(path),
    // Only the last part of a qualified name counts: `Cart.total` is not a definition of `Cart`.
    nameTerms: chunks.map(({ name }) => extractTerms(name.slice(name.lastIndexOf(".") + 1))).join("\n"),
    bodyTerms: chunks.map(({ terms }) => terms).join("\n"),
    chunks: chunks.map(({ line, endLine, name }) => [line, endLine, name]),
  };
}

export function createIndexOperations(database: IndexDatabase): IndexOperations {
  return {
    listFiles: database.listFiles,
    purge: database.purge,
    listUnembeddedFiles: database.listUnembeddedFiles,
    saveVectors: database.saveVectors,
    saveWordVectors: database.saveWordVectors,
    updateFiles: (files, deletedPaths) => database.updateFiles(files.map(toIndexedFile), deletedPaths),
    listUnembeddedWords: (modelId, chunks) => database.filterUnembeddedWords(modelId, extractVocabulary(chunks)),
    async rankFiles(query, embedding) {
      if (!embedding) return rankByTerms(database, query, []);
      const ranking = await rankByTerms(
        database,
        query,
        await expandWords(database, embedding.modelId, embedding.words),
      );
      return addSimilarities(database, ranking, query.terms, embedding);
    },
  };
}
