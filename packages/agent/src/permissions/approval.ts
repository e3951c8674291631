import { isDeepStrictEqual } from "node:util";
import {
  AppError,
  type ApprovalRequestedEvent,
  type EventOfType,
  formatGitCommand,
  type PermissionRequest,
  type ToolCall,
} from "@glassbox/protocol";
import { quote } from "shell-quote";
import type { TurnContext } from "../turn.ts";
import type { TurnLog } from "../turn-log.ts";

/** Gives a tool call the outcome `denied` instead of `failed`. */
export class PermissionDeniedError extends AppError {}

function createUnattendedError(request: PermissionRequest): PermissionDeniedError {
  if (request.kind === "questions") return new PermissionDeniedError("questions_unattended");
  if (request.kind === "host")
    return new PermissionDeniedError("denied_unattended", { action: "host", targets: [request.name] });
  if (request.kind === "git" && !request.why.includes("change")) {
    const action = request.why.includes("hooks") ? "hooks" : "git";
    return new PermissionDeniedError("denied_unattended", { action, targets: action === "hooks" ? request.facts : [] });
  }
  const action = request.kind === "outside" || request.kind === "extension" ? request.kind : "change";
  return new PermissionDeniedError("denied_unattended", { action, targets: [] });
}

/** Returns what an approver must see of `call`: its command line if it has one, and otherwise its arguments. */
export function formatCall({ name, arguments: json }: ToolCall): string {
  const { command, args, cwd } = JSON.parse(json);
  const script = name === "git" ? formatGitCommand(args) : name === "run_command" ? command : undefined;
  if (script === undefined) return `${name} ${json}`;
  return cwd ? `cd ${quote([cwd])}\n${script}` : script;
}

/** Returns the latest approval request of the call `callId`, which belongs to the latest response. */
export function findLastRequest({ events }: TurnLog, callId: string): ApprovalRequestedEvent | undefined {
  const event = events.findLast(
    (candidate) =>
      candidate.type === "reply.finished" || (candidate.type === "approval.requested" && candidate.callId === callId),
  );
  return event?.type === "approval.requested" ? event : undefined;
}

/** Returns the latest approval request of the call `callId` if it equals `request`. */
export function findEqualRequest(
  log: TurnLog,
  callId: string,
  request: PermissionRequest,
): ApprovalRequestedEvent | undefined {
  const event = findLastRequest(log, callId);
  // A request that was read back from the store has no undefined fields.
  const normalize = (value: PermissionRequest): unknown => JSON.parse(JSON.stringify(value));
  return event && isDeepStrictEqual(normalize(event.ask), normalize(request)) ? event : undefined;
}

/**
 * Resolves once a user approves `request`, and throws a `PermissionDeniedError` if they deny it or the turn is
 * unattended. Repeating the call's latest request reuses its answer. For questions, resolves with the user's replies,
 * or with undefined if the user sends a message instead.
 */
export async function requestApproval(
  { log, permissions }: TurnContext,
  callId: string,
  request: PermissionRequest,
  signal: AbortSignal,
): Promise<string[] | undefined> {
  if (permissions.isUnattended) throw createUnattendedError(request);
  signal.throwIfAborted();
  const isQuestion = request.kind === "questions";
  const { seq } =
    findEqualRequest(log, callId, request) ?? (await log.append({ type: "approval.requested", callId, ask: request }));
  const answer = await log.next(
    seq,
    (event): event is EventOfType<"approval.answered" | "message.sent"> =>
      event.type === "approval.answered" ? event.question === seq : isQuestion && event.type === "message.sent",
    signal,
  );
  if (answer.type === "message.sent") return undefined;
  const { verdict, note, actor, replies = [] } = answer;
  if (verdict !== "deny" || isQuestion) return replies;
  throw new PermissionDeniedError("denied_by_user", {
    userName: actor.kind === "person" ? actor.name : undefined,
    note,
  });
}
