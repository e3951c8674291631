import type { DailyUsage, UsageTotals } from "@glassbox/protocol";
import { type Connection, withConnection } from "./connection.ts";
import type { Database } from "./tables.ts";

export interface DailyTotals extends UsageTotals {
  /** The number of requests whose cost is unknown. */
  unpriced: number;
  /** The number of requests whose cost is an estimate. */
  estimated: number;
}

/** Each `day` is a result of `formatLocalDate`. */
export interface UsageRepository {
  /** Returns each user's usage on each day from `day` on, newest first. */
  listSince(day: string): Promise<DailyUsage[]>;
  getTotals(day: string): Promise<DailyTotals>;
}

/** Formats `timestamp` as a date in this machine's time zone, such as 2027-01-31. */
export function formatLocalDate(timestamp: number): string {
  return new Date(timestamp - new Date(timestamp).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Adds one request to the usage of the user who started the chat's latest turn. */
export function addUsage(
  connection: Connection,
  chatId: string,
  timestamp: number,
  { tokens = 0, cost, isCostEstimated }: { tokens?: number; cost?: number; isCostEstimated?: boolean },
): void {
  connection.run(
    `insert into usage (day, user_id, tokens, cost, unpriced, estimated)
      values (?, (select coalesce(turn_by, created_by, 'owner') from chats where id = ?), ?, ?, ?, ?)
      on conflict (day, user_id) do update set tokens = tokens + excluded.tokens, cost = cost + excluded.cost,
        unpriced = unpriced + excluded.unpriced, estimated = estimated + excluded.estimated`,
    ...[formatLocalDate(timestamp), chatId, tokens, cost ?? 0, cost === undefined ? 1 : 0, isCostEstimated ? 1 : 0],
  );
}

export function createUsageRepository(db: Database): UsageRepository {
  return {
    async listSince(day) {
      const rows = await db
        .selectFrom("usage")
        .innerJoin("users", "id", "user_id")
        .select(["day", "user_id as userId", "name", "tokens", "cost", "unpriced", "estimated"])
        .where("day", ">=", day)
        .orderBy("day", "desc")
        .orderBy("tokens", "desc")
        .execute();
      return rows.map((row) => ({ ...row, name: JSON.parse(row.name) }));
    },

    async getTotals(day) {
      const totals = await withConnection(db, ({ getRow }) =>
        getRow<DailyTotals>(
          `select total(tokens) as tokens, total(cost) as cost, total(unpriced) as unpriced, total(estimated) as estimated
          from usage where day = ?`,
          day,
        ),
      );
      return { ...(totals as DailyTotals) };
    },
  };
}
