import type { EventEmitter } from "node:events";
import type { SandboxStatus, TurnResult } from "@glassbox/protocol";

/** Notifications between services, of changes that are not events of a chat's log. */
export type AppEvents = EventEmitter<{
  /** A field of `Overview` has changed. */
  overview: [];
  /** The summary of one chat has changed. */
  chat: [chatId: string];
  /** A chat has been deleted. */
  chats: [];
  /** A role, a membership, a session or a chat's privacy has changed. */
  access: [];
  /** The result of a `SubscriptionQuery` may have changed. */
  queries: [];
  turnEnded: [outcome: TurnResult["outcome"], durationMs: number];
  sandboxFailed: [status: Extract<SandboxStatus, { available: false }>];
}>;
