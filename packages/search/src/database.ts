// The search index of one checkout. It is derived from the files, so it is rebuilt instead of migrated or repaired.
import { rmSync } from "node:fs";
import { isCorruptionError, openDatabase } from "@glassbox/store";
import { type Kysely, type RawBuilder, sql } from "kysely";
import { computeCosineSimilarity, encodeVector, type Vector } from "./vectors.ts";

/** A range of lines, from 1 and inclusive. `name` is empty if the range is not a definition. */
export type ChunkRange = [line: number, endLine: number, name: string];

export interface FileVersion {
  path: string;
  /** Changes whenever the file's content does. */
  signature: string;
}

/** Terms are separated by spaces. `nameTerms` and `bodyTerms` have one line for each of `chunks`. */
export interface IndexedFile {
  path: string;
  pathTerms: string;
  nameTerms: string;
  bodyTerms: string;
  chunks: ChunkRange[];
}

export interface ScoredPath {
  path: string;
  score: number;
}

interface ChunkVector {
  path: string;
  chunkIndex: number;
  values: Vector;
}

export interface WordVector {
  text: string;
  /** The stem under which `text` is indexed. */
  term: string;
  values: Vector;
}

interface VectorMatch {
  path: string;
  chunks: ChunkRange[];
  chunkIndex: number;
  similarity: number;
}

export interface IndexDatabase {
  listFiles(): Promise<FileVersion[]>;
  /** Replaces `files` and deletes `deletedPaths`, with their vectors. */
  updateFiles(files: (IndexedFile & FileVersion)[], deletedPaths: string[]): Promise<void>;
  /** Rewrites the database so that no deleted text remains on disk. */
  purge(): Promise<void>;
  /** Returns the number of files, and the number that contain each term. Terms that no file contains are omitted. */
  countTerms(terms: string[]): Promise<{ fileCount: number; termCounts: Map<string, number> }>;
  /** Returns the best files by SQLite's BM25. */
  findMatches(terms: string[], limit: number): Promise<ScoredPath[]>;
  /** Omits each of `paths` that has no terms in the index. */
  readFiles(paths: string[]): Promise<IndexedFile[]>;
  /** Returns files that have no vectors from `modelId`. */
  listUnembeddedFiles(modelId: string, limit: number): Promise<(FileVersion & { chunks: ChunkRange[] })[]>;
  /** Skips each of `files` whose signature is no longer the indexed one. */
  saveVectors(modelId: string, files: FileVersion[], vectors: ChunkVector[]): Promise<void>;
  /** Returns each file's chunk that is most similar to `values`, best first. */
  findNearestChunks(modelId: string, values: Vector, limit: number): Promise<VectorMatch[]>;
  /** Returns those of `words` that have no vector from `modelId`. */
  filterUnembeddedWords<Word extends { text: string }>(modelId: string, words: Word[]): Promise<Word[]>;
  /** Skips each of `words` whose term no file contains. */
  saveWordVectors(modelId: string, words: WordVector[]): Promise<void>;
  /** Includes words that have since been removed from every file. */
  listWordVectors(modelId: string): Promise<{ term: string; vector: Uint8Array }[]>;
  close(): Promise<void>;
}

async function resetTables(db: Kysely<unknown>): Promise<void> {
  for (const statement of [
    // The old tables may contain a value that has since become a secret.
    sql`pragma secure_delete = on`,
    ...["word_vectors", "vectors", "counts", "words", "files"].map(
      (table) => sql`drop table if exists ${sql.table(table)}`,
    ),
    sql`pragma secure_delete = fast`,
    sql`create table files (id integer primary key, path text unique, signature text, chunks text, embedded_by text)`,
    sql`create virtual table words using fts5(path_terms, name_terms, body_terms, tokenize = ascii)`,
    sql`create virtual table counts using fts5vocab(words, row)`,
    sql`create table vectors (file integer references files on delete cascade, chunk_index integer, vector blob)`,
    sql`create index vectors_by_file on vectors (file)`,
    sql`create table word_vectors (word text primary key, term text, embedded_by text, vector blob)`,
  ])
    await statement.execute(db);
}

/** One entry for each format version. Version 1 stored vectors in libsql's format, and version 2 had no `word_vectors`. */
const MIGRATIONS = [resetTables, resetTables, resetTables];

export function deleteIndexFiles(databasePath: string): void {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(databasePath + suffix, { force: true });
}

async function connectIndex(databasePath: string): Promise<Kysely<unknown>> {
  const options = {
    migrations: MIGRATIONS,
    functions: {
      cosine_similarity: (a: unknown, b: unknown) => computeCosineSimilarity(a as Uint8Array, b as Uint8Array),
    },
  };
  try {
    return await openDatabase(databasePath, options);
  } catch (error) {
    if (!isCorruptionError(error)) throw error;
    deleteIndexFiles(databasePath);
    return openDatabase(databasePath, options);
  }
}

/** Opens the index at `databasePath`, replacing a file that is too corrupt to open with an empty index. */
export async function openIndexDatabase(databasePath: string): Promise<IndexDatabase> {
  const db = await connectIndex(databasePath);
  // Losing the last commits in a power failure is harmless, because their files are indexed again.
  await sql`pragma synchronous = normal`.execute(db);

  /** Runs `query` and parses the JSON column `chunks`. */
  async function queryWithChunks<Row extends { chunks: ChunkRange[] }>(query: RawBuilder<unknown>): Promise<Row[]> {
    const rows = (await query.execute(db)).rows as { chunks: string }[];
    return rows.map((row) => ({ ...row, chunks: JSON.parse(row.chunks) }) as Row);
  }

  return {
    listFiles: async () => (await sql<FileVersion>`select path, signature from files`.execute(db)).rows,

    updateFiles: (files, deletedPaths) =>
      db.transaction().execute(async (transaction) => {
        const paths = JSON.stringify([...deletedPaths, ...files.map(({ path }) => path)]);
        const oldIds = sql`select id from files where path in (select value from json_each(${paths}))`;
        await sql`delete from words where rowid in (${oldIds})`.execute(transaction);
        await sql`delete from files where id in (${oldIds})`.execute(transaction);
        for (const { path, signature, pathTerms, nameTerms, bodyTerms, chunks } of files) {
          await sql`insert into files (path, signature, chunks)
            values (${path}, ${signature}, ${JSON.stringify(chunks)})`.execute(transaction);
          if (!bodyTerms) continue;
          await sql`insert into words (rowid, path_terms, name_terms, body_terms)
            values (last_insert_rowid(), ${pathTerms}, ${nameTerms}, ${bodyTerms})`.execute(transaction);
        }
      }),

    async purge() {
      await sql`delete from word_vectors where term not in (select term from counts)`.execute(db);
      await sql`insert into words (words) values ('optimize')`.execute(db);
      await sql`vacuum`.execute(db);
      await sql`pragma wal_checkpoint(truncate)`.execute(db);
    },

    async countTerms(terms) {
      const files = await sql<{ count: number }>`select count(*) as count from files`.execute(db);
      const query = sql<{ term: string; doc: number }>`select term, doc from counts where term in (${sql.join(terms)})`;
      const { rows } = await query.execute(db);
      return { fileCount: files.rows[0]?.count ?? 0, termCounts: new Map(rows.map(({ term, doc }) => [term, doc])) };
    },

    async findMatches(terms, limit) {
      const query = terms.map((term) => `"${term}"`).join(" OR ");
      const best = sql`select rowid, -bm25(words, 6, 3, 1) as score from words where words match ${query}
        order by score desc limit ${limit}`;
      return (
        await sql<ScoredPath>`select path, score from (${best}) as best join files on id = best.rowid`.execute(db)
      ).rows;
    },

    readFiles: (paths) =>
      queryWithChunks(sql`select path, chunks, path_terms as pathTerms, name_terms as nameTerms, body_terms as bodyTerms
        from files cross join words on words.rowid = id where path in (${sql.join(paths)})`),

    listUnembeddedFiles: (modelId, limit) =>
      queryWithChunks(sql`select path, signature, chunks from files
        where embedded_by is not ${modelId} and chunks != '[]' limit ${limit}`),

    saveVectors: (modelId, files, vectors) =>
      db.transaction().execute(async (transaction) => {
        for (const { path, signature } of files) {
          const { rows } = await sql<{ id: number }>`update files set embedded_by = ${modelId}
            where path = ${path} and signature = ${signature} returning id`.execute(transaction);
          for (const { id } of rows) {
            await sql`delete from vectors where file = ${id}`.execute(transaction);
            for (const { chunkIndex, values } of vectors.filter((vector) => vector.path === path))
              await sql`insert into vectors values (${id}, ${chunkIndex}, ${encodeVector(values)})`.execute(
                transaction,
              );
          }
        }
      }),

    // With `max`, SQLite takes the other columns from the row that has the maximum.
    findNearestChunks: (modelId, values, limit) =>
      queryWithChunks(sql`select path, chunks, chunk_index as chunkIndex,
        max(cosine_similarity(vector, ${encodeVector(values)})) as similarity from files join vectors on id = file
        where embedded_by = ${modelId} group by id order by similarity desc limit ${limit}`),

    async filterUnembeddedWords(modelId, words) {
      const { rows } = await sql<{ word: string }>`select word from word_vectors where embedded_by = ${modelId}
        and word in (select value from json_each(${JSON.stringify(words.map(({ text }) => text))}))`.execute(db);
      const embeddedWords = new Set(rows.map(({ word }) => word));
      return words.filter(({ text }) => !embeddedWords.has(text));
    },

    saveWordVectors: (modelId, words) =>
      db.transaction().execute(async (transaction) => {
        for (const { text, term, values } of words)
          await sql`insert or replace into word_vectors select ${text}, term, ${modelId}, ${encodeVector(values)}
            from counts where term = ${term}`.execute(transaction);
      }),

    async listWordVectors(modelId) {
      const query = sql<{ term: string; vector: Uint8Array }>`select term, vector from word_vectors
        where embedded_by = ${modelId}`;
      return (await query.execute(db)).rows;
    },

    close: () => db.destroy(),
  };
}
