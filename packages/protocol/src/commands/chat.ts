import { z } from "zod";
import { AttemptRef } from "../attempts.ts";
import { ApprovalDecision } from "../events/approvals.ts";
import { Mode, Recording, type StoredEvent, TurnOptions, TurnOutcome } from "../events/events.ts";
import { type RestoreResult, RestoreTarget } from "../events/restores.ts";
import type { Image } from "../events/steps.ts";
import { Tasks } from "../events/tasks.ts";
import { MAX_IMAGE_BYTES, MAX_IMAGE_COUNT, MAX_MESSAGE_LENGTH } from "../limits.ts";
import { defineCommand } from "./definition.ts";
import { Id } from "./fields.ts";

export const ChatSummary = z.object({
  id: z.string(),
  title: z.string(),
  workspaceId: z.string(),
  parentId: z.string().nullable(),
  createdBy: z.string().nullable(),
  updatedAt: z.number(),
  private: z.boolean(),
  isolated: z.boolean().optional().describe("The chat works in its own checkout"),
  attempt: AttemptRef.optional().describe("The chat is one of several that started from the same message"),
  running: z.boolean(),
  asking: z.boolean().optional().describe("A step is waiting for a user's approval or answer"),
  queued: z.boolean().optional().describe("The turn is waiting because too many turns are running"),
});
export type ChatSummary = z.infer<typeof ChatSummary>;

const ImageInput = z.object({
  mediaType: z.enum(["image/png", "image/jpeg", "image/gif", "image/webp"]),
  base64: z
    .string()
    .max((MAX_IMAGE_BYTES * 4) / 3, "message_image_too_large")
    .regex(/^[A-Za-z\d+/]+={0,2}$/, "message_image_not_base64"),
});

export const MessageInput = z.object({
  text: z.string().max(MAX_MESSAGE_LENGTH, "message_too_long").regex(/\S/, "message_empty"),
  model: Id.optional().describe("A model's id or name"),
  options: TurnOptions.optional(),
  images: z.array(ImageInput).max(MAX_IMAGE_COUNT, "message_too_many_images").optional(),
  run: z.boolean().optional().describe("Run the text as a shell command, without a request to the model"),
});
export type MessageInput = z.infer<typeof MessageInput>;

export const MessageReceipt = z.object({ chatId: z.string(), seq: z.int().describe("The seq of the message's event") });
export type MessageReceipt = z.infer<typeof MessageReceipt>;

export const TurnReply = MessageReceipt.extend({
  outcome: z.enum([...TurnOutcome.options, "running", "asking"]),
  reason: z.string().optional(),
  reply: z.string().describe("The model's last text in the turn"),
});
export type TurnReply = z.infer<typeof TurnReply>;

/** One model request and its response, exactly as sent and received. The body is `fields`, then `items` under `listName`. */
export interface RequestTrace {
  url: string;
  /** Header names, without their values. */
  headers: string[];
  fields: Record<string, unknown>;
  listName: string;
  /** The JSON of each message. */
  items: string[];
  /** The index of the first item that the chat's previous request to this model did not have. */
  firstNewIndex: number;
  /** Whether anything besides `items` differs from that previous request. */
  fieldsChanged: boolean;
  /** The response body. Null while it is streaming. */
  reply: string | null;
}

const Seq = z.int().positive();

export const CHAT_COMMANDS = {
  "chat.list": defineCommand({}).returns<ChatSummary[]>(),
  /** Returns the ids of the chats in which a message, a response, or the command or paths of a step contain `text`. */
  "chat.search": defineCommand({ text: z.string().min(1).max(500) }).returns<string[]>(),
  "chat.events": defineCommand({
    chatId: Id,
    after: z.int().nonnegative(),
    limit: z.int().positive(),
  }).returns<StoredEvent[]>(),
  "chat.export": defineCommand({ chatId: Id }).returns<Recording>(),
  "chat.image": defineCommand({ chatId: Id, imageId: Id }).returns<Image>(),
  /** `seq` is that of the request's event. */
  "chat.trace": defineCommand({ chatId: Id, seq: z.int() }).returns<RequestTrace>(),
  /** Sends the events after `after`, then each new event. A connection watches one chat at a time. */
  "chat.watch": defineCommand({ chatId: Id, after: z.int().nonnegative() }).returns<null>(),
  "chat.unwatch": defineCommand({}).returns<null>(),
  /** Responds once the turn of the event `seq` has ended or is waiting for a user. */
  "chat.wait": defineCommand({ chatId: Id, seq: Seq }).returns<null>(),
  /** Returns the current state of the turn of the event `seq`. */
  "chat.reply": defineCommand({ chatId: Id, seq: Seq }).returns<TurnReply>(),

  "chat.start": defineCommand({
    ...MessageInput.shape,
    workspaceId: Id,
    private: z.boolean().optional(),
    /** For a client that must name the chat before its first message. Only the owner may pass it. */
    newChatId: z
      .string()
      .regex(/^[\da-f]{16}$/)
      .optional(),
  }).returns<MessageReceipt>(),
  "chat.send": defineCommand({ ...MessageInput.shape, chatId: Id }).returns<MessageReceipt>(),
  /** Starts a turn with no new message, after one that failed or reached a limit. */
  "chat.continue": defineCommand({ chatId: Id, options: TurnOptions.optional() }).returns<MessageReceipt>(),
  /** With `turnId`, a stop that arrives late does not stop the next turn. */
  "chat.stop": defineCommand({ chatId: Id, turnId: Id.nullish() }).returns<null>(),
  /** `question` is the `seq` of the `approval.requested` event. The first answer wins. */
  "chat.answer": defineCommand({
    chatId: Id,
    question: z.int(),
    verdict: ApprovalDecision,
    note: z.string().max(10_000).optional(),
    replies: z.array(z.string().max(10_000)).max(100).optional(),
  }).returns<null>(),
  /** Starts the turn that carries out `tasks`. `after` is the last `seq` that the user saw. */
  "chat.approvePlan": defineCommand({
    chatId: Id,
    tasks: Tasks.min(1, "plan_empty"),
    after: Seq,
  }).returns<MessageReceipt>(),
  "chat.discardPlan": defineCommand({ chatId: Id }).returns<null>(),
  /** Replays `recording`, or the built-in tour, in a new scratch workspace. */
  "chat.replay": defineCommand({
    recording: Recording.optional(),
    paced: z.boolean(),
  }).returns<{ chatId: string; workspace: string }>(),

  "chat.model": defineCommand({ chatId: Id, model: Id.nullable() }).returns<null>(),
  "chat.mode": defineCommand({ chatId: Id, mode: Mode }).returns<null>(),
  "chat.rename": defineCommand({
    chatId: Id,
    title: z.string().max(10_000).regex(/\S/, "title_empty"),
  }).returns<null>(),
  "chat.privacy": defineCommand({ chatId: Id, private: z.boolean() }).returns<null>(),
  "chat.restore": defineCommand({ chatId: Id, target: RestoreTarget }).returns<RestoreResult>(),
  /** Copies the chat up to the event `to` into a new chat. Both use the same files, unless the chat is isolated. */
  "chat.fork": defineCommand({ chatId: Id, to: Seq.optional(), language: z.enum(["en", "zh-CN"]).optional() }).returns<{
    chatId: string;
  }>(),
  /** Without `force`, it fails if the chat is isolated and has unmerged changes. */
  "chat.delete": defineCommand({ chatId: Id, force: z.boolean().optional() }).returns<null>(),
};
