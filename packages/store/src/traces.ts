import type { Database, Tables } from "./tables.ts";
import { createGroupCommitter } from "./transactions.ts";

export type TraceRow = Tables["traces"];

export interface TraceRepository {
  /** Inserts `rows`. For a row that exists, only the response is updated. */
  save(rows: TraceRow[]): Promise<void>;
  getResponse(chatId: string, seq: number): Promise<Pick<TraceRow, "chain" | "reply"> | undefined>;
  /** Returns the requests of `chain` up to and including `seq`, oldest first. */
  listChain(chatId: string, chain: string, seq: number): Promise<Omit<TraceRow, "chat_id" | "chain" | "reply">[]>;
}

export function createTraceRepository(db: Database): TraceRepository {
  const commitWrite = createGroupCommitter(db);
  return {
    save: (rows) =>
      commitWrite((connection) => {
        for (const row of rows)
          connection.run(
            `insert into traces (chat_id, seq, chain, base, frame, common_count, added, reply)
              values (?, ?, ?, ?, ?, ?, ?, ?) on conflict (chat_id, seq) do update set reply = excluded.reply`,
            ...[row.chat_id, row.seq, row.chain, row.base, row.frame, row.common_count, row.added, row.reply],
          );
      }),

    getResponse: (chatId, seq) =>
      db
        .selectFrom("traces")
        .select(["chain", "reply"])
        .where("chat_id", "=", chatId)
        .where("seq", "=", seq)
        .executeTakeFirst(),

    listChain: (chatId, chain, seq) =>
      db
        .selectFrom("traces")
        .select(["seq", "base", "frame", "common_count", "added"])
        .where("chat_id", "=", chatId)
        .where("chain", "=", chain)
        .where("seq", "<=", seq)
        .orderBy("seq")
        .execute(),
  };
}
