// The checkpoints of one checkout have their own database, because they are large and can be deleted without losing a
// chat.
import type { Entry } from "@glassbox/runner-protocol";
import {
  type Connection,
  createBulkWriteTracker,
  createUnsyncedCommitter,
  deleteSecurely,
  openDatabase,
  runTransaction,
  withConnection,
} from "@glassbox/store";
import { type Kysely, sql } from "kysely";
import { createMergeStore, createMergeTables, type MergeStore, type MergeTables } from "./merge/store.ts";

const BATCH_SIZE = 200;
/** An estimate, with the row's index entry. */
const ENTRY_ROW_BYTES = 500;
const RECENT_RECORD_COUNT = 500;

/** A serialized `ChangeRecord`. */
export interface RecordRow {
  id: string;
  chat_id: string;
  turn_id: string | null;
  seq: number;
  /** The id of the process that is running the step; null once the step has ended. */
  open_by: number | null;
  /** JSON. */
  body: string;
}

interface Tables extends MergeTables {
  /** File content by hash. `used_at` is when the chunk was stored, or when a file last stopped containing it. */
  chunks: { hash: string; size: number; used_at: number; data: Uint8Array };
  /** The latest snapshot. Both columns are JSON. */
  entries: { path: string; entry: string };
  records: RecordRow;
}

interface CheckpointUpdate {
  /** New chunks by hash. */
  chunks?: Map<string, Uint8Array>;
  /** Changed entries by path; null deletes the entry. */
  entries?: Map<string, Entry | null>;
  /** The chunks of the versions that `entries` replaces. */
  releasedHashes?: string[];
  records?: RecordRow[];
}

export interface CheckpointDatabase {
  loadEntries(): Promise<Map<string, Entry>>;
  /** Returns every chunk without its data, the least recently used first. */
  listChunks(): Promise<{ hash: string; size: number }[]>;
  readChunk(hash: string): Promise<Buffer | undefined>;
  /** Returns the records of `chatId`, or of every chat, in `seq` order. */
  listRecords(chatId?: string): Promise<RecordRow[]>;
  listOpenRecords(): Promise<RecordRow[]>;
  /** Returns those of the latest records whose body has `field`. */
  listRecentRecords(field: string): Promise<RecordRow[]>;
  /** Applies `update` atomically, so that a change is never in the snapshot and missing from its record. */
  applyUpdate(update: CheckpointUpdate): Promise<void>;
  /** Like `applyUpdate`, but `update` is on disk only after a later `applyUpdate` or `syncToDisk`. */
  applyUnsyncedUpdate(update: CheckpointUpdate): Promise<void>;
  syncToDisk(): Promise<void>;
  /** Erases the chunks in `hashes`, and the records of `chatId` if it is given. */
  deleteChunks(hashes: string[], chatId?: string): Promise<void>;
  merges: MergeStore;
  close(): Promise<void>;
}

async function createTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("chunks")
    .addColumn("hash", "text", (column) => column.primaryKey())
    .addColumn("size", "integer")
    .addColumn("used_at", "bigint")
    .addColumn("data", "blob")
    .execute();
  await schema
    .createTable("entries")
    .addColumn("path", "text", (column) => column.primaryKey())
    .addColumn("entry", "text")
    .execute();
  await schema
    .createTable("records")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("chat_id", "text")
    .addColumn("turn_id", "text")
    .addColumn("seq", "integer")
    .addColumn("open_by", "integer")
    .addColumn("body", "text")
    .execute();
  await schema.createIndex("records_by_chat").on("records").columns(["chat_id", "seq"]).execute();
}

/** SQLite limits the number of parameters in one statement. */
async function executeInBatches<Item>(
  items: Item[],
  buildQuery: (batch: Item[]) => { execute(): Promise<unknown> },
): Promise<void> {
  for (let offset = 0; offset < items.length; offset += BATCH_SIZE)
    await buildQuery(items.slice(offset, offset + BATCH_SIZE)).execute();
}

function writeUpdate({ run }: Connection, update: CheckpointUpdate): void {
  const { chunks = [], entries = [], releasedHashes = [], records = [] } = update;
  const now = Date.now();
  for (const [hash, data] of chunks)
    run("insert or ignore into chunks values (?, ?, ?, ?)", hash, data.length, now, data);
  for (const hash of releasedHashes) run("update chunks set used_at = ? where hash = ?", now, hash);
  for (const [path, entry] of entries)
    if (entry) run("replace into entries values (?, ?)", JSON.stringify(path), JSON.stringify(entry));
    else run("delete from entries where path = ?", JSON.stringify(path));
  for (const row of records)
    run(
      "insert into records values (?, ?, ?, ?, ?, ?) on conflict (id) do update set open_by = excluded.open_by, body = excluded.body",
      ...[row.id, row.chat_id, row.turn_id, row.seq, row.open_by, row.body],
    );
}

export async function openCheckpointDatabase(databasePath: string, isBulkLoad = false): Promise<CheckpointDatabase> {
  const db = await openDatabase<Tables>(databasePath, {
    migrations: [createTables, createMergeTables],
    incrementalVacuum: true,
    isBulkLoad,
  });
  const committer = createUnsyncedCommitter(db);
  const bulkWrites = createBulkWriteTracker(db, databasePath, committer);
  const records = db.selectFrom("records").selectAll().orderBy("seq").orderBy(sql`rowid`);
  return {
    async loadEntries() {
      const rows = await db.selectFrom("entries").selectAll().execute();
      return new Map(rows.map(({ path, entry }) => [JSON.parse(path), JSON.parse(entry)]));
    },

    listChunks: () => db.selectFrom("chunks").select(["hash", "size"]).orderBy("used_at").execute(),

    async readChunk(hash) {
      const row = await db.selectFrom("chunks").select("data").where("hash", "=", hash).executeTakeFirst();
      return row && Buffer.from(row.data);
    },

    listRecords: (chatId) => (chatId === undefined ? records : records.where("chat_id", "=", chatId)).execute(),
    listOpenRecords: () => records.where("open_by", "is not", null).execute(),
    listRecentRecords: (field) =>
      records
        .where(sql<boolean>`rowid > (select max(rowid) from records) - ${RECENT_RECORD_COUNT}`)
        .where("body", "like", `%"${field}":%`)
        .execute(),
    applyUpdate: (update) =>
      withConnection(db, (connection) => runTransaction(connection, () => writeUpdate(connection, update))),

    async applyUnsyncedUpdate(update) {
      await committer.commit((connection) => writeUpdate(connection, update));
      const entryBytes = ENTRY_ROW_BYTES * (update.entries?.size ?? 0);
      await bulkWrites.recordWrite(
        [...(update.chunks?.values() ?? [])].reduce((sum, { length }) => sum + length, entryBytes),
      );
    },

    syncToDisk: committer.sync,

    async deleteChunks(hashes, chatId) {
      await bulkWrites.endBulkWrite();
      await deleteSecurely(db, async (transaction) => {
        await executeInBatches(hashes, (batch) => transaction.deleteFrom("chunks").where("hash", "in", batch));
        if (chatId) await transaction.deleteFrom("records").where("chat_id", "=", chatId).execute();
      });
    },

    merges: createMergeStore(db.$pickTables<keyof MergeTables>()),
    close: () => bulkWrites.endBulkWrite().finally(() => db.destroy()),
  };
}
