import { hash, randomBytes, randomUUID } from "node:crypto";
import type { Role, TeamMember, User } from "@glassbox/protocol";
import type { CredentialKind, Database, Tables } from "./tables.ts";

export interface UserRepository {
  /** Returns undefined for an unknown or removed user. */
  get(id: string): Promise<User | undefined>;
  list(): Promise<TeamMember[]>;
  /** Returns the removed users who had joined. */
  listRemoved(): Promise<User[]>;
  /** Adds a user, or returns the existing user with that `id`. */
  add(name: string, role: Role, id?: string): Promise<User>;
  update(id: string, changes: Partial<User>): Promise<void>;
  /** Marks the user as removed and revokes all their credentials. */
  remove(id: string): Promise<void>;
  /** Returns a new secret. Only its hash is stored. */
  issueCredential(userId: string, kind: CredentialKind, lifetimeMs: number): Promise<string>;
  revokeCredentials(userId: string, kinds?: CredentialKind[]): Promise<void>;
  findBySession(secret: string): Promise<User | undefined>;
  endSession(secret: string): Promise<void>;
  /** Changes a session's secret. Of several concurrent calls with one `secret`, only one returns true. */
  replaceSessionSecret(secret: string, newSecret: string): Promise<boolean>;
  /** Returns the user of a sign-in link without consuming it. */
  findByLink(secret: string): Promise<User | undefined>;
  /** Consumes a sign-in link. Of several concurrent calls with one `secret`, only one returns the user. */
  redeemLink(secret: string): Promise<User | undefined>;
}

export const generateSecret = (): string => randomBytes(32).toString("base64url");

/** A secret has 256 random bits, so a fast unsalted hash is enough to protect it in a stolen database. */
const hashSecret = (secret: string): string => hash("sha256", secret, "hex");

const toUser = ({ id, name, role, workspaces }: Tables["users"]): User => ({
  id,
  name: JSON.parse(name),
  role,
  workspaces: JSON.parse(workspaces ?? "null"),
});

export function createUserRepository(db: Database): UserRepository {
  const activeUsers = db.selectFrom("users").selectAll().where("removed_at", "is", null);

  async function getUser(id: string): Promise<User | undefined> {
    const row = await activeUsers.where("id", "=", id).executeTakeFirst();
    return row && toUser(row);
  }

  async function revokeCredentials(userId: string, kinds: CredentialKind[] = ["link", "session"]): Promise<void> {
    await db.deleteFrom("credentials").where("user_id", "=", userId).where("kind", "in", kinds).execute();
  }

  async function findByCredential(kind: "session" | "link", secret: string): ReturnType<typeof getUser> {
    const row = await db
      .selectFrom("credentials")
      .select("user_id")
      .where("hash", "=", hashSecret(secret))
      .where("kind", "=", kind)
      .where("expires_at", ">", Date.now())
      .executeTakeFirst();
    return row && getUser(row.user_id);
  }

  return {
    get: getUser,
    revokeCredentials,

    async list() {
      const rows = await activeUsers
        .select(({ selectFrom }) => {
          const countCredentials = (kind: CredentialKind) =>
            selectFrom("credentials")
              .select(({ fn }) => fn.countAll<number>().as("count"))
              .whereRef("user_id", "=", "users.id")
              .where("kind", "=", kind)
              .where("expires_at", ">", Date.now());
          return [countCredentials("session").as("sessionCount"), countCredentials("link").as("linkCount")];
        })
        .orderBy("created_at")
        .execute();
      return rows.map((row) => ({
        ...toUser(row),
        joined: row.joined === 1,
        devices: row.sessionCount ?? 0,
        hasUnusedLink: Boolean(row.linkCount),
      }));
    },

    async listRemoved() {
      const query = db.selectFrom("users").selectAll().where("removed_at", "is not", null).where("joined", "=", 1);
      return (await query.execute()).map(toUser);
    },

    async add(name, role, id = randomUUID()) {
      await db
        .insertInto("users")
        .values({ id, name: JSON.stringify(name), role, created_at: Date.now(), joined: role === "owner" ? 1 : 0 })
        .onConflict((conflict) => conflict.column("id").doNothing())
        .execute();
      return (await getUser(id)) ?? { id, name, role, workspaces: null };
    },

    async update(id, { name, role, workspaces }) {
      await db
        .updateTable("users")
        .set({ name: JSON.stringify(name), role, workspaces: JSON.stringify(workspaces) })
        .where("id", "=", id)
        .execute();
    },

    async remove(id) {
      await db.updateTable("users").set({ removed_at: Date.now() }).where("id", "=", id).execute();
      await revokeCredentials(id);
    },

    async issueCredential(userId, kind, lifetimeMs) {
      const secret = generateSecret();
      await db.deleteFrom("credentials").where("expires_at", "<=", Date.now()).execute();
      await db
        .insertInto("credentials")
        .values({ hash: hashSecret(secret), user_id: userId, kind, expires_at: Date.now() + lifetimeMs })
        .execute();
      return secret;
    },

    findBySession: (secret) => findByCredential("session", secret),

    async endSession(secret) {
      await db.deleteFrom("credentials").where("hash", "=", hashSecret(secret)).execute();
    },

    async replaceSessionSecret(secret, newSecret) {
      const row = await db
        .updateTable("credentials")
        .set({ hash: hashSecret(newSecret) })
        .where("hash", "=", hashSecret(secret))
        .where("kind", "=", "session")
        .returning("user_id")
        .executeTakeFirst();
      return row !== undefined;
    },

    findByLink: (secret) => findByCredential("link", secret),

    async redeemLink(secret) {
      const row = await db
        .deleteFrom("credentials")
        .where("hash", "=", hashSecret(secret))
        .where("kind", "=", "link")
        .returning(["user_id", "expires_at"])
        .executeTakeFirst();
      if (!row || row.expires_at <= Date.now()) return undefined;
      await db.updateTable("users").set({ joined: 1 }).where("id", "=", row.user_id).execute();
      return getUser(row.user_id);
    },
  };
}
