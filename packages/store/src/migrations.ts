// The migrations of `glassbox.db`. Each uses the names of its own version; `tables.ts` has the current schema.
import { type Kysely, sql } from "kysely";
import type { Migration } from "./database.ts";

async function createTables(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("people")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("role", "text", (column) => column.notNull())
    .addColumn("created_at", "bigint", (column) => column.notNull())
    .execute();
  await db.schema
    .createTable("credentials")
    .addColumn("hash", "text", (column) => column.primaryKey())
    .addColumn("person_id", "text", (column) => column.notNull().references("people.id").onDelete("cascade"))
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("expires_at", "bigint", (column) => column.notNull())
    .execute();
  await db.schema
    .createTable("workspaces")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("path", "text", (column) => column.notNull().unique())
    .addColumn("scratch", "integer", (column) => column.notNull())
    .addColumn("created_at", "bigint", (column) => column.notNull())
    .execute();
  await db.schema
    .createTable("chats")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("workspace_id", "text", (column) => column.notNull().references("workspaces.id"))
    .addColumn("parent_id", "text", (column) => column.references("chats.id").onDelete("set null"))
    .addColumn("title", "text", (column) => column.notNull())
    .addColumn("created_by", "text")
    .addColumn("updated_at", "bigint", (column) => column.notNull())
    .addColumn("running_pid", "integer")
    .execute();
  await db.schema
    .createTable("events")
    .addColumn("chat_id", "text", (column) => column.notNull().references("chats.id").onDelete("cascade"))
    .addColumn("seq", "integer", (column) => column.notNull())
    .addColumn("type", "text", (column) => column.notNull())
    .addColumn("at", "bigint", (column) => column.notNull())
    .addColumn("actor", "text", (column) => column.notNull())
    .addColumn("turn_id", "text")
    .addColumn("command_id", "text")
    .addColumn("body", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("events_key", ["chat_id", "seq"])
    .execute();
  await db.schema
    .createIndex("events_by_command")
    .on("events")
    .column("command_id")
    .unique()
    .where("command_id", "is not", null)
    .execute();
  await db.schema
    .createTable("settings")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "text", (column) => column.notNull())
    .execute();
}

async function addImages(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("images")
    .addColumn("chat_id", "text", (column) => column.notNull().references("chats.id").onDelete("cascade"))
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("media_type", "text", (column) => column.notNull())
    .addColumn("base64", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("images_key", ["chat_id", "id"])
    .execute();
}

async function addExchangesAndSpending(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("exchanges")
    .addColumn("chat_id", "text", (column) => column.notNull().references("chats.id").onDelete("cascade"))
    .addColumn("seq", "integer", (column) => column.notNull())
    .addColumn("chain", "text", (column) => column.notNull())
    .addColumn("base", "integer")
    .addColumn("frame", "text")
    .addColumn("kept", "integer", (column) => column.notNull())
    .addColumn("added", "text", (column) => column.notNull())
    .addColumn("reply", "text")
    .addPrimaryKeyConstraint("exchanges_key", ["chat_id", "seq"])
    .execute();
  await db.schema
    .createTable("spending")
    .addColumn("day", "text", (column) => column.notNull())
    .addColumn("chat_id", "text", (column) => column.notNull())
    .addColumn("tokens", "bigint", (column) => column.notNull())
    .addColumn("cost", "double precision", (column) => column.notNull())
    .addColumn("unpriced", "integer", (column) => column.notNull())
    .addPrimaryKeyConstraint("spending_key", ["day", "chat_id"])
    .execute();
}

async function addDrafts(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("drafts")
    .addColumn("chat_id", "text", (column) => column.primaryKey().references("chats.id").onDelete("cascade"))
    .addColumn("seq", "integer", (column) => column.notNull())
    .addColumn("deltas", "text", (column) => column.notNull())
    .execute();
}

async function addTeam(db: Kysely<unknown>): Promise<void> {
  for (const statement of [
    sql`alter table people add column workspaces text`,
    sql`alter table people add column removed_at bigint`,
    sql`alter table people add column joined integer not null default 1`,
    sql`alter table chats add column private integer not null default 0`,
    sql`alter table chats add column turn_by text`,
    sql`alter table spending rename to chat_spending`,
    sql`create table spending (day text not null, person_id text not null, tokens bigint not null,
      cost double precision not null, unpriced integer not null, primary key (day, person_id))`,
    sql`insert into spending select day, coalesce(created_by, 'owner'), sum(tokens), sum(cost), sum(unpriced)
      from chat_spending left join chats on id = chat_id group by 1, 2`,
    sql`drop table chat_spending`,
  ])
    await statement.execute(db);
}

async function renameTablesAndColumns(db: Kysely<unknown>): Promise<void> {
  for (const statement of [
    sql`alter table people rename to users`,
    sql`alter table credentials rename column person_id to user_id`,
    sql`alter table spending rename to usage`,
    sql`alter table usage rename column person_id to user_id`,
    sql`alter table exchanges rename to traces`,
    sql`alter table traces rename column kept to common_count`,
  ])
    await statement.execute(db);
}

async function addSecrets(db: Kysely<unknown>): Promise<void> {
  await sql`create table secrets (id integer primary key, chat_id text not null, workspace_id text not null,
    name text not null, mask text not null, value text not null)`.execute(db);
}

async function addIsolation(db: Kysely<unknown>): Promise<void> {
  await sql`alter table chats add column isolated integer not null default 0`.execute(db);
}

async function addAttempts(db: Kysely<unknown>): Promise<void> {
  await sql`alter table chats add column attempt text`.execute(db);
}

async function addEstimatedUsage(db: Kysely<unknown>): Promise<void> {
  await sql`alter table usage add column estimated integer not null default 0`.execute(db);
}

async function addWorkspaceRemoval(db: Kysely<unknown>): Promise<void> {
  await sql`alter table workspaces add column removed_at integer`.execute(db);
}

async function addIdentities(db: Kysely<unknown>): Promise<void> {
  await sql`create table identities (user_id text primary key references users (id), issuer text not null,
    subject text not null, label text not null, rule_role text, refresh_token text, confirmed_at integer)`.execute(db);
}

export const MIGRATIONS: readonly Migration[] = [
  createTables,
  addImages,
  addExchangesAndSpending,
  addDrafts,
  addTeam,
  renameTablesAndColumns,
  addSecrets,
  addIsolation,
  addAttempts,
  addEstimatedUsage,
  addWorkspaceRemoval,
  addIdentities,
];
