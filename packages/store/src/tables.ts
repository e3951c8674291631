// The current schema of `glassbox.db`.
import type { Role } from "@glassbox/protocol";
import type { Generated, Kysely } from "kysely";

/** A column of serialized JSON. Text from users and models is stored this way, which preserves lone surrogates. */
type Json = string;

export type CredentialKind = "session" | "link";

export interface Tables {
  /** A removed user keeps their row, so that their usage still has a name. */
  users: {
    id: string;
    name: Json;
    role: Role;
    workspaces: Json | null;
    created_at: number;
    joined: 0 | 1;
    removed_at: number | null;
  };
  credentials: { hash: string; user_id: string; kind: CredentialKind; expires_at: number };
  identities: {
    user_id: string;
    issuer: string;
    subject: string;
    label: Json;
    rule_role: Role | null;
    refresh_token: string | null;
    confirmed_at: number | null;
  };
  workspaces: { id: string; path: string; scratch: 0 | 1; created_at: number; removed_at: number | null };
  /** A summary of each event log, updated in the transaction that appends to the log. */
  chats: {
    id: string;
    workspace_id: string;
    parent_id: string | null;
    title: Json;
    created_by: string | null;
    updated_at: number;
    /** The process that runs the chat's turn; null between turns. */
    running_pid: number | null;
    private: 0 | 1;
    isolated: 0 | 1;
    attempt: Json | null;
    /** The user who started the latest turn. */
    turn_by: string | null;
  };
  events: {
    chat_id: string;
    seq: number;
    type: string;
    at: number;
    actor: Json;
    turn_id: string | null;
    command_id: string | null;
    body: Json;
  };
  /** Images are stored apart from the events, so that opening a chat does not load them. */
  images: { chat_id: string; id: string; media_type: string; base64: string };
  /** Each model request, as a difference from the request whose `seq` is `base`. */
  traces: {
    chat_id: string;
    seq: number;
    /** A request's base is always in the same chain. */
    chain: Json;
    base: number | null;
    /** Every field of the request except its messages; null if equal to the base's. */
    frame: Json | null;
    /** The number of leading messages shared with the base. */
    common_count: number;
    /** The remaining messages, one on each line. */
    added: Json;
    /** The response, deflated and in base64. */
    reply: string | null;
  };
  /** Independent of `chats`, so that deleting a chat does not reset the daily limit. `unpriced` and `estimated` count requests. */
  usage: { day: string; user_id: string; tokens: number; cost: number; unpriced: number; estimated: number };
  /** The deltas that a running chat has streamed since its event `seq`. */
  drafts: { chat_id: string; seq: number; deltas: Json };
  /** The secrets that users have typed. `chat_id` is no foreign key, since a row precedes its chat's first event. */
  secrets: { id: Generated<number>; chat_id: string; workspace_id: string; name: string; mask: string; value: string };
  settings: { name: string; value: Json };
}

export type Database = Kysely<Tables>;
