// The merge state of an isolated checkout, in its checkpoint database: the base tree and the operations that moved it.
import type { Entry } from "@glassbox/runner-protocol";
import { connectSqlite } from "@glassbox/store";
import { type Kysely, sql } from "kysely";
import type { Change, ChangeSet, Version } from "../changes.ts";

/** Whether `markBranchOnly` marked `version`, which is an entry of the base. */
export const isBranchOnly = (version: Version): boolean => version !== null && "isBranchOnly" in version;

export interface MergeTables {
  /** The last state that the chat and its workspace had in common, in the format of `entries`. */
  base_entries: { path: string; entry: string };
  /** `body` is JSON. */
  merges: { id: string; is_pending: number; body: string };
}

/** A merge into the workspace, an update of the chat, or the undo of either. */
export interface MergeOperation {
  id: string;
  /** A fork inherits the operations of its parent. */
  chatId: string;
  kind: "merge" | "update";
  /** The id of the operation that this one undoes. */
  undoneId?: string;
  changes: ChangeSet;
  baseChanges: ChangeSet;
  /** The files that got conflict markers, and the copies of displaced versions. */
  markedPaths: string[];
  copyPaths: string[];
  /** It is saved before the files change, and is pending until they are known to have changed. */
  isPending: boolean;
}

export interface MergeStore {
  /** Makes the latest snapshot the base. */
  saveBase(): Promise<void>;
  /** Marks the base's `paths` as ones that the workspace lacked when the chat started from another branch. */
  markBranchOnly(paths: string[]): Promise<void>;
  loadBase(): Promise<Map<string, Entry>>;
  /** Oldest first. */
  listOperations(): Promise<MergeOperation[]>;
  saveOperation(operation: MergeOperation): Promise<void>;
  /** Applies `baseChanges` atomically. An undo then deletes every operation from the one that it undid. */
  completeOperation(operation: MergeOperation): Promise<void>;
  deleteOperation(id: string): Promise<void>;
}

type StoredOperation = Omit<MergeOperation, "id" | "isPending" | "changes" | "baseChanges"> &
  Record<"changes" | "baseChanges", [string, Change][]>;

export async function createMergeTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("base_entries")
    .addColumn("path", "text", (column) => column.primaryKey())
    .addColumn("entry", "text")
    .execute();
  await schema
    .createTable("merges")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("is_pending", "integer")
    .addColumn("body", "text")
    .execute();
}

/** Whether the existing database at `databasePath` has a pending operation. It loads no snapshot. */
export function hasPendingMerge(databasePath: string): boolean {
  using database = connectSqlite(databasePath);
  return database.prepare("select 1 from merges where is_pending = 1").get() !== undefined;
}

export function createMergeStore(db: Kysely<MergeTables>): MergeStore {
  return {
    saveBase: async () =>
      void (await sql`insert or replace into base_entries select path, entry from entries`.execute(db)),

    async markBranchOnly(paths) {
      const keys = JSON.stringify(paths.map((path) => JSON.stringify(path)));
      await sql`update base_entries set entry = json_set(entry, '$.isBranchOnly', json('true'))
        where path in (select value from json_each(${keys}))`.execute(db);
    },

    async loadBase() {
      const rows = await db.selectFrom("base_entries").selectAll().execute();
      return new Map<string, Entry>(rows.map(({ path, entry }) => [JSON.parse(path), JSON.parse(entry)]));
    },

    async listOperations() {
      const rows = await db.selectFrom("merges").selectAll().orderBy(sql`rowid`).execute();
      return rows.map(({ id, is_pending, body }) => {
        const { changes, baseChanges, ...fields }: StoredOperation = JSON.parse(body);
        return {
          ...fields,
          id,
          isPending: is_pending === 1,
          changes: new Map(changes),
          baseChanges: new Map(baseChanges),
        };
      });
    },

    async saveOperation({ id, isPending, changes, baseChanges, ...fields }) {
      const body: StoredOperation = { ...fields, changes: [...changes], baseChanges: [...baseChanges] };
      await db
        .insertInto("merges")
        .values({ id, is_pending: Number(isPending), body: JSON.stringify(body) })
        .execute();
    },

    completeOperation: ({ id, undoneId, baseChanges }) =>
      db.transaction().execute(async (transaction) => {
        const rows = JSON.stringify(
          [...baseChanges].map(([path, { after }]) => [JSON.stringify(path), after && JSON.stringify(after)]),
        );
        await sql`insert or replace into base_entries select value ->> 0, value ->> 1 from json_each(${rows})`.execute(
          transaction,
        );
        await sql`delete from base_entries where entry is null`.execute(transaction);
        if (undoneId)
          await sql`delete from merges where rowid >= (select rowid from merges where id = ${undoneId})`.execute(
            transaction,
          );
        else await transaction.updateTable("merges").set({ is_pending: 0 }).where("id", "=", id).execute();
      }),

    deleteOperation: async (id) => void (await db.deleteFrom("merges").where("id", "=", id).execute()),
  };
}
