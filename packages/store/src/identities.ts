import type { Role } from "@glassbox/protocol";
import type { Database } from "./tables.ts";

/** A user's account at an OpenID Connect provider. It is kept when the user is removed. */
export interface Identity {
  userId: string;
  issuer: string;
  subject: string;
  /** The account's email address or name, for display only. */
  label: string;
  /** The role that the admission rules last gave. Null if the user linked the account, which then needs no rule. */
  ruleRole: Role | null;
  refreshToken: string | null;
  /** When the provider last confirmed the account. Null once the user's credentials have been revoked for lack of that. */
  confirmedAt: number | null;
}

export interface IdentityRepository {
  list(): Promise<Identity[]>;
  /** Replaces the user's identity, and marks the user as joined. */
  save(identity: Identity): Promise<void>;
  delete(userId: string): Promise<void>;
  /** Returns the names of the removed users who have no identity at `issuer`, including those who never joined. */
  listUnlinkedRemovedNames(issuer: string): Promise<string[]>;
}

export function createIdentityRepository(db: Database): IdentityRepository {
  return {
    async list() {
      const rows = await db
        .selectFrom("identities")
        .select(["user_id as userId", "issuer", "subject", "label", "rule_role as ruleRole"])
        .select(["refresh_token as refreshToken", "confirmed_at as confirmedAt"])
        .execute();
      return rows.map((row) => ({ ...row, label: JSON.parse(row.label) }));
    },

    save: ({ userId, issuer, subject, label, ruleRole, refreshToken, confirmedAt }) =>
      db.transaction().execute(async (transaction) => {
        await transaction
          .replaceInto("identities")
          .values({
            user_id: userId,
            issuer,
            subject,
            label: JSON.stringify(label),
            rule_role: ruleRole,
            refresh_token: refreshToken,
            confirmed_at: confirmedAt,
          })
          .execute();
        await transaction.updateTable("users").set({ joined: 1 }).where("id", "=", userId).execute();
      }),

    async delete(userId) {
      await db.deleteFrom("identities").where("user_id", "=", userId).execute();
    },

    async listUnlinkedRemovedNames(issuer) {
      const rows = await db
        .selectFrom("users")
        .select("name")
        .where("removed_at", "is not", null)
        .where("id", "not in", db.selectFrom("identities").select("user_id").where("issuer", "=", issuer))
        .execute();
      return rows.map(({ name }) => JSON.parse(name));
    },
  };
}
