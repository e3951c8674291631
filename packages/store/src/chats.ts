import type { ChatSummary, DeltaBody, Image, StoredEvent } from "@glassbox/protocol";
import { sql, type Updateable } from "kysely";
import { type Connection, runTransaction, withConnection } from "./connection.ts";
import { insertImage } from "./images.ts";
import type { Database, Tables } from "./tables.ts";
import { createGroupCommitter, deleteSecurely } from "./transactions.ts";
import { addUsage } from "./usage.ts";

export interface StoredChat extends ChatSummary {
  runningPid: number | null;
}

export interface ChatRepository {
  get(id: string): Promise<StoredChat | undefined>;
  /** Returns every chat, the most recently updated first. */
  list(): Promise<StoredChat[]>;
  /** Returns the ids of the chats in which a message, a reply, or the command or paths of a step contain `text`, ignoring case. */
  search(text: string): Promise<string[]>;
  /** Commits all of `events` or none. Rejects if a `seq` is taken, so two writers cannot interleave in a chat. */
  append(events: readonly StoredEvent[], commandId?: string, images?: Image[]): Promise<void>;
  /** Stores a fork with a copy of its parent's images, secrets and traces. The usage in `events` is not counted again. */
  fork(id: string, events: readonly StoredEvent[], parent: { chatId: string; seq: number }): Promise<void>;
  /** Deletes the chat and erases its content from the disk. */
  remove(id: string): Promise<void>;
  /** Records this process as the one that runs the chat's open turn. */
  claim(id: string): Promise<void>;
  listEvents(chatId: string, afterSeq?: number, limit?: number): Promise<StoredEvent[]>;
  /** Returns 0 for a chat without events. */
  getLastSeq(chatId: string): Promise<number>;
  /** Returns the event that `commandId` caused, if that command has already run. */
  findEventByCommand(commandId: string): Promise<{ chatId: string; seq: number } | undefined>;
  /** Replaces the deltas streamed since the event `seq`. They are deleted when the turn finishes. */
  saveDraft(chatId: string, seq: number, deltas: DeltaBody[]): Promise<void>;
  getDraft(chatId: string): Promise<{ seq: number; deltas: DeltaBody[] }>;
}

const toChat = (row: Tables["chats"]): StoredChat => ({
  id: row.id,
  title: JSON.parse(row.title),
  workspaceId: row.workspace_id,
  parentId: row.parent_id,
  createdBy: row.created_by,
  updatedAt: row.updated_at,
  private: row.private === 1,
  isolated: row.isolated === 1 || undefined,
  attempt: row.attempt === null ? undefined : JSON.parse(row.attempt),
  running: row.running_pid !== null,
  runningPid: row.running_pid,
});

const getUserId = ({ actor }: StoredEvent): string | null => (actor.kind === "person" ? actor.id : null);

function getChatUpdate(event: StoredEvent): Updateable<Tables["chats"]> | undefined {
  switch (event.type) {
    case "chat.renamed":
      return { title: JSON.stringify(event.title) };
    case "aside.finished":
      return event.purpose === "title" && event.text ? { title: JSON.stringify(event.text) } : undefined;
    case "privacy.changed":
      return { private: event.private ? 1 : 0 };
    case "run.started":
      return { updated_at: event.at, running_pid: process.pid, turn_by: getUserId(event) };
    case "run.finished":
      return { updated_at: event.at, running_pid: null };
    default:
      return undefined;
  }
}

/** `db` only builds the queries. */
function applyEventToChat(db: Database, { runQuery }: Connection, event: StoredEvent): void {
  const update = getChatUpdate(event);
  if (update) runQuery(db.updateTable("chats").set(update).where("id", "=", event.chatId));
  if (event.type === "run.finished") runQuery(db.deleteFrom("drafts").where("chat_id", "=", event.chatId));
  if (event.type !== "chat.created") return;
  runQuery(
    db.insertInto("chats").values({
      id: event.chatId,
      workspace_id: event.workspaceId,
      parent_id: event.parent?.chatId ?? null,
      title: JSON.stringify(event.title),
      created_by: getUserId(event),
      updated_at: event.at,
      private: event.private ? 1 : 0,
      attempt: event.attempt ? JSON.stringify(event.attempt) : null,
      isolated: event.checkout ? 1 : 0,
    }),
  );
}

function insertEvent(db: Database, connection: Connection, event: StoredEvent, commandId?: string): void {
  const { chatId, seq, type, at, actor, turnId, ...body } = event;
  applyEventToChat(db, connection, event);
  connection.run(
    "insert into events (chat_id, seq, type, at, actor, turn_id, command_id, body) values (?, ?, ?, ?, ?, ?, ?, ?)",
    ...[chatId, seq, type, at, JSON.stringify(actor), turnId, commandId ?? null, JSON.stringify(body)],
  );
}

/** Returns a GLOB pattern for any text that contains `text` in any case. SQLite's `lower` handles only ASCII. */
function buildCaseInsensitiveGlob(text: string): string {
  const pattern = text.replace(/[\p{Cased}*?[]/gu, (character) => {
    const variants = [character, character.toLowerCase(), character.toUpperCase()];
    return `[${variants.filter((variant) => [...variant].length === 1).join("")}]`;
  });
  return `*${pattern}*`;
}

/** The command and paths of the tool call in the column `call`. A truncated call has invalid JSON. */
const CALL_TARGETS = sql`(select concat_ws(char(10), input ->> 'command', input ->> 'path', input ->> 'from', input ->> 'to',
    (select (call ->> 'name') || ' ' || group_concat(value, ' ') from json_each(input, '$.args')))
  from (select iif(json_valid(call ->> 'arguments'), call ->> 'arguments', '{}') as input))`;

/** The text of an event that `search` matches, or null. */
const SEARCHABLE_TEXT = sql`case type
  when 'message.sent' then body ->> 'text'
  when 'reply.finished' then concat_ws(char(10), body ->> 'text',
    (select group_concat(${CALL_TARGETS}, char(10)) from (select value as call from json_each(body, '$.calls'))))
  when 'call.added' then (select ${CALL_TARGETS} from (select body -> 'call' as call))
  when 'run.finished' then (select group_concat(value, char(10)) from json_each(body, '$.changed.paths'))
  when 'files.given' then (select group_concat(value, char(10)) from json_each(body, '$.paths'))
end`;

export function createChatRepository(db: Database): ChatRepository {
  const commitWrite = createGroupCommitter(db);
  return {
    async get(id) {
      const row = await db.selectFrom("chats").selectAll().where("id", "=", id).executeTakeFirst();
      return row && toChat(row);
    },

    list: async () => (await db.selectFrom("chats").selectAll().orderBy("updated_at", "desc").execute()).map(toChat),

    async search(text) {
      const rows = await db
        .selectFrom("events")
        .select("chat_id")
        .distinct()
        .where(sql<boolean>`${SEARCHABLE_TEXT} glob ${buildCaseInsensitiveGlob(text)}`)
        .execute();
      return rows.map((row) => row.chat_id);
    },

    append: (events, commandId, images = []) =>
      commitWrite((connection) => {
        const commandEvent = events.find(({ type, actor }) => actor.kind === "person" && type !== "chat.created");
        for (const event of events) {
          insertEvent(db, connection, event, event === commandEvent ? commandId : undefined);
          if ("tokens" in event && event.tokens) addUsage(connection, event.chatId, event.at, event);
          if (event.type === "message.sent") for (const image of images) insertImage(connection, event.chatId, image);
        }
      }),

    fork: (id, events, { chatId, seq }) =>
      withConnection(db, (connection) =>
        runTransaction(connection, ({ run, runQuery }) => {
          for (const event of events) insertEvent(db, connection, event);
          run("insert into images select ?, id, media_type, base64 from images where chat_id = ?", id, chatId);
          run(
            "insert into secrets select null, ?, workspace_id, name, mask, value from secrets where chat_id = ?",
            id,
            chatId,
          );
          run(
            `insert into traces select ?, seq, chain, base, frame, common_count, added, reply from traces
              where chat_id = ? and seq <= ?`,
            ...[id, chatId, seq],
          );
          runQuery(db.updateTable("chats").set({ updated_at: Date.now() }).where("id", "=", id));
        }),
      ),

    remove: (id) =>
      deleteSecurely(db, async (transaction) => {
        await transaction.deleteFrom("secrets").where("chat_id", "=", id).execute();
        await transaction.deleteFrom("chats").where("id", "=", id).execute();
      }),

    async claim(id) {
      await db
        .updateTable("chats")
        .set({ running_pid: process.pid, updated_at: Date.now() })
        .where("id", "=", id)
        .execute();
    },

    async listEvents(chatId, afterSeq = 0, limit = Number.MAX_SAFE_INTEGER) {
      const query = db.selectFrom("events").selectAll().where("chat_id", "=", chatId).where("seq", ">", afterSeq);
      const rows = await query.orderBy("seq").limit(limit).execute();
      return rows.map(({ seq, type, at, actor, turn_id: turnId, body }) => ({
        type,
        chatId,
        seq,
        at,
        actor: JSON.parse(actor),
        turnId,
        ...JSON.parse(body),
      }));
    },

    async getLastSeq(chatId) {
      const query = db.selectFrom("events").select(({ fn }) => fn.max("seq").as("seq"));
      return (await query.where("chat_id", "=", chatId).executeTakeFirst())?.seq ?? 0;
    },

    findEventByCommand: (commandId) =>
      db
        .selectFrom("events")
        .select(["chat_id as chatId", "seq"])
        .where("command_id", "=", commandId)
        .executeTakeFirst(),

    saveDraft: (chatId, seq, deltas) =>
      commitWrite(({ run }) =>
        run("replace into drafts (chat_id, seq, deltas) values (?, ?, ?)", chatId, seq, JSON.stringify(deltas)),
      ),

    async getDraft(chatId) {
      const row = await db.selectFrom("drafts").selectAll().where("chat_id", "=", chatId).executeTakeFirst();
      return row ? { seq: row.seq, deltas: JSON.parse(row.deltas) } : { seq: 0, deltas: [] };
    },
  };
}
