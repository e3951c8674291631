import { z } from "zod";
import { ErrorInfo } from "../errors/info.ts";
import { FileChange } from "./steps.ts";

/** The questions of one `ask_user` call. */
export const UserQuestions = z
  .array(
    z.object({
      question: z.string().trim().min(1).max(1000),
      options: z.array(z.string().trim().min(1).max(300)).max(8).optional(),
    }),
  )
  .min(1)
  .max(3, "argument_too_many_questions");

const Question = z.object({
  question: z.string(),
  options: z.array(z.string()).optional(),
  /** The reply has one line for each selected option. */
  isMultiSelect: z.boolean().optional(),
});

/** An MCP server's request for input. It may have no questions, so an empty list of replies means that it is declined. */
const Elicitation = z.object({
  /** Distinguishes a repeated request from one that has been answered. */
  id: z.string(),
  server: z.string(),
  message: z.string(),
  /** The page that the user is asked to open. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  /** Why the previous replies were not sent. */
  error: ErrorInfo.optional(),
});

/** The command line that a built-in tool would run, when its arguments do not show it. */
const program = z.string().optional();

/** Set if a hook asks for the approval. It can be empty. */
const hookReason = z.string().optional();

/** What a user must approve or answer. The tool call itself is in the `reply.finished` or `call.added` event. */
export const PermissionRequest = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("questions"), questions: z.array(Question), elicitation: Elicitation.optional() }),
  z.object({ kind: z.literal("change"), files: z.array(FileChange), hookReason }),
  /** `rules` are the command rules that the decision `always` grants. It is not offered if they are empty. */
  z.object({
    kind: z.literal("command"),
    rules: z.array(z.string()),
    program,
    hookReason,
    /** `program` is a hook. Its approval lasts for the chat. */
    isHook: z.boolean().optional(),
  }),
  /** A command that would run unsandboxed, because the model requested that or because no sandbox is available. */
  z.object({ kind: z.literal("outside"), why: z.enum(["asked", "noSandbox"]), program }),
  /** A call of an MCP tool that may have side effects. */
  z.object({ kind: z.literal("extension"), server: z.string(), program: z.string() }),
  /** A network connection. `local` is true for this machine and its LAN. */
  z.object({ kind: z.literal("host"), name: z.string(), local: z.boolean() }),
  z.object({
    kind: z.literal("git"),
    why: z.array(z.enum(["change", "discards", "rewrites", "config", "unknown", "hooks", "beyond", "transfer"])),
    /** The modified hooks, or the destination of a remote operation. */
    facts: z.array(z.string()),
    /** The latest modification time of those hooks. */
    changedAt: z.number().optional(),
    program,
    hookReason,
  }),
]);
export type PermissionRequest = z.infer<typeof PermissionRequest>;
export type QuestionsRequest = Extract<PermissionRequest, { kind: "questions" }>;
export type GitApprovalReason = Extract<PermissionRequest, { kind: "git" }>["why"][number];

export const ApprovalDecision = z.enum(["once", "always", "deny"]);
export type ApprovalDecision = z.infer<typeof ApprovalDecision>;
